"""Work in a background thread. The window's thread polls for results, so no worker touches a widget."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ldaviz.core.support.progress import Cancelled, Progress, watched


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    title: str = ""
    essential: bool = False  # runs to its end even when the window closes
    progress: Progress = field(default_factory=Progress)
    result: Any = None
    error: Exception | None = None

    def run(self) -> None:
        try:
            with watched(self.progress):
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
    """Runs one job at a time, in order."""

    def __init__(self) -> None:
        self.running: Job | None = None
        self._waiting: deque[Job] = deque()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self.running is not None

    def submit(self, job: Job, replace_waiting: bool = False) -> None:
        if replace_waiting:
            self._waiting.clear()
        self._waiting.append(job)
        self._start_next()

    def poll(self) -> None:
        if self.running is None or self._thread is None or self._thread.is_alive():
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
            self._thread.join()
            self.poll()

    def _start_next(self) -> None:
        if self.running is None and self._waiting:
            self.running = self._waiting.popleft()
            self._thread = threading.Thread(target=self.running.run, name="ldaviz worker")
            self._thread.start()
