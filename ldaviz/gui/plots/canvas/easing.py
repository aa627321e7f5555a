"""The range of a plot, which glides to a new value instead of jumping."""

import math
import time

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt, QTimer

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.plots.canvas.plot import Plot

ARRIVED = 0.003  # of the range


class EasedRange:
    """`value` holds the lowest and the highest coordinates, as rows. Its goal may move while it glides."""

    def __init__(self, plot: Plot) -> None:
        self.value = self.goal = np.array([[-1.0, -1.0], [1.0, 1.0]])
        self._plot, self._since = plot, 0.0
        self._clock = QTimer(plot, interval=15, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._advance)

    @property
    def is_moving(self) -> bool:
        return self._plot in self._plot.context.easing

    def jump_to(self, goal: ArrayLike) -> None:
        self.value = self.goal = np.array(goal, float)
        self._clock.stop()
        self._plot.context.easing.discard(self._plot)
        self._plot.redraw()

    def glide_to(self, goal: Floats) -> None:
        self.goal = goal
        if self._has_arrived or not self._plot.context.easing_seconds or not self._plot.isVisible():
            self.jump_to(goal)
        elif not self.is_moving:
            self._since = time.monotonic()
            self._plot.context.easing.add(self._plot)
            self._clock.start()

    def stop(self) -> None:
        self.jump_to(self.value)

    @property
    def _has_arrived(self) -> bool:
        return bool(np.all(np.abs(self.goal - self.value) <= ARRIVED * np.ptp(self.goal, axis=0)))

    def _advance(self) -> None:
        elapsed, self._since = (now := time.monotonic()) - self._since, now
        left = math.exp(-elapsed / self._plot.context.easing_seconds)
        self.value = self.goal + left * (self.value - self.goal)
        self.glide_to(self.goal)
        self._plot.redraw()
