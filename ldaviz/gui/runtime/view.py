"""What every part of the window has in common: it shows a Snapshot, and writes nothing while it does."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, TypeVar, cast

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QVBoxLayout, QWidget

from ldaviz import lessons
from ldaviz.core.support.arrays import Ints
from ldaviz.core.support.lazy import LazyCall, LazyResult, lazy
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.session import Session
from ldaviz.lessons import live_values
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.numbers import three_digits

PENDING = "…"
_NEVER = object()

T = TypeVar("T")


class View:
    """Mixed into a widget. A hidden view is not refreshed, so what it would show is not computed."""

    follows_every_frame = False  # of a gesture or a glide; otherwise several a second, and the last

    def attach(self, context: ViewContext) -> None:
        self.context = context
        self.theme = context.theme
        self.discarded = False
        self._key: object = _NEVER
        self._applies = True
        self._calls: dict[object, LazyCall] = {}  # the latest of each function
        context.views.append(self)

    @property
    def session(self) -> Session:
        """For acting on what the user does. A plot draws from `context` alone, so that it can be exported."""
        assert isinstance(self.context, Session)
        return self.context

    def applies(self, snapshot: Snapshot) -> bool:
        """Whether the view is there at all."""
        return True

    def key(self, snapshot: Snapshot) -> object:
        """What the view depends on; `refresh` is called when it changes."""
        return snapshot.analysis

    def refresh(self, snapshot: Snapshot) -> None:
        """Show the snapshot."""

    def ready(self, owner: object, member: lazy[Any], quick: bool = False) -> bool:
        """Whether a costly result can be read now; if not, `refresh` is called again when it can."""
        if quick or self.context.synchronous or member.is_ready(owner):
            return True
        self.context.awaited.setdefault(self, []).append(LazyResult(owner, member))
        return False

    def computed(self, function: Callable[..., T], *arguments: object, quick: bool = False) -> T | None:
        """The result of a costly call, or None until it is `ready`."""
        if function not in self._calls or self._calls[function].arguments != arguments:
            self._calls[function] = LazyCall(function, *arguments)
        call = self._calls[function]
        return call.result if self.ready(call, LazyCall.result, quick) else None

    def live_value(self, snapshot: Snapshot, name: str, beside: Collection[str] = ()) -> str:
        costly = live_values.value_named(name).costly
        if costly is not None and not self.ready(*costly(snapshot), is_small(snapshot)):
            return PENDING
        with three_digits(self.context.presenting):
            return live_values.shown(name, snapshot, beside)

    @property
    def left_out(self) -> tuple[str, ...]:
        """The marks that a lesson's step is not about, while presenting."""
        context = self.context
        if not context.presenting or context.snapshot.state.tool != "turn":
            return ()
        return lessons.hidden_marks(context.snapshot)

    def has_row(self, readout: str, row: str) -> bool:
        context = self.context
        return not context.presenting or row in lessons.rows_at(context.snapshot.state.lesson, readout)

    def marked_rows(self, snapshot: Snapshot) -> Ints | None:
        """The rows that stand out: the selection, or else the mistakes once they are known."""
        if snapshot.state.selection is not None:
            return snapshot.state.selection.array
        wanted = snapshot.state.mistakes and snapshot.analysis.lda is not None
        if wanted and self.ready(snapshot.analysis, Analysis.cross_validation, is_small(snapshot)):
            return snapshot.mistakes
        return None

    def select(self, rows: Ints) -> None:
        if not self.session.lagging:
            self.session.change(edits.with_selection(self.session.state, rows), "select")

    def outdate(self) -> None:
        """Have the next `follow` refresh the view whatever its key."""
        self._key = _NEVER

    def follow(self, snapshot: Snapshot) -> None:
        if self.discarded:
            return
        if self.theme.class_colors != self.context.theme.class_colors:
            self.theme = replace(self.theme, class_colors=self.context.theme.class_colors)
            self.outdate()
        widget = cast(QWidget, self)
        parent = widget.parentWidget()
        shown = parent is None or parent.isWindow() or parent.isVisibleTo(widget.window())
        was_absent = not self._applies
        if shown and (shown := self.applies(snapshot)) != self._applies:
            self._applies = shown
            if not shown:
                release_focus(widget)
            widget.setHidden(not shown)
        was_waiting = self.context.awaited.pop(self, None) is not None
        if not shown:
            self.outdate()
        elif (key := self.key(snapshot)) != self._key or was_waiting:
            self._key = key
            self.refresh(snapshot)
        if shown and was_absent:  # views that were built before this one have had their turn, as hidden
            for child in widget.findChildren(QWidget):
                if isinstance(child, View):
                    child.follow(snapshot)


class Panel(View, QWidget):
    """A view that lays out other widgets."""

    def __init__(self, session: Session, name: str = "", across: bool = False, spacing: int = 8) -> None:
        QWidget.__init__(self)
        self.attach(session)
        self.setObjectName(name)
        self.box: QBoxLayout = QHBoxLayout(self) if across else QVBoxLayout(self)
        self.box.setContentsMargins(0, 0, 0, 0)
        self.box.setSpacing(self.theme.px(spacing))

    def add(self, *widgets: QWidget, stretch: int = 0) -> None:
        for widget in widgets:
            self.box.addWidget(widget, stretch)
            if self.isVisible():  # Qt would show it only later, and until then its views count as hidden
                widget.show()

    def clear(self) -> None:
        while (item := self.box.takeAt(0)) is not None:
            if (widget := item.widget()) is not None:
                discard(widget)


class When(Panel):
    """A panel that is there only while a condition holds."""

    def __init__(self, session: Session, condition: Callable[[Snapshot], bool], across: bool = False) -> None:
        super().__init__(session, across=across)
        self._condition = condition

    def applies(self, snapshot: Snapshot) -> bool:
        return self._condition(snapshot)


def build(builder: str, context: ViewContext, *arguments: object) -> QWidget:
    """Call a builder that the registry names."""
    widget: QWidget = resolve_name(f"ldaviz.gui.{builder}")(context, *arguments)
    return widget


def build_view(name: str, context: ViewContext) -> QWidget:
    return build(VIEWS[name].builder, context, *VIEWS[name].arguments)


def release_focus(widget: QWidget) -> None:
    """Before a widget goes. Qt would hand the focus to some button or box, which would swallow the keys."""
    if (focus := widget.window().focusWidget()) is not None and widget.isAncestorOf(focus):
        widget.window().setFocus()


def discard(widget: QWidget) -> None:
    """Take a widget, and the views in it, out of the window for good."""
    for each in (widget, *widget.findChildren(QWidget)):
        each.setObjectName("")  # until it is deleted, a search by name must find its successor
        if isinstance(each, View):
            each.discarded = True
            each.context.awaited.pop(each, None)
            each.context.easing.discard(each)
    release_focus(widget)
    widget.hide()
    widget.deleteLater()


def is_small(snapshot: Snapshot) -> bool:
    """Whether held-out results and nearest neighbors are quick enough to compute within a frame."""
    n, d = snapshot.analysis.offered.X.shape  # the folds choose a subset from all of these
    return bool(n <= 600 and d <= 32 and len(snapshot.dataset.classes) <= 10)
