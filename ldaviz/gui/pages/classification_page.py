"""The classifier's answers: for held-out rows, for the test set and for new rows."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ldaviz.gui.pages.arrangement import LEAST_ROW
from ldaviz.gui.panels.rows import PredictedRows
from ldaviz.gui.plots.confusion_plot import ConfusionPlot
from ldaviz.gui.plots.posterior_plot import PosteriorPlot
from ldaviz.gui.plots.roc_plot import RocPlot
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_test_set, has_threshold

FEW_CLASSES, MANY_CLASSES = 4, 15
LEAST_CELL, HEADINGS, LEAST_POSTERIORS = 15, 80, 150  # heights
Place = tuple[int, int, int, int]  # row, column, and how many of each


@guarded
class ClassificationPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "classification_page", spacing=10)
        self._confusion, self._roc = ConfusionPlot(session), RocPlot(session)
        self._test, self._posteriors = When(session, has_test_set), When(session, has_threshold)
        self._test.add(ConfusionPlot(session, test=True))
        self._posteriors.add(PosteriorPlot(session))
        self._grid = QGridLayout()
        self._grid.setSpacing(self.theme.px(14))
        self.box.addLayout(self._grid, 1)
        self._places: list[Place] = []
        self._arrange(session.snapshot)
        self.add(PredictedRows(session, new=False), PredictedRows(session, new=True))

    def refresh(self, snapshot: Snapshot) -> None:
        self._arrange(snapshot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.session.snapshot)

    def _arrange(self, snapshot: Snapshot) -> None:
        """In a grid of two rows and five columns. Matrices of many classes get three of them."""
        left = 3 if len(snapshot.dataset.classes) > FEW_CLASSES else 2
        width = 5 if left == 3 else 4
        upper, lower = (0, 0, 1, left), (1, 0, 1, left)
        beside, corner = (0, left, 2, width - left), (1, left, 1, width - left)
        if has_threshold(snapshot):
            places = [upper, (0, 2, 1, 2), lower, corner if has_test_set(snapshot) else (1, 0, 1, 4)]
        elif has_test_set(snapshot):
            is_short = self.session.layout.folding.is_short  # then one row is in view at a time
            places = [upper, (0, left, 1, width - left) if is_short else beside, lower, corner]
        elif self.width() < self.height():
            places = [(0, 0, 1, width), (1, 0, 1, width), lower, corner]
        else:
            places = [(0, 0, 2, left), beside, lower, corner]
        if places != self._places:
            self._places = places
            plots: list[QWidget] = [self._confusion, self._roc, self._test, self._posteriors]
            for plot, place in zip(plots, places, strict=True):
                self._grid.removeWidget(plot)
                self._grid.addWidget(plot, *place)
            for column in range(5):
                self._grid.setColumnStretch(column, int(column < width))
        crowded = len(snapshot.dataset.classes) > MANY_CLASSES and not has_test_set(snapshot)
        self._grid.setRowStretch(0, 2 if crowded else 1)
        self._grid.setRowStretch(1, 1)
        if not self.session.presenting:
            least = max(LEAST_ROW, min(len(snapshot.dataset.classes), MANY_CLASSES) * LEAST_CELL + HEADINGS)
            self._confusion.setMinimumHeight(least)
            self._test.setMinimumHeight(least)
            self._posteriors.setMinimumHeight(LEAST_POSTERIORS)
