"""The paper figure: the classes on two axes, or their distributions along one, with nothing for teaching."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Singles
from ldaviz.gui.appearance.print_theme import PrintTheme
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas import ink
from ldaviz.gui.plots.canvas.cloud import MAX_MARKERS, draw_cloud, marker_path, marker_size
from ldaviz.gui.plots.canvas.ink import Align, Labels, Scale, pen
from ldaviz.gui.plots.canvas.legend import LINE, Entry, Legend, class_entries
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.canvas.print_axes import NUMBER_SIZE, Axis, Side, draw_box, margins
from ldaviz.gui.plots.canvas.ticks import Ticks, mirrored_ticks, round_ticks
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.paper_content import MOST_LABELS, PaperContent
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

# Lengths are in twelfths of the type size.
TYPE, EDGE, PADDING, TICK_SPACING, NOTE_LINE, LANE = 12, 2, 8, 32, 14, 17
LONGEST_ARROW = 0.8  # of the way from the mean to the box
MOST_AVOIDED = 3000  # points that labels keep clear of
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)


class PaperPlot(Plot):
    """Whatever its width in pixels, that stands for the width of the printed figure."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "paper")
        self.content = PaperContent(context.snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot

    def refresh(self, snapshot: Snapshot) -> None:
        if snapshot is not self.content.snapshot:
            self.content = PaperContent(snapshot)
        self.ready(self.content, PaperContent.is_complete)
        super().refresh(snapshot)

    def draw_still(self, painter: QPainter) -> None:
        paper = self.content.paper
        theme = PrintTheme(class_colors=self.theme.class_colors, grayscale=paper.grayscale)
        width = paper.size.millimeters[0] * 72 / 25.4 / paper.type_size * theme.px(TYPE)
        zoom = self.width() / width
        painter.scale(zoom, zoom)
        PaperDrawing(self.content, theme, QRectF(0, 0, width, self.height() / zoom)).draw(painter)


class PaperDrawing:
    """Lays the content out on a page. The box takes all the room that the words around it leave."""

    def __init__(self, content: PaperContent, theme: PrintTheme, page: QRectF) -> None:
        self.content, self.theme, self.page = content, theme, page
        self.projection, self.ids = content.projection, content.snapshot.class_ids
        self.present = np.flatnonzero(self.projection.counts).tolist()
        self._has_mean_ellipses = content.paper.outlines == "means" and not content.is_distribution
        edge = theme.px(EDGE)
        self.axes: dict[Side, Axis] = {}
        for _ in range(3):  # the ticks depend on the box, and the box on the width of their numbers
            inner = page.adjusted(edge, edge, -edge, -edge).marginsRemoved(margins(theme, self.axes))
            self.legend = self._legend(inner)
            self.notes_top = edge + (
                self.legend.theme.px(LINE) * self.legend.rows if self.legend.placed else 0
            )
            words = self.notes_top - edge + theme.px(NOTE_LINE) * len(content.notes)
            area = inner.adjusted(0, words, 0, 0)
            area.setSize(area.size().expandedTo(QRectF(0, 0, theme.px(40), theme.px(40)).size()))
            self.scale = self._scale(area)
            self.axes = self._axes()

    def _legend(self, inner: QRectF) -> Legend:
        """The label's name leads it if there is room, unless the user has named the classes anew."""
        snapshot, every = self.content.snapshot, class_entries(self.content.snapshot)
        entries = [] if self.content.paper.center_labels else [every[c] for c in self.present]
        title = Entry(tr("{label}:", label=snapshot.analysis.label), None)
        theme = replace(self.theme, scale=self.theme.scale * NUMBER_SIZE / TYPE)
        right = self.page.right() - theme.px(EDGE)
        titled = Legend(theme, [title, *entries], inner.left(), right)
        if entries and titled.rows == 1 and set(snapshot.dataset.classes) <= set(snapshot.source.classes):
            return titled
        legends = (Legend(theme, entries, left, right, whole=True) for left in (inner.left(), theme.px(EDGE)))
        (legend := min(legends, key=lambda each: each.rows)).align()  # over the box, unless that costs a row
        return legend

    def _scale(self, area: QRectF) -> Scale:
        content, padding = self.content, self.theme.px(PADDING)
        shown = np.hstack([self.projection.bounds.T, *content.curves.values()])
        low, high = shown.min(axis=1), shown.max(axis=1)
        size = np.array([area.width(), area.height()])
        per_pixel = np.where(high > low, high - low, 1.0) / (size - 2 * padding)
        half = size / 2 * (per_pixel.max() if content.has_one_scale else per_pixel)
        (left, bottom), (right, top) = ((low + high) / 2 + np.array([-half, half])).tolist()
        if content.is_distribution:  # the rows lie in lanes below the zero of the density
            peak = max((float(curve[1].max()) for curve in content.curves.values()), default=1.0)
            lanes = min(self.theme.px(LANE) * len(self.present) + padding / 2, 0.35 * area.height())
            above = padding + (self.theme.px(TYPE) if content.paper.center_labels else 0)
            each = peak / max(area.height() - lanes - above, 1)
            bottom, top = -lanes * each, peak + above * each
        return Scale(area, (left, bottom), (right, top))

    def _ticks(self, axis: int, unit: float = 1.0) -> Ticks:
        """With a `unit`, of the biplot's scale."""
        scale, axes = self.scale, self.projection.axes
        low, high, pixels = scale.low[axis], scale.high[axis], scale.area.size().toTuple()[axis]
        most = pixels / self.theme.px(TICK_SPACING) / (1 if unit == 1 else 1.4)
        if axis == 1 and self.content.is_distribution:
            return round_ticks(0, high, 1.2 * most * high / (high - low))
        ticks = mirrored_ticks if axis in axes.mirrored else round_ticks
        found = ticks(low / unit, high / unit, most, axes.origin[axis])
        if axis == 0 and found:  # long numbers need more room
            widest = max(self.theme.text_width(text, NUMBER_SIZE) for _, text in found)
            most = min(most, pixels / (widest + self.theme.px(TYPE)))
            found = ticks(low / unit, high / unit, most, axes.origin[axis])
        return [(place * unit, text) for place, text in found]

    def _axes(self) -> dict[Side, Axis]:
        x, y = self.content.titles
        axes: dict[Side, Axis] = {"bottom": Axis(self._ticks(0), x), "left": Axis(self._ticks(1), y)}
        if biplot := self.content.biplot:
            unit = self._arrow_unit(biplot.tips)
            axes |= {"top": Axis(self._ticks(0, unit), biplot.title), "right": Axis(self._ticks(1, unit))}
        return axes

    def _arrow_unit(self, tips: Floats) -> float:
        """The length, on the axes of the scores, of a loading of 1."""
        walls = np.where(tips > 0, np.array(self.scale.high)[:, None], np.array(self.scale.low)[:, None])
        return LONGEST_ARROW / (float((tips / walls).max()) or 1.0)

    def _in_lanes(self) -> tuple[Singles, Floats]:
        """The points and the means of a distribution, with a lane for each class."""
        projection, height = self.projection, self.scale.low[1] / (len(self.present) + 0.25)
        lanes = (np.cumsum(projection.counts > 0) - 0.375) * height
        jitter = np.random.default_rng(0).uniform(-0.28, 0.28, len(projection.order.labels)) * height
        points = np.array([projection.points[0], lanes[projection.order.labels] + jitter], np.float32)
        return points, np.array([projection.means[:, 0], lanes])

    def draw(self, painter: QPainter) -> None:
        content, theme, scale, projection = self.content, self.theme, self.scale, self.projection
        points, means = (
            self._in_lanes() if content.is_distribution else (projection.points, projection.means.T)
        )
        self.legend.draw(painter)
        for line, note in enumerate(content.notes):
            box = QRectF(
                scale.area.left(), self.notes_top + line * theme.px(NOTE_LINE), 0, theme.px(NOTE_LINE)
            )
            box.setRight(self.page.right())
            ink.draw_text(painter, theme, box, note, theme.colors.ink, Align.AlignLeft, NUMBER_SIZE)
        self._draw_ground(painter)
        size = marker_size(theme, points.shape[1]) * (0.5 if content.is_distribution else 0.66)
        # A density image has cells of two of the theme's pixels, which would be coarse in print.
        fine = theme if points.shape[1] <= MAX_MARKERS else replace(theme, scale=1.5)
        opacity = 0.6 if content.biplot or content.paper.center_labels or self._has_mean_ellipses else 1.1
        draw_cloud(painter, fine, scale, points, projection.order.labels, self.ids, size, opacity)
        self._draw_curves(painter)
        # The names of arrows and classes stay by what they name. Only those of points keep clear of points.
        labels = Labels(theme, scale.area.adjusted(4, 4, -4, -4))
        self._draw_means(painter, labels, means)
        self._draw_arrows(painter, labels)
        if content.paper.center_labels:
            self._name_classes(labels, means)
        labels.points = scale.pixels(points[:, :: points.shape[1] // MOST_AVOIDED + 1])
        self._name_points(painter, labels, points, size)
        self._draw_labels(painter, labels)
        draw_box(painter, theme, scale, self.axes, self.page)

    def _draw_ground(self, painter: QPainter) -> None:
        """The lines through zero, and the tints of the curves."""
        theme, scale, area, zero = self.theme, self.scale, self.scale.area, self.scale.point(0, 0)
        is_distribution = self.content.is_distribution
        painter.setPen(pen(theme.colors.rule, 0.6 * theme.scale))
        if is_distribution or self.content.biplot:
            painter.drawLine(QPointF(area.left(), zero.y()), QPointF(area.right(), zero.y()))
        if self.content.biplot:
            painter.drawLine(QPointF(zero.x(), area.top()), QPointF(zero.x(), area.bottom()))
        painter.setPen(ink.NO_PEN)
        for c, curve in self.content.curves.items():
            if is_distribution:
                curve = np.column_stack([[curve[0, 0], 0], curve, [curve[0, -1], 0]])
            tint = 0.18 if is_distribution else 0 if theme.grayscale or len(self.present) > 10 else 0.07
            if tint:
                painter.setBrush(faded(theme.class_color(self.ids[c]), tint))
                painter.drawPolygon(ink.polygon(scale.pixels(curve)))

    def _draw_curves(self, painter: QPainter) -> None:
        theme = self.theme
        is_over_image = self.projection.counts.sum() > MAX_MARKERS and not self.content.is_distribution
        painter.setBrush(ink.NO_BRUSH)
        for c, curve in self.content.curves.items():
            color = theme.class_color(self.ids[c]).darker(
                150 if is_over_image or self._has_mean_ellipses else 100
            )
            stroke = pen(color, theme.scale * (1.4 if self.content.is_distribution else 1))
            if theme.grayscale:
                stroke.setStyle(_DASHES[self.ids[c] % len(_DASHES)])
            painter.setPen(stroke)
            painter.drawPolyline(ink.polygon(self.scale.pixels(curve)))

    def _draw_means(self, painter: QPainter, labels: Labels, means: Floats) -> None:
        theme = self.theme
        size = theme.px(4.5 if self._has_mean_ellipses else 8.5)  # it must not hide its ellipse
        for c in self.present:
            path = marker_path(self.ids[c], self.scale.point(*means[:, c]), size)
            if not self._has_mean_ellipses:
                painter.strokePath(path, pen(theme.colors.paper, 2.8 * theme.scale))
            painter.setPen(pen(theme.colors.ink, theme.scale))
            painter.setBrush(theme.class_color(self.ids[c]))
            painter.drawPath(path)
            labels.taken.append(path.boundingRect())

    def _draw_arrows(self, painter: QPainter, labels: Labels) -> None:
        if (biplot := self.content.biplot) is None:
            return
        theme, center = self.theme, self.scale.point(0, 0)
        tips = [self.scale.point(*tip) for tip in self._arrow_unit(biplot.tips) * biplot.tips.T]
        for tip in tips:
            ink.draw_arrow(painter, center, tip, theme.colors.ink, theme.scale)
            for share in np.linspace(0, 1, 12).tolist():
                labels.taken.append(_box_at(center + (tip - center) * share, theme.scale))
        for name, tip, (x, y) in zip(biplot.names, tips, biplot.tips.T, strict=True):
            self._label(painter, labels, name, tip, math.atan2(y, x), 2.5 * theme.scale)

    def _name_classes(self, labels: Labels, means: Floats) -> None:
        theme, content = self.theme, self.content
        for c in self.present:
            at, gap = means[:, c], theme.px(7)
            if content.is_distribution and c in content.curves:
                at, gap = content.curves[c][:, content.curves[c][1].argmax()], theme.px(1)
            name, color = content.analysis.dataset.classes[c], theme.colors.ink
            labels.place(name, self.scale.point(*at), math.pi / 2, color, gap, TYPE)

    def _name_points(self, painter: QPainter, labels: Labels, points: Singles, size: float) -> None:
        chosen, rows = self.content.labelled_rows[:MOST_LABELS], self.content.analysis.dataset.rows
        places = self.scale.pixels(points[:, self.projection.order.place_of(chosen)])
        for row, (x, y) in zip(chosen.tolist(), places.T.tolist(), strict=True):
            if len(chosen) < len(rows):
                edge = pen(self.theme.colors.ink, 0.6 * self.theme.scale)
                ink.draw_dot(painter, QPointF(x, y), 0.85 * size, None, edge)
            self._label(painter, labels, rows.name(row), QPointF(x, y), 0, size + self.theme.px(1))

    def _label(
        self, painter: QPainter, labels: Labels, text: str, at: QPointF, outward: float, gap: float
    ) -> None:
        """One that had to move away gets a line to what it names."""
        theme, before = self.theme, len(labels.placed)
        labels.place(text, at, outward, theme.colors.ink, gap, NUMBER_SIZE, False)
        for box, *_ in labels.placed[before:]:
            labels.taken.append(box.adjusted(-theme.px(3), 0, theme.px(3), 0))  # or 7 and 2 would read as 72
            x, y = min(max(at.x(), box.left()), box.right()), min(max(at.y(), box.top()), box.bottom())
            if (length := ink.distance(at, QPointF(x, y))) > gap + theme.px(4):
                painter.setPen(pen(theme.colors.muted, 0.5 * theme.scale))
                painter.drawLine(at + (QPointF(x, y) - at) * (0.8 * gap / length), QPointF(x, y))

    def _draw_labels(self, painter: QPainter, labels: Labels) -> None:
        for box, text, color, size, bold, _ in labels.placed:
            painter.fillRect(
                box.adjusted(0, 6, 0, -6), faded(self.theme.colors.paper, 0.6)
            )  # points show through
            ink.draw_text(painter, self.theme, box, text, color, Align.AlignHCenter, size, bold)


def _box_at(center: QPointF, half: float) -> QRectF:
    return QRectF(center.x() - half, center.y() - half, 2 * half, 2 * half)
