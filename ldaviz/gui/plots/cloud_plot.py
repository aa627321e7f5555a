"""What the plots of a cloud share, flat or in space: the rows that stand out, and picking them by hand."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QWheelEvent

from ldaviz.core.geometry import raster
from ldaviz.core.support.arrays import Ints, Singles
from ldaviz.data.dataset import Rows
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas.cloud import draw_cloud
from ldaviz.gui.plots.canvas.easing import EasedRange
from ldaviz.gui.plots.canvas.hover import Hovered, draw_card
from ldaviz.gui.plots.canvas.ink import Labels, Scale, draw_dot, pen
from ldaviz.gui.plots.canvas.legend import Entry, class_entries
from ldaviz.gui.plots.canvas.outlier_rings import outlying_rows, ring_outliers
from ldaviz.gui.plots.canvas.plot import Drag, Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.view import is_small
from ldaviz.model.derive.point_cloud import Cloud
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr

MAX_ZOOM = 1000
MOST_RINGED = 200  # of the marked rows


@guarded
class CloudPlot(Plot):
    """A subclass gives `scale`, `mapped`, `fit` and `zoom`."""

    cloud: Cloud

    def __init__(self, context: ViewContext, name: str) -> None:
        super().__init__(context, name)
        self.view = EasedRange(self)  # what must be in sight
        self.zoomed = False  # or panned, since the last fit
        self.marked: Ints | None = None  # the rows that stand out
        self.held_out: Singles | None = None
        self.outliers: Ints = np.arange(0)
        self.labels = Labels(self.theme, QRectF())  # placed with the still layer, drawn over the live one
        self.hovered: Hovered | None = None
        self._band: QRectF | None = None

    @property
    def scale(self) -> Scale:
        raise NotImplementedError

    def mapped(self, points: Singles) -> Singles:
        """From the cloud's coordinates to those (2, m) of `scale`."""
        raise NotImplementedError

    def fit(self, glide: bool = False) -> None:
        raise NotImplementedError

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        raise NotImplementedError

    def key(self, snapshot: Snapshot) -> object:
        return snapshot, self.context.in_gesture, self.context.moving

    def show_cloud(self, snapshot: Snapshot, cloud: Cloud) -> None:
        analysis = snapshot.analysis
        self.cloud, self.marked, self.held_out = cloud, self.marked_rows(snapshot), None
        wanted = self.shows_held_out(snapshot) and snapshot.dataset.test is None and cloud.shows_held_out
        if wanted and self.ready(analysis, Analysis.held_out_scores, is_small(snapshot)):
            self.held_out = None if analysis.held_out_scores is None else cloud.held_out_points
        self.outliers = outlying_rows(self, snapshot)
        super().refresh(snapshot)

    def shows_held_out(self, snapshot: Snapshot) -> bool:
        return snapshot.state.held_out

    def other_rows(self) -> list[Rows]:
        """Rows that are drawn hollow, since they are not in the fit."""
        dataset, snapshot = self.snapshot.dataset, self.snapshot
        test = dataset.test if self.shows_held_out(snapshot) else None
        return [rows for rows in (dataset.unknown, snapshot.new_rows, test) if rows]

    def hollow_points(self) -> list[tuple[Singles, Ints]]:
        held = [] if self.held_out is None else [(self.held_out, self.cloud.order.labels)]
        return held + [(self.cloud.place(rows), rows.y) for rows in self.other_rows()]

    def legend_entries(self) -> list[Entry]:
        entries = [] if "legend" in self.left_out else class_entries(self.snapshot)
        if self.snapshot.dataset.unknown or self.snapshot.new_rows:
            entries.append(Entry(tr("To classify"), -1, hollow=True))
        if self.held_out is not None or self.snapshot.dataset.test in self.other_rows():
            entries.append(Entry(tr("Hollow: held out"), None))
        return entries

    def draw_hollow(self, painter: QPainter, scale: Scale, size: float) -> None:
        ids = [-1, *self.snapshot.class_ids]
        for points, labels in self.hollow_points():
            by_class = np.argsort(labels, kind="stable")
            placed = self.mapped(points)[:, by_class]
            draw_cloud(painter, self.theme, scale, placed, labels[by_class] + 1, ids, size + 1, hollow=True)

    def draw_marked(self, painter: QPainter, scale: Scale, rows: Ints, size: float) -> None:
        theme, order = self.theme, self.cloud.order
        places = np.sort(order.place_of(rows))
        points = self.mapped(self.cloud.points_at(places))
        draw_cloud(painter, theme, scale, points, order.labels[places], self.snapshot.class_ids, size, 1.25)
        if len(places) <= MOST_RINGED:
            for x, y in scale.pixels(points).T:
                draw_dot(painter, QPointF(x, y), size * 0.6 + 2, None, pen(theme.colors.ink, theme.scale))

    def draw_outliers(self, painter: QPainter, labels: Labels, scale: Scale) -> None:
        if len(self.outliers):
            points = self.mapped(self.cloud.points_at(self.cloud.order.place_of(self.outliers)))
            names = [self.snapshot.dataset.rows.name(row) for row in self.outliers.tolist()]
            ring_outliers(painter, labels, scale.pixels(points), names)

    def draw_picking(self, painter: QPainter) -> None:
        """The box that is being dragged, or the card of the point under the pointer."""
        if self._band is not None:
            painter.setPen(pen(self.theme.colors.ink, 1, dashed=True))
            painter.setBrush(faded(self.theme.colors.ink, 0.06))
            painter.drawRect(self._band)
        if self.hovered is not None and self.drag is None:
            draw_card(painter, self.theme, self.scale.area, self.snapshot, self.hovered)

    def point_near(self, position: QPointF) -> Hovered | None:
        cloud, fitted, scale = self.cloud, self.snapshot.dataset.rows, self.scale
        least, found = self.theme.px(9) / scale.affine[0, 0], None
        for rows in (fitted, *self.other_rows()):
            points = self.mapped(cloud.points if rows is fitted else cloud.place(rows))
            place, away = raster.nearest(points, scale.data(position))
            if away < least:
                index = int(cloud.order.row_of(np.array([place]))[0]) if rows is fitted else place
                least, found = away, Hovered(rows, index, scale.point(*points[:, place]))
        return found

    def hover(self, position: QPointF | None) -> None:
        if (found := None if position is None else self.point_near(position)) != self.hovered:
            self.hovered = found
            self.redraw()

    def select_point(self, position: QPointF) -> None:
        found = self.point_near(position)
        is_fitted = found is not None and found.rows is self.snapshot.dataset.rows
        self.select(np.array([found.index] if found and is_fitted else [], np.intp))

    def select_box(self, start: QPointF) -> Drag:
        points_of = lru_cache(maxsize=1)(lambda cloud: self.mapped(cloud.points))

        def move(position: QPointF) -> None:
            self._band = band = QRectF(start, position).normalized()
            low, high = self.scale.data(band.bottomLeft()), self.scale.data(band.topRight())
            self.select(self.cloud.order.rows_where(raster.inside(points_of(self.cloud), low, high)))
            self.redraw()

        return Drag(move, lambda: self.select_point(start) if self._band is None else None)

    def release(self) -> None:
        super().release()
        self._band = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())
