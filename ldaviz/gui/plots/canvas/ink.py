"""Drawing in pixel coordinates, the same on screen and in exported figures."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import product, starmap

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen, QPixmap, QPolygonF, QStaticText
from PySide6.QtWidgets import QWidget

from ldaviz.core.support.arrays import Floats, Singles
from ldaviz.core.support.lazy import lazy
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.text.i18n import language

Align = Qt.AlignmentFlag
FAR = 1e6  # pixels; points beyond are pulled in, since Qt overflows on huge coordinates
NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


@dataclass(frozen=True, eq=False)
class Scale:
    """Maps the data rectangle from `low` to `high` onto an area of pixels."""

    area: QRectF
    low: tuple[float, float]
    high: tuple[float, float]

    @lazy
    def affine(self) -> Floats:
        """2 × 3, from data to pixels."""
        x = self.area.width() / (self.high[0] - self.low[0])
        y = -self.area.height() / (self.high[1] - self.low[1])
        return np.array(
            [[x, 0, self.area.left() - x * self.low[0]], [0, y, self.area.bottom() - y * self.low[1]]]
        )

    def pixels(self, points: ArrayLike) -> Floats:
        """(2, n) to (2, n)."""
        result: Floats = np.multiply(points, self.affine.diagonal()[:, None])
        result += self.affine[:, 2:]
        return np.maximum(np.minimum(result, FAR, out=result), -FAR, out=result)

    def point(self, x: float, y: float) -> QPointF:
        (across, _, left), (_, down, top) = self.affine.tolist()
        return QPointF(min(max(across * x + left, -FAR), FAR), min(max(down * y + top, -FAR), FAR))

    def data(self, point: QPointF) -> Floats:
        affine = self.affine
        return np.asarray((np.array([point.x(), point.y()]) - affine[:, 2]) / np.diag(affine))


def pen(color: QColor | str, width: float = 1.0, dashed: bool = False) -> QPen:
    return QPen(_pen(color if isinstance(color, str) else color.rgba(), width, dashed))


@lru_cache(maxsize=1024)
def _pen(color: str | int, width: float, dashed: bool) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    ink = QColor(color) if isinstance(color, str) else QColor.fromRgba(color)
    return QPen(ink, width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def polygon(pixels: Floats) -> QPolygonF:
    result: QPolygonF = pg.functions.create_qpolygonf(pixels.shape[1])
    if pixels.size:
        pg.functions.ndarray_from_qpolygonf(result)[:] = pixels.T
    return result


def fill_polygon(painter: QPainter, pixels: Floats, color: QColor, edge: QPen | None = None) -> None:
    painter.setPen(edge or QPen(NO_PEN))
    painter.setBrush(color)
    painter.drawPolygon(polygon(pixels))


def draw_polyline(
    painter: QPainter, pixels: Floats, color: QColor | str, width: float, dashed: bool = False
) -> None:
    painter.setPen(pen(color, width, dashed))
    painter.drawPolyline(polygon(pixels))


def draw_segments(painter: QPainter, starts: Floats, ends: Floats) -> None:
    if count := starts.shape[1]:
        lines = pg.Qt.internals.PrimitiveArray(pg.QtCore.QLineF, 4)
        lines.resize(count)
        fields = lines.ndarray()
        fields[:, :2], fields[:, 2:] = starts.T, ends.T
        painter.drawLines(*lines.drawargs())


@contextmanager
def translucent(painter: QPainter, opacity: float) -> Iterator[None]:
    before = painter.opacity()
    painter.setOpacity(before * opacity)
    yield
    painter.setOpacity(before)


def is_raster(painter: QPainter) -> bool:
    return isinstance(painter.device(), QWidget | QPixmap | QImage)


def draw_curve(painter: QPainter, pixels: Floats, color: QColor | str, width: float) -> None:
    """In pixels as separate segments, which Qt draws several times faster than it strokes a path."""
    stroke = pen(color, width)
    if is_raster(painter) and stroke.color().alpha() == 255:
        stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(stroke)
        draw_segments(painter, pixels[:, :-1], pixels[:, 1:])
    else:
        painter.setPen(stroke)
        painter.drawPolyline(polygon(pixels))


def draw_arrow(
    painter: QPainter, start: QPointF, tip: QPointF, color: QColor | str, width: float, dashed: bool = False
) -> None:
    if (length := distance(start, tip)) < 1:
        return
    along = (tip - start) / length
    head = min(length, 4 + 3.2 * width)
    base, across = tip - along * head, QPointF(-along.y(), along.x()) * (head * 0.42)
    painter.setPen(pen(color, width, dashed))
    painter.drawLine(start, base + along)
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(color))
    painter.drawPolygon([tip, base + across, base - across])


def draw_dot(
    painter: QPainter, at: QPointF, radius: float, fill: QColor | str | None, edge: QPen | None = None
) -> None:
    painter.setPen(edge or QPen(NO_PEN))
    painter.setBrush(NO_BRUSH if fill is None else QColor(fill))
    painter.drawEllipse(at, radius, radius)


def distance(a: QPointF, b: QPointF) -> float:
    return math.hypot(a.x() - b.x(), a.y() - b.y())


def draw_text(
    painter: QPainter,
    theme: Theme,
    box: QRectF,
    text: str,
    color: str,
    align: Qt.AlignmentFlag = Align.AlignLeft,
    size: float = 12,
    bold: bool = False,
) -> None:
    """One line, centered in height, and shortened if it does not fit."""
    if not text:
        return
    line, width, height = _laid_out(theme, language(), text, int(box.width() + 1), size, bold)
    slack = (box.width() - width) * {Align.AlignLeft: 0, Align.AlignRight: 1}.get(align, 0.5)
    painter.setFont(theme.font(size, bold))
    painter.setPen(pen(color))
    painter.drawStaticText(round(box.left() + slack), round(box.center().y() - height / 2), line)


@lru_cache(maxsize=1024)
def _laid_out(
    theme: Theme, code: str, text: str, room: int, size: float, bold: bool
) -> tuple[QStaticText, float, float]:
    metrics = QFontMetricsF(theme.font(size, bold))
    line = QStaticText(metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room))
    line.setTextFormat(Qt.TextFormat.PlainText)
    line.prepare(font=theme.font(size, bold))
    return line, line.size().width(), line.size().height()


_TURNS = (0, 0.8, -0.8, 1.57, -1.57, 2.3, -2.3, 3.14)
_REACHES = (0, 0.6, 1.2, 2, 3)  # in heights of the label


class Labels:
    """Places labels near their anchors so that none covers another, or one of the (2, n) `points`."""

    def __init__(
        self, theme: Theme, area: QRectF, taken: list[QRectF] | None = None, points: ArrayLike | None = None
    ) -> None:
        self.theme, self.area, self.taken = theme, area, list(taken or [])
        self.points: Floats | Singles = np.asarray(((), ()) if points is None else points, np.float32)
        self.placed: list[tuple[QRectF, str, str, float, bool, bool]] = []

    def further(self, *taken: QRectF) -> "Labels":
        """For labels of the live layer, which keep clear of these and of what these keep clear of."""
        return Labels(self.theme, self.area, [*self.taken, *taken], self.points)

    def covered(self, box: QRectF) -> int:
        """How many points lie under the box."""
        (x, y), margin = self.points, self.theme.px(3)
        left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
        under = (x > left - margin) & (x < right + margin) & (y > top - margin) & (y < bottom + margin)
        return int(np.count_nonzero(under))

    def _clearest(self, places: Iterable[QRectF]) -> QRectF | None:
        """The first place that covers nothing, or else the one that covers least."""
        best, least = None, (math.inf, math.inf)
        for place in filter(self.area.contains, places):
            if (cost := (any(map(place.intersects, self.taken)), self.covered(place))) < least:
                best, least = place, cost
            if not any(cost):
                break
        return best

    def place(
        self,
        text: str,
        anchor: QPointF,
        outward: float,
        color: str,
        gap: float = 5,
        size: float = 13,
        bold: bool = True,
    ) -> "Labels":
        """`outward` is the preferred side, as an angle on screen in radians."""
        theme = self.theme
        width = min(theme.text_width(text, size, bold), theme.px(170)) + 4
        height = theme.px(size + 4)

        def at(further: float, turn: float) -> QRectF:
            x, y = math.cos(outward + turn), -math.sin(outward + turn)
            reach, push = gap + further * height, 1 / max(abs(x), abs(y))
            left = anchor.x() + x * (reach + push * width / 2) - width / 2
            return QRectF(left, anchor.y() + y * (reach + push * height / 2) - height / 2, width, height)

        box = self._clearest(starmap(at, product(_REACHES, _TURNS)))
        return self if box is None else self.put(box, text, color, size, bold)

    def place_in_corner(self, text: str, color: str, size: float) -> "Labels":
        area, height = self.area.adjusted(4, 2, -4, -2), self.theme.px(size + 5)
        width = min(self.theme.text_width(text, size) + 4, area.width())
        box = self._clearest(
            QRectF(left, top, width, height)
            for line in range(4)
            for top in (area.bottom() - (line + 1) * height, area.top() + line * height)
            for left in (area.left(), area.right() - width)
        )
        return self if box is None else self.put(box, text, color, size)

    def put(self, box: QRectF, text: str, color: str, size: float, bold: bool = False) -> "Labels":
        self.taken.append(box)
        self.placed.append((box, text, color, size, bold, not self.covered(box)))
        return self

    def draw(self, painter: QPainter) -> None:
        for box, text, color, size, bold, is_clear in self.placed:
            if is_clear:  # the backing hides lines, but must hide no point
                painter.fillRect(box, faded(self.theme.colors.paper, 0.8))
            draw_text(painter, self.theme, box, text, color, Align.AlignHCenter, size, bold)
