"""Decides what runs where and when: frames, costly figures, and long tasks each have a worker."""

import time
from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ldaviz.core.support.lazy import lazy
from ldaviz.gui.runtime.worker import Job, Worker

POLL_MS = 8
QUIET_SECONDS = 0.1  # figures wait for a pause, so that they take nothing from a drag

Wish = tuple[object, lazy[Any]]


class Scheduler(QObject):
    figure_arrived = Signal()
    ticked = Signal()

    def __init__(self, parent: QObject, failed: Callable[[Exception], object], synchronous: bool) -> None:
        super().__init__(parent)
        self.synchronous = synchronous
        self.frames, self.figures, self.tasks = Worker(), Worker(), Worker()
        self.wishes: dict[Hashable, list[Wish]] = {}  # by the view that waits for them
        self._failed = failed
        self._failures: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
        self._in_hand: Wish | None = None
        self._quiet_at = 0.0
        self._closed = False
        self._timer = QTimer(self, interval=POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self.frames.busy or self.figures.busy or self.tasks.busy or bool(self._wanted())

    def submit(self, worker: Worker, job: Job) -> None:
        if self.synchronous or self._closed:
            job.run()
            job.deliver()
        else:
            worker.submit(job, replace_waiting=worker is self.frames)
            self._wake()

    def ready(self, asker: Hashable, owner: object, figure: lazy[Any], quick: bool) -> bool:
        """Whether a figure can be read now. If not, it is computed and `figure_arrived` follows."""
        if figure.is_ready(owner) or quick or self.synchronous:
            return True
        if figure.name not in self._failures.get(owner, ()):
            self.wishes.setdefault(asker, []).append((owner, figure))
            self._wake()
        return False

    def postpone_figures(self, seconds: float = QUIET_SECONDS) -> None:
        self._quiet_at = time.monotonic() + seconds

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        self.wishes.clear()
        for worker in (self.frames, self.figures, self.tasks):
            worker.cancel()
        for worker in (self.frames, self.figures, self.tasks):
            worker.join()

    def _wake(self) -> None:
        if not self._timer.isActive() and not self._closed:
            self._timer.start()

    def _wanted(self) -> list[Wish]:
        return [wish for wishes in self.wishes.values() for wish in wishes]

    def _poll(self) -> None:
        for worker in (self.frames, self.figures, self.tasks):
            worker.poll()
        wanted = self._wanted()
        if self.figures.busy:
            if self._in_hand not in wanted:
                self.figures.cancel()
        elif any(figure.is_ready(owner) for owner, figure in wanted):
            self.figure_arrived.emit()
        elif wanted and not self.frames.busy and time.monotonic() >= self._quiet_at:
            self._compute(*wanted[0])
        if not self.busy:
            self._in_hand = None
            self._timer.stop()
        self.ticked.emit()

    def _compute(self, owner: object, figure: lazy[Any]) -> None:
        def failed(error: Exception) -> None:
            self._failures.setdefault(owner, set()).add(figure.name)
            self._failed(error)
            self.figure_arrived.emit()

        self._in_hand = (owner, figure)
        self.figures.submit(Job(lambda: getattr(owner, figure.name), lambda value: None, failed))
