"""How well each feature separates the classes alone."""

from dataclasses import replace

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import UNKNOWN, Dataset
from ldaviz.data.preparation import indicators_in, prepared, prepared_names
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import State

BINS = 20
PREPARED = 60  # histograms made ahead, in the worker; the rest are made when they are looked at


class FeatureProfile:
    """Every feature of a source, ticked or not, ranked by F. Those in use are prepared as the fit's are."""

    def __init__(self, source: Dataset, state: State) -> None:
        self.source, self.key, self._state = source, self.key_of(source, state), state
        self._histograms: dict[int, tuple[Floats, Ints]] = {}
        self.ends: dict[int, tuple[float, float]] = {}  # the least and greatest value in each histogram
        self.names, self.source_ids = source.features, list(range(len(source.features)))
        if (transform := state.method.transform) != "none":
            hidden = sorted(state.hidden_features)
            used = [j for j in self.source_ids if j not in state.hidden_features]
            names = prepared_names(
                [source.features[j] for j in used], transform, indicators_in(source, transform)
            )
            self.names = (*names, *(source.features[j] for j in hidden))
            self.source_ids = [*used, *[UNKNOWN] * (len(names) - len(used)), *hidden]

    @staticmethod
    def key_of(source: Dataset, state: State) -> object:
        """All that a profile depends on."""
        transform = state.method.transform
        return (
            source,
            state.hidden_classes,
            state.left_out,
            transform != "none" and (transform, state.hidden_features),
        )

    @lazy
    def analysis(self) -> Analysis:
        state = self._state
        dataset = self.source.without((), state.hidden_classes)
        if state.left_out is not None:
            dataset = dataset.without_rows(state.left_out.array)
        if (transform := state.method.transform) == "none":
            return Analysis(dataset)
        hidden = sorted(state.hidden_features)
        used = prepared(dataset.without(hidden, same_rows=True), transform)
        rows = replace(used.rows, X=np.hstack([used.X, dataset.X[:, hidden]]))
        return Analysis(Dataset("", rows, self.names, dataset.classes))

    @lazy
    def ranking(self) -> Ints:
        ranking = np.argsort(-self.analysis.f_statistics, kind="stable")
        for done, feature in enumerate(ranking[:PREPARED].tolist()):
            checkpoint(done / min(len(ranking), PREPARED))
            self.histogram(feature)
        return ranking

    def histogram(self, feature: int) -> tuple[Floats, Ints]:
        """Bin edges, and counts (C, bins)."""
        if feature not in self._histograms:
            dataset = self.analysis.dataset
            values = np.ascontiguousarray(dataset.X[:, feature])
            low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
            bins, self.ends[feature] = BINS, (low, high)
            if high == low or (high - low <= 2 * BINS and not (values % 1).any()):
                # One bin for each whole number, or else some would get two values and some none.
                margin = max(0.5, 1e-9 * abs(low))
                low, high, bins = low - margin, high + margin, int(high - low) + 1
            cells = np.minimum(((values - low) * (bins / (high - low))).astype(np.intp), bins - 1)
            counts = np.bincount(dataset.y * bins + cells, minlength=len(dataset.classes) * bins)
            self._histograms[feature] = np.linspace(low, high, bins + 1), counts.reshape(-1, bins)
        return self._histograms[feature]
