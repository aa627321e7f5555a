"""Each class's histogram along the direction."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.cloud import draw_marker
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, NO_PEN, Scale, draw_curve, pen, polygon
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.canvas.ticks import draw_axes, round_ticks, round_up
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr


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
            steps = [
                np.repeat(edges[first : last + 1], 2),
                np.concatenate([[0], np.repeat(own[first:last], 2), [0]]),
            ]
            outlines.append((theme.class_color(class_id), np.rint(scale.pixels(steps))))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(NO_PEN)
    for color, outline in outlines:
        painter.setBrush(faded(color, opacity * (0.3 if len(ids) <= 4 else 0.16)))
        painter.drawPolygon(polygon(outline))
    painter.setBrush(NO_BRUSH)
    for color, outline in outlines:
        draw_curve(painter, outline, faded(color, opacity), theme.px(1.6 if len(ids) <= 4 else 1))
    painter.restore()


class Histogram(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("How many points of each class fall where on your direction. Drag across it to select them.")
        super().__init__(context, "histogram", tip)
        self.reach = self.top = 0.0
        self._marked: Ints | None = None
        self._band: tuple[float, float] | None = None
        self._jumps = -1

    def key(self, snapshot: Snapshot) -> object:
        return snapshot, self.context.in_gesture

    def refresh(self, snapshot: Snapshot) -> None:
        held = self.context.in_gesture and self._jumps == self.context.jumps
        self._jumps = self.context.jumps
        # Under a gesture the axes only give way to what would not fit.
        radius, peak = snapshot.projection.radius, max(int(snapshot.direction.histogram[1].max(initial=0)), 2)
        if not held or not self.reach / 4 < radius <= self.reach:
            self.reach = round_up(radius * 1.001, np.arange(1, 10.1, 0.25).tolist())
        if not held or not self.top / 5 < peak <= self.top:
            self.top = round_up(peak * 1.2)
        self._marked = self.marked_rows(snapshot)
        super().refresh(snapshot)

    @property
    def scale(self) -> Scale:
        return Scale(self.area_within(54, 38, 12, 20), (-self.reach, 0), (self.reach, self.top))

    @property
    def _origin(self) -> float:
        return self.snapshot.projection.axes.origin[0] if self.snapshot.projection.is_line else 0.0

    @property
    def _heading(self) -> str:
        return tr("Shadows, with this line’s own cuts") if self.snapshot.state.regions else self.title

    def still_key(self) -> object:
        return self.reach, self.top, self._origin, self._heading

    def draw_still(self, painter: QPainter) -> None:
        theme, scale = self.theme, self.scale
        self.draw_title(painter, title=self._heading)
        x = round_ticks(-self.reach, self.reach, scale.area.width() / theme.px(50), self._origin)
        y = round_ticks(0, self.top, scale.area.height() / theme.px(34), least_step=1)
        draw_axes(painter, theme, scale, x, y)

    def draw_live(self, painter: QPainter) -> None:
        theme, scale, snapshot = self.theme, self.scale, self.snapshot
        direction, ids, area = snapshot.direction, snapshot.class_ids, scale.area
        painter.save()
        painter.setClipRect(area.adjusted(0, -theme.px(16), 0, 1))
        if snapshot.state.regions:
            self._draw_cuts(painter, scale)
        edges, counts = direction.histogram
        draw_histograms(painter, theme, scale, edges, counts, ids, 1 if self._marked is None else 0.3)
        if self._marked is not None:
            draw_histograms(painter, theme, scale, edges, direction.histogram_of(self._marked), ids)
        xs = scale.pixels([direction.means, np.zeros(len(ids))])[0].tolist()
        for c in np.flatnonzero(direction.projection.counts).tolist():
            if len(ids) <= 10:
                painter.setPen(pen(faded(theme.class_color(ids[c]), 0.8), theme.scale, dashed=True))
                painter.drawLine(QPointF(xs[c], area.top()), QPointF(xs[c], area.bottom()))
            draw_marker(painter, theme, ids[c], QPointF(xs[c], area.top() - theme.px(7)), theme.px(9))
        if self._band is not None:
            painter.fillRect(self._strip(*self._band), faded(theme.colors.ink, 0.08))
        painter.restore()

    def _strip(self, left: float, right: float) -> QRectF:
        area = self.scale.area
        return QRectF(left, area.top(), right - left, area.height())

    def _draw_cuts(self, painter: QPainter, scale: Scale) -> None:
        theme, area = self.theme, scale.area
        cuts, winners = self.snapshot.direction.cuts
        xs = [area.left(), *scale.pixels([cuts, np.zeros(len(cuts))])[0], area.right()]
        for index, c in enumerate(winners):
            strip = self._strip(xs[index], xs[index + 1])
            painter.fillRect(strip, faded(theme.class_color(self.snapshot.class_ids[c]), 0.1))
            if index:
                painter.setPen(pen(theme.colors.ink, 1.5 * theme.scale))
                painter.drawLine(strip.topLeft(), strip.bottomLeft())

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag:
        def move(to: QPointF) -> None:
            self._band = (min(position.x(), to.x()), max(position.x(), to.x()))
            self.select(
                self.snapshot.direction.rows_between(*(self.scale.data(QPointF(x, 0))[0] for x in self._band))
            )
            self.redraw()

        def finish() -> None:
            if self._band is None:
                self.select(np.zeros(0, np.intp))

        return Drag(move, finish)

    def release(self) -> None:
        super().release()
        self._band = None
