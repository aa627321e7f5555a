"""Labels, buttons and rows. Labels are plain text, so that no name from a file is ever markup."""

import html
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QScrollArea, QSizePolicy, QWidget

from ldaviz.gui.appearance.theme import SIDE_WIDTH, Theme
from ldaviz.gui.runtime.guard import guarded

W = TypeVar("W", bound=QWidget)
Tone = Literal["ink", "muted", "lda", "pca", "between", "within", "alert"]
Type = Literal["body", "small", "strong", "heading", "prose", "giant"]
Kind = Literal["plain", "primary", "link", "tab", "section", "menu"]
Entries = Iterable[tuple[str, Callable[[], object]]]  # of a menu: what each says, and does

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def as_tip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows the text as it is."""
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def as_caption(text: str) -> str:
    """Buttons and menus take & to mark a shortcut key, and menus a tab to begin one."""
    return " ".join(text.replace("&", "&&").split())


def named(widget: W, name: str, spoken: str, tip: str = "") -> W:
    widget.setObjectName(name)
    widget.setAccessibleName(spoken)
    widget.setToolTip(as_tip(tip))
    return widget


def label(text: str = "", type: Type = "body", tone: Tone = "ink", tip: str = "", name: str = "") -> QLabel:
    return _styled(QLabel(), text, type, tone, tip, name)


def paragraph(text: str = "", type: Type = "small", tone: Tone = "muted", name: str = "") -> QLabel:
    result = label(text, type, tone, name=name)
    result.setWordWrap(True)
    result.setMinimumWidth(40)  # one long word must not widen the window
    return result


def elided(
    text: str = "", type: Type = "body", tone: Tone = "ink", tip: str = "", name: str = ""
) -> "Elided":
    return _styled(Elided(), text, type, tone, tip, name)


def live(theme: Theme, name: str, type: Type, tone: Tone, tip: str) -> QLabel:
    """A line of the side panel that changes with every frame. With a fixed size, it costs no layout."""
    result = label("", type, tone, tip, name)
    result.setFixedSize(theme.px(SIDE_WIDTH - 36), theme.px(40 if type == "giant" else 18))
    return result


L = TypeVar("L", bound=QLabel)


def _styled(widget: L, text: str, type: Type, tone: Tone, tip: str, name: str) -> L:
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("type", type)
    widget.setProperty("tone", tone)
    widget.setObjectName(name)
    widget.setToolTip(as_tip(tip))
    widget.setText(text)
    return widget


@guarded
class Elided(QLabel):
    """One line that takes the width it is given, and has the whole text in its tooltip if it must."""

    def __init__(self) -> None:
        super().__init__()
        self.full_text = ""
        self._tip = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        if text != self.full_text:
            self.full_text = text
            self._fit()

    def setToolTip(self, tip: str) -> None:
        self._tip = tip
        super().setToolTip(tip)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        shown = line = " ".join(self.full_text.splitlines())
        if self.isVisible():
            shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.width() + 1)
        super().setText(shown)
        super().setToolTip(self._tip if shown == line else as_tip(self.full_text) + self._tip)


def button(
    name: str, text: str, tip: str, run: Callable[[], object] | None, kind: Kind = "plain"
) -> QPushButton:
    result = named(QPushButton(as_caption(text)), name, text, tip)
    result.setProperty("kind", kind)
    result.setCursor(Qt.CursorShape.PointingHandCursor)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, the arrow keys still turn the line
    result.setAutoDefault(False)
    if run is not None:
        result.clicked.connect(lambda: run())
    return result


def row(*items: QWidget | None, spacing: int = 6, stretch: QWidget | None = None) -> QWidget:
    """Widgets side by side; None is a gap that stretches, as `stretch` and elided labels do."""
    result = QWidget()
    box = QHBoxLayout(result)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        else:
            box.addWidget(item, int(item is stretch or isinstance(item, Elided)))
    return result


def surface(widget: W, kind: Literal["panel", "raised", "notice", "rule"]) -> W:
    widget.setProperty("surface", kind)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


def rule(upright: bool = False) -> QWidget:
    line = surface(QWidget(), "rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


@guarded
class Scrolled(QScrollArea):
    """Scrolls up and down, and gives its content exactly its own width."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        content.setObjectName("content")
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def sizeHint(self) -> QSize:
        return QSize(200, 200)
