"""Two classes' held-out posteriors, one above the line and one below it, cut by the threshold."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.core.validation.measures import Roc
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.ink import Align, Scale, draw_dot, draw_text, fill_polygon, pen
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.canvas.ticks import draw_axes
from ldaviz.gui.plots.classifier_plot import ClassifierPlot, threshold_text
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.threshold import log_odds_of, reaching
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr
from ldaviz.text.notices import name_list

TICKS = (0.5, 0.1, 0.9, 0.01, 0.99, 0.001, 0.999, 0.3, 0.7)  # the first are the last to be dropped
REACH = log_odds_of(SETTINGS["threshold"].high)  # rows beyond it are counted in the outermost bars


class PosteriorPlot(ClassifierPlot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "How sure the classifier is of each held-out row. Drag the threshold; pale bars are mistakes."
        )
        super().__init__(context, "posteriors", tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)

    @property
    def _curve(self) -> Roc | None:
        if self.threshold is None or isinstance(self.result, str):
            return None
        return self.result.curves[self.threshold.positive]

    def scale_for(self, curve: Roc) -> Scale:
        low, high = np.clip([curve.log_odds[-1] - 0.2, curve.log_odds[1] + 0.2], -REACH, REACH).tolist()
        return Scale(self.area_within(12, 44, 14, 55), (min(low, -1), -1.05), (max(high, 1), 1.05))

    def _bars(self, curve: Roc, scale: Scale) -> tuple[Floats, Floats]:
        """The edges, and the heights (2, bins). Each class is as tall as the other, however rare it is."""
        fewest = min(curve.true_positives[-1], curve.false_positives[-1])
        edges = np.linspace(scale.low[0], scale.high[0], int(np.clip(3 * np.sqrt(fewest), 16, 60)) + 1)
        counts = -np.diff(reaching(curve, np.array([-np.inf, *edges[1:-1], np.inf])))
        return edges, counts / counts.max(axis=1, keepdims=True) * [[1], [-1]]

    def draw_still(self, painter: QPainter) -> None:
        if (curve := self._curve) is None or self.threshold is None or isinstance(self.result, str):
            reason = self.result if isinstance(self.result, str) else tr("These data have no ROC curve.")
            self.draw_absence(painter, reason)
            return
        theme, scale, positive = self.theme, self.scale_for(curve), self.threshold.positive
        area, classes = scale.area, self.snapshot.dataset.classes
        self.draw_title(painter)
        ticks: dict[float, str] = {}
        apart = theme.px(50) / scale.affine[0, 0]
        for share in TICKS:
            at = log_odds_of(share)
            if scale.low[0] + apart / 4 < at < scale.high[0] and all(abs(at - x) > apart for x in ticks):
                ticks[at] = threshold_text(share)
        title = tr("Posterior of {name}", name=name_list([classes[positive]]))
        axes = Scale(area.adjusted(0, 0, 0, theme.px(18)), scale.low, scale.high)
        draw_axes(painter, theme, axes, sorted(ticks.items()), [], (title, ""))
        cut = scale.point(np.clip(log_odds_of(self.threshold.posterior), scale.low[0], scale.high[0]), 0).x()
        left, right = QRectF(area), QRectF(area)
        left.setRight(cut)
        right.setLeft(cut)
        counts, (edges, heights) = self.threshold.confusion(self.result), self._bars(curve, scale)
        for c, own, correct, wrong, top in (
            (positive, heights[0], right, left, area.top() - theme.px(17)),
            (1 - positive, heights[1], left, right, area.bottom()),
        ):
            outline = scale.pixels([np.repeat(edges, 2), np.pad(np.repeat(own, 2), 1)])
            for side, opacity in ((correct, 0.8), (wrong, 0.28)):
                painter.save()
                painter.setClipRect(side)
                fill_polygon(painter, outline, faded(theme.class_color(self.snapshot.class_ids[c]), opacity))
                painter.restore()
            found = tr("{name}: {count:,} found", name=classes[c], count=int(counts[c, c]))
            missed = tr("{count:,} missed", count=int(counts[c, 1 - c]))
            line = QRectF(area.left() + 4, top, area.width() - 4, theme.px(17))
            ends = (
                (Align.AlignRight, Align.AlignLeft) if c == positive else (Align.AlignLeft, Align.AlignRight)
            )
            draw_text(painter, theme, line, missed, theme.colors.muted, ends[1])
            taken = theme.text_width(missed, 12) + theme.px(8)
            line.adjust(*((taken, 0, 0, 0) if c == positive else (0, 0, -taken, 0)))
            draw_text(painter, theme, line, found, theme.colors.ink, ends[0])
        painter.setPen(pen(theme.colors.ink, 2 * theme.scale))
        painter.drawLine(QPointF(cut, area.top()), QPointF(cut, area.bottom()))
        if not self.exporting:
            grip = QPointF(cut, area.center().y())
            draw_dot(painter, grip, theme.px(8), theme.colors.paper, pen(theme.colors.ink, 2 * theme.scale))
            draw_dot(painter, grip, theme.px(4), theme.colors.ink)

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if (curve := self._curve) is None:
            return None

        def move(to: QPointF) -> None:
            scale = self.scale_for(curve)
            self.move_threshold(float(np.clip(scale.data(to)[0], scale.low[0], scale.high[0])))

        move(position)
        return Drag(move)
