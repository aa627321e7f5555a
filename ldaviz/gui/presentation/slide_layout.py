"""The window's content while presenting: the slide, and the lecturer's drawer and strip."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ldaviz.gui.appearance.theme import CONTROLS_WIDTH
from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.panels.data_controls import DataControls
from ldaviz.gui.panels.notice_lines import Notices
from ldaviz.gui.panels.sides import padded, side
from ldaviz.gui.presentation.clicker import back_to_lesson
from ldaviz.gui.presentation.slide import Slide
from ldaviz.gui.presentation.strip import Strip
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import button, elided, row
from ldaviz.gui.widgets.section import Lazy
from ldaviz.text.i18n import tr

WITH_THE_DATA = ("new_sample", "edit_points")


@guarded
class SlideLayout(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, spacing=0)
        columns, middle = Panel(session, across=True, spacing=0), Panel(session, spacing=0)
        excursion = When(session, lambda _: session.store.interrupted_lesson is not None)
        back = button(
            "back_to_lesson", "‹ " + tr("Back to the lesson"), "", partial(back_to_lesson, session), "link"
        )
        padded(excursion, top=6, bottom=0).add(row(back, None))
        middle.add(excursion)
        middle.add(Slide(session), stretch=1)
        middle.setMinimumWidth(1)  # at large type, crowded bars must not widen the window
        columns.add(Lazy(session, lambda _: session.layout.drawer_is_open, self._drawer))
        columns.add(middle, stretch=1)
        self.add(columns, stretch=1)
        self.add(Notices(session))
        self._strip = Strip(session, self, self._toggle_drawer)

    def _toggle_drawer(self) -> None:
        self.session.layout.drawer_is_open = not self.session.layout.drawer_is_open
        self.session.refresh()

    def _drawer(self, session: Session) -> QWidget:
        content = padded(Panel(session, spacing=6), bottom=40)
        close = button("close_drawer", "✕", tr("Close"), self._toggle_drawer, "link")
        close.setAccessibleName(tr("Close"))
        content.add(row(elided(tr("Controls"), "heading"), close), DataControls(session))
        content.add(*(make(session) for name, make in CONTROLS.items() if name not in WITH_THE_DATA))
        drawer = side(content, CONTROLS_WIDTH)
        drawer.setObjectName("drawer")
        return drawer

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strip.place()
