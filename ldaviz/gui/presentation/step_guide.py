"""While not presenting, scrolls the controls and readouts that a lesson's step needs into sight."""

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from ldaviz import lessons
from ldaviz.gui.runtime.view import Panel
from ldaviz.lessons.typeset import Typesetting, typesetting
from ldaviz.model.derive.snapshot import Snapshot

LAYOUT_ROUNDS = 8  # a new height climbs one parent a round


class StepGuide(Panel):
    _guided: object = None

    def key(self, snapshot: Snapshot) -> object:
        if self.session.gliding and self._guided != snapshot.state.lesson:
            return None  # readouts may change their height on the way
        self._guided = snapshot.state.lesson
        return self._guided

    def refresh(self, snapshot: Snapshot) -> None:
        if (step := lessons.step_at(snapshot.state.lesson)) is not None and step.needs:
            # A formula has its height only once it is typeset, and then this is called again.
            self.ready(typesetting(step.formula), Typesetting.lines, not step.formula)
            QTimer.singleShot(0, self, lambda: self._scroll(step.needs))

    def _scroll(self, names: tuple[str, ...]) -> None:
        """In reverse, so that the first named stays in sight if there is no room for all."""
        for _ in range(LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        margin = self.theme.px(30)  # takes in a caption above, or a slider below
        for area in (self.parentWidget() or self).findChildren(QScrollArea):
            bar = area.verticalScrollBar()
            bar.setValue(0)
            for name in reversed(names):
                for each in (f"param_{name}", name, f"section_{name}"):
                    if (widget := area.findChild(QWidget, each)) is not None and widget.isVisible():
                        top = widget.mapTo(area, QPoint()).y() + bar.value()
                        for y in (top + widget.height(), top):
                            area.ensureVisible(0, y, 0, margin)
                        break
