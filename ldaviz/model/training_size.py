"""How J and the accuracy on the test set depend on the number of training rows."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import checkpoint, part
from ldaviz.data.built_in.catalog import MAX_SEED
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import analysis_of
from ldaviz.model.state import BuiltIn, State

SIZES = (2, 3, 4, 6, 8, 9, 10, 12, 15, 20, 40, 80)  # rows a class
DRAWS = 15


class SizeCurve:
    """One method, fitted at each of SIZES. A single draw is too erratic to show the trend."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = state, seed

    @lazy
    def j_and_accuracy(self) -> tuple[Floats, Floats]:
        """The median J along LD1 and the mean test accuracy, over DRAWS seeds from the given one."""
        found = np.zeros((DRAWS, len(SIZES), 2))
        for draw in range(DRAWS):
            with part(draw, DRAWS):
                found[draw] = [self._fitted(size, (self._seed + draw) % MAX_SEED) for size in SIZES]
        return np.median(found[..., 0], axis=0), found[..., 1].mean(axis=0)

    def _fitted(self, size: int, seed: int) -> tuple[float, float]:
        checkpoint()
        analysis = analysis_of(edits.with_values(self._state, {"per_class": size, "seed": seed}))
        if analysis.lda is None or analysis.test_accuracy is None:
            return np.nan, np.nan
        j = analysis.criterion(analysis.lda.leading(1)[0]).j if analysis.has_separation else 0.0
        return j, analysis.test_accuracy


_curve = lru_cache(maxsize=16)(SizeCurve)


def size_curves(state: State) -> tuple[SizeCurve, SizeCurve]:
    """Of LDA with no remedy, and of the state's own method; the same object if they are alike.
    The state's source is a generator with a test set. Its training size plays no part."""
    assert isinstance(state.source, BuiltIn)
    seed = int(dict(state.source.values)["seed"])
    source = edits.with_values(state, {"per_class": SIZES[0]}).source
    own = State(
        source,
        state.hidden_features,
        state.hidden_classes,
        method=state.method,
        class_styles=state.class_styles,
    )
    plain = replace(own, method=Method(state.method.standardize, Regularization("none")))
    return _curve(plain, seed), _curve(own, seed)
