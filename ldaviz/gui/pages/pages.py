"""The middle of the window: one page at a time, and the tabs that choose it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ldaviz.gui.pages.compare import ComparePage
from ldaviz.gui.pages.features_page import features_page
from ldaviz.gui.pages.step_plots import Explore
from ldaviz.gui.pages.trust import trust_page
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.bound import About, Button
from ldaviz.gui.widgets.section import Lazy
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import Page
from ldaviz.text.i18n import tr

BUILDERS: dict[Page, Callable[[Session], QWidget]] = {
    "explore": Explore,
    "compare": ComparePage,
    "features": features_page,
    "trust": trust_page,
}


def _is_shown(page: Page, snapshot: Snapshot) -> bool:
    return snapshot.state.page == page


def pages(session: Session) -> Panel:
    middle = Panel(session, "pages", spacing=0)
    for page, build in BUILDERS.items():
        middle.add(Lazy(session, partial(_is_shown, page), build), stretch=1)
    return middle


def page_names() -> dict[Page, str]:
    return {
        "explore": tr("Explore"),
        "compare": tr("LDA beside PCA"),
        "features": tr("Features"),
        "trust": tr("Is it real?"),
    }


def page_tabs(session: Session) -> QWidget:
    def is_offered(page: Page, snapshot: Snapshot) -> bool:
        return page != "compare" or len(snapshot.dataset.features) > 2 or _is_shown(page, snapshot)

    tips = {
        "explore": tr("Drag a direction through the data."),
        "compare": tr("The planes of both methods, side by side."),
        "features": tr("Which features separate the classes, and their loadings."),
        "trust": tr("Checks the picture against rows that the fit has not seen."),
    }
    bar = Panel(session, across=True, spacing=2)
    for page, text in page_names().items():
        about = About(f"page_{page}", text, tips[page], partial(is_offered, page))
        bar.add(Button(session, about, partial(session.set, page=page), partial(_is_shown, page), "tab"))
    return bar
