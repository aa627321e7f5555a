"""Colors and sizes. One color a concept, everywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication

from ldaviz.text.i18n import language
from ldaviz.text.names import told_apart

TEXT_SIZE = 13
CONTROLS_WIDTH, SIDE_WIDTH = 228, 300

# Okabe and Ito's color-blind safe colors first, less the one that resembles LDA's magenta.
_LIGHT_CLASSES = "#0072B2 #E69F00 #009E73 #D55E00 #56B4E9 #7A52C7 #8C613C #A3A31A #E58FB8 #1D3F73"
_DARK_CLASSES = "#3D9FE0 #F0B030 #2BC497 #F07A30 #A5DCFA #A98BEA #BC9068 #D6D65A #F2B3D0 #7080F0"


@dataclass(frozen=True)
class Colors:
    paper: str
    panel: str
    rule: str
    track: str
    ink: str  # text, and your direction
    muted: str
    lda: str
    pca: str
    between: str
    within: str
    alert: str
    notice: str  # the notices' background
    classes: tuple[str, ...]


LIGHT = Colors(
    paper="#FFFFFF",
    panel="#F5F6F8",
    rule="#D9DEE5",
    track="#D3D9E1",
    ink="#1B2330",
    muted="#5B6676",
    lda="#B4236F",
    pca="#5B6676",
    between="#6446C8",
    within="#8A5A26",
    alert="#B3261E",
    notice="#FFF8E6",
    classes=tuple(_LIGHT_CLASSES.split()),
)
DARK = Colors(
    paper="#14181F",
    panel="#1C222B",
    rule="#353E4B",
    track="#3D4756",
    ink="#EEF1F5",
    muted="#A5B0BF",
    lda="#FF74B8",
    pca="#A5B0BF",
    between="#B7A2FF",
    within="#D9B38C",
    alert="#FF8F85",
    notice="#322C1B",
    classes=tuple(_DARK_CLASSES.split()),
)


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    scale: float = 1.0  # above 1 when presenting
    class_colors: tuple[tuple[int, str], ...] = ()  # those that the user chose, each after its class's index

    @property
    def colors(self) -> Colors:
        return DARK if self.dark else LIGHT

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = TEXT_SIZE, bold: bool = False) -> QFont:
        return _font(self.px(size), bold, language())

    def text_width(self, text: str, size: float = TEXT_SIZE, bold: bool = False) -> int:
        return _width(text, self.px(size), bold, language())

    def told_apart(self, names: Sequence[str], width: float) -> list[str]:
        """Names in small type that will be cut to this width, in forms that still differ then."""
        widest = max(names, key=lambda name: self.text_width(name, 12), default="")
        return told_apart(names, max(3, int(len(widest) * width / self.text_width(widest, 12))))

    def concept_color(self, concept: str) -> str:
        """For words about "class1", "class2" and so on, or about one of the Colors."""
        if not concept.startswith("class"):
            return str(getattr(self.colors, concept))
        color = self.class_color(int(concept.removeprefix("class")) - 1)
        return color.darker(100 if self.dark else 115).name()

    def class_color(self, index: int) -> QColor:
        """A negative index is for points without a class."""
        palette = self.colors.classes
        if index < 0:
            return QColor(self.colors.muted)
        if self.class_colors and (chosen := dict(self.class_colors).get(index)):
            return QColor(chosen)
        if index < len(palette):
            return QColor(palette[index])
        lightness = (0.62 if self.dark else 0.36) + 0.07 * (index % 3)
        return QColor.fromHslF(index * 0.618034 % 1, 0.6, lightness).toRgb()


@cache
def _font(pixels: int, bold: bool, code: str) -> QFont:
    font = QFont(QGuiApplication.font())
    if code == "zh":  # otherwise the fallback may be a font with Japanese forms of the characters
        font.setFamilies([font.family(), "Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC"])
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that live numbers hold still
    return font


@lru_cache(maxsize=4096)
def _width(text: str, pixels: int, bold: bool, code: str) -> int:
    return QFontMetrics(_font(pixels, bold, code)).horizontalAdvance(text) + 2


def faded(color: QColor | str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result
