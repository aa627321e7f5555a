"""The fitted rows as points on two axes or three, and the sample that stands for them while they move."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Self

import numpy as np

from ldaviz.core.geometry import raster
from ldaviz.core.geometry.thinning import Thinning, thinned
from ldaviz.core.support.arrays import Floats, Ints, Mask, Singles
from ldaviz.core.support.lazy import lazy
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.derive.axes import Axes, family_and_index, named_axes
from ldaviz.model.results.analysis import Analysis

MOVING_POINTS = 60_000  # a larger cloud is thinned to about so many
MOST_STRETCH = 30  # of a map that carries the classes' scatters along; more would magnify their rounding

Terms = Sequence[tuple[Floats, "Cloud"]]  # the sum of each matrix times its cloud's points


class ClassOrder:
    """The rows sorted by class, which is how a cloud is stored."""

    def __init__(self, y: Ints, n_classes: int) -> None:
        self.y = y
        self.rows = None if np.all(y[1:] >= y[:-1]) else np.argsort(y.astype(np.int16), kind="stable")
        self.labels = y if self.rows is None else y[self.rows]
        self.starts = np.searchsorted(self.labels, np.arange(n_classes + 1))
        self.thinnings: dict[object, Thinning] = {}  # by the kind of axes, so that a slider keeps its sample

    @staticmethod
    def of(dataset: Dataset, like: "ClassOrder | None") -> "ClassOrder":
        """`like`, if it is of the same labels."""
        if like is not None and like.y is dataset.y and len(like.starts) == len(dataset.classes) + 1:
            return like
        return ClassOrder(dataset.y, len(dataset.classes))

    def sorted(self, points: Singles) -> Singles:
        return points if self.rows is None else points.take(self.rows, axis=1)

    def row_of(self, places: Ints) -> Ints:
        return places if self.rows is None else self.rows[places]

    def rows_where(self, chosen: Mask) -> Ints:
        """The rows, in rising order, at the chosen places of the cloud."""
        return np.flatnonzero(chosen if self.rows is None else chosen[self._places])

    def place_of(self, rows: Ints) -> Ints:
        return rows if self.rows is None else self._places[rows]

    @lazy
    def _places(self) -> Ints:
        places = np.empty(len(self.y), np.intp)
        places[self.rows] = np.arange(len(self.y))
        return places


class Cloud:
    """The fitted rows on two axes or three. Coordinates are centered on their mean.

    A cloud that is made of others computes only the points that are asked for, so that a frame which
    draws its sample costs the same however many rows there are.
    """

    def __init__(self, analysis: Analysis, axes: Axes, order: ClassOrder, source: Singles | Terms) -> None:
        self.analysis, self.axes, self.order = analysis, axes, order
        self._terms: Terms = ()
        if isinstance(source, np.ndarray):
            self.points = source
        else:
            self._terms = source
        stats = analysis.stats
        self.counts = np.diff(order.starts)
        self.means = (stats.means - stats.mean) @ axes.basis
        self.within, self.between = stats.within_on(axes.basis), stats.between_on(axes.basis)
        self.is_line = len(analysis.features) == 1
        self._placed: dict[Rows, Singles] = {}
        self._thinned: dict[Thinning, Singles] = {}

    @classmethod
    def of(cls, analysis: Analysis, axes: Axes, order: ClassOrder | None = None) -> Self:
        order = ClassOrder.of(analysis.dataset, order)
        cloud = cls(analysis, axes, order, order.sorted(_coordinates(analysis, analysis.dataset.X, axes)))
        if cloud.is_line:
            cloud.means[:, 1] = cloud._lanes[:-1]
            cloud.points[1] = cloud._strip(order.labels)
        cloud.thinning  # noqa: B018 (it belongs in this thread, not in the first frame of a drag)
        return cloud

    def _sum(self, points_of: Callable[["Cloud"], Singles]) -> Singles:
        return reduce(np.add, (raster.mapped(points_of(cloud), matrix) for matrix, cloud in self._terms))

    @lazy
    def points(self) -> Singles:
        """(k, n), sorted by class."""
        return self._sum(lambda cloud: cloud.points)

    def points_at(self, places: Ints) -> Singles:
        if self._terms:
            return self._sum(lambda cloud: cloud.points_at(places))
        return self.points.take(places, axis=1)

    @lazy
    def thinning(self) -> Thinning | None:
        """None if the cloud is small enough to move whole."""
        if self._terms:
            return self._terms[-1][1].thinning
        if len(self.order.labels) <= MOVING_POINTS:
            return None
        order, key = self.order, (self.axes.kind, self.axes.names)
        if key not in order.thinnings:
            order.thinnings[key] = thinned(
                self.points, order.starts, self.means, self.class_scatters, MOVING_POINTS
            )
        return order.thinnings[key]

    def _points_in(self, thinning: Thinning) -> Singles:
        if thinning not in self._thinned:
            self._thinned[thinning] = (
                self._sum(lambda cloud: cloud._points_in(thinning))
                if self._terms
                else self.points_at(thinning.places)
            )
        return self._thinned[thinning]

    def drawn(self, moving: bool) -> tuple[Singles, Ints, Singles | None]:
        """Points, labels and weights: of all the rows, or of the sample if a large cloud moves."""
        if not moving or (thinning := self.thinning) is None:
            return self.points, self.order.labels, None
        return self._points_in(thinning), thinning.labels, thinning.weights

    @property
    def framed_points(self) -> Singles:
        """Those that say how far the cloud reaches. A sample keeps the outermost, and they stay outermost."""
        return self.drawn(moving=bool(self._terms))[0]

    @lazy
    def class_scatters(self) -> Floats:
        """Exact, except in the frames of a glide between two large clouds."""
        if len(self._terms) == 1 and np.linalg.cond(self._terms[0][0]) < MOST_STRETCH:
            matrix, cloud = self._terms[0]
            return np.asarray(matrix @ cloud.class_scatters @ matrix.T)
        points, labels, weights = self.drawn(moving=len(self._terms) > 1)
        starts = np.searchsorted(labels, np.arange(len(self.counts) + 1))
        scatters = raster.class_scatters(points, starts, self.means, weights)
        return scatters * [[1, 0], [0, 0]] if self.is_line else scatters

    def place(self, rows: Rows) -> Singles:
        """The coordinates (k, m) of rows that are not in the fit."""
        if rows not in self._placed:
            points = _coordinates(self.analysis, rows.X, self.axes)
            if self.is_line:
                points[1] = self._strip(rows.y)
            self._placed[rows] = points
        return self._placed[rows]

    @lazy
    def _lanes(self) -> Floats:
        """With one feature each class gets a strip above the line, and unknown rows one below it."""
        height = (float(np.ptp(self.points[0])) if self.points.size else 0.0) / 2.4 or 1.0
        count = len(self.counts)
        return np.asarray(np.append(np.arange(count, 0, -1), -1.0) * height / count)

    def _strip(self, labels: Ints) -> Floats:
        jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(labels))
        return np.asarray(self._lanes[labels] - jitter * self._lanes[-1])

    @property
    def shows_held_out(self) -> bool:
        """Only axes built from the discriminants depend on the labels of the rows on them."""
        has_discriminant = self.axes.kind == "both" or any(name.startswith("LD") for name in self.axes.names)
        return self.analysis.has_separation and has_discriminant

    @lazy
    def held_out_points(self) -> Singles:
        """`points`, with each row's LD scores replaced by those of the fold that left it out."""
        analysis, axes = self.analysis, self.axes
        assert analysis.lda is not None and analysis.held_out_scores is not None
        names = ("LD1", "PC1") if axes.kind == "both" else axes.names
        used = [index for family, index in map(family_and_index, names) if family == "LD"]
        parts = named_axes(analysis, names).basis
        lengths = np.linalg.norm(parts, axis=0)
        lengths[lengths == 0] = 1.0
        weights = np.linalg.lstsq(parts / lengths, axes.basis, rcond=1e-9)[0] / lengths[:, None]
        fitted = analysis.project(analysis.dataset.X, analysis.lda.coefficients[used].T)
        moves = (analysis.held_out_scores[:, used] - fitted) @ weights[[n.startswith("LD") for n in names]]
        return np.asarray(self.points + moves[self.order.row_of(np.arange(len(moves)))].T, np.float32)


def _coordinates(analysis: Analysis, X: Floats, axes: Axes) -> Singles:
    return raster.cloud(X, analysis.file_mean, axes.basis / analysis.scale[:, None])
