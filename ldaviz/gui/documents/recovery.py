"""Copies of unsaved drawn points, so that the next start can offer them back after a crash."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from ldaviz.model.state import State
from ldaviz.sources import WORKSPACE_SUFFIX
from ldaviz.text.notices import DataError

DELAY_MS = 500


def _folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place), "ldaviz", "recovery")


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its process frees it
    return lock


def abandoned() -> Iterator[Path]:
    """Copies whose window is gone, newest first."""
    for path in sorted(_folder().glob(f"[!.]*{WORKSPACE_SUFFIX}"), reverse=True):
        lock = _lock_for(path)
        if lock.tryLock(0):
            lock.unlock()
            yield path


class Recovery(QObject):
    """The copy of one drawing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path = _folder() / f"{time.time_ns()}-{os.getpid()}{WORKSPACE_SUFFIX}"
        self._lock = _lock_for(self._path)
        self._state: State | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.write)

    def keep(self, state: State) -> None:
        if (self._state is None or self._state.source is not state.source) and not self._timer.isActive():
            self._timer.start()
        self._state = state

    def write(self) -> bool:
        """Whether the copy is on disk. A drawing is small, so this needs no worker."""
        from ldaviz.export import workspace

        self._timer.stop()
        with suppress(OSError, DataError):  # a full disk must not stop the drawing
            if self._state is not None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
                workspace.save(self._state, self._path)
                return True
        return False

    def abandon(self) -> None:
        """Leave the copy for the next window to find."""
        self.write()
        self._lock.unlock()

    def delete(self) -> None:
        self._timer.stop()
        with suppress(OSError):
            self._path.unlink()
        self._lock.unlock()
        self.deleteLater()
