"""The formula of J, typeset, with the live numbers in it."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from ldaviz.gui.plots.canvas.ink import pen
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import significant

# A run of text and its style: i italic, b bold, r roman, ^ raised, _ lowered.
Run = tuple[str, str]
Term = list[Run] | tuple[list[Run], list[Run]]  # on the line, or a fraction
SIZE, LINE = 17, 58


def _quadratic(subscript: str) -> list[Run]:
    return [("w", "b"), ("T", "^"), ("S", "i"), (subscript, "_"), ("w", "b")]


def _of_class(symbol: str, index: int) -> list[Run]:
    return [(symbol, "i"), (str(index), "_")]


def _numbers(above: float, below: float, result: float) -> list[Term]:
    fraction = ([(significant(above), "r")], [(significant(below), "r")])
    return [[(" = ", "r")], fraction, [(f" = {significant(result)}", "r")]]


class Formula(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "w is your direction, of length 1. Sb is the scatter between the classes, and Sw that "
            "within them."
        )
        super().__init__(context, "formula", tip)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        if self.in_panel:
            self.setFixedHeight(self.theme.px(LINE * len(self._lines()) + 4))

    def _lines(self) -> list[list[Term]]:
        direction = self.snapshot.direction
        found = direction.criterion
        name: list[Run] = [("J", "i"), (" = ", "r")]
        lines = [[name, (_quadratic("b"), _quadratic("w")), *_numbers(found.between, found.within, found.j)]]
        if found.textbook is not None and (parts := direction.textbook_parts):
            gap = [("(", "r"), *_of_class("m", 0), ("−", "r"), *_of_class("m", 1), (")", "r"), ("2", "^")]
            spread = [*_of_class("s", 0), ("2", "^"), ("+", "r"), *_of_class("s", 1), ("2", "^")]
            lines.append([(gap, spread), *_numbers(*parts, found.textbook)])
        return lines

    def _font(self, style: str) -> QFont:
        font = QFont(["Cambria", "STIX Two Text", "Times New Roman", "DejaVu Serif", "serif"])
        font.setPixelSize(self.theme.px(SIZE * (0.68 if style in "^_" else 1)))
        font.setItalic(style == "i")
        font.setBold(style == "b")
        return font

    def _width(self, term: Term) -> float:
        if isinstance(term, tuple):
            return max(map(self._width, term)) + self.theme.px(4)
        return sum(QFontMetricsF(self._font(style)).horizontalAdvance(text) + 0.5 for text, style in term)

    def _write(self, painter: QPainter, runs: list[Run], x: float, baseline: float) -> None:
        painter.setPen(QColor(self.theme.colors.ink))
        for text, style in runs:
            painter.setFont(self._font(style))
            painter.drawText(
                QPointF(x, baseline + self.theme.px(SIZE) * {"^": -0.38, "_": 0.2}.get(style, 0)), text
            )
            x += self._width([(text, style)])

    def still_key(self) -> object:
        return None

    def draw_live(self, painter: QPainter) -> None:
        em, lines = self.theme.px(SIZE), self._lines()
        # Sized for the widest numbers, so that the type holds still under a drag.
        widest = max(
            sum(map(self._width, [*line[:-3], *_numbers(0.8888, 0.8888, 0.88888)])) for line in lines
        )
        zoom = min((self.width() - 16) / widest, self.height() / self.theme.px(LINE * len(lines)))
        painter.save()
        painter.translate(8, (self.height() - zoom * self.theme.px(LINE * len(lines))) / 2)
        painter.scale(zoom, zoom)
        for index, line in enumerate(lines):
            x, axis = 0.0, self.theme.px(LINE * (index + 0.5))
            for term in line:
                width = self._width(term)
                if isinstance(term, tuple):
                    for runs, baseline in zip(term, (axis - 0.45 * em, axis + 1.15 * em), strict=True):
                        self._write(painter, runs, x + (width - self._width(runs)) / 2, baseline)
                    painter.setPen(pen(self.theme.colors.ink, self.theme.scale))
                    painter.drawLine(QPointF(x, axis), QPointF(x + width, axis))
                else:
                    self._write(painter, term, x, axis + 0.31 * em)
                x += width
        painter.restore()
