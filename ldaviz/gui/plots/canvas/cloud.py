"""The points: as markers while they can be told apart, and as a density image beyond."""

import itertools
import math
from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from ldaviz.core.geometry import raster
from ldaviz.core.support.arrays import Floats, Ints, Mask, Singles
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.ink import NO_PEN, Scale, is_raster, pen, polygon

MAX_MARKERS = 20_000
CELL = 2  # pixels
DENSE = 4  # points in a cell, beside which hardly any cell is empty


@cache
def _shapes() -> list[QPainterPath]:
    """Seven shapes of about equal weight. With ten colors they tell seventy classes apart."""
    circle = QPainterPath()
    circle.addEllipse(QPointF(), 0.5, 0.5)
    shapes = [circle]
    for corners, radii, turn in (
        (4, [0.62], 45), (3, [0.7], -90), (4, [0.64], 0),
        (3, [0.7], 90), (10, [0.74, 0.34], -90), (8, [0.76, 0.3], 45),
    ):  # fmt: skip
        angles = np.radians(turn + np.arange(corners) * 360 / corners)
        shapes.append(QPainterPath())
        shapes[-1].addPolygon(polygon(np.resize(radii, corners) * np.array([np.cos(angles), np.sin(angles)])))
        shapes[-1].closeSubpath()
    return shapes


def marker_path(class_id: int, at: QPointF, size: float) -> QPainterPath:
    shapes = _shapes()
    return QTransform(size, 0, 0, size, at.x(), at.y()).map(shapes[max(class_id, 0) % len(shapes)])


def draw_marker(
    painter: QPainter,
    theme: Theme,
    class_id: int,
    at: QPointF,
    size: float,
    opacity: float = 1,
    hollow: bool = False,
) -> None:
    """A class's marker; for a negative `class_id`, the neutral one of rows without a class."""
    edge, fill = _marker_ink(theme, class_id, size, opacity, hollow)
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawPath(marker_path(class_id, at, size))


def _marker_ink(
    theme: Theme, class_id: int, size: float, opacity: float, hollow: bool
) -> tuple[QPen, QBrush]:
    color = faded(theme.class_color(class_id) if class_id >= 0 else theme.colors.ink, opacity)
    return (pen(color, max(1.0, size / 6)), QBrush()) if hollow else (QPen(NO_PEN), QBrush(color))


def marker_size(theme: Theme, count: int) -> float:
    return theme.scale * float(np.interp(math.log10(max(count, 1)), [1.5, 2.5, 3.3, 4.3], [9, 7, 5.5, 3.5]))


@lru_cache(maxsize=64)
def _atlas(
    theme: Theme, ids: tuple[int, ...], cell: int, size: float, opacity: float, hollow: bool
) -> QImage:
    image = QImage(cell * len(ids), cell, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for index, class_id in enumerate(ids):
            draw_marker(
                painter, theme, class_id, QPointF((index + 0.5) * cell, cell / 2), size, opacity, hollow
            )
    return image


@lru_cache(maxsize=4)
def _interleaved(count: int) -> Ints:
    """An order in which no class lies buried under another. Golden steps cost less than a shuffle."""
    step = next(each for each in itertools.count(round(0.618 * count)) if math.gcd(each, count) == 1)
    return np.arange(count) * step % max(count, 1)


def draw_cloud(
    painter: QPainter,
    theme: Theme,
    scale: Scale,
    points: Singles,
    labels: Ints,
    ids: list[int],
    size: float,
    opacity: float = 1.0,
    hollow: bool = False,
    weights: Singles | None = None,
) -> None:
    """`labels`, in rising order, index `ids`, the classes' own numbers. A sample has `weights`."""
    if len(labels) > MAX_MARKERS or weights is not None:
        _draw_density(painter, theme, scale, points, labels, ids, opacity, weights)
        return
    opacity *= 0.9 if hollow else 0.8 if len(labels) < 3000 else 0.6
    order = _interleaved(len(labels))
    pixels, labels = scale.pixels(points.take(order, axis=1)), labels.take(order)
    (x, y), area = pixels, scale.area.adjusted(-size, -size, size, size)
    if not (inside := (x > area.left()) & (x < area.right()) & (y > area.top()) & (y < area.bottom())).all():
        pixels, labels = pixels.compress(inside, axis=1), labels[inside]
    if not is_raster(painter):
        paths = [marker_path(i, QPointF(), size) for i in ids]
        inks = [_marker_ink(theme, i, size, opacity, hollow) for i in ids]
        for (left, top), label in zip(pixels.T.tolist(), labels.tolist(), strict=True):
            painter.setPen(inks[label][0])
            painter.setBrush(inks[label][1])
            painter.drawPath(paths[label].translated(left, top))
    elif len(labels):
        to_device = painter.deviceTransform()
        ratio = to_device.m11()
        cell = 2 * math.ceil(size * ratio * 0.8 + (1 if hollow else 0))
        atlas = _atlas(theme, tuple(ids), cell, round(size * ratio, 1), opacity, hollow)
        fragments = pg.Qt.internals.PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(labels))
        fields = fragments.ndarray()
        kinds = np.array(
            [(0, 0, label * cell, 0, cell, cell, 1, 1, 0, 1) for label in range(len(ids))], float
        )
        kinds.take(labels, axis=0, out=fields, mode="clip")
        fields[:, 0], fields[:, 1] = np.rint(pixels * ratio + [[to_device.dx()], [to_device.dy()]])
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(to_device.inverted()[0], True)  # whole device pixels are copied, not resampled
        first, count = fragments.drawargs()
        painter.drawPixmapFragments(first, count, QPixmap.fromImage(atlas))
        painter.restore()


def _fill_gaps(pixels: NDArray[np.uint32], dense: Mask) -> None:
    """A cell that a sample has missed between two dense ones would show as a white speck."""
    gaps = dense[:-2] & dense[2:] & (pixels[1:-1] == 0)
    np.copyto(pixels[1:-1], pixels[2:], where=gaps)
    dense[1:-1] |= gaps


def _draw_density(
    painter: QPainter,
    theme: Theme,
    scale: Scale,
    points: Singles,
    labels: Ints,
    ids: list[int],
    opacity: float,
    weights: Singles | None,
) -> None:
    """A cell's color is the mix of its classes, and its strength the logarithm of its count."""
    area, cell = scale.area, round(CELL * theme.scale)
    height, width = math.ceil(area.height() / cell), math.ceil(area.width() / cell)
    to_cells: Floats = (scale.affine - [[0, 0, area.left()], [0, 0, area.top()]]) / cell
    tints = [theme.class_color(i) if i >= 0 else QColor(theme.colors.ink) for i in ids]
    colors = np.array([(tint.blue(), tint.green(), tint.red()) for tint in tints], float)
    starts = np.searchsorted(labels, np.arange(len(ids) + 1))
    occupied, counts, mixed = raster.density(points, starts, to_cells, (height, width), colors, weights)
    # A lone point stays plainly visible, however dense the middle is.
    alpha = (0.38 + np.log(counts) * (0.62 / math.log(counts.max(initial=4)))) * min(opacity, 1)
    blue, green, red = (mixed * alpha).astype(np.uint32)
    if not len(rows := np.flatnonzero(occupied.any(axis=1))):
        return
    top, occupied = area.top() + int(rows[0]) * cell, occupied[rows[0] : rows[-1] + 1]
    height, pixels = len(occupied), np.zeros(occupied.shape, np.uint32)
    pixels[occupied] = (255 * alpha + 0.5).astype(np.uint32) << 24 | red << 16 | green << 8 | blue
    if weights is not None:
        dense = np.zeros_like(occupied)
        dense[occupied] = counts >= DENSE
        _fill_gaps(pixels, dense)
        _fill_gaps(pixels.T, dense.T)
    image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(Qt.GlobalColor.black)  # in a PDF, an image takes the opacity of the brush
    painter.drawImage(QRectF(area.left(), top, width * cell, height * cell), image.copy())
    painter.restore()
