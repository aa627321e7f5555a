"""The colors and type of the paper figure."""

from dataclasses import dataclass, replace
from functools import cache

from PySide6.QtGui import QColor, QFont, QFontMetrics

from ldaviz.gui.appearance.theme import LIGHT, TEXT_SIZE, Colors, Theme

# Journals ask for Arial or Helvetica. The next two have the same widths, and the rest are for Chinese.
_FAMILIES = "Arial,Helvetica,Liberation Sans,Nimbus Sans,Microsoft YaHei,PingFang SC,Noto Sans CJK SC"
_COLORS = replace(LIGHT, ink="#000000", muted="#555555", rule="#D4D4D4")
_GRAYS = ("#000000", "#A0A0A0", "#585858")


@dataclass(frozen=True)
class PrintTheme(Theme):
    scale: float = 4.0  # so large that rounding to whole pixels moves nothing visibly
    grayscale: bool = False

    @property
    def colors(self) -> Colors:
        return _COLORS

    def font(self, size: float = TEXT_SIZE, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)

    def text_width(self, text: str, size: float = TEXT_SIZE, bold: bool = False) -> int:
        return QFontMetrics(self.font(size, bold)).horizontalAdvance(text) + 2

    def class_color(self, index: int) -> QColor:
        return QColor(_GRAYS[index % len(_GRAYS)]) if self.grayscale else super().class_color(index)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_FAMILIES.split(","))
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font
