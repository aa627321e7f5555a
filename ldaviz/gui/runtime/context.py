"""What a view needs in order to draw itself."""

import time
from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from ldaviz.core.support.lazy import LazyResult
from ldaviz.gui.appearance.theme import Theme
from ldaviz.model.derive.snapshot import Snapshot

PANEL_SECONDS = 0.1  # between two refreshes of the panels, while something moves


class Follower(Protocol):
    follows_every_frame: bool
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
        self.panels_behind = False  # they show an earlier frame, and will catch up
        self._refreshing = False
        self._arrangement: object = None
        self._panels_due = 0.0
        self._panel_pause = QTimer(self, singleShot=True, interval=round(1000 * PANEL_SECONDS))
        self._panel_pause.timeout.connect(self._catch_up)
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
    def moving(self) -> bool:
        """On screen, the snapshot is about to give way to the next of a gesture or a glide."""
        return self.is_interactive and not self.synchronous and (self.in_gesture or self.gliding)

    @property
    def document(self) -> object:
        """Stays the same for as long as the snapshots are of one document."""
        return None

    def awaited_results(self) -> list[LazyResult]:
        return [result for results in self.awaited.values() for result in results]

    def _pace_panels(self) -> None:
        """They skip frames of a movement, but none that may change which views there are."""
        now = self.snapshot
        sizes = (len(now.dataset.features), len(now.dataset.classes), now.analysis.stats.n_present)
        arrangement = (self.jumps, now.state.page, sizes, now.wall is None, now.analysis.lda is None)
        is_paced = self.moving and not self.presenting  # on a slide the numbers are the subject
        self.panels_behind = (
            is_paced and time.monotonic() < self._panels_due and arrangement == self._arrangement
        )
        self._arrangement = arrangement
        if self.panels_behind:
            self._panel_pause.start()  # in case no frame follows
        else:
            self._panel_pause.stop()
            self._panels_due = time.monotonic() + PANEL_SECONDS if is_paced else 0.0

    def _catch_up(self) -> None:
        self._panels_due = 0.0
        self.refresh()

    def refresh(self) -> None:
        if self._refreshing:
            return
        self._pace_panels()
        self._refreshing, failure = True, None
        self._follow_class_colors()
        for view in self.views:  # a view may append its children as it goes
            try:
                if view.follows_every_frame or not self.panels_behind:
                    view.follow(self.snapshot)
            except Exception as error:  # one broken view must not leave the others out of date
                failure = failure or error
        if not self.panels_behind:
            self.views = [view for view in self.views if not view.discarded]
        self._refreshing = False
        self.refreshed.emit()
        if failure is not None:
            raise failure
