"""Each class's histogram along the direction, with its bell and its posterior if they are wanted."""

from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.bell_marks import draw_bells, draw_posteriors
from ldaviz.gui.plots.canvas.cloud import draw_marker
from ldaviz.gui.plots.canvas.easing import EasedRange
from ldaviz.gui.plots.canvas.ink import Scale, draw_curve, fill_polygon, pen, translucent
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.canvas.ticks import draw_axes, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.bells import bells
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

READING = np.array([1, 0.1])  # tilted, so that along a nearly upright line, up is always right
POSTERIOR_SHARE = 0.36  # of the height


def draw_histograms(
    painter: QPainter,
    theme: Theme,
    scale: Scale,
    edges: Floats,
    counts: Ints,
    ids: list[int],
    opacity: float = 1,
) -> None:
    """All the fills first and the outlines over them, so that every class can be followed."""
    outlines = []
    for class_id, own in zip(ids, counts, strict=True):
        if len(used := np.flatnonzero(own)):
            first, last = used[0], used[-1] + 1
            steps = [np.repeat(edges[first : last + 1], 2), np.pad(np.repeat(own[first:last], 2), 1)]
            outlines.append((theme.class_color(class_id), np.rint(scale.pixels(steps))))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for color, outline in outlines:
        fill_polygon(painter, outline, faded(color, opacity * (0.3 if len(ids) <= 4 else 0.16)))
    for color, outline in outlines:
        draw_curve(painter, outline, faded(color, opacity), theme.px(1.6 if len(ids) <= 4 else 1))
    painter.restore()


class Histogram(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("How many points of each class fall where on your direction. Drag across it to select them.")
        super().__init__(context, "histogram", tip)
        self.view = EasedRange(self)  # along the direction, and in counts
        self._sign = 1  # −1 if the direction points to the left, so that left is left in both plots
        self._marked: Ints | None = None
        self._band: tuple[float, float] | None = None
        self._jumps = -1
        self._bells: dict[int, Floats] = {}
        self.direction = context.snapshot.direction  # in motion, with the histogram of a sample

    def key(self, snapshot: Snapshot) -> object:
        return snapshot, self.context.in_gesture, self.context.gliding

    def refresh(self, snapshot: Snapshot) -> None:
        context = self.context
        direction = self.direction = snapshot.direction.sampled if context.moving else snapshot.direction
        jumped = self._jumps < 0 or (self._jumps != context.jumps and not context.gliding)
        self._jumps, (low, high) = context.jumps, direction.span
        counts, state = direction.histogram[1], snapshot.state
        peak = float((counts.sum(axis=0) if state.colorless else counts).max(initial=2))
        self._bells = bells(direction) if state.bells and snapshot.analysis.lda is not None else {}
        for places, heights in self._bells.values():
            low, high, peak = min(low, places[0]), max(high, places[-1]), max(peak, heights.max())
        if (context.in_gesture or context.gliding) and not jumped:
            self._give_way(low, high, peak, snapshot.projection.radius)
        else:
            sign, margin = 1 if direction.unit @ READING >= 0 else -1, 0.04 * (high - low)
            move = self.view.jump_to if jumped or sign != self._sign else self.view.glide_to
            move(np.array([[low - margin, 0], [high + margin, 1.12 * peak]]))
            self._sign = sign
        self._marked = self.marked_rows(snapshot)
        super().refresh(snapshot)

    def _give_way(self, low: float, high: float, peak: float, radius: float) -> None:
        """Under the hand the axes move only if bars would be lost, and then far enough for every angle."""
        (left, _), (right, top) = self.view.goal.tolist()
        if low < left or high > right or right - left > 8 * radius:
            right = max(1.1 * radius, -low, high)
            left = -right
        self.view.glide_to(np.array([[left, 0], [right, top if top / 5 < peak <= top else 1.4 * peak]]))

    @property
    def scale(self) -> Scale:
        ends, (_, top) = self.view.value.T.tolist()
        left, right = ends[:: self._sign]
        above = 16 if "titles" in self.left_out else 38
        below = 37 if self._axis_title else 20
        area = self.area_within(*((0, above, 0, 2) if "ticks" in self.left_out else (54, above, 12, below)))
        if self._has_posteriors:
            area.setHeight(area.height() * (1 - POSTERIOR_SHARE))
        return Scale(area, (left, 0), (right, top))

    @property
    def _has_posteriors(self) -> bool:
        return self.snapshot.state.posterior and self.snapshot.analysis.lda is not None

    @property
    def _has_cuts(self) -> bool:
        state = self.snapshot.state
        return (state.regions or state.bells or state.posterior) and state.colorless < 0.5

    def _posterior_scale(self, above: Scale) -> Scale:
        area, px = QRectF(above.area), self.theme.px
        area.setBottom(self.height() - px(8))
        area.setTop(min(above.area.bottom() + px(14 if "ticks" in self.left_out else 28), area.bottom() - 4))
        return Scale(area, (above.low[0], 0), (above.high[0], 1))

    @property
    def _origin(self) -> float:
        return self.snapshot.projection.axes.origin[0] if self.snapshot.projection.is_line else 0.0

    @property
    def _axis_title(self) -> str:
        """On a slide without titles, nothing else may name the only feature."""
        projection = self.snapshot.projection
        return projection.axes.titles[0] if projection.is_line and "titles" in self.left_out else ""

    @property
    def _heading(self) -> str:
        if self.snapshot.projection.is_held_out and not self._has_cuts:
            return tr("Shadows of held-out positions")
        return tr("Shadows, with this line’s own cuts") if self._has_cuts else self.title

    def still_key(self) -> object:
        words = self._heading, self._axis_title
        return self.view.value.tobytes(), self._sign, self._origin, words, self._has_posteriors

    def draw_still(self, painter: QPainter) -> None:
        theme, scale = self.theme, self.scale
        self.draw_title(painter, title=self._heading)
        left, right = self._sign * scale.low[0], self._sign * scale.high[0]
        ticks = round_ticks(left, right, scale.area.width() / theme.px(50), self._origin)
        x = [(self._sign * place, text) for place, text in ticks]
        y = round_ticks(0, scale.high[1], scale.area.height() / theme.px(34), least_step=1)
        if "ticks" in self.left_out:
            painter.setPen(pen(theme.colors.ink, 2 * theme.scale))  # your direction, laid flat
            painter.drawLine(scale.area.bottomLeft(), scale.area.bottomRight())
        else:
            draw_axes(painter, theme, scale, x, y, (self._axis_title, ""))

    def draw_live(self, painter: QPainter) -> None:
        theme, scale, snapshot = self.theme, self.scale, self.snapshot
        direction, ids, area = self.direction, snapshot.class_ids, scale.area
        painter.save()
        painter.setClipRect(area.adjusted(0, -theme.px(16), 0, 1))
        if snapshot.state.regions and self._has_cuts:
            self._draw_regions(painter, scale)
        edges, counts = direction.histogram
        opacity, colorless = 0.3 if self._marked is not None or self._bells else 1, snapshot.state.colorless
        if colorless:
            draw_histograms(painter, theme, scale, edges, counts.sum(axis=0)[None], [-1], opacity * colorless)
            painter.setOpacity(1 - colorless)
        draw_histograms(painter, theme, scale, edges, counts, ids, opacity)
        draw_bells(painter, theme, {ids[c]: scale.pixels(curve) for c, curve in self._bells.items()})
        if self._marked is not None:
            draw_histograms(painter, theme, scale, edges, direction.histogram_of(self._marked), ids)
        xs = scale.pixels([direction.means, np.zeros(len(ids))])[0].tolist()
        for c in np.flatnonzero(direction.projection.counts).tolist():
            if len(ids) <= 10:
                painter.setPen(pen(faded(theme.class_color(ids[c]), 0.8), theme.scale, dashed=True))
                painter.drawLine(QPointF(xs[c], area.top()), QPointF(xs[c], area.bottom()))
            draw_marker(painter, theme, ids[c], QPointF(xs[c], area.top() - theme.px(7)), theme.px(9))
        painter.restore()
        if self._band is not None:
            painter.fillRect(self._strip(*self._band).intersected(area), faded(theme.colors.ink, 0.08))
        areas = [area]
        if self._has_posteriors:
            with translucent(painter, 1 - colorless):
                draw_posteriors(painter, theme, below := self._posterior_scale(scale), snapshot)
            areas.append(below.area)
        if self._has_cuts:
            self._draw_cuts(painter, scale, areas)

    def _draw_cuts(self, painter: QPainter, scale: Scale, areas: list[QRectF]) -> None:
        painter.setPen(pen(self.theme.colors.lda, 2 * self.theme.scale))
        for cut, area in product(self.snapshot.direction.cuts[0].tolist(), areas):
            if area.left() <= (x := scale.point(cut, 0).x()) <= area.right():
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))

    def _strip(self, left: float, right: float) -> QRectF:
        area = self.scale.area
        return QRectF(left, area.top(), right - left, area.height())

    def _draw_regions(self, painter: QPainter, scale: Scale) -> None:
        theme, area = self.theme, scale.area
        cuts, winners = self.snapshot.direction.cuts
        cuts, winners = cuts[:: self._sign], winners[:: self._sign]
        xs = [area.left(), *scale.pixels([cuts, np.zeros(len(cuts))])[0], area.right()]
        xs = np.clip(xs, area.left() - 9, area.right() + 9).tolist()
        for index, c in enumerate(winners):
            strip = self._strip(xs[index], xs[index + 1])
            painter.fillRect(strip, faded(theme.class_color(self.snapshot.class_ids[c]), 0.1))

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag:
        def move(to: QPointF) -> None:
            self._band = (min(position.x(), to.x()), max(position.x(), to.x()))
            ends = sorted(self.scale.data(QPointF(x, 0))[0] for x in self._band)
            self.select(self.snapshot.direction.rows_between(*ends))
            self.redraw()

        def finish() -> None:
            if self._band is None:
                self.select(np.zeros(0, np.intp))

        return Drag(move, finish)

    def release(self) -> None:
        super().release()
        self._band = None
