"""Figures for papers and slides, drawn by the same code as the plots on screen."""

from dataclasses import replace

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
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
from ldaviz.model.registry import FIGURES, PAGES, VIEWS, ViewEntry
from ldaviz.text.i18n import tr

MARGIN = 10
DPI = 96
TIGHTEST = 0.6  # a figure smaller than this share of its natural size shrinks its type too


def offered_figures(snapshot: Snapshot, moving: bool = False) -> list[str]:
    """The one that shows the current page comes first."""
    names = [
        name for name, view in FIGURES.items() if view.exported_if(snapshot) and (view.moves or not moving)
    ]
    first = PAGES[snapshot.state.page].figure
    if first == "explorer" and snapshot.wall is not None:
        first = "scatter"
    return sorted(names, key=lambda name: name != first)


class Figure:
    """Plots that no window shows. They start no work of their own: `awaited` says what they wait for.

    A larger figure is the same drawing with more pixels, so that its type stays readable on a page.
    """

    def __init__(
        self, snapshot: Snapshot, entry: ViewEntry, size: QSize, theme: Theme, view: Floats | None
    ) -> None:
        self.size, self.title = size, tr(entry.title)
        room = min(size.width() / entry.size[0], size.height() / entry.size[1])
        self._zoom = max(room, min(1.0, room / TIGHTEST))
        self._context = ViewContext(derive(replace(snapshot.state, tool="turn"), snapshot), theme)
        self._plots: list[tuple[Plot, QRect]] = []
        width, height = size.width() / self._zoom - 2 * MARGIN, size.height() / self._zoom - 2 * MARGIN
        parts = [(VIEWS[name], place) for name, place in entry.parts] or [(entry, (0, 0, 1, 1))]
        for part, (x, y, across, down) in parts:
            place = QRectF(MARGIN + x * width, MARGIN + y * height, across * width, down * height).toRect()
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

    def _draw(self, painter: QPainter) -> None:
        painter.fillRect(QRect(QPoint(), self.size), QColor(self._context.theme.colors.paper))
        painter.scale(self._zoom, self._zoom)
        for plot, place in self._plots:
            if self._view is not None and isinstance(plot, ScatterPlot | SpacePlot):
                plot.view.jump_to(self._view)
            painter.save()
            painter.translate(place.topLeft())
            plot.draw_figure(painter)
            painter.restore()

    def image(self) -> QImage:
        image = QImage(self.size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._draw(painter)
        # A word processor then places it at its natural size.
        image.setDotsPerMeterX(round(DPI * self._zoom / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        return image

    def vectors(self, suffix: str) -> bytes:
        """The figure as .svg or .pdf."""
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        device: QSvgGenerator | QPdfWriter
        if suffix == ".svg":
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            device.setOutputDevice(buffer)
            device.setSize(self.size)
            device.setViewBox(QRect(QPoint(), self.size))
            device.setDescription("ldaviz")
        else:
            points, exact = QSizeF(self.size) * 72 / DPI, QPageSize.SizeMatchPolicy.ExactMatch
            device = QPdfWriter(buffer)
            device.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exact))
            device.setPageMargins(QMarginsF())
            device.setCreator("ldaviz")
        device.setResolution(DPI)
        device.setTitle(self.title)
        with QPainter(device) as painter:
            self._draw(painter)
        return bytes(buffer.data().data())
