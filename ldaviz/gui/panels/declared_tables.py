"""The tables that are declared for a section of the side panel, computed in the background."""

from functools import partial
from itertools import chain, zip_longest

from PySide6.QtGui import QColor

from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel
from ldaviz.gui.widgets.basic import paragraph
from ldaviz.gui.widgets.tables import Table
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import TABLES, Column, ResultTable, SidePanel, notes_on
from ldaviz.text.i18n import tr

MOST_ROWS = 30
ROWS_ACROSS = 2  # as many columns of numbers as the panel has room for


def _transposed(table: ResultTable) -> ResultTable:
    """The table with its rows as columns. They go on in a new block below when the width is used up."""
    titles = [column.short or column.title for column in table.columns]
    _, *rows = table.rows()
    if not table.names:
        titles, rows = ["", *titles], [[tr("Value"), *row] for row in rows]
    blocks = (zip(titles, *rows[i : i + ROWS_ACROSS], strict=True) for i in range(0, len(rows), ROWS_ACROSS))
    columns = zip_longest(*chain.from_iterable(blocks), fillvalue="")
    return ResultTable([Column(title, cells) for title, *cells in columns])


class DeclaredTables(Panel):
    def __init__(self, session: Session, panel: SidePanel) -> None:
        super().__init__(session, f"{panel}_tables", spacing=6)
        self._declared = [each for each in TABLES.values() if each.panel == panel]
        self._is_tests = panel == "tests"

    def applies(self, snapshot: Snapshot) -> bool:
        return bool(self._declared)

    def _contents(self, analysis: Analysis) -> tuple[list[ResultTable | None], list[str]]:
        """The tables, and sentences to follow them."""
        notes = (
            [str(analysis.no_lda)]
            if self._is_tests and analysis.no_lda
            else notes_on(analysis, self._declared)
        )
        return [each.of(analysis) for each in self._declared], notes

    def _shade_headings(self, table: ResultTable, row: int, column: int) -> QColor | None:
        return QColor(self.theme.colors.panel) if table.cell(row, 0) == table.header[0] else None

    def refresh(self, snapshot: Snapshot) -> None:
        height = self.sizeHint().height()
        self.clear()
        if (contents := self.computed(self._contents, snapshot.analysis)) is None:
            self.add(waiting := paragraph(PENDING))
            waiting.setMinimumHeight(height)  # so that nothing jumps
            return
        tables, notes = contents
        for declared, table in zip(self._declared, tables, strict=True):
            if table:
                view = Table(self.session, f"{declared.name}_table", tr(declared.title), MOST_ROWS)
                shown = _transposed(table.printed()) if self._is_tests else table
                view.fill(shown, shade=partial(self._shade_headings, shown))
                self.add(view, paragraph(table.caption or tr(declared.title)))
        self.add(*map(paragraph, notes))
