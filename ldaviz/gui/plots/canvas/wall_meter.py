"""The meter of how well a wall's shadow separates the classes: the sum of J along its two discriminants."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.model.changes.motion import IN_PLANE
from ldaviz.model.derive.space import Wall
from ldaviz.model.state import State
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent, significant


def wall_title(theme: Theme, wall: Wall, state: State) -> tuple[str, str]:
    """Its name and its color. A wall earns them when it arrives, not while it glides there."""
    has_arrived = abs(wall.normal @ wall.space.normal_of(state)) > IN_PLANE
    if has_arrived and state.wall == "lda":
        return tr("The best wall"), theme.colors.lda
    if has_arrived and state.wall == "pca":  # on other axes than PCA's own, it is merely what PCA would do
        holds_pc1 = wall.pca_arrow is not None and wall.pca_arrow.cosine > IN_PLANE
        return tr("PCA’s wall") if holds_pc1 else tr("Most spread"), theme.colors.pca
    return tr("On the wall"), theme.colors.muted


def draw_meter(painter: QPainter, theme: Theme, box: QRectF, wall: Wall, state: State) -> None:
    """`box` is that of its first line."""
    colors, (title, color) = theme.colors, wall_title(theme, wall, state)
    draw_text(painter, theme, box, title, color, bold=True)
    value = f"J₁ + J₂ = {significant(wall.separation, 3)}"
    draw_text(painter, theme, box, value, colors.ink, Align.AlignRight, 14, True)
    if (share := wall.share_of_best) is not None and state.answer != "hidden":
        bar = QRectF(box.left(), box.bottom() + theme.px(2), box.width(), theme.px(6))
        painter.fillRect(bar, colors.track)
        painter.fillRect(QRectF(bar.left(), bar.top(), bar.width() * share, bar.height()), color)
        text = tr("{share} of the best", share=percent(math.floor(share * 100 + 1e-6) / 100, 0))
        below = box.translated(0, box.height() + theme.px(8))
        draw_text(painter, theme, below, text, colors.muted, Align.AlignRight)
