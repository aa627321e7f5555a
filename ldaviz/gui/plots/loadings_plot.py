"""The loadings of the first axes with their bootstrap intervals: as bars, or as a curve along a spectrum."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.bootstrap import MOST_AXES, LoadingIntervals
from ldaviz.data.wavelengths import Wavelengths, wavelengths
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import Align, Scale, draw_curve, draw_text, fill_polygon, pen
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.canvas.ticks import draw_axes, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.view import PENDING
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.fit_tables import intervals_in_words
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

LINE = 17  # pixels, as are these: the least that a bar's row, and an axis's panel, take
PANEL_WIDTH, PANEL_HEIGHT = 130, 90
THICKEST_BAR = 26
MOST_CURVE_POINTS = 1500


@dataclass(frozen=True, eq=False)
class Shown:
    titles: list[str]  # of the axes
    values: Floats  # (k, d)
    bounds: Floats | None  # (2, k, d)
    note: str
    color: str
    spectrum: Wavelengths | None

    def extent(self, k: int, which: Ints | slice = slice(None)) -> tuple[float, float]:
        """The range that an axis's values and intervals need, with 0 in it."""
        drawn = np.vstack([self.values[k], *(() if self.bounds is None else self.bounds[:, k])])[:, which]
        low, high = float(drawn.min(initial=0)), float(drawn.max(initial=0))
        margin = 0.05 * (high - low) or 1.0
        return low - margin, high + margin


class LoadingsPlot(Plot):
    """`kind` names a member of Loadings. Beside a table that has the heading, `in_panel` drops the title."""

    def __init__(self, context: ViewContext) -> None:
        tip = tr("Where the interval includes 0, another sample could as well have given the opposite sign.")
        super().__init__(context, "loadings_plot", tip)
        self.kind = "standardized"
        self.shown: Shown | str = PENDING

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, self.kind

    def still_key(self) -> object:
        return self.shown

    def refresh(self, snapshot: Snapshot) -> None:
        self.shown = self._contents(snapshot.analysis)
        super().refresh(snapshot)

    def _contents(self, analysis: Analysis) -> Shown | str:
        axes, bounds, note = analysis.pca if self.kind == "pca" else analysis.lda, None, ""
        if axes is None:
            return str(analysis.no_lda)
        if self.kind == "pca":
            prefix, color, values = "PC", self.theme.colors.pca, axes.leading(MOST_AXES)
        else:
            prefix, color, values = "LD", self.theme.colors.lda, getattr(analysis.loadings, self.kind)
            note = PENDING
            if self.ready(analysis, Analysis.loading_intervals):
                found, note = analysis.loading_intervals, intervals_in_words(analysis)
                bounds = found.bounds[self.kind] if isinstance(found, LoadingIntervals) else None
        shares = axes.explained_ratio[:MOST_AXES].tolist()
        titles = [f"{prefix}{k} ({percent(share)})" for k, share in enumerate(shares, 1)]
        spectrum = wavelengths(analysis.dataset) if analysis.chosen is None else None
        return Shown(titles, values[:MOST_AXES], bounds, note, color, spectrum)

    def draw_still(self, painter: QPainter) -> None:
        theme, shown = self.theme, self.shown
        area = self.area_within(0, 0 if self.in_panel else 26, 12, LINE)
        if not self.in_panel:
            self.draw_title(painter)
        if isinstance(shown, str):
            self.draw_message(painter, area, shown)
            return
        note = shown.note
        if shown.spectrum is None:
            if shown.bounds is not None and not self.in_panel:
                note = f"{note} {tr('A bar is pale if its interval includes 0.')}"
                if theme.text_width(note, 11) > self.width():
                    note = tr("95 % bootstrap intervals; pale if they include 0.")
            self._draw_bars(painter, shown, area)
        else:
            self._draw_curves(painter, shown, shown.spectrum, area)
        below = QRectF(0, area.bottom(), self.width(), theme.px(LINE))
        draw_text(painter, theme, below, note, theme.colors.muted, Align.AlignRight, 11)

    def _draw_bars(self, painter: QPainter, shown: Shown, area: QRectF) -> None:
        theme, colors, features = self.theme, self.theme.colors, self.snapshot.analysis.features
        line, gap = theme.px(LINE), theme.px(18)
        top, room = area.top() + line + 2, area.height() - 2 * line - 6
        count = int(np.clip(area.width() * 0.7 // theme.px(PANEL_WIDTH), 1, len(shown.titles)))
        sizes = np.abs(shown.values[:count])
        chosen = np.argsort(-sizes.max(axis=0), kind="stable")[: max(1, int(room // line))]
        chosen = chosen[np.argsort(-sizes[0, chosen], kind="stable")]
        pitch = room / len(chosen)
        names = theme.told_apart([features[j] for j in chosen], area.width() * 0.3)
        width = min(max(theme.text_width(name, 12) for name in names) + 2, area.width() * 0.3)
        if len(chosen) < len(features):
            cut = tr("Largest {shown} of {count:,}", shown=len(chosen), count=len(features))
            width = min(max(width, theme.text_width(cut, 11) + 2), area.width() * 0.3)
            draw_text(painter, theme, QRectF(0, area.top(), width + gap, line), cut, colors.muted, size=11)
        for row, name in enumerate(names):
            box = QRectF(0, top + row * pitch, width, pitch)
            draw_text(painter, theme, box, name, colors.ink, Align.AlignRight)
        each = (area.width() - width) / count
        for k in range(count):
            low, high = shown.extent(k, chosen)
            panel = QRectF(width + k * each + gap, top, each - gap, pitch * len(chosen))
            scale = Scale(panel, (low, len(chosen) - 0.5), (high, -0.5))
            heading = QRectF(panel.left(), area.top(), panel.width(), line)
            draw_text(painter, theme, heading, shown.titles[k], shown.color, Align.AlignHCenter, bold=True)
            draw_axes(painter, theme, scale, round_ticks(low, high, panel.width() / theme.px(32)), [])
            for row, feature in enumerate(chosen.tolist()):
                interval = None if shown.bounds is None else shown.bounds[:, k, feature].tolist()
                self._draw_bar(painter, scale, row, float(shown.values[k, feature]), interval, shown.color)
            painter.setPen(pen(colors.muted))
            painter.drawLine(scale.point(0, -0.5), scale.point(0, len(chosen) - 0.5))

    def _draw_bar(
        self,
        painter: QPainter,
        scale: Scale,
        row: int,
        value: float,
        interval: list[float] | None,
        color: str,
    ) -> None:
        is_clear = interval is None or min(interval) > 0 or max(interval) < 0
        half = QPointF(0, min(0.64 * abs(scale.affine[1, 1]), self.theme.px(THICKEST_BAR)) / 2)
        bar = QRectF(scale.point(0, row) - half, scale.point(value, row) + half).normalized()
        painter.fillRect(bar, faded(color, 0.75 if is_clear else 0.25))
        if interval is not None:
            ends, cap = [scale.point(end, row) for end in interval], QPointF(0, self.theme.px(3))
            painter.setPen(pen(self.theme.colors.ink, 1.2 * self.theme.scale))
            painter.drawLine(ends[0], ends[1])
            for end in ends:
                painter.drawLine(end - cap, end + cap)

    def _draw_curves(self, painter: QPainter, shown: Shown, spectrum: Wavelengths, area: QRectF) -> None:
        theme, x, line = self.theme, spectrum.values, self.theme.px(LINE)
        room, left = area.height() - 2 * line - 3, theme.px(52)
        count = int(np.clip(room // theme.px(PANEL_HEIGHT), 1, len(shown.titles)))
        for k in range(count):
            low, high = shown.extent(k)
            top = area.top() + k * room / count
            panel = QRectF(left, top + line + 2, area.width() - left, room / count - line - 2)
            scale = Scale(panel, (float(x[0]), low), (float(x[-1]), high))
            heading = QRectF(left, top + 2, panel.width(), line)
            draw_text(painter, theme, heading, shown.titles[k], shown.color, bold=True)
            heights = round_ticks(low, high, panel.height() / theme.px(22))
            if k < count - 1:
                draw_axes(painter, theme, scale, [], heights)
            else:
                ticks = round_ticks(float(x.min()), float(x.max()), panel.width() / theme.px(60))
                in_order = ticks if x[0] < x[-1] else ticks[::-1]
                draw_axes(painter, theme, scale, in_order, heights, (spectrum.unit, ""))
            if shown.bounds is not None:
                lower, upper = (scale.pixels(_thinned(x, bound)) for bound in shown.bounds[:, k])
                fill_polygon(painter, np.hstack([lower, upper[:, ::-1]]), faded(shown.color, 0.2))
            painter.setPen(pen(QColor(theme.colors.muted)))
            painter.drawLine(scale.point(x[0], 0), scale.point(x[-1], 0))
            draw_curve(painter, scale.pixels(_thinned(x, shown.values[k])), shown.color, 1.4 * theme.scale)


def _thinned(x: Floats, y: Floats) -> Floats:
    """Points (2, m) that keep every peak: of each short stretch, the lowest and the highest."""
    if len(x) <= MOST_CURVE_POINTS:
        return np.array([x, y])
    length = -(-2 * len(x) // MOST_CURVE_POINTS)
    stretches = np.pad(y, (0, -len(y) % length), "edge").reshape(-1, length)
    kept = np.arange(0, len(y), length) + np.array([stretches.argmin(axis=1), stretches.argmax(axis=1)])
    kept = np.unique(kept)
    return np.array([x[kept], y[kept]])
