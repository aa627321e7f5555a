"""The loop behind the window: control -> Store -> derive -> Snapshot -> each view."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.runtime.animator import Animator
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.messages import Messages
from ldaviz.gui.runtime.preferences import PanelLayout
from ldaviz.gui.runtime.scheduler import Scheduler
from ldaviz.gui.runtime.worker import Job
from ldaviz.model.derive.snapshot import Snapshot, cost, derive
from ldaviz.model.state import State
from ldaviz.model.store import Bookmark, Store
from ldaviz.text.i18n import tr

INLINE_SECONDS = 0.03
GLIDE_SECONDS = 0.6
EASING_SECONDS = 0.08
KEY_PAUSE_MS = 700  # steps of a key or wheel closer together than this undo as one


class Session(ViewContext):
    """The context of the window's views, which can also change the State. `snapshot` is what is on screen."""

    is_interactive = True
    requested = Signal(object)  # a view asks the window to load a State, if no work would be lost
    commanded = Signal(str)  # a view asks the window to run one of its actions, by name
    replacing = Signal()  # the scene is about to give way to another of the same document

    def __init__(
        self, first: State | Snapshot, theme: Theme, layout: PanelLayout, synchronous: bool = False
    ) -> None:
        super().__init__(derive(first) if isinstance(first, State) else first, theme, synchronous)
        self.settled = self.snapshot  # where any glide ends
        self.store = Store(self.snapshot.state)
        self._shown = self.store.bookmark()  # the store as it was when `settled` was asked for
        self.layout = layout
        self.editing = False  # one's own lesson is shown in its editor
        # The recent "lessons" or "tables": each one's name, and what opens it.
        self.own_files: Callable[[str], Iterable[tuple[str, Callable[[], object]]]] = lambda kind: ()
        self.easing_seconds = 0.0 if synchronous else EASING_SECONDS
        self.messages = Messages(self)
        self.scheduler = Scheduler(self, self.messages.fail)
        self.scheduler.frames_cancelled.connect(self._give_up)
        self.animator = Animator(self, self.scheduler, lambda angle: self.set("sweep", angle=angle))
        self._asked = self._answered = self._jump_asked = 0  # numbers of the requests to derive
        self._deferred: Callable[[], object] | None = None
        self._key_pause = QTimer(self, singleShot=True, interval=KEY_PAUSE_MS)
        self._key_pause.timeout.connect(self.end_gesture)

    @property
    def state(self) -> State:
        return self.store.state

    @property
    def document(self) -> object:
        return self.store.document

    @property
    def lagging(self) -> bool:
        """The picture is of an earlier state, while a worker derives the current one."""
        return self._answered < self._asked

    @property
    def gliding(self) -> bool:
        return self.animator.gliding

    def is_idle(self) -> bool:
        return not (self.lagging or self.gliding or self.easing or self.panels_behind or self.scheduler.busy)

    def change(self, state: State, gesture: Hashable = None, glide: float = 0.0) -> None:
        """Go to `state`, gliding there over this many seconds where that is possible."""
        if self.animator.sweeping and gesture != "sweep":
            self.animator.sweeping = False
            self.end_gesture()
        if self.store.change(replace(state, orientation=self.settled.orientation), gesture):
            if gesture is not None:
                self.in_gesture = True
                self.scheduler.postpone_results()
            self._derive(glide)
        else:
            self.refresh()

    def set(self, gesture: Hashable = None, glide: float = 0.0, **fields: Any) -> None:
        self.change(self.state.updated(**fields), gesture, glide)

    def edit(self, edit: Callable[[Snapshot], State], gesture: Hashable = None, glide: float = 0.0) -> None:
        """A change that is worked out from the picture waits until the picture is current."""
        if self.lagging:
            self._deferred = lambda: self.change(edit(self.settled), None, glide)
        else:
            self.change(edit(self.settled), gesture, glide)

    def end_gesture(self) -> None:
        self._key_pause.stop()
        if not self.animator.sweeping:
            self.store.end_gesture()
            self.in_gesture = False
            self.refresh()

    def end_gesture_soon(self) -> None:
        self._key_pause.start()

    def begin_gesture(self) -> None:
        """The user takes hold: whatever moved by itself stops."""
        self.animator.stop()
        self.animator.go_to(self.settled)
        self.end_gesture()

    def load(
        self,
        state: State,
        glide: float = 0.0,
        path: Path | None = None,
        fingerprint: Hashable = None,
        same_document: bool = False,
    ) -> None:
        """Jump to another document or lesson step. Nothing computed for the old one is shown again.

        One's own lesson is one document, whatever its step.
        """
        if same_document:
            self.replacing.emit()
            self.store.turn_to(state)
        else:
            self.store.load(state, path, fingerprint)
        self.messages.current = None
        self._jump(glide)

    def undo(self) -> None:
        self.store.undo()
        self._jump()

    def redo(self) -> None:
        self.store.redo()
        self._jump()

    def rederive(self) -> None:
        """The language has changed, and with it the names in the snapshot."""
        self._derive()

    def set_sweeping(self, sweeping: bool) -> None:
        self.begin_gesture()
        if sweeping and not self.snapshot.projection.is_line:
            self.animator.sweep()
        self.refresh()

    def close(self) -> None:
        self.animator.stop()
        self._key_pause.stop()
        self._panel_pause.stop()
        self._answered = self._asked
        self.scheduler.close()

    def _jump(self, glide: float = 0.0) -> None:
        self.animator.sweeping = self.in_gesture = False
        self._deferred = None
        self.scheduler.frames.cancel()
        self._jump_asked = self._asked + 1
        self._derive(glide)

    def _derive(self, glide: float = 0.0) -> None:
        if (message := self.messages.current) is not None and message.is_passing:
            self.messages.current = None
        self._asked += 1
        state, bookmark, ticket = self.state, self.store.bookmark(), self._asked
        job = Job(
            lambda: derive(state, self.settled),
            lambda made: self._show(made, bookmark, ticket, glide),
            self._give_up,
            tr("Updating the picture"),
        )
        if cost(state, self.settled) < INLINE_SECONDS:
            self.scheduler.frames.cancel()
            job.run()
            job.deliver()
        else:
            self.scheduler.submit(self.scheduler.frames, job)
            self.refresh()

    def _give_up(self, error: Exception | None = None) -> None:
        """Keep what is on screen, and go back to its state, document and history."""
        self.scheduler.frames.cancel()
        self.store.return_to(self._shown)
        self._answered, self._deferred = self._asked, None
        self.refresh() if error is None else self.messages.fail(error)

    def _show(self, snapshot: Snapshot, bookmark: Bookmark, ticket: int, glide: float) -> None:
        if ticket <= self._answered:
            return
        if self._answered < self._jump_asked <= ticket:
            self.jumps += 1
        self.settled, self._answered = snapshot, ticket
        self._shown = bookmark
        self.animator.go_to(snapshot, glide)
        self.refresh()
        if self._deferred and not self.lagging:
            deferred, self._deferred = self._deferred, None
            deferred()
