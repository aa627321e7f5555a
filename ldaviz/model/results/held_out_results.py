"""How the fit fares on rows that it has not seen."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import fisher
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part
from ldaviz.core.validation.cross_validation import Predictions, cross_validate
from ldaviz.core.validation.holdout import (
    DimensionCurve,
    ShrinkageCurve,
    dimension_curve,
    held_out_scores,
    shrinkage_curve,
)
from ldaviz.core.validation.measures import Score, wilson_interval
from ldaviz.core.validation.shuffle import ShuffleTest, shuffle_test
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.results import fit_notices as words
from ldaviz.model.results.fit_results import FitResults
from ldaviz.text.notices import Notice

QUICK = 1e10  # multiplications in one fold, with overheads counted as their equivalent
UNEQUAL_CLASSES = 2  # once the largest class is over this many times the smallest, accuracy hides the latter
FLATTERY, LEAST_J = 1.5, 0.05  # a fitted J above this many times the held-out one, plus this, misleads
SAFE_ROWS = 10  # for each feature; with as many independent rows, chance adds little to the picture
MOST_GROUPED_CELLS = 2_000_000  # a larger table with groups would be slow to open if it were checked


def may_flatter(dataset: Dataset) -> bool:
    """Whether to check the picture. Built-in data are drawn as fitted, since lessons teach with them."""
    n, d = dataset.X.shape
    has_few_groups = dataset.rows.groups is not None and n * d <= MOST_GROUPED_CELLS
    return dataset.key is None and (n < SAFE_ROWS * d or has_few_groups)


@dataclass(frozen=True)
class Comparison:
    """Both classifiers, cross-validated."""

    lda: Predictions
    qda: Predictions
    notices: tuple[Notice, ...]


class HeldOutResults(FitResults):
    @lazy
    def _as_grouped(self) -> Predictions:
        """With the data set's own groups, if it has any."""
        return cross_validate(self._offered_fit, self.priors)

    @lazy
    def _with_copies_together(self) -> tuple[Fit, Predictions] | None:
        """If no groups are given, and identical rows flatter the accuracy by over half its interval. Only
        their own answers count, since those of other rows change with the folds by chance."""
        sample = self._offered_fit.sample
        independent = self.dataset.key is not None  # as the rows of built-in sets are
        if independent or sample.groups is not None or not self.lda or (copies := sample.clusters) is None:
            return None
        with part(0, 2):
            apart = self._as_grouped
        if apart.accuracy is None:
            return None
        margin = np.ptp(wilson_interval(apart.accuracy, apart.total)) / 2
        copied = np.bincount(copies)[copies] > 1
        if (right := np.mean(copied & (apart.predicted == sample.y))) <= margin:
            return None
        fit = Fit(sample.grouped(copies), self.method)
        with part(1, 2):
            together = cross_validate(fit, self.priors)
        if not together.total or right - np.mean(copied & (together.predicted == sample.y)) <= margin:
            return None
        return fit, together

    @property
    def _grouped_fit(self) -> Fit:
        """The fit, with the groups that every held-out result and test respects."""
        return self._with_copies_together[0] if self._with_copies_together else self._offered_fit

    @lazy
    def _tested_fit(self) -> Fit:
        """As `_grouped_fit`, but of the features in use alone."""
        if self.chosen is None:
            return self._grouped_fit
        return Fit(self._sample.grouped(self._grouped_fit.sample.groups), self._fit.method)

    @lazy
    def cross_validation(self) -> Predictions:
        """Each row, classified by a fit that saw neither it nor its group."""
        return self._with_copies_together[1] if self._with_copies_together else self._as_grouped

    @lazy
    def known_groups(self) -> Predictions | None:
        """Cross-validation by rows, which tells how new rows of the fitted groups would fare."""
        if self._sample.groups is None or self.lda is None:
            return None
        return cross_validate(Fit(self._offered_fit.sample.grouped(None), self.method), self.priors)

    @lazy
    def training(self) -> Predictions:
        """The fitted rows, classified by the model that has seen them."""
        return Predictions.of("training", self._sample, self.classifier)

    @lazy
    def test(self) -> Predictions | None:
        """The test set, classified."""
        return self.classified(self.dataset.test) if self.dataset.test and self.lda else None

    def classified(self, rows: Rows) -> Predictions:
        """Labelled rows that were not fitted, scored as a test set. They have no gaps."""
        return Predictions.of("test", self._sample_of(rows), self.classifier)

    @lazy
    def class_weights(self) -> Floats | None:
        """(C,), of the classes' recalls in the measure to lead with. None for plain accuracy, which serves
        unless the classes are unequal or the priors are chosen."""
        if self.method.priors != "proportional" and self._given_priors is not None:
            return self.priors
        present = self._sample.counts > 0
        sizes = self._sample.counts[present]
        unequal = len(sizes) > 1 and sizes.max() > UNEQUAL_CLASSES * sizes.min()
        return present / len(sizes) if unequal else None

    def score(self, result: Predictions) -> Score | None:
        """The result in the measure to lead with."""
        weights = self.class_weights
        return result.score(result.counts.astype(np.float64) if weights is None else weights)

    @property
    def guessing(self) -> float | None:
        """The best that one answer for all rows scores, in that measure."""
        return self.baseline_accuracy if self.class_weights is None else float(self.class_weights.max())

    @property
    def training_accuracy(self) -> float | None:
        return self.training.accuracy if self.lda else None

    @property
    def test_accuracy(self) -> float | None:
        return self.test.accuracy if self.test else None

    @property
    def baseline_accuracy(self) -> float | None:
        """That of always answering with the largest class."""
        return int(self._sample.counts.max()) / self.n_samples if self.n_samples else None

    @lazy
    def classifier_comparison(self) -> Comparison:
        lda, qda = self._with_classifier("lda"), self._with_classifier("qda")
        with part(0, 2):
            straight = lda.cross_validation
        with part(1, 2):
            return Comparison(
                straight, qda.cross_validation, tuple(words.singular_notices(self.dataset, qda._fit))
            )

    def _with_classifier(self, name: Literal["lda", "qda"]) -> Self:
        method = replace(self.method, classifier=name)
        return self if method == self.method else type(self)(self.given, method, self)

    @property
    def qda_is_quick(self) -> bool:
        """Whether comparing the classifiers takes no more than a few seconds."""
        n, d, C = self.n_samples, self._sample.d, self._sample.n_classes
        rank, class_rank = min(n, d), min(n / max(C, 1), d)
        pooled = 1e7 + n * (d + C) * (rank + 150) + 10 * rank**3
        each_class = 5e6 + (n * d + 10 * rank * class_rank) * class_rank
        return self.curved or pooled + C * each_class < QUICK

    # Is it real? Each is None without LDA.

    @lazy
    def held_out_scores(self) -> Floats | None:
        """(n, k): each row's LD scores when it is left out of the fit, on the axes of the full fit."""
        return held_out_scores(self._grouped_fit)

    @lazy
    def picture_flatters(self) -> bool:
        """Whether LD1 and LD2 of a user's own table part the fitted rows clearly more than held-out ones."""
        if not (may_flatter(self.offered) and self.lda and self.has_separation and len(self.features) > 2):
            return False
        if (scores := self.held_out_scores) is None:
            return False
        fitted = sum(self.criterion(w).j for w in self.lda.directions[:2])
        stats = Sample.of(np.array(scores[:, :2]), self._sample.y, self._sample.n_classes).stats
        held_out = float(np.sum(fisher(stats.between_diagonal, stats.within_diagonal)))
        return fitted > FLATTERY * held_out + LEAST_J

    @lazy
    def shuffle_test(self) -> ShuffleTest | None:
        return shuffle_test(self._offered_fit) if self.lda else None

    @lazy
    def dimension_curve(self) -> DimensionCurve | None:
        return dimension_curve(self._grouped_fit, self.priors, self.class_weights)

    @lazy
    def shrinkage_curve(self) -> ShrinkageCurve | None:
        return shrinkage_curve(self._grouped_fit, self.priors, self.class_weights)
