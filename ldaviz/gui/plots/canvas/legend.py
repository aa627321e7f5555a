"""The legend, in rows above a plot so that it covers no point."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.cloud import draw_marker
from ldaviz.gui.plots.canvas.ink import draw_text
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

MAX_ROWS = 5
LINE = 20


@dataclass(frozen=True)
class Entry:
    text: str
    class_id: int | None  # None has no marker
    hollow: bool = False
    color: str = ""  # if the user chose one


def class_entries(snapshot: Snapshot) -> list[Entry]:
    colors = {style.index: style.color for style in snapshot.state.class_styles}
    classes = zip(snapshot.dataset.classes, snapshot.class_ids, strict=True)
    return [Entry(name, i, color=colors.get(i, "")) for name, i in classes]


class Legend:
    """Names are shortened, and then counted, until they fit. `corner` is kept free in the first row.

    With `whole`, it takes more rows before it shortens a name.
    """

    def __init__(
        self,
        theme: Theme,
        entries: list[Entry],
        left: float,
        right: float,
        corner: float = 0,
        whole: bool = False,
    ) -> None:
        self.theme, self._left, self._right, self._corner = theme, left, right, corner
        self.rows = 1
        self.placed: list[tuple[Entry, QRectF]] = []
        if whole and self._flow(entries, int((right - left) / theme.scale) - 16, MAX_ROWS):
            return
        names = [entry.text for entry in entries]
        for widest, rows in ((260, 2), (150, 3), (110, 4), (70, MAX_ROWS)):
            texts = theme.told_apart(names, theme.px(widest))
            entries = [replace(entry, text=text) for entry, text in zip(entries, texts, strict=True)]
            if self._flow(entries, widest, rows):
                return
        shown = len(self.placed)
        while shown and not self._flow(
            [*entries[:shown], Entry(tr("and {count} more", count=len(entries) - shown), None)], 70, MAX_ROWS
        ):
            shown -= 1

    def _flow(self, entries: list[Entry], widest: int, rows: int) -> bool:
        px = self.theme.px
        self.placed, self.rows = [], 1
        x, right = self._left, self._right - self._corner
        for entry in entries:
            width = self.theme.text_width(entry.text, 12)
            width = width if entry.class_id is None else px(16) + min(width, px(widest))
            if x + width > right and self.placed:
                if self.rows == rows:
                    return False
                x, right, self.rows = self._left, self._right, self.rows + 1
            self.placed.append((entry, QRectF(x, px(LINE) * (self.rows - 1) + px(2), width, px(LINE))))
            x += width + px(12 if widest >= 150 else 6)
        return True

    def align(self) -> None:
        """Put several rows in columns, if they fit."""
        boxes, gap = [box for _, box in self.placed], self.theme.px(12)
        columns = math.ceil(len(boxes) / self.rows)
        widths = [max(box.width() for box in boxes[column::columns]) + gap for column in range(columns)]
        if self._left + sum(widths) - gap <= self._right:
            for index, box in enumerate(boxes):
                line, column = divmod(index, columns)
                box.moveTo(self._left + sum(widths[:column]), self.theme.px(LINE) * line + self.theme.px(2))

    def draw(self, painter: QPainter, top: float = 0) -> list[QRectF]:
        """Returns where the classes' entries are."""
        theme = self.theme
        for entry, place in self.placed:
            box = place.translated(0, top)
            if entry.class_id is not None:
                at = QPointF(box.left() + theme.px(6), box.center().y())
                draw_marker(painter, theme, entry.class_id, at, theme.px(9), hollow=entry.hollow)
                box.setLeft(box.left() + theme.px(16))
            draw_text(painter, theme, box, entry.text, theme.colors.ink)
        classes = (
            place for entry, place in self.placed if entry.class_id is not None and entry.class_id >= 0
        )
        return [place.translated(0, top) for place in classes]
