"""While not presenting, brings the controls and readouts that a lesson's step needs into sight."""

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from ldaviz import lessons
from ldaviz.gui.panels.registry import SECTION_OF, WIDGET_OF
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.model.derive.snapshot import Snapshot

# Marks a section that a step opened, to be closed again. Kept with the open sections, the mark outlives
# a rebuilt window and a restart.
BY_LESSON = "lesson:"
LAYOUT_ROUNDS = 8  # a new height climbs one parent a round


class StepGuide(Panel):
    """Shows nothing itself. It must be made before the side panels, so that they follow its changes."""

    follows_turns = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: tuple[str, ...] = ()

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.state.lesson

    def refresh(self, snapshot: Snapshot) -> None:
        step = lessons.step_at(snapshot.state.lesson)
        self._wanted = () if step is None else (*step.controls, *step.readouts, *step.plots)
        needed = {SECTION_OF[name] for name in self._wanted if name in SECTION_OF}
        before = self.session.layout.open_sections
        own = {name for name in before if not name.startswith(BY_LESSON) and BY_LESSON + name not in before}
        self.session.layout.open_sections = own | needed | {BY_LESSON + name for name in needed - own}
        if self._wanted:
            QTimer.singleShot(0, self, self._scroll)

    def _scroll(self) -> None:
        """In reverse, so that the first named stays in sight if there is no room for all."""
        for _ in range(LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        margin = self.theme.px(30)  # takes in a caption above, or a slider below
        for area in (self.parentWidget() or self).findChildren(QScrollArea):
            bar = area.verticalScrollBar()
            bar.setValue(0)
            for name in reversed(self._wanted):
                for each in (f"param_{name}", WIDGET_OF.get(name, name)):
                    if (widget := area.findChild(QWidget, each)) is not None and widget.isVisible():
                        top = widget.mapTo(area, QPoint()).y() + bar.value()
                        for y in (top + widget.height(), top):
                            area.ensureVisible(0, y, 0, margin)
