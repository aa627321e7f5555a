"""The base of every plot: one item in a pyqtgraph view, drawn as a cached still layer and a live one."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QSizePolicy

from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.view import View
from ldaviz.gui.widgets.basic import as_tip, named
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import VIEWS
from ldaviz.text.i18n import tr


@dataclass(frozen=True)
class Drag:
    move: Callable[[QPointF], object]
    finish: Callable[[], object] = lambda: None


@guarded
class _Canvas(QGraphicsItem):
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e5, 1e5)

    def paint(self, painter: QPainter, option: Any, widget: Any = None) -> None:
        self._draw(painter)


@guarded
class Plot(View, pg.GraphicsView):  # type: ignore[misc]
    follows_every_frame = True

    def __init__(self, context: ViewContext, name: str, tip: str = "") -> None:
        """`name` is its key in the registry."""
        pg.GraphicsView.__init__(self, background=None)
        self.attach(context)
        self.title = tr(VIEWS[name].title)
        named(self, name, self.title, tip)
        self.in_panel = False
        self.snapshot = context.snapshot
        self.exporting = False  # no handles or cursors
        self.drag: Drag | None = None
        self.legend_places: list[QRectF] = []  # of the classes' entries, as last drawn
        self._tip_beside_legend: tuple[str, QCursor] | None = None  # and the cursor, while over the legend
        self.is_sampled = False  # the still layer was drawn in motion, with the sample of a large cloud
        self._still: tuple[object, QPixmap] | None = None
        self._pressed_in = context.jumps
        self._broken: Snapshot | None = None
        self._canvas = _Canvas(self._paint)
        self.addItem(self._canvas)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 90)

    def sizeHint(self) -> QSize:
        return QSize(120, 90)

    def refresh(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.redraw()

    def redraw(self) -> None:
        self.viewport().update()

    @property
    def is_moving(self) -> bool:
        return self.context.moving or self.drag is not None or self in self.context.easing

    @property
    def may_sample(self) -> bool:
        """Whether a large cloud may be drawn as its sample, until the plot comes to rest."""
        return False

    def still_key(self) -> object:
        """What the still layer depends on. By default it is drawn again whenever the plot is."""
        return object()

    def draw_still(self, painter: QPainter) -> None:
        """What a drag leaves unchanged."""

    def draw_live(self, painter: QPainter) -> None:
        """What is drawn over it in every frame."""

    def draw_figure(self, painter: QPainter) -> None:
        self.exporting, self.is_sampled, self._still = True, False, None
        try:
            self._draw_backdrop(painter)
            self.draw_live(painter)
        finally:
            self.exporting = False

    def area_within(self, left: float, top: float, right: float, bottom: float) -> QRectF:
        px = self.theme.px
        width, height = self.width() - px(left) - px(right), self.height() - px(top) - px(bottom)
        return QRectF(px(left), px(top), max(width, 10), max(height, 10))

    def draw_title(self, painter: QPainter, aside: str = "", title: str = "") -> None:
        if "titles" in self.left_out:
            return
        theme, title = self.theme, title or self.title
        box = QRectF(0, 0, self.width(), theme.px(22))
        size = next((s for s in (14, 13) if theme.text_width(title, s, True) <= box.width()), 12)
        draw_text(painter, theme, box, title, theme.colors.ink, size=size, bold=True)
        box.setLeft(theme.text_width(title, size, True) + theme.px(10))
        draw_text(painter, theme, box, aside, theme.colors.muted, Align.AlignRight)

    def draw_message(self, painter: QPainter, area: QRectF, text: str) -> None:
        painter.setFont(self.theme.font())
        painter.setPen(QColor(self.theme.colors.muted))
        painter.drawText(area.adjusted(8, 0, -8, 0), Align.AlignCenter | Qt.TextFlag.TextWordWrap, text)

    def draw_absence(self, painter: QPainter, reason: str) -> None:
        """The title, and why there is nothing under it."""
        self.draw_title(painter)
        self.draw_message(painter, self.area_within(0, 22, 0, 0), reason)

    def _draw_backdrop(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.width() + 1, self.height() + 1, QColor(self.theme.colors.paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        self.draw_still(painter)
        painter.restore()

    def _paint(self, painter: QPainter) -> None:
        if self.discarded or self._broken is self.snapshot:
            return
        try:
            ratio = painter.device().devicePixelRatioF()
            key = (self.still_key(), self.left_out, self.size(), ratio)
            if self._still is None or self._still[0] != key or (self.is_sampled and not self.may_sample):
                self.is_sampled = self.may_sample
                size = self.size() * ratio + QSize(1, 1)
                pixmap = self._still[1] if self._still and self._still[1].size() == size else QPixmap(size)
                pixmap.setDevicePixelRatio(ratio)
                with QPainter(pixmap) as still:
                    self._draw_backdrop(still)
                self._still = (key, pixmap)
            painter.drawPixmap(0, 0, self._still[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_live(painter)
        except Exception as error:  # one that escaped from paint() would crash the process
            self._broken, failure = self.snapshot, error
            QTimer.singleShot(0, self, lambda: sys.excepthook(type(failure), failure, failure.__traceback__))

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        """What a press here takes hold of."""
        return None

    def hover(self, position: QPointF | None) -> None:
        """The pointer is here, or has left, with no button down."""

    def press(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        self.session.begin_gesture()
        self._pressed_in = self.context.jumps
        self.drag = self.grab_at(position, modifiers) if self._still_held() else None
        self.redraw()

    def _still_held(self) -> bool:
        """A key can load other data, or hide the plot, while the button is down."""
        current = self.snapshot.analysis is self.context.snapshot.analysis
        return current and self._pressed_in == self.context.jumps and not self.discarded

    def move_to(self, position: QPointF) -> None:
        if self.drag is None:
            self.hover(position)
        elif self._still_held():
            self.drag.move(position)

    def release(self) -> None:
        drag, self.drag = self.drag, None
        if drag is not None:
            if self._still_held():
                drag.finish()
            self.session.end_gesture()
        self.redraw()

    def _is_on_legend(self, position: QPointF) -> bool:
        is_free = self.drag is None and not self.context.presenting
        return is_free and any(place.contains(position) for place in self.legend_places)

    def _offer_legend(self, is_on_it: bool) -> None:
        if is_on_it:
            self._tip_beside_legend = self._tip_beside_legend or (self.toolTip(), self.viewport().cursor())
            self.setToolTip(as_tip(tr("Click to rename, reorder or recolor the classes.")))
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif self._tip_beside_legend:
            (tip, cursor), self._tip_beside_legend = self._tip_beside_legend, None
            self.setToolTip(tip)
            self.viewport().setCursor(cursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._is_on_legend(event.position()):
            self.session.commanded.emit("class_styles")
        elif event.button() == Qt.MouseButton.LeftButton:
            self.press(event.position(), event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._offer_legend(is_on_legend := self._is_on_legend(event.position()))
        if not is_on_legend:
            self.move_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.release()

    def leaveEvent(self, event: Any) -> None:
        self.hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: Any) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.viewport().update()
