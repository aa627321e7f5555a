"""Which features? Each one's histograms, its loadings, and a proposed subset."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from ldaviz.gui.plots.feature_tiles import FeatureTiles, toggle_feature
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, When
from ldaviz.gui.widgets.basic import button, label, paragraph, row
from ldaviz.gui.widgets.bound import About, Button, Choice
from ldaviz.gui.widgets.tables import Table
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.features import FeatureProfile, Proposal
from ldaviz.model.results.tables.result_table import TABLES, Column, ResultTable
from ldaviz.text.i18n import tr
from ldaviz.text.notices import name_list
from ldaviz.text.numbers import number, percent

MOST_AXES = 10
KINDS = ("loadings", "raw_loadings", "structure_loadings", "pca_loadings")


class Loadings(Panel):
    def __init__(self, session: Session, tiles: FeatureTiles) -> None:
        super().__init__(session, "loadings_panel", spacing=4)
        self._tiles, self._kind = tiles, KINDS[0]
        options = [(tr(TABLES[kind].title), kind) for kind in KINDS]
        about = About("loading_kind", tr("Loadings"), tr("What each feature contributes to each axis."))
        choice = Choice(session, about, lambda _: (options, self._kind), self._choose, labelled=False)
        choice.setFixedWidth(self.theme.px(220))
        self._definition = paragraph(name="loading_definition")
        self._table = Table(session, "loadings", tr("Loadings"))
        self._table.toggled.connect(self._toggle)
        self._table.setMinimumHeight(self.theme.px(70))
        self.add(row(label(tr("Loadings"), "heading"), None, choice), self._definition)
        self.add(self._table, stretch=1)

    def _choose(self, kind: str) -> None:
        self._kind = kind
        self.session.refresh()

    def _toggle(self, line: int) -> None:
        if profile := self._tiles.profile:
            toggle_feature(self.session, profile, int(profile.ranking[line]))

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, self._kind

    def refresh(self, snapshot: Snapshot) -> None:
        profile, declared = self._tiles.profile, TABLES[self._kind]
        self._definition.setText(tr(declared.caption))
        if profile is None or not self.ready(profile, FeatureProfile.ranking):
            self._table.fill(ResultTable())
            return
        # Features that are left out are listed too. Their place, -1, picks the NaN appended to each axis.
        places = np.full(len(profile.ranking), -1)
        places[list(snapshot.feature_ids)] = np.arange(len(snapshot.feature_ids))
        places, loadings = places[profile.ranking], declared.of(snapshot.analysis) or ResultTable()
        columns = [
            Column(tr("Feature"), profile.ranking, profile.source.features.__getitem__),
            Column("F", profile.analysis.f_statistics[profile.ranking], number),
            *(
                replace(c, values=np.append(c.values, np.nan)[places])
                for c in loadings.columns[1 : 1 + MOST_AXES]
            ),
        ]
        self._table.fill(ResultTable(columns), squeeze=False, ticks=(places >= 0).tolist())


class Subset(Panel):
    def __init__(self, session: Session, tiles: FeatureTiles) -> None:
        super().__init__(session, "subset", spacing=4)
        self._proposal: Proposal | None = None
        self._words = paragraph("", "small", "ink", "proposal")
        self._use = button("use_proposal", tr("Use these"), "", self._take, "primary")
        tip = tr("Forward selection adds, one at a time, the feature that helps most, until none helps.")
        propose = About(
            "propose",
            tr("Propose a subset"),
            tip,
            lambda now: now.analysis.lda is not None and now.state.hidden_from_selection is None,
        )
        everything = About(
            "all_features",
            tr("Use all"),
            tr("Ticks every feature."),
            lambda now: bool(now.state.hidden_features) or now.state.hidden_from_selection is not None,
        )
        pager = When(session, lambda snapshot: len(snapshot.source.features) > 4, across=True)
        pager.add(
            button("previous_features", tr("‹ Better"), "", lambda: tiles.turn_page(-1)),
            button("next_features", tr("Weaker ›"), "", lambda: tiles.turn_page(1)),
        )
        self._result = row(self._words, self._use, stretch=self._words)
        self.add(
            row(
                Button(session, propose, self._propose),
                Button(
                    session,
                    everything,
                    lambda: session.change(edits.with_hidden_features(session.state, frozenset())),
                ),
                None,
                pager,
            ),
            self._result,
        )

    def _propose(self) -> None:
        self._proposal = Proposal(self.session.snapshot.analysis)
        self.session.refresh()

    def _take(self) -> None:
        snapshot, proposal = self.session.settled, self._proposal
        if proposal is not None and proposal.analysis is snapshot.analysis and not self.session.lagging:
            kept = [snapshot.feature_ids[j] for j in proposal.selection.order]
            self.session.change(
                edits.with_proposed_features(snapshot.state, kept, len(snapshot.source.features))
            )

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, self._proposal

    def refresh(self, snapshot: Snapshot) -> None:
        analysis = snapshot.analysis
        if self._proposal is not None and self._proposal.analysis is not analysis:
            self._proposal = None
        self._result.setHidden(self._proposal is None)
        self._use.hide()
        if self._proposal is None or not self.ready(self._proposal, Proposal.selection):
            self._words.setText(PENDING)
        elif not (order := self._proposal.selection.order):
            self._words.setText(tr("No feature qualifies."))
        else:
            self._use.show()
            self._words.setText(
                tr(
                    "Keep {kept} of {count:,}: {names}. Cross-validated accuracy, choosing anew in "
                    "each fold: {share}.",
                    kept=len(order),
                    count=len(analysis.features),
                    names=name_list([analysis.features[j] for j in order], 8),
                    share=percent(self._proposal.selection.cross_validation.accuracy),
                )
            )


def features_page(session: Session) -> QWidget:
    page = Panel(session, "features_page")
    tiles = FeatureTiles(session)
    page.add(tiles, stretch=60)
    if not session.presenting:
        page.add(Subset(session, tiles))
        page.add(Loadings(session, tiles), stretch=40)
    return page
