"""Progress and cancellation for long work, without passing a callback through every function."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Cancelled(BaseException):
    """Unwinds work that nobody waits for. Not an Exception, so that no error handler swallows it."""


@dataclass
class Progress:
    """Shared by a job and whoever watches it."""

    fraction: float = 0.0
    cancelled: bool = False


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
    checkpoint(index / count)
    span = _watched.get()
    with _within(span and (span[0], span[1] + span[2] * index / count, span[2] / count)):
        yield


def checkpoint(fraction: float = 0.0) -> None:
    """Report how much of the current part is done, and stop here if the job was cancelled."""
    if span := _watched.get():
        progress, start, length = span
        if progress.cancelled:
            raise Cancelled
        progress.fraction = max(progress.fraction, start + length * fraction)
