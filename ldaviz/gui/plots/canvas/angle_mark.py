"""LD1 and LD2 as arrows, with the angle between them."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import Labels, draw_arrow, fill_polygon, pen
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.numbers import degrees

ARC = 0.45  # of the arrows' length


def discriminant_pair(analysis: Analysis, basis: Floats) -> tuple[Floats, Floats] | None:
    """LD1 and LD2 as unit vectors in these axes, on the side of their smaller angle, if both lie in them."""
    if analysis.lda is None or len(analysis.lda.eigenvalues) < 2:
        return None
    (first, a), (second, b) = (planes.seen_in(basis, each) for each in analysis.lda.leading(2))
    if min(a, b) < 1 - 1e-6:
        return None
    # The side is chosen in the feature space, so that it holds while whitening opens the angle.
    return first, second if analysis.lda.directions[0] @ analysis.lda.directions[1] >= 0 else -second


def draw_angle(
    painter: QPainter, labels: Labels, to_pixels: Callable[[Floats], Floats], first: Floats, second: Floats
) -> None:
    """The number is the angle as drawn, which is the true one where the axes are features."""
    theme, color = labels.theme, labels.theme.colors.lda
    angle = math.degrees(math.acos(np.clip(first @ second, -1, 1)))
    shares = np.linspace(0, 1, 25)
    arc = np.outer(first, 1 - shares) + np.outer(second, shares)
    arc *= ARC / np.linalg.norm(arc, axis=0)
    if abs(angle - 90) < 0.05:
        arc = 0.7 * ARC * np.column_stack([first, first + second, second])
    wedge = to_pixels(np.column_stack([0 * first, arc]))
    fill_polygon(painter, wedge, faded(color, 0.18), pen(color, 1.5 * theme.scale))
    center, middle = QPointF(*wedge[:, 0]), QPointF(*wedge[:, 1 + arc.shape[1] // 2])
    tips = [QPointF(*tip) for tip in to_pixels(np.column_stack([first, second])).T]
    for tip in tips:
        draw_arrow(painter, center, tip, color, 2.6 * theme.scale)
    for text, at, size in ((degrees(angle), middle, 18), ("LD1", tips[0], 13), ("LD2", tips[1], 13)):
        labels.place(text, at, math.atan2(center.y() - at.y(), at.x() - center.x()), color, theme.px(6), size)
