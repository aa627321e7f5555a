"""The loop behind the window: control -> Store -> derive -> Snapshot -> each view."""

import time
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ldaviz.core.geometry.planes import wrapped
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.runtime.scheduler import Scheduler
from ldaviz.gui.runtime.worker import Job
from ldaviz.model.changes import motion
from ldaviz.model.derive.snapshot import Snapshot, cost, derive
from ldaviz.model.state import State
from ldaviz.model.store import Store
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

if TYPE_CHECKING:
    from ldaviz.gui.runtime.view import View

T = TypeVar("T")

INLINE_SECONDS = 0.03
GLIDE_SECONDS = 0.6
SWEEP_DEGREES_A_SECOND = 24
KEY_PAUSE_MS = 700  # steps of a key or wheel closer together than this undo as one


@dataclass(frozen=True)
class Message:
    """What came of the user's last request."""

    text: str
    is_error: bool = False
    details: str = ""
    offers: tuple[tuple[str, Callable[[], object]], ...] = ()  # buttons: what each says, and does


class Session(QObject):
    refreshed = Signal()
    requested = Signal(object)  # a view asks the window to load a State, if no work would be lost
    commanded = Signal(str)  # a view asks the window to run one of its actions, by name

    def __init__(
        self, state: State, theme: Theme, synchronous: bool = False, previous: Snapshot | None = None
    ) -> None:
        super().__init__()
        self.theme = theme
        self.store = Store(state)
        self.settled = derive(state, previous)  # where any animation ends
        self.snapshot = self.settled  # what is on screen
        self.views: list[View] = []
        self.message: Message | None = None
        self.open_sections: set[str] = set()
        self.side_width = 0  # of the figures' panel, if the user has widened it
        self.presenting = False
        self.sweeping = False
        self.in_gesture = False
        self.glide_speed = 1.0
        self.jumps = 0  # how many loads, undos and lesson steps the picture has seen
        self.scheduler = Scheduler(self, self.fail, synchronous)
        self.scheduler.figure_arrived.connect(self.refresh)
        self._asked = self._answered = self._jump_asked = 0
        self._deferred: Callable[[], object] | None = None
        self._glide: tuple[Snapshot, float, float] | None = None
        self._swept_at = 0.0
        self._refreshing = False
        self._clock = QTimer(self, interval=15, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._advance)
        self._key_pause = QTimer(self, singleShot=True, interval=KEY_PAUSE_MS)
        self._key_pause.timeout.connect(self.end_gesture)

    @property
    def state(self) -> State:
        return self.store.state

    @property
    def lagging(self) -> bool:
        """The picture is of an earlier state, while a worker derives the current one."""
        return self._answered < self._asked

    def is_idle(self) -> bool:
        return not (self.lagging or self._glide or self.scheduler.busy)

    def change(self, state: State, gesture: Hashable = None, glide: float = 0.0) -> None:
        """Go to `state`, gliding there over this many seconds where that is possible."""
        if self.sweeping and gesture != "sweep":
            self.sweeping = False
            self.end_gesture()
        if self.store.change(replace(state, orientation=self.settled.orientation), gesture):
            if gesture is not None:
                self.in_gesture = True
                self.scheduler.postpone_figures()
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
        if not self.sweeping:
            self.store.end_gesture()
            self.in_gesture = False
            self.refresh()

    def end_gesture_soon(self) -> None:
        self._key_pause.start()

    def begin_gesture(self) -> None:
        """The user takes hold: whatever moved by itself stops."""
        self.sweeping, self._glide, self.snapshot = False, None, self.settled
        self.end_gesture()

    def load(self, state: State, glide: float = 0.0, path: Path | None = None) -> None:
        """Jump to another document or lesson step. Nothing computed for the old one is shown again."""
        self.store.load(state, path)
        self.message = None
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
        self.sweeping, self._swept_at = sweeping and not self.snapshot.projection.is_line, time.monotonic()
        self._clock.start()
        self.refresh()

    def run(
        self, title: str, work: Callable[[], T], done: Callable[[T], object], essential: bool = False
    ) -> None:
        """A long task, with progress. `done` is called in the window's thread."""
        self.scheduler.submit(self.scheduler.tasks, Job(work, done, self.fail, title, essential))

    def tell(self, message: Message | None) -> None:
        self.message = message
        self.refresh()

    def fail(self, error: BaseException) -> None:
        if self.scheduler.synchronous:
            raise error
        if isinstance(error, DataError):
            self.tell(Message(str(error), is_error=True))
        else:
            details = "".join(traceback.format_exception(error))
            self.tell(Message(tr("Something went wrong in ldaviz. Your work is still here."), True, details))

    def refresh(self, turned: bool = False) -> None:
        """`turned` says that only the angle has changed since the last time."""
        if self._refreshing:
            return
        self._refreshing, failure = True, None
        for view in self.views:  # a view may append its children as it goes
            try:
                if not turned or view.follows_turns:
                    view.follow(self.snapshot)
            except Exception as error:  # one broken view must not leave the others out of date
                failure = failure or error
        if not turned:
            self.views = [view for view in self.views if not view.discarded]
        self._refreshing = False
        self.refreshed.emit()
        if failure is not None:
            raise failure

    def close(self) -> None:
        self._clock.stop()
        self._key_pause.stop()
        self._glide, self.sweeping, self._answered = None, False, self._asked
        self.scheduler.close()

    def _jump(self, glide: float = 0.0) -> None:
        self.sweeping = self.in_gesture = False
        self._deferred = None
        self.scheduler.frames.cancel()
        self._jump_asked = self._asked + 1
        self._derive(glide)

    def _derive(self, glide: float = 0.0) -> None:
        self._asked += 1
        state, ticket = self.state, self._asked
        job = Job(
            lambda: derive(state, self.settled), lambda made: self._show(made, ticket, glide), self._give_up
        )
        if cost(state, self.settled) < INLINE_SECONDS:
            self.scheduler.frames.cancel()
            job.run()
            job.deliver()
        else:
            self.scheduler.submit(self.scheduler.frames, job)
            self.refresh()

    def _give_up(self, error: Exception) -> None:
        """Keep what is on screen, and make it the state again."""
        self.scheduler.frames.cancel()
        self.store.change(self.settled.state)
        self._answered, self._deferred = self._asked, None
        self.fail(error)

    def _show(self, snapshot: Snapshot, ticket: int, glide: float) -> None:
        if ticket <= self._answered:
            return
        self.jumps += self._answered < self._jump_asked <= ticket
        start, self.settled, self._answered = self.snapshot, snapshot, ticket
        if glide and not self.scheduler.synchronous and motion.can_blend(start, snapshot):
            self._glide = (start, time.monotonic(), glide / self.glide_speed)
            self.snapshot = motion.blend(start, snapshot, 0.0, start)
            self._clock.start()
        else:
            self._glide, self.snapshot = None, snapshot
        in_drag = self.in_gesture and start.projection is snapshot.projection
        self.refresh(in_drag and replace(start.state, angle=snapshot.state.angle) == snapshot.state)
        if self._deferred and not self.lagging:
            deferred, self._deferred = self._deferred, None
            deferred()

    def _advance(self) -> None:
        now = time.monotonic()
        if self._glide:
            start, began, seconds = self._glide
            if (t := (now - began) / seconds) < 1:
                self.snapshot = motion.blend(start, self.settled, motion.eased(t), self.snapshot)
                self.scheduler.postpone_figures()
            else:
                self._glide, self.snapshot = None, self.settled
            self.refresh()
        elif self.sweeping:
            drawn = self.snapshot.direction.angle + SWEEP_DEGREES_A_SECOND * min(now - self._swept_at, 0.1)
            self._swept_at = now
            self.set("sweep", angle=self.snapshot.plain_angle(wrapped(drawn)))
        else:
            self._clock.stop()
