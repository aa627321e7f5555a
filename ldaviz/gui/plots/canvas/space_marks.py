"""What is drawn in three dimensions besides the points: the wall, the axes and the span of the centers."""

import math
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ldaviz.core.geometry import raster
from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import (
    NO_PEN,
    Labels,
    Scale,
    draw_arrow,
    draw_polyline,
    draw_segments,
    fill_polygon,
    pen,
    polygon,
)
from ldaviz.gui.plots.canvas.ticks import Ticks, mirrored_ticks, round_ticks
from ldaviz.model.derive.space import Space, Wall

MOST_JOINED = 5  # centers


@dataclass(frozen=True, eq=False)
class Eye:
    """From space to pixels."""

    axes: Floats  # rows: right, up, and toward the viewer
    matrix: Floats  # 3 × 4, for `raster.seen`
    scale: Scale

    def through(self, affine: Floats) -> "Eye":
        return replace(self, matrix=self.matrix @ affine)

    def pixels(self, points: Floats) -> Floats:
        return self.scale.pixels(raster.seen(points, self.matrix)[:2])

    def point(self, point: Floats) -> QPointF:
        across, up, distance = (self.matrix[:, :3] @ point + self.matrix[:, 3]).tolist()
        return self.scale.point(across / max(distance, raster.NEAREST), up / max(distance, raster.NEAREST))


def outward(start: QPointF, end: QPointF) -> float:
    """The angle on screen, as `Labels.place` takes it."""
    return math.atan2(start.y() - end.y(), end.x() - start.x())


def fill_on_wall(painter: QPainter, eye: Eye, wall: Wall, rings: list[Floats], color: QColor) -> None:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.OddEvenFill)
    for ring in rings:
        path.addPolygon(polygon(eye.pixels(wall.lifted(ring))))
    painter.setPen(NO_PEN)
    painter.setBrush(color)
    painter.drawPath(path)


def _ticks(space: Space, axis: int, low: float, high: float) -> Ticks:
    """Positions in space, with the numbers of the tables."""
    axes = space.axes
    stretch, find = axes.stretch[axis], mirrored_ticks if axis in axes.mirrored else round_ticks
    found = find(low / stretch, high / stretch, 3 + 5 * (high - low) / space.extent, axes.origin[axis])
    return [(position * stretch, text) for position, text in found]


def draw_wall(painter: QPainter, theme: Theme, eye: Eye, wall: Wall, color: str, tinted: bool) -> None:
    """With a grid, whose lines draw together in the distance."""
    edge = pen(faded(color, 0.45), 1.2 * theme.scale)
    fill_polygon(painter, eye.pixels(wall.corners), faded(color, 0.07 if tinted else 0), edge)
    painter.setPen(pen(faded(color, 0.11), theme.scale))
    for axis, (low, high) in enumerate(wall.edges.T):
        ticks = _ticks(wall.space, axis, low, high) if wall.is_floor else round_ticks(low, high, 8)
        ends = [np.tile(edge[:, None], len(ticks)) for edge in wall.edges]
        for end in ends:
            end[axis] = [position for position, _ in ticks]
        draw_segments(painter, *(eye.pixels(wall.lifted(end)) for end in ends))


def box_corners(space: Space) -> Floats:
    """(3, 8). Two share an edge if their numbers differ in one bit."""
    return np.array(list(product(*space.bounds.T))).T


def draw_box(painter: QPainter, theme: Theme, eye: Eye, space: Space) -> None:
    """The far sides of a box around the cloud, which give it depth when there is no wall."""
    pixels = eye.pixels(box_corners(space))
    for axis, (a, b) in enumerate(((2, 1), (4, 1), (4, 2))):
        first = 0 if eye.axes[2, axis] > 0 else 4 >> axis
        side = pixels[:, first + np.array([0, a, a + b, b])]
        color = theme.colors.muted
        fill_polygon(painter, side, faded(color, 0.025 * (axis + 1)), pen(faded(color, 0.3), theme.scale))


def draw_floor_axes(
    painter: QPainter, labels: Labels, eye: Eye, wall: Wall, height: float, numbered: bool
) -> None:
    """Along the floor's two near edges, and up from its left corner by this share of the cloud's height."""
    theme, space, corners = labels.theme, wall.space, wall.corners
    color, middle = theme.colors.muted, eye.point(corners.mean(axis=1))
    lines = []
    for axis, edges in enumerate((([0, 1], [3, 2]), ([0, 3], [1, 2]))):
        # From straight above, neither edge is nearer: then the lower or the left one.
        nearness = eye.axes[2] - 1e-3 * (eye.axes[0] + eye.axes[1])
        lines.append((axis, corners[:, max(edges, key=lambda edge: (nearness @ corners[:, edge]).sum())]))
    if height > 0.02 and abs(eye.axes[2, 2]) < 0.97:
        foot = corners[:, np.argmin(eye.pixels(corners)[0])]
        top = foot[2] + height * (space.bounds[1, 2] - foot[2])
        lines.append((2, np.column_stack([foot, [*foot[:2], top]])))
    for axis, line in lines:
        start, tip = map(eye.point, line.T[::-1] if axis in space.axes.mirrored else line.T)
        draw_arrow(painter, start, tip, faded(color, 0.8), 1.2 * theme.scale)
        half, side = (start + tip) / 2, math.pi
        if axis < 2:
            side = outward(start, tip) + math.pi / 2
            side += math.pi * (math.cos(side - outward(middle, half)) < 0)
        if not (title := space.axes.titles[axis]):
            continue
        has_numbers = numbered and (axis < 2 or height == 1)
        if axis == 2:
            labels.place(title, eye.point(line[:, 1]), math.pi / 2, color, theme.px(4))
        else:
            labels.place(title, half, side, color, theme.px(26 if has_numbers else 9))
        for position, text in _ticks(space, axis, *line[axis]) if has_numbers else ():
            at = eye.point(np.where(np.arange(3) == axis, position, line[:, 0]))
            box = QRectF(0, 0, theme.text_width(text, 11), theme.px(13))
            reach = QPointF(math.cos(side) * (box.width() / 2 + theme.px(6)), -math.sin(side) * theme.px(12))
            box.moveCenter(at + reach)
            if not any(box.intersects(other) for other in labels.taken):
                labels.put(box, text, color, 11)


def draw_compass(painter: QPainter, labels: Labels, eye: Eye, space: Space) -> None:
    """The three axes, small and in a corner, for when no floor carries them."""
    theme, area = labels.theme, labels.area
    center, color = QPointF(area.left() + theme.px(76), area.bottom() - theme.px(56)), theme.colors.muted
    for axis, title in enumerate(space.axes.titles):
        x, y = eye.axes[:2, axis] * theme.px(-34 if axis in space.axes.mirrored else 34)
        draw_arrow(painter, center, tip := center + QPointF(x, -y), color, 1.2 * theme.scale)
        labels.place(title, tip, outward(center, tip), color, theme.px(3), 12, False)


def draw_span(painter: QPainter, theme: Theme, centers: Floats) -> None:
    """The line between two centers (2, C), the triangle of three, or the solid of a few more."""
    if (count := centers.shape[1]) > MOST_JOINED:
        return
    color = theme.colors.lda
    for face in combinations(range(count), 3):
        fill_polygon(painter, centers[:, face], faded(color, {3: 0.2, 4: 0.08}.get(count, 0.03)))
    for edge in combinations(range(count), 2):
        draw_polyline(painter, centers[:, edge], color, theme.scale * {2: 3, 3: 2.2}.get(count, 1.4))
