"""A classifier's answers for labelled rows, and getting them for rows that the fit has not seen."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ldaviz.core.fit.classifiers import Gaussian, winners
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.groups import MOST_SINGLE_GROUPS
from ldaviz.core.fit.sample import Sample
from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import checkpoint, part
from ldaviz.core.validation.leave_one_out import leave_one_out
from ldaviz.core.validation.measures import Kind, Roc, Score, area_under_curve, recalls, wilson_interval

UNSCORED = -1
MOST_POSTERIORS = 30_000_000  # rows × classes
LEAST_LOG_POSTERIOR = -1e300  # stands for −∞, which cannot be subtracted from itself

# With groups, the first two hold out one group, and folds of whole groups.
Scheme = Literal["leave-one-out", "10-fold", "training", "test"]


class Predictions:
    """What a classifier made of labelled rows. A measure that no scored row defines is None, or NaN in
    an array."""

    def __init__(self, method: Scheme, sample: Sample) -> None:
        """No row is scored until `record` is called for it."""
        self.method = method
        self.labels, self.n_classes, self.groups = sample.y, sample.n_classes, sample.groups
        self.predicted: Ints = np.full(sample.n, UNSCORED)
        self.posterior: Floats = np.zeros(sample.n)  # of the predicted class
        keep = method != "training" and sample.n * sample.n_classes <= MOST_POSTERIORS
        self._logs = np.zeros((sample.n_classes, sample.n)) if keep else None  # less each row's largest

    @staticmethod
    def of(method: Scheme, sample: Sample, classifier: Gaussian) -> "Predictions":
        result = Predictions(method, sample)
        for span in classifier.spans(sample.n):
            result.record(span, classifier.scores(classifier.place(sample.take(span))))
        return result

    def record(self, rows: slice | Ints, logs: Floats | None) -> None:
        """Score rows by their log posteriors (C, m), which are overwritten. None leaves them unscored."""
        if logs is None:
            self.predicted[rows], self.posterior[rows] = UNSCORED, 0.0
            return
        if self._logs is not None:
            self._logs[:, rows] = np.maximum(logs - logs.max(axis=0), LEAST_LOG_POSTERIOR)
        self.predicted[rows], self.posterior[rows] = winners(logs)

    def __repr__(self) -> str:
        return f"Predictions(method={self.method!r}, correct={self.correct}, total={self.total})"

    @lazy
    def confusion(self) -> Ints:
        """(C, C) counts, true class by predicted class."""
        C = self.n_classes
        cells = np.bincount(self.labels * (C + 1) + self.predicted + 1, minlength=C * (C + 1))
        return cells.reshape(C, C + 1)[:, 1:]

    @lazy
    def counts(self) -> Ints:
        """(C,), the scored rows of each class."""
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def total(self) -> int:
        """How many rows were scored."""
        return int(self.confusion.sum())

    @property
    def unscored(self) -> int:
        return len(self.labels) - self.total

    @lazy
    def n_groups(self) -> int | None:
        """How many groups were scored; None for independent rows."""
        if self.groups is None:
            return None
        return int(np.count_nonzero(np.bincount(self.groups[self.predicted != UNSCORED])))

    @property
    def accuracy(self) -> float | None:
        return self.correct / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The accuracy's 95 % interval."""
        score = self.score(self.counts.astype(np.float64))
        return score.interval if score else None

    @lazy
    def recall(self) -> Floats:
        """(C,), the share of each class's rows that were assigned to it."""
        return recalls(self.confusion)

    @lazy
    def precision(self) -> Floats:
        """(C,), the share of the rows assigned to each class that belong to it."""
        return recalls(self.confusion.T)

    @property
    def balanced_accuracy(self) -> float | None:
        """The mean of the classes' recalls."""
        return float(np.nanmean(self.recall)) if self.total else None

    def score(self, weights: Floats) -> Score | None:
        """The mean of the classes' recalls under these weights (C,), in any unit. Its interval is
        Wilson's, with a group as one trial."""
        present = self.counts > 0
        counts, weights = self.counts[present], weights[present]
        if not weights.any():
            return None
        weights = weights / weights.sum()
        recall, trials, baseline = self.recall[present], self._trials[present], float(weights.max())
        if np.allclose(weights, counts / self.total):
            kind: Kind = "accuracy"
            value, count = self.correct / self.total, float(self.n_groups or self.total)
        else:
            kind = "weighted" if np.ptp(weights) else "balanced"
            value = min(1.0, float(weights @ recall))
            count = min(1 / float(np.sum(weights**2 / trials)), self.n_groups or self.total)  # Kish's formula
        # Each row helps to classify the others, which near chance doubles the variance of the recalls.
        variance = 2 * float(np.sum(weights**2 * recall * (1 - recall) / trials))
        if self.method != "test" and variance > value * (1 - value) / count:
            wider = wilson_interval(value, value * (1 - value) / variance)
            if wider[0] <= baseline:
                return Score(kind, value, wider, baseline)
        return Score(kind, value, wilson_interval(value, count), baseline)

    @lazy
    def _trials(self) -> Ints:
        """(C,), the scored rows of each class, or the groups that have some."""
        if self.groups is None:
            return self.counts
        cells = np.unique((self.groups * self.n_classes + self.labels)[self.predicted != UNSCORED])
        return np.bincount(cells % self.n_classes, minlength=self.n_classes)

    # What follows needs every posterior. They are not kept for the fitted rows, nor beyond MOST_POSTERIORS.

    @lazy
    def posteriors(self) -> Floats | None:
        """(n, C); NaN in the rows that are not scored."""
        if self._logs is None:
            return None
        odds = np.exp(self._logs)
        odds /= np.where(self.predicted == UNSCORED, np.nan, odds.sum(axis=0))
        return odds.T

    def log_odds(self, c: int) -> Floats | None:
        """(n,), of class `c` against the rest; NaN in the rows that are not scored. Unlike posteriors,
        these keep their order where the classifier is all but certain."""
        if self._logs is None:
            return None
        logs, rivals = self._logs[c], self._log_of_rivals
        # Where another class wins, the rest of `c` is that winner, with odds of 1, and its other rivals.
        rest = np.log1p(np.maximum(np.exp(rivals) - np.exp(logs), 0.0))
        return np.where(
            self.predicted == UNSCORED, np.nan, logs - np.where(self.predicted == c, rivals, rest)
        )

    @lazy
    def _log_of_rivals(self) -> Floats:
        """(n,), the log of the summed odds of all classes but the predicted one."""
        assert self._logs is not None
        logs = np.where(np.arange(self.n_classes)[:, None] == self.predicted, LEAST_LOG_POSTERIOR, self._logs)
        second = logs.max(axis=0)
        logs -= second
        np.maximum(logs, -50.0, out=logs)  # exp is slow where it underflows
        return np.asarray(second + np.log(np.exp(logs, out=logs).sum(axis=0)))

    def _against_rest(self, c: int) -> tuple[Floats, Mask] | None:
        """The scored rows' log odds of class `c`, and which of them belong to it."""
        if not 0 < self.counts[c] < self.total or (log_odds := self.log_odds(c)) is None:
            return None
        scored = self.predicted != UNSCORED
        return log_odds[scored], self.labels[scored] == c

    def roc(self, c: int) -> Roc | None:
        """The ROC curve of class `c` against the rest."""
        sides = self._against_rest(c)
        return Roc.of(*sides) if sides else None

    @lazy
    def curves(self) -> tuple[Roc | None, ...]:
        """Each class's ROC curve; thinned beyond two classes, where no threshold is read from them."""
        self.class_auc  # noqa: B018 (whoever draws the curves names their areas)
        found = []
        for c in range(self.n_classes):
            checkpoint(c / self.n_classes)
            curve = self.roc(c)
            found.append(curve.thinned() if curve and self.n_classes > 2 else curve)
        return tuple(found)

    @lazy
    def class_auc(self) -> Floats:
        """(C,), the area under each class's ROC curve."""
        areas = np.full(self.n_classes, np.nan)
        for c in range(self.n_classes):
            checkpoint(c / self.n_classes)
            if sides := self._against_rest(c):
                areas[c] = area_under_curve(*sides)
        return areas

    @lazy
    def auc(self) -> float | None:
        """The mean of `class_auc`."""
        return None if np.isnan(self.class_auc).all() else float(np.nanmean(self.class_auc))


def cross_validate(fit: Fit, priors: Floats) -> Predictions:
    """Exact leave-one-out where a formula gives it, and otherwise real refits. The priors are held fixed."""
    sample = fit.sample
    result = Predictions("leave-one-out", sample)
    if fit.lda is None:
        return result
    if leave_one_out(fit, priors, result.record):
        if np.any(sample.counts == 1):  # without its only row, a class does not exist
            result.record(np.flatnonzero(sample.counts[sample.y] == 1), None)
        return result

    def classify(training: Sample, rows: Floats) -> Floats | None:
        fold = Fit(training, fit.method)
        return fold.classifier(priors).log_posteriors(rows) if fold.lda else None

    return by_folds(sample, classify)


def for_each_fold(sample: Sample, work: Callable[[Sample, Ints], None]) -> None:
    """Call `work` with the training sample and the held-out rows of each fold."""
    for index, held_out in enumerate(sample.folds):
        with part(index, len(sample.folds)):
            work(sample.training(index), held_out)


def by_folds(sample: Sample, classify: Callable[[Sample, Floats], Floats | None]) -> Predictions:
    """`classify` learns from a fold's training sample, and gives the log posteriors (m, C) of its held-out
    rows if it can. A row is not scored if its whole class is held out with it."""
    singly = sample.groups is not None and sample.groups.max() < MOST_SINGLE_GROUPS
    result = Predictions("leave-one-out" if singly else "10-fold", sample)

    def score(training: Sample, held_out: Ints) -> None:
        held_out = held_out[training.counts[sample.y[held_out]] > 0]
        if (logs := classify(training, sample.take(held_out))) is not None:
            result.record(held_out, logs.T)

    for_each_fold(sample, score)
    return result
