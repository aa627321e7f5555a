"""Progress and cancellation for long work, without passing a callback through every function."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

SILENT_SECONDS = 0.1
HALFWAY_SECONDS = 2.0


class Cancelled(BaseException):
    """Unwinds work that nobody waits for. Not an Exception, so that no error handler swallows it."""


@dataclass
class Progress:
    """Shared by a job and whoever watches it."""

    fraction: float = 0.0
    cancelled: bool = False
    part_ends: float = 1.0  # the fraction at which the part in hand does
    reported: float = field(default_factory=time.monotonic)
    _shown: float = 0.0

    def shown(self) -> float:
        """The fraction for a bar. A decomposition reports nothing for seconds, and meanwhile this nears the
        end of its part."""
        silence = max(time.monotonic() - self.reported - SILENT_SECONDS, 0.0)
        guess = (self.part_ends - self.fraction) * silence / (silence + HALFWAY_SECONDS)
        self._shown = max(self._shown, self.fraction + max(guess, 0.0))
        return self._shown


_watched: ContextVar[tuple[Progress, float, float] | None] = ContextVar("watched", default=None)


@contextmanager
def _within(span: tuple[Progress, float, float] | None) -> Iterator[None]:
    token = _watched.set(span)
    try:
        yield
    finally:
        _watched.reset(token)


def watched(progress: Progress) -> AbstractContextManager[None]:
    """Checkpoints in this thread report to `progress`."""
    return _within((progress, 0.0, 1.0))


@contextmanager
def part(index: float, count: float) -> Iterator[None]:
    """Checkpoints inside cover only part `index` (from 0) of `count` of the enclosing work."""
    span = _watched.get()
    with _within(span and (span[0], span[1] + span[2] * index / count, span[2] / count)):
        checkpoint()
        yield


def checkpoint(fraction: float = 0.0) -> None:
    """Report how much of the current part is done, and stop here if the job was cancelled."""
    if span := _watched.get():
        progress, start, length = span
        if progress.cancelled:
            raise Cancelled
        progress.fraction = max(progress.fraction, start + length * fraction)
        progress.part_ends, progress.reported = start + length, time.monotonic()
