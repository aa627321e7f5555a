"""The card that names the point under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.data.dataset import UNKNOWN, Rows
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, draw_dot, draw_text, pen
from ldaviz.gui.plots.canvas.picture import as_picture, draw_cells
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

MAX_VALUES = 5


@dataclass(frozen=True)
class Hovered:
    rows: Rows
    index: int
    at: QPointF


def card_lines(snapshot: Snapshot, hovered: Hovered) -> list[tuple[str, str]]:
    dataset, rows, index = snapshot.dataset, hovered.rows, hovered.index
    name, label = rows.name(index), rows.y[index]
    if rows is dataset.test:
        title = tr("Test row {name}", name=name)
    elif rows is snapshot.new_rows:
        title = tr("New row {name}", name=name)
    else:
        title = tr("Row {name}", name=name)
    lines = [(title, tr("no class") if label == UNKNOWN else dataset.classes[label])]
    if rows is not dataset.rows and snapshot.analysis.lda is not None:
        posteriors = snapshot.analysis.posteriors(rows.X[index : index + 1])[0]
        lines.append(
            (tr("Predicted"), f"{dataset.classes[posteriors.argmax()]}, {percent(posteriors.max(), 0)}")
        )
    if snapshot.source.image_shape is None:
        # Of many features, those that matter most in this plane.
        strengths = (
            np.linalg.norm(snapshot.plain.feature_arrows, axis=1) if rows.X.shape[1] > 2 else np.ones(2)
        )
        for j in sorted(np.argsort(-strengths[: rows.X.shape[1]], kind="stable")[:MAX_VALUES]):
            lines.append((dataset.features[j], f"{rows.X[index, j]:.6g}".replace("-", "−")))
    return lines


def draw_card(painter: QPainter, theme: Theme, area: QRectF, snapshot: Snapshot, hovered: Hovered) -> None:
    px, colors, at = theme.px, theme.colors, hovered.at
    lines = card_lines(snapshot, hovered)
    left, right = (min(px(170), max(theme.text_width(line[i], 12, True) for line in lines)) for i in (0, 1))
    picture = px(72) if snapshot.source.image_shape else 0
    card = QRectF(
        0, 0, left + right + px(28), px(18) * len(lines) + px(12) + (picture + px(4) if picture else 0)
    )
    x = at.x() + px(14) if at.x() + px(14) + card.width() < area.right() else at.x() - px(14) - card.width()
    card.moveTo(
        round(max(x, 1)) + 0.5, round(max(1, min(at.y() + px(8), area.bottom() - card.height()))) + 0.5
    )
    draw_dot(painter, at, px(7), None, pen(colors.ink, 1.5))
    painter.setPen(pen(colors.muted))
    painter.setBrush(QColor(colors.paper))
    painter.drawRoundedRect(card, 5, 5)
    top = card.top() + px(6)
    for index, (name, value) in enumerate(lines):
        box = QRectF(card.left() + px(8), top, left, px(18))
        draw_text(painter, theme, box, name, colors.muted if index else colors.ink, bold=not index)
        box = QRectF(card.right() - px(8) - right, top, right, px(18))
        draw_text(painter, theme, box, value, colors.ink, Align.AlignRight, bold=not index)
        top += px(18)
    if picture:
        values = as_picture(snapshot, hovered.rows.X[hovered.index])
        square = QRectF(card.center().x() - picture / 2, top + px(2), picture, picture)
        draw_cells(painter, theme, square, values, colors.ink)
