"""A lesson's board: the matrices and the bars that its step names, as large as there is room for."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz import lessons
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Align, draw_text, pen
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.formula import draw_line
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.lessons.typeset import Line, Typesetting, typesetting
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.workings import SECRET, Working, workings
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import number, three_digits

# In pixels, before the board is zoomed to fit
HEADING, LINE, GAP, BRACKET = 30, 20, 16, 6
CELL_WIDTH, CELL_HEIGHT = 56, 26
BARS_WIDTH, BARS_HEIGHT = 230, 110
EM, NUMBER, NAME = 21, 15, 13
MOST_ZOOM = 1.6
MOST_LABELED = 6  # bars, or columns of a matrix
DARKEST = 0.38


def _written(value: float) -> str:
    with three_digits():
        return number(value) if value else "0"


class Board(Plot):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "board")
        self.shown: list[Working] = []
        self._symbols: dict[str, Line] = {}  # empty until they are typeset

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, self._names(snapshot)

    @staticmethod
    def _names(snapshot: Snapshot) -> tuple[str, ...]:
        is_hidden = snapshot.state.answer == "hidden"
        names = lessons.rows_at(snapshot.state.lesson, "board")
        return tuple(name for name in names if not (is_hidden and name in SECRET))

    def refresh(self, snapshot: Snapshot) -> None:
        self.shown = workings(snapshot.analysis, self._names(snapshot))
        job = typesetting(tuple(each.symbol for each in self.shown if each.symbol))
        is_ready = self.ready(job, Typesetting.lines, not job.sources)
        self._symbols = dict(zip(job.sources, job.lines, strict=True)) if is_ready else {}
        self.setAccessibleDescription(
            " ".join(
                f"{each.caption} {', '.join(map(_written, each.values.flat[:16]))}" for each in self.shown
            )
        )
        super().refresh(snapshot)

    def still_key(self) -> object:
        return tuple(self.shown), len(self._symbols)

    def _widest(self, names: Sequence[str]) -> int:
        return max((self.theme.text_width(name, NAME) + self.theme.px(6) for name in names), default=0)

    def _size(self, working: Working) -> tuple[float, float]:
        px, count = self.theme.px, working.values.shape[-1]
        if working.values.ndim == 1:
            body = count * CELL_HEIGHT if count <= MOST_LABELED else BARS_HEIGHT + 2 * LINE
            return px(BARS_WIDTH), px(HEADING + body)
        names = min(self._widest(working.columns), px(1.15 * CELL_WIDTH))  # longer ones are set smaller
        return (
            self._widest(working.rows) + count * max(px(CELL_WIDTH), names) + 2 * px(BRACKET),
            px(HEADING + (LINE if working.columns else 0) + len(working.values) * CELL_HEIGHT + 4),
        )

    def draw_still(self, painter: QPainter) -> None:
        if not self.shown:
            self.draw_message(painter, QRectF(self.rect()), tr("Nothing to show for these data"))
            return
        sizes, gap = np.array([self._size(each) for each in self.shown], float), self.theme.px(GAP)
        room = np.array(self.size().toTuple()) - 2.0
        wholes = np.where(np.eye(2), (sizes + gap).sum(axis=0) - gap, sizes.max(axis=0))  # in a row, a column
        zooms = (room / wholes).min(axis=1)
        axis = int(zooms.argmax())
        zoom = min(float(zooms[axis]), MOST_ZOOM)
        painter.scale(zoom, zoom)
        spare = room / zoom - wholes[axis]
        gap += min(spare[axis] / (len(sizes) + 1), 2 * gap)
        place = (room / zoom - wholes[axis]) / 2
        place[axis] = (room[axis] / zoom - (sizes[:, axis] + gap).sum() + gap) / 2
        for working, size in zip(self.shown, sizes, strict=True):
            left = place[0] + (wholes[1, 0] - size[0]) / 2 * axis
            box = QRectF(left + 1, place[1] + 1, *size)
            body = box.adjusted(0, self.theme.px(HEADING), 0, 0)
            self._draw_heading(painter, working, box.adjusted(self._widest(working.rows), 0, 0, 0))
            if working.values.ndim == 2:
                self._draw_matrix(painter, working, body)
            elif len(working.values) <= MOST_LABELED:
                self._draw_lying_bars(painter, working, body)
            else:
                self._draw_standing_bars(painter, working, body)
            place[axis] += size[axis] + gap

    def _color(self, working: Working, index: int) -> str:
        return self.theme.concept_color(working.concepts[index % len(working.concepts)])

    def _draw_heading(self, painter: QPainter, working: Working, box: QRectF) -> None:
        theme, line, em = self.theme, self._symbols.get(working.symbol), self.theme.px(EM)
        symbol = line.width * em + theme.px(8 if working.caption else 0) if line else 0
        words = theme.text_width(working.caption, NAME + 1) + 2
        left = box.center().x() - (symbol + words) / 2
        if line:
            draw_line(painter, theme, line, QPointF(left, box.top() + em), em)
        caption = QRectF(left + symbol, box.top(), words, theme.px(HEADING + 2))
        draw_text(painter, theme, caption, working.caption, theme.colors.ink, size=NAME + 1)

    def _draw_matrix(self, painter: QPainter, working: Working, box: QRectF) -> None:
        """Each cell is as dark as its number is large."""
        theme, px, values = self.theme, self.theme.px, working.values
        brackets = box.adjusted(self._widest(working.rows), px(LINE if working.columns else 0), 0, 0)
        cells = brackets.adjusted(px(BRACKET), px(2), -px(BRACKET), -px(2))
        width, height = cells.width() / values.shape[1], cells.height() / len(values)
        shades = np.sqrt(np.abs(values) / (np.abs(values).max() or 1))
        for (i, j), value in np.ndenumerate(values):
            cell = QRectF(cells.left() + j * width, cells.top() + i * height, width, height)
            painter.fillRect(
                cell.adjusted(1, 1, -1, -1), faded(self._color(working, j), DARKEST * shades.item(i, j))
            )
            if values.shape[1] <= MOST_LABELED:
                text = _written(float(value))
                size = NUMBER * min(1, (width - px(8)) / theme.text_width(text, NUMBER))
                draw_text(painter, theme, cell, text, theme.colors.ink, Align.AlignHCenter, size)
        for j, name in enumerate(working.columns):
            place = QRectF(cells.left() + j * width, box.top(), width, px(LINE))
            size = NAME * min(1, (width - px(4)) / theme.text_width(name, NAME))
            draw_text(painter, theme, place, name, self._color(working, j), Align.AlignHCenter, size)
        for i, name in enumerate(working.rows):
            place = QRectF(box.left(), cells.top() + i * height, brackets.left() - box.left() - px(5), height)
            draw_text(painter, theme, place, name, theme.colors.muted, Align.AlignRight, NAME)
        painter.setPen(pen(theme.colors.ink, 1.5 * theme.scale))
        painter.setBrush(NO_BRUSH)
        for x, inward in ((brackets.left() + 1, px(BRACKET)), (brackets.right() - 1, -px(BRACKET))):
            top, bottom = QPointF(x, brackets.top()), QPointF(x, brackets.bottom())
            painter.drawPolyline([top + QPointF(inward, 0), top, bottom, bottom + QPointF(inward, 0)])

    def _draw_lying_bars(self, painter: QPainter, working: Working, box: QRectF) -> None:
        theme, px, names = self.theme, self.theme.px, self._widest(working.columns)
        height, longest = box.height() / len(working.values), box.width() - names - px(CELL_WIDTH - 6)
        for k, (name, value) in enumerate(zip(working.columns, working.values.tolist(), strict=True)):
            row = QRectF(box.left(), box.top() + k * height, names - px(5), height)
            draw_text(painter, theme, row, name, theme.colors.ink, Align.AlignRight, NAME)
            length = max(longest * value / working.values.max(), theme.scale) if value > 0 else 0
            bar = QRectF(box.left() + names, row.top(), length, height)
            painter.fillRect(bar.adjusted(0, px(3), 0, -px(3)), self._color(working, k))
            row = QRectF(bar.right() + px(5), row.top(), px(CELL_WIDTH), height)
            draw_text(painter, theme, row, _written(value), theme.colors.ink, size=NUMBER)

    def _draw_standing_bars(self, painter: QPainter, working: Working, box: QRectF) -> None:
        """Of many bars, the last stands out and is labeled."""
        theme, px, count = self.theme, self.theme.px, len(working.values)
        width, floor = box.width() / count, box.bottom() - px(LINE)
        heights = np.maximum(px(BARS_HEIGHT) * working.values / (working.values.max() or 1), theme.scale)
        for k, height in enumerate(heights.tolist()):
            bar = QRectF(box.left() + k * width, floor - height, 0.8 * width, height)
            painter.fillRect(bar, faded(self._color(working, k), 1 if k == count - 1 else 0.4))
        place = QRectF(box.left(), floor - heights[-count // 4 :].max() - px(LINE), box.width(), px(LINE))
        value = _written(float(working.values[-1]))
        draw_text(painter, theme, place, value, theme.colors.ink, Align.AlignRight, NUMBER)
        place.moveTop(floor + 1)
        draw_text(painter, theme, place, working.columns[-1], theme.colors.ink, Align.AlignRight, NAME, True)
        draw_text(painter, theme, place, f"{working.columns[0]} …", theme.colors.muted, size=NAME)
