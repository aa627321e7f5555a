"""LDA's plane beside PCA's."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from ldaviz.gui.pages.arrangement import ACROSS, DOWN
from ldaviz.gui.plots.method_plane import MethodPlane
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel

MARGINS = (60, 65)  # about what a plot spends on its title, legend and axes
LEAST_HEIGHT = 180
SHARES = np.linspace(0.3, 0.7, 9)  # of the room, that LDA's plot may have


class SecondPlane(MethodPlane):
    """Below the first plot, it does not repeat that one's legend."""

    is_below = False

    @property
    def left_out(self) -> tuple[str, ...]:
        return (*super().left_out, "legend") if self.is_below else super().left_out


@guarded
class ComparePage(Panel):
    """The plots stand side by side or one above the other, and share the room as their clouds need it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "compare_page", across=True, spacing=24)
        self._plots = (MethodPlane(session, "lda"), SecondPlane(session, "pca"))
        self._aspects = np.ones(2)
        self.add(*self._plots, stretch=1)
        for plot in self._plots:
            plot.setMinimumHeight(LEAST_HEIGHT)
        session.refreshed.connect(self._look)

    def _look(self) -> None:
        place = self.session.state.lesson
        if (
            self.isVisibleTo(self.window())
            and not (place and place.played)  # a step's experiment moves no plot
            and not self.session.in_gesture
            and not any(plot.zoomed for plot in self._plots)
        ):
            aspects = np.array([np.divide(*np.ptp(plot.view.goal, axis=0)) for plot in self._plots])
            if not np.array_equal(aspects, self._aspects):
                self._aspects = aspects
                self._arrange()

    def _drawn(self, axis: int, share: float) -> float:
        """The product of the clouds' heights, if the room is divided along this axis."""
        sizes = np.array([self.size().toTuple()] * 2, float)
        sizes[:, axis] *= (share, 1 - share)
        width, height = np.maximum(sizes - self.theme.scale * np.array(MARGINS), 1).T
        return float(np.minimum(height, width / self._aspects).prod()) * (1 - 0.01 * abs(share - 0.5))

    def _arrange(self) -> None:
        axes = (0, 1) if self.height() >= 2 * LEAST_HEIGHT + self.box.spacing() else (0,)
        axis, share = max(((a, s) for a in axes for s in SHARES), key=lambda way: self._drawn(*way))
        self._plots[1].is_below = bool(axis)
        self.box.setDirection(DOWN if axis else ACROSS)
        self.box.setStretch(0, round(100 * share))
        self.box.setStretch(1, 100 - round(100 * share))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, LEAST_HEIGHT)  # or plots that are stacked would keep the height to stay so

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
