"""The middle of the window: one page at a time, and the tabs that choose it."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ldaviz.gui.pages.arrangement import LEAST_ROW
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When, build, build_view
from ldaviz.gui.widgets.bound import About, Button
from ldaviz.gui.widgets.section import Lazy
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import PAGES, VIEWS
from ldaviz.text.i18n import tr


def _is_shown(page: str, snapshot: Snapshot) -> bool:
    return snapshot.state.page == page


def _page(name: str, session: Session) -> QWidget:
    if PAGES[name].builder:
        return build(PAGES[name].builder, session)
    page = Panel(session, f"{name}_page")
    for height, widths in PAGES[name].rows:
        if height or not session.presenting:
            page.add(line := Panel(session, across=True), stretch=height)
            if height and not session.presenting:
                line.setMinimumHeight(LEAST_ROW * height // min(h for h, _ in PAGES[name].rows if h))
            for view, width in widths.items():
                line.add(cell := When(session, VIEWS[view].shown_if), stretch=width)
                cell.add(build_view(view, session))
    return page


@guarded
class PageArea(QScrollArea):
    """Gives a page all its room. Where that would crush the plots, it scrolls."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__()
        self._page = _page(name, session)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self._page)
        self._page.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def viewportEvent(self, event: QEvent) -> bool:
        """`setWidgetResizable` would give a page with wrapped text its preferred height, not its least."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            least = QSize(0, self._page.minimumSizeHint().height())
            self._page.resize(self.viewport().size().expandedTo(least))
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the arrow keys turn the direction


def pages(session: Session) -> Panel:
    middle = Panel(session, "pages", spacing=0)
    for page in PAGES:
        builder = _page if session.presenting else PageArea
        middle.add(Lazy(session, partial(_is_shown, page), partial(builder, page)), stretch=1)
    return middle


def page_names() -> dict[str, str]:
    return {page: tr(entry.title) for page, entry in PAGES.items()}


def page_tabs(session: Session) -> QWidget:
    def is_offered(page: str, snapshot: Snapshot) -> bool:
        return PAGES[page].shown_if(snapshot) or _is_shown(page, snapshot)

    bar = Panel(session, across=True, spacing=2)
    for page, entry in PAGES.items():
        about = About(f"page_{page}", tr(entry.title), tr(entry.tip), partial(is_offered, page))
        bar.add(Button(session, about, partial(session.set, page=page), partial(_is_shown, page), "tab"))
    return bar
