"""What the plots of a classifier's answers share: the answers, once they are known, and the threshold."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.view import PENDING, View, is_small
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.threshold import Threshold, log_odds_of, threshold_at
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr

KEY_STEP = 0.2  # of the log odds


def threshold_text(posterior: float) -> str:
    return f"{round(100 * posterior, 0 if 0.1 <= posterior <= 0.9 else 2):g} %"


def answers_for(view: View, snapshot: Snapshot, curves: bool, test: bool = False) -> Predictions | str:
    """The held-out or the test rows' predictions, with their ROC curves if asked; or why there are none."""
    analysis, quick = snapshot.analysis, is_small(snapshot)
    if analysis.lda is None:
        return str(analysis.no_lda)
    if not view.ready(analysis, Analysis.test if test else Analysis.cross_validation, quick):
        return PENDING
    result = analysis.test if test else analysis.cross_validation
    if result is None or not result.total:
        return tr("There are too few rows to hold any out.")
    return PENDING if curves and not view.ready(result, Predictions.curves, quick) else result


@guarded
class ClassifierPlot(Plot):
    needs_curves = True

    def __init__(self, context: ViewContext, name: str, tip: str, test: bool = False) -> None:
        super().__init__(context, name, tip)
        self.is_test = test
        self.result: Predictions | str = PENDING
        self.threshold: Threshold | None = None

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.state.threshold, snapshot.state.positive

    def refresh(self, snapshot: Snapshot) -> None:
        self.threshold = Threshold.of(snapshot.analysis, snapshot.state)
        curves = self.needs_curves or self.threshold is not None
        self.result = answers_for(self, snapshot, curves, self.is_test)
        super().refresh(snapshot)

    def move_threshold(self, log_odds: float) -> None:
        self.session.set("threshold", threshold=threshold_at(log_odds))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -KEY_STEP, Qt.Key.Key_Right: KEY_STEP}.get(Qt.Key(event.key()))
        if step and self.threshold:
            self.move_threshold(log_odds_of(self.threshold.posterior) + step)
            self.session.end_gesture_soon()
        else:
            event.ignore()
