"""A point's two legs, in the colors of within and between, and the straight way that they add up to."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.between_within import draw_word
from ldaviz.gui.plots.canvas.ink import Labels, distance, draw_arrow, draw_dot, fill_polygon, pen
from ldaviz.text.i18n import tr


def draw_legs(painter: QPainter, labels: Labels, corners: Floats) -> None:
    """`corners` are the pixels (2, 3) of the point, its class's center and the mean."""
    theme, colors = labels.theme, labels.theme.colors
    point, center, mean = (QPointF(*corner) for corner in corners.T)
    middle, gap = (point + center + mean) / 3, theme.px(9)
    fill_polygon(painter, corners, faded(colors.ink, 0.05))
    painter.setPen(pen(colors.ink, 1.4 * theme.scale, dashed=True))
    painter.drawLine(point, mean)
    for start, end, color in ((point, center, colors.within), (center, mean, colors.between)):
        if (length := distance(start, end)) > 2 * gap:
            inset = (end - start) * (gap / length)
            draw_arrow(painter, start + inset, end - inset, color, 3.2 * theme.scale)
    draw_dot(painter, point, gap, None, pen(colors.ink, 1.6 * theme.scale))
    draw_dot(painter, mean, theme.px(6), colors.ink, pen(colors.paper, 2 * theme.scale))
    labels.taken += [QRectF(at.x() - gap, at.y() - gap, 2 * gap, 2 * gap) for at in (point, mean)]
    for start, end, text, color in (
        (point, center, tr("within"), colors.within),
        (center, mean, tr("between"), colors.between),
        (mean, point, tr("total"), colors.ink),
    ):
        at, along = (start + end) / 2, end - start
        across = QPointF(along.y(), -along.x())
        if (length := distance(start, end)) > theme.px(40):
            across *= math.copysign(theme.px(15) / length, QPointF.dotProduct(across, at - middle))
            angle = math.degrees(math.atan2(-along.y(), along.x()))
            labels.taken.append(draw_word(painter, theme, at + across, angle, text, color))
    away = mean - middle
    labels.place(tr("mean"), mean, math.atan2(-away.y(), away.x()), colors.ink, gap, 13, False)
