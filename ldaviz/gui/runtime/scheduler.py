"""Decides what runs where and when: frames, costly results, and long tasks each have a worker."""

import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ldaviz.core.support.lazy import LazyResult
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.worker import Job, Worker

POLL_MS = 8
QUIET_SECONDS = 0.1  # results wait for a pause, so that they take nothing from a drag

T = TypeVar("T")


class Scheduler(QObject):
    ticked = Signal()

    def __init__(self, context: ViewContext, failed: Callable[[Exception], object]) -> None:
        super().__init__(context)
        self.frames, self.results, self.tasks = Worker(), Worker(), Worker()
        self._context, self._failed = context, failed
        self._failures: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
        self._in_hand: LazyResult | None = None
        self._quiet_at = 0.0
        self._closed = False
        self._timer = QTimer(self, interval=POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)
        context.refreshed.connect(self._wake)

    @property
    def busy(self) -> bool:
        return self.frames.busy or self.results.busy or self.tasks.busy or bool(self._wanted())

    def submit(self, worker: Worker, job: Job) -> None:
        if self._context.synchronous or self._closed:
            job.run()
            job.deliver()
        else:
            worker.submit(job, replace_waiting=worker is self.frames)
            self._wake()

    def run_task(
        self, title: str, work: Callable[[], T], done: Callable[[T], object], essential: bool = False
    ) -> None:
        """A long task, with progress. `done` is called in the window's thread."""
        self.submit(self.tasks, Job(work, done, self._failed, title, essential))

    def postpone_results(self, seconds: float = QUIET_SECONDS) -> None:
        self._quiet_at = time.monotonic() + seconds

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        for worker in (self.frames, self.results, self.tasks):
            worker.cancel()
        for worker in (self.frames, self.results, self.tasks):
            worker.join()

    def _wake(self) -> None:
        if not self._timer.isActive() and not self._closed and self.busy:
            self._timer.start()

    def _wanted(self) -> list[LazyResult]:
        awaited = [] if self._closed else self._context.awaited_results()
        return [each for each in awaited if each.member.name not in self._failures.get(each.owner, ())]

    def _poll(self) -> None:
        for worker in (self.frames, self.results, self.tasks):
            worker.poll()
        wanted = self._wanted()
        if self.results.busy:
            if self._in_hand not in wanted:
                self.results.cancel()
        elif any(result.is_ready() for result in wanted):
            self._context.refresh()
        elif wanted and not self.frames.busy and time.monotonic() >= self._quiet_at:
            self._compute(wanted[0])
        if not self.busy:
            self._in_hand = None
            self._timer.stop()
        self.ticked.emit()

    def _compute(self, result: LazyResult) -> None:
        def failed(error: Exception) -> None:
            self._failures.setdefault(result.owner, set()).add(result.member.name)
            self._failed(error)

        self._in_hand = result
        self.results.submit(Job(result.compute, lambda _: None, failed))
