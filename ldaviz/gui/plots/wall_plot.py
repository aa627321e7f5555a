"""The wall of a cloud in three dimensions, seen head-on."""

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

    def deformation(self) -> str:
        """A tilted wall has no units that a tick could name."""
        return tr("The shadow, seen head-on")
