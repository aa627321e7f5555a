"""The axes of the paper figure: a black box, with ticks, numbers and titles outside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Align, Scale, draw_text, pen
from ldaviz.gui.plots.canvas.ticks import Ticks

Side = Literal["left", "top", "right", "bottom"]
NUMBER_SIZE, LINE, TICK, GAP = 10.5, 14, 3.5, 2.5
RULE_WIDTH = 0.8


@dataclass(frozen=True)
class Axis:
    ticks: Ticks
    title: str = ""

    def numbers_depth(self, theme: Theme, side: Side) -> float:
        """From the box to the far side of the numbers."""
        if side in ("top", "bottom"):
            return theme.px(TICK + LINE)
        widths = (theme.text_width(text, NUMBER_SIZE) for _, text in self.ticks)
        return theme.px(TICK + GAP) + max(widths, default=0)


def margins(theme: Theme, axes: Mapping[Side, Axis]) -> QMarginsF:
    """The room that these axes need around the box."""

    def depth(side: Side) -> float:
        if (axis := axes.get(side)) is None:
            return theme.px(4)
        return axis.numbers_depth(theme, side) + (theme.px(LINE + GAP) if axis.title else 0)

    return QMarginsF(depth("left"), depth("top"), depth("right"), depth("bottom"))


def draw_box(painter: QPainter, theme: Theme, scale: Scale, axes: Mapping[Side, Axis], page: QRectF) -> None:
    stroke = pen(theme.colors.ink, RULE_WIDTH * theme.scale)
    stroke.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    painter.setPen(stroke)
    painter.setBrush(NO_BRUSH)
    painter.drawRect(scale.area)
    for side, axis in axes.items():
        _draw_ticks(painter, theme, scale, side, axis.ticks, page)
        _draw_title(painter, theme, scale.area, side, axis)


def _draw_ticks(
    painter: QPainter, theme: Theme, scale: Scale, side: Side, ticks: Ticks, page: QRectF
) -> None:
    edge, sign = getattr(scale.area, side)(), -1 if side in ("left", "top") else 1
    for value, text in ticks:
        box = QRectF(0, 0, theme.text_width(text, NUMBER_SIZE), theme.px(LINE))
        if side in ("top", "bottom"):
            start, outward = QPointF(scale.point(value, 0).x(), edge), QPointF(0, sign)
            box.moveCenter(start + outward * theme.px(TICK + LINE / 2))
        else:
            start, outward = QPointF(edge, scale.point(0, value).y()), QPointF(sign, 0)
            box.moveCenter(start + outward * (theme.px(TICK + GAP) + box.width() / 2))
        painter.setPen(pen(theme.colors.ink, RULE_WIDTH * theme.scale))
        painter.drawLine(start, start + outward * theme.px(TICK))
        if page.contains(box):
            draw_text(painter, theme, box, text, theme.colors.ink, Align.AlignHCenter, NUMBER_SIZE)


def _draw_title(painter: QPainter, theme: Theme, area: QRectF, side: Side, axis: Axis) -> None:
    away = axis.numbers_depth(theme, side) + theme.px(GAP + LINE / 2)
    middle = getattr(area, side)() + (-away if side in ("left", "top") else away)
    is_upright = side in ("left", "right")
    length = area.height() if is_upright else area.width()
    painter.save()
    if is_upright:
        painter.translate(middle, area.center().y())
        painter.rotate(-90)
    else:
        painter.translate(area.center().x(), middle)
    box = QRectF(-length / 2, -theme.px(LINE / 2), length, theme.px(LINE))
    draw_text(painter, theme, box, axis.title, theme.colors.ink, Align.AlignHCenter)
    painter.restore()
