"""Whether the picture is real: held-out accuracy by dimensions and by shrinkage, and shuffled labels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.fit.method import Regularization
from ldaviz.core.validation.shuffle import ShuffleTest
from ldaviz.gui.plots.canvas.chart import Chart, Curves, Series, share_ticks
from ldaviz.gui.plots.canvas.ink import Labels, Scale, draw_text, pen
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.canvas.ticks import draw_axes
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.view import PENDING
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

BINS = 50


def _why_none(analysis: Analysis) -> str:
    return str(analysis.no_lda or tr("There are too few rows to hold any out."))


class DimensionChart(Chart):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("Held-out accuracy of a linear classifier that sees only the first axes of LDA, or of PCA.")
        super().__init__(context, "accuracy_by_dimensions", tip)

    def curves(self, snapshot: Snapshot) -> Curves | str:
        analysis, colors = snapshot.analysis, self.theme.colors
        if not self.ready(analysis, Analysis.dimension_curve):
            return PENDING
        if (curve := analysis.dimension_curve) is None:
            return _why_none(analysis)
        series = [Series("LDA", curve.lda, colors.lda), Series("PCA", curve.pca, colors.pca)]
        return Curves(
            curve.dimensions.astype(float),
            series,
            tr("Dimensions kept"),
            np.log,
            baseline=analysis.guessing,
        )


class ShrinkageChart(Chart):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("Held-out accuracy at each amount of shrinkage. Click a point to use its amount.")
        super().__init__(context, "accuracy_by_shrinkage", tip, self._use)

    def _use(self, amount: float) -> None:
        self.session.set(regularization=Regularization("shrinkage", amount))

    def curves(self, snapshot: Snapshot) -> Curves | str:
        analysis, used = snapshot.analysis, snapshot.analysis.regularization_used
        if not self.ready(analysis, Analysis.shrinkage_curve):
            return PENDING
        if (curve := analysis.shrinkage_curve) is None:
            return _why_none(analysis)
        return Curves(
            curve.amounts,
            [Series(analysis.method.classifier.upper(), curve.accuracy, self.theme.colors.lda)],
            tr("Shrinkage γ"),
            np.sqrt,
            (0, 0.1, 0.3, 0.6, 1),
            analysis.guessing,
            None if used.mode == "ridge" else used.amount,
        )


class ShufflePlot(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "How well held-out rows are ranked (AUC; chance is 50 %) when the labels are shuffled, so that "
            "nothing can be learned. The real labels should do far better."
        )
        super().__init__(context, "shuffle_plot", tip)
        self.shown: ShuffleTest | str = PENDING

    def refresh(self, snapshot: Snapshot) -> None:
        analysis = snapshot.analysis
        ready = self.ready(analysis, Analysis.shuffle_test)
        self.shown = (analysis.shuffle_test or _why_none(analysis)) if ready else PENDING
        super().refresh(snapshot)

    def still_key(self) -> object:
        return self.shown

    def draw_still(self, painter: QPainter) -> None:
        theme, colors, test = self.theme, self.theme.colors, self.shown
        if isinstance(test, str):
            self.draw_absence(painter, test)
            return
        self.draw_title(painter)
        summary = tr("{count} shuffles; p = {p:.3f}", count=len(test.shuffled), p=test.p_value)
        draw_text(painter, theme, QRectF(0, theme.px(23), self.width(), theme.px(18)), summary, colors.muted)
        counts, edges = np.histogram(test.shuffled, BINS, (0, 1))
        scale = Scale(self.area_within(20, 50, 14, 37), (0, 0), (1, counts.max() * 1.25))
        ticks = share_ticks(0, 1, scale.area.width() / theme.px(44))
        draw_axes(painter, theme, scale, ticks, [], (tr("Held-out AUC"), ""))
        for count, left, right in zip(counts, edges, edges[1:], strict=False):
            painter.fillRect(QRectF(scale.point(left, count), scale.point(right, 0)), QColor(colors.pca))
        top = QPointF(scale.point(test.observed, 0).x(), scale.area.top())
        painter.setPen(pen(colors.lda, 2.4 * theme.scale))
        painter.drawLine(top, scale.point(test.observed, 0))
        text = tr("Real: {share}", share=percent(test.observed))
        Labels(theme, scale.area).place(text, top + QPointF(0, theme.px(10)), 0, colors.lda, size=12).draw(
            painter
        )
