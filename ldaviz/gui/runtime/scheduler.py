"""Decides what runs where and when: frames, costly results, tasks and exports each have a worker."""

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
        self._workers = Worker(), Worker(), Worker(), Worker()
        self.frames, self.results, self.tasks, self.exports = self._workers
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
        return any(worker.busy for worker in self._workers) or bool(self._wanted())

    def submit(self, worker: Worker, job: Job) -> None:
        if self._context.synchronous or self._closed:
            job.run()
            job.deliver()
        else:
            worker.submit(job, replace_waiting=worker is self.frames)
            self._wake()

    def run_task(self, title: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """A long task, with progress. `done` is called in the window's thread."""
        self.submit(self.tasks, Job(work, done, self._failed, title))

    def run_export(self, title: str, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """As `run_task`, but opening and saving do not wait for it, and closing asks about it."""
        self.submit(self.exports, Job(work, done, self._failed, title))

    @property
    def shown_task(self) -> Job | None:
        """The task or export whose progress is shown."""
        return self.tasks.running or self.exports.running

    def cancel_shown_task(self) -> Job | None:
        """Returns the job, if there was one to cancel. Those that wait go on."""
        job = self.shown_task
        if job is None or job.essential or job.progress.cancelled:
            return None
        job.progress.cancelled = True
        return job

    def postpone_results(self, seconds: float = QUIET_SECONDS) -> None:
        self._quiet_at = time.monotonic() + seconds

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        for worker in self._workers:
            worker.cancel()
        for worker in self._workers:
            worker.join()

    def _wake(self) -> None:
        if not self._timer.isActive() and not self._closed and self.busy:
            self._timer.start()

    def _wanted(self) -> list[LazyResult]:
        awaited = [] if self._closed else self._context.awaited_results()
        return [each for each in awaited if each.member.name not in self._failures.get(each.owner, ())]

    def _poll(self) -> None:
        for worker in self._workers:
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
