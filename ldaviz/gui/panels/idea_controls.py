"""The controls of “See the idea”, which draw what LDA does over any data."""

from collections.abc import Hashable

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.setting_controls import about_setting, setting_control
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.widgets.bound import About, Check, Number, Range
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_lda
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr

SWITCH_SECONDS = 1.2


def gliding_switch(session: Session, key: str) -> QWidget:
    """A check box for a setting from 0 to 1, which is seen to go from one end to the other."""
    return Check(
        session,
        about_setting(SETTINGS[key]),
        lambda snapshot: session.state.value_of(key) > 0,
        lambda on: session.set(glide=SWITCH_SECONDS, **{key: float(on)}),
    )


def between_within(session: Session) -> QWidget:
    """The marks would be lost among the points, so the line moves aside with them."""

    def write(on: bool) -> None:
        session.set(glide=SWITCH_SECONDS, between_within=on, aside=1.0 if on else session.state.aside)

    return setting_control(session, "between_within", write)


class Prior(Number):
    """That of the last class, while something is drawn that it moves."""

    def __init__(self, session: Session) -> None:
        def applies(snapshot: Snapshot) -> bool:
            state = snapshot.state
            return has_lda(snapshot) and (state.bells or state.posterior or state.regions)

        def write(value: float, gesture: Hashable) -> None:
            session.change(edits.with_prior(session.state, session.settled.source, value / 100), gesture)

        tip = tr("How likely this class is before its features are seen. The other classes share the rest.")
        super().__init__(
            session,
            About("prior", tr("Prior"), tip, applies),
            Range(1, 99, suffix=" %"),
            lambda snapshot: round(100 * float(snapshot.analysis.priors[-1])),
            write,
        )

    def key(self, snapshot: Snapshot) -> object:
        return super().key(snapshot), snapshot.dataset.classes[-1]

    def refresh(self, snapshot: Snapshot) -> None:
        self.caption.setText(tr("Prior of {name}", name=snapshot.dataset.classes[-1]))
        super().refresh(snapshot)
