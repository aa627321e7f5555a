"""The live preview of a figure: the export itself, at the size of a widget."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.export.exporter import Request, size_of
from ldaviz.gui.export.figures import Figure
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import View
from ldaviz.gui.widgets.basic import named
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import FIGURES
from ldaviz.text.i18n import tr

MARGIN = 14


@guarded
class Preview(View, QWidget):
    """The last picture stays until the next one has all that it waits for."""

    def __init__(self, session: Session, request: Callable[[], Request], view: Floats | None) -> None:
        QWidget.__init__(self)
        self.attach(session)
        named(self, "figure_preview", tr("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 180)
        self.image = QImage()
        self._request, self._view = request, view
        self._figure: Figure | None = None
        self._made_for: object = None
        self._is_complete = False

    def key(self, snapshot: Snapshot) -> object:
        return self.session.settled, self._request()

    def refresh(self, snapshot: Snapshot) -> None:
        snapshot, request = self.session.settled, self._request()
        if self._figure is None or self._made_for != (snapshot, request):
            self.close_figure()
            assert request.figure is not None
            size = size_of(request, request.figure, snapshot.state.paper)
            self._figure = Figure(snapshot, FIGURES[request.figure], size, request.theme, self._view)
            self._made_for = (snapshot, request)
        if awaited := self._figure.awaited(None, False):
            self.context.awaited[self] = awaited
        self._is_complete = not awaited
        self._draw()

    def close_figure(self) -> None:
        if self._figure is not None:
            self._figure.close()
            self._figure = None

    def _fitted(self, size: QSizeF) -> QSizeF:
        return size.scaled(
            QSizeF(self.size() - QSize(2 * MARGIN, 2 * MARGIN)), Qt.AspectRatioMode.KeepAspectRatio
        )

    def _draw(self) -> None:
        if self._figure is not None and self._is_complete:
            pixels = (self._fitted(self._figure.size) * self.devicePixelRatioF()).toSize()
            self.image = self._figure.image(pixels.expandedTo(QSize(1, 1)))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self.theme.colors.track))
            if not self.image.isNull():
                size = self._fitted(QSizeF(self.image.size())).toSize()
                left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(QRectF(left, top, size.width(), size.height()), self.image)
