"""A slide: the step's words, its picture, and only the readouts and controls that it needs."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import catalog
from ldaviz.gui.pages.arrangement import Arrangement
from ldaviz.gui.pages.pages import pages
from ldaviz.gui.pages.step_plots import companions_in, plots_of
from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.panels.data_controls import parameter_control
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.presentation.lesson_card import LessonCard
from ldaviz.gui.presentation.step_zoom import StepZoom
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, build_view
from ldaviz.gui.widgets.basic import row
from ldaviz.gui.widgets.section import Lazy
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS
from ldaviz.model.state import BuiltIn, State

BUTTONS = ("new_sample", "edit_points", "sweep", "reveal")  # neighbors among these share a row
MARGINS = (18, 10, 18, 10)

Names = tuple[str, ...]


def _parameters(state: State) -> dict[str, Setting]:
    if not isinstance(state.source, BuiltIn):
        return {}
    return {parameter.key: parameter for parameter in catalog.CATALOG[state.source.name].parameters}


def _needs(state: State) -> tuple[Names, Names]:
    """The views that accompany the picture, and the controls. The drawer has all other controls."""
    is_exploring = state.page == "explore"
    plots = companions_in(plots_of(state, presenting=True)) if is_exploring else ()
    if (step := lessons.step_at(state.lesson)) is None:
        return (("separation", *plots), ("whiten", "sweep", "reveal")) if is_exploring else ((), ())
    views = sorted(dict.fromkeys((*plots, *step.readouts)), key=lambda name: VIEWS[name].role is not None)
    return tuple(views), tuple(
        name for name in step.controls if name in CONTROLS or name in _parameters(state)
    )


class Slide(Panel):
    """It needs no window: the strip, the drawer and the notices are the presentation's.

    `only_picture` leaves out the words and the controls too.
    """

    def __init__(self, session: Session, only_picture: bool = False) -> None:
        super().__init__(session, "slide", spacing=6)
        px, self._only_picture = self.theme.px, only_picture
        self.box.setContentsMargins(*map(px, MARGINS))
        self.setStyleSheet(
            "QTableView, QHeaderView, QHeaderView::section { border: none; background: transparent; }"
            "QAbstractSpinBox:!hover:!focus { border-color: transparent; }"
        )
        if not only_picture:
            self.add(Lazy(session, lambda snapshot: snapshot.state.lesson is not None, LessonCard))
        StepZoom(session, self)
        self._body = Arrangement(session, pages(session), "slide_body")
        self.add(self._body, stretch=1)

    def key(self, snapshot: Snapshot) -> object:
        return _needs(snapshot.state), _parameters(snapshot.state)

    def refresh(self, snapshot: Snapshot) -> None:
        views, controls = _needs(snapshot.state)
        self._body.accompany(
            [self._view(name, is_alone=len(views) == 1) for name in views],
            list(self._controls(() if self._only_picture else controls, snapshot.state)),
        )

    def _view(self, name: str, is_alone: bool) -> tuple[QWidget, int]:
        widget, entry = build_view(name, self.session), VIEWS[name]
        if not isinstance(widget, Plot):
            return widget, 0
        widget.in_panel = entry.role is None and not is_alone
        return widget, 0 if widget.in_panel else entry.share

    def _controls(self, names: Names, state: State) -> Iterator[QWidget]:
        session, parameters = self.session, _parameters(state)
        for are_buttons, group in groupby(names, BUTTONS.__contains__):
            widgets = [
                parameter_control(session, parameters[name])
                if name in parameters
                else CONTROLS[name](session)
                for name in group
            ]
            yield from [row(*widgets)] if are_buttons else widgets
