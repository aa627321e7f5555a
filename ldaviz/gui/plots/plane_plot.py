"""What the pointer does in a picture of a plane: hovering, brushing, panning and zooming."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from ldaviz.core.geometry import raster
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.hover import Hovered, draw_card
from ldaviz.gui.plots.canvas.ink import Scale, distance, pen
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.plane_picture import PlanePicture
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot

MAX_ZOOM = 1000


@guarded
class PlanePlot(PlanePicture):
    def __init__(self, context: ViewContext, name: str) -> None:
        super().__init__(context, name)
        self.hovered: Hovered | None = None
        self._band: QRectF | None = None

    def show_projection(self, snapshot: Snapshot, projection: Projection) -> None:
        if projection is not self.projection or snapshot.state.collapse:
            self.hovered = None
        super().show_projection(snapshot, projection)

    def draw_live(self, painter: QPainter) -> None:
        super().draw_live(painter)
        if self.exporting:
            return
        if self._band is not None:
            painter.setPen(pen(self.theme.colors.ink, 1, dashed=True))
            painter.setBrush(faded(self.theme.colors.ink, 0.06))
            painter.drawRect(self._band)
        if self.hovered is not None and self.drag is None:
            draw_card(painter, self.theme, self.scale.area, self.snapshot, self.hovered)

    def point_near(self, position: QPointF, scale: Scale) -> Hovered | None:
        projection, fitted = self.projection, self.snapshot.dataset.rows
        least, found = self.theme.px(9) / scale.affine[0, 0], None
        for rows in (fitted, *self.other_rows()):
            points = self.mapped(projection.points if rows is fitted else projection.place(rows))
            place, away = raster.nearest(points, scale.data(position))
            if away < least:
                index = int(projection.order.row_of(np.array([place]))[0]) if rows is fitted else place
                least, found = away, Hovered(rows, index, scale.point(*points[:, place]))
        return found

    def press(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        super().press(position, modifiers)
        self.view.stop()

    def release(self) -> None:
        super().release()
        self._band = None

    def hover(self, position: QPointF | None) -> None:
        scale = self.scale
        found = (
            self.point_near(position, scale)
            if position is not None and scale.area.contains(position)
            else None
        )
        if found != self.hovered:
            self.hovered = found
            self.redraw()

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if self.snapshot.state.tool == "select" or modifiers & Qt.KeyboardModifier.ShiftModifier:
            return self._brush(position)
        return self._pan(position)

    def _click(self, position: QPointF) -> None:
        found = self.point_near(position, self.scale)
        is_fitted = found is not None and found.rows is self.snapshot.dataset.rows
        self.select(np.array([found.index] if found and is_fitted else [], np.intp))

    def _brush(self, start: QPointF) -> Drag:
        def move(position: QPointF) -> None:
            self._band = band = QRectF(start, position).normalized()
            low, high = self.scale.data(band.bottomLeft()), self.scale.data(band.topRight())
            self.select(
                self.projection.order.rows_where(
                    raster.inside(self.mapped(self.projection.points), low, high)
                )
            )
            self.redraw()

        def finish() -> None:
            if self._band is None:
                self._click(start)

        return Drag(move, finish)

    def _pan(self, start: QPointF) -> Drag:
        last = start

        def move(position: QPointF) -> None:
            nonlocal last
            if last is not start or distance(position, start) > 3:
                self.view.jump_to(self.view.value + self.scale.data(last) - self.scale.data(position))
                last, self.hovered, self.zoomed = position, None, True
                self.redraw()

        return Drag(move, lambda: self._click(start) if last is start else None)

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        scale = self.scale
        if abs(math.log((scale.high[0] - scale.low[0]) / factor / self.fitted_width)) < math.log(MAX_ZOOM):
            center = scale.data(scale.area.center() if at is None else at) + self.projection.axes.origin
            self.view.jump_to(center + (self.view.value - center) / factor)
            self.hovered, self.zoomed = None, True
            self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.snapshot.state.tool in ("turn", "select"):
            self.fit(glide=True)
        else:
            super().mouseDoubleClickEvent(event)
