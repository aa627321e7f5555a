"""A row, a mean or a direction of picture data, as the picture it is."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, pen
from ldaviz.model.derive.snapshot import Snapshot

NEGATIVE = "#2E8FB5"


def as_picture(snapshot: Snapshot, values: Floats) -> Floats:
    """Lay the features in use out as pixels; those left out are zero."""
    height, width = snapshot.source.image_shape or (1, 1)
    whole = np.zeros(len(snapshot.source.features))
    whole[snapshot.feature_ids] = values[: len(snapshot.feature_ids)]
    return whole[: height * width].reshape(height, width)


def signed_color(theme: Theme, share: float, positive: QColor | str) -> QColor:
    """For a value from −1 to 1."""
    return faded(positive if share >= 0 else NEGATIVE, min(1.0, abs(share)))


def draw_cells(
    painter: QPainter, theme: Theme, box: QRectF, values: Floats, color: QColor | str, top: float = 0
) -> None:
    """A grid of cells whose strength is their value over `top`, by default the largest."""
    shares = values / (top or np.abs(values).max(initial=0) or 1)
    xs = np.rint(np.linspace(box.left(), box.right(), values.shape[1] + 1)).tolist()
    ys = np.rint(np.linspace(box.top(), box.bottom(), values.shape[0] + 1)).tolist()
    painter.fillRect(box, QColor(theme.colors.paper))
    for i, line in enumerate(shares.tolist()):
        for j, share in enumerate(line):
            painter.fillRect(
                QRectF(xs[j], ys[i], xs[j + 1] - xs[j], ys[i + 1] - ys[i]), signed_color(theme, share, color)
            )
    painter.setPen(pen(theme.colors.rule))
    painter.setBrush(NO_BRUSH)
    painter.drawRect(QRectF(xs[0] - 0.5, ys[0] - 0.5, xs[-1] - xs[0] + 1, ys[-1] - ys[0] + 1))


def draw_row_picture(
    painter: QPainter, theme: Theme, box: QRectF, values: Floats, color: QColor | str
) -> None:
    """Its blank pixels are tinted, so that it is seen as one picture among its neighbors."""
    draw_cells(painter, theme, box, values, color)
    painter.fillRect(box, faded(color, 0.13))
