"""The main window. A change of language, theme or mode builds its content anew around the same Session."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QByteArray, QEvent, QLibraryInfo, QSize, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QIcon,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget

from ldaviz.gui.appearance.style import apply_theme
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.dialogs.dialog import as_title
from ldaviz.gui.documents.manager import Documents, file_in
from ldaviz.gui.pages.explore import turn_by, turn_in_space
from ldaviz.gui.plots.cloud_plot import CloudPlot
from ldaviz.gui.presentation.slide_layout import SlideLayout
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.preferences import PanelLayout, Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import discard
from ldaviz.gui.shell.explorer_layout import explorer_layout
from ldaviz.gui.shell.menus import Menus
from ldaviz.gui.shell.tab_order import arrange_tab_order
from ldaviz.model.state import State
from ldaviz.text import i18n
from ldaviz.text.resources import RESOURCES

if TYPE_CHECKING:
    from ldaviz.gui.export.commands import Exports

Key = Qt.Key
LEAST_SIZE, USUAL_SIZE = (640, 400), (1280, 800)
FRAME = QSize(16, 40)  # about what the system draws around a window; it is not known until one shows
TURNS = {Key.Key_Left: 1, Key.Key_Up: 1, Key.Key_Right: -1, Key.Key_Down: -1}
SLIDE_SIZE = QSize(880, 614)  # at which its type is that of the explorer; it grows with the screen
TYPE_STEPS = range(-3, 3)


@guarded
class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(
        self,
        state: State,
        preferences: Preferences,
        build_menus: Callable[[Self], Menus],
        synchronous: bool = False,
    ) -> None:
        super().__init__()
        self.preferences = preferences
        self._build_menus: Callable[[], Menus] = partial(build_menus, self)
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = Theme(self.preferences.get("dark", system_is_dark))
        self.session = Session(state, theme, PanelLayout(self.preferences), synchronous)
        self.session.setParent(self)
        self.documents = Documents(self, self.session, self.preferences)
        self._translator = QTranslator(self)
        self._translate_qt()
        self.menus = self._build_menus()
        self._blank: QWidget | None = None
        self._windowed_geometry = QByteArray()
        self._title: object = None
        self._may_close = False
        self.setObjectName("ldaviz")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(*LEAST_SIZE)
        self._restore_geometry()
        self.session.commanded.connect(lambda name: self.menus.run(name))
        self.session.refreshed.connect(self._show_title)
        self._build()

    def is_idle(self) -> bool:
        """Whether nothing waits to be computed or drawn."""
        return self.session.is_idle()

    @cached_property
    def exports(self) -> "Exports":
        from ldaviz.gui.export.commands import Exports

        return Exports(self.documents)

    def _restore_geometry(self) -> None:
        """On a screen too small for its size, the window starts maximized."""
        stored = self.preferences.get("geometry", "").encode(errors="ignore")
        if not self.restoreGeometry(QByteArray.fromBase64(stored)):
            self.resize(*USUAL_SIZE)
        room = self.screen().availableGeometry()
        fitting = self.size().boundedTo(room.size() - FRAME)
        if self.preferences.persistent and fitting != self.size() and not self.isMaximized():
            self.resize(fitting)
            self.move(room.topLeft())
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _translate_qt(self) -> None:
        """Qt has its own catalog for its file dialog, its standard buttons and the menus of text boxes."""
        QGuiApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if i18n.language() == "zh" and self._translator.load("qtbase_zh_CN", folder):
            QGuiApplication.installTranslator(self._translator)

    def _build(self) -> None:
        session = self.session
        if (old := self.takeCentralWidget()) is not None:
            discard(old)
        session.theme = replace(session.theme, scale=self._slide_scale() if session.presenting else 1.0)
        session.layout.folding.fit(self.width(), self.height())
        apply_theme(self, session.theme)
        self.menuBar().setHidden(session.presenting)
        self.setCentralWidget(
            content := SlideLayout(session)
            if session.presenting
            else explorer_layout(session, self.menus.menus)
        )
        content.show()
        session.refresh()
        (self.findChild(QWidget, "scatter") or self).setFocus()

    def _show_title(self) -> None:
        session, document = self.session, self.session.store.document
        name = document.path.name if document.path else session.snapshot.source.title
        if self._title != (name, modified := self.documents.is_modified):
            self._title = (name, modified)
            self.setWindowTitle(f"{as_title(name)}[*] – ldaviz")
            self.setWindowModified(modified)

    def set_language(self, code: str) -> None:
        i18n.set_language(code)
        self.preferences.set("language", code)
        self._translate_qt()
        self.menus.discard()
        self.menus = self._build_menus()
        self.session.messages.current = None
        self.session.rederive()
        self._build()
        self.documents.offer_recovery()

    def toggle_dark(self) -> None:
        self.session.theme = replace(self.session.theme, dark=not self.session.theme.dark)
        self.preferences.set("dark", self.session.theme.dark)
        self._build()

    @property
    def _type_size(self) -> int:
        size = self.preferences.get("type_size", 0)
        return size if size in TYPE_STEPS else 0

    def _slide_scale(self) -> float:
        room = min(self.width() / SLIDE_SIZE.width(), self.height() / SLIDE_SIZE.height())
        return round(20 * room * 1.1**self._type_size) / 20

    def show_slides(self, presenting: bool) -> None:
        """The presentation's layout, at the window's present size."""
        self.session.presenting = presenting
        self._build()

    def toggle_presenting(self) -> None:
        if not self.session.presenting:
            self.present_on(self.preferences.get("screen", ""))
            return
        if self._blank is not None:
            self.toggle_blank()
        self.showNormal()
        self.restoreGeometry(self._windowed_geometry)
        self.show_slides(False)

    def present_on(self, name: str) -> None:
        screen = next((each for each in QGuiApplication.screens() if each.name() == name), self.screen())
        if name:
            self.preferences.set("screen", name)
        if self.session.presenting:
            self.showNormal()
        else:
            self._windowed_geometry = self.saveGeometry()
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.show_slides(True)
        self.showFullScreen()

    def resize_type(self, steps: int) -> None:
        if self.session.presenting and (size := self._type_size + steps) in TYPE_STEPS:
            self.preferences.set("type_size", size)
            self._build()

    def toggle_blank(self) -> None:
        if self._blank is None:
            self._blank = QWidget(self, styleSheet="background: black")
            self._blank.setObjectName("blank")
            self._blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            self._blank.setGeometry(0, 0, 16384, 16384)
            self._blank.show()
        else:
            discard(self._blank)
            self._blank = None

    def back(self) -> None:
        """Esc undoes the innermost mode."""
        session, state = self.session, self.session.state
        if self._blank is not None:
            self.toggle_blank()
        elif session.presenting:
            self.toggle_presenting()
        elif (job := session.scheduler.cancel_shown_job()) is not None:
            session.messages.confirm(i18n.tr("Cancelled: {task}", task=job.title))
        elif state.tool != "turn":
            session.set(tool="turn")
        else:
            session.set(selection=None, mistakes=False)
            session.messages.tell(None)

    def zoom(self, factor: float | None) -> None:
        """None fits all points."""
        for plot in self.findChildren(CloudPlot):
            if plot.isVisibleTo(self) and plot.isEnabled():
                plot.fit() if factor is None else plot.zoom(factor)

    def show_keys(self) -> None:
        from ldaviz.gui.dialogs.help import KeysDialog

        if (shown := self.findChild(QDialog, "keys_dialog")) is not None and shown.isVisible():
            shown.close()
        else:
            KeysDialog(self, self.menus.menus).show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (turn := TURNS.get(Key(event.key()))) is None:
            super().keyPressEvent(event)
        elif self.session.settled.wall is not None:
            turn_in_space(self.session, event)
        else:
            turn_by(self.session, turn * (10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1))

    def focusNextPrevChild(self, next: bool) -> bool:
        arrange_tab_order(self.centralWidget() or self)
        return super().focusNextPrevChild(next)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.session.presenting:
            QTimer.singleShot(0, self, self._refit_slide)
        elif self.session.layout.folding.fit(self.width(), self.height()):
            self.session.refresh()

    def _refit_slide(self) -> None:
        if self.session.presenting and self._slide_scale() != self.session.theme.scale:
            self._build()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if file_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, a file manager deletes the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := file_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.documents.open_path(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close and not self.documents.saving.can_close():
            event.ignore()
            if not any(dialog.isModal() and dialog.isVisible() for dialog in self.findChildren(QDialog)):
                self.documents.saving.before_closing(self._close_anyway)
            return
        geometry = self._windowed_geometry if self.session.presenting else self.saveGeometry()
        self.preferences.set("geometry", bytes(geometry.toBase64().data()).decode())
        self.session.layout.save()
        self.session.close()
        self.documents.unsaved.discard_all()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.closed.emit()

    def _close_anyway(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # Qt ignores a close from within a close

    def dispose(self) -> None:
        """End without asking, where no event loop will run. Unsaved points wait for the next start."""
        self.documents.unsaved.abandon()
        self.session.close()
        self.hide()
        self.deleteLater()
        QGuiApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QGuiApplication.processEvents()
