"""Accuracy on rows that the fit has not seen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ldaviz.core.fit.classifiers import log_priors, winners
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Method
from ldaviz.core.fit.sample import Sample
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import centered, spans
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part

UNSCORED = -1
# A row whose removal leaves less than this share of the spread in some direction changes the rank.
LEAST_REMAINDER = 1e-7
REFIT_BUDGET = 5e10  # rows refitted one by one, times the multiplications that each takes


@dataclass(frozen=True, eq=False)
class Predictions:
    """What a classifier made of labelled rows."""

    method: Literal["leave-one-out", "10-fold", "training", "test"]
    labels: Ints  # (n,), the true classes
    n_classes: int
    predicted: Ints  # (n,), a class or UNSCORED
    posterior: Floats  # (n,), of the predicted class; 0 where there is none

    def __repr__(self) -> str:
        return f"Predictions(method={self.method!r}, correct={self.correct}, total={self.total})"

    @lazy
    def confusion(self) -> Ints:
        """(C, C) counts, true class by predicted class."""
        C = self.n_classes
        cells = np.bincount(self.labels * (C + 1) + self.predicted + 1, minlength=C * (C + 1))
        return cells.reshape(C, C + 1)[:, 1:]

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

    @property
    def accuracy(self) -> float | None:
        return self.correct / self.total if self.total else None


def _blank(method: Literal["leave-one-out", "10-fold"], sample: Sample) -> Predictions:
    return Predictions(method, sample.y, sample.n_classes, np.full(sample.n, UNSCORED), np.zeros(sample.n))


def _finished(result: Predictions, sample: Sample) -> Predictions:
    """A class's only row cannot be scored: without it the class does not exist."""
    if np.any(sample.counts == 1):
        alone = sample.counts[sample.y] == 1
        result.predicted[alone], result.posterior[alone] = UNSCORED, 0.0
    return result


def cross_validate(fit: Fit, priors: Floats) -> Predictions:
    """Exact leave-one-out where a formula gives it, and otherwise ten folds. The priors are held fixed."""
    if fit.lda is None:
        return _blank("leave-one-out", fit.sample)
    plain = replace(Method(), **{name: getattr(fit.method, name) for name in FORMULA_SETTINGS})
    formula = FORMULAS.get(fit.method.classifier)
    if (
        formula
        and fit.method == plain
        and fit.regularization.mode == "auto"
        and (result := formula(fit, priors))
    ):
        return _finished(result, fit.sample)

    def classify(training: Sample, rows: Floats) -> tuple[Ints, Floats] | None:
        fold = Fit(training, fit.method)
        return fold.classifier(priors).classify(rows) if fold.lda else None

    return ten_fold(fit.sample, classify)


def for_each_fold(sample: Sample, work: Callable[[Sample, Ints], None]) -> None:
    """Call `work` with the training sample and the held-out rows of each fold."""
    for index, held_out in enumerate(sample.folds):
        with part(index, len(sample.folds)):
            work(sample.training(index), held_out)


def ten_fold(sample: Sample, classify: Callable[[Sample, Floats], tuple[Ints, Floats] | None]) -> Predictions:
    """`classify` learns from nine folds and answers for the rows of the tenth, if it can."""
    result = _blank("10-fold", sample)

    def score(training: Sample, held_out: Ints) -> None:
        if answers := classify(training, sample.take(held_out)):
            result.predicted[held_out], result.posterior[held_out] = answers

    for_each_fold(sample, score)
    return _finished(result, sample)


def _linear_left_out(fit: Fit, priors: Floats) -> Predictions | None:
    """Where Sw = I, leaving out a row with residual u turns Sw into I − a u uᵀ, with a = nc / (nc − 1),
    and the Sherman-Morrison formula inverts that."""
    sample, stats = fit.sample, fit.sample.stats
    result = _blank("leave-one-out", sample)
    W, means = fit.from_file(fit.whitening.matrix()), fit.whitening.offsets
    apart = np.array([((means - mean) ** 2).sum(axis=1) for mean in means])
    growth = stats.counts / np.maximum(stats.counts - 1, 1)
    logs = log_priors(priors, stats.counts)[:, None]
    pivotal = []
    for span in spans(sample.n, 2 * max(sample.d, sample.n_classes), least=256):
        y = sample.y[span]
        own = y * len(y) + np.arange(len(y))
        u = W.T @ centered(sample.take(span), stats.mean)
        u -= means.T.take(y, axis=1)
        length, a = np.einsum("ij,ij->j", u, u), growth.take(y)
        remainder = 1 - a * length
        pivotal.append(span.start + np.flatnonzero(remainder < LEAST_REMAINDER))
        gain = a / np.maximum(remainder, LEAST_REMAINDER)
        # With v the row less a class's mean, the distance is v·v + gain (u·v)².
        along = means @ u
        along = np.subtract(along.take(own) + length, along, out=along)
        distances = (gain * along + 2) * along - length + apart.take(y, axis=1)
        distances.ravel()[own] = a * gain * length
        distances *= -(stats.freedom - 1) / 2
        distances += logs
        result.predicted[span], result.posterior[span] = winners(distances)
    rows = np.concatenate(pivotal)
    if len(rows) * (sample.d * min(sample.n, sample.d) ** 2 + 1e7) > REFIT_BUDGET:
        return None
    for row in rows:
        refit = Fit(sample.without_row(row), fit.method)
        result.predicted[row], result.posterior[row] = UNSCORED, 0.0
        if refit.lda:
            one = slice(row, row + 1)
            result.predicted[one], result.posterior[one] = refit.linear(priors).classify(sample.take(one))
    return result


def _quadratic_left_out(fit: Fit, priors: Floats) -> Predictions | None:
    """Only the row's own class changes, again by rank one. None if a class is or would become singular."""
    sample, rank = fit.sample, fit.whitening.rank
    with part(0, 10):
        if sample.counts[sample.counts > 0].min() < rank + 2 or fit.singular_classes:
            return None
    classifier = fit.classifier(priors)
    result = _blank("leave-one-out", sample)
    for span in classifier.spans(sample.n):
        columns, y = classifier.place(sample.take(span)), sample.y[span]
        scores = classifier.scores(columns)
        for c in np.flatnonzero(np.bincount(y)).tolist():
            shape, n, own = fit.shapes[c], sample.counts[c], np.flatnonzero(y == c)
            leverage = shape.distances(columns[:, own] - classifier.means[c][:, None]) * n / (n - 1) ** 2
            if leverage.max() > 1 - LEAST_REMAINDER:
                return None
            distances = (n - 2) * n / (n - 1) * leverage / (1 - leverage)
            volume = shape.log_determinant + np.log1p(-leverage) + rank * np.log((n - 1) / (n - 2))
            scores[c, own] = classifier.log_priors[c] - (distances + volume) / 2
        result.predicted[span], result.posterior[span] = winners(scores)
    return result


# Any other classifier, and any other setting away from its default, is refitted in ten folds.
FORMULAS = {"lda": _linear_left_out, "qda": _quadratic_left_out}
FORMULA_SETTINGS = ("standardize", "regularization", "priors", "classifier")
