"""The class means and the scatter matrices: as numbers, or as heat maps when they are large."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.plots.canvas.ink import draw_text
from ldaviz.gui.plots.canvas.picture import draw_cells
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import label, paragraph
from ldaviz.gui.widgets.tables import Content, Table, copy_rows, make_copyable
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import number

MOST_AS_NUMBERS, MOST_AS_COLORS = 4, 64


def _headings() -> list[tuple[str, str]]:
    return [
        (tr("Sw, within the classes"), tr("How the rows scatter around their own class’s mean.")),
        (tr("Sb, between the classes"), tr("How the class means scatter around the overall mean.")),
        (
            tr("St = Sw + Sb, in total"),
            tr("How all rows scatter around the overall mean. PCA sees only this."),
        ),
    ]


def _scatters(analysis: Analysis) -> tuple[list[str], list[Floats]]:
    """Sw, Sb and St; of a wide table, for the features with the largest F."""
    d = len(analysis.features)
    chosen = np.sort(np.argsort(-analysis.f_statistics, kind="stable")[:MOST_AS_COLORS])
    picker = np.equal.outer(np.arange(d), chosen).astype(float)
    within, between = analysis.stats.within_on(picker), analysis.stats.between_on(picker)
    spreads = np.sqrt(np.maximum(np.diag(within + between), 0))
    rounding = 1e-13 * np.outer(spreads, spreads)
    matrices = [np.where(np.abs(each) < rounding, 0.0, each) for each in (within, between, within + between)]
    return [analysis.features[j] for j in chosen], matrices


def _as_table(rows: list[str], columns: list[str], values: Floats, numbered: bool = True) -> Content:
    digits = 6 if len(columns) <= 2 else 4
    headers = [
        "",
        *(columns if len(columns) <= 2 or not numbered else [str(j + 1) for j in range(len(columns))]),
    ]
    return Content(
        headers, len(rows), lambda i, j: number(values[i, j - 1], digits) if j else rows[i], ["", *columns]
    )


class HeatMaps(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr("Each feature is scaled to the same total scatter. Dark is positive, and blue negative.")
        super().__init__(context, "heat_maps", tr("Scatter matrices"), tip)
        self.setFixedHeight(self.theme.px(108))
        make_copyable(self, self._copy)

    def _copy(self) -> None:
        names, matrices = _scatters(self.snapshot.analysis)
        rows = []
        for (title, _), matrix in zip(_headings(), matrices, strict=True):
            rows += [
                [title, *names],
                *([name, *map(repr, line)] for name, line in zip(names, matrix.tolist(), strict=True)),
                [],
            ]
        copy_rows(rows)

    def still_key(self) -> object:
        return self.snapshot.analysis

    def draw_still(self, painter: QPainter) -> None:
        theme, matrices = self.theme, _scatters(self.snapshot.analysis)[1]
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
        for index in which:
            title, tip = _headings()[index]
            self._tables[index] = Table(
                self.theme, ("within", "between", "total")[index], title, MOST_AS_NUMBERS, square=True
            )
            numbers.add(label(title, "small", tip=tip), self._tables[index])
        self._note = paragraph()
        colors.add(HeatMaps(session), self._note)
        self.add(numbers, colors)

    def refresh(self, snapshot: Snapshot) -> None:
        d = len(snapshot.dataset.features)
        if d <= MOST_AS_NUMBERS:
            names, matrices = _scatters(snapshot.analysis)
            rows = names if d <= 2 else [f"{j + 1} {name}" for j, name in enumerate(names)]
            for index, table in self._tables.items():
                table.fill(_as_table(rows, names, matrices[index]))
        self._note.setText(
            tr("The {shown} features with the largest F, of {count:,}.", shown=MOST_AS_COLORS, count=d)
            if d > MOST_AS_COLORS
            else tr("Right-click to copy the numbers.")
        )


class Means(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "means")
        self._table = Table(self.theme, "class_means", tr("Class means"), 6)
        self.add(
            label(tr("Class means"), "small", tip=tr("The average of each feature in each class.")),
            self._table,
        )

    def refresh(self, snapshot: Snapshot) -> None:
        stats, dataset = snapshot.analysis.stats, snapshot.dataset
        means = np.where(stats.counts[:, None] > 0, stats.means, np.nan)
        if snapshot.state.method.standardize:
            means = means - stats.mean
        classes, features = list(dataset.classes), list(dataset.features)
        if len(features) <= 2:
            self._table.fill(_as_table(classes, features, means))
        else:
            self._table.fill(_as_table(features, classes, means.T, numbered=False))


def means_and_matrices(session: Session) -> Panel:
    panel = Panel(session)
    panel.add(Matrices(session), Means(session))
    return panel
