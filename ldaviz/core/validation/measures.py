"""Measures of a classifier's answers: a share with its interval, and the ROC curve with its area."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.reprs import showing

Z_95 = 1.959963984540054
THINNED_POINTS = 1000

Kind = Literal["accuracy", "balanced", "weighted"]


def recalls(confusion: Ints) -> Floats:
    """The diagonal's share of each row of a confusion matrix; NaN for an empty row."""
    sizes = confusion.sum(axis=1)
    return np.asarray(confusion.diagonal() / np.where(sizes > 0, sizes, np.nan))


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """The 95 % interval of a share that was measured on so many independent trials."""
    pull = Z_95**2 / trials
    half = math.sqrt(pull * max(share * (1 - share), 0.0) + pull**2 / 4)
    low, high = ((share + pull / 2 + step) / (1 + pull) for step in (-half, half))
    return min(max(low, 0.0), share), max(min(high, 1.0), share)


@dataclass(frozen=True)
class Score:
    """The mean of the classes' recalls, weighted by their sizes (accuracy), equally, or by the priors."""

    kind: Kind
    value: float
    interval: tuple[float, float]  # 95 %
    baseline: float  # the best that always giving the same answer scores


def area_under_curve(values: Floats, members: Mask) -> Floats:
    """The chance that a member's value exceeds a non-member's, along the last axis. Ties count half."""
    n, count = values.shape[-1], np.count_nonzero(members, axis=-1)
    # Membership rides in the last bit of each value, because sorting is far quicker than argsort. That
    # bit also breaks ties, so they are broken once each way.
    bits = np.add(values, 0.0, order="C").view(np.int64)  # adding 0 turns −0 into 0
    bits &= ~1
    ranks = []
    for marked in (members, ~members):
        keys = bits | marked
        keys.view(np.float64).sort()
        keys &= 1
        ranks.append(keys @ np.arange(n))
    own = (ranks[0] + n * (n - 1) / 2 - ranks[1]) / 2
    return np.asarray((own - count * (count - 1) / 2) / np.maximum(count * (n - count), 1))


@dataclass(frozen=True, eq=False)
class Roc:
    """One class against the rest. Point k calls every row positive whose log odds reach `log_odds[k]`.
    Point 0 calls none, and the last calls all."""

    log_odds: Floats  # falling, from +∞
    true_positives: Ints
    false_positives: Ints

    __repr__ = showing("sensitivity", "specificity", "thresholds")

    @staticmethod
    def of(log_odds: Floats, members: Mask) -> "Roc":
        cuts = np.append(np.inf, np.unique(log_odds)[::-1])
        true, false = (np.sort(log_odds[side]) for side in (members, ~members))
        return Roc(cuts, len(true) - np.searchsorted(true, cuts), len(false) - np.searchsorted(false, cuts))

    def thinned(self) -> "Roc":
        """About THINNED_POINTS of the points, evenly spread along the curve, with both ends."""
        along = np.floor((self.sensitivity - self.specificity + 1) * THINNED_POINTS / 2)
        kept = np.union1d(np.flatnonzero(np.diff(along)) + 1, [0, len(along) - 1])
        return Roc(self.log_odds[kept], self.true_positives[kept], self.false_positives[kept])

    @property
    def thresholds(self) -> Floats:
        """`log_odds` as posteriors."""
        return np.asarray(np.exp(-np.logaddexp(0.0, -self.log_odds)))

    @property
    def sensitivity(self) -> Floats:
        return np.asarray(self.true_positives / self.true_positives[-1])

    @property
    def specificity(self) -> Floats:
        return np.asarray(1 - self.false_positives / self.false_positives[-1])
