"""Is it real? The picture set against rows that the fit has not seen."""

from PySide6.QtWidgets import QWidget

from ldaviz.gui.plots.held_out_charts import DimensionChart, ShrinkageChart, ShufflePlot
from ldaviz.gui.plots.method_plane import MethodPlane
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, When, is_small
from ldaviz.gui.widgets.basic import paragraph
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import has_many_features
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import percent


class Verdict(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._words = paragraph("", "body", "ink", "verdict")
        self._words.setMinimumHeight(self.theme.px(34))
        self.add(self._words)

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, quick = snapshot.analysis, is_small(snapshot)
        if analysis.lda is None:
            text = str(analysis.no_lda)
        elif self.ready(analysis, Analysis.cross_validation, quick) and self.ready(
            analysis, Analysis.training, quick
        ):
            text = tr(
                "The classifier gets {fitted} of the fitted rows right, and {held_out} of rows it "
                "has not seen. Guessing gets {baseline}.",
                fitted=percent(analysis.training_accuracy),
                held_out=percent(analysis.cross_validation.accuracy),
                baseline=percent(analysis.baseline_accuracy),
            )
            if analysis.cross_validation.method == "leave-one-out":
                text += " " + tr(
                    "The curves hold out ten folds, not single rows, so they can differ a little."
                )
        else:
            text = PENDING
        if snapshot.state.hidden_from_selection is not None:
            text += " " + tr(
                "The curves and held-out points below take the chosen features as given, which flatters them."
            )
        self._words.setText(text)


def trust_page(session: Session) -> QWidget:
    page, above, below = (
        Panel(session, "trust_page"),
        Panel(session, across=True),
        Panel(session, across=True),
    )
    if not session.presenting:
        page.add(Verdict(session))
    plane = When(session, has_many_features)
    plane.add(MethodPlane(session, "lda", held_out=True))
    above.add(plane, stretch=60)
    below.add(DimensionChart(session), ShrinkageChart(session), stretch=1)
    above.add(ShufflePlot(session), stretch=40)
    page.add(above, stretch=56)
    page.add(below, stretch=44)
    return page
