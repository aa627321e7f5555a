"""Copies of unsaved work on disk, so that the next start can offer them back after a crash."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from ldaviz.model.state import State
from ldaviz.sources import WORKSPACE_SUFFIX
from ldaviz.text.file_errors import cause_of
from ldaviz.text.notices import DataError

DELAY_MS = 500
RETRY_MS = 5000


def _folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place), "ldaviz", "recovery")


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
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.write)

    def lock(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write_soon(self, state: State) -> None:
        self._pending = state
        if not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def write(self) -> None:
        """Write what is pending, or try again later. What can be edited is small, so this needs no worker."""
        from ldaviz.export import workspace

        self._timer.stop()
        if self._pending is None:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.lock()
            workspace.save(self._pending, self.path)
        except (OSError, DataError) as error:
            self._timer.start(RETRY_MS)
            if not self._is_failing:
                self._is_failing = True
                cause = error.__cause__ or error
                self.failed.emit(cause_of(cause) if isinstance(cause, OSError) else str(error))
        else:
            self._pending, self._is_failing = None, False
            self.written.emit()

    def release(self) -> None:
        """Leave the copy for the next window to find."""
        self.write()
        self._timer.stop()
        self._lock.unlock()

    def delete(self) -> None:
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
