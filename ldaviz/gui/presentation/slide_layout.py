"""The window's content while presenting: the plots, and beside them only what the step needs."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ldaviz import lessons
from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import catalog
from ldaviz.gui.appearance.theme import SIDE_WIDTH
from ldaviz.gui.pages.pages import page_names, pages
from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.panels.data_controls import parameter_control
from ldaviz.gui.panels.matrices import MOST_AS_NUMBERS
from ldaviz.gui.panels.notice_lines import Notices
from ldaviz.gui.panels.sides import padded, readout, side
from ldaviz.gui.presentation.lesson_card import LessonBar, LessonCard, lesson_entries
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import Entries, as_caption, button, row, rule, surface
from ldaviz.gui.widgets.section import Lazy
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS
from ldaviz.model.state import BuiltIn, State
from ldaviz.text.i18n import tr

BUTTONS = ("new_sample", "edit_points", "sweep", "reveal")  # neighbors among these share a row
MOST_BESIDE_COMPARISON = 5  # sliders
MOST_BELOW = 3  # controls
MATRICES = {"within", "between", "total", "matrices"}
WIDE_SIDE = 360

Names = tuple[str, ...]


def _parameters(state: State) -> dict[str, Setting]:
    if not isinstance(state.source, BuiltIn):
        return {}
    return {parameter.key: parameter for parameter in catalog.CATALOG[state.source.name].parameters}


def _needs(state: State) -> tuple[Names, Names]:
    """The readouts and the controls: a step's own, or else as many as the smallest screen holds."""
    parameters = _parameters(state)
    if (step := lessons.step_at(state.lesson)) is not None:
        return step.readouts, tuple(name for name in step.controls if name in CONTROLS or name in parameters)
    sliders = tuple(key for key in parameters if key != "seed")
    if not sliders:
        return ("separation", "comparison"), ("standardize", "regions", "feature_arrows", "edit_points")
    has_room = len(sliders) <= MOST_BESIDE_COMPARISON
    return ("separation", "comparison") if has_room else ("separation",), sliders


def _width(snapshot: Snapshot) -> int:
    """Matrices of three or four features need more, to show their numbers and names whole."""
    has_matrices = not MATRICES.isdisjoint(_needs(snapshot.state)[0])
    return WIDE_SIDE if has_matrices and 2 < len(snapshot.dataset.features) <= MOST_AS_NUMBERS else SIDE_WIDTH


def _controls(session: Session, state: State) -> Iterator[QWidget]:
    parameters = _parameters(state)
    for are_buttons, names in groupby(_needs(state)[1], BUTTONS.__contains__):
        widgets = [
            parameter_control(session, parameters[name]) if name in parameters else CONTROLS[name](session)
            for name in names
        ]
        yield from [row(*widgets)] if are_buttons else widgets


def _fits_below(state: State) -> bool:
    """The pages with several plots across need the whole width more than a few controls do."""
    readouts, controls = _needs(state)
    return not readouts and state.page != "explore" and len(controls) <= MOST_BELOW


def _is_exploring(state: State) -> bool:
    return state.lesson is None and state.page == "explore"


class _Changing(Panel):
    """A row that is filled anew whenever other controls or readouts are needed."""

    follows_turns = False

    def __init__(self, session: Session, fill: Callable[[Panel, Snapshot], None], spacing: int) -> None:
        super().__init__(session, across=True, spacing=spacing)
        self._fill = fill

    def key(self, snapshot: Snapshot) -> object:
        state = snapshot.state
        return _needs(state), _parameters(state), _fits_below(state), _is_exploring(state), _width(snapshot)

    def refresh(self, snapshot: Snapshot) -> None:
        self.clear()
        self._fill(self, snapshot)


def _fill_side(panel: Panel, snapshot: Snapshot) -> None:
    readouts, controls = _needs(snapshot.state)
    if not (readouts or controls) or _fits_below(snapshot.state):
        return
    content = padded(Panel(panel.session), top=8, bottom=6)
    for name in readouts:
        content.add(readout(name, panel.session), stretch=100 if VIEWS[name].role else 0)
    if readouts and controls:
        content.add(rule())
    content.add(*_controls(panel.session, snapshot.state))
    panel.add(rule(upright=True), side(content, _width(snapshot)))


def _fill_below(panel: Panel, snapshot: Snapshot) -> None:
    if _fits_below(snapshot.state):
        panel.add(*_controls(panel.session, snapshot.state), stretch=1)
    elif _is_exploring(snapshot.state):
        panel.add(CONTROLS["whiten"](panel.session), CONTROLS["collapse"](panel.session), stretch=1)


def _fill_strip(panel: Panel, snapshot: Snapshot) -> None:
    if _is_exploring(snapshot.state):
        panel.add(*(CONTROLS[name](panel.session) for name in ("sweep", "reveal")))


def _menu_button(name: str, text: str, key: str, entries: Callable[[], Entries]) -> QWidget:
    shortcut = QKeySequence(key)
    result = button(name, text, shortcut.toString(QKeySequence.SequenceFormat.NativeText), None, "menu")
    menu = QMenu(result)

    def fill() -> None:
        if menu.isEmpty():
            for title, run in entries():
                menu.addAction(as_caption(title)).triggered.connect(lambda _=False, run=run: run())
        menu.setActiveAction(menu.actions()[0])

    menu.aboutToShow.connect(fill)
    result.setMenu(menu)
    result.setShortcut(shortcut)
    return result


def _strip(session: Session) -> QWidget:
    """Small, since it is for the lecturer and not for the room."""

    def data_entries() -> Entries:
        for name, entry in catalog.CATALOG.items():
            yield tr(entry.title), partial(start, name)

    def page_entries() -> Entries:
        for page, text in page_names().items():
            yield text, partial(session.set, page=page)

    def start(name: str) -> None:
        session.requested.emit(edits.start(name))

    strip, px = surface(Panel(session, "slide_strip", across=True, spacing=4), "panel"), session.theme.px
    strip.box.setContentsMargins(px(8), px(3), px(8), px(3))
    strip.setStyleSheet(
        f"QPushButton {{ padding: {px(1)}px {px(7)}px; font-size: {px(12)}px; }}"
        f'QPushButton[kind="menu"] {{ padding-right: {px(16)}px; }}'
    )
    strip.add(
        _menu_button("lessons", tr("Lessons"), "Alt+L", partial(lesson_entries, session)),
        _menu_button("slide_data", tr("Data"), "Alt+D", data_entries),
        _menu_button("slide_page", tr("Page"), "Alt+P", page_entries),
    )
    strip.box.addSpacing(px(4))
    strip.add(_Changing(session, _fill_strip, 4))
    strip.add(LessonBar(session), stretch=1000)
    strip.box.addStretch(1)
    strip.box.addSpacing(px(10))
    for command, text, spoken in (
        ("smaller", "A−", tr("Smaller type")),
        ("larger", "A+", tr("Larger type")),
        ("keys", "?", tr("Keys")),
        ("present", "Esc", tr("Stop presenting")),
    ):
        made = button(f"slide_{command}", text, spoken, partial(session.commanded.emit, command))
        made.setAccessibleName(spoken)
        strip.add(made)
    return strip


def _card(session: Session) -> QWidget:
    panel = Panel(session, spacing=0)
    panel.add(LessonCard(session), rule())
    return panel


def slide_layout(session: Session) -> QWidget:
    whole, columns = Panel(session, spacing=0), Panel(session, across=True, spacing=0)
    whole.add(Lazy(session, lambda snapshot: snapshot.state.lesson is not None, _card))
    middle = padded(Panel(session, spacing=4), top=8, bottom=4)
    middle.setMinimumWidth(1)  # at large type, crowded bars must not push the side off the screen
    middle.add(pages(session), stretch=1)
    middle.add(_Changing(session, _fill_below, 20))
    columns.add(middle, stretch=1)
    columns.add(_Changing(session, _fill_side, 0))
    whole.add(columns, stretch=1)
    whole.add(Notices(session), rule(), _strip(session))
    return whole
