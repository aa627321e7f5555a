"""Lists of rows with their predictions: those picked out in the plots, and those without a class."""

from collections.abc import Sequence

import numpy as np

from ldaviz.data.dataset import Rows
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, is_small
from ldaviz.gui.widgets.basic import button, elided, row
from ldaviz.gui.widgets.bound import About, Button
from ldaviz.gui.widgets.tables import Table, with_pending
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.classifier_tables import held_out_rows, predictions
from ldaviz.model.state import State
from ldaviz.text.i18n import tr, trn
from ldaviz.text.names import told_apart

QUICK_ROWS = 2000  # so many are classified within a frame


def _short(classes: Sequence[str]) -> dict[str, str]:
    return dict(zip(classes, told_apart(classes, 9), strict=True))


class MarkedRows(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "marked_rows", spacing=4)
        self._count = elided("", "heading", name="marked_count")
        self._table = Table(session, "rows", tr("Selected rows"), 6, stretch=1)
        clear = button(
            "clear_selection", tr("Clear"), "", lambda: session.set(selection=None, mistakes=False), "link"
        )
        tip = tr("Fits without these rows. Reports list them, and one click brings them back.")
        leave = About("leave_out", tr("Leave out"), tip, lambda now: now.state.selection is not None)
        self.add(row(self._count, Button(session, leave, self._leave_out, kind="link"), clear), self._table)

    def _leave_out(self) -> None:
        def without_selection(now: Snapshot) -> State:
            selected = np.arange(0) if now.state.selection is None else now.state.selection.array
            return edits.with_rows_left_out(now.state, now.dataset.rows.numbers[selected])

        self.session.edit(without_selection)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.state.selection

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, marked = snapshot.analysis, self.marked_rows(snapshot)
        ready = self.ready(analysis, Analysis.cross_validation, is_small(snapshot))
        which = np.arange(0) if marked is None else marked
        table = held_out_rows(analysis, which, analysis.cross_validation if ready else None)
        if snapshot.state.selection is not None:
            self._count.setText(trn("{n:,} row selected", "{n:,} rows selected", table.count))
        else:
            self._count.setText(trn("{n:,} mistake", "{n:,} mistakes", table.count) if ready else PENDING)
        self._table.short_names = _short(snapshot.dataset.classes)
        self._table.fill(table if ready else with_pending(table, table.names - 1))


class PredictedRows(Panel):
    """The rows of a second file, or the table's own rows that have no label."""

    def __init__(self, session: Session, new: bool) -> None:
        super().__init__(session, spacing=4)
        self._new, self._count = new, elided("", "strong")
        self._table = Table(session, "predictions" if new else "unlabeled", tr("Predictions"), 6, stretch=1)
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
        self._table.short_names = _short(snapshot.dataset.classes)
        table = self.computed(
            predictions, analysis, rows, quick=is_small(snapshot) and len(rows) <= QUICK_ROWS
        )
        self._table.fill(table or with_pending(self._table.content, 0))
