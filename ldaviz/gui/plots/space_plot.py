"""What the hand does in three dimensions: it turns the cloud, the wall and your direction, and picks rows."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from ldaviz.core.geometry import camera, planes
from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import distance, pen
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.cloud_plot import MAX_ZOOM
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.plots.space_picture import SpacePicture
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.model.changes import motion
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

Cursor, Modifier = Qt.CursorShape, Qt.KeyboardModifier
DEGREES_A_PIXEL = 0.4


@guarded
class SpacePlot(SpacePicture):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.setAccessibleDescription(tr("Drag, or press the arrow keys, to turn the cloud."))
        self._space: object = None

    def refresh(self, snapshot: Snapshot) -> None:
        """The view holds still under the hand, and then glides to fit."""
        super().refresh(snapshot)
        context, space = self.context, self.wall.space
        same, self._space, self.hovered = space is self._space, space, None
        self.zoomed &= same
        if self.zoomed or (same and context.is_interactive and context.in_gesture):
            self.view.stop()
        elif same and context.in_gesture:  # an animation's frames share one view
            both = np.vstack([self.view.value, self.needed()])
            self.view.jump_to([both.min(axis=0), both.max(axis=0)])
        else:
            (self.view.glide_to if same and not context.gliding else self.view.jump_to)(self.needed())

    def fit(self, glide: bool = False) -> None:
        self.zoomed = False
        (self.view.glide_to if glide else self.view.jump_to)(self.needed())

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        center = self.view.value.mean(axis=0) if at is None else self.eye.scale.data(at)
        shown = center + (self.view.value - center) / factor
        if 1 / MAX_ZOOM < np.ptp(shown, axis=0).max() / self.wall.space.extent < 10:
            self.zoomed, self.hovered = True, None
            self.view.jump_to(shown)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit(glide=True)

    @property
    def _can_tilt(self) -> bool:
        return self.has_wall and "meter" not in self.left_out

    def grip(self) -> QPointF:
        """The wall's corner that lies farthest right, by which it is tilted."""
        corners = self.eye.pixels(self.wall.corners)
        return QPointF(*corners[:, np.argmax(corners[0] + 0.01 * corners[1])])

    def draw_live(self, painter: QPainter) -> None:
        super().draw_live(painter)
        if self.exporting or self.snapshot.wall is None:
            return
        theme, colors = self.theme, self.theme.colors
        if self._can_tilt and self.labels.area.contains(at := self.grip()):
            half = theme.px(5)
            painter.setPen(pen(colors.muted, 1.6 * theme.scale))
            painter.setBrush(faded(colors.paper, 1))
            painter.drawRoundedRect(QRectF(at.x() - half, at.y() - half, 2 * half, 2 * half), 2, 2)
        self.draw_picking(painter)

    def _on_handle(self, position: QPointF) -> bool:
        tip = self.eye.point(self.line_ends()[:, 1]) if self.has_line else None
        return tip is not None and distance(position, tip) <= self.theme.px(14)

    def _on_grip(self, position: QPointF) -> bool:
        return self._can_tilt and distance(position, self.grip()) <= self.theme.px(14)

    def hover(self, position: QPointF | None) -> None:
        if self.snapshot.wall is None:
            return
        on_grip = position is not None and (self._on_handle(position) or self._on_grip(position))
        self.viewport().setCursor(Cursor.SizeAllCursor if on_grip else Cursor.OpenHandCursor)
        super().hover(None if on_grip else position)

    def _still_held(self) -> bool:
        return super()._still_held() and self.context.snapshot.wall is not None

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if modifiers & Modifier.ShiftModifier or self.snapshot.state.tool == "select":
            return self.select_box(position)
        if self._on_handle(position):
            return Drag(self._turn_line)
        if self._on_grip(position):
            return self._tilt(position)
        start, dragged = self.snapshot.state, False

        def move(to: QPointF) -> None:
            nonlocal dragged
            if dragged := dragged or distance(to, position) > 3:
                step = (to - position) * DEGREES_A_PIXEL / self.theme.scale
                turned = motion.orbited(start, step.x(), -step.y())
                self.session.set("orbit", azimuth=turned.azimuth, elevation=turned.elevation)

        return Drag(move, lambda: None if dragged else self.select_point(position))

    def _turn_line(self, to: QPointF) -> None:
        """To the place on the wall that lies under the pointer."""
        eye, wall = self.eye, self.wall
        on_wall = np.vstack([np.column_stack([wall.in_space, wall.level * wall.normal]), [0, 0, 1]])
        x, y, w = np.linalg.lstsq(eye.matrix @ on_wall, np.append(eye.scale.data(to), 1))[0]
        self.session.set("turn", angle=planes.angle_of(np.array([x, y]) * np.sign(w)))

    def _tilt(self, start: QPointF) -> Drag:
        eye, wall = self.eye, self.wall
        arm = wall.corners[:, np.argmin([distance(eye.point(each), start) for each in wall.corners.T])]

        def move(to: QPointF) -> None:
            """The wall goes round the cloud so that its corner follows the hand."""
            step: Floats = (eye.scale.data(to) - eye.scale.data(start)) @ eye.axes[:2]
            tilt, roll = camera.angles_of(camera.swung(wall.normal, arm, step))
            self.session.set("tilt", wall="free", wall_tilt=tilt, wall_roll=roll)

        return Drag(move)


def scatter_figure(context: ViewContext) -> Plot:
    """For a figure, which is flat or in space for as long as it lasts."""
    return ScatterPlot(context) if context.snapshot.wall is None else SpacePlot(context)
