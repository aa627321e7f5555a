"""The data as a cloud in three dimensions, and its shadow on a wall."""

from dataclasses import replace
from itertools import product

import numpy as np

from ldaviz.core.fit.scatter import fisher
from ldaviz.core.geometry import camera, planes, raster
from ldaviz.core.support.arrays import Floats, Ints, Singles
from ldaviz.core.support.lazy import lazy
from ldaviz.model.derive.axes import Axes
from ldaviz.model.derive.point_cloud import ClassOrder, Cloud, Terms
from ldaviz.model.derive.projection import Projection
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import State

OUTLINE_POINTS = 2000
GAP = 0.24  # between the cloud and the wall, as a share of the cloud's largest extent
MARGIN = 0.06  # around the shadow, likewise
_BEHIND = np.array([-0.1, 0.3, -1.0])  # the side of the cloud on which a computed wall stands
_COMPASS = np.array([each for each in product((-1, 0, 1), repeat=3) if each > (0, 0, 0)], float)


class Space(Cloud):
    """The cloud on three axes."""

    def __init__(
        self,
        analysis: Analysis,
        axes: Axes,
        order: ClassOrder,
        source: Singles | Terms,
        rim: Ints | None = None,
    ) -> None:
        super().__init__(analysis, axes, order, source)
        self._whitener = planes.power(self.within + self.between, -0.5, floor=1e-10)
        self.rim = self._outermost() if rim is None else rim  # the places that stand for the cloud's extent
        self.outline: Floats = np.column_stack([self.points_at(self.rim), np.zeros(3)])
        self.bounds = np.array([self.outline.min(axis=1), self.outline.max(axis=1)])
        self.extent = float(np.ptp(self.bounds, axis=0).max()) or 1.0

    def _outermost(self) -> Ints:
        if (n := self.points.shape[1]) <= OUTLINE_POINTS:
            return np.arange(n)
        directions = np.vstack([np.eye(3), _COMPASS @ self._whitener / np.abs(self._whitener).max()])
        return np.union1d(raster.extremes(self.points, directions), np.arange(0, n, n // OUTLINE_POINTS))

    @lazy
    def pca_normal(self) -> Floats:
        """Of the wall whose shadow is largest."""
        return _facing(np.linalg.eigh(self.within + self.between)[1][:, 0])

    @lazy
    def lda_normal(self) -> Floats:
        """Of the wall whose shadow separates best. If one direction holds it all, the largest such shadow."""
        values, vectors = np.linalg.eigh(self._whitener @ self.between @ self._whitener)
        if values[2] <= 1e-12:
            return self.pca_normal
        second, first = (self._whitener @ vectors[:, 1:]).T
        first = first / np.linalg.norm(first)
        if values[1] <= 1e-9 * values[2]:
            across = camera.wall_axes(first)
            second = across @ np.linalg.eigh(across.T @ (self.within + self.between) @ across)[1][:, 1]
        return _facing(np.cross(first, second))

    def normal_of(self, state: State) -> Floats:
        if state.wall in ("lda", "pca"):
            return self.lda_normal if state.wall == "lda" else self.pca_normal
        return camera.normal_at(state.wall_tilt, state.wall_roll)

    def separation(self, normal: Floats) -> float:
        """tr(Sw⁻¹Sb) of the shadow on a wall: the sum of J along its own two discriminants."""
        axes = camera.wall_axes(normal)
        between, within = axes.T @ self.between @ axes, axes.T @ self.within @ axes
        directions = np.array(planes.extreme_directions(between, within))
        parts = [np.maximum(np.sum(directions @ each * directions, axis=1), 0) for each in (between, within)]
        has_spread = sum(parts) > 1e-6  # it is 1, unless the shadow is flat
        return float(np.sum(np.asarray(fisher(*parts))[has_spread]))


def _facing(normal: Floats) -> Floats:
    return np.asarray(normal / np.linalg.norm(normal) * (1 if normal @ _BEHIND <= 0 else -1))


class Wall(Projection):
    """The plane of a shadow. Your direction lies in it, so all that follows a plane follows the wall."""

    def __init__(self, space: Space, normal: Floats) -> None:
        self.space, self.normal = space, normal  # which points at the cloud
        self.in_space = camera.wall_axes(normal)  # (3, 2)
        self.is_floor = bool(normal[2] > 1 - 1e-9)
        titles = space.axes.titles[:2] if self.is_floor else ("", "")
        axes = replace(space.axes, basis=space.axes.basis @ self.in_space, titles=titles, origin=(0.0, 0.0))
        super().__init__(space.analysis, axes, space.order, [(self.in_space.T, space)])
        self.level = float((normal @ space.outline).min()) - GAP * space.extent
        shadow, margin = self.in_space.T @ space.outline, MARGIN * space.extent
        self.edges = np.array([shadow.min(axis=1) - margin, shadow.max(axis=1) + margin])

    def at(self, normal: Floats) -> "Wall":
        return self if np.array_equal(normal, self.normal) else Wall(self.space, normal)

    def lifted(self, points: Floats) -> Floats:
        """Points (2, m) of the wall, in space."""
        return np.asarray(self.in_space @ points + self.level * self.normal[:, None])

    @lazy
    def corners(self) -> Floats:
        (left, bottom), (right, top) = self.edges
        return self.lifted(np.array([[left, right, right, left], [bottom, bottom, top, top]]))

    @lazy
    def separation(self) -> float:
        return self.space.separation(self.normal)

    @lazy
    def share_of_best(self) -> float | None:
        """Of the best wall in these three dimensions."""
        best = self.space.separation(self.space.lda_normal)
        return (
            None if best < 1e-12 else 1.0 if self.separation >= best * (1 - 1e-9) else self.separation / best
        )

    def whitened(self, amount: float) -> tuple[Projection, Floats]:
        return self, np.eye(2)

    @lazy
    def held_out_points(self) -> Singles:
        return raster.mapped(self.space.held_out_points, self.in_space.T)
