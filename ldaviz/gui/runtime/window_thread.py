"""Lets a worker have a function called in the window's thread, which alone may touch widgets."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from ldaviz.core.support.progress import checkpoint

T = TypeVar("T")


class WindowThread:
    """The window's thread makes it, and calls `serve` often while the worker runs and once after."""

    def __init__(self) -> None:
        self._home = threading.current_thread()
        self._calls: deque[Callable[[], object]] = deque()

    def post(self, function: Callable[[], object]) -> None:
        self._calls.append(function)

    def call(self, function: Callable[[], T]) -> T:
        """Wait for the result. A cancelled job stops waiting, so that a closing window can join it."""
        if threading.current_thread() is self._home:
            return function()
        answer: Future[T] = Future()

        def run() -> None:
            try:
                answer.set_result(function())
            except Exception as error:
                answer.set_exception(error)

        self.post(run)
        while not wait([answer], timeout=0.02).done:
            checkpoint()
        return answer.result()

    def serve(self) -> None:
        for _ in range(len(self._calls)):  # later calls wait, so that the window gets its turn
            self._calls.popleft()()
