"""One method's own plane, without a direction: for comparing LDA's with PCA's."""

from PySide6.QtGui import QPainter

from ldaviz.core.fit.scatter import ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.gui.plots.plane_plot import PlanePlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.view import PENDING
from ldaviz.model.derive.axes import method_axes
from ldaviz.model.derive.held_out_projection import HeldOutProjection
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import Frozen, PlaneKind
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

QUICK_CELLS = 500_000


class _Wanted:
    def __init__(self, snapshot: Snapshot, kind: PlaneKind, before: Floats | None, fitted: bool) -> None:
        """`before` are the last axes, as weights of standardized features: a new unit must flip none."""
        self.analysis, self._order = snapshot.analysis, snapshot.plain.order
        self._kind, self._before, self.fitted = kind, before, fitted

    @lazy
    def projection(self) -> Projection:
        spreads, orientation = (self.analysis.stats.deviations * self.analysis.scale)[:, None], None
        if self._before is not None and len(self._before) == len(spreads):
            orientation = Frozen(ratio(self._before, spreads))
        axes = method_axes(self.analysis, self._kind, orientation)
        projection = Projection.of(self.analysis, axes, self._order)
        return projection if self.fitted else HeldOutProjection.instead_of(projection)


class MethodPlane(PlanePlot):
    def __init__(self, context: ViewContext, kind: PlaneKind, held_out: bool = False) -> None:
        super().__init__(context, "held_out_plane" if held_out else f"{kind}_plane")
        self.heading_width = self.theme.text_width(self.title, 14, True) + self.theme.px(24)
        self._aside = ""
        self._kind, self._always_held_out = kind, held_out
        self._wanted: _Wanted | None = None
        self._orientation: Floats | None = None
        self._message = PENDING
        self._fitted: object = None
        self._jumps = context.jumps

    def shows_held_out(self, snapshot: Snapshot) -> bool:
        return self._always_held_out or snapshot.state.held_out

    def refresh(self, snapshot: Snapshot) -> None:
        analysis = snapshot.analysis
        fitted = snapshot.state.fitted or self._always_held_out  # which draws both
        if self._wanted is None or (self._wanted.analysis, self._wanted.fitted) != (analysis, fitted):
            self._wanted = _Wanted(snapshot, self._kind, self._orientation, fitted)
        if self._kind == "lda" and not analysis.has_separation:
            self._message = str(analysis.no_lda or tr("No direction separates the class centers"))
        elif not self.ready(self._wanted, _Wanted.projection, analysis.dataset.X.size <= QUICK_CELLS):
            self._message = PENDING
        else:
            self._message, projection = "", self._wanted.projection
            self._orientation = projection.axes.basis * analysis.stats.deviations[:, None]
            self._aside = self._share(analysis)
            self.corner_width = self.theme.text_width(self._aside, 12) + self.theme.px(8)
            self.show_projection(snapshot, projection)
            subject = (projection, len(self.hollow_points()), snapshot.state.ellipses)
            if self._fitted is None or (subject != self._fitted and not self.context.in_gesture):
                self.fit(glide=self._fitted is not None and self._jumps == self.context.jumps)
                self._fitted, self._jumps = subject, self.context.jumps
        self.setEnabled(not self._message)
        self.redraw()

    def still_key(self) -> object:
        return self._message or super().still_key()

    def draw_live(self, painter: QPainter) -> None:
        if not self._message:
            super().draw_live(painter)

    def draw_still(self, painter: QPainter) -> None:
        if self._message:
            self.draw_absence(painter, self._message)
            return
        self.draw_title(painter, self._aside)
        super().draw_still(painter)

    def _share(self, analysis: Analysis) -> str:
        if self._kind == "pca":
            return tr("{share} of the variance", share=percent(analysis.pca.cumulative[:2][-1], 0))
        if analysis.lda is not None and not self._always_held_out:
            return tr("{share} of the separation", share=percent(analysis.lda.cumulative[:2][-1], 0))
        return ""
