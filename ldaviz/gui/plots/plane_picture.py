"""The picture of the rows in a plane: the legend, the axes, the cloud and what is drawn over it."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ldaviz.core.geometry import raster
from ldaviz.core.support.arrays import Floats, Singles
from ldaviz.gui.plots.canvas import annotations
from ldaviz.gui.plots.canvas.boundaries import draw_logistic, draw_regions
from ldaviz.gui.plots.canvas.cloud import MAX_MARKERS, draw_cloud, marker_size
from ldaviz.gui.plots.canvas.ink import Labels, Scale, translucent
from ldaviz.gui.plots.canvas.leg_marks import draw_legs
from ldaviz.gui.plots.canvas.legend import LINE, Entry, Legend
from ldaviz.gui.plots.canvas.spokes import draw_between_spokes, draw_within_spokes
from ldaviz.gui.plots.canvas.ticks import draw_axes, mirrored_ticks, round_ticks
from ldaviz.gui.plots.canvas.wrong_neighbors import draw_wrong_neighbors
from ldaviz.gui.plots.cloud_plot import CloudPlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.bells import LogisticBoundary, ellipse_corners
from ldaviz.model.derive.held_out_projection import flatters
from ldaviz.model.derive.legs import clearest_row, legs_of
from ldaviz.model.derive.projection import Projection, box_around
from ldaviz.model.derive.regions import shows_full_model
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_two_classes
from ldaviz.text.i18n import tr, trn

HEADING = 22
MARGIN = 12  # between what must fit and the edge, for the markers
SLIDE_MARKERS = 1.25  # they must be seen from the back of a room
FARTHEST_IN_VIEW = 4  # times the reach of the cloud; a stranger beyond would shrink it to a dot
MOST_AVOIDED = MAX_MARKERS  # points that labels keep clear of; of more, an even sample
MAGNIFIED = 2  # times; closer than this, the gaps in a sample would show
QUICK_LOGISTIC = 20_000  # rows


class PlanePicture(CloudPlot):
    def __init__(self, context: ViewContext, name: str) -> None:
        super().__init__(context, name)
        self.projection: Projection = context.snapshot.projection
        self.cloud = self.projection
        self.corner_width = 0
        self.heading_width = 0  # of a title, which the legend stands beside if it can, or else below
        self._heading = 0  # the height that the title takes from the plot
        self._legend: tuple[object, Legend] | None = None
        self._scale: tuple[object, Scale] | None = None
        self._shown_rows: object = None
        self._logistic = LogisticBoundary(self.projection)
        self._logistic_line: tuple[Floats, float] | None = None
        self.fitted_width = 1.0

    @property
    def may_sample(self) -> bool:
        is_magnified = self.zoomed and MAGNIFIED * np.ptp(self.view.value[:, 0]) < self.fitted_width
        return self.is_moving and self.projection.thinning is not None and not is_magnified

    def show_projection(self, snapshot: Snapshot, projection: Projection) -> None:
        self.projection, state = projection, snapshot.state
        self.show_cloud(snapshot, projection)
        self._follow_logistic(snapshot)
        arrived = (self._logistic_line is not None, self.marked is not None, self.held_out is not None)
        self._shown_rows = (state.selection, snapshot.new_rows, state.held_out, arrived, len(self.outliers))

    def _follow_logistic(self, snapshot: Snapshot) -> None:
        """It is fitted before whitening, which only moves it."""
        is_main = self.projection is snapshot.projection
        plain, whitener = (snapshot.plain, snapshot.whitener) if is_main else (self.projection, np.eye(2))
        if self._logistic.projection is not plain:
            self._logistic = LogisticBoundary(plain)
        self._logistic_line, is_quick = None, snapshot.analysis.n_samples <= QUICK_LOGISTIC
        wanted = snapshot.state.logistic and has_two_classes(snapshot)
        if wanted and self.ready(self._logistic, LogisticBoundary.line, is_quick):
            weights, intercept = self._logistic.line
            self._logistic_line = np.asarray(np.linalg.solve(whitener, weights), float), intercept

    @property
    def linear_map(self) -> Floats:
        """A linear map that the points are drawn through."""
        return np.eye(2)

    def extent(self) -> list[Floats]:
        """Points (2, m) that the view must hold. Marks that stand off the cloud add theirs."""
        projection = self.projection
        found = [projection.bounds.T]
        for points, _ in self.hollow_points():
            near = points[:, np.abs(points).max(axis=0) <= FARTHEST_IN_VIEW * np.abs(projection.bounds).max()]
            found.append(np.column_stack([near.min(axis=1, initial=0), near.max(axis=1, initial=0)]))
        if self.snapshot.state.ellipses and not projection.is_line:
            state = self.snapshot.state
            found.append(ellipse_corners(projection, state.pooled, with_total=state.colorless > 0))
        return found

    def fit(self, glide: bool = False, grow: bool = False) -> None:
        """Show all of the extent and, with `grow`, all that is shown now."""
        shown = [(self.view.goal - self.projection.axes.origin).T] if grow else []
        box = box_around(np.hstack(self.extent() + shown)) + self.projection.axes.origin
        self.fitted_width, self.zoomed = box[1, 0] - box[0, 0], False
        (self.view.glide_to if glide else self.view.jump_to)(box)

    @property
    def legend(self) -> Legend:
        entries = self.legend_entries()
        if self.projection.is_held_out:
            entries.append(Entry(tr("Held-out positions"), None))
        elif self.held_out is None and flatters(self.projection):
            entries.append(Entry(tr("Fitted positions: too good to be true"), None))
        corner = 0 if self.exporting and not self.heading_width else self.corner_width
        key = (entries, self.width(), corner, self._margins, self.heading_width)
        if self._legend is None or self._legend[0] != key:
            left, title = self.theme.px(self._margins[0]), self.heading_width
            legend, self._heading = Legend(self.theme, entries, title or left, self.width(), corner), 0
            if title and (
                legend.rows > 1 or any(box.right() > self.width() - corner for _, box in legend.placed)
            ):
                legend, self._heading = Legend(self.theme, entries, left, self.width()), HEADING
            self._legend = (key, legend)
        return self._legend[1]

    @property
    def scale(self) -> Scale:
        """Asked for many times a frame, so kept for as long as nothing changes it."""
        key = (
            self.projection,
            self.size(),
            self._shown_rows,
            self.exporting,
            self.view.value.tobytes(),
            self.left_out,
        )
        if self._scale is None or self._scale[0] != key:
            self._scale = (key, self._measure())
        return self._scale[1]

    @property
    def _margins(self) -> tuple[int, int, int]:
        """To the left, to the right and below: room for the ticks and the axes' titles, if they are drawn."""
        if "ticks" not in self.left_out:
            return 54, 12, 37
        return (0, 0, 0) if "axes" in self.left_out else (20, 0, 21)

    def _measure(self) -> Scale:
        (left_margin, *others), legend = self._margins, self.legend
        area = self.area_within(
            left_margin,
            self._heading + (legend.rows * LINE + 8 if legend.placed or self.heading_width else 0),
            *others,
        )
        box, size = self.view.value - self.projection.axes.origin, np.array(area.size().toTuple())
        room = np.maximum(size - 2 * self.theme.px(MARGIN), size / 2)
        half = size / 2 * (np.ptp(box, axis=0) / room).max()  # one scale for both axes
        (left, bottom), (right, top) = (box.mean(axis=0) + np.array([-half, half])).tolist()
        return Scale(area, (left, bottom), (right, top))

    def still_key(self) -> object:
        state = self.snapshot.state
        marks = (state.ellipses, state.regions, state.answer, state.feature_arrows, state.pinned_feature)
        ideas = (state.legs, state.colorless, state.pooled, state.posterior, state.wrong_neighbors)
        spokes = (state.within_spokes, state.between_spokes)
        geometry = (self.projection, self.scale.low, self.scale.high, self.linear_map.tobytes())
        return geometry, marks, ideas, spokes, self._shown_rows, state.tool, self.view.is_moving

    def draw_still(self, painter: QPainter) -> None:
        theme, projection, scale, state = self.theme, self.projection, self.scale, self.snapshot.state
        ids, linear_map = self.snapshot.class_ids, self.linear_map
        with translucent(painter, 1 - state.colorless):
            self.legend_places = self.legend.draw(painter, theme.px(self._heading))
        self._draw_axes(painter, scale)
        painter.setClipRect(scale.area)
        self.draw_ground(painter, scale)
        if state.within_spokes:
            draw_within_spokes(painter, theme, scale, projection, linear_map, state.within_spokes)
        self._draw_points(painter, scale)
        if state.wrong_neighbors and projection.thinning is None and not projection.is_line:
            pixels = scale.pixels(linear_map @ projection.points)
            draw_wrong_neighbors(painter, theme, pixels, projection.order.labels, self.marker_size)
        if state.ellipses and not projection.is_line:
            with translucent(painter, 1 - state.colorless):
                annotations.draw_ellipses(painter, theme, scale, projection, ids, linear_map, state.pooled)
            if state.colorless:
                with translucent(painter, state.colorless):
                    annotations.draw_total_ellipse(painter, theme, scale, projection, linear_map)
        means = annotations.mean_boxes(theme, scale, projection, linear_map)
        labels = self.labels = Labels(theme, scale.area, means, self._avoided(scale))
        for note in () if "notes" in self.left_out else self.footnotes(scale):
            labels.place_in_corner(note, theme.colors.muted, 11)
        if state.between_spokes:
            draw_between_spokes(painter, labels, scale, projection, linear_map, state.between_spokes)
        self.draw_arrows(painter, labels, scale)
        if self._logistic_line is not None:
            draw_logistic(painter, labels, scale, projection, self._logistic_line)
        if state.legs and projection.counts.any() and not projection.is_line:
            row = clearest_row(projection) if state.selection is None else int(state.selection.array[0])
            draw_legs(painter, labels, scale.pixels(linear_map @ legs_of(projection, row)))
        with translucent(painter, 0 if "means" in self.left_out else 1 - state.colorless):
            annotations.draw_means(painter, theme, scale, projection, ids, linear_map)
        if self.marked is not None:
            is_density = len(projection.order.labels) > MAX_MARKERS
            size = marker_size(theme, len(self.marked)) if is_density else self.marker_size
            self.draw_marked(painter, scale, self.marked, size)
        self.draw_outliers(painter, labels, scale)
        if not projection.counts.any():
            self.draw_message(painter, scale.area, tr("No points yet. Choose Paint, and drag here."))

    @property
    def _has_regions(self) -> bool:
        state = self.snapshot.state
        return state.regions or state.posterior or self._logistic_line is not None

    def draw_ground(self, painter: QPainter, scale: Scale) -> None:
        """What lies under the points."""
        state, ids = self.snapshot.state, self.snapshot.class_ids
        if self._has_regions:
            with translucent(painter, 1 - state.colorless):
                draw_regions(painter, self.theme, scale, self.projection, ids, state.posterior)

    def deformation(self) -> str:
        """In words; empty if the plane is as it was."""
        return ""

    def _draw_axes(self, painter: QPainter, scale: Scale) -> None:
        theme, axes = self.theme, self.projection.axes
        title, is_named = self.deformation(), "axes" not in self.left_out
        # A deformed or turned plane has no units that a tick could name.
        if title or axes.kind == "free" or "ticks" in self.left_out:
            if is_named:
                draw_axes(
                    painter, theme, scale, [], [], (title, "") if title else (axes.titles[0], axes.titles[1])
                )
            return
        x, y = (
            (mirrored_ticks if i in axes.mirrored else round_ticks)(
                scale.low[i], scale.high[i], length / theme.px(48), axes.origin[i]
            )
            for i, length in enumerate((scale.area.width(), scale.area.height()))
        )
        titles = (axes.titles[0], axes.titles[1])
        if self.projection.is_line:
            y = []
        elif any(theme.text_width(text, 12) > theme.px(36) for _, text in y):  # no room for an upright title
            titles = (tr("{x} (across) and {y} (up)", x=axes.titles[0], y=axes.titles[1]), "")
        draw_axes(painter, theme, scale, x, y, titles if is_named else ("", ""))

    def mapped(self, points: Singles) -> Singles:
        linear_map = self.linear_map
        return points if np.array_equal(linear_map, np.eye(2)) else raster.mapped(points, linear_map)

    @property
    def marker_size(self) -> float:
        size = marker_size(self.theme, len(self.projection.order.labels))
        return size * SLIDE_MARKERS if self.context.presenting else size

    def _draw_points(self, painter: QPainter, scale: Scale) -> None:
        theme, ids = self.theme, self.snapshot.class_ids
        points, labels, weights = self.projection.drawn(self.is_sampled)
        points, size = self.mapped(points), self.marker_size
        opacity = 0.25 if self.marked is not None else 1.0
        state = self.snapshot.state
        opacity = min(opacity, 0.45) if state.legs else opacity
        for shown, share in ((ids, 1 - state.colorless), ([-1] * len(ids), 0.75 * state.colorless)):
            if share:
                draw_cloud(
                    painter, theme, scale, points, labels, shown, size, opacity * share, weights=weights
                )
        self.draw_hollow(painter, scale, size)

    def _count_outside(self, low: Floats, high: Floats) -> int:
        hollow = sum(int((~raster.inside(points, low, high)).sum()) for points, _ in self.hollow_points())
        return hollow + self.projection.count_outside(low, high, self.is_sampled)

    def footnotes(self, scale: Scale) -> list[str]:
        projection, notes = self.projection, []
        low, high = np.array(scale.low), np.array(scale.high)
        if not self.view.is_moving and (outside := self._count_outside(low, high)):
            notes.append(trn("{n:,} point is out of view", "{n:,} points are out of view", outside))
        if self.snapshot.state.shuffled:  # an exported figure has no notice to say so
            notes.append(tr("The labels are shuffled"))
        if self.shows_feature_arrows:
            notes.append(tr("Handles turn the plane; they are not loadings"))
        if projection.axes.rescaled:
            notes.append(tr("Units differ widely: one axis is stretched, which bends angles"))
        if self._has_regions and not shows_full_model(projection):
            notes.append(tr("Regions are those of this plane, not of the full model"))
        return notes

    def _avoided(self, scale: Scale) -> Floats:
        clouds = [self.projection.drawn(moving=True)[0], *(points for points, _ in self.hollow_points())]
        sample = np.hstack([points[:, :: points.shape[1] // MOST_AVOIDED + 1] for points in clouds])
        return scale.pixels(self.linear_map @ sample)

    @property
    def shows_feature_arrows(self) -> bool:
        return self.snapshot.state.feature_arrows and len(self.projection.analysis.features) > 2

    def arrow_circle(self, scale: Scale) -> tuple[QPointF, float]:
        """The center and the length of a feature that lies wholly in the plane."""
        center, area = scale.point(0, 0), scale.area
        room = min(annotations.room_from(center, along, area) for along in (*np.eye(2), *-np.eye(2)))
        return center, max(0.9 * room, 0.25 * min(area.width(), area.height()))

    def draw_arrows(self, painter: QPainter, labels: Labels, scale: Scale, grips: bool = False) -> None:
        if self.shows_feature_arrows:
            features = annotations.strongest_features(self.projection, self.snapshot.state.pinned_feature)
            annotations.draw_feature_arrows(
                painter, labels, *self.arrow_circle(scale), self.projection, features, grips
            )

    def draw_live(self, painter: QPainter) -> None:
        self.labels.draw(painter)
