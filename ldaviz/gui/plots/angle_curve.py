"""J against the angle of the direction. Dragging along it turns the direction."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.geometry import planes
from ldaviz.gui.plots.canvas.ink import Scale, draw_curve, draw_dot, pen
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.canvas.ticks import draw_axes, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.changes.motion import IN_PLANE
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import degrees


class AngleCurve(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("Fisher’s criterion for every direction in the plane. Drag along it to turn yours.")
        super().__init__(context, "j_by_angle", tip)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)

    def applies(self, snapshot: Snapshot) -> bool:
        return not snapshot.projection.is_line

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction, snapshot.state.answer

    @property
    def _start(self) -> float:
        """A line repeats every half turn; this shows the half that the angle is in."""
        return -180.0 if self.snapshot.direction.angle < -1 else 0.0

    @property
    def _message(self) -> str:
        if self.snapshot.state.answer == "hidden":
            return tr("Hidden until you reveal it")
        return "" if self.snapshot.analysis.has_separation else tr("No direction separates the class centers")

    @property
    def scale(self) -> Scale:
        top = self.snapshot.projection.curve_top
        return Scale(
            self.area_within(14 if "ticks" in self.left_out else 44, 38, 14, 20),
            (self._start, 0),
            (self._start + 180, top),
        )

    def still_key(self) -> object:
        return self.snapshot.projection, self._start, self._message

    def draw_still(self, painter: QPainter) -> None:
        theme, scale, projection = self.theme, self.scale, self.snapshot.projection
        self.draw_title(painter)
        x = [(angle, degrees(angle, 0)) for angle in (self._start, self._start + 90, self._start + 180)]
        is_plain = "ticks" in self.left_out
        y = (
            []
            if self._message or is_plain
            else round_ticks(0, scale.high[1], scale.area.height() / theme.px(34))
        )
        draw_axes(
            painter, theme, scale, x, [tick for tick in y if theme.text_width(tick[1], 12) < theme.px(40)]
        )
        if self._message:
            self.draw_message(painter, scale.area, self._message)
            return
        angles, values = projection.curve
        pixels = scale.pixels([angles + self._start, np.minimum(values, scale.high[1])])
        # A point that moves less than a pixel adds nothing.
        moved = np.append(np.abs(np.diff(np.rint(pixels / 1.5), prepend=0)).sum(axis=0)[:-1] > 0, True)
        draw_curve(painter, pixels[:, moved], theme.colors.ink, 1.5 * theme.scale)
        for method, arrow in (("pca", projection.pca_arrow), ("lda", projection.lda_arrow)):
            if arrow is not None and arrow.cosine > IN_PLANE and method not in self.left_out:
                color = theme.concept_color(method)
                angle = planes.angle_of(arrow.vector) % 180 + self._start
                draw_dot(painter, self._at(angle, projection.j(arrow.vector[None])[0]), theme.px(4.5), color)

    def _at(self, angle: float, j: float) -> QPointF:
        scale = self.scale
        return scale.point(angle, min(j, scale.high[1]))

    def draw_live(self, painter: QPainter) -> None:
        theme, area, direction = self.theme, self.scale.area, self.snapshot.direction
        at = self._at(direction.angle, direction.criterion.j)
        if not self._message:
            painter.setPen(pen(theme.colors.ink, theme.scale))
            painter.drawLine(QPointF(at.x(), area.top()), QPointF(at.x(), area.bottom()))
        else:
            at.setY(area.bottom())
        fill = None if self.exporting else theme.colors.paper
        draw_dot(painter, at, theme.px(6), fill, pen(theme.colors.ink, 2 * theme.scale))

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag:
        scale = self.scale

        def move(to: QPointF) -> None:
            drawn = min(max(scale.data(to)[0], scale.low[0] + 0.01), scale.high[0] - 0.01)
            self.session.set("turn", angle=self.snapshot.plain_angle(float(drawn)))

        move(position)
        return Drag(move)
