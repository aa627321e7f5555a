"""Is it real? The verdict in words, above that page's plots."""

from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, is_small
from ldaviz.gui.widgets.basic import paragraph
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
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
            if analysis.cross_validation.method == "leave-one-out" and not analysis.cross_validation.n_groups:
                text += " " + tr(
                    "The curves hold out ten folds, not single rows, so they can differ a little."
                )
        else:
            text = PENDING
        self._words.setText(text)
