"""How typical a row is of a class, by its Mahalanobis distance in the whole feature space."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.blocks import spans
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part

UNTYPICAL = 0.001  # a row below this in every class is assigned to none
# Both are divided by the number of rows: a suspect is kept out of the covariance, and an outlier is named.
SUSPECT, OUTLIER = 0.5, 0.0005
ISOLATED = 4  # a suspect this many times as far out as the rest is an outlier, however heavy the tail
LEAST_ROWS = 8  # held out, to calibrate on
CLASS_WEIGHT = 10  # rows at which a class's own spread counts as much as that of all classes
ROUNDS = 3


class _Metric:
    """The pooled covariance, shrunk toward its diagonal so that a step out of the rows' span counts too."""

    def __init__(self, stats: ClassStats, shrinkage: float) -> None:
        self.stats = stats
        self.unit = ratio(np.sqrt(stats.freedom), np.sqrt(stats.target))
        self._shrinkage = shrinkage
        correlations = stats.scatter.mapped(self.unit * np.sqrt((1 - shrinkage) / stats.freedom))
        self._factor = correlations.data if correlations.factored else None
        square = correlations.data if self._factor is None else self._factor @ self._factor.T
        self._square = square + shrinkage * np.eye(len(square))

    @lazy
    def _inverse(self) -> Floats:
        return np.asarray(np.linalg.inv(self._square), dtype=np.float64)

    def _solved(self, steps: Floats) -> Floats:
        if (factor := self._factor) is None:
            return steps @ self._inverse
        return (steps - steps @ factor.T @ self._inverse @ factor) / self._shrinkage  # Woodbury's identity

    def to_class(self, X: Floats, y: Ints) -> Floats:
        """Squared distances (m,), each row's to the center of its class in `y`."""
        distances, factor, size = np.empty(len(X)), self._factor, len(self._square)
        for span in spans(len(X), X.shape[1], least=max(256, size)):
            steps = (X[span] - self.stats.means[y[span]]) * self.unit
            inner = steps if factor is None else steps @ factor.T
            solved = np.linalg.solve(self._square, inner.T).T if len(X) < size else inner @ self._inverse
            found = np.vecdot(inner, solved)
            distances[span] = found if factor is None else (np.vecdot(steps, steps) - found) / self._shrinkage
        return distances

    def to_classes(self, X: Floats) -> Floats:
        """Squared distances (m, C)."""
        centers = self.stats.offsets * self.unit
        solved = self._solved(centers)
        distances = np.empty((len(X), len(centers)))
        for span in spans(len(X), X.shape[1] + len(centers), least=256):
            steps = (X[span] - self.stats.mean) * self.unit
            distances[span] = np.vecdot(steps, self._solved(steps))[:, None] - 2 * steps @ solved.T
        return np.asarray(distances + np.vecdot(centers, solved))


@dataclass(frozen=True, eq=False)
class _Law:
    """The distribution of squared distances: F, times a scale for each class. It is exact for normal data,
    and a lower `freedom` gives it the heavier tail of real data."""

    dimensions: int
    freedom: float
    scales: Floats  # (C,)

    @staticmethod
    def of(distances: Floats, y: Ints, n_classes: int, dimensions: int, most_freedom: float) -> "_Law":
        """Through the median and one high quantile, so that a few gross rows do not move it."""
        from scipy.special import fdtri

        overall = max(float(np.median(distances)), 1e-12)
        medians = np.full(n_classes, overall)
        for c, count in enumerate(np.bincount(y).tolist()):
            if count and (own := np.median(distances[y == c])) > 0:
                medians[c] *= (own / overall) ** (count / (count + CLASS_WEIGHT))
        level = 1 - np.clip(10 / len(y), 0.02, 0.2)  # the tenth farthest row, within bounds
        freedoms = np.geomspace(1, most_freedom, 200)
        middles = fdtri(dimensions, freedoms, 0.5)
        reaches = fdtri(dimensions, freedoms, level) / middles
        best = np.argmin(np.abs(reaches - np.quantile(distances / medians[y], level)))
        return _Law(dimensions, freedoms[best], medians / middles[best])

    def is_rarer(self, share: float, distances: Floats, classes: Ints) -> Mask:
        """Whether `share_beyond` is below this share, at a fraction of its cost."""
        from scipy.special import fdtri

        return np.asarray(distances / self.scales[classes] > 1 / fdtri(self.freedom, self.dimensions, share))

    def share_beyond(self, distances: Floats, classes: Ints) -> Floats:
        from scipy.special import fdtrc

        scaled = np.nan_to_num(distances / self.scales[classes], nan=np.inf)  # NaN comes from an overflow
        return np.asarray(fdtrc(self.dimensions, self.freedom, np.maximum(scaled, 0)))


@dataclass(frozen=True)
class Outlier:
    row: int  # an index into the fitted rows
    typicality: float
    feature: int  # that in which it lies farthest from its class, in standard deviations


@dataclass(frozen=True, eq=False)
class Typicality:
    """The share of a class's members that are expected to lie farther from its center than a row does."""

    outliers: tuple[Outlier, ...]  # the worst first
    _metric: _Metric
    _law: _Law
    _distances: Floats
    _labels: Ints

    def held_out(self) -> Floats:
        """(n,), of each fitted row in its own class; NaN if it is that class's only row."""
        return np.where(
            np.isnan(self._distances), np.nan, self._law.share_beyond(self._distances, self._labels)
        )

    def in_each_class(self, X: Floats) -> Floats:
        """(m, C) for new rows (m, d); 0 in a class without rows."""
        counts = self._metric.stats.counts
        with np.errstate(over="ignore", invalid="ignore"):
            shares = self._law.share_beyond(self._metric.to_classes(X), np.arange(len(counts)))
        return np.where(counts > 0, shares, 0.0)


def typicality(sample: Sample) -> Typicality | None:
    """Calibrated on held-out rows. None if there are too few."""
    stats = sample.stats
    dimensions = int(np.count_nonzero(stats.within_diagonal))
    if not dimensions:
        return None
    if stats.freedom >= 3 * dimensions:
        dimensions = len(sample.as_given.spectrum.spread.values)
        # Rounding in a column that was computed from others must not count as a distance.
        shrinkage, most_freedom = 1e-6, stats.freedom - dimensions + 1
    else:
        shrinkage, most_freedom = dimensions / (dimensions + stats.freedom), stats.freedom * dimensions
    suspects = np.zeros(sample.n, dtype=bool)
    for index in range(ROUNDS):  # gross rows hide each other, until the worst are out of the covariance
        with part(index, ROUNDS), np.errstate(over="ignore", invalid="ignore"):
            distances = _held_out_distances(sample, np.flatnonzero(suspects), shrinkage)
        if np.count_nonzero(scored := ~np.isnan(distances)) < LEAST_ROWS:
            return None
        law = _Law.of(distances[scored], sample.y[scored], sample.n_classes, dimensions, most_freedom)
        before, suspects = suspects, law.is_rarer(SUSPECT / sample.n, distances, sample.y)
        if not np.any(suspects & ~before):
            break
    metric = _Metric(_stats_without(sample, np.flatnonzero(suspects)), shrinkage)
    relative = distances / law.scales[sample.y]
    isolated = relative > ISOLATED**2 * relative[scored & ~suspects].max()
    rows = np.flatnonzero(isolated | law.is_rarer(OUTLIER / sample.n, distances, sample.y))
    rows = rows[np.argsort(-relative[rows], kind="stable")]
    features = (np.abs(sample.take(rows) - metric.stats.means[sample.y[rows]]) * metric.unit).argmax(axis=1)
    shares = law.share_beyond(distances[rows], sample.y[rows])
    outliers = map(Outlier, rows.tolist(), shares.tolist(), features.tolist())
    return Typicality(tuple(outliers), metric, law, distances, sample.y)


def _stats_without(sample: Sample, rows: Ints) -> ClassStats:
    rest = sample.without_rows(rows) if len(rows) else sample
    return rest.stats if rest.stats.freedom else sample.stats


def _held_out_distances(sample: Sample, suspects: Ints, shrinkage: float) -> Floats:
    """Each row's squared distance to its class in the fold that did not see it, or NaN."""
    distances, rest = np.full(sample.n, np.nan), sample.without_rows(suspects) if len(suspects) else sample
    for index, held_out in enumerate(sample.folds):
        with part(index, len(sample.folds)):
            if (stats := rest.training(index).stats).freedom:
                rows = held_out[stats.counts[sample.y[held_out]] > 0]
                distances[rows] = _Metric(stats, shrinkage).to_class(sample.take(rows), sample.y[rows])
    return distances
