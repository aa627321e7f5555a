"""What a choice of features is worth: its held-out accuracy, and how steadily each feature is chosen."""

from dataclasses import replace

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Subset
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.subsets import forward_steps
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.reprs import showing
from ldaviz.core.validation.cross_validation import Predictions, cross_validate, for_each_fold


class ForwardSelection:
    def __init__(self, fit: Fit, priors: Floats) -> None:
        self._fit = Fit(fit.sample, replace(fit.method, subset=Subset("forward")))
        self._priors = priors
        self.steps = forward_steps(fit.sample.independent.stats)
        self.order = [step.feature for step in self.steps]

    __repr__ = showing("order")

    @lazy
    def cross_validation(self) -> Predictions:
        """With the selection redone inside each fold, so that the held-out rows have no say in it."""
        return cross_validate(self._fit, self._priors)


def shares_of_folds(fit: Fit) -> Floats:
    """(d,), the share of the folds in which the method's subset has each feature."""
    counts = np.zeros(fit.sample.d)

    def count(training: Sample, held_out: Ints) -> None:
        counts[Fit(training, fit.method).chosen] += 1

    for_each_fold(fit.sample, count)
    return counts / max(len(fit.sample.folds), 1)


def false_discovery_rates(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's: the expected share of noise among the features with a p this low."""
    worst_first = np.argsort(-p_values)
    rates = np.empty(len(p_values))
    rates[worst_first] = np.minimum.accumulate(
        p_values[worst_first] * len(rates) / np.arange(len(rates), 0, -1)
    )
    return rates
