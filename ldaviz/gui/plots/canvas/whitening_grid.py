"""A grid that is square before whitening, and deforms with the points."""

import numpy as np
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import Scale, draw_segments, pen
from ldaviz.gui.plots.canvas.ticks import round_up

CELLS = 24  # across the cloud, about
CLOSEST = 7  # pixels between lines


def draw_grid(painter: QPainter, theme: Theme, scale: Scale, whitener: Floats, radius: float) -> None:
    """`radius` is the cloud's before whitening. Lines fade as they crowd, and every fifth stays longer."""
    (left, bottom), (right, top) = scale.low, scale.high
    inverse = np.linalg.inv(whitener)
    seen = inverse @ [[left, left, right, right], [bottom, top, bottom, top]]
    low, high, cell = seen.min(axis=1), seen.max(axis=1), round_up(2 * radius / CELLS, (1, 2, 5, 10))

    def draw(axis: int, values: Floats, opacity: float, width: float) -> None:
        ends = np.empty((2, 2, len(values)))
        ends[:, axis], ends[:, 1 - axis] = values, [[low[1 - axis]], [high[1 - axis]]]
        painter.setPen(pen(faded(theme.colors.muted, opacity), width))
        draw_segments(painter, *(scale.pixels(whitener @ end) for end in ends))

    for axis in (0, 1):
        for step in (cell, 5 * cell):
            apart = step * scale.affine[0, 0] / np.linalg.norm(inverse[axis]) / theme.scale
            if (strength := min(apart / CLOSEST - 1, 1)) > 0:
                values = step * np.arange(np.ceil(low[axis] / step), high[axis] / step)
                draw(axis, values, strength * (0.24 if step == cell else 0.14), 1)
        draw(axis, np.zeros(1), 0.45, 1.2 * theme.scale)
