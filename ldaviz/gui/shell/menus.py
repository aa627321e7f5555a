"""Qt's menus and shortcuts, built from the table of actions."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMenu, QWidget

from ldaviz import lessons
from ldaviz.gui.documents.manager import clipboard_has_table
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.shell import actions
from ldaviz.gui.widgets.basic import as_caption
from ldaviz.text.i18n import tr

if TYPE_CHECKING:
    from ldaviz.gui.shell.window import MainWindow

Entries = Iterable[tuple[str, Callable[[], object]]]


@guarded
class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.menus = {name: QMenu(title, window) for name, title in actions.menu_titles().items()}
        self.actions: dict[str, tuple[actions.Action, QAction]] = {}
        for name, items in actions.table(window).items():
            menu = self.menus[name]
            menu.setObjectName(f"menu_{name}")
            own = [item for item in items if isinstance(item, actions.Action)]
            menu.aboutToShow.connect(partial(self._update, own, True))
            menu.aboutToHide.connect(partial(self._update, own, False))
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, str):
                    menu.addMenu(self.menus[item])
                else:
                    menu.addAction(self._build(item))
        for name in actions.MENU_BAR:
            window.menuBar().addMenu(self.menus[name])
        for name, entries in (
            ("recent", self._recent),
            ("screens", self._screens),
            ("lessons", self._lessons),
        ):
            self.menus[name].aboutToShow.connect(partial(self._fill, self.menus[name], entries))
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch_keys)

    def _watch_keys(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QAbstractSpinBox) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A number box claims every letter, Undo and Paste. Leave it only those that it has a use for."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.matches(actions.Standard.Paste):
            return clipboard_has_table()
        if event.matches(actions.Standard.Undo) or event.matches(actions.Standard.Redo):
            return not any(text.isModified() for text in watched.findChildren(QLineEdit))
        return event.modifiers() == Qt.KeyboardModifier.NoModifier and event.text().isalpha()

    def run(self, name: str) -> None:
        action = self.actions[name][0]
        if action.enabled():
            action.run()

    def discard(self) -> None:
        self._window.menuBar().clear()
        for _, made in self.actions.values():
            self._window.removeAction(made)
            made.setShortcuts([])
            made.setObjectName("")
        for menu in self.menus.values():
            menu.setObjectName("")
            menu.deleteLater()
        self.deleteLater()

    def _build(self, action: actions.Action) -> QAction:
        made = QAction(action.text, self, checkable=action.checked is not None)
        made.setObjectName(f"action_{action.name}")
        made.setShortcuts([QKeySequence(key) for key in action.keys])
        made.triggered.connect(lambda: self.run(action.name))
        self._window.addAction(made)  # so that its key works while presenting hides the menu bar
        self.actions[action.name] = (action, made)
        return made

    def _update(self, own: list[actions.Action], is_open: bool) -> None:
        """Only an open menu shows what is enabled; a key asks when it is pressed. So a drag pays nothing."""
        for action in own:
            made = self.actions[action.name][1]
            made.setEnabled(not is_open or action.enabled())
            made.setChecked(action.checked is not None and action.checked())

    def _fill(self, menu: QMenu, entries: Callable[[], Entries]) -> None:
        for old in menu.actions():
            if old.data() == "entry":
                menu.removeAction(old)
                old.deleteLater()
        first = next(iter(menu.actions()), None)
        listed = list(entries())
        for text, run in listed or [(tr("Nothing yet"), lambda: None)]:
            made = QAction(as_caption(text), menu, enabled=bool(listed))
            made.setData("entry")
            made.triggered.connect(lambda _=False, run=run: run())
            menu.insertAction(first, made)  # type: ignore[arg-type]

    def _recent(self) -> Entries:
        for path in map(Path, self._window.preferences.recent):
            yield f"{path.name}  ({path.parent.name})", partial(self._window.documents.open_path, path)

    def _screens(self) -> Entries:
        for screen in QGuiApplication.screens():
            size = screen.size()
            yield (
                f"{screen.name()}  {size.width()} × {size.height()}",
                partial(self._window.present_on, screen.name()),
            )

    def _lessons(self) -> Entries:
        for number, (name, title) in enumerate(lessons.titles().items(), 1):
            yield f"{number}. {title}", partial(self._start_lesson, name)

    def _start_lesson(self, name: str) -> None:
        self._window.documents.load(lessons.open_lesson(name))
