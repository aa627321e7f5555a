"""Each class's histogram, standing on the line itself."""

import numpy as np
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import Scale, draw_curve, fill_polygon
from ldaviz.model.derive.baseline import Baseline


def draw_line_histogram(
    painter: QPainter, theme: Theme, scale: Scale, baseline: Baseline, ids: list[int], colorless: float
) -> None:
    """As the colors fade, one histogram of all the points takes the place of the classes'."""
    edges, counts = baseline.direction.histogram
    layers = [(theme.class_color(i), own, 1 - colorless) for i, own in zip(ids, counts, strict=True)]
    outlines = []
    for color, own, opacity in [*layers, (theme.class_color(-1), counts.sum(axis=0), colorless)]:
        if opacity and len(used := np.flatnonzero(own)):
            first, last = used[0], used[-1] + 1
            heights = np.concatenate([[0], np.repeat(own[first:last], 2), [0]]) * baseline.count_height
            heights *= baseline.bar_height / max(heights.max(), baseline.bar_height)
            places = baseline.places(np.repeat(edges[first : last + 1], 2), heights)
            outlines.append((color, scale.pixels(places), opacity))
    for color, outline, opacity in outlines:
        fill_polygon(painter, outline, faded(color, opacity * (0.45 if len(ids) <= 4 else 0.2)))
    for color, outline, opacity in outlines:
        draw_curve(painter, outline, faded(color, opacity), theme.scale)
