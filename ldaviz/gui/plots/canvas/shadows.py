"""The points' shadows on the direction. Each class has a lane, so that none buries another."""

import numpy as np
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import NO_PEN, Scale, draw_segments, pen, polygon
from ldaviz.model.derive.baseline import Baseline

MAX_TICKS = 1000


def draw_shadows(
    painter: QPainter, theme: Theme, scale: Scale, baseline: Baseline, ids: list[int], collapse: float
) -> None:
    """The drop lines, and the shadows until the line has moved aside, where its histogram stands for them."""
    direction, count = baseline.direction, len(baseline.direction.projection.order.labels)
    projection, along = direction.projection, direction.unit
    lane = theme.scale * min(7.0, 32 / len(ids)) * (1 - baseline.aside)
    across = np.array([[along[1]], [along[0]]])  # on screen, to the right of the direction
    offsets = 2.5 * theme.scale + lane * np.arange(len(ids))
    if max(ids) < 0:  # lanes would give the classes away
        offsets[:] = offsets[0]
    if count > MAX_TICKS and lane:
        edges, counts = direction.histogram
        feet = scale.pixels(baseline.places((edges[1:] + edges[:-1]) / 2))
        painter.setPen(NO_PEN)
        for c, own in enumerate(counts):
            if len(used := np.flatnonzero(own)):
                span = slice(max(used[0] - 1, 0), used[-1] + 2)
                middle = feet[:, span] + across * (offsets[c] + lane / 2)
                half = across * (lane / 2 * np.sqrt(own[span] / own.max()))
                painter.setBrush(theme.class_color(ids[c]))
                painter.drawPolygon(polygon(np.hstack([middle + half, (middle - half)[:, ::-1]])))
    if count > MAX_TICKS:
        return
    points = scale.pixels(direction.collapsed(collapse) @ projection.points)
    feet = scale.pixels(baseline.places(along @ projection.points))
    faint = min(0.3, 2.0 / np.sqrt(max(count, 1)))
    owners = [slice(*projection.order.starts[c : c + 2]) for c in range(len(ids))]
    for class_id, own in zip(ids, owners, strict=True):
        painter.setPen(pen(faded(theme.class_color(class_id), faint), 0))
        draw_segments(painter, points[:, own], feet[:, own])
    for class_id, own, offset in zip(ids, owners, offsets, strict=True):
        painter.setPen(pen(theme.class_color(class_id), 1.5 * theme.scale))
        draw_segments(painter, feet[:, own] + across * offset, feet[:, own] + across * (offset + lane * 0.85))
