"""The picture that new data would give, for fits whose own picture flatters."""

from dataclasses import replace

import numpy as np

from ldaviz.core.fit.criterion import Criterion
from ldaviz.core.fit.scatter import fisher, ratio
from ldaviz.core.geometry import raster
from ldaviz.core.support.arrays import Floats, Singles
from ldaviz.core.support.lazy import lazy
from ldaviz.core.validation.neighbors import nearest_accuracy
from ldaviz.model.derive.axes import Axes, named_axes
from ldaviz.model.derive.point_cloud import ClassOrder, Terms
from ldaviz.model.derive.projection import Projection
from ldaviz.model.results.analysis import Analysis


class HeldOutProjection(Projection):
    """Each row is where a fit that has not seen it puts it. The means, scatters and J are of those points."""

    is_held_out = True

    def __init__(self, analysis: Analysis, axes: Axes, order: ClassOrder, source: Singles | Terms) -> None:
        super().__init__(analysis, axes, order, source)
        points = self.points
        sums = [np.bincount(order.labels, along, len(self.counts)) for along in points]
        self.means = np.column_stack(sums) / np.maximum(self.counts, 1)[:, None]
        offsets = self.means - self.counts @ self.means / self.counts.sum()
        self.between = (offsets.T * self.counts) @ offsets
        self.within = raster.class_scatters(points, order.starts, self.means).sum(axis=0)

    @staticmethod
    def instead_of(fitted: Projection) -> Projection:
        """`fitted` itself, unless it flatters."""
        if fitted.shows_held_out and fitted.analysis.picture_flatters:
            return HeldOutProjection(fitted.analysis, fitted.axes, fitted.order, fitted.held_out_points)
        return fitted

    @property
    def shows_held_out(self) -> bool:
        return False  # no hollow points are left to add

    def mapped(self, matrix: Floats) -> "HeldOutProjection":
        moved = super().mapped(matrix)
        return HeldOutProjection(self.analysis, moved.axes, self.order, moved.points)

    def criterion(self, unit: Floats) -> Criterion:
        along = ratio(unit, float(np.linalg.norm(self.axes.basis @ unit)))
        between, within = (
            max(0.0, float(along @ scatter @ along)) for scatter in (self.between, self.within)
        )
        textbook = None
        if len(present := np.flatnonzero(self.counts)) == 2:
            variances = self.class_scatters[present] @ along @ along / self.counts[present]
            textbook = fisher(float(np.ptp(self.means[present] @ along)) ** 2, float(variances.sum()))
        j = fisher(between, within)
        return replace(super().criterion(unit), between=between, within=within, j=j, textbook=textbook)

    def neighbor_accuracy(self, unit: Floats) -> float | None:
        return nearest_accuracy((unit @ self.points)[:, None], self.order.labels)

    @lazy
    def on_ld1(self) -> Projection:
        """The same rows with LD1 as their first axis, for the results of LDA's own direction."""
        axes = named_axes(self.analysis, ("LD1", "auto"))
        return HeldOutProjection.instead_of(Projection.of(self.analysis, axes, self.order))

    @lazy
    def lda_j(self) -> float:
        return float(self.on_ld1.j(np.eye(2)[:1])[0])


def flatters(projection: Projection) -> bool:
    """Whether it shows fitted positions that part the classes more than new data would."""
    chosen_by_labels = projection.shows_held_out or projection.axes.kind == "trace"
    return chosen_by_labels and projection.analysis.picture_flatters
