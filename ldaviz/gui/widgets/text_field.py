"""A box for one paragraph of plain text, which wraps and grows with it."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from ldaviz.gui.appearance.theme import TEXT_SIZE, Theme
from ldaviz.gui.runtime.guard import guarded

Key = Qt.Key
MOST_LINES = 4


@guarded
class TextField(QPlainTextEdit):
    """`typed` is called when the user changes the text. Undo and the clicker's keys stay the window's."""

    entered = Signal()  # by the Enter key, where that starts no new line

    def __init__(
        self,
        theme: Theme,
        hint: str,
        typed: Callable[[], object],
        size: int = TEXT_SIZE,
        bold: bool = False,
        takes_lines: bool = False,
    ) -> None:
        super().__init__()
        self._takes_lines, colors = takes_lines, theme.colors
        self._line_height = math.ceil(1.42 * theme.px(size))  # of Chinese too
        self.setPlaceholderText(hint)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setMinimumWidth(theme.px(60))
        self.document().setDocumentMargin(theme.px(3))
        self.setStyleSheet(
            f"""QPlainTextEdit {{ background: {colors.paper}; border: 1px solid {colors.rule};
                border-radius: {theme.px(5)}px; font-size: {theme.px(size)}px;
                font-weight: {"bold" if bold else "normal"};
                selection-background-color: {colors.track}; selection-color: {colors.ink}; }}
            QPlainTextEdit:focus {{ border-color: {colors.ink}; }}"""
        )
        self.textChanged.connect(typed)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def text(self) -> str:
        return self.toPlainText()

    def show_text(self, text: str) -> None:
        if text != self.text():
            with QSignalBlocker(self):
                self.setPlainText(text)
                self.moveCursor(self.textCursor().MoveOperation.End)

    def _fit(self) -> None:
        lines = round(self.document().size().height())  # this widget's layout counts in lines
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if lines > MOST_LINES else policy.ScrollBarAlwaysOff
        )
        margins = round(2 * self.document().documentMargin()) + 4
        self.setFixedHeight(min(max(lines, 1), MOST_LINES) * self._line_height + margins)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(source.text() if self._takes_lines else " ".join(source.text().splitlines()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Return, Key.Key_Enter) and not self._takes_lines:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
            event.accept()  # an arrow key at the end of the text must not turn the line

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            standard = QKeySequence.StandardKey
            is_clicker = event.key() in (Key.Key_PageDown, Key.Key_PageUp)
            if is_clicker or event.matches(standard.Undo) or event.matches(standard.Redo):
                event.ignore()
                return True
        return super().event(event)
