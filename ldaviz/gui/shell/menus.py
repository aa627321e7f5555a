"""Qt's menus and shortcuts, built from the table of actions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMainWindow, QMenu, QWidget

from ldaviz.gui.documents.manager import clipboard_has_table
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.widgets.basic import Entries, as_caption
from ldaviz.text.i18n import tr

Standard = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | Standard, ...] = ()
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None


# A menu holds actions, the names of other menus, and None for a dividing line. A function gives the entries
# that come first in it, each time it opens.
Item = Action | str | Callable[[], Entries] | None


@guarded
class Menus(QObject):
    def __init__(self, window: QMainWindow, titles: dict[str, str], table: dict[str, list[Item]]) -> None:
        super().__init__(window)
        self._window = window
        self.menus = {name: QMenu(title, window) for name, title in titles.items()}
        self.actions: dict[str, tuple[Action, QAction]] = {}
        for name, items in table.items():
            menu = self.menus[name]
            menu.setObjectName(f"menu_{name}")
            own = [item for item in items if isinstance(item, Action)]
            menu.aboutToShow.connect(partial(self._update, own, True))
            menu.aboutToHide.connect(partial(self._update, own, False))
            for item in items:
                if item is None:
                    menu.addSeparator()
                elif isinstance(item, str):
                    menu.addMenu(self.menus[item])
                elif isinstance(item, Action):
                    menu.addAction(self._build(item))
                else:
                    menu.aboutToShow.connect(partial(self._fill, menu, item))
        for name in table:
            if not any(name in items for items in table.values()):
                window.menuBar().addMenu(self.menus[name])
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch_keys)

    def _watch_keys(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QAbstractSpinBox) and new.window() is self._window:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A number box claims every letter, Undo and Paste. Leave it only those that it has a use for."""
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.matches(Standard.Paste):
            return clipboard_has_table()
        if event.matches(Standard.Undo) or event.matches(Standard.Redo):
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

    def _build(self, action: Action) -> QAction:
        made = QAction(action.text, self, checkable=action.checked is not None)
        made.setObjectName(f"action_{action.name}")
        made.setShortcuts([QKeySequence(key) for key in action.keys])
        made.triggered.connect(lambda: self.run(action.name))
        self._window.addAction(made)  # so that its key works while presenting hides the menu bar
        self.actions[action.name] = (action, made)
        return made

    def _update(self, own: list[Action], is_open: bool) -> None:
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
