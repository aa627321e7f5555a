"""The classical tests: F for each feature, Wilks' Λ and Box's M."""

import math
from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.fit.scatter import ClassStats, fisher
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.validation.follow_up import FTests, Removal, pair_tests, removal_tests
from ldaviz.text.i18n import Text, later

UNREGULARIZED = Method(regularization=Regularization("none"))


def f_statistics(stats: ClassStats) -> Floats:
    """One-way analysis of variance of each feature; 0 where it is undefined."""
    if stats.n_present < 2 or not stats.freedom:
        return np.zeros(len(stats.mean))
    return fisher(stats.between_diagonal, stats.within_diagonal) * stats.freedom / (stats.n_present - 1)


def f_p_values(stats: ClassStats) -> Floats:
    from scipy.special import fdtrc

    return np.asarray(fdtrc(max(stats.n_present - 1, 1), max(stats.freedom, 1), f_statistics(stats)))


def _chi2_p(chi2: float, df: int) -> float:
    from scipy.special import chdtrc

    return float(chdtrc(df, max(chi2, 0.0)))


@dataclass(frozen=True)
class Wilks:
    """Whether the class means differ along the discriminants from number `first` (from 1) on."""

    first: int
    statistic: float  # Λ
    chi2: float  # Bartlett's approximation, with `df` and `p`
    df: int
    p: float
    f: float  # Rao's approximation, with `df` and `f_df` degrees of freedom, and `f_p`
    f_df: float
    f_p: float


@dataclass(frozen=True)
class BoxM:
    """Whether the classes' covariances differ."""

    statistic: float
    chi2: float
    df: int
    p: float


def _plain_eigenvalues(fit: Fit) -> Floats | None:
    return fit.lda.eigenvalues if fit.lda_space.spectrum.is_plain and fit.lda else None


class Significance:
    """Their distributions hold for plain LDA on independent rows only. So they ignore the method's
    regularization, and with groups they are given the mean of each group and class."""

    def __init__(self, fit: Fit) -> None:
        sample = fit.sample if fit.reduction is None else fit.sample.on(fit.from_file(fit.reduction))
        self._of_rows = fit if fit.regularization.mode == "auto" else Fit(sample, UNREGULARIZED)
        self._fit = self._of_rows if sample.groups is None else Fit(sample.independent, UNREGULARIZED)
        self.n_means = None if sample.groups is None else sample.independent.n
        self._sees_features = fit.reduction is None

    def __repr__(self) -> str:
        return "<Significance: wilks, canonical_correlations, box_m, pairs, removal>"

    @lazy
    def _eigenvalues(self) -> Floats | None:
        return _plain_eigenvalues(self._fit)

    @property
    def no_wilks(self) -> Text | None:
        if self._eigenvalues is not None:
            return None
        if self.n_means is not None:
            return later(
                "Wilks’ Λ is left out: rows of one group are not independent, and plain LDA cannot be "
                "fitted to the {count:,} group means.",
                count=self.n_means,
            )
        return later("Wilks’ Λ is undefined, because plain LDA cannot be fitted to these data.")

    @lazy
    def canonical_correlations(self) -> Floats | None:
        values = _plain_eigenvalues(self._of_rows)
        return None if values is None else np.sqrt(values / (1 + values))

    @lazy
    def wilks(self) -> tuple[Wilks, ...] | None:
        values = self._eigenvalues
        return None if values is None else tuple(self._wilks(values, k) for k in range(len(values)))

    def _wilks(self, values: Floats, skipped: int) -> Wilks:
        from scipy.special import fdtrc

        stats, rank = self._fit.sample.stats, self._fit.whitening.rank
        a, b = rank - skipped, stats.n_present - 1 - skipped
        log, size, df = (
            float(np.log1p(values[skipped:]).sum()),
            stats.n - 1 - (rank + stats.n_present) / 2,
            a * b,
        )
        root = math.sqrt((df**2 - 4) / (a**2 + b**2 - 5)) if a**2 + b**2 > 5 else 1.0
        f_df = size * root - df / 2 + 1
        f = math.expm1(log / root) * f_df / df
        p, f_p = _chi2_p(size * log, df), float(fdtrc(df, f_df, f))
        return Wilks(skipped + 1, math.exp(-log), size * log, df, p, f, f_df, f_p)

    @lazy
    def pairs(self) -> FTests | None:
        """Whether the means of two classes differ, for each pair."""
        return None if self._eigenvalues is None else pair_tests(self._fit)

    @lazy
    def removal(self) -> Removal | None:
        """F to remove. None also where LDA sees principal components."""
        return removal_tests(self._fit) if self._sees_features and self._eigenvalues is not None else None

    @lazy
    def no_box_m(self) -> Text | None:
        fit, counts = self._fit, self._fit.sample.counts
        if (
            self._eigenvalues is None
            or counts[counts > 0].min() <= fit.whitening.rank
            or fit.singular_classes
        ):
            if self.n_means is not None:
                return later(
                    "Box’s M is left out: rows of one group are not independent, and a class’s group means "
                    "have no spread in some direction."
                )
            return later("Box’s M is undefined, because a class has no spread in some direction.")
        return None

    @lazy
    def box_m(self) -> BoxM | None:
        if self.no_box_m:
            return None
        stats, rank = self._fit.sample.stats, self._fit.whitening.rank
        present = np.flatnonzero(stats.counts).tolist()
        freedoms = stats.counts[present] - 1
        # The shapes are measured where the pooled covariance is I, so its own term is zero.
        m = max(0.0, -float(freedoms @ [self._fit.shapes[c].log_determinant for c in present]))
        excess = float(np.sum(1 / freedoms)) - 1 / stats.freedom
        chi2 = m * (1 - excess * (2 * rank**2 + 3 * rank - 1) / (6 * (rank + 1) * (len(present) - 1)))
        df = rank * (rank + 1) * (len(present) - 1) // 2
        return BoxM(m, chi2, df, _chi2_p(chi2, df))
