"""The quiet lines under the plots: what the user should know, each with its remedy if there is one."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ldaviz.core.fit.method import Regularization
from ldaviz.data.tables import Reading, Role
from ldaviz.gui.panels.label_control import change_roles
from ldaviz.gui.runtime.messages import Offer
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, is_small
from ldaviz.gui.widgets.basic import Tone, button, paragraph, row, surface
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot, new_row_notices
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import State
from ldaviz.text.i18n import tr

FEW = 2
FIRST = (
    "no-lda",
    "column-label",
    "label-in-feature",
    "outliers",
    "rows-left-out",
    "overfit",
    "repeated-rows",
    "rare-class",
    "new-rows-missing",
    "rows-missing",
    "equal-means",
    "perfect-separation",
)


def _without_outliers(now: Snapshot) -> State:
    numbers = now.dataset.rows.numbers[[each.row for each in now.analysis.outliers]]
    return edits.with_rows_left_out(now.state, numbers)


def _without_leaks(now: Snapshot) -> State:
    ids = now.feature_ids
    hidden = now.state.hidden_features | {ids[j] for j in now.analysis.leaking_features if j < len(ids)}
    return (
        edits.with_hidden_features(now.state, hidden) if len(hidden) < len(now.source.features) else now.state
    )


def remedy(session: Session, code: str) -> Offer | None:
    state = session.state

    reading = session.snapshot.source.origin
    if code == "column-text" and isinstance(reading, Reading) and reading.unused_categories:
        changes = dict.fromkeys(reading.unused_categories, Role.FEATURE)
        return tr("Use categories as features"), lambda: change_roles(session, changes)
    if code.startswith("column-") or code in ("rows-missing", "cell-missing-code"):
        return (tr("Columns…"), lambda: session.commanded.emit("columns")) if reading else None
    if code == "equal-means" and state.method.classifier != "qda":
        return tr("Use QDA"), lambda: session.set(classifier="qda", regions=True)
    if code == "overfit" and state.page != "trust":
        return tr("Is it real?"), lambda: session.set(page="trust")
    return {
        "dominant-feature": (tr("Standardize"), lambda: session.set(standardize=True)),
        "outliers": (tr("Leave out"), lambda: session.edit(_without_outliers)),
        "rows-left-out": (tr("Bring back"), lambda: session.change(edits.with_all_rows(session.state))),
        "label-in-feature": (tr("Leave out"), lambda: session.edit(_without_leaks)),
        "rare-class": (tr("Use equal priors"), lambda: session.set(priors="equal")),
        "pseudo-inverse": (tr("Use Auto"), lambda: session.set(regularization=Regularization())),
        "perfect-separation": (tr("See the features"), lambda: session.set(page="features")),
        "rows-unlabeled": (tr("See the predictions"), lambda: session.set(page="classification")),
    }.get(code)


class Notices(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "notices", spacing=0)
        surface(self, "notice")
        self._shown: object = None
        self._everything = False

    def key(self, snapshot: Snapshot) -> object:
        state, message = snapshot.state, self.session.messages.current
        return snapshot.analysis, message, self._everything, self._few, state.page, state.new_rows

    @property
    def _few(self) -> int:
        return 1 if self.session.layout.folding.is_short else FEW

    def refresh(self, snapshot: Snapshot) -> None:
        analysis, session = snapshot.analysis, self.session
        notices = analysis.fit_notices + new_row_notices(snapshot.state, snapshot.source)
        if self.ready(
            analysis, Analysis.trust_notices, is_small(snapshot) and snapshot.dataset.key is not None
        ):
            notices += analysis.trust_notices
        if session.presenting and snapshot.state.lesson is not None:
            notices = ()  # the step's own words explain the scene
        ranked = sorted(
            notices, key=lambda notice: FIRST.index(notice.code) if notice.code in FIRST else len(FIRST)
        )
        shown = (ranked, session.messages.current, self._everything, self._few, snapshot.state.page)
        if shown == self._shown:
            return
        self._shown = shown
        self.clear()
        if (message := session.messages.current) is not None:
            offers = list(message.offers)
            if message.details:
                offers.append(
                    (tr("Copy details"), lambda: QGuiApplication.clipboard().setText(message.details))
                )
            offers.append((tr("Dismiss"), lambda: session.messages.tell(None)))
            self._add_line("message", message.text, offers, "alert" if message.is_error else "ink")
        listed, more = ranked if self._everything else ranked[: self._few], len(ranked) - self._few
        for notice in listed:
            offers = list(filter(None, [remedy(session, notice.code)]))
            if notice is listed[-1] and more > 0:
                says = tr("Show fewer") if self._everything else tr("{count} more", count=more)
                offers.append((says, self._toggle))
            self._add_line(f"notice_{notice.code}", notice.message, offers, "ink")

    def _toggle(self) -> None:
        self._everything = not self._everything
        self.session.refresh()

    def _add_line(self, name: str, text: str, offers: list[Offer], tone: Tone) -> None:
        words = paragraph(text, "small", tone, name)
        buttons: list[QWidget] = [
            button(f"{name}_{i}", says, "", run, "link") for i, (says, run) in enumerate(offers, 1)
        ]
        line = row(words, *buttons, stretch=words)
        line.setContentsMargins(self.theme.px(14), self.theme.px(4), self.theme.px(10), self.theme.px(4))
        self.add(line)
