"""The threshold between two classes, and the measures that follow it."""

from ldaviz.gui.plots.classifier_plot import answers_for
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, When
from ldaviz.gui.widgets.basic import button, paragraph, row
from ldaviz.gui.widgets.bound import About, Choice, Number, Options, Range
from ldaviz.gui.widgets.number_grid import Grid
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.derive.threshold import Threshold, positive_class, recall_and_precision
from ldaviz.model.state import EVEN_THRESHOLD, SETTINGS, State
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import MISSING, percent


def _adopted(snapshot: Snapshot) -> State:
    if (threshold := Threshold.of(snapshot.analysis, snapshot.state)) is None:
        return snapshot.state
    weights = dict(
        zip(snapshot.class_ids, threshold.as_priors(snapshot.analysis.priors).tolist(), strict=True)
    )
    priors = tuple(weights.get(c, 0.5) for c in range(len(snapshot.source.classes)))
    return snapshot.state.updated(priors=priors, threshold=EVEN_THRESHOLD)


class ThresholdPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "threshold_panel", spacing=6)
        tip = tr("The class that is being looked for.")
        about = About("positive", tr("Positive class"), tip)
        positive = Choice(
            session, about, self._classes, lambda c: session.set(positive=c + 1), labelled=False
        )
        setting, tip = SETTINGS["threshold"], tr("A row is called positive if its posterior reaches this.")
        number = Number(
            session,
            About("threshold", tr("Posterior of at least"), tip),
            Range(100 * setting.low, 100 * setting.high, 2, suffix=" %"),
            lambda _: 100 * session.state.threshold,
            lambda value, gesture: session.set(gesture, threshold=round(value / 100, setting.decimals)),
            slider=False,
        )
        grid = Grid(self.theme, "threshold_table", tr("Threshold"))
        grid.grid.setColumnStretch(0, 1)
        lines = {
            "sensitivity": (
                tr("Sensitivity"),
                tr("The share of the positive rows that are called positive."),
            ),
            "specificity": (tr("Specificity"), tr("The share of the other rows that are called negative.")),
            "positive_value": (
                tr("Positive predictive value"),
                tr("How often a positive call is right, where the classes are as common as in this table."),
            ),
            "negative_value": (
                tr("Negative predictive value"),
                tr("How often a negative call is right, where the classes are as common as in this table."),
            ),
        }
        self._cells = []
        for line, (name, (text, tip)) in enumerate(lines.items()):
            grid.title(line, text, tip)
            self._cells.append(grid.cell(line, 1, "100.0 %", name, tip, type="strong"))
        moved = When(session, lambda snapshot: snapshot.state.threshold != EVEN_THRESHOLD)
        tip = tr("Sets the priors that have the same effect, so that all results and predictions follow.")
        moved.add(
            paragraph(tr("A trial: the headline and predictions still use 50 %.")),
            row(
                button("adopt_threshold", tr("Use it"), tip, lambda: session.edit(_adopted)),
                button(
                    "reset_threshold", tr("Back to 50 %"), "", lambda: session.set(threshold=EVEN_THRESHOLD)
                ),
                None,
            ),
        )
        self.add(positive, number, grid, moved)

    @staticmethod
    def _classes(snapshot: Snapshot) -> tuple[Options, int]:
        options = [
            (tr("Looking for {name}", name=name), c) for c, name in enumerate(snapshot.dataset.classes)
        ]
        return options, positive_class(snapshot.analysis, snapshot.state.positive)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, snapshot.state.threshold, snapshot.state.positive

    def refresh(self, snapshot: Snapshot) -> None:
        threshold, result = Threshold.of(snapshot.analysis, snapshot.state), answers_for(self, snapshot, True)
        texts = [PENDING if result == PENDING else MISSING] * len(self._cells)
        if threshold and not isinstance(result, str):
            order = (threshold.positive, 1 - threshold.positive)
            texts = [
                percent(each[c]) for each in recall_and_precision(threshold.confusion(result)) for c in order
            ]
        for cell, text in zip(self._cells, texts, strict=True):
            cell.setText(text)
