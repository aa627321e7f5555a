"""The wall of a cloud in three dimensions, seen head-on."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import Labels, Scale, pen
from ldaviz.gui.plots.canvas.wall_meter import wall_title
from ldaviz.gui.plots.plane_plot import PlanePlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr


class WallPlot(PlanePlot):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "wall_shadow")
        self._is_fitted = False

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.wall is not None

    def refresh(self, snapshot: Snapshot) -> None:
        self.show_projection(snapshot, snapshot.projection)
        if not self.context.in_gesture or not self._is_fitted:
            self.fit(glide=self._is_fitted)
            self._is_fitted = True

    def extent(self) -> list[Floats]:
        """The same for every wall, so that a large shadow looks large."""
        if (wall := self.snapshot.wall) is None:
            return super().extent()
        reach = np.linalg.norm(wall.space.outline, axis=0).max()
        captioned = wall.edges.T - [[0, 0], [0.25 * reach, 0]]
        return [0.8 * reach * np.array([[-1.0, 1.0], [-1.0, 1.0]]), captioned]

    @property
    def marker_size(self) -> float:
        return 0.55 * super().marker_size

    def draw_ground(self, painter: QPainter, scale: Scale) -> None:
        if (wall := self.snapshot.wall) is not None:
            color = wall_title(self.theme, wall, self.snapshot.state)[1]
            painter.setPen(pen(faded(color, 0.45), 1.2 * self.theme.scale))
            painter.setBrush(faded(color, 0.07))
            painter.drawRect(QRectF(*(scale.point(*corner) for corner in wall.edges)).normalized())
        super().draw_ground(painter, scale)

    def draw_arrows(self, painter: QPainter, labels: Labels, scale: Scale, grips: bool = False) -> None:
        super().draw_arrows(painter, labels, scale, grips)
        if (wall := self.snapshot.wall) is not None and "axes" in self.left_out:  # which would carry its name
            below = scale.point(wall.edges[:, 0].mean(), wall.edges[0, 1])
            labels.place(
                tr("Seen head-on"), below, -np.pi / 2, self.theme.colors.muted, self.theme.px(4), 13, False
            )

    def deformation(self) -> str:
        """A tilted wall has no units that a tick could name."""
        return self.title
