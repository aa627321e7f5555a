"""The window outside a presentation: the top bar, both side panels, the pages, and the lines below."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from ldaviz.gui.pages.pages import page_tabs, pages
from ldaviz.gui.panels.headline_band import HeadlineBand
from ldaviz.gui.panels.notice_lines import Notices
from ldaviz.gui.panels.sides import WIDEST_SIDE, controls_side, has_results, results_side
from ldaviz.gui.panels.status import Status
from ldaviz.gui.presentation.lesson_editor import lesson_panel
from ldaviz.gui.presentation.step_guide import StepGuide
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.shell.side_tabs import SideTab, StepSides
from ldaviz.gui.widgets.basic import button, rule
from ldaviz.gui.widgets.bound import About
from ldaviz.gui.widgets.section import Lazy
from ldaviz.text.i18n import tr


def _top_bar(session: Session, menus: Mapping[str, QMenu]) -> QWidget:
    bar, px = Panel(session, "top_bar", across=True, spacing=6), session.theme.px
    bar.box.setContentsMargins(px(12), px(5), px(12), px(5))
    tip = tr("Opens a table, a lesson or a workspace. You can also drop a file here, or paste cells.")
    # The menu bar has these too, so they give way to the tabs.
    files = When(session, lambda _: not session.layout.folding.is_narrow, across=True)
    files.box.setSpacing(px(6))
    files.add(button("open", tr("Open…"), tip, lambda: session.commanded.emit("open")))
    for name, text, tip in (
        ("lessons", tr("Lessons"), tr("Short guided lessons on live data.")),
        ("export", tr("Export"), tr("Figures, scores, a report, or the Python that reproduces this.")),
    ):
        drop_down = button(name, text, tip, None, "menu")
        drop_down.setMenu(menus[name])
        files.add(drop_down)
    bar.add(files)
    bar.box.addStretch(1)
    bar.add(page_tabs(session))
    bar.box.addStretch(2)
    tip = tr("Full screen, with large type and only what a lecture needs (F5).")
    bar.add(button("present", tr("Present"), tip, lambda: session.commanded.emit("present")))
    return bar


def _beside(session: Session, middle: QWidget, side: QWidget) -> QWidget:
    """The side can be dragged wider, for long names and large matrices."""
    splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
    splitter.setObjectName("side_splitter")
    side.setMaximumWidth(WIDEST_SIDE)
    splitter.addWidget(middle)
    splitter.addWidget(side)
    splitter.setStretchFactor(0, 1)
    splitter.setSizes([1, min(max(session.layout.side_width, side.minimumWidth()), WIDEST_SIDE)])
    splitter.splitterMoved.connect(lambda: setattr(session.layout, "side_width", side.width()))
    return splitter


def explorer_layout(session: Session, menus: Mapping[str, QMenu]) -> QWidget:
    whole, columns, middle = (
        Panel(session, spacing=0),
        Panel(session, across=True, spacing=0),
        Panel(session, spacing=0),
    )
    whole.add(StepSides(session), StepGuide(session))
    top, left = _top_bar(session, menus), controls_side(session)
    middle.add(Lazy(session, lambda snapshot: snapshot.state.lesson is not None, lesson_panel))
    plots = pages(session)
    plots.box.setContentsMargins(10, 8, 10, 6)
    middle.add(plots, stretch=1)
    tip = tr("Shows or hides this panel. The window is too small for the plots and both panels.")
    columns.add(SideTab(session, "controls", About("fold_controls", tr("Data and model"), tip)), left)
    results = Panel(session, spacing=0)
    results.add(HeadlineBand(session))
    results.add(_beside(session, middle, results_side(session)), stretch=1)
    columns.add(results, stretch=1)
    columns.add(SideTab(session, "results", About("fold_results", tr("Results"), tip, has_results)))
    whole.add(top, rule())
    whole.add(columns, stretch=1)
    whole.add(rule(), Notices(session), Status(session))
    return whole
