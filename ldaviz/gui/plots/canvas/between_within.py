"""The two parts of J on the line: a bracket between the class centers, and a bar for each class's spread."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, Scale, draw_arrow, draw_dot, draw_segments, draw_text, pen
from ldaviz.model.derive.baseline import Baseline
from ldaviz.text.i18n import tr

BAR = 6  # pixels, as all of these
WORD = 15
MOST_LANES = 5


def draw_between_within(
    painter: QPainter, theme: Theme, scale: Scale, baseline: Baseline, ids: list[int], collapse: float
) -> list[QRectF]:
    """A bar reaches one standard deviation to each side. Returns the boxes of the two words."""
    direction, colors = baseline.direction, theme.colors
    present, pixel = np.flatnonzero(direction.projection.counts), theme.scale / scale.affine[0, 0]
    means, deviations = direction.means[present], direction.deviations[present]

    def at(along: float, beyond: float) -> QPointF:
        return QPointF(*scale.pixels(baseline.places(along, beyond))[:, 0])

    depth = max(baseline.bar_height + 14 * pixel, (18 + min(7 * len(ids), 32)) * pixel)
    centers = scale.pixels(direction.collapsed(collapse) @ direction.projection.means[present].T)
    feet = scale.pixels(baseline.places(means, depth + 7 * pixel))
    for index, c in enumerate(present):
        painter.setPen(pen(theme.class_color(ids[c]), 1.2 * theme.scale, dashed=True))
        draw_segments(painter, centers[:, [index]], feet[:, [index]])

    lanes = _lanes(means - deviations, means + deviations + 3 * pixel)
    heights = -(3 + BAR / 2 + (BAR + 2) * lanes) * pixel
    painter.setPen(pen(colors.within, BAR * theme.scale))
    half = np.maximum(deviations, pixel)
    draw_segments(painter, *(scale.pixels(baseline.places(means + end, heights)) for end in (-half, half)))

    # Two classes have one gap. Of more, each center's distance from the mean counts.
    hub = float(means.mean()) if len(means) == 2 else 0.0
    for mean in means.tolist():
        draw_arrow(painter, at(hub, depth), at(mean, depth), colors.between, 2.4 * theme.scale)
    if len(means) != 2:
        draw_dot(painter, at(hub, depth), 3.5 * theme.scale, colors.between)

    angle, word = direction.angle, tr("within")
    before = (means - half).min() - (theme.text_width(word, WORD, True) / 2 / theme.scale + 6) * pixel
    middle = (means.min() + means.max()) / 2
    return [
        draw_word(painter, theme, at(before, -14 * pixel), angle, word, colors.within),
        draw_word(painter, theme, at(middle, depth + 16 * pixel), angle, tr("between"), colors.between),
    ]


def _lanes(starts: Floats, stops: Floats) -> Floats:
    """For each bar, the first lane in which it covers no other."""
    lanes, taken_to = np.zeros(len(starts)), np.full(MOST_LANES, -np.inf)
    for index in np.argsort(starts):
        lanes[index] = lane = np.maximum(taken_to, starts[index]).argmin()
        taken_to[lane] = stops[index]
    return lanes


def draw_word(painter: QPainter, theme: Theme, at: QPointF, angle: float, text: str, color: str) -> QRectF:
    """Centered, along a line at this angle, and never upside down. Returns the box around it."""
    width, height = theme.text_width(text, WORD, True) + 2, theme.px(WORD + 4)
    box = QRectF(-width / 2, -height / 2, width, height)
    turn = QTransform().translate(at.x(), at.y()).rotate(-math.remainder(angle, 180))
    painter.save()
    painter.setTransform(turn, True)
    draw_text(painter, theme, box, text, color, Align.AlignHCenter, WORD, True)
    painter.restore()
    return turn.mapRect(box)
