"""Controls of the view that do more than write one setting."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.setting_controls import about_setting, setting_control
from ldaviz.gui.runtime.session import GLIDE_SECONDS, Session
from ldaviz.gui.runtime.view import When
from ldaviz.gui.widgets.basic import button
from ldaviz.gui.widgets.bound import About, Button, Choice, Number, Options, Range
from ldaviz.lessons.lesson import PLAY_SECONDS
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_many_features, has_plane
from ldaviz.model.state import SETTINGS, Plane, State
from ldaviz.text.i18n import mark, tr

PLAYABLE = {
    "whiten": mark("Play the whitening, or undo it"),
    "collapse": mark("Play the collapse, or undo it"),
    "shuffled": mark("Play the shuffle, or undo it"),
}


@lru_cache(maxsize=1)
def feature_options(names: tuple[str, ...]) -> Options:
    return [(name, index) for index, name in enumerate(names)]


def mistakes(session: Session) -> QWidget:
    return setting_control(session, "mistakes", lambda on: session.set(mistakes=on, selection=None))


def held_out(session: Session) -> QWidget:
    def show(snapshot: Snapshot, on: bool) -> State:
        elsewhere = on and snapshot.dataset.test is None and not snapshot.plain.shows_held_out
        return replace(snapshot.state, held_out=on, plane=Plane() if elsewhere else snapshot.state.plane)

    return setting_control(
        session, "held_out", lambda on: session.edit(lambda now: show(now, on), glide=GLIDE_SECONDS)
    )


def feature_arrows(session: Session) -> QWidget:
    def options(snapshot: Snapshot) -> tuple[Options, int | None]:
        return feature_options(snapshot.dataset.features), snapshot.state.pinned_feature

    pin = About(
        "pinned_feature",
        tr("Add a handle"),
        tr("Gives any feature a handle to drag, however weak it is in this plane."),
        lambda snapshot: has_many_features(snapshot) and snapshot.state.feature_arrows,
    )
    choice = Choice(
        session, pin, options, lambda j: session.edit(lambda now: _pinned(now, j)), labelled=False
    )
    choice.combo.setPlaceholderText(tr("Add a handle"))
    panel = When(session, SETTINGS["feature_arrows"].applies)
    panel.add(setting_control(session, "feature_arrows"), choice)
    return panel


def _pinned(snapshot: Snapshot, feature: int) -> State:
    return replace(snapshot.state, pinned_feature=min(feature, len(snapshot.dataset.features) - 1))


def play(session: Session, key: str) -> None:
    """Animate a setting from 0 to 1, or back."""
    session.set(glide=PLAY_SECONDS, **{key: 0.0 if session.state.value_of(key) > 0.5 else 1.0})


def playable(session: Session, key: str) -> QWidget:
    """A setting from 0 to 1, as a percentage with a play button."""
    play_text = tr(PLAYABLE[key])
    start = button(f"play_{key}", "▶", play_text, lambda: play(session, key))
    start.setAccessibleName(play_text)
    start.setStyleSheet(f"padding: {session.theme.px(2)}px {session.theme.px(7)}px")
    return Number(
        session,
        about_setting(SETTINGS[key]),
        Range(0, 100, suffix=" %"),
        lambda snapshot: round(100 * getattr(session.state if session.lagging else snapshot.state, key)),
        lambda value, gesture: session.set(gesture, **{key: value / 100}),
        beside=start,
    )


def sweep(session: Session) -> QWidget:
    about = About("sweep", tr("Sweep"), tr("The direction turns by itself until you stop it."), has_plane)
    animator = session.animator
    return Button(
        session, about, lambda: session.set_sweeping(not animator.sweeping), lambda _: animator.sweeping
    )


def toggle_answer(session: Session) -> None:
    if session.state.answer == "hidden":
        session.set(answer="revealed")
    else:
        axes, plane = session.settled.plain.axes, session.state.plane
        if "LD1" in axes.names:  # then the answer is one of the axes
            plane = Plane("space", x_axis="PC1") if axes.kind == "space" else Plane("both")
        session.set(glide=GLIDE_SECONDS, answer="hidden", plane=plane)


class Reveal(Button):
    def __init__(self, session: Session) -> None:
        tip = tr(
            "Hides LDA’s arrow and the curve, so that you can look for the best angle and then see "
            "how close you came."
        )
        about = About(
            "reveal", tr("Hide answer"), tip, lambda now: has_plane(now) and now.analysis.has_separation
        )
        super().__init__(
            session, about, lambda: toggle_answer(session), lambda _: session.state.answer == "hidden"
        )

    def display(self, value: bool) -> None:
        super().display(value)
        self.button.setText(tr("Reveal") if value else self.about.text)
