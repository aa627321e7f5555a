"""The lecturer's bar. It waits below the slide's edge until the pointer or the keyboard comes to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtGui import QEnterEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from ldaviz.data.built_in import catalog
from ldaviz.gui.pages.pages import page_names
from ldaviz.gui.presentation.clicker import lesson_entries
from ldaviz.gui.presentation.lesson_card import LessonBar
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import Entries, as_caption, button, surface
from ldaviz.lessons.scenes import Source, first_state
from ldaviz.text.i18n import tr

REACH = 10  # the height of the invisible edge that calls it
LINGER_MS, GREETING_MS = 700, 2500


@guarded
class Strip(Panel):
    """It lies over its parent, so that nothing moves when it comes. Out of sight, its keys still work."""

    def __init__(self, session: Session, parent: QWidget, toggle_drawer: Callable[[], object]) -> None:
        super().__init__(session, "slide_strip", spacing=0)
        self.setParent(parent)
        self.is_up = False
        self._slide, px = parent, self.theme.px
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._sink)
        self.setStyleSheet(f"QPushButton {{ padding: {px(1)}px {px(7)}px; font-size: {px(12)}px; }}")
        self.box.setContentsMargins(0, px(REACH), 0, 0)
        bar = surface(Panel(session, across=True, spacing=4), "panel")
        bar.box.setContentsMargins(px(8), px(4), px(8), px(4))
        bar.add(
            self._menu_button("lessons", tr("Lessons"), "Alt+L", partial(lesson_entries, session)),
            self._menu_button("slide_data", tr("Data"), "Alt+D", self._data_entries),
            self._menu_button("slide_page", tr("Page"), "Alt+P", self._page_entries),
            _keyed_button("slide_controls", tr("Controls"), "Alt+C", toggle_drawer),
        )
        bar.box.addSpacing(px(4))
        bar.add(LessonBar(session), stretch=1000)
        bar.box.addStretch(1)
        bar.box.addSpacing(px(10))
        for command, text, spoken in (
            ("smaller", "A−", tr("Smaller type")),
            ("larger", "A+", tr("Larger type")),
            ("keys", "?", tr("Keys")),
            ("present", "Esc", tr("Stop presenting")),
        ):
            made = button(f"slide_{command}", text, spoken, partial(session.commanded.emit, command))
            made.setAccessibleName(spoken)
            bar.add(made)
        self.add(bar)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)
        if not session.synchronous:  # at first it shows where it lives
            self._rise(GREETING_MS)

    def _data_entries(self) -> Entries:
        def start(source: Source) -> None:
            self.session.requested.emit(first_state(source, {}))

        for name, entry in catalog.CATALOG.items():
            yield tr(entry.title), partial(start, name)
        place = self.session.state.lesson or getattr(self.session.store.interrupted_lesson, "lesson", None)
        held = {table.dataset.title: table for table in (place.tables if place else ())}
        for title, table in held.items():
            yield title, partial(start, table)
        yield from (entry for entry in self.session.own_files("tables") if entry[0] not in held)

    def _page_entries(self) -> Entries:
        for page, text in page_names().items():
            yield text, partial(self.session.set, page=page)

    def _menu_button(self, name: str, text: str, key: str, entries: Callable[[], Entries]) -> QWidget:
        """With Qt's own menu button, a shortcut leaves it pressed."""

        def pop_up() -> None:
            self._rise()
            menu.clear()
            for title, run in entries():
                menu.addAction(as_caption(title)).triggered.connect(lambda _=False, run=run: run())
            menu.popup(made.mapToGlobal(QPoint(0, -menu.sizeHint().height())))
            menu.setActiveAction(menu.actions()[0])

        made = _keyed_button(name, text, key, pop_up)
        menu = QMenu(made)
        return made

    def place(self) -> None:
        height = self.sizeHint().height()
        shown = height if self.is_up else self.theme.px(REACH)
        self.setGeometry(0, self._slide.height() - shown, self._slide.width(), height)
        self.raise_()

    def _rise(self, linger: int = LINGER_MS) -> None:
        self.is_up = True
        self.place()
        self._timer.start(linger)

    def _sink(self) -> None:
        focus = QApplication.focusWidget()
        has_menu = any(menu.isVisible() for menu in self.findChildren(QMenu))
        if self.underMouse() or has_menu or (focus is not None and self.isAncestorOf(focus)):
            self._timer.start(LINGER_MS)
        else:
            self.is_up = False
            self.place()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and self.isAncestorOf(new):
            self._rise()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._rise()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return super().event(event)


def _keyed_button(name: str, text: str, key: str, run: Callable[[], object]) -> QPushButton:
    shortcut = QKeySequence(key)
    made = button(name, text, shortcut.toString(QKeySequence.SequenceFormat.NativeText), run)
    made.setShortcut(shortcut)
    return made
