"""Choosing the features that a fit uses: the best by F, or forward selection by Wilks' Λ."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.method import Subset
from ldaviz.core.fit.scatter import ClassStats, fisher
from ldaviz.core.fit.shrinkage import ROWS_A_DIMENSION
from ldaviz.core.fit.symmetric import RANK_TOLERANCE
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.progress import checkpoint

LEVEL = 0.05  # the chance that a step admits any of the remaining features, if all of them are noise
MOST_STEPS = 50


def chosen_features(stats: ClassStats, subset: Subset) -> Ints:
    """Indices in rising order. Where no feature qualifies, the best one is kept."""
    ranking = np.argsort(-fisher(stats.between_diagonal, stats.within_diagonal), kind="stable")
    if subset.rule == "best":
        return np.sort(ranking[: subset.count])
    return np.sort([step.feature for step in forward_steps(stats, subset.count)] or ranking[:1])


@dataclass(frozen=True)
class Step:
    feature: int
    f: float  # F to enter, given the features before it
    wilks: float  # Λ of the features so far


class _Unexplained:
    """Each feature's scatter that the chosen ones do not explain: a Cholesky factor, a column a step."""

    def __init__(self, diagonal: Floats) -> None:
        self.left = diagonal.copy()
        self._whole = diagonal
        self._factor = np.zeros((0, len(diagonal)))

    def choose(self, feature: int, column: Floats) -> None:
        row = (column - self._factor[:, feature] @ self._factor) / np.sqrt(self.left[feature])
        self._factor = np.vstack([self._factor, row])
        self.left -= row**2
        self.left[self.left <= RANK_TOLERANCE * self._whole] = 0.0


def forward_steps(stats: ClassStats, count: int | None = None) -> tuple[Step, ...]:
    """Add the feature that lowers Λ most: `count` times, or for as long as that is more than the best of so
    many candidates would do by chance, and there are rows enough."""
    from scipy.special import fdtrc

    within, total = _Unexplained(stats.within_diagonal), _Unexplained(stats.total_diagonal)
    steps: list[Step] = []
    wilks = 1.0
    most = count or min(MOST_STEPS, max(1, stats.freedom // ROWS_A_DIMENSION))
    for chosen in range(min(most, stats.freedom) if stats.n_present > 1 else 0):
        checkpoint()
        candidates = total.left > 1e-8 * stats.total_diagonal
        gains = np.where(candidates, fisher(total.left - within.left, within.left), 0)
        best = int(np.argmax(gains >= gains.max() * (1 - 1e-9)))  # of two copies, the first
        f = float(gains[best]) * (stats.freedom - chosen) / (stats.n_present - 1)
        chance = fdtrc(stats.n_present - 1, stats.freedom - chosen, f) * np.count_nonzero(candidates)
        if not f or (count is None and chance > LEVEL):
            break
        wilks /= 1 + float(gains[best])
        steps.append(Step(best, f, wilks))
        if wilks == 0:
            break
        column = stats.scatter.column(best)
        within.choose(best, column)
        total.choose(best, column + stats.between_factor[:, best] @ stats.between_factor)
    return tuple(steps)
