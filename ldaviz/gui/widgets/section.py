"""A heading that opens to show more. Its content is built when it first opens."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from ldaviz import lessons
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import button
from ldaviz.gui.widgets.bound import About, Applies
from ldaviz.model.derive.snapshot import Snapshot


class Lazy(When):
    """Present while `applies` holds, and empty until then, so that start-up pays only for what shows."""

    def __init__(self, session: Session, applies: Applies, build: Callable[[Session], QWidget]) -> None:
        super().__init__(session, applies)
        self._build = build

    def key(self, snapshot: Snapshot) -> object:
        return None

    def refresh(self, snapshot: Snapshot) -> None:
        if not self.box.count():
            self.add(self._build(self.session))


class Section(Panel):
    """Open if the user has opened it, or while a lesson's step needs one of the views that it `holds`."""

    def __init__(
        self, session: Session, about: About, build: Callable[[Session], QWidget], holds: tuple[str, ...]
    ) -> None:
        super().__init__(session, spacing=0)
        self.about, self._holds = about, holds
        self._closed_in: int | None = None  # the session's `jumps` when the user closed it
        self._heading = button(f"section_{about.name}", about.text, about.tip, self._toggle, "section")
        body = Lazy(session, lambda snapshot: self.is_open, build)
        margin = self.theme.px(14)
        body.box.setContentsMargins(margin, self.theme.px(2), margin, margin)
        self.add(self._heading, body)

    @property
    def is_open(self) -> bool:
        step = lessons.step_at(self.session.snapshot.state.lesson)
        needed = step is not None and any(name in self._holds for name in step.needs)
        opened = self.about.name in self.session.layout.open_sections
        return opened or (needed and self._closed_in != self.session.jumps)

    def applies(self, snapshot: Snapshot) -> bool:
        return self.about.applies(snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return self.is_open

    def refresh(self, snapshot: Snapshot) -> None:
        self._heading.setText(f"{'▾' if self.is_open else '▸'}  {self.about.text}")

    def _toggle(self) -> None:
        if self.is_open:
            self.session.layout.open_sections.discard(self.about.name)
            self._closed_in = self.session.jumps
        else:
            self.session.layout.open_sections.add(self.about.name)
        self.session.refresh()
        if self.is_open:
            reveal(self)


def reveal(widget: QWidget) -> None:
    """Scroll a widget into view once it has been laid out."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area is not None and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area is not None:
            bar, top = area.verticalScrollBar(), widget.mapTo(area, QPoint()).y()
            bar.setValue(bar.value() + min(top, max(0, top + widget.height() - area.height())))

    QTimer.singleShot(40, widget, scroll)
