"""Decides what runs where and when: frames, costly results, tasks and exports each have a worker."""

import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ldaviz.core.support.lazy import LazyResult
from ldaviz.core.support.progress import Progress, part
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.worker import Job, Worker
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

POLL_MS = 8
QUIET_SECONDS = 0.1  # results wait for a pause, so that they take nothing from a drag
PATIENCE = 0.25  # seconds of work before a progress bar is worth its flicker

T = TypeVar("T")


class Scheduler(QObject):
    ticked = Signal()
    frames_cancelled = Signal()

    def __init__(self, context: ViewContext, failed: Callable[[Exception], object]) -> None:
        super().__init__(context)
        # An export paints widgets, and removes its unfinished file as it unwinds.
        self._workers = Worker(), Worker(), Worker(), Worker(waits_for_cancelled=True)
        self.frames, self.results, self.tasks, self.exports = self._workers
        self._context, self._failed = context, failed
        self._failures: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
        self._in_hand: LazyResult | None = None
        self._cancelled: list[LazyResult] = []  # by the user; they wait for another snapshot
        self._cancelled_in: Snapshot | None = None
        self._results_progress = Progress()
        self._busy_since: float | None = None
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
    def shown_job(self) -> Job | None:
        """The job whose progress is shown, once the work has gone on for a while."""
        is_slow = self._busy_since is not None and time.monotonic() - self._busy_since > PATIENCE
        return self._first_running if is_slow else None

    def cancel_shown_job(self) -> Job | None:
        """Returns the job, if there was one to cancel. Tasks and exports that wait go on."""
        job = self.tasks.running or self.exports.running or self.shown_job
        if job is None or job.essential or job.progress.cancelled:
            return None
        job.progress.cancelled = True
        if job is self.frames.running:
            self.frames_cancelled.emit()
        elif job is self.results.running:
            self._cancelled, self._cancelled_in = self._context.awaited_results(), self._context.snapshot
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

    @property
    def _first_running(self) -> Job | None:
        return self.tasks.running or self.exports.running or self.frames.running or self.results.running

    def _wanted(self) -> list[LazyResult]:
        if self._cancelled_in is not self._context.snapshot:
            self._cancelled, self._cancelled_in = [], None
        return [
            each
            for each in ([] if self._closed else self._context.awaited_results())
            if each.member.name not in self._failures.get(each.owner, ()) and each not in self._cancelled
        ]

    def _poll(self) -> None:
        for worker in self._workers:
            worker.poll()
        if not self.results.busy and any(result.is_ready() for result in self._wanted()):
            self._context.refresh()
        wanted = [result for result in self._wanted() if not result.is_ready()]
        if self.results.busy:
            if self._in_hand not in self._wanted():
                self.results.cancel()
        elif wanted and not self.frames.busy and time.monotonic() >= self._quiet_at:
            self._compute(wanted[0], len(set(wanted)))
        if not self.results.busy:
            self._results_progress = Progress()
        if not self.busy:
            self._in_hand = None
            self._timer.stop()
        self._busy_since = (self._busy_since or time.monotonic()) if self._first_running else None
        self.ticked.emit()

    def _compute(self, result: LazyResult, count: int) -> None:
        """Results that follow each other fill one bar: this is the first of `count` in the rest of it."""
        if self._results_progress.cancelled:
            self._results_progress = Progress()
        done = min(self._results_progress.shown(), 0.999)
        share = (1 - done) / (count + 0.2)  # a result may bring others to light

        def work() -> None:
            with part(done / share, 1 / share):
                result.compute()

        def failed(error: Exception) -> None:
            self._failures.setdefault(result.owner, set()).add(result.member.name)
            self._failed(error)

        self._in_hand = result
        self.results.submit(
            Job(work, lambda _: None, failed, tr("Computing"), progress=self._results_progress)
        )
