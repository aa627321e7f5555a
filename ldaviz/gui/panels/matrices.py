"""The class means and the scatter matrices: as numbers, or as heat maps when they are large."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ldaviz.gui.panels.declared_tables import DeclaredTables
from ldaviz.gui.plots.canvas.ink import draw_text
from ldaviz.gui.plots.canvas.picture import draw_cells
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import Tone, label, paragraph
from ldaviz.gui.widgets.tables import Table, copied_rows, copy_rows, make_copyable, numbered
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.tables.fit_tables import (
    MOST_SCATTER_FEATURES,
    SCATTERS,
    means,
    scatter,
    scatter_matrices,
)
from ldaviz.model.results.tables.result_table import TABLES, ResultTable
from ldaviz.text.i18n import tr

MOST_AS_NUMBERS = 4
_TONES: dict[str, Tone] = {"within": "within", "between": "between"}


class HeatMaps(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("Each feature is scaled to the same total scatter. Dark is positive, and blue negative.")
        super().__init__(context, "heat_maps", tip)
        self.setFixedHeight(self.theme.px(108))
        make_copyable(self, self._copy)

    def _copy(self) -> None:
        rows: list[list[str]] = []
        for name in SCATTERS:
            names, *rest = scatter(self.snapshot.analysis, name).columns
            in_full = [replace(column, format=str) for column in rest]
            rows += [*copied_rows(ResultTable([replace(names, title=tr(TABLES[name].title)), *in_full])), []]
        copy_rows(rows)

    def still_key(self) -> object:
        return self.snapshot.analysis

    def draw_still(self, painter: QPainter) -> None:
        theme, matrices = self.theme, scatter_matrices(self.snapshot.analysis)[1]
        spreads = np.sqrt(np.maximum(np.diag(matrices[2]), 0))
        spreads[spreads == 0] = 1
        side = min((self.width() - theme.px(20)) / 3, self.height() - theme.px(24))
        for index, (name, matrix) in enumerate(zip(("Sw", "Sb", "St = Sw + Sb"), matrices, strict=True)):
            box = QRectF(2 + index * (side + theme.px(8)), theme.px(22), side, side)
            draw_text(
                painter, theme, QRectF(box.left(), 2, side, theme.px(18)), name, theme.colors.ink, size=11
            )
            draw_cells(painter, theme, box, matrix / np.outer(spreads, spreads), theme.colors.ink, 1)


class Matrices(Panel):
    """`which` picks among Sw, Sb and St, for a lesson step that has room for fewer."""

    def __init__(self, session: Session, which: tuple[int, ...] = (0, 1, 2)) -> None:
        super().__init__(session, "matrices")
        numbers = When(session, lambda snapshot: len(snapshot.dataset.features) <= MOST_AS_NUMBERS)
        colors = When(session, lambda snapshot: len(snapshot.dataset.features) > MOST_AS_NUMBERS)
        self._tables = {}
        for name in (list(SCATTERS)[index] for index in which):
            title, tip = map(tr, SCATTERS[name])
            self._tables[name] = Table(session, name, title, MOST_AS_NUMBERS, square=True)
            numbers.add(label(title, "strong", _TONES.get(name, "ink"), tip), self._tables[name])
        self._note = paragraph()
        colors.add(HeatMaps(session), self._note)
        self.add(numbers, colors)

    def refresh(self, snapshot: Snapshot) -> None:
        d = len(snapshot.dataset.features)
        if d <= MOST_AS_NUMBERS:
            for name, table in self._tables.items():
                matrix = scatter(snapshot.analysis, name)
                table.fill(matrix if d <= 2 else numbered(matrix))
        self._note.setText(
            tr("The {shown} features with the largest F, of {count:,}.", shown=MOST_SCATTER_FEATURES, count=d)
            if d > MOST_SCATTER_FEATURES
            else tr("Right-click to copy the numbers.")
        )


class Means(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "means")
        title, tip = tr(TABLES["means"].title), tr(TABLES["means"].caption)
        self._table = Table(session, "class_means", title, 6)
        self.add(label(title, "strong", tip=tip), self._table)

    def refresh(self, snapshot: Snapshot) -> None:
        self._table.fill(means(snapshot.analysis, features_across=len(snapshot.dataset.features) <= 2))


def means_and_matrices(session: Session) -> Panel:
    panel = Panel(session)
    panel.add(Matrices(session), Means(session), DeclaredTables(session, "matrices"))
    return panel
