"""The eigenvalues of both methods, as bars and numbers."""

from PySide6.QtWidgets import QLabel

from ldaviz.gui.panels.separation import Bar
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import Tone, button, named, paragraph
from ldaviz.gui.widgets.number_grid import Grid
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.fit_tables import eigenvalues, pca_eigenvalues
from ldaviz.model.results.tables.result_table import ResultTable
from ldaviz.text.i18n import tr, trn
from ldaviz.text.numbers import three_digits

FEW, MANY = 4, 64


def bound_in_words(analysis: Analysis) -> str:
    if analysis.lda is None:
        return str(analysis.no_lda)
    classes, count = analysis.stats.n_present, len(analysis.lda.eigenvalues)
    text = trn(
        "{classes} classes allow {n} discriminant.",
        "{classes} classes allow {n} discriminants.",
        classes - 1,
        classes=classes,
    )
    if count < classes - 1:
        more = trn("The features leave room for {n}.", "The features leave room for {n}.", count)
    elif not analysis.has_separation:
        more = tr("The centers coincide, so none separates.")
    elif analysis.regularization_used.amount:
        more = tr("Their λ includes the regularization; J does not.")
    elif count > 1 and analysis.lda.explained_ratio[0] > 0.99:
        more = tr("The centers are almost on one line, so only 1 matters.")
    else:
        return text
    return f"{text} {more}"


class Eigenvalues(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, spacing=6)
        named(self, "eigenvalues", tr("Eigenvalues"))
        self._table = Panel(session)
        self._words = paragraph(name="bound")
        self._more = button(
            "all_eigenvalues",
            tr("Show fewer"),
            tr("Lists more eigenvalues, or only the first few."),
            self._toggle,
            "link",
        )
        self._rows: dict[Tone, list[tuple[Bar, list[QLabel]]]] = {}
        self.add(self._table, self._more, self._words)

    def _toggle(self) -> None:
        self.session.layout.open_sections ^= {"all_eigenvalues"}
        self.session.refresh()

    def key(self, snapshot: Snapshot) -> object:
        return (
            snapshot.analysis,
            snapshot.state.answer == "hidden",
            snapshot.state.lesson,
            "all_eigenvalues" in self.session.layout.open_sections,
        )

    def refresh(self, snapshot: Snapshot) -> None:
        with three_digits(self.session.presenting):
            self._write(snapshot)

    def _write(self, snapshot: Snapshot) -> None:
        analysis, everything = snapshot.analysis, "all_eigenvalues" in self.session.layout.open_sections
        tables: dict[Tone, ResultTable] = {"pca": pca_eigenvalues(analysis)}
        if snapshot.state.answer != "hidden" and (lda := eigenvalues(analysis)):
            tables = {"lda": lda, **tables}
        most = MANY if everything and not self.session.presenting else FEW
        counts = {
            tone: min(table.count, most) if self.has_row("eigenvalues", tone) else 0
            for tone, table in tables.items()
        }
        if counts != {tone: len(rows) for tone, rows in self._rows.items()}:
            self._build(tables, counts)
        for tone, table in tables.items():
            for k, (bar, (value, share, total)) in enumerate(self._rows[tone]):
                bar.set_share(float(table.columns[2].values[k]))
                value.setText(table.cell(k, 1))
                share.setText(table.cell(k, 2))
                total.setText(table.cell(k, 3).replace("100.00", "100"))  # to fit the narrow column
        self._grid.set_shown(self.has_row("eigenvalues", "sum"), column=4)
        self._words.setHidden(not self.has_row("eigenvalues", "bound"))
        most = max(table.count for table in tables.values())
        self._more.setHidden(most <= FEW or self.session.presenting)
        more = tr("Show the first {count}", count=MANY) if most > MANY else tr("Show all {count}", count=most)
        self._more.setText(tr("Show fewer") if everything else more)
        self._more.setAccessibleName(self._more.text())
        caveat = (
            tr("These describe the fitted rows, so they exaggerate.") if analysis.picture_flatters else ""
        )
        self._words.setText(f"{caveat} {bound_in_words(analysis)}".lstrip())

    def _build(self, tables: dict[Tone, ResultTable], counts: dict[Tone, int]) -> None:
        theme = self.theme
        self._table.clear()
        grid = self._grid = Grid(theme, "eigenvalue_table", tr("Eigenvalues"))
        grid.grid.setColumnStretch(1, 1)
        grid.grid.setColumnMinimumWidth(0, theme.text_width(f"PC{max(counts.values())}", 12, True) + 2)
        _, value, share, total = tables["pca"].columns
        grid.heading(2, value.short, tr("The eigenvalue."), "muted", "small")
        grid.heading(
            3, share.short, tr("The eigenvalue as a share of the sum of them all."), "muted", "small"
        )
        grid.heading(4, total.short, total.tip, "muted", "small")
        self._rows, line = {tone: [] for tone in tables}, 1
        for tone, table in tables.items():
            axes, value, share, total = table.columns
            for axis in axes.values[: counts[tone]]:
                bar, key = Bar(theme, getattr(theme.colors, tone), 12), axis.lower()
                grid.title(line, axis, value.tip, tone, "strong")
                grid.grid.addWidget(bar, line, 1)
                cells = [
                    grid.cell(line, 2, "8.88e−8", f"eigenvalue_{key}", value.tip),
                    grid.cell(line, 3, " 100.00 %", f"share_{key}", share.tip),
                    grid.cell(line, 4, " 88.88 %", f"cumulative_{key}", total.tip, "muted"),
                ]
                self._rows[tone].append((bar, cells))
                line += 1
            if tone == "lda":
                grid.grid.setRowMinimumHeight(line, theme.px(5))
                line += 1
        self._table.add(grid)
