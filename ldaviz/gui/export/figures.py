"""Figures for papers and slides, drawn by the same code as the plots on screen."""

import math
import re
from dataclasses import dataclass, replace

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import LazyResult
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.plots.space_plot import SpacePlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.view import build
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.paper_settings import PrintSize
from ldaviz.model.registry import FIGURES, PAGES, VIEWS, ViewEntry, has_lda
from ldaviz.text.i18n import tr

MARGIN = 10
DPI = 96
SVG_DPI = 2540  # Qt takes its size in whole dots, and writes it in millimeters
TIGHTEST = 0.6  # a figure smaller than this share of its natural size shrinks its type too


@dataclass(frozen=True)
class Print:
    """A figure's size on paper, and the resolution of its pixels."""

    size: PrintSize
    dpi: int


def leads_with_paper(snapshot: Snapshot) -> bool:
    return snapshot.dataset.key is None and has_lda(snapshot)


def offered_figures(snapshot: Snapshot, moving: bool = False) -> list[str]:
    """The one that shows the current page comes first."""
    names = [
        name for name, view in FIGURES.items() if view.exported_if(snapshot) and (view.moves or not moving)
    ]
    first = PAGES[snapshot.state.page].figure
    if first == "explorer" and snapshot.wall is not None:
        first = "scatter"
    elif first == "explorer" and leads_with_paper(snapshot):
        first = "paper"
    return sorted(names, key=lambda name: name != first)


class Figure:
    """Plots that no window shows. They start no work of their own: `awaited` says what they wait for.

    A larger figure is the same drawing with more pixels, so that its type stays readable on a page.
    """

    def __init__(
        self, snapshot: Snapshot, entry: ViewEntry, size: QSize | Print, theme: Theme, view: Floats | None
    ) -> None:
        self.title, self._print = tr(entry.title), size if isinstance(size, Print) else None
        self.size = QSizeF(*size.size.millimeters) * DPI / 25.4 if isinstance(size, Print) else QSizeF(size)
        room = min(self.size.width() / entry.size[0], self.size.height() / entry.size[1])
        self._zoom, margin = max(room, min(1.0, room / TIGHTEST)), MARGIN
        if entry.figure == "paper":  # it sizes its own type and margins, and is always on white
            self._zoom, margin, theme = self.size.width() / entry.size[0], 0, replace(theme, dark=False)
        self._context = ViewContext(derive(replace(snapshot.state, tool="turn"), snapshot), theme)
        self._plots: list[tuple[Plot, QRect]] = []
        width, height = (side / self._zoom - 2 * margin for side in (self.size.width(), self.size.height()))
        parts = [(VIEWS[name], place) for name, place in entry.parts] or [(entry, (0, 0, 1, 1))]
        for part, (x, y, across, down) in parts:
            place = QRectF(margin + x * width, margin + y * height, across * width, down * height).toRect()
            plot = build(part.builder, self._context, *part.arguments)
            assert isinstance(plot, Plot)
            plot.setFixedSize(place.size())
            self._plots.append((plot, place))
        self._context.refresh()
        self._view = view

    def awaited(self, snapshot: Snapshot | None, held: bool) -> list[LazyResult]:
        """Refresh, if given with the next frame of an animation. `held` axes stay still, as under a drag."""
        context = self._context
        context.snapshot, context.in_gesture = snapshot or context.snapshot, held
        context.refresh()
        return context.awaited_results()

    def close(self) -> None:
        for plot, _ in self._plots:
            plot.deleteLater()
        self._context.deleteLater()

    def _draw(self, painter: QPainter, width: float) -> None:
        """`width` is the figure's, in the painter's units."""
        painter.scale(width / self.size.width(), width / self.size.width())
        painter.fillRect(QRectF(QPointF(), self.size), QColor(self._context.theme.colors.paper))
        painter.scale(self._zoom, self._zoom)
        for plot, place in self._plots:
            if self._view is not None and isinstance(plot, ScatterPlot | SpacePlot):
                plot.view.jump_to(self._view)
            painter.save()
            painter.translate(place.topLeft())
            plot.draw_figure(painter)
            painter.restore()

    def image(self, pixels: QSize | None = None) -> QImage:
        """At its own size or, for a preview, at this one."""
        own = QSize(*self._print.size.pixels(self._print.dpi)) if self._print else self.size.toSize()
        image = QImage(pixels or own, QImage.Format.Format_RGB32)
        image.fill(QColor(self._context.theme.colors.paper))
        with QPainter(image) as painter:
            self._draw(painter, image.width())
        # A word processor then places it at its printed size, or at its natural one.
        image.setDotsPerMeterX(round((self._print.dpi if self._print else DPI * self._zoom) / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        return image

    def vectors(self, suffix: str) -> bytes:
        """The figure as .svg or .pdf."""
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".svg":
            self._write_svg(buffer)
            return bytes(buffer.data().data())
        points = self.size * 72 / DPI
        self._write_pdf(buffer, points)
        return _cropped(bytes(buffer.data().data()), points)

    def _write_svg(self, buffer: QBuffer) -> None:
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        device.setOutputDevice(buffer)
        device.setResolution(SVG_DPI)
        device.setSize((self.size * SVG_DPI / DPI).toSize())
        device.setViewBox(QRectF(QPointF(), self.size))
        device.setTitle(self.title)
        device.setDescription("ldaviz")
        with QPainter(device) as painter:
            self._draw(painter, self.size.width())

    def _write_pdf(self, buffer: QBuffer, points: QSizeF) -> None:
        """Qt's pages are whole points, so the figure goes in the lower left of a slightly larger one."""
        page = QSizeF(math.ceil(points.width()), math.ceil(points.height()))
        device = QPdfWriter(buffer)
        device.setPageSize(QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
        device.setPageMargins(QMarginsF())
        device.setResolution(DPI)
        device.setTitle(self.title)
        device.setCreator("ldaviz")
        with QPainter(device) as painter:
            painter.translate(0, (page.height() - points.height()) * DPI / 72)
            self._draw(painter, self.size.width())


def _cropped(pdf: bytes, points: QSizeF) -> bytes:
    """With a page of exactly this size. Each box keeps its length in bytes, on which the index relies."""
    sides = f"{points.width():.3f} {points.height():.3f}".encode()
    boxes = rb"(/(?:Media|Crop|Bleed|Trim|Art)Box \[0 0 )([\d. ]+)"
    return re.sub(boxes, lambda box: box[1] + sides.ljust(len(box[2])), pdf)
