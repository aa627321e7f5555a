"""Two classes, told apart at a posterior of one's choice."""

import math
from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.core.validation.measures import Roc
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import EVEN_THRESHOLD, SETTINGS, State

_NEGATIVE_NAMES = frozenset(
    [
        "0",
        "-1",
        "no",
        "n",
        "false",
        "neg",
        "negative",
        "control",
        "healthy",
        "normal",
        "benign",
        "absent",
        "否",
        "阴性",
    ]
)


def log_odds_of(posterior: float) -> float:
    return math.log(posterior / (1 - posterior))


def threshold_at(log_odds: float) -> float:
    """The nearest value that the setting allows."""
    setting = SETTINGS["threshold"]
    posterior = (1 + math.tanh(log_odds / 2)) / 2
    return round(min(max(posterior, setting.low), setting.high), setting.decimals)


def positive_class(analysis: Analysis, chosen: int | None) -> int:
    """The chosen one of two classes (from 1); else the one beside "no" or "control"; else the smaller."""
    if len(analysis.classes) != 2:
        return 0
    if chosen is not None:
        return chosen - 1
    first, second = (name.lower() in _NEGATIVE_NAMES for name in analysis.classes)
    if first != second:
        return int(first)
    sizes = list(analysis.classes.values())
    return int(sizes[1] <= sizes[0])


@dataclass(frozen=True)
class Threshold:
    """A row is called `positive` if its posterior for that class reaches `posterior`."""

    positive: int
    posterior: float

    @staticmethod
    def of(analysis: Analysis, state: State) -> "Threshold | None":
        """None unless there are two classes."""
        if len(analysis.dataset.classes) != 2 or analysis.lda is None:
            return None
        return Threshold(positive_class(analysis, state.positive), state.threshold)

    @property
    def is_moved(self) -> bool:
        return self.posterior != EVEN_THRESHOLD

    def confusion(self, result: Predictions) -> Ints:
        """(2, 2), true class by predicted class. Once moved, it needs `result.curves`."""
        if not self.is_moved:
            return result.confusion
        if (curve := result.curves[self.positive]) is None:  # one class alone, so there is no curve
            log_odds = result.log_odds(self.positive)
            called = 0 if log_odds is None else np.count_nonzero(log_odds >= log_odds_of(self.posterior))
            true, false = np.where(result.counts > 0, called, 0)[[self.positive, 1 - self.positive]]
        else:
            true, false = reaching(curve, np.array([log_odds_of(self.posterior)]))[:, 0]
        positives, negatives = result.counts[[self.positive, 1 - self.positive]]
        counts = np.array([[negatives - false, false], [positives - true, true]])
        return counts if self.positive else counts[::-1, ::-1]

    def rows_called(self, result: Predictions) -> Ints:
        """(n,), each row's predicted class; −1 where it is not scored."""
        if not self.is_moved or (log_odds := result.log_odds(self.positive)) is None:
            return result.predicted
        called = np.where(log_odds >= log_odds_of(self.posterior), self.positive, 1 - self.positive)
        return np.where(np.isnan(log_odds), result.predicted, called)

    def as_priors(self, priors: Floats) -> Floats:
        """The priors under which the most probable class is the one that this threshold calls."""
        weights = priors * self.posterior
        weights[self.positive] = priors[self.positive] * (1 - self.posterior)
        return np.asarray(weights / weights.sum())


def reaching(curve: Roc, log_odds: Floats) -> Ints:
    """(2, m): how many members of the class, and how many others, reach each of the m log odds."""
    points = len(curve.log_odds) - 1 - np.searchsorted(curve.log_odds[::-1], log_odds)
    return np.array([curve.true_positives[points], curve.false_positives[points]])


def recall_and_precision(counts: Ints) -> tuple[Floats, Floats]:
    """Of each class of a confusion matrix; NaN where it is undefined."""
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    right = counts.diagonal()
    return right / np.where(rows > 0, rows, np.nan), right / np.where(columns > 0, columns, np.nan)
