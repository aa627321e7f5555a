"""What moves by itself: a glide from one snapshot to another, and the sweep of the direction."""

import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer

from ldaviz.core.geometry.planes import wrapped
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.scheduler import Scheduler
from ldaviz.model.changes import morph, motion
from ldaviz.model.derive.snapshot import Snapshot, derive

SWEEP_DEGREES_A_SECOND = 24


def _frame(start: Snapshot, end: Snapshot, t: float, previous: Snapshot) -> Snapshot:
    if motion.can_blend(start, end):
        return motion.blend(start, end, t, previous)
    state = morph.morphed(start.state, end.state, t)
    return derive(replace(state, orientation=previous.orientation), previous)


class Animator:
    """A glide only changes what is shown. A sweep changes the state, by calling `turn` with an angle."""

    def __init__(self, context: ViewContext, scheduler: Scheduler, turn: Callable[[float], object]) -> None:
        self.glide_speed = 1.0
        self.sweeping = False
        self._context, self._scheduler, self._turn = context, scheduler, turn
        self._glide: tuple[Snapshot, Snapshot, float] | None = None  # from, to, and the seconds it takes
        self._since = 0.0  # when the glide began, or the sweep last turned
        self._clock = QTimer(context, interval=15, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._advance)

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    def go_to(self, end: Snapshot, seconds: float = 0.0) -> None:
        """Glide there if that is possible, and otherwise cut to it."""
        context, start = self._context, self._context.snapshot
        if (
            seconds
            and not context.synchronous
            and (motion.can_blend(start, end) or morph.can_morph(start, end))
        ):
            self._glide, self._since = (start, end, seconds / self.glide_speed), time.monotonic()
            context.snapshot = _frame(start, end, 0.0, start)
            self._clock.start()
        else:
            self._glide, context.snapshot = None, end

    def sweep(self) -> None:
        self.sweeping, self._since = True, time.monotonic()
        self._clock.start()

    def stop(self) -> None:
        self._glide, self.sweeping = None, False
        self._clock.stop()

    def _advance(self) -> None:
        context, now = self._context, time.monotonic()
        if self._glide:
            start, end, seconds = self._glide
            if (t := (now - self._since) / seconds) < 1:
                context.snapshot = _frame(start, end, motion.eased(t), context.snapshot)
                self._scheduler.postpone_results()
            else:
                self.go_to(end)
            context.refresh()
        elif self.sweeping:
            drawn = context.snapshot.direction.angle + SWEEP_DEGREES_A_SECOND * min(now - self._since, 0.1)
            self._since = now
            self._turn(context.snapshot.plain_angle(wrapped(drawn)))
        else:
            self.stop()
