"""Each feature's class histograms, as small multiples ranked by F. A click ticks a feature on or off."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent, QWheelEvent

from ldaviz.data.dataset import UNKNOWN
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Align, Scale, draw_text, pen
from ldaviz.gui.plots.canvas.legend import LINE, Legend, class_entries
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.plots.histogram import draw_histograms
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, is_small
from ldaviz.model.changes import edits
from ldaviz.model.derive.feature_profile import FeatureProfile
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import number

TILE_WIDTH, TILE_HEIGHT = 150, 96
CHECK_MARK = ((0.22, 0.52), (0.42, 0.72), (0.8, 0.3))  # its corners, as shares of its box


def toggle_feature(session: Session, profile: FeatureProfile, feature: int) -> None:
    if session.state.source != session.settled.state.source or profile.source is not session.settled.source:
        return
    if (index := profile.source_ids[feature]) == UNKNOWN:  # a square or a product
        return
    hidden = session.state.hidden_features ^ {index}
    if len(hidden) < len(profile.source.features):
        session.change(edits.with_hidden_features(session.state, hidden))
    else:
        session.messages.tell(Message(tr("At least one feature must stay in use.")))


@guarded
class FeatureTiles(Plot):
    paged = Signal()  # other tiles may be in view

    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "F is the spread between the class means over that within the classes, for this feature alone."
        )
        super().__init__(context, "feature_tiles", tip)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.profile: FeatureProfile | None = None
        self._ready = False
        self._in_use: set[str] = set()
        self._first = 0

    def refresh(self, snapshot: Snapshot) -> None:
        old, source = self.profile, snapshot.source
        if old is None or old.key != FeatureProfile.key_of(source, snapshot.state):
            self.profile = FeatureProfile(source, snapshot.state)
        self._in_use = set(snapshot.dataset.features)
        quick = is_small(snapshot) and len(source.features) <= 64
        self._ready = self.ready(self.profile, FeatureProfile.ranking, quick)
        if old is None or old.source.features != snapshot.source.features:
            self._first = 0
        super().refresh(snapshot)
        self._show_from(self._first)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:  # pyqtgraph calls this without one while it is being built
            self._show_from(self._first)

    @property
    def _count(self) -> int:
        return len(self.profile.names) if self.profile else 1

    def _legend(self) -> Legend:
        return Legend(self.theme, class_entries(self.snapshot), 0, self.width())

    def _grid(self) -> tuple[QRectF, int, int]:
        """The tiles' area, columns and rows. A few features get large tiles."""
        area = self.area_within(0, 28 + self._legend().rows * LINE, 0, 0)
        count = self._count
        columns = max(1, int(area.width() // self.theme.px(TILE_WIDTH)))
        rows = max(1, int(area.height() // self.theme.px(TILE_HEIGHT)))
        columns = min(columns, max(math.ceil(math.sqrt(count)), math.ceil(count / rows)))
        return area, columns, min(rows, math.ceil(count / columns))

    def tiles(self) -> list[tuple[int, QRectF]]:
        if self.profile is None or not self._ready:
            return []
        area, columns, rows = self._grid()
        width, height = area.width() / columns, area.height() / rows
        first = QRectF(area.left(), area.top(), width - 12, height - 6)
        return [
            (feature, first.translated(i % columns * width, i // columns * height))
            for i, feature in enumerate(self.profile.ranking[self._first :][: columns * rows].tolist())
        ]

    def turn_page(self, pages: int) -> None:
        _, columns, rows = self._grid()
        first = max(0, self._first + pages * columns * rows)
        if first < self._count:
            self._show_from(first)
            self.redraw()

    def _show_from(self, first: int) -> None:
        if self.profile is not None:
            _, columns, rows = self._grid()
            self._first = 0 if columns * rows >= self._count else first
            self.paged.emit()

    @property
    def out_of_view(self) -> tuple[bool, bool]:
        """Whether there are better features than those shown, and whether there are weaker ones."""
        _, columns, rows = self._grid()
        return self._first > 0, self._first + columns * rows < self._count

    def still_key(self) -> object:
        return self.profile, self._ready, self._first, self.snapshot.analysis

    def draw_still(self, painter: QPainter) -> None:
        tiles, count = self.tiles(), self._count
        first, last = self._first + 1, self._first + len(tiles)
        span = tr("{first:,}–{last:,} of {count:,}", first=first, last=last, count=count)
        self.draw_title(painter, span if 0 < len(tiles) < count else "")
        self.legend_places = self._legend().draw(painter, self.theme.px(22))
        if not tiles:
            self.draw_message(painter, self._grid()[0], PENDING)
            return
        assert self.profile is not None
        names = [self.profile.names[feature] for feature, _ in tiles]
        titles = self.theme.told_apart(names, tiles[0][1].width() - self.theme.px(18))
        for (feature, box), title in zip(tiles, titles, strict=True):
            self._draw_tile(painter, feature, title, box)

    def _draw_tile(self, painter: QPainter, feature: int, title: str, box: QRectF) -> None:
        assert self.profile is not None
        theme, colors, line = self.theme, self.theme.colors, self.theme.px(17)
        used, index = self.profile.names[feature] in self._in_use, self.profile.source_ids[feature]
        ticked = index not in self.snapshot.state.hidden_features  # a subset may still pass it over
        name = QRectF(box.left(), box.top(), box.width(), line)
        if not self.exporting and index != UNKNOWN:
            tick = QRectF(
                round(box.left()) + 0.5, round(box.top()) + theme.px(2) + 0.5, theme.px(12), theme.px(12)
            )
            painter.setPen(pen(colors.ink if ticked else colors.muted))
            painter.setBrush(QColor(colors.ink) if ticked else NO_BRUSH)
            painter.drawRoundedRect(tick, 3, 3)
            painter.setPen(pen(colors.paper, 1.7 * theme.scale))
            painter.drawPolyline([tick.topLeft() + QPointF(x, y) * tick.width() for x, y in CHECK_MARK])
            name.setLeft(tick.right() + theme.px(5))
        draw_text(painter, theme, name, title, colors.ink if used else colors.muted)
        edges, counts = self.profile.histogram(feature)
        area = box.adjusted(1, line + 3, 0, -line)
        scale = Scale(area, (edges[0], 0), (edges[-1], max(counts.max(initial=0), 1)))
        painter.setPen(pen(colors.rule))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        ids = sorted(self.snapshot.class_ids)  # the profile keeps the source's order
        draw_histograms(painter, theme, scale, edges, counts, ids, 1 if used else 0.25)
        below = QRectF(area.left(), area.bottom() + 1, area.width(), line)
        f = f"F = {number(self.profile.analysis.f_statistics[feature], 3)}"
        draw_text(painter, theme, below, f, colors.ink, Align.AlignHCenter, 11)
        ends = [f"{edge:.4g}".replace("-", "−") for edge in self.profile.ends[feature]]
        if theme.text_width(f, 11) + 2 * max(theme.text_width(end, 11) for end in ends) + 8 < area.width():
            for text, align in zip(ends, (Align.AlignLeft, Align.AlignRight), strict=True):
                draw_text(painter, theme, below, text, colors.muted, align, 11)

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        for feature, box in self.tiles():
            if box.contains(position) and self.profile is not None:
                toggle_feature(self.session, self.profile, feature)
        return None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(turn := event.angleDelta().y()) >= 60:
            self.turn_page(-1 if turn > 0 else 1)
