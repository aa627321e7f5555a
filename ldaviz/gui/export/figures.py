"""Figures for papers and slides, drawn by the same code as the plots on screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ldaviz.core.support.lazy import LazyResult
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.panels.matrices import HeatMaps
from ldaviz.gui.plots.angle_curve import AngleCurve
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.feature_tiles import FeatureTiles
from ldaviz.gui.plots.formula import Formula
from ldaviz.gui.plots.gallery import Gallery
from ldaviz.gui.plots.held_out_charts import DimensionChart, ShrinkageChart, ShufflePlot
from ldaviz.gui.plots.histogram import Histogram
from ldaviz.gui.plots.method_plane import MethodPlane
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.widgets.bound import Applies
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.text.i18n import mark, tr

MARGIN = 10
DPI = 96
TIGHTEST = 0.6  # a figure smaller than this share of its natural size shrinks its type too
Place = tuple[float, float, float, float]  # left, top, width and height, as shares of the figure
Build = Callable[[ViewContext], Plot]


@dataclass(frozen=True)
class Kind:
    title: str  # marked
    size: tuple[int, int]  # at which the type is as large as on screen
    parts: Build | tuple[tuple[Build, Place], ...]
    applies: Applies = lambda snapshot: True
    moves: bool = False  # whether it can be animated


def _has_plane(snapshot: Snapshot) -> bool:
    return not snapshot.projection.is_line


def _has_lda(snapshot: Snapshot) -> bool:
    return snapshot.analysis.lda is not None


def _has_pictures(snapshot: Snapshot) -> bool:
    return snapshot.source.image_shape is not None


_LDA, _PCA = partial(MethodPlane, kind="lda"), partial(MethodPlane, kind="pca")
_STACKED = ((ScatterPlot, (0, 0, 1, 0.72)), (Histogram, (0, 0.73, 1, 0.27)))
_SIDE_BY_SIDE = ((_LDA, (0, 0, 0.48, 1)), (_PCA, (0.52, 0, 0.48, 1)))
FIGURES = {
    "explorer": Kind(mark("Scatter plot with histogram"), (800, 640), _STACKED, moves=True),
    "scatter": Kind(mark("Scatter plot"), (720, 540), ScatterPlot, moves=True),
    "histogram": Kind(mark("Shadows along your direction"), (720, 300), Histogram, moves=True),
    "curve": Kind(mark("Separation J by angle"), (560, 320), AngleCurve, _has_plane, moves=True),
    "compare": Kind(mark("LDA beside PCA"), (920, 440), _SIDE_BY_SIDE, _has_plane),
    "features": Kind(mark("Each feature alone, best first"), (860, 560), FeatureTiles),
    "held-out": Kind(mark("Held-out points"), (720, 540), partial(_LDA, held_out=True), _has_plane),
    "shuffle": Kind(mark("Shuffled labels"), (560, 360), ShufflePlot, _has_lda),
    "dimensions": Kind(mark("Accuracy by dimensions"), (560, 360), DimensionChart, _has_lda),
    "shrinkage": Kind(mark("Accuracy by shrinkage"), (560, 360), ShrinkageChart, _has_lda),
    "matrices": Kind(mark("Scatter matrices"), (600, 230), HeatMaps),
    "formula": Kind(mark("The formula of J"), (560, 120), Formula),
    "pictures": Kind(mark("Pictures"), (720, 540), Gallery, _has_pictures),
}


def offered_figures(snapshot: Snapshot, moving: bool = False) -> list[str]:
    """The one that shows the current page comes first."""
    names = [name for name, kind in FIGURES.items() if kind.applies(snapshot) and (kind.moves or not moving)]
    of_page = {"trust": "held-out"}.get(snapshot.state.page, snapshot.state.page)
    return sorted(names, key=lambda name: name != of_page)


class Figure:
    """Plots that no window shows. They start no work of their own: `awaited` says what they wait for.

    A larger figure is the same drawing with more pixels, so that its type stays readable on a page.
    """

    def __init__(
        self, snapshot: Snapshot, kind: Kind, size: QSize, theme: Theme, view: QRectF | None
    ) -> None:
        self.size, self.title = size, tr(kind.title)
        room = min(size.width() / kind.size[0], size.height() / kind.size[1])
        self._zoom = max(room, min(1.0, room / TIGHTEST))
        self._context = ViewContext(derive(replace(snapshot.state, tool="turn"), snapshot), theme)
        self._plots: list[tuple[Plot, QRect]] = []
        width, height = size.width() / self._zoom - 2 * MARGIN, size.height() / self._zoom - 2 * MARGIN
        for build, (x, y, across, down) in (
            [(kind.parts, (0, 0, 1, 1))] if callable(kind.parts) else kind.parts
        ):
            place = QRectF(MARGIN + x * width, MARGIN + y * height, across * width, down * height).toRect()
            plot = build(self._context)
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
            if self._view is not None and isinstance(plot, ScatterPlot):
                plot.view_box.setRange(self._view, padding=0)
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
