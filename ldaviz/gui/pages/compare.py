"""LDA's plane beside PCA's."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from ldaviz.gui.plots.method_plane import MethodPlane
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel


@guarded
class ComparePage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "compare_page", across=True, spacing=24)
        self.add(MethodPlane(session, "lda"), MethodPlane(session, "pca"), stretch=1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Clouds are mostly wider than tall, so in a tall space one plot goes above the other."""
        wide = self.width() > 0.95 * self.height()
        self.box.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
