"""Which features? Each one's histograms, its loadings, and how they are prepared and chosen."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.plots.feature_tiles import FeatureTiles, toggle_feature
from ldaviz.gui.plots.loadings_plot import LoadingsPlot
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel
from ldaviz.gui.widgets.basic import button, label, paragraph, row
from ldaviz.gui.widgets.bound import About, Button, Choice
from ldaviz.gui.widgets.tables import Table
from ldaviz.model.changes import edits
from ldaviz.model.derive.feature_profile import FeatureProfile
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import score_in_words
from ldaviz.model.results.tables.fit_tables import choice_columns
from ldaviz.model.results.tables.result_table import TABLES, Column, ResultTable
from ldaviz.text.i18n import tr
from ldaviz.text.notices import name_list
from ldaviz.text.numbers import number

MOST_AXES = 10
WIDEST_CHOICE = 340
LEAST_TILES = 170  # the height of one row of them, with the title and the legend
KINDS = {  # the tables, and what the plot calls them
    "loadings": "standardized",
    "raw_loadings": "raw",
    "structure_loadings": "structure",
    "pca_loadings": "pca",
}


class Loadings(Panel):
    def __init__(self, session: Session, tiles: FeatureTiles) -> None:
        super().__init__(session, "loadings_panel", spacing=4)
        self._tiles, self._kind = tiles, session.layout.loading_kind
        options = [(tr(TABLES[kind].title), kind) for kind in KINDS]
        about = About("loading_kind", tr("Loadings"), tr("What each feature contributes to each axis."))
        choice = Choice(session, about, lambda _: (options, self._kind), self._choose, labelled=False)
        choice.setFixedWidth(self.theme.px(220))
        self._definition = paragraph(name="loading_definition")
        self._table = Table(session, "loadings", tr("Loadings"))
        self._table.toggled.connect(self._toggle)
        self._table.setMinimumHeight(self.theme.px(140))
        self.add(row(label(tr("Loadings"), "heading"), None, choice), self._definition)
        self._plot = LoadingsPlot(session)
        self._plot.in_panel, self._plot.kind = True, KINDS[self._kind]
        self.add(both := Panel(session, across=True, spacing=16), stretch=1)
        both.add(self._table, self._plot, stretch=1)

    def _choose(self, kind: str) -> None:
        self._kind = self.session.layout.loading_kind = kind
        self._plot.kind = KINDS[kind]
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
        # Features that are not in use are listed too. Their place, -1, picks the NaN appended to each column.
        analysis = snapshot.analysis
        in_use = {name: place for place, name in enumerate(analysis.features)}
        places = np.array([in_use.get(name, -1) for name in profile.names])[profile.ranking]
        of_choice = self.computed(choice_columns, analysis) or []
        loadings = (declared.of(analysis) or ResultTable()).columns[1 : 1 + MOST_AXES]
        columns = [
            Column(tr("Feature"), profile.ranking, profile.names.__getitem__),
            Column("F", profile.analysis.f_statistics[profile.ranking], number),
            *(
                replace(column, values=np.append(column.values, np.nan)[places])
                for column in (*of_choice, *loadings)
            ),
        ]
        hidden = np.isin(profile.source_ids, list(snapshot.state.hidden_features))
        self._table.fill(ResultTable(columns), squeeze=False, ticks=(~hidden[profile.ranking]).tolist())


class SubsetWords(Panel):
    """What a subset keeps, and what that is worth."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._words = paragraph("", "small", "ink", "subset_words")
        self.add(self._words)

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.analysis.chosen is not None

    def refresh(self, snapshot: Snapshot) -> None:
        analysis = snapshot.analysis
        ready = self.ready(analysis, Analysis.cross_validation)
        self._words.setText(
            tr(
                "Keeps {kept:,} of {count:,}: {names}. Cross-validated accuracy, choosing anew in each fold: "
                "{share}.",
                kept=len(analysis.features),
                count=len(analysis.offered.features),
                names=name_list(analysis.features, 8),
                share=score_in_words(analysis, analysis.cross_validation) if ready else PENDING,
            )
        )


def _choices(session: Session) -> QWidget:
    bar = Panel(session, across=True, spacing=16)
    for name in ("transform", "subset"):
        bar.add(choice := CONTROLS[name](session), stretch=100)
        choice.setMaximumWidth(session.theme.px(WIDEST_CHOICE))
    bar.box.addStretch(1)
    return bar


def _pager(session: Session, tiles: FeatureTiles) -> QWidget:
    def tick_all() -> None:
        session.change(edits.with_hidden_features(session.state, frozenset()))

    everything = About(
        "all_features",
        tr("Tick all"),
        tr("Ticks every feature."),
        lambda now: bool(now.state.hidden_features),
    )
    buttons = (
        button("previous_features", tr("‹ Better"), "", lambda: tiles.turn_page(-1)),
        button("next_features", tr("Weaker ›"), "", lambda: tiles.turn_page(1)),
    )

    def offer() -> None:
        for each, has_more in zip(buttons, tiles.out_of_view, strict=True):
            each.setVisible(any(tiles.out_of_view))
            each.setEnabled(has_more)

    tiles.paged.connect(offer)
    return row(Button(session, everything, tick_all), None, *buttons)


def features_page(session: Session) -> QWidget:
    page = Panel(session, "features_page")
    tiles = FeatureTiles(session)
    if not session.presenting:
        page.add(_choices(session), SubsetWords(session))
    page.add(tiles, stretch=52)
    if not session.presenting:
        tiles.setMinimumHeight(LEAST_TILES)
        page.add(_pager(session, tiles))
        page.add(Loadings(session, tiles), stretch=48)
    return page
