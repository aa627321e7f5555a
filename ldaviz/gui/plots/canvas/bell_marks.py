"""Along the line: each class's bell, and its posterior."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import Align, Labels, Scale, draw_curve, draw_text, fill_polygon, pen
from ldaviz.model.derive.bells import posterior_curves
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent


def draw_bells(painter: QPainter, theme: Theme, curves: dict[int, Floats]) -> None:
    """`curves` are pixels (2, m), by the classes' own numbers."""
    for class_id, curve in curves.items():
        fill_polygon(painter, curve, faded(theme.class_color(class_id), 0.26 if len(curves) <= 4 else 0.1))
    for class_id, curve in curves.items():
        draw_curve(
            painter, curve, theme.class_color(class_id), theme.scale * (2.4 if len(curves) <= 4 else 1.2)
        )


def draw_posteriors(painter: QPainter, theme: Theme, scale: Scale, snapshot: Snapshot) -> None:
    """`scale` runs from 0 to 1 upward. Of two classes only the second is drawn: the first is the rest."""
    area, colors = scale.area, theme.colors
    for share in (0, 0.5, 1):
        y = scale.point(0, share).y()
        painter.setPen(pen(colors.rule, 1, dashed=share == 0.5))
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
        if area.left() and (share != 0.5 or area.height() > theme.px(44)):
            box = QRectF(0, y - theme.px(8), area.left() - 5, theme.px(16))
            draw_text(painter, theme, box, percent(share, 0), colors.muted, Align.AlignRight)
    if (found := posterior_curves(snapshot.direction, *sorted((scale.low[0], scale.high[0])))) is None:
        return
    (places, posteriors), present = found, np.flatnonzero(snapshot.projection.counts).tolist()
    shown = present[1:] if len(present) == 2 else present
    curves = [scale.pixels([places, posteriors[:, c]]) for c in shown]
    for c, curve in zip(shown, curves, strict=True):
        color = theme.class_color(snapshot.class_ids[c])
        draw_curve(painter, curve, color, theme.scale * (2.4 if len(shown) <= 4 else 1.2))
    name = snapshot.dataset.classes[shown[0]] if len(shown) == 1 else tr("class")
    labels = Labels(theme, area, points=np.hstack(curves))
    labels.place_in_corner(f"P({name} | x)", colors.ink, 13).draw(painter)
