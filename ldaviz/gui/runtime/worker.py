"""Work in a background thread. The window's thread polls for results, so no worker touches a widget."""

import sys
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ldaviz.core.support.progress import Cancelled, Progress, watched

SWITCH_SECONDS = 0.0005
UNWINDING_SECONDS = 0.04  # closing waits this long for a worker's cancelled job


class _QuickSwitching:
    """Shortens Python's thread switch interval while any worker runs, and then restores it.

    Each call from Qt into Python waits that long for a busy worker, and a frame makes hundreds.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users, self._usual = 0, 0.0

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            if self._users == 1:
                self._usual = sys.getswitchinterval()
                sys.setswitchinterval(min(SWITCH_SECONDS, self._usual))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if self._users == 0:
                sys.setswitchinterval(self._usual + 5e-7)  # Python rounds it down to whole microseconds


_quick_switching = _QuickSwitching()


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    title: str = ""
    essential: bool = False  # cannot be cancelled, and runs to its end even when the window closes
    progress: Progress = field(default_factory=Progress)
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            with _quick_switching, watched(self.progress):
                self.result = self.work()
        except Cancelled:
            pass
        except Exception as error:
            self.error = error

    def deliver(self) -> None:
        if self.progress.cancelled:
            return
        if self.error is None:
            self.done(self.result)
        else:
            self.failed(self.error)


class Worker:
    """Runs one job at a time, in order. A cancelled job may be inside a library call that takes seconds,
    so it is left to unwind by itself, unless its worker `waits_for_cancelled`."""

    def __init__(self, waits_for_cancelled: bool = False) -> None:
        self._waits_for_cancelled = waits_for_cancelled
        self.running: Job | None = None
        self._waiting: deque[Job] = deque()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self.running is not None

    @property
    def jobs(self) -> list[Job]:
        """The running and the waiting jobs that are not cancelled."""
        return [job for job in (self.running, *self._waiting) if job and not job.progress.cancelled]

    def submit(self, job: Job, replace_waiting: bool = False) -> None:
        if replace_waiting:
            self._waiting.clear()
        self._waiting.append(job)
        self._start_next()

    def poll(self) -> None:
        if self.running is None or self._thread is None or (self._thread.is_alive() and self._must_wait):
            return
        finished, self.running, self._thread = self.running, None, None
        try:
            finished.deliver()
        finally:
            self._start_next()

    def cancel(self) -> None:
        self._waiting = deque(job for job in self._waiting if job.essential)
        if self.running is not None and not self.running.essential:
            self.running.progress.cancelled = True

    def join(self) -> None:
        while self._thread is not None:
            self._thread.join(None if self._must_wait else UNWINDING_SECONDS)
            self.poll()

    @property
    def _must_wait(self) -> bool:
        return self._waits_for_cancelled or not (self.running and self.running.progress.cancelled)

    def _start_next(self) -> None:
        if self.running is None and self._waiting:
            self.running = self._waiting.popleft()
            self._thread = threading.Thread(target=self.running.run, name="ldaviz worker")
            self._thread.start()
