"""Axes: round numbers along the left and bottom edges. pyqtgraph's own cost 8 ms whenever they move."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, Scale, draw_text, pen

Ticks = Sequence[tuple[float, str]]


def round_up(value: float, steps: Sequence[float] = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)) -> float:
    decade = 10.0 ** math.floor(math.log10(value))
    return next((step for step in steps if step * decade >= value), 10) * decade


def round_ticks(low: float, high: float, most: float, origin: float = 0.0, least_step: float = 0.0) -> Ticks:
    """Positions between `low` and `high` whose labels, position + origin, are round."""
    step = max(round_up((high - low) / max(most, 1.5), (1, 2, 5, 10)), least_step)
    first, last = math.ceil((low + origin) / step), math.floor((high + origin) / step)
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    size = max(abs(first), abs(last), 1) * step
    style = f".{decimals}f" if 1e-3 <= size < 1e6 else f".{len(str(max(abs(first), abs(last)))) + 1}g"
    return [(i * step - origin, format(i * step, style).replace("-", "−")) for i in range(first, last + 1)]


def mirrored_ticks(low: float, high: float, most: float, origin: float = 0.0) -> Ticks:
    """As `round_ticks`, for an axis whose numbers run the other way."""
    return [(-position, text) for position, text in reversed(round_ticks(-high, -low, most, -origin))]


def draw_axes(
    painter: QPainter, theme: Theme, scale: Scale, x: Ticks, y: Ticks, titles: tuple[str, str] = ("", "")
) -> None:
    area, colors, line = scale.area, theme.colors, theme.px(16)
    painter.setPen(pen(colors.rule))
    corner = area.bottomLeft() + QPointF(-0.5, 0.5)
    if x:
        painter.drawLine(corner, QPointF(area.right(), corner.y()))
    if y:
        painter.drawLine(corner, QPointF(corner.x(), area.top()))
    free_from = -math.inf
    for value, text in x:
        width = theme.text_width(text, 12)
        left = min(scale.point(value, 0).x() - width / 2, area.right() + theme.px(12) - width)
        if left > free_from:
            draw_text(painter, theme, QRectF(left, area.bottom() + 3, width, line), text, colors.muted)
            free_from = left + width + 6
    for value, text in y:
        width = theme.text_width(text, 12)
        box = QRectF(area.left() - 5 - width, scale.point(0, value).y() - line / 2, width, line)
        draw_text(painter, theme, box, text, colors.muted, Align.AlignRight)
    box = QRectF(area.left(), area.bottom() + 3 + (line if x else 0), area.width(), line)
    draw_text(painter, theme, box, titles[0], colors.muted, Align.AlignHCenter)
    if titles[1]:
        painter.save()
        painter.translate(0, area.bottom())
        painter.rotate(-90)
        draw_text(
            painter, theme, QRectF(0, 0, area.height(), line), titles[1], colors.muted, Align.AlignHCenter
        )
        painter.restore()
