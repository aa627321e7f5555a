"""The Explore page as a lesson's step wants it: only some of its plots, or charts in their place."""

from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.gui.pages.explore import ScatterAnd, edit_bar, explore_page
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, build_view
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS


def _step_page(session: Session, names: tuple[str, ...]) -> QWidget:
    page = Panel(session, "explore_page", spacing=6)
    page.add(*(build_view(name, session) for name in names if VIEWS[name].role == "bar"))
    others = [name for name in names if VIEWS[name].role != "bar" and name != "scatter"]
    if "scatter" in names:
        page.add(edit_bar(session))
        page.add(ScatterAnd(session, others), stretch=1)
    else:
        page.add(*(build_view(name, session) for name in others), stretch=1)
    return page


class Explore(Panel):
    follows_turns = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._built: tuple[str, ...] | None = None

    def key(self, snapshot: Snapshot) -> tuple[str, ...]:
        """The plots to show; none for the whole page. The explorer has room, so only charts change it."""
        step = lessons.step_at(snapshot.state.lesson)
        names = () if step is None else step.plots
        return names if self.session.presenting or any(VIEWS[name].role == "chart" for name in names) else ()

    def refresh(self, snapshot: Snapshot) -> None:
        if (names := self.key(snapshot)) != self._built:  # coming back from another page keeps the zoom
            self._built = names
            self.clear()
            self.add(_step_page(self.session, names) if names else explore_page(self.session))
