"""The current State, with undo and redo."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from ldaviz.core.support.lazy import lazy
from ldaviz.model.memory import memory_blocks
from ldaviz.model.state import State

MAX_STEPS = 1000
MAX_BYTES = 500_000_000  # that only the history keeps alive; its latest step stays whatever its size


@dataclass(eq=False)
class Document:
    """Something that was opened, and the file that it is saved to.

    Each step of the history has its document, so that Save after Undo never writes to another one's file.
    """

    saved: State  # as it was opened or last saved
    path: Path | None = None  # of its workspace
    fingerprint: Hashable = None  # of that file when it held `saved`
    was_saved_here: bool = False  # by this window, and not only opened
    is_only_copy: bool = False  # no file holds `saved`: it was recovered, or its workspace is gone


@dataclass(frozen=True, eq=False)
class _Step:
    state: State
    document: Document

    @lazy
    def blocks(self) -> dict[int, int]:
        return dict(memory_blocks(self.state))


@dataclass(frozen=True)
class Bookmark:
    """A Store's content at one moment."""

    past: tuple[_Step, ...]
    present: _Step
    future: tuple[_Step, ...]


class Store:
    def __init__(self, state: State) -> None:
        self.state = state
        self.document = Document(state)
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: Hashable = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def interrupted_lesson(self) -> State | None:
        """The lesson as it was when other data were opened, unless the user has ended it or is in one."""
        document = self.document
        for step in reversed(self._past) if self.state.lesson is None else ():
            if step.state.lesson is not None:
                return None if step.document is document else step.state
            document = step.document
        return None

    def change(self, state: State, gesture: Hashable = None) -> bool:
        """Make `state` current, and say whether it differs. Changes of one gesture undo together."""
        if state == self.state:
            return False
        if gesture is None or gesture != self._gesture:
            self._past.append(_Step(self.state, self.document))
            self._forget_oldest(state)
        self.state, self._gesture = state, gesture
        self._future.clear()
        return True

    def turn_to(self, state: State) -> None:
        """Make this very `state` current, within the document."""
        self.end_gesture()
        self.change(state)
        self.state = state

    def load(self, state: State, path: Path | None = None, fingerprint: Hashable = None) -> None:
        """Make `state` current, as a new document. Back in one's own lesson, its file is as it was."""
        resumed = (step.document for step in self._past if step.state is state and state.own_lesson)
        document = next(resumed, None) or Document(state, path, fingerprint)
        self.turn_to(state)
        self.document = document

    def end_gesture(self) -> None:
        if self._gesture is not None and self._past and self._past[-1].state == self.state:
            self._past.pop()
        self._gesture = None

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def bookmark(self) -> Bookmark:
        return Bookmark(tuple(self._past), _Step(self.state, self.document), tuple(self._future))

    def return_to(self, bookmark: Bookmark) -> None:
        """Take back every change, load and undo since the bookmark was made."""
        self._past, self._future, self._gesture = list(bookmark.past), list(bookmark.future), None
        self.state, self.document = bookmark.present.state, bookmark.present.document

    def _step(self, origin: list[_Step], other: list[_Step]) -> None:
        self.end_gesture()
        if origin:
            other.append(_Step(self.state, self.document))
            step = origin.pop()
            self.state, self.document = step.state, step.document

    def _forget_oldest(self, current: State) -> None:
        del self._past[:-MAX_STEPS]
        counted, total = set(dict(memory_blocks(current))), 0
        for age, step in enumerate(reversed(self._past)):
            total += sum(step.blocks[block] for block in step.blocks.keys() - counted)
            counted.update(step.blocks)
            if total > MAX_BYTES:
                del self._past[: -max(age, 1)]
                return
