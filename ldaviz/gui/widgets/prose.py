"""Wrapped text with live values. It takes the room it is given, so new numbers cost no layout."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QResizeEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QSizePolicy, QWidget

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.runtime.guard import guarded

LINE_HEIGHT, GAP = 1.3, 0.25  # in ems
ZOOMS = tuple(1 - 0.05 * step for step in range(13))

Span = tuple[str, bool] | tuple[str, bool, str]  # text, whether it is bold, and any color of its own


@dataclass(frozen=True)
class Paragraph:
    runs: Sequence[Span]
    size: float
    color: str

    @property
    def text(self) -> str:
        return "".join(run[0] for run in self.runs)


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _laid_out(
    theme: Theme, paragraphs: Sequence[Paragraph], width: float, zoom: float = 1.0
) -> tuple[list[QTextLayout], int]:
    layouts: list[QTextLayout] = []
    top = 0.0
    for paragraph in paragraphs:
        font = theme.font(paragraph.size * zoom)
        layout, start, spans = QTextLayout(paragraph.text, font), 0, []
        for text, bold, *color in paragraph.runs:
            if bold:
                span = QTextLayout.FormatRange()
                span.start, span.length = start, _units(text)
                span.format.setFontWeight(QFont.Weight.Bold)
                if color:
                    span.format.setForeground(QColor(*color))
                spans.append(span)
            start += _units(text)
        layout.setFormats(spans)
        layout.setCacheEnabled(True)
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        em = font.pixelSize()
        top += GAP * em if layouts else 0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(width, em))
            line.setPosition(QPointF(0, top + em - line.ascent()))  # one baseline, whatever the script
            top += LINE_HEIGHT * em
        layout.endLayout()
        layouts.append(layout)
    return layouts, math.ceil(top)


def height_of(theme: Theme, paragraphs: Sequence[Paragraph], width: float) -> int:
    return _laid_out(theme, paragraphs, width)[1]


@guarded
class Prose(QWidget):
    """Text that does not fit is set smaller, never cut off."""

    def __init__(self, theme: Theme, name: str = "", centered: bool = False) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._theme, self._centered = theme, centered
        self.paragraphs: Sequence[Paragraph] = ()
        self._fitted: tuple[list[QTextLayout], int] | None = None

    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    def set_paragraphs(self, paragraphs: Sequence[Paragraph]) -> None:
        if paragraphs != self.paragraphs:
            self.paragraphs, self._fitted = paragraphs, None
            self.setAccessibleName(self.text())
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitted = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fitted is None:
            for zoom in ZOOMS:
                self._fitted = _laid_out(self._theme, self.paragraphs, self.width(), zoom)
                if self._fitted[1] <= self.height():
                    break
        assert self._fitted is not None
        layouts, height = self._fitted
        origin = QPointF(0, (self.height() - height) // 2 if self._centered else 0)
        with QPainter(self) as painter:
            for paragraph, layout in zip(self.paragraphs, layouts, strict=True):
                painter.setPen(QColor(paragraph.color))
                layout.draw(painter, origin)
