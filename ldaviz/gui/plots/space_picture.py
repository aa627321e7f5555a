"""The picture of the rows in three dimensions, drawn from back to front."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ldaviz.core.geometry import camera, raster
from ldaviz.core.support.arrays import Floats, Singles
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.plots.canvas import space_marks as marks
from ldaviz.gui.plots.canvas.angle_mark import discriminant_pair, draw_angle
from ldaviz.gui.plots.canvas.annotations import draw_center
from ldaviz.gui.plots.canvas.cloud import MAX_MARKERS, draw_cloud, marker_size
from ldaviz.gui.plots.canvas.ink import Labels, Scale, draw_dot, draw_polyline, fill_polygon, pen
from ldaviz.gui.plots.canvas.legend import LINE, Legend
from ldaviz.gui.plots.canvas.space_marks import Eye
from ldaviz.gui.plots.canvas.wall_meter import draw_meter, wall_title
from ldaviz.gui.plots.cloud_plot import CloudPlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.cut import Cut, Surface, cut_of, surface_of
from ldaviz.model.derive.regions import decision_regions
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.space import MARGIN, Wall
from ldaviz.text.i18n import tr

LAYERS = 6  # of depth; the nearer, the larger and stronger its markers
METER_WIDTH = 220
_TURN = np.linspace(0, 2 * np.pi, 73)


class SpacePicture(CloudPlot):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "space")
        self._eye: tuple[object, Eye] | None = None
        self._surface: tuple[object, Surface | None] = (None, None)

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.wall is not None

    def refresh(self, snapshot: Snapshot) -> None:
        assert snapshot.wall is not None
        self.show_cloud(snapshot, space := snapshot.wall.space)
        if self._surface[0] is not space:
            self._surface = (space, surface_of(space))

    @property
    def wall(self) -> Wall:
        assert self.snapshot.wall is not None
        return self.snapshot.wall

    @property
    def may_sample(self) -> bool:
        return self.is_moving and self.snapshot.plain.thinning is not None

    @property
    def has_wall(self) -> bool:
        return self.snapshot.state.wall != "none"

    @property
    def has_line(self) -> bool:
        return self.has_wall and self.snapshot.state.shadows and "line" not in self.left_out

    @property
    def _has_meter(self) -> bool:
        has_value = self.has_wall and self.snapshot.analysis.has_separation and self._surface[1] is None
        return has_value and "meter" not in self.left_out

    # The view

    @property
    def _legend(self) -> Legend:
        right = self.width() - (self.theme.px(METER_WIDTH + 16) if self._has_meter and self._is_wide else 0)
        return Legend(self.theme, self.legend_entries(), self.theme.px(8), right)

    @property
    def _is_wide(self) -> bool:
        """Whether the meter fits beside the legend."""
        return bool(self.width() >= 2 * self.theme.px(METER_WIDTH))

    @property
    def _meter_top(self) -> int:
        return 2 if self._is_wide else self._legend.rows * LINE + 2

    @property
    def area(self) -> QRectF:
        return self.area_within(
            0, max(self._legend.rows * LINE + 4, self._meter_top + 44 if self._has_meter else 0), 0, 0
        )

    def _perspective(self) -> tuple[Floats, Floats]:
        state, space = self.snapshot.state, self.wall.space
        axes = camera.view_axes(state.azimuth, state.elevation)
        return axes, camera.perspective(axes, space.bounds.mean(axis=0), 0.75 * space.extent)

    def _sliding(self, share: float) -> Floats:
        return camera.toward_wall(self.wall.normal, self.wall.level, share)

    @property
    def eye(self) -> Eye:
        """Asked for many times a frame, so kept for as long as nothing changes it."""
        key = (self.snapshot, self.held_out is None, self.size(), self.view.value.tobytes(), self.left_out)
        if self._eye is None or self._eye[0] != key:
            self._eye = (key, self._measure())
        return self._eye[1]

    def _measure(self) -> Eye:
        area, px = self.area, self.theme.px
        across, down, lift = (24, 20, 0) if "axes" in self.left_out else (96, 62, 9)  # for the axes' labels
        room = np.maximum([area.width() - px(across), area.height() - px(down)], 10)
        units = float((np.ptp(self.view.value, axis=0) / room).max())
        middle = self.view.value.mean(axis=0) - [0, px(lift) * units]
        half = np.array([area.width(), area.height()]) * units / 2
        return Eye(*self._perspective(), Scale(area, tuple(middle - half), tuple(middle + half)))

    @property
    def cloud_eye(self) -> Eye:
        """For the rows, which collapsing slides onto the wall."""
        return self.eye.through(self._sliding(self.snapshot.state.collapse))

    @property
    def scale(self) -> Scale:
        return self.eye.scale

    def mapped(self, points: Singles) -> Singles:
        return raster.seen(points, self.cloud_eye.matrix)[:2]

    def needed(self) -> Floats:
        """The lowest and the highest coordinates of the view, as rows, that show everything."""
        wall, matrix, surface = self.wall, self._perspective()[1], self._surface[1]
        cloud: list[Floats | Singles] = [
            wall.space.outline,
            *(points[:, :: 1 + points.shape[1] // 5000] for points, _ in self.hollow_points()),
        ]
        fixed = [wall.corners] if self.has_wall else [marks.box_corners(wall.space)]
        if self.has_wall and wall.is_floor and "axes" not in self.left_out:
            foot = wall.corners[:, np.argmin(raster.seen(wall.corners, matrix)[0])]
            cloud.append(np.array([[*foot[:2], wall.space.bounds[1, 2]]]).T)
        if (cut := self._cut) is not None:
            cloud.append(self._section(cut))
        slid = matrix @ self._sliding(self.snapshot.state.collapse)
        seen = np.hstack(
            [raster.seen(each, slid) for each in cloud + (surface.mesh() if surface else [])]
            + [raster.seen(each, matrix) for each in fixed]
        )[:2].astype(float)
        least = 1e-3 * wall.space.extent
        return np.array([seen.min(axis=1) - least, seen.max(axis=1) + least])

    # Drawing

    def still_key(self) -> object:
        state = self.snapshot.state.updated(angle=0.0, source=None)
        arrived = (self.marked is not None, self.held_out is not None, len(self.outliers))
        return self.snapshot.plain, state, self.view.value.tobytes(), arrived

    def draw_still(self, painter: QPainter) -> None:
        if self.snapshot.wall is None:
            return
        theme, state, wall, eye = self.theme, self.snapshot.state, self.wall, self.eye
        self.legend_places = self._legend.draw(painter)
        cloud_eye = eye.through(self._sliding(state.collapse))
        labels = self.labels = Labels(theme, eye.scale.area, points=cloud_eye.pixels(wall.space.outline))
        painter.save()
        painter.setClipRect(eye.scale.area)
        if self.has_wall:
            self._draw_wall(painter, eye)
        else:
            marks.draw_box(painter, theme, eye, wall.space)
        if "axes" not in self.left_out:
            self._draw_axes(painter, labels, eye)
        for line in self._surface[1].mesh() if self._surface[1] else ():
            color = faded(theme.colors.muted, 0.3 * (1 - state.collapse))
            draw_polyline(painter, cloud_eye.pixels(line), color, theme.scale)
        self._draw_cloud(painter, cloud_eye)
        self._draw_centers(painter, eye, cloud_eye)
        self.draw_outliers(painter, labels, eye.scale)
        if state.ld_angle and (pair := discriminant_pair(wall.analysis, wall.space.axes.basis)):
            draw_angle(painter, labels, lambda points: eye.pixels(0.35 * wall.space.extent * points), *pair)
        painter.restore()
        if self._has_meter:
            width = min(theme.px(METER_WIDTH), self.width() - 4)
            box = QRectF(self.width() - width - 2, theme.px(self._meter_top), width, theme.px(LINE))
            labels.taken.append(box.adjusted(0, 0, 0, theme.px(LINE + 8)))
            draw_meter(painter, theme, box, wall, state)

    def _draw_axes(self, painter: QPainter, labels: Labels, eye: Eye) -> None:
        if self.has_wall and self.wall.is_floor:
            height = 1 - self.snapshot.state.collapse
            marks.draw_floor_axes(painter, labels, eye, self.wall, height, not self.context.presenting)
        else:
            marks.draw_compass(painter, labels, eye, self.wall.space)

    @property
    def _cut(self) -> Cut | None:
        return cut_of(self.wall.space) if self.snapshot.state.regions else None

    def _section(self, cut: Cut) -> Floats:
        space = self.wall.space
        return camera.section(
            cut.normal, cut.level, space.bounds + np.array([[-1], [1]]) * MARGIN * space.extent
        )

    def _draw_wall(self, painter: QPainter, eye: Eye) -> None:
        theme, state, wall, ids = self.theme, self.snapshot.state, self.wall, self.snapshot.class_ids
        marks.draw_wall(
            painter, theme, eye, wall, wall_title(theme, wall, state)[1], tinted=not state.regions
        )
        if (cut := self._cut) and (surface := self._surface[1]) and wall.is_floor:
            curves, sides = surface.sides(cut, wall.edges)
            regions = dict(enumerate(sides))
        else:
            curves, regions = [], decision_regions(wall, *wall.edges) if state.regions and not cut else {}
        for c, rings in regions.items():
            marks.fill_on_wall(painter, eye, wall, rings, faded(theme.class_color(ids[c]), 0.13))
        for curve in curves:
            draw_polyline(painter, eye.pixels(wall.lifted(curve)), theme.colors.lda, 2 * theme.scale)
        if state.collapse < 1:
            points, labels, weights = wall.space.drawn(self.is_sampled)
            shadow = raster.seen(points, eye.matrix @ self._sliding(1))[:2]
            size, opacity = 0.72 * marker_size(theme, len(labels)), round(0.7 * (1 - state.collapse), 1)
            draw_cloud(painter, theme, eye.scale, shadow, labels, ids, size, opacity, weights=weights)
        for c in np.flatnonzero(wall.counts > 2).tolist() if state.ellipses else ():
            ellipse = wall.ellipses[c] @ [np.cos(_TURN), np.sin(_TURN)] + wall.means[c, :, None]
            color = faded(theme.class_color(ids[c]), 0.6)
            draw_polyline(painter, eye.pixels(wall.lifted(ellipse)), color, theme.scale)

    def _draw_cloud(self, painter: QPainter, eye: Eye) -> None:
        """What lies behind the cut, or behind the plane of three centers, is seen through it."""
        theme, space, ids = self.theme, self.wall.space, self.snapshot.class_ids
        points, labels, weights = space.drawn(self.is_sampled)
        seen, size = raster.seen(points, eye.matrix), marker_size(theme, len(labels))
        strength, centers = 1.0 if self.marked is None else 0.25, space.means[space.counts > 0]
        if len(space.order.labels) > MAX_MARKERS:
            draw_cloud(painter, theme, eye.scale, seen[:2], labels, ids, size, strength, weights=weights)
            self._draw_sheets(painter, eye)
        else:
            if (sheet := self._cut) is None and len(centers) == 3:
                normal = np.cross(*(centers[1:] - centers[0]))
                sheet = Cut(normal, normal @ centers[0])
            behind = np.zeros(len(labels), bool)
            if sheet is not None:
                behind = (sheet.normal @ points - sheet.level) * (sheet.normal @ eye.axes[2]) < 0
            # Seen from straight above, a collapsed cloud is all in the middle layer, as a flat plot is.
            distances = seen[2] - (np.median(seen[2]) if len(labels) else 0)
            nearness = np.clip(np.rint(-distances * camera.DISTANCE * LAYERS), -LAYERS // 2, LAYERS // 2)
            for side in (behind, ~behind):
                for layer in np.unique(nearness[side]):
                    own, near = side & (nearness == layer), 2 * layer / LAYERS
                    opacity = strength * (1 + (0.25 if near > 0 else 0.45) * near)
                    grown = size * (1 + 0.22 * near)
                    draw_cloud(painter, theme, eye.scale, seen[:2, own], labels[own], ids, grown, opacity)
                if side is behind:
                    self._draw_sheets(painter, eye)
        self.draw_hollow(painter, eye.scale, size)
        if self.marked is not None:
            self.draw_marked(painter, eye.scale, self.marked, marker_size(theme, len(self.marked)))

    def _draw_sheets(self, painter: QPainter, eye: Eye) -> None:
        theme, state, space, color = self.theme, self.snapshot.state, self.wall.space, self.theme.colors.lda
        if (cut := self._cut) is not None:
            left = 1 - state.collapse
            corners = eye.pixels(self._section(cut))
            fill_polygon(
                painter, corners, faded(color, 0.16 * left), pen(faded(color, 0.7 * left), theme.scale)
            )
            if surface := self._surface[1]:
                for curve in surface.sides(cut, space.bounds[:, :2])[0]:
                    draw_polyline(painter, eye.pixels(surface.over(*curve)), color, 2.6 * theme.scale)
        elif state.span:
            marks.draw_span(painter, theme, eye.pixels(space.means[space.counts > 0].T))

    def _draw_centers(self, painter: QPainter, eye: Eye, cloud_eye: Eye) -> None:
        theme, wall, ids = self.theme, self.wall, self.snapshot.class_ids
        # A cut through a surface is the subject, and rings share their center.
        if "means" in self.left_out or (self._cut and self._surface[1]):
            return
        present, size = np.flatnonzero(wall.counts), theme.px(13 if len(ids) <= 10 else 9)
        for c in present[np.argsort(wall.space.means[present] @ eye.axes[2])]:
            color, at = theme.class_color(ids[c]), cloud_eye.point(wall.space.means[c])
            if self.has_wall and len(ids) <= 10:
                foot = eye.point(wall.lifted(wall.means[c, :, None])[:, 0])
                dots = pen(color, 1.5 * theme.scale)
                dots.setStyle(Qt.PenStyle.DotLine)
                painter.setPen(dots)
                painter.drawLine(at, foot)
                draw_dot(painter, foot, 2.5 * theme.scale, color)
            draw_center(painter, theme, ids[c], at, size)

    def line_ends(self) -> Floats:
        """(3, 2): where your direction meets the wall's edge, behind and ahead."""
        wall, along = self.wall, self.snapshot.direction.unit
        with np.errstate(divide="ignore"):
            reaches = np.sort(wall.edges / along, axis=0)
        return wall.lifted(np.outer(along, [reaches[0].max(), reaches[1].min()]))

    def draw_live(self, painter: QPainter) -> None:
        if self.snapshot.wall is None:
            return
        theme, colors = self.theme, self.theme.colors
        self.labels.draw(painter)
        if self.has_line:
            start, tip = map(self.eye.point, self.line_ends().T)
            painter.save()
            painter.setClipRect(self.labels.area)
            painter.setPen(pen(faded(colors.ink, 0.75), 1.5 * theme.scale))
            painter.drawLine(start, tip)
            if not self.exporting:
                draw_dot(painter, tip, theme.px(8), colors.paper, pen(colors.ink, 2 * theme.scale))
                draw_dot(painter, tip, theme.px(3.5), colors.ink)
            painter.restore()
            labels = self.labels.further()
            side = marks.outward(start, tip)
            labels.place(tr("Your direction"), tip, side, colors.ink, theme.px(13), 12).draw(painter)
