"""The nearest neighbor's mistakes: an arrow from a point to its nearest, if that is of another class."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import distance, draw_arrow, draw_dot, pen

MOST_POINTS = 600  # every pair is compared in every frame


def wrong_pairs(points: Floats, labels: Ints) -> Ints:
    """(m, 2): each of the points (2, n) whose nearest neighbor is of another class, and that neighbor."""
    if not 2 <= len(labels) <= MOST_POINTS:
        return np.zeros((0, 2), np.intp)
    distances = np.linalg.norm(points[:, :, None] - points[:, None, :], axis=0)
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argmin(axis=1)
    wrong = np.flatnonzero(labels != labels[nearest])
    return np.column_stack([wrong, nearest[wrong]])


def draw_wrong_neighbors(painter: QPainter, theme: Theme, pixels: Floats, labels: Ints, size: float) -> None:
    """`size` is that of the points' markers."""
    ring = size / 2 + theme.px(4)
    for pair in wrong_pairs(pixels, labels):
        point, neighbor = (QPointF(x, y) for x, y in pixels.T[pair])
        draw_dot(painter, point, ring, None, pen(theme.colors.ink, 2 * theme.scale))
        if (length := distance(point, neighbor)) > 3 * ring:
            inset = (neighbor - point) * (ring / length)
            draw_arrow(painter, point + inset, neighbor - inset, theme.colors.ink, 2 * theme.scale)
