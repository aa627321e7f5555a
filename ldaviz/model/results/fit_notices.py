"""What users should know about a fit, in words."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.whitening import dependent_features
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.data.dataset import Dataset
from ldaviz.text.i18n import Text, later, later_n
from ldaviz.text.notices import Notice, name_list
from ldaviz.text.numbers import number, percent

# The picture misleads when its accuracy exceeds the held-out one by this much, over all rows or in the
# average class, and by enough rows that one unlucky point cannot cause it.
OVERFIT_GAP = 0.15
OVERFIT_CLASS_GAP = 0.25
OVERFIT_ROWS = 3


def _names(names: Sequence[str], which: Iterable[int]) -> str | Text:
    return name_list([names[index] for index in which])


def why_no_lda(fit: Fit) -> Text | None:
    stats = fit.sample.stats
    if fit.lda:
        return None
    if not stats.n:
        return later("There is no LDA, because there are no labeled rows.")
    if stats.n_present == 1:
        return later("There is no LDA, because it needs at least two classes and the data have only one.")
    if not stats.freedom:
        return later("There is no LDA, because every class has only one row, so none has any spread.")
    if not stats.total_diagonal.any():
        if stats.extreme is not None and stats.extreme.any():
            return later("There is no LDA, because the values are too large or too small to square.")
        return later("There is no LDA, because every feature has the same value in all rows.")
    return later("There is no LDA without regularization, because the rows of each class are identical.")


def fit_notices(dataset: Dataset, fit: Fit) -> Iterator[Notice]:
    if reason := why_no_lda(fit):
        yield Notice("no-lda", reason)
    if fit.lda:
        yield from _separation_notices(dataset, fit)
        yield from _redundancy_notices(dataset, fit)
        if len(tiny := np.flatnonzero(fit.sample.counts == 1)):
            text = later_n(
                "Class {names} has only one row, so its center is uncertain.",
                "Classes {names} have only one row each, so their centers are uncertain.",
                len(tiny),
                names=_names(dataset.classes, tiny),
            )
            yield Notice("tiny-class", text)
    if not fit.method.standardize and not dataset.same_units:
        yield from _dominance_notices(dataset, fit)


def _separation_notices(dataset: Dataset, fit: Fit) -> Iterator[Notice]:
    stats, used = fit.sample.stats, fit.regularization
    if not stats.offsets.any():
        text = later(
            "The classes have the same mean, so LDA cannot separate them. If their shapes differ, QDA can."
        )
        yield Notice("equal-means", text)
    if len(perfect := np.flatnonzero((stats.within_diagonal == 0) & (stats.between_diagonal > 0))):
        text = later_n(
            "Feature {names} is constant within each class but differs between them, so it separates "
            "perfectly. Check that it is not the label in disguise.",
            "Features {names} are constant within each class but differ between them, so they separate "
            "perfectly. Check that they are not the label in disguise.",
            len(perfect),
            names=_names(dataset.features, perfect),
        )
        yield Notice("perfect-separation", text)
    if used.mode == "shrinkage" and fit.method.regularization.mode == "auto":
        amount, d = number(used.amount, 3), int(np.count_nonzero(fit.lda_space.stats.total_diagonal))
        if stats.freedom < d or fit.lda_space.spectrum.is_plain:
            text = later(
                "{rows:,} rows are too few for plain LDA in {features:,} dimensions, so shrinkage of "
                "{amount} is applied.",
                rows=stats.n,
                features=d,
                amount=amount,
            )
        else:
            text = later(
                "In some direction the classes differ but have no spread, which plain LDA cannot handle, so "
                "shrinkage of {amount} is applied.",
                amount=amount,
            )
        yield Notice("auto-shrinkage", text)
    if used.mode == "none":
        text = later(
            "The within-class scatter is singular. Without regularization, LDA discards the very directions "
            "that separate the classes perfectly."
        )
        yield Notice("pseudo-inverse", text)


def _redundancy_notices(dataset: Dataset, fit: Fit) -> Iterator[Notice]:
    stats = fit.sample.stats
    unused = np.flatnonzero(stats.total_diagonal == 0)
    unsquarable = np.zeros(len(unused), dtype=bool) if stats.extreme is None else stats.extreme[unused]
    if len(constant := unused[~unsquarable]):
        text = later_n(
            "Feature {names} has the same value in every row, so it plays no part.",
            "Features {names} have the same value in every row, so they play no part.",
            len(constant),
            names=_names(dataset.features, constant),
        )
        yield Notice("constant-feature", text)
    if len(extreme := unused[unsquarable]):
        text = later_n(
            "Feature {names} plays no part, because its values are too large or too small to square.",
            "Features {names} play no part, because their values are too large or too small to square.",
            len(extreme),
            names=_names(dataset.features, extreme),
        )
        yield Notice("extreme-feature", text)
    expected = len(stats.mean) - len(unused) - (fit.method.transform == "size")  # such rows add up to zero
    if fit.space.spectrum.rank < expected and len(found := dependent_features(stats)):
        text = later_n(
            "Feature {names} repeats or combines other features, so it adds nothing.",
            "Features {names} repeat or combine other features, so they add nothing.",
            len(found),
            names=_names(dataset.features, found),
        )
        yield Notice("dependent-feature", text)


def _dominance_notices(dataset: Dataset, fit: Fit) -> Iterator[Notice]:
    variances = fit.sample.stats.total_diagonal
    if np.count_nonzero(variances) < 2:
        return
    largest = int(np.argmax(variances))
    share = float(variances[largest] / variances.sum())
    # Ten times the deviation of the typical other feature suggests other units, not mere elongation.
    typical = np.median(np.delete(variances, largest)[np.delete(variances, largest) > 0])
    if share <= 0.45 or variances[largest] <= 100 * typical:
        return
    # A few gross values are no matter of units: the middle of the column must be that wide too.
    low, high = np.quantile(dataset.X[:: 1 + fit.sample.n // 10_000, largest], [0.1, 0.9])
    if fit.sample.n * (high - low) ** 2 > 100 * typical:
        text = later(
            "Feature {name} holds {share} of the variance, so it dominates PC1. If the features have "
            "different units, standardize them.",
            name=_names(dataset.features, [largest]),
            share=percent(share),
        )
        yield Notice("dominant-feature", text)


def singular_notices(dataset: Dataset, fit: Fit) -> Iterator[Notice]:
    if singular := fit.singular_classes:
        text = later_n(
            "Class {names} has no spread in some direction, so QDA regularizes its covariance.",
            "Classes {names} have no spread in some direction, so QDA regularizes their covariances.",
            len(singular),
            names=_names(dataset.classes, singular),
        )
        yield Notice("qda-singular", text)


def copy_notices(apart: Predictions, together: Predictions | None) -> Iterator[Notice]:
    if together:
        text = later(
            "Many rows are copies or replicates of each other, so they are held out together. Held out one "
            "by one, they would give a flattering {accuracy}.",
            accuracy=percent(apart.accuracy),
        )
        yield Notice("repeated-rows", text)


def validation_notices(dataset: Dataset, result: Predictions) -> Iterator[Notice]:
    guessed = result.total / max(1, int(np.count_nonzero(result.counts)))
    if result.correct < guessed - 3 * np.sqrt(guessed) and result.correct < guessed / 2:
        text = later(
            "Held-out accuracy is below chance, because the class means are so close that leaving a row out "
            "is enough to move its own class's mean farthest from it."
        )
        yield Notice("below-chance", text)
    if result.unscored:
        rows = np.flatnonzero(result.predicted < 0)
        text = later_n(
            "Cross-validation cannot score {n:,} row ({names}): too little of its class is left without it.",
            "Cross-validation cannot score {n:,} rows ({names}): too little of their classes is left "
            "without them.",
            len(rows),
            names=name_list([dataset.rows.name(row) for row in rows.tolist()]),
        )
        yield Notice("unscored-rows", text)


def overfit_notices(training: Predictions, held_out: Predictions, by_class: bool) -> Iterator[Notice]:
    """With `by_class`, it quotes the average class's results, as the headline then does."""
    seen, unseen = training.accuracy, held_out.accuracy
    if seen is None or unseen is None or (seen - unseen) * held_out.total < OVERFIT_ROWS - 1e-9:
        return
    # A picture no better than guessing fools nobody, however low the held-out accuracy falls.
    overall = seen - max(unseen, training.counts.max() / training.total) >= OVERFIT_GAP
    if overall and not by_class:
        text = later(
            "The fit is too good to be true: {training} of the rows it was fitted to are classified "
            "correctly, but only {held_out} of held-out rows.",
            training=percent(seen),
            held_out=percent(unseen),
        )
        yield Notice("overfit", text)
        return
    # Where one class is much the largest, plain accuracy stays high whatever happens to the others.
    classes = np.flatnonzero((held_out.counts > 0) & (training.counts > 0))
    seen, unseen = float(training.recall[classes].mean()), float(held_out.recall[classes].mean())
    if overall or seen - max(unseen, 1 / len(classes)) >= OVERFIT_CLASS_GAP:
        text = later(
            "The fit is too good to be true: in the average class, {training} of the rows it was fitted "
            "to are classified correctly, but only {held_out} of held-out rows.",
            training=percent(seen),
            held_out=percent(unseen),
        )
        yield Notice("overfit", text)
