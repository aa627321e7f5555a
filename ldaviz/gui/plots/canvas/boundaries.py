"""The classifier in the plane: its regions, how sure it is, and logistic regression's boundary."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.annotations import room_from, step
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Labels, Scale, pen, polygon
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.regions import certainty, decision_regions, straight_boundary
from ldaviz.text.i18n import tr

SHADING_CELLS = 40_000
SURE_OPACITY = 0.24


def draw_regions(
    painter: QPainter, theme: Theme, scale: Scale, projection: Projection, ids: list[int], shaded: bool
) -> None:
    """Each class's region in one tint or, if `shaded`, fading to nothing where two classes are as likely."""
    low, high = np.array(scale.low), np.array(scale.high)
    margin = 0.02 * (high - low)  # so that the outline along the plot's edge is out of sight
    if regions := decision_regions(projection, low - margin, high + margin):
        if shaded:
            _draw_shading(painter, theme, scale, projection, ids)
        painter.setPen(pen(theme.colors.lda, theme.scale * (2.2 if len(ids) <= 4 else 1)))
    for c, rings in regions.items():
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.OddEvenFill)
        for ring in rings:
            path.addPolygon(polygon(scale.pixels(ring)))
        painter.setBrush(NO_BRUSH if shaded else faded(theme.class_color(ids[c]), 0.13))
        painter.drawPath(path)


def _draw_shading(
    painter: QPainter, theme: Theme, scale: Scale, projection: Projection, ids: list[int]
) -> None:
    area = scale.area
    cell = math.sqrt(area.width() * area.height() * max(len(ids) / 4, 1) / SHADING_CELLS)
    width, height = math.ceil(area.width() / cell), math.ceil(area.height() / cell)
    x = np.linspace(scale.low[0], scale.high[0], 2 * width + 1)[1::2]
    y = np.linspace(scale.high[1], scale.low[1], 2 * height + 1)[1::2]
    winners, lead = certainty(projection, x, y)
    colors = np.array([theme.class_color(i).rgb() & 0xFFFFFF for i in ids], np.uint32)
    pixels = colors[winners] | (255 * SURE_OPACITY * lead).astype(np.uint32) << 24
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def draw_logistic(
    painter: QPainter, labels: Labels, scale: Scale, projection: Projection, line: tuple[Floats, float]
) -> None:
    """Its boundary, dashed. It and LDA's are named near their upper ends, each on its outer side."""
    theme, area = labels.theme, scale.area
    if not line[0].any():
        return
    foot, along = _in_pixels(scale, *line)
    reach = area.width() + area.height()
    painter.setPen(pen(theme.colors.ink, 2.2 * theme.scale, dashed=True))
    painter.drawLine(step(foot, along, -reach), step(foot, along, reach))
    named = [(foot, along, tr("Logistic regression"), theme.colors.ink)]
    if (lda := straight_boundary(projection)) is not None and lda[0].any():
        named.append((*_in_pixels(scale, *lda), "LDA", theme.colors.lda))
    ends = [step(start, way, 0.85 * room_from(start, way, area)) for start, way, _, _ in named]
    for end, (_, way, text, color) in zip(ends, named, strict=True):
        outward = end + end - ends[0] - ends[-1]
        side = math.copysign(math.pi / 2, -way[1] * outward.x() - way[0] * outward.y())
        labels.place(text, end, math.atan2(way[1], way[0]) + side, color, theme.px(6))


def _in_pixels(scale: Scale, weights: Floats, intercept: float) -> tuple[QPointF, Floats]:
    """A boundary's point nearest the middle of the plot, and the unit vector up along it."""
    middle = scale.data(scale.area.center())
    foot = scale.point(*middle - weights * (weights @ middle + intercept) / (weights @ weights))
    return foot, np.array([-weights[1], weights[0]]) / math.copysign(math.hypot(*weights), weights[0])
