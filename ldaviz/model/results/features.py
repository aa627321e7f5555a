"""Which features matter: each one alone, and a subset chosen by forward selection."""

import numpy as np

from ldaviz.core.fit.method import Method
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import checkpoint
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.core.validation.selection import ForwardSelection
from ldaviz.core.validation.shuffle import ShuffleTest, shuffle_test
from ldaviz.data.dataset import Dataset
from ldaviz.model.results.analysis import Analysis

BINS = 20
PREPARED = 60  # histograms made ahead, in the worker; the rest are made when they are looked at


class FeatureProfile:
    """Every feature of a source, ticked or not, ranked by F."""

    def __init__(self, source: Dataset, hidden_classes: frozenset[int]) -> None:
        self.source, self.hidden_classes = source, hidden_classes
        self._histograms: dict[int, tuple[Floats, Ints]] = {}

    @lazy
    def analysis(self) -> Analysis:
        return Analysis(self.source.without((), self.hidden_classes))

    @lazy
    def ranking(self) -> Ints:
        ranking = np.argsort(-self.analysis.f_statistics, kind="stable")
        for done, feature in enumerate(ranking[:PREPARED].tolist()):
            checkpoint(done / min(len(ranking), PREPARED))
            self.histogram(feature)
        return ranking

    def histogram(self, feature: int) -> tuple[Floats, Ints]:
        """Bin edges in the file's units, and counts (C, bins)."""
        if feature not in self._histograms:
            dataset = self.analysis.dataset
            values = np.ascontiguousarray(dataset.X[:, feature])
            low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
            bins = BINS
            if high == low or (high - low <= 2 * BINS and not (values % 1).any()):
                # One bin for each whole number, or else some would get two values and some none.
                margin = max(0.5, 1e-9 * abs(low))
                low, high, bins = low - margin, high + margin, int(high - low) + 1
            cells = np.minimum(((values - low) * (bins / (high - low))).astype(np.intp), bins - 1)
            counts = np.bincount(dataset.y * bins + cells, minlength=len(dataset.classes) * bins)
            self._histograms[feature] = np.linspace(low, high, bins + 1), counts.reshape(-1, bins)
        return self._histograms[feature]


class Proposal:
    """Forward selection among the features of an analysis."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    @lazy
    def selection(self) -> ForwardSelection:
        """With its accuracy computed."""
        selection = self.analysis.forward_selection
        selection.cross_validation  # noqa: B018 (the costly part belongs in the same job)
        return selection


class SelectedAnalysis(Analysis):
    """Features that forward selection chose from `pool`. Those rows have had a say in the choice, so
    cross-validation chooses again in each fold; otherwise pure noise would seem to be learned."""

    def __init__(self, dataset: Dataset, method: Method, like: Analysis | None, pool: Dataset) -> None:
        super().__init__(dataset, method, like)
        self._pool = pool

    def _with_method(self, method: Method) -> "SelectedAnalysis":
        return SelectedAnalysis(self.dataset, method, self, self._pool)

    @lazy
    def cross_validation(self) -> Predictions:
        return Analysis(self._pool, self.method).forward_selection.cross_validation

    @lazy
    def shuffle_test(self) -> ShuffleTest | None:
        return shuffle_test(Analysis(self._pool, self.method)._fit, selects=True) if self.lda else None
