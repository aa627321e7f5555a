"""How well the classes can be told apart: accuracy, and the controls of the classifier."""

from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.gui.panels import model_controls
from ldaviz.gui.panels.setting_controls import setting_control
from ldaviz.gui.panels.sides import readout
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, When, is_small
from ldaviz.gui.widgets.basic import button, paragraph
from ldaviz.gui.widgets.number_grid import Grid
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import measure_in_words, score_in_words
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import MISSING, percent


class Accuracy(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "accuracy", spacing=4)
        grid = Grid(self.theme, "accuracy_table", tr("Accuracy"))
        grid.grid.setColumnStretch(0, 1)
        lines = {
            "held_out": (
                tr("Cross-validated"),
                tr("Accuracy on rows that the fit has not seen: what to expect of new data."),
            ),
            "known": (
                tr("For known subjects"),
                tr("Accuracy on new rows of subjects that the fit has seen."),
            ),
            "test": (tr("On the test set"), tr("Accuracy on the separate test rows.")),
            "training": (
                tr("On the fitted rows"),
                tr("Accuracy on the rows that the fit has seen. It flatters."),
            ),
            "baseline": (
                tr("Guessing"),
                tr("What guessing achieves. A classifier must beat this."),
            ),
            "rival": ("", tr("The other classifier, cross-validated in the same way.")),
        }
        self._titles, self._cells = {}, {}
        for line, (name, (text, tip)) in enumerate(lines.items()):
            main = name == "held_out"
            self._titles[name] = grid.title(
                line, text, tip, "ink" if main else "muted", "strong" if main else "small"
            )
            self._cells[name] = grid.cell(
                line, 1, "100.0 %", f"accuracy_{name}", tip, type="strong" if main else "small"
            )
        self._method = paragraph(name="validation_method")
        self.add(grid, self._method)

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, quick = snapshot.analysis, is_small(snapshot)
        quadratic = analysis.method.classifier == "qda"
        self._titles["rival"].setText(
            tr("{classifier}, cross-validated", classifier="LDA" if quadratic else "QDA")
        )
        for name, present in (("test", snapshot.dataset.test), ("known", snapshot.dataset.group)):
            self._titles[name].setHidden(not present)
            self._cells[name].setHidden(not present)
        shown, sentences = dict.fromkeys(self._cells, PENDING if analysis.lda else MISSING), []
        shown["baseline"] = percent(analysis.guessing)
        if analysis.lda is not None:
            if self.ready(analysis, Analysis.cross_validation, quick):
                shown["held_out"] = score_in_words(analysis, analysis.cross_validation)
                if measure := measure_in_words(analysis.score(analysis.cross_validation)):
                    sentences.append(measure)
                sentences.append(_method_in_words(analysis.cross_validation, snapshot))
            if self.ready(analysis, Analysis.known_groups, quick and not snapshot.dataset.group):
                shown["known"] = score_in_words(analysis, analysis.known_groups)
            if self.ready(analysis, Analysis.training, quick):
                shown["training"] = score_in_words(analysis, analysis.training)
            if self.ready(analysis, Analysis.test, quick):
                shown["test"] = score_in_words(analysis, analysis.test)
            if self.ready(analysis, Analysis.classifier_comparison, quick and len(analysis.features) <= 4):
                both = analysis.classifier_comparison
                shown["rival"] = score_in_words(analysis, both.lda if quadratic else both.qda)
                sentences += [] if quadratic else [notice.message for notice in both.notices]
        for name, text in shown.items():
            self._cells[name].setText(text)
        self._method.setText(" ".join(sentences))


def _method_in_words(result: Predictions, snapshot: Snapshot) -> str:
    counts = {"correct": result.correct, "total": result.total}
    if snapshot.analysis.chosen is not None:
        return tr("{correct:,} of {total:,} right in 10 folds, each choosing its features anew.", **counts)
    if result.n_groups:
        return tr("{correct:,} of {total:,} right, holding out whole groups.", **counts)
    if result.method == "leave-one-out":
        return tr("{correct:,} of {total:,} right, leaving out one row at a time.", **counts)
    return tr("{correct:,} of {total:,} right in 10 folds.", **counts)


def classifier_controls(session: Session) -> Panel:
    panel = Panel(session, spacing=6)
    tip = tr("Classifies the rows of a second file, whose columns are matched by name.")
    forget = When(session, lambda snapshot: snapshot.state.new_rows is not None)
    forget.add(
        button("forget_new_rows", tr("Remove the new rows"), "", lambda: session.set(new_rows=None), "link")
    )
    panel.add(
        setting_control(session, "classifier"),
        model_controls.Priors(session),
        button("predict", tr("Classify new rows…"), tip, lambda: session.commanded.emit("predict")),
        forget,
    )
    return panel


def classification(session: Session) -> Panel:
    """The gist of the page, as one readout of a lesson."""
    panel = Panel(session)
    panel.add(Accuracy(session), readout("confusion", session), classifier_controls(session))
    return panel
