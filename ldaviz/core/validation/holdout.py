"""Whether the picture is real: held-out points, and held-out accuracy as a curve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.classifiers import Gaussian, log_priors
from ldaviz.core.fit.fitting import CLASSIFIERS, Fit
from ldaviz.core.fit.method import Regularization, Subset
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.fit.shrinkage import has_rows_enough
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import project
from ldaviz.core.support.progress import part
from ldaviz.core.validation.cross_validation import for_each_fold

SHRINKAGE_AMOUNTS = (0, 0.001, 0.01, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
EVERY_DIMENSION_UP_TO = 20
MOST_DIMENSIONS = 256


@dataclass(frozen=True, eq=False)
class DimensionCurve:
    """10-fold accuracy of the linear classifier on the first so many discriminants, or components."""

    dimensions: Ints
    lda: Floats  # NaN beyond the last discriminant
    pca: Floats


@dataclass(frozen=True, eq=False)
class ShrinkageCurve:
    """10-fold accuracy of the method's classifier at each amount of shrinkage."""

    amounts: Floats
    accuracy: Floats


Trial = tuple[Gaussian, Floats] | None  # a classifier, and the held-out rows as it takes them


def _accuracies(
    sample: Sample, count: int, trials: Callable[[Sample, Floats], Iterator[Trial]], weights: Floats | None
) -> Floats:
    """The 10-fold accuracy of each of the `count` classifiers that `trials` fits to a training sample.
    With `weights` (C,), it is the weighted mean of the classes' recalls."""
    worth = np.ones(sample.n_classes) if weights is None else ratio(weights, sample.counts.astype(np.float64))
    correct, total = np.zeros(count), np.zeros(count)

    def score(training: Sample, held_out: Ints) -> None:
        held_out = held_out[training.counts[sample.y[held_out]] > 0]
        each, counted = trials(training, sample.take(held_out)), worth[sample.y[held_out]]
        for index in range(count):
            with part(index, count):
                if trial := next(each, None):
                    correct[index] += counted[trial[0].labels(trial[1]) == sample.y[held_out]].sum()
                    total[index] += counted.sum()

    for_each_fold(sample, score)
    accuracies: Floats = correct / np.where(total > 0, total, np.nan)
    return accuracies


def shrinkage_curve(fit: Fit, priors: Floats, weights: Floats | None = None) -> ShrinkageCurve | None:
    def trials(training: Sample, rows: Floats) -> Iterator[Trial]:
        along = None
        for amount in SHRINKAGE_AMOUNTS:
            fold = Fit(training, replace(fit.method, regularization=Regularization("shrinkage", amount)))
            if not fold.lda:
                yield None
            elif amount and is_linear and training.stats.scatter.factored and fold.reduction is None:
                # Along the spectrum's axes, an amount only weighs the axes: wide rows are read once.
                spectrum = fold.space.spectrum
                if along is None:
                    along = spectrum.coordinates((rows - training.stats.mean) / fold.scale)
                weights = spectrum.weights(1 - amount, amount) * np.sqrt(training.stats.freedom)
                logs = log_priors(priors, training.counts)
                yield Gaussian(np.zeros(spectrum.rank), weights, spectrum.offsets * weights, logs), along
            else:
                yield fold.classifier(priors), rows

    is_linear = not CLASSIFIERS[fit.method.classifier].curved
    if fit.lda is None:
        return None
    amounts = np.array(SHRINKAGE_AMOUNTS, dtype=np.float64)
    return ShrinkageCurve(amounts, _accuracies(fit.sample, len(amounts), trials, weights))


def dimension_curve(fit: Fit, priors: Floats, weights: Floats | None = None) -> DimensionCurve | None:
    if fit.lda is None:
        return None
    n_lda = len(fit.lda.eigenvalues)
    most = max(n_lda, min(fit.space.pca.rank, MOST_DIMENSIONS))
    dense = min(most, EVERY_DIMENSION_UP_TO)
    dimensions = np.union1d([*range(1, dense + 1), n_lda], np.geomspace(dense, most, 9).round()).astype(
        np.intp
    )
    of_lda = dimensions[dimensions <= n_lda]
    on_scores = replace(fit.method, standardize=False, pca_components=None, subset=Subset())

    def discriminants(training: Sample, rows: Floats) -> Iterator[Trial]:
        fold = Fit(training, fit.method)
        if fold.lda is None:
            return
        whole = fold.linear(priors)
        scores = project(rows, whole.center, whole.transform)
        for k in np.minimum(of_lda, scores.shape[1]):
            yield Gaussian(np.zeros(k), np.ones(k), whole.means[:, :k], whole.log_priors), scores[:, :k]

    def components(training: Sample, rows: Floats) -> Iterator[Trial]:
        fold = Fit(training, fit.method)
        if training.stats.n_present < 2 or not training.stats.freedom or not fold.space.pca.rank:
            return
        axes = fold.from_file(fold.space.pca.leading(min(most, fold.space.pca.rank)).T)
        reduced, scores = training.on(axes), project(rows, training.stats.mean, axes)
        if not has_rows_enough(training.stats.freedom, reduced.d):  # then `auto` reads the rows each time
            reduced = reduced.stored()
        for k in np.minimum(dimensions, scores.shape[1]):
            yield Fit(reduced.select(np.arange(k)), on_scores).linear(priors), scores[:, :k]

    lda = np.full(len(dimensions), np.nan)
    with part(0, 4):
        lda[: len(of_lda)] = _accuracies(fit.sample, len(of_lda), discriminants, weights)
    with part(1 / 3, 4 / 3):
        return DimensionCurve(
            dimensions, lda, _accuracies(_turned(fit), len(dimensions), components, weights)
        )


def _turned(fit: Fit) -> Sample:
    """Very wide rows in as few dimensions as they span, which changes no fold's principal components.
    Copies of rows stay as they are, since rounding would part them."""
    sample, pca = fit.sample, fit.space.pca
    if fit.method.standardize or sample.d < 2 * sample.n or sample.clusters is not sample.groups:
        return sample
    return sample.on(pca.leading(pca.rank).T).stored()


def held_out_scores(fit: Fit) -> Floats | None:
    """Each row's LD scores from the fold that did not see it. A fold's axes are turned or mirrored to agree
    with the full fit on the fold's training rows, and given the same spread there, since another amount of
    shrinkage means another scale. None if a fold has no LDA."""
    if fit.lda is None:
        return None
    sample, full = fit.sample, fit.from_file(fit.lda.coefficients.T)
    scores = np.full((sample.n, full.shape[1]), np.nan)

    def place(training: Sample, held_out: Ints) -> None:
        fold, stats = Fit(training, fit.method), training.stats
        if fold.lda:
            own = fold.from_file(fold.lda.coefficients.T)
            k, both = own.shape[1], stats.on(np.hstack([own, full]))
            spreads = np.sqrt(both.total_diagonal)
            correlations = ratio(both.total_scatter().matrix(), np.outer(spreads, spreads))
            left, _, right = np.linalg.svd(correlations[:k, k:], full_matrices=False)
            axes = ratio(own, spreads[:k]) @ (left @ right * spreads[k:])
            shift = (stats.mean - sample.stats.mean) @ full
            scores[held_out] = project(sample.take(held_out), stats.mean, axes) + shift

    for_each_fold(sample, place)
    return None if np.isnan(scores).any() else scores
