"""The tests that follow Wilks' Λ: which pairs of classes differ, and which features LDA cannot do without.

Both take a fit of plain LDA to independent rows.
"""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.equations import centroids, squared_distances
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.scatter import fisher, ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.reprs import showing


@dataclass(frozen=True, eq=False)
class FTests:
    """Several F tests with the same degrees of freedom. NaN stands for a test that is undefined."""

    f: Floats
    df: tuple[int, int]

    __repr__ = showing("f", "df", "p")

    @property
    def p(self) -> Floats:
        from scipy.special import fdtrc

        return np.asarray(fdtrc(*self.df, self.f))


@dataclass(frozen=True, eq=False, repr=False)
class Removal(FTests):
    """F to remove. Each array is (d,)."""

    tolerance: Floats  # the share of the feature's within-class variance that the others do not explain
    wilks: Floats  # Λ without the feature


def pair_tests(fit: Fit) -> FTests:
    """Hotelling's, with the covariance pooled over all classes, in the order of `np.triu_indices(C, 1)`."""
    stats, rank, points = fit.sample.stats, fit.whitening.rank, centroids(fit)
    assert points is not None
    first, second = (stats.counts[which].astype(float) for which in np.triu_indices(len(points), 1))
    t_squared = ratio(first * second, first + second) * squared_distances(points)
    freedom = stats.freedom - rank + 1
    return FTests(t_squared * freedom / (stats.freedom * rank), (rank, freedom))


def holm(p_values: Floats) -> Floats:
    """Adjusted so that a level holds for all the tests together. NaN stays NaN, and is not counted."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1.0)


def removal_tests(fit: Fit) -> Removal:
    """Removing feature j multiplies Λ by (Sw⁻¹)ⱼⱼ / (St⁻¹)ⱼⱼ. A feature that is constant, or that the others
    give exactly, has no test and a tolerance of 0."""
    stats, lda, rank = fit.space.stats, fit.lda, fit.whitening.rank
    assert lda is not None
    is_free = (fit.space.spectrum.spread.axes() ** 2).sum(axis=1) > 1 - 1e-8
    inverse = (fit.whitening.matrix() ** 2).sum(axis=1)
    explained = (lda.eigenvalues / (1 + lda.eigenvalues)) @ lda.coefficients**2 / stats.freedom
    gain = np.where(is_free, fisher(explained, inverse - explained), 0.0)
    df = (stats.n_present - 1, stats.freedom - rank + 1)
    tolerance = np.where(is_free, ratio(1.0, inverse * stats.within_diagonal), 0.0)
    wilks = np.exp(np.minimum(np.log1p(gain) - np.log1p(lda.eigenvalues).sum(), 0.0))
    return Removal(np.where(is_free, gain * df[1] / df[0], np.nan), df, tolerance, wilks)
