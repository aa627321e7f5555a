"""The eigenvalues of one method as bars of their shares, with their running sum."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.fit.components import Components
from ldaviz.gui.plots.canvas.chart import share_ticks
from ldaviz.gui.plots.canvas.ink import Align, Labels, Scale, draw_curve, draw_dot, draw_text
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.canvas.ticks import Ticks, draw_axes, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

MOST_BARS = 64
WIDEST_BAR = 64  # pixels


class ScreePlot(Plot):
    def __init__(self, context: ViewContext, method: str) -> None:
        tip = tr("Each axis’s eigenvalue as a share of the sum of them all. The line adds the shares up.")
        super().__init__(context, f"{method}_scree", tip)
        self._method = method

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.state.answer

    def still_key(self) -> object:
        return self.key(self.snapshot)

    @property
    def shown(self) -> Components | str:
        """The axes, or why there are none."""
        analysis = self.snapshot.analysis
        if self._method == "pca":
            return analysis.pca
        if self.snapshot.state.answer == "hidden":
            return "?"
        return analysis.lda or str(analysis.no_lda)

    def draw_still(self, painter: QPainter) -> None:
        theme, axes = self.theme, self.shown
        if isinstance(axes, str):
            self.draw_absence(painter, axes)
            return
        shares, total = axes.explained_ratio[:MOST_BARS], len(axes.eigenvalues)
        count, color = len(shares), getattr(theme.colors, self._method)
        span = tr("{first:,}–{last:,} of {count:,}", first=1, last=count, count=total)
        self.draw_title(painter, span if count < total else "")
        scale = Scale(self.area_within(46, 44, 12, 37), (0.4, 0), (count + 0.6, 1))
        pitch = scale.area.width() / (count + 0.2)
        names = tr("Principal component") if self._method == "pca" else tr("Discriminant")
        heights = share_ticks(0, 1, scale.area.height() / theme.px(34))
        draw_axes(painter, theme, scale, self._numbers(count, scale), heights, (names, ""))
        half = min(0.38 * pitch, theme.px(WIDEST_BAR) / 2)
        tops = [scale.point(k, share) for k, share in enumerate(shares.tolist(), 1)]
        for top in tops:
            bar = QRectF(top - QPointF(half, 0), QPointF(top.x() + half, scale.area.bottom()))
            painter.fillRect(bar, QColor(color))
        if count > 1 and "line" not in self.left_out:
            self._draw_sum(painter, scale, axes)
        width = theme.text_width(percent(0.888), 12, True)
        if pitch >= width + theme.px(4):
            for top, share in zip(tops, shares.tolist(), strict=True):
                box = QRectF(top.x() - width / 2, top.y() - theme.px(20), width, theme.px(16))
                painter.fillRect(box, QColor(theme.colors.paper))
                box.adjust(-width / 4, 0, width / 4, 0)  # for 100.0 %
                draw_text(
                    painter, theme, box, percent(share), theme.colors.ink, Align.AlignHCenter, bold=True
                )

    def _numbers(self, count: int, scale: Scale) -> Ticks:
        most = scale.area.width() / self.theme.px(28)
        return [(1, "1"), *round_ticks(2, count + 0.5, most, least_step=1)] if count > 1 else [(1, "1")]

    def _draw_sum(self, painter: QPainter, scale: Scale, axes: Components) -> None:
        theme, sums = self.theme, axes.cumulative[:MOST_BARS]
        pixels = scale.pixels([np.arange(1.0, len(sums) + 1), sums])
        draw_curve(painter, pixels, theme.colors.muted, 1.3 * theme.scale)
        for point in pixels.T:
            draw_dot(painter, QPointF(*point), 2.2 * theme.scale, theme.colors.muted)
        labels = Labels(theme, scale.area, points=pixels)
        labels.place(tr("Cumulative"), QPointF(*pixels[:, -1]), -1.57, theme.colors.muted, 14, 12, False)
        labels.draw(painter)
