"""Writing a lesson, in the place of its card: a tab for each step, its words, and what can be added."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QTabBar, QWidget

from ldaviz import lessons
from ldaviz.gui.presentation import authoring
from ldaviz.gui.presentation.lesson_card import LessonBar, LessonCard
from ldaviz.gui.presentation.step_form import StepForm
from ldaviz.gui.presentation.step_menus import add_item, list_panels
from ldaviz.gui.presentation.step_zoom import StepZoom
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import as_caption, as_tip, button, named, row, rule, surface
from ldaviz.gui.widgets.section import Lazy
from ldaviz.lessons import drafts
from ldaviz.lessons.from_toml import MAX_LINE
from ldaviz.lessons.lesson import runs
from ldaviz.lessons.typeset import Typesetting, typesetting
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

TAB_WIDTH = 110
WATCH_MS = 200  # how often it looks whether the view has changed; zooming tells nobody


def lesson_panel(session: Session) -> QWidget:
    """Above the plots, outside a presentation: the lesson's card or its editor."""
    whole, px = Panel(session, spacing=0), session.theme.px
    card = When(session, lambda _: not authoring.is_editing(session))
    card.box.setSpacing(0)
    card.add(bar := LessonBar(session), LessonCard(session))
    bar.box.setContentsMargins(px(14), px(6), px(10), 0)
    whole.add(card, Lazy(session, lambda _: authoring.is_editing(session), LessonEditor), rule())
    StepZoom(session, whole)
    return whole


class LessonEditor(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "lesson_editor", spacing=4)
        px, colors = self.theme.px, self.theme.colors
        surface(self, "panel").box.setContentsMargins(px(12), px(6), px(10), px(6))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setStyleSheet(
            f"""QPushButton {{ padding: {px(1)}px {px(7)}px; font-size: {px(12)}px; }}
            QPushButton[kind="menu"] {{ padding-right: {px(22)}px; }}
            QLineEdit {{ padding: {px(1)}px {px(2)}px; color: {colors.muted}; }}
            QLineEdit:!hover:!focus {{ border-color: transparent; background: transparent; }}
            QTabBar::tab {{ border: none; border-bottom: {px(2)}px solid transparent; color: {colors.muted};
                padding: {px(3)}px {px(6)}px; font-size: {px(12)}px; }}
            QTabBar::tab:selected {{ color: {colors.ink}; border-bottom-color: {colors.ink}; }}
            QTabBar QToolButton {{ background: {colors.panel}; border: none; }}"""
        )
        self._form = StepForm(session)
        self._title = named(QLineEdit(maxLength=MAX_LINE), "lesson_name", tr("The lesson’s title"))
        self._title.setAcceptDrops(False)
        self._title.textEdited.connect(
            lambda text: self._form.change("lesson", partial(drafts.with_title, text=text))
        )
        self._tabs = self._tab_bar()
        self._update = button(
            "update_step",
            tr("Update step"),
            tr("The step takes the view as it is now. Click its tab to return to the view that it has."),
            partial(authoring.update_step, session),
        )
        command = session.commanded.emit
        self.add(
            row(
                self._title,
                button("preview_step", tr("Preview"), tr("Presents this step. Esc returns."),
                       partial(authoring.preview, session)),
                button("save_lesson", tr("Save"), tr("One file holds the lesson and all its data."),
                       partial(command, "save")),
                button("finish_editing", tr("Done"), tr("Closes the editor."),
                       partial(authoring.finish, session)),
                spacing=px(4), stretch=self._title,
            ),
            row(
                self._tabs,
                button("add_step", "+ " + tr("Add this view"), tr("Add this view as a step"),
                       partial(command, "add_step"), "primary"),
                spacing=px(4), stretch=self._tabs,
            ),
            self._form,
            row(
                self._menu("step_values", tr("Live value"), self._form.list_values),
                self._menu("step_additions", tr("Add"), self._form.list_additions),
                self._menu("step_panels", tr("On the slide"), self._list_panels),
                None,
                self._update,
                self._menu("step_commands", tr("Step"), self._list_commands),
                spacing=px(4),
            ),
        )  # fmt: skip
        watch = QTimer(self, interval=WATCH_MS)
        watch.timeout.connect(self._watch)
        watch.start()

    def _tab_bar(self) -> QTabBar:
        tabs = named(QTabBar(), "step_tabs", tr("Steps"), tr("Drag a step to move it."))
        tabs.setMovable(True)
        tabs.setExpanding(False)
        tabs.setDrawBase(False)
        tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # PageDown and PageUp go through the steps
        tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tabs.tabBarClicked.connect(self._choose)
        tabs.tabMoved.connect(lambda: self._move(tabs.currentIndex()))
        return tabs

    def _choose(self, index: int) -> None:
        if index >= 0:
            authoring.go_to(self.session, partial(drafts.at_entry, index=index))

    def _move(self, index: int) -> None:
        authoring.go_to(self.session, partial(drafts.moved_to, index=index))

    def _menu(self, name: str, text: str, fill: Callable[[QMenu], object]) -> QWidget:
        def refill() -> None:
            for inner in menu.findChildren(QMenu):
                inner.clear()
                inner.deleteLater()
            menu.clear()
            fill(menu)

        made = button(name, text, "", None, "menu")
        made.setMenu(menu := QMenu(made))
        menu.aboutToShow.connect(refill)
        return made

    def _list_panels(self, menu: QMenu) -> None:
        if (step := lessons.step_at(self.session.state.lesson)) is not None:
            list_panels(menu, step, self.session.settled, self._form.write)

    def _list_commands(self, menu: QMenu) -> None:
        index, count = self._tabs.currentIndex(), self._tabs.count()
        go_to = partial(authoring.go_to, self.session)
        for name, text, run, is_possible in (
            ("move_step_back", tr("Move earlier"), partial(self._move, index - 1), index > 0),
            ("move_step_on", tr("Move later"), partial(self._move, index + 1), index < count - 1),
            ("duplicate_step", tr("Duplicate"), partial(go_to, drafts.duplicated), True),
            ("delete_step", tr("Delete"), partial(go_to, drafts.without_step), count > 1),
        ):
            add_item(menu, name, text, run)
            menu.actions()[-1].setEnabled(is_possible)

    def _watch(self) -> None:
        if self.isVisible() and not self.discarded:
            self._update.setEnabled(authoring.has_changed(self.session))

    def key(self, snapshot: Snapshot) -> object:
        return self.session.state.lesson, self.session.in_gesture or snapshot

    def refresh(self, snapshot: Snapshot) -> None:
        if (place := self.session.state.own_lesson) is None or not authoring.is_editing(self.session):
            return
        self.ready(typesetting(("J",)), Typesetting.lines)  # so that no key waits for the typesetter to load
        lesson, firsts, tabs = lessons.lesson_at(place), drafts.first_steps(place), self._tabs
        if self._title.text().split() not in (
            str(lesson.title).split(),
            [] if self._title.hasFocus() else None,
        ):
            self._title.setText(str(lesson.title))
        with QSignalBlocker(tabs):
            while tabs.count() != len(firsts):
                tabs.addTab("") if tabs.count() < len(firsts) else tabs.removeTab(0)
            for index, first in enumerate(firsts):
                title = "".join(run.text for run in runs(str(lesson.steps[first].title), lambda _: "…"))
                short = tabs.fontMetrics().elidedText(
                    title, Qt.TextElideMode.ElideRight, self._tab_room(firsts)
                )
                tabs.setTabText(index, as_caption(f"{index + 1} {short}"))
                tabs.setTabToolTip(index, as_tip(title))
            tabs.setCurrentIndex(drafts.entry_index(place))
        self._update.setEnabled(authoring.has_changed(self.session))

    def _tab_room(self, firsts: list[int]) -> int:
        """For a title. With many steps there is room only for their numbers."""
        px = self.theme.px
        room = min(px(TAB_WIDTH), self._tabs.width() // len(firsts) - px(28))
        return room if room > px(30) else 0
