"""The headline, above the plots."""

from PySide6.QtGui import QAction, QGuiApplication, QResizeEvent, Qt

from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import rule
from ldaviz.gui.widgets.prose import Paragraph, Prose
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import PAGES
from ldaviz.model.results.headline import headline
from ldaviz.text.i18n import tr

# The height follows the width alone, so that nothing moves when the words arrive.
HEIGHTS, BRIEF_HEIGHT, WIDE = (78, 64), 44, 900


@guarded
class HeadlineBand(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "headline_band", spacing=0)
        px, inner = self.theme.px, Panel(session)
        self._words = Prose(self.theme, "headline", centered=True)
        inner.box.setContentsMargins(px(14), px(4), px(14), px(2))
        inner.add(self._words)
        self.add(inner, stretch=1)
        self.add(rule())
        self.setFixedHeight(px(HEIGHTS[1]))
        copy = QAction(tr("Copy"), self)
        copy.setObjectName("copy_headline")
        copy.triggered.connect(lambda: QGuiApplication.clipboard().setText(self._words.text()))
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @property
    def _is_brief(self) -> bool:
        """A short window leaves the details to the pages that are about them."""
        return self.session.layout.folding.is_short and not PAGES[self.session.state.page].has_headline

    def _fit(self) -> None:
        px = self.theme.px
        self.setFixedHeight(px(BRIEF_HEIGHT if self._is_brief else HEIGHTS[self.width() >= px(WIDE)]))

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, self._is_brief

    def applies(self, snapshot: Snapshot) -> bool:
        state = snapshot.state
        return state.lesson is None and (snapshot.source.key is None or PAGES[state.page].has_headline)

    def refresh(self, snapshot: Snapshot) -> None:
        self._fit()
        colors = self.theme.colors
        if (found := self.computed(headline, snapshot.analysis)) is None:
            waiting = tr("Checking how well new cases would be placed…")
            self._words.set_paragraphs([Paragraph([(waiting, False)], 14, colors.muted)])
            return
        before, share, after = found.lead.partition(found.share) if found.share else (found.lead, "", "")
        lead = Paragraph([(before, False), (share, True), (after, False)], 14, colors.ink)
        details = [Paragraph([(found.details, False)], 13, colors.ink)] if found.details else []
        self._words.set_paragraphs([lead] if self._is_brief else [lead, *details])
