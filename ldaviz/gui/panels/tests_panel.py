"""Wilks' Λ, canonical correlations and Box's M: the report's own section, in the window."""

from ldaviz.core.support.lazy import lazy
from ldaviz.export.report.parts import Section
from ldaviz.export.report.sections import tests_section
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel
from ldaviz.gui.widgets.basic import paragraph
from ldaviz.gui.widgets.tables import Content, Table
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr


class _Results:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    @lazy
    def section(self) -> Section | None:
        return tests_section(self.analysis)


class Significance(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "tests", spacing=6)
        self._results = _Results(session.snapshot.analysis)

    def refresh(self, snapshot: Snapshot) -> None:
        if self._results.analysis is not snapshot.analysis:
            self._results = _Results(snapshot.analysis)
        self.clear()
        if not self.ready(self._results, _Results.section):
            self.add(waiting := paragraph(PENDING))
            waiting.setMinimumHeight(self.theme.px(380))  # about the tables' room, so that nothing jumps
        elif (section := self._results.section) is None:
            self.add(paragraph(str(snapshot.analysis.no_lda)))
        else:
            for index, source in enumerate(section.tables, 1):
                # The panel is narrow, so each figure gets a row.
                headers, *rows = zip(source.header, *source.rows, strict=True)
                table = Table(self.theme, f"test_table_{index}", tr("Tests"), 8)
                table.fill(Content.of(headers, rows))
                self.add(table, paragraph(source.caption))
            self.add(*map(paragraph, section.sentences))
