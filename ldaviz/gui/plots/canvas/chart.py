"""Accuracy against a setting, as lines with markers. A click on one of the markers takes its setting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import Align, Labels, Scale, draw_dot, draw_polyline, draw_text, pen
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.canvas.ticks import Ticks, draw_axes, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.view import PENDING
from ldaviz.gui.widgets.tables import copy_rows, make_copyable
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import number, percent


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    values: Floats  # NaN where it has none
    color: str
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Curves:
    x: Floats
    series: Sequence[Series]
    x_title: str
    x_scale: Callable[[Floats], Floats] = lambda x: x
    x_ticks: Sequence[float] = ()  # by default, the values of x
    baseline: float | None = None  # of guessing
    current: float | None = None  # the setting in use
    logarithmic: bool = False  # the values are not shares, and span orders of magnitude
    zone: tuple[float, str] | None = None  # what lies left of this x is shaded, and has this name


def share_ticks(low: float, high: float, most: float) -> Ticks:
    return [(value, percent(value, 0)) for value, _ in round_ticks(low, high, most, least_step=0.01)]


@guarded
class Chart(Plot):
    """`curves` gives a message in place of the curves while there are none."""

    def __init__(
        self, context: ViewContext, name: str, tip: str, choose: Callable[[float], object] | None = None
    ) -> None:
        super().__init__(context, name, tip)
        self.shown: Curves | str = PENDING
        self._choose = choose
        self._near: int | None = None
        make_copyable(self, self._copy)
        if choose:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def curves(self, snapshot: Snapshot) -> Curves | str:
        raise NotImplementedError

    def refresh(self, snapshot: Snapshot) -> None:
        self.shown, self._near = self.curves(snapshot), None
        super().refresh(snapshot)

    def _copy(self) -> None:
        if isinstance(curves := self.shown, Curves):
            rows = [
                [f"{x:g}", *(self._text(curves, s.values[i]) for s in curves.series)]
                for i, x in enumerate(curves.x)
            ]
            copy_rows([[curves.x_title, *(series.name for series in curves.series)], *rows])

    @staticmethod
    def _text(curves: Curves, value: float) -> str:
        return number(value, 3) if curves.logarithmic else percent(value)

    @staticmethod
    def _heights(curves: Curves, values: Floats) -> Floats:
        return np.log10(np.clip(values, 1e-3, 1e9)) if curves.logarithmic else values

    def _scale(self, curves: Curves) -> Scale:
        x = curves.x_scale(curves.x)
        margin = 0.03 * float(np.ptp(x)) or 1.0
        y = self._heights(curves, np.concatenate([series.values for series in curves.series]))
        y = np.append(y[np.isfinite(y)], [] if curves.baseline is None else curves.baseline)
        low, high = (
            (np.floor(y.min(initial=0)), np.ceil(y.max(initial=1)))
            if curves.logarithmic
            else (max(0, y.min(initial=0.9) - 0.06), 1.0)
        )
        return Scale(self.area_within(46, 50, 12, 37), (x.min() - margin, low), (x.max() + margin, high))

    def still_key(self) -> object:
        return self.shown

    def draw_still(self, painter: QPainter) -> None:
        theme, curves = self.theme, self.shown
        if isinstance(curves, str):
            self.draw_absence(painter, curves)
            return
        self.draw_title(painter)
        scale, colors = self._scale(curves), theme.colors
        area, x = scale.area, curves.x_scale(curves.x)
        ticks = np.array(curves.x_ticks or curves.x, float)
        y = round_ticks(scale.low[1], scale.high[1], area.height() / theme.px(30), least_step=1)
        y = [(v, f"{10**v:g}" if v < 4 else f"1e{v:.0f}") for v, _ in y]
        if not curves.logarithmic:
            y = share_ticks(scale.low[1], scale.high[1], area.height() / theme.px(30))
        x_ticks = [(place, f"{value:g}") for place, value in zip(curves.x_scale(ticks), ticks, strict=True)]
        draw_axes(painter, theme, scale, x_ticks, y, (curves.x_title, ""))
        labels, weight = Labels(theme, area), theme.scale * (1.6 if self.context.presenting else 1)
        if curves.zone is not None:
            self._draw_zone(painter, scale, curves.x_scale(np.array(curves.zone[:1]))[0], curves.zone[1])
        if curves.baseline is not None:
            left, right = (scale.point(end[0], curves.baseline) for end in (scale.low, scale.high))
            painter.setPen(pen(colors.muted, 1, dashed=True))
            painter.drawLine(left, right)
            labels.place(tr("guessing"), right, 2.4, colors.muted, 2, 11, False)
        if curves.current is not None:
            at = scale.point(curves.x_scale(np.array([curves.current], float))[0], 0).x()
            painter.setPen(pen(colors.ink, theme.scale))
            painter.drawLine(QPointF(at, area.top()), QPointF(at, area.bottom()))
        for series in reversed(curves.series):
            known = ~np.isnan(series.values)
            pixels = scale.pixels([x[known], self._heights(curves, series.values[known])])
            draw_polyline(painter, pixels, series.color, 1.8 * weight, series.dashed)
            for point in pixels.T:
                draw_dot(painter, QPointF(*point), 2.6 * weight, series.color)
        labels.draw(painter)

    def _draw_zone(self, painter: QPainter, scale: Scale, end: float, name: str) -> None:
        theme, box = self.theme, QRectF(scale.area)
        box.setRight(min(max(scale.point(end, 0).x(), box.left()), box.right()))
        painter.fillRect(box, faded(theme.colors.within, 0.1))
        box.adjust(0, box.height() - theme.px(22), -theme.px(8), 0)
        draw_text(painter, theme, box, name, theme.colors.within, Align.AlignRight, bold=True)

    def draw_live(self, painter: QPainter) -> None:
        """The legend, which also reads out the values under the pointer."""
        theme, curves, near = self.theme, self.shown, None if self.exporting else self._near
        if isinstance(curves, str):
            return
        scale = self._scale(curves)
        box = QRectF(0, theme.px(23), self.width(), theme.px(18))
        entries = [] if near is None else [(f"{curves.x[near]:g}:", theme.colors.ink)]
        for series in curves.series:
            value = "" if near is None else self._text(curves, series.values[near])
            entries.append((f"{'┅' if series.dashed else '━'} {series.name} {value}", series.color))
            if near is not None and not np.isnan(series.values[near]):
                at = scale.point(curves.x_scale(curves.x)[near], self._heights(curves, series.values)[near])
                draw_dot(painter, at, theme.px(5), theme.colors.paper, pen(series.color, 2))
        if self._choose and near is None and not (self.exporting or self.context.presenting):
            entries.append((tr("Click to choose"), theme.colors.muted))
        for text, color in entries:
            draw_text(painter, theme, box, text, color)
            box.setLeft(box.left() + theme.text_width(text, 12) + theme.px(6))

    def hover(self, position: QPointF | None) -> None:
        if isinstance(curves := self.shown, Curves):
            x = curves.x_scale(curves.x)
            self._near = (
                None if position is None else int(np.abs(x - self._scale(curves).data(position)[0]).argmin())
            )
            self.redraw()

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        self.hover(position)
        self._take()
        return None

    def _take(self) -> None:
        if self._choose and self._near is not None and isinstance(self.shown, Curves):
            self._choose(float(self.shown.x[self._near]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and isinstance(self.shown, Curves):
            self._near = 0 if self._near is None else (self._near + step) % len(self.shown.x)
            self.redraw()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._take()
        else:
            event.ignore()
