"""Copies of unsaved work on disk, so that the next start can offer them back after a crash."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from ldaviz.model.memory import memory_blocks
from ldaviz.model.state import State
from ldaviz.sources import WORKSPACE_SUFFIX
from ldaviz.text.file_errors import cause_of
from ldaviz.text.notices import DataError

DELAY_MS = 500
RETRY_MS = 5000
BYTES_A_MS = 10_000  # a lesson with large tables is written less often
INLINE_BYTES = 2_000_000  # and in a thread


def _folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place), "ldaviz", "recovery")


def _size(state: State) -> int:
    return sum(dict(memory_blocks(state)).values())


class RecoveryCopy(QObject):
    """The copy of one document. A lock keeps other windows from offering it."""

    failed = Signal(str)  # with the cause; once, until a write succeeds
    written = Signal()

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path or _folder() / f"{time.time_ns()}-{os.getpid()}{WORKSPACE_SUFFIX}"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # only the end of its process frees it
        self._pending: State | None = None
        self._writing: tuple[State, Future[None]] | None = None
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write_in_time)

    def lock(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write_soon(self, state: State) -> None:
        self._pending = state
        if not self._timer.isActive():
            self._timer.start(max(DELAY_MS, _size(state) // BYTES_A_MS))

    def write(self) -> None:
        """Write what is pending now, or try again later."""
        self._timer.stop()
        self._finish()
        self._start()
        self._finish()

    def _write_in_time(self) -> None:
        if self._writing is None:
            if self._pending is None or _size(self._pending) <= INLINE_BYTES:
                self.write()
                return
            self._start()
        if self._writing is not None and self._writing[1].done():
            self._finish()
            if self._pending is not None:
                self.write_soon(self._pending)
        else:
            self._timer.start(DELAY_MS)

    def _start(self) -> None:
        from ldaviz.export import workspace

        def save(state: State) -> None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            workspace.save(state, self.path)

        if (state := self._pending) is not None:
            with suppress(OSError):  # the writing says what is wrong
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.lock()
            thread = ThreadPoolExecutor(1)
            self._writing, self._pending = (state, thread.submit(save, state)), None
            thread.shutdown(wait=False)

    def _finish(self) -> None:
        """Wait for the writing, if any has been started."""
        if self._writing is None:
            return
        (state, outcome), self._writing = self._writing, None
        try:
            outcome.result()
        except (OSError, DataError) as error:
            self._pending = self._pending or state
            self._timer.start(RETRY_MS)
            if not self._is_failing:
                self._is_failing = True
                cause = error.__cause__ or error
                self.failed.emit(cause_of(cause) if isinstance(cause, OSError) else str(error))
        else:
            self._is_failing = False
            self.written.emit()

    def release(self) -> None:
        """Leave the copy for the next window to find."""
        self.write()
        self._timer.stop()
        self._lock.unlock()

    def delete(self) -> None:
        self._finish()
        self._pending = None
        with suppress(OSError):
            self.path.unlink()
        self.release()


def abandoned() -> Iterator[RecoveryCopy]:
    """The copies that no window holds, newest first. Each comes locked."""
    for path in sorted(_folder().glob(f"[!.]*{WORKSPACE_SUFFIX}"), reverse=True):
        copy = RecoveryCopy(path)
        if copy.lock() and path.exists():
            yield copy
