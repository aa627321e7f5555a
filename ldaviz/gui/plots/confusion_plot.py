"""The confusion matrix, with each class's recall beside its row and its precision below its column."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.support.arrays import Ints
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Align, draw_text, pen
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.classifier_plot import ClassifierPlot, threshold_text
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.widgets.tables import copied_rows, copy_rows, make_copyable
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.threshold import recall_and_precision
from ldaviz.model.results.tables.classifier_tables import confusion_of
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent, whole

LARGEST_CELL = (160, 130)
LINE = 18
SIZES = (15, 13, 12, 11, 10, 9)  # of type; what fits in none is left out


class ConfusionPlot(ClassifierPlot):
    needs_curves = False

    def __init__(self, context: ViewContext, test: bool = False) -> None:
        tip = tr("True class down, predicted across. Recall is the share of a class that is found; precision "
                 "is the share of the rows assigned to it that belong to it.")  # fmt: skip
        super().__init__(context, "test_confusion" if test else "confusion", tip, test)
        self.counts: Ints | None = None
        self._near: tuple[int, int] | None = None
        make_copyable(self, self.copy)

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        self.counts, self._near = None, None
        if not isinstance(result := self.result, str):
            self.counts = self.threshold.confusion(result) if self.threshold else result.confusion

    def copy(self) -> None:
        if self.counts is not None:
            copy_rows(list(copied_rows(confusion_of(self.snapshot.dataset.classes, self.counts))))

    def still_key(self) -> object:
        return self.result, self.threshold

    def _layout(self) -> tuple[QRectF, float]:
        """The cells' area, and the height of the names above it, which stand upright if they must."""
        theme, px, names = self.theme, self.theme.px, self.snapshot.dataset.classes
        count, widest = len(names), max(theme.text_width(name, 12) for name in names)
        left = max(min(widest, 0.26 * self.width()), theme.text_width(tr("Precision"), 11)) + px(8)
        width = min(self.width() - left - px(56), count * px(LARGEST_CELL[0]))
        heading = px(LINE) if min(widest, px(56)) <= width / count else min(widest + px(6), self.height() / 6)
        top = px(24 + LINE) + heading
        height = min(
            self.height() - top - px(LINE + 4), count * px(LARGEST_CELL[1]), max(0.9 * width, count * px(22))
        )
        return QRectF(left, top, max(width, 10), max(height, 10)), heading

    def cell(self, true: int, predicted: int) -> QRectF:
        return self._cell_in(self._layout()[0], true, predicted)

    def _cell_in(self, area: QRectF, true: int, predicted: int) -> QRectF:
        count = len(self.snapshot.dataset.classes)
        width, height = area.width() / count, area.height() / count
        return QRectF(area.left() + predicted * width, area.top() + true * height, width, height)

    def _size_for(self, text: str, box: QRectF, largest: int = SIZES[0]) -> int | None:
        fits = (s for s in SIZES if s <= largest and self.theme.text_width(text, s) <= box.width())
        return next((size for size in fits if self.theme.px(size) <= box.height()), None)

    def draw_still(self, painter: QPainter) -> None:
        if (counts := self.counts) is None:
            self.draw_absence(painter, str(self.result))
            return
        theme, colors, ids = self.theme, self.theme.colors, self.snapshot.class_ids
        moved = self.threshold is not None and self.threshold.is_moved
        share = threshold_text(self.threshold.posterior) if self.threshold else ""
        self.draw_title(painter, tr("at {share}", share=share) if moved else "")
        area, heading = self._layout()
        painter.fillRect(area, QColor(colors.panel))
        first = self._cell_in(area, 0, 0)
        size = self._size_for(whole(int(counts.max())), first, 15 if first.height() > theme.px(30) else 11)
        gap = min(1.0, first.height() / 12)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        for true, predicted in np.argwhere(counts if len(counts) > 4 else counts >= 0).tolist():
            box, count = self._cell_in(area, true, predicted), int(counts[true, predicted])
            color = theme.class_color(ids[true]) if true == predicted else colors.muted
            if count:
                strength = 0.1 + (0.45 if size else 0.9) * shares[true, predicted]
                painter.fillRect(box.adjusted(gap, gap, -gap, -gap), faded(color, strength))
            if size:
                ink = colors.ink if count else colors.muted
                draw_text(painter, theme, box, whole(count), ink, Align.AlignHCenter, size)
        if self._size_for("", first):
            self._draw_margins(painter, counts, area, heading)

    def _draw_margins(self, painter: QPainter, counts: Ints, area: QRectF, heading: float) -> None:
        theme, px, colors = self.theme, self.theme.px, self.theme.colors
        classes, first, line = self.snapshot.dataset.classes, self._cell_in(area, 0, 0), self.theme.px(LINE)
        upright, size = heading != line, self._size_for("", first, 12) or SIZES[-1]
        down = theme.told_apart(classes, area.left() - px(8))
        across = theme.told_apart(classes, heading if upright else first.width())
        recall, precision = recall_and_precision(counts)
        decimals, unit = int(first.width() >= px(54)), " %" if first.width() >= px(36) else ""
        under = self._size_for(f"100{unit}", first, 12)

        def write(box: QRectF, text: str, color: str, align: Qt.AlignmentFlag, size: int = size) -> None:
            draw_text(painter, theme, box, text, color, align, size)

        names, shares = QRectF(0, 0, area.left() - px(7), line), QRectF(area.right(), 0, px(56), line)
        write(names.translated(0, area.top() - line), tr("True"), colors.muted, Align.AlignRight, 11)
        write(shares.translated(0, area.top() - line), tr("Recall"), colors.muted, Align.AlignRight, 11)
        if under:
            write(names.translated(0, area.bottom() + 2), tr("Precision"), colors.muted, Align.AlignRight, 11)
        for c in range(len(classes)):
            cell = self._cell_in(area, c, c)
            middle = cell.center().y() - line / 2
            write(names.translated(0, middle), down[c], colors.ink, Align.AlignRight)
            write(shares.translated(0, middle), percent(recall[c], decimals), colors.ink, Align.AlignRight)
            column = QRectF(cell.left(), area.bottom() + 2, cell.width(), line)
            if under:
                text = percent(precision[c], decimals).replace(" %", unit)
                write(column, text, colors.ink, Align.AlignHCenter, under)
            if upright:
                painter.save()
                painter.translate(cell.left(), area.top() - px(4))
                painter.rotate(-90)
                write(QRectF(0, 0, heading - px(4), cell.width()), across[c], colors.ink, Align.AlignLeft)
                painter.restore()
            else:
                column.moveBottom(area.top())
                write(column, across[c], colors.ink, Align.AlignHCenter)

    def draw_live(self, painter: QPainter) -> None:
        """The line above the columns, which reads out the cell under the pointer."""
        if self.counts is None:
            return
        theme, area, classes = self.theme, self._layout()[0], self.snapshot.dataset.classes
        box = QRectF(area.left(), theme.px(24), area.width(), theme.px(LINE))
        if self._near is None or self.exporting:
            draw_text(painter, theme, box, tr("Predicted"), theme.colors.muted, Align.AlignHCenter, 11)
            return
        true, predicted = self._near
        count = int(self.counts[true, predicted])
        text = f"{classes[true]} → {classes[predicted]}: {count:,} / {int(self.counts[true].sum()):,}"
        draw_text(painter, theme, QRectF(0, box.top(), self.width(), box.height()), text, theme.colors.ink)
        painter.setPen(pen(theme.colors.ink, 1.5))
        painter.setBrush(NO_BRUSH)
        painter.drawRect(self._cell_in(area, true, predicted))

    def hover(self, position: QPointF | None) -> None:
        self._near = None
        if (
            position is not None
            and self.counts is not None
            and (area := self._layout()[0]).contains(position)
        ):
            count, inside = len(self.counts), position - area.topLeft()
            true, predicted = inside.y() / area.height(), inside.x() / area.width()
            self._near = min(int(true * count), count - 1), min(int(predicted * count), count - 1)
        self.redraw()

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        self.hover(position)
        if self.is_test or self._near is None or isinstance(result := self.result, str):
            return None
        called = self.threshold.rows_called(result) if self.threshold else result.predicted
        self.select(np.flatnonzero((result.labels == self._near[0]) & (called == self._near[1])))
        return Drag(self.hover)
