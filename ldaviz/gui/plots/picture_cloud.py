"""For picture data: the plane, with a few rows' pictures beside it, each tied to its point."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.plots.canvas.ink import Labels, Scale, draw_dot, pen
from ldaviz.gui.plots.canvas.picture import as_picture, draw_row_picture
from ldaviz.gui.plots.plane_plot import PlanePlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_pictures

A_SIDE = 3  # pictures
COLUMN = 0.2  # the share of the width that is kept for them, on each side


class PictureCloud(PlanePlot):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "picture_cloud")

    def refresh(self, snapshot: Snapshot) -> None:
        self.show_projection(snapshot, snapshot.projection)
        if not self.zoomed:
            self.fit()

    def extent(self) -> list[Floats]:
        bounds = self.projection.bounds
        middle = bounds.mean(axis=0)
        return [*super().extent(), (middle + (bounds - middle) * [1 / (1 - 2 * COLUMN), 1]).T]

    def _places(self) -> Ints:
        """The first rows of each class in turn, so that they stay the same while the points move."""
        starts, counts = self.projection.order.starts, self.projection.counts
        places = [starts[c] + k for k in range(2 * A_SIDE) for c in np.flatnonzero(counts > k)]
        return np.array(places[: 2 * A_SIDE], np.intp)

    def pictures(self) -> list[tuple[int, QPointF, QRectF]]:
        """Each one's row, its point and its square: on the nearer side, and in the order of their points."""
        if not has_pictures(self.snapshot):
            return []
        area, places = self.scale.area, self._places()
        rows, (x, y) = (
            self.projection.order.row_of(places),
            self.scale.pixels(self.projection.points[:, places]),
        )
        pitch, by_x, found = area.height() / A_SIDE, np.argsort(x, kind="stable"), []
        side = 0.82 * min(pitch, COLUMN * area.width())
        for group, share in ((by_x[:A_SIDE], COLUMN / 2), (by_x[A_SIDE:], 1 - COLUMN / 2)):
            for slot, i in enumerate(group[np.argsort(y[group], kind="stable")]):
                square = QRectF(0, 0, side, side)
                square.moveCenter(area.topLeft() + QPointF(share * area.width(), (slot + 0.5) * pitch))
                found.append((int(rows[i]), QPointF(x[i], y[i]), square))
        return found

    def draw_arrows(self, painter: QPainter, labels: Labels, scale: Scale, grips: bool = False) -> None:
        theme, snapshot = self.theme, self.snapshot
        for row, point, square in self.pictures():
            color = theme.class_color(snapshot.class_ids[snapshot.dataset.y[row]])
            edge = square.right() if point.x() > square.center().x() else square.left()
            painter.setPen(pen(color, 1.4 * theme.scale))
            painter.drawLine(QPointF(edge, square.center().y()), point)
            draw_dot(painter, point, theme.px(7), color, pen(theme.colors.ink, 1.6 * theme.scale))
            draw_row_picture(painter, theme, square, as_picture(snapshot, snapshot.dataset.X[row]), color)
            labels.taken.append(square)
