"""What a view needs in order to draw itself."""

from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from ldaviz.core.support.lazy import LazyResult
from ldaviz.gui.appearance.theme import Theme
from ldaviz.model.derive.snapshot import Snapshot


class Follower(Protocol):
    follows_turns: bool
    discarded: bool

    def follow(self, snapshot: Snapshot) -> None: ...


class ViewContext(QObject):
    """A snapshot, how it is shown, and the views that show it. An exported figure needs no more."""

    refreshed = Signal()
    is_interactive = False

    def __init__(self, snapshot: Snapshot, theme: Theme, synchronous: bool = False) -> None:
        super().__init__()
        self.snapshot, self.theme = snapshot, theme
        self.synchronous = synchronous  # views compute costly results on the spot
        self.presenting = False
        self.in_gesture = False  # axes hold still
        self.jumps = 0  # how many loads, undos and lesson steps have been shown
        self.views: list[Follower] = []
        self.awaited: dict[Follower, list[LazyResult]] = {}
        self.easing_seconds = 0.0  # for a plot's range to glide most of its way; with 0 it jumps
        self.easing: set[Follower] = set()  # the plots whose range is gliding
        self._refreshing = False
        self._follow_class_colors()

    def _follow_class_colors(self) -> None:
        colors = tuple((each.index, each.color) for each in self.snapshot.state.class_styles if each.color)
        if colors != self.theme.class_colors:
            self.theme = replace(self.theme, class_colors=colors)

    @property
    def gliding(self) -> bool:
        """The snapshot is a frame on the way to another."""
        return False

    @property
    def document(self) -> object:
        """Stays the same for as long as the snapshots are of one document."""
        return None

    def awaited_results(self) -> list[LazyResult]:
        return [result for results in self.awaited.values() for result in results]

    def refresh(self, turned: bool = False) -> None:
        """`turned` says that only the angle has changed since the last time."""
        if self._refreshing:
            return
        self._refreshing, failure = True, None
        self._follow_class_colors()
        for view in self.views:  # a view may append its children as it goes
            try:
                if not turned or view.follows_turns:
                    view.follow(self.snapshot)
            except Exception as error:  # one broken view must not leave the others out of date
                failure = failure or error
        if not turned:
            self.views = [view for view in self.views if not view.discarded]
        self._refreshing = False
        self.refreshed.emit()
        if failure is not None:
            raise failure
