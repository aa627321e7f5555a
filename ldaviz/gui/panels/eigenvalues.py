"""The eigenvalues of both methods, as bars and numbers."""

from PySide6.QtWidgets import QLabel

from ldaviz.core.fit.components import Components
from ldaviz.gui.panels.separation import Bar
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import Tone, button, named, paragraph
from ldaviz.gui.widgets.tables import Grid
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr, trn
from ldaviz.text.numbers import number, percent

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
        self._rows: dict[str, list[tuple[Bar, list[QLabel]]]] = {}
        self.add(self._table, self._more, self._words)

    def _toggle(self) -> None:
        self.session.layout.open_sections ^= {"all_eigenvalues"}
        self.session.refresh()

    def key(self, snapshot: Snapshot) -> object:
        return (
            snapshot.analysis,
            snapshot.state.answer == "hidden",
            "all_eigenvalues" in self.session.layout.open_sections,
        )

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, everything = snapshot.analysis, "all_eigenvalues" in self.session.layout.open_sections
        methods: dict[str, Components] = {"PC": analysis.pca}
        if analysis.lda is not None and snapshot.state.answer != "hidden":
            methods = {"LD": analysis.lda, **methods}
        counts = {
            name: min(len(each.eigenvalues), MANY if everything else FEW) for name, each in methods.items()
        }
        if counts != {name: len(rows) for name, rows in self._rows.items()}:
            self._build(counts)
        for name, each in methods.items():
            for k, (bar, (value, share, total)) in enumerate(self._rows[name]):
                bar.set_share(float(each.explained_ratio[k]))
                value.setText(number(each.eigenvalues[k]))
                share.setText(percent(each.explained_ratio[k], 2))
                total.setText(percent(each.cumulative[k], 0 if each.cumulative[k] > 0.99995 else 2))
        most = max(len(each.eigenvalues) for each in methods.values())
        self._more.setHidden(most <= FEW or self.session.presenting)
        self._more.setText(
            tr("Show fewer")
            if everything
            else tr("Show the first {count}", count=MANY)
            if most > MANY
            else tr("Show all {count}", count=most)
        )
        self._more.setAccessibleName(self._more.text())
        self._words.setText(bound_in_words(analysis))

    def _build(self, counts: dict[str, int]) -> None:
        theme = self.theme
        self._table.clear()
        grid = Grid(theme, "eigenvalue_table", tr("Eigenvalues"))
        grid.grid.setColumnStretch(1, 1)
        tips = {
            "LD": (
                tr("J along this discriminant, with any regularization included."),
                tr("Its share of separation."),
            ),
            "PC": (tr("The variance along this principal component."), tr("Its share of variance.")),
        }
        total_tip = tr("This share and those above it, added up.")
        grid.heading(2, "λ", tr("The eigenvalue."), "muted", "small")
        grid.heading(
            3, tr("Share"), tr("The eigenvalue as a share of the sum of them all."), "muted", "small"
        )
        grid.heading(4, tr("Sum"), total_tip, "muted", "small")
        self._rows, line = {}, 1
        for name, count in counts.items():
            tone: Tone = "lda" if name == "LD" else "pca"
            self._rows[name] = []
            for k in range(1, count + 1):
                bar, key = Bar(theme, getattr(theme.colors, tone), 12), f"{name.lower()}{k}"
                grid.title(line, f"{name}{k}", tips[name][0], tone, "strong")
                grid.grid.setColumnMinimumWidth(
                    0, theme.text_width(f"PC{max(counts.values())}", 12, True) + 2
                )
                grid.grid.addWidget(bar, line, 1)
                cells = [
                    grid.cell(line, 2, "8.88e−8", f"eigenvalue_{key}", tips[name][0]),
                    grid.cell(line, 3, " 100.00 %", f"share_{key}", tips[name][1]),
                    grid.cell(line, 4, " 88.88 %", f"cumulative_{key}", total_tip, "muted"),
                ]
                self._rows[name].append((bar, cells))
                line += 1
            if name == "LD":
                grid.grid.setRowMinimumHeight(line, theme.px(5))
                line += 1
        self._table.add(grid)
