"""How well the classes can be told apart: accuracy, the confusion matrix, and rows to classify."""

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QColor

from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.panels import model_controls, view_controls
from ldaviz.gui.panels.declared_tables import DeclaredTables
from ldaviz.gui.panels.rows import PredictedRows
from ldaviz.gui.panels.setting_controls import setting_control
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, When, is_small
from ldaviz.gui.widgets.basic import button, paragraph
from ldaviz.gui.widgets.tables import Grid, Table, numbered, with_pending
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.classifier_tables import confusion_of
from ldaviz.model.results.tables.result_table import Column, ResultTable
from ldaviz.text.i18n import tr
from ldaviz.text.names import told_apart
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
            "test": (tr("On the test set"), tr("Accuracy on the separate test rows.")),
            "training": (
                tr("On the fitted rows"),
                tr("Accuracy on the rows that the fit has seen. It flatters."),
            ),
            "baseline": (
                tr("Always the largest class"),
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
        for widget in (self._titles["test"], self._cells["test"]):
            widget.setHidden(not snapshot.dataset.test)
        shown, sentences = dict.fromkeys(self._cells, PENDING if analysis.lda else MISSING), []
        shown["baseline"] = percent(analysis.baseline_accuracy)
        if analysis.lda is not None:
            if self.ready(analysis, Analysis.cross_validation, quick):
                shown["held_out"] = percent(analysis.cross_validation.accuracy)
                sentences.append(_method_in_words(analysis.cross_validation, snapshot))
            if self.ready(analysis, Analysis.training, quick):
                shown["training"] = percent(analysis.training_accuracy)
            if self.ready(analysis, Analysis.test, quick):
                shown["test"] = percent(analysis.test_accuracy)
            if self.ready(analysis, Analysis.classifier_comparison, quick and len(analysis.features) <= 4):
                both = analysis.classifier_comparison
                shown["rival"] = percent((both.lda if quadratic else both.qda).accuracy)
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


class Confusion(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "confusion_panel", spacing=4)
        self._table = Table(session, "confusion", tr("Confusion matrix"), 12, square=True)
        self._table.clicked.connect(self._select_cell)
        self._table.activated.connect(self._select_cell)
        self._result: Predictions | None = None
        self.add(
            self._table, paragraph(tr("True class down, predicted across. Click a cell to see its points."))
        )

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.analysis.lda is not None

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, names, theme = snapshot.analysis, snapshot.dataset.classes, self.theme
        ready = self.ready(analysis, Analysis.cross_validation, is_small(snapshot))
        self._result = analysis.cross_validation if ready else None
        counts = analysis.cross_validation.confusion if ready else np.zeros((len(names), len(names)), int)

        def shade(row: int, column: int) -> QColor | None:
            if not column or not counts[row, column - 1]:
                return None
            color = theme.class_color(snapshot.class_ids[row]) if column - 1 == row else theme.colors.alert
            return faded(color, 0.1 + 0.25 * counts[row, column - 1] / counts[row].sum())

        table = ResultTable([Column("", names), *confusion_of(names, counts).columns[1:-1]])
        if any(len(name) > 2 for name in names):
            table = numbered(table)
            short = (f"{i} {name}" for i, name in enumerate(told_apart(names, 7), 1))
            self._table.short_names = dict(zip(table.columns[0].values, short, strict=True))
        self._table.fill(table if ready else with_pending(table, 1), shade=shade)

    def _select_cell(self, index: QModelIndex) -> None:
        if (result := self._result) is not None:
            chosen = result.labels == index.row()
            self.select(
                np.flatnonzero(
                    chosen & (result.predicted == index.column() - 1) if index.column() else chosen
                )
            )
            self.session.end_gesture()


def classification(session: Session) -> Panel:
    panel = Panel(session)
    tip = tr("Classifies the rows of a second file, whose columns are matched by name.")
    forget = When(session, lambda snapshot: snapshot.state.new_rows is not None)
    forget.add(
        button("forget_new_rows", tr("Remove the new rows"), "", lambda: session.set(new_rows=None), "link")
    )
    panel.add(
        Accuracy(session),
        Confusion(session),
        DeclaredTables(session, "classification"),
        view_controls.mistakes(session),
        setting_control(session, "classifier"),
        model_controls.Priors(session),
        PredictedRows(session, new=False),
        button("predict", tr("Classify new rows…"), tip, lambda: session.commanded.emit("predict")),
        PredictedRows(session, new=True),
        forget,
    )
    return panel
