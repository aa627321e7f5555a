"""What Sw and Sb add up: a spoke from each class's center to its points, and from the mean to each center."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.between_within import draw_word
from ldaviz.gui.plots.canvas.ink import Labels, Scale, distance, draw_arrow, draw_dot, draw_segments, pen
from ldaviz.model.derive.projection import Projection

MOST_SPOKES = 600  # of more points, an even sample


def draw_within_spokes(
    painter: QPainter, theme: Theme, scale: Scale, projection: Projection, linear_map: Floats, grown: float
) -> None:
    every = projection.points.shape[1] // MOST_SPOKES + 1
    points, centers = projection.points[:, ::every], projection.means[projection.order.labels[::every]].T
    painter.setPen(pen(faded(theme.colors.within, 0.5), theme.scale))
    ends = centers + grown * (points - centers)
    draw_segments(painter, scale.pixels(linear_map @ centers), scale.pixels(linear_map @ ends))


def draw_between_spokes(
    painter: QPainter, labels: Labels, scale: Scale, projection: Projection, linear_map: Floats, grown: float
) -> None:
    """Two classes have one gap, so their spokes make one arrow, from the first center to the second."""
    theme = labels.theme
    centers = [scale.point(*linear_map @ center) for center in projection.means[projection.counts > 0]]
    hub, ends = (centers[0], centers[1:]) if len(centers) == 2 else (scale.point(0, 0), centers)
    for end in ends:
        if (length := distance(hub, end)) > (inset := theme.px(9)):
            tip = hub + (end - hub) * (grown * (1 - inset / length))
            draw_arrow(painter, hub, tip, faded(theme.colors.paper, 0.8), 6.6 * theme.scale)
            draw_arrow(painter, hub, tip, theme.colors.between, 4.6 * theme.scale)
    if len(centers) != 2:
        draw_dot(painter, hub, theme.px(5), theme.colors.ink, pen(theme.colors.paper, theme.scale))
    elif grown == 1 and (length := distance(hub, ends[0])) > theme.px(90):
        gap = ends[0] - hub
        at = hub + gap * 0.4 + QPointF(-gap.y(), gap.x()) * (theme.px(15) / length)
        angle = math.degrees(math.atan2(-gap.y(), gap.x()))
        labels.taken.append(draw_word(painter, theme, at, angle, "m₁ − m₀", theme.colors.between))
