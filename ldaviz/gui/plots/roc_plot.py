"""The ROC curves of held-out rows. With two classes there is one, and the threshold slides along it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.core.validation.measures import Roc
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.chart import share_ticks
from ldaviz.gui.plots.canvas.cloud import draw_marker
from ldaviz.gui.plots.canvas.ink import Scale, draw_dot, draw_polyline, draw_text, fill_polygon, pen
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.canvas.ticks import draw_axes
from ldaviz.gui.plots.classifier_plot import ClassifierPlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.threshold import recall_and_precision
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent

LINE = 17


def _points(curve: Roc) -> Floats:
    return np.array([1 - curve.specificity, curve.sensitivity])


class RocPlot(ClassifierPlot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "How many of a class are found, against how many others are taken for it, at every threshold. "
            "Guessing follows the diagonal."
        )
        super().__init__(context, "roc", tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.curves: dict[int, Roc] = {}  # by class, thinned for drawing
        self._drawn: object = None

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        if self._drawn != self.still_key():
            self._drawn, every = self.still_key(), () if isinstance(self.result, str) else self.result.curves
            self.curves = {
                c: curve.thinned()
                for c, curve in enumerate(every)
                if curve and (self.threshold is None or c == self.threshold.positive)
            }
            grips = self.threshold and self.curves
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if grips else Qt.CursorShape.ArrowCursor
            )

    def still_key(self) -> object:
        return self.result, self.threshold and self.threshold.positive

    @property
    def scale(self) -> Scale:
        area = self.area_within(62, 36, 14, 37)
        side = min(area.width(), area.height())
        return Scale(QRectF(area.left(), area.top(), side, side), (0, 0), (1, 1))

    def draw_still(self, painter: QPainter) -> None:
        if isinstance(result := self.result, str) or not self.curves:
            reason = result if isinstance(result, str) else tr("These data have no ROC curve.")
            self.draw_absence(painter, reason)
            return
        theme, scale, ids = self.theme, self.scale, self.snapshot.class_ids
        self.draw_title(painter)
        ticks = share_ticks(0, 1, 5 if scale.area.width() > theme.px(250) else 2)
        upright = tr("Sensitivity")
        if self.threshold:
            upright = tr(
                "Sensitivity for “{name}”", name=self.snapshot.dataset.classes[self.threshold.positive]
            )
        draw_axes(painter, theme, scale, ticks, ticks, (tr("1 − specificity"), upright))
        painter.setPen(pen(theme.colors.track, theme.scale, dashed=True))
        painter.drawLine(scale.point(0, 0), scale.point(1, 1))
        for c, curve in self.curves.items():
            color, points = theme.class_color(ids[c]), _points(curve)
            if self.threshold:
                fill_polygon(painter, scale.pixels(np.column_stack([points, (1, 0)])), faded(color, 0.1))
            width = (2.2 if len(self.curves) <= 4 else 1.3) * theme.scale
            draw_polyline(painter, scale.pixels(points), color, width)
        self._draw_areas(painter, scale.area, result.class_auc, result.auc)

    def _room_for_areas(self, area: QRectF) -> tuple[QRectF, bool]:
        """Beside or below the curves if there is room, else in the corner that a useful classifier leaves
        empty; and whether it is that corner."""
        px, whole = self.theme.px, QRectF(self.rect())
        beside = QRectF(QPointF(area.right() + px(18), area.top()), QPointF(whole.right(), area.bottom()))
        below = QRectF(
            QPointF(min(area.left(), whole.right() - px(150)), area.bottom() + px(44)), whole.bottomRight()
        )
        for room in () if self.threshold else (beside, below):
            if room.width() >= px(125) and room.height() >= px(3 * LINE):
                return room, False
        return area.adjusted(0.35 * area.width(), 0.55 * area.height(), -px(2), -px(4)), True

    def _draw_areas(self, painter: QPainter, area: QRectF, areas: Floats, mean: float | None) -> None:
        """Each curve's AUC, the worst first."""
        theme, px, classes = self.theme, self.theme.px, self.snapshot.dataset.classes
        room, in_corner = self._room_for_areas(area)
        most = 0 if self.threshold else int(room.height() / px(LINE)) - 1
        listed = sorted(self.curves, key=lambda c: areas[c])[: most if most > 1 else 0]
        title = f"AUC {percent(mean)}" if self.threshold else tr("Mean AUC {share}", share=percent(mean))
        lines = [f"{percent(areas[c])} “{classes[c]}”" for c in listed]
        if 0 < len(listed) < len(self.curves):
            listed.pop()
            lines[-1] = tr("and {count} better", count=len(self.curves) - len(listed))
        widest = max((theme.text_width(text, 12) + px(14) for text in lines), default=0)
        width = max(min(widest, room.width()), theme.text_width(title, 12, True))
        box = QRectF(room.left(), room.top(), width, px(LINE))
        if in_corner:
            box.moveTopRight(room.bottomRight() - QPointF(0, px(LINE) * (len(lines) + 1)))
        draw_text(painter, theme, box, title, theme.colors.ink, bold=True)
        for place, text in enumerate(lines):
            box.translate(0, px(LINE))
            if place < len(listed):
                at = QPointF(box.left() + px(5), box.center().y())
                draw_marker(painter, theme, self.snapshot.class_ids[listed[place]], at, px(8))
            color = theme.colors.ink if place < len(listed) else theme.colors.muted
            draw_text(painter, theme, box.adjusted(px(14), 0, 0, 0), text, color)

    def draw_live(self, painter: QPainter) -> None:
        if self.threshold is None or isinstance(self.result, str) or not self.curves:
            return
        theme, scale, positive = self.theme, self.scale, self.threshold.positive
        recall = recall_and_precision(self.threshold.confusion(self.result))[0]
        at = scale.point(1 - recall[1 - positive], recall[positive])
        painter.setPen(pen(theme.colors.muted, 1, dashed=True))
        painter.drawLine(at, QPointF(scale.area.left(), at.y()))
        painter.drawLine(at, QPointF(at.x(), scale.area.bottom()))
        if not self.exporting:
            draw_dot(painter, at, theme.px(8), theme.colors.paper, pen(theme.colors.ink, 2 * theme.scale))
        draw_dot(painter, at, theme.px(4), theme.colors.ink)

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if self.threshold is None or not self.curves:
            return None
        curve = self.curves[self.threshold.positive]
        points = _points(curve)

        def move(to: QPointF) -> None:
            nearest = int(np.square(points - self.scale.data(to)[:, None]).sum(axis=0).argmin())
            self.move_threshold(float(curve.log_odds[nearest : nearest + 2].mean()))  # between two rows

        move(position)
        return Drag(move)
