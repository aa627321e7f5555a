"""One method fitted to one sample: standardizing, PCA, regularization, LDA and the classifiers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ldaviz.core.fit.classifiers import Gaussian, Shape, log_priors
from ldaviz.core.fit.components import Components, discriminants
from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.fit.sample import Sample, Space
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.fit.shrinkage import choose_shrinkage, has_rows_enough
from ldaviz.core.fit.subsets import chosen_features
from ldaviz.core.fit.whitening import Whitening, ridge_whitening
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy


class Fit:
    """The whole data set has one of these, and so has each fold of a cross-validation."""

    def __init__(self, sample: Sample, method: Method) -> None:
        self.sample = sample
        self.method = method

    @property
    def scale(self) -> Floats:
        return self.sample.deviations if self.method.standardize else np.ones(self.sample.d)

    @property
    def space(self) -> Space:
        """Model space: the features as given, or standardized."""
        return self.sample.standardized if self.method.standardize else self.sample.as_given

    def from_file(self, transform: Floats) -> Floats:
        """A map of model space, (d, k) or a diagonal, as a map of the file's units."""
        return (transform.T / self.scale).T

    @lazy
    def chosen(self) -> Ints | None:
        """The features of the method's subset, or None for all."""
        subset = self.method.subset
        return None if subset.rule == "all" else chosen_features(self.sample.independent.stats, subset)

    @lazy
    def reduction(self) -> Floats | None:
        """(d, k): the chosen features, or their principal components, which LDA sees in place of all."""
        count, chosen = self.method.pca_components, self.chosen
        if count is None:
            axes = None if chosen is None else np.eye(len(chosen))
        else:
            pca = (self.space if chosen is None else Space(self.space.stats.select(chosen))).pca
            axes = pca.leading(pca.kept(count)).T
        if axes is None or chosen is None:
            return axes
        among_all = np.zeros((self.sample.d, axes.shape[1]))
        among_all[chosen] = axes
        return among_all

    @lazy
    def lda_space(self) -> Space:
        """What LDA is given."""
        return self.space if self.reduction is None else Space(self.space.stats.on(self.reduction))

    @lazy
    def regularization(self) -> Regularization:
        """What is really applied. The mode is `auto` for plain LDA, and `none` for a pseudo-inverse."""
        asked, stats = self.method.regularization, self.sample.stats
        if asked.mode in ("shrinkage", "ridge") and asked.amount > 0:
            return asked
        if stats.n_present < 2 or not stats.freedom:
            return Regularization()
        spectrum = self.lda_space.spectrum
        if spectrum.is_plain and (asked.mode != "auto" or has_rows_enough(stats.freedom, spectrum.rank)):
            return Regularization()
        if asked.mode != "auto":
            return Regularization("none")
        if (solved := self.lda_space.solved).shrinkage is None:
            sample = self.sample if self.reduction is None else self.sample.on(self.from_file(self.reduction))
            solved.shrinkage = choose_shrinkage(sample, spectrum, self.sample.clusters)
        return Regularization("shrinkage", solved.shrinkage)

    @lazy
    def whitening(self) -> Whitening:
        """Of model space."""
        mode, amount = self.regularization.mode, self.regularization.amount
        if mode == "ridge":
            found = ridge_whitening(self.lda_space.stats, amount)
        elif mode == "none":
            found = self.lda_space.spectrum.pseudo_inverse(self.lda_space.stats)
        else:
            found = self.lda_space.spectrum.whitening(1 - amount, amount)
        if (reduction := self.reduction) is None:
            return found
        return Whitening(found.offsets, lambda V: reduction @ found.times(V))

    @lazy
    def lda(self) -> Components | None:
        stats = self.space.stats
        if (
            stats.n_present < 2
            or not stats.freedom
            or not self.lda_space.spectrum.rank
            or not self.whitening.rank
        ):
            return None
        return discriminants(stats, self.whitening, self.lda_space.spectrum.rank)

    def classifier(self, priors: Floats) -> Gaussian:
        """That of the method. Without LDA it knows only the priors."""
        return CLASSIFIERS[self.method.classifier].fit(self, priors) if self.lda else self.guesser(priors)

    def quadratic(self, priors: Floats) -> Gaussian:
        transform, shapes = self._quadratic
        return self._gaussian(transform, priors, shapes)

    def linear(self, priors: Floats) -> Gaussian:
        """The discriminants hold all that tells the class means apart, so it works on their scores."""
        return self._gaussian(self.lda.coefficients.T, priors) if self.lda else self.guesser(priors)

    def guesser(self, priors: Floats) -> Gaussian:
        """The classifier that looks at no feature."""
        return self._gaussian(np.zeros((self.sample.d, 0)), priors)

    @property
    def shapes(self) -> list[Shape]:
        """Each class's covariance, as QDA uses it."""
        return self._quadratic[1]

    @lazy
    def singular_classes(self) -> list[int]:
        """Those for which QDA had to regularize without being asked to."""
        asked = self.method.regularization
        if self.lda is None or (asked.amount > 0 and self.regularization == asked):
            return []
        rank = self.whitening.rank
        return [c for c, shape in enumerate(self.shapes) if shape.rank < rank and self.sample.counts[c]]

    def _gaussian(self, transform: Floats, priors: Floats, shapes: list[Shape] | None = None) -> Gaussian:
        offsets = self.space.stats.offsets
        means = offsets * transform if transform.ndim == 1 else offsets @ transform
        logs = log_priors(priors, self.sample.counts)
        return Gaussian(self.sample.stats.mean, self.from_file(transform), means, logs, shapes)

    @lazy
    def _quadratic(self) -> tuple[Floats, list[Shape]]:
        """A map of model space after which what the regularization adds is round, and the shapes there."""
        mode, amount, stats = self.regularization.mode, self.regularization.amount, self.lda_space.stats
        keep, add = 1.0, 0.0
        if mode in ("auto", "none"):
            transform = self.whitening.matrix()
        else:
            if mode == "shrinkage":
                diagonal, keep, add = stats.target, 1 - amount, amount
            else:
                typical = float(stats.target.mean()) + amount
                diagonal, add = np.where(stats.target > 0, typical, 0.0), amount / typical
            transform = ratio(1.0, np.sqrt(diagonal))
            if self.reduction is not None:
                transform = self.reduction * transform
        transform = transform * np.sqrt(stats.freedom)
        of_file = self.from_file(transform)
        scatters = zip(self.sample.class_scatters, self.sample.counts, strict=True)
        return transform, [Shape.of(scatter.mapped(of_file), n, keep, add) for scatter, n in scatters]


class Classifier(NamedTuple):
    fit: Callable[[Fit, Floats], Gaussian]  # from the priors
    curved: bool  # each class has a covariance of its own


CLASSIFIERS = {"lda": Classifier(Fit.linear, curved=False), "qda": Classifier(Fit.quadratic, curved=True)}
