"""Lists of rows with their predictions: those picked out in the plots, and those without a class."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import Rows
from ldaviz.export.spreadsheet import as_clipboard_text
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, is_small
from ldaviz.gui.widgets.basic import button, elided, row
from ldaviz.gui.widgets.tables import Content, Table
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr, trn
from ldaviz.text.names import told_apart
from ldaviz.text.numbers import MISSING, percent

COPY_CHUNK = 2000


def _row_table(session: Session, name: str, spoken: str) -> Table:
    """It can be long, so it is copied in the background."""
    table = Table(session.theme, name, spoken, 6, stretch=1)

    def text(content: Content) -> str:
        parts = [as_clipboard_text([content.headers])]
        for start in range(0, content.count, COPY_CHUNK):
            checkpoint(start / content.count)
            parts.append(
                as_clipboard_text(content.rows(range(start, min(start + COPY_CHUNK, content.count)))[1:])
            )
        return "".join(parts)

    def copy() -> None:
        content = table.content
        session.scheduler.run_task(tr("Copying"), lambda: text(content), QGuiApplication.clipboard().setText)

    table.copy = copy
    return table


def _short(classes: Sequence[str]) -> dict[str, str]:
    return dict(zip(classes, told_apart(classes, 9), strict=True))


def _posterior_tip() -> str:
    return tr("The posterior: how sure the classifier is of the class it predicts.")


class MarkedRows(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "marked_rows", spacing=4)
        self._count = elided("", "heading", name="marked_count")
        self._table = _row_table(session, "rows", tr("Selected rows"))
        clear = button(
            "clear_selection", tr("Clear"), "", lambda: session.set(selection=None, mistakes=False), "link"
        )
        self.add(row(self._count, clear), self._table)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.state.selection

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, dataset, marked = snapshot.analysis, snapshot.dataset, self.marked_rows(snapshot)
        ready = self.ready(analysis, Analysis.cross_validation, is_small(snapshot))
        count = 0 if marked is None else len(marked)
        if snapshot.state.selection is not None:
            self._count.setText(trn("{n:,} row selected", "{n:,} rows selected", count))
        else:
            self._count.setText(trn("{n:,} mistake", "{n:,} mistakes", count) if ready else PENDING)

        def cell(line: int, column: int) -> str:
            assert marked is not None
            index = int(marked[line])
            if column < 2:
                return dataset.classes[dataset.y[index]] if column else dataset.rows.name(index)
            if not ready:
                return PENDING
            result = analysis.cross_validation
            if result.predicted[index] < 0:
                return MISSING
            return (
                dataset.classes[result.predicted[index]]
                if column == 2
                else percent(result.posterior[index], 0)
            )

        headers = (tr("Row"), tr("Class"), tr("Predicted"), "P")
        tips = (
            tr("The row’s id, or its number in the file."),
            "",
            tr("By a fit that has not seen the row."),
            _posterior_tip(),
        )
        self._table.fill(Content(headers, count, cell, tips, text_columns=3, short=_short(dataset.classes)))


class PredictedRows(Panel):
    """The rows of a second file, or the table's own rows that have no label."""

    def __init__(self, session: Session, new: bool) -> None:
        super().__init__(session, spacing=4)
        self._new, self._count = new, elided("", "strong")
        self._table = _row_table(session, "predictions" if new else "unlabeled", tr("Predictions"))
        self.add(self._count, self._table)

    def _rows(self, snapshot: Snapshot) -> Rows | None:
        return snapshot.new_rows if self._new else snapshot.dataset.unknown

    def applies(self, snapshot: Snapshot) -> bool:
        return bool(self._rows(snapshot)) and snapshot.analysis.lda is not None

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.new_rows

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, rows = snapshot.analysis, self._rows(snapshot)
        assert rows is not None
        if self._new:
            self._count.setText(trn("{n:,} new row", "{n:,} new rows", len(rows)))
        else:
            self._count.setText(trn("{n:,} row without a label", "{n:,} rows without a label", len(rows)))
        ready = self.ready(analysis, Analysis.classifier, is_small(snapshot))

        def cell(line: int, column: int) -> str:
            if not column or not ready:
                return PENDING if column else rows.name(line)
            posteriors = analysis.posteriors(rows.X[line : line + 1])[0]
            return analysis.dataset.classes[posteriors.argmax()] if column == 1 else percent(posteriors.max())

        headers = (tr("Row"), tr("Predicted"), "P")
        tips, short = ("", "", _posterior_tip()), _short(analysis.dataset.classes)
        self._table.fill(Content(headers, len(rows), cell, tips, text_columns=2, short=short))
