"""The Explore page as a lesson's step wants it: only some of its plots, or charts in their place."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ldaviz import lessons
from ldaviz.gui.pages.arrangement import ACROSS, DOWN, GAP, Arrangement
from ldaviz.gui.pages.explore import edit_bar, flat_or_in_space
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, build_view
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS
from ldaviz.model.state import State

WHOLE_PAGE = ("turn_buttons", "plane_choice", "scatter", "histogram", "j_by_angle")


def plots_of(state: State, presenting: bool) -> tuple[str, ...]:
    """The explorer shows its whole page, unless the step has charts or no scatter plot."""
    step = lessons.step_at(state.lesson)
    names = () if step is None else step.plots
    has_own_page = "scatter" not in names or any(VIEWS[name].role == "chart" for name in names)
    return names if names and (presenting or has_own_page) else WHOLE_PAGE


def companions_in(names: tuple[str, ...]) -> tuple[str, ...]:
    """The plots that accompany the scatter plot."""
    return tuple(
        name for name in names if "scatter" in names and name != "scatter" and VIEWS[name].role != "bar"
    )


@guarded
class Bars(Panel):
    """In one line if the window is short and they fit, or else one below the other."""

    def __init__(self, session: Session, bars: list[QWidget]) -> None:
        super().__init__(session, spacing=6)
        self._bars = bars
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add(bars[0], stretch=1)
        self.add(*bars[1:])

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = sum(bar.sizeHint().width() + GAP for bar in self._bars if not bar.isHidden()) - GAP
            across = self.session.layout.folding.is_short and needed <= self.width()
            if (direction := ACROSS if across else DOWN) != self.box.direction():
                self.box.setDirection(direction)
                self.box.setSpacing(GAP if across else self.theme.px(6))
        return super().event(event)


class Explore(Panel):
    """A slide arranges the companions itself, among its readouts."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "explore_page", spacing=6)
        self._built: tuple[str, ...] | None = None

    def key(self, snapshot: Snapshot) -> tuple[str, ...]:
        names = plots_of(snapshot.state, self.session.presenting)
        step = lessons.step_at(snapshot.state.lesson)
        folding = self.session.layout.folding
        if folding.is_short and step and step.plots and not (self.session.presenting or self.session.editing):
            # The lesson's words take the room of what it does not need. The turn bar stands in for J.
            needed = ("scatter", *step.needs, *([] if "results" in folding.open_sides else ["turn_buttons"]))
            names = tuple(name for name in names if name in needed)
        elsewhere = companions_in(names) if self.session.presenting else ()
        return tuple(name for name in names if name not in elsewhere)

    def refresh(self, snapshot: Snapshot) -> None:
        if (names := self.key(snapshot)) == self._built:  # coming back from another page keeps the zoom
            return
        self._built, session = names, self.session
        self.clear()
        if bars := [build_view(name, session) for name in names if VIEWS[name].role == "bar"]:
            self.add(Bars(session, bars))
        if "scatter" in names:
            self.add(edit_bar(session))
            self.add(self._picture(companions_in(names)), stretch=1)
        else:
            row = Panel(session, across=session.presenting, spacing=24 if session.presenting else 8)
            row.add(*(build_view(name, session) for name in names if VIEWS[name].role != "bar"), stretch=1)
            self.add(row, stretch=1)

    def _picture(self, companions: tuple[str, ...]) -> QWidget:
        scatter = flat_or_in_space(self.session)
        if not companions:
            return scatter
        whole = Arrangement(self.session, scatter, "plots")
        whole.accompany([(build_view(name, self.session), VIEWS[name].share) for name in companions])
        return whole
