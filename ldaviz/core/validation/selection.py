"""Forward selection of features by Wilks' Λ."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ClassStats, fisher
from ldaviz.core.fit.symmetric import RANK_TOLERANCE
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import checkpoint
from ldaviz.core.validation.cross_validation import Predictions, by_folds

F_TO_ENTER = 3.84  # the customary threshold: about the 5 % point for two large classes
MOST_STEPS = 50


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


def forward_steps(stats: ClassStats) -> tuple[Step, ...]:
    """Add the feature that lowers Λ most, until none reaches the threshold."""
    within, total = _Unexplained(stats.within_diagonal), _Unexplained(stats.total_diagonal)
    steps: list[Step] = []
    wilks = 1.0
    for chosen in range(min(MOST_STEPS, stats.freedom) if stats.n_present > 1 else 0):
        checkpoint()
        gains = np.where(
            total.left > 1e-8 * stats.total_diagonal, fisher(total.left - within.left, within.left), 0
        )
        best = int(np.argmax(gains >= gains.max() * (1 - 1e-9)))  # of two copies, the first
        f = float(gains[best]) * (stats.freedom - chosen) / (stats.n_present - 1)
        if f < F_TO_ENTER:
            break
        wilks /= 1 + float(gains[best])
        steps.append(Step(best, f, wilks))
        if wilks == 0:
            break
        column = stats.scatter.column(best)
        within.choose(best, column)
        total.choose(best, column + stats.between_factor[:, best] @ stats.between_factor)
    return tuple(steps)


class ForwardSelection:
    def __init__(self, fit: Fit, priors: Floats) -> None:
        self._fit = fit
        self._priors = priors
        self.steps = forward_steps(fit.sample.stats)
        self.order = [step.feature for step in self.steps]

    @lazy
    def cross_validation(self) -> Predictions:
        """With the selection redone inside each fold, so that the held-out rows have no say in it."""
        return by_folds(self._fit.sample, self._select_and_classify)

    def _select_and_classify(self, training: Sample, rows: Floats) -> Floats | None:
        if not training.stats.freedom or training.stats.n_present < 2:
            return None
        order = np.array([step.feature for step in forward_steps(training.stats)], dtype=np.intp)
        if not len(order):  # nothing is worth using, so the priors decide
            return Fit(training, self._fit.method).guesser(self._priors).log_posteriors(rows)
        fit = Fit(training.select(order), self._fit.method)
        return fit.classifier(self._priors).log_posteriors(rows[:, order])
