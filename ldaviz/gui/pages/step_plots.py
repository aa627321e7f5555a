"""The Explore page as a lesson's step wants it: only some of its plots, or charts in their place."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.gui.pages.explore import edit_bar, explore_page, plane_bar, turn_bar
from ldaviz.gui.panels.registry import Factory
from ldaviz.gui.plots.angle_curve import AngleCurve
from ldaviz.gui.plots.gallery import Gallery
from ldaviz.gui.plots.held_out_charts import DimensionChart, ShrinkageChart
from ldaviz.gui.plots.histogram import Histogram
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.plots.size_chart import SizeChart
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.lessons.lesson import CHARTS
from ldaviz.model.derive.snapshot import Snapshot

BARS: dict[str, Factory] = {"turn_buttons": turn_bar, "plane_choice": plane_bar}
# With each, its share of the width below the scatter plot.
BESIDES: dict[str, tuple[Factory, int]] = {
    "histogram": (Histogram, 62),
    "j_by_angle": (AngleCurve, 38),
    "pictures": (partial(Gallery, in_panel=False), 50),
    "j_by_size": (partial(SizeChart, of_j=True), 50),
    "accuracy_by_size": (partial(SizeChart, of_j=False), 50),
    "accuracy_by_shrinkage": (ShrinkageChart, 50),
    "accuracy_by_dimensions": (DimensionChart, 50),
}


def _step_page(session: Session, names: tuple[str, ...]) -> QWidget:
    page, has_scatter = Panel(session, "explore_page", spacing=6), "scatter" in names
    page.add(*(BARS[name](session) for name in names if name in BARS))
    if has_scatter:
        page.add(edit_bar(session))
        page.add(ScatterPlot(session), stretch=70)
    if others := [BESIDES[name] for name in names if name in BESIDES]:
        rest = Panel(session, across=has_scatter)
        for build, share in others:
            rest.add(build(session), stretch=share if has_scatter else 1)
        page.add(rest, stretch=30)
    return page


class Explore(Panel):
    follows_turns = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._built: tuple[str, ...] | None = None

    def key(self, snapshot: Snapshot) -> tuple[str, ...]:
        """The plots to show; none for the whole page. The explorer has room, so only charts change it."""
        step = lessons.step_at(snapshot.state.lesson)
        if step is None or not (self.session.presenting or set(step.plots) & set(CHARTS)):
            return ()
        return step.plots

    def refresh(self, snapshot: Snapshot) -> None:
        if (names := self.key(snapshot)) != self._built:  # coming back from another page keeps the zoom
            self._built = names
            self.clear()
            self.add(_step_page(self.session, names) if names else explore_page(self.session))
