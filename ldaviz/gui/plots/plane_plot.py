"""What the pointer does in a picture of a plane: hovering, brushing, panning and zooming."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from ldaviz.gui.plots.canvas.ink import distance
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.cloud_plot import MAX_ZOOM
from ldaviz.gui.plots.plane_picture import PlanePicture
from ldaviz.gui.runtime.guard import guarded
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot


@guarded
class PlanePlot(PlanePicture):
    def show_projection(self, snapshot: Snapshot, projection: Projection) -> None:
        if projection is not self.projection or snapshot.state.collapse:
            self.hovered = None
        super().show_projection(snapshot, projection)

    def draw_live(self, painter: QPainter) -> None:
        super().draw_live(painter)
        if not self.exporting:
            self.draw_picking(painter)

    def press(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        super().press(position, modifiers)
        self.view.stop()

    def hover(self, position: QPointF | None) -> None:
        super().hover(position if position is not None and self.scale.area.contains(position) else None)

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if self.snapshot.state.tool == "select" or modifiers & Qt.KeyboardModifier.ShiftModifier:
            return self.select_box(position)
        return self._pan(position)

    def _pan(self, start: QPointF) -> Drag:
        last = start

        def move(position: QPointF) -> None:
            nonlocal last
            if last is not start or distance(position, start) > 3:
                self.view.jump_to(self.view.value + self.scale.data(last) - self.scale.data(position))
                last, self.hovered, self.zoomed = position, None, True
                self.redraw()

        return Drag(move, lambda: self.select_point(start) if last is start else None)

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        scale = self.scale
        if abs(math.log((scale.high[0] - scale.low[0]) / factor / self.fitted_width)) < math.log(MAX_ZOOM):
            center = scale.data(scale.area.center() if at is None else at) + self.projection.axes.origin
            self.view.jump_to(center + (self.view.value - center) / factor)
            self.hovered, self.zoomed = None, True
            self.redraw()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.snapshot.state.tool in ("turn", "select"):
            self.fit(glide=True)
        else:
            super().mouseDoubleClickEvent(event)
