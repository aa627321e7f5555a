"""What PageDown and PageUp do: play a step's experiment, go to the next step, or return to the lesson."""

from dataclasses import replace
from functools import partial

from ldaviz import lessons
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.session import GLIDE_SECONDS, Session
from ldaviz.gui.widgets.basic import Entries
from ldaviz.lessons.lesson import PLAY_SECONDS, SWEEP
from ldaviz.model.state import State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


def _seconds(before: State, after: State) -> float:
    """Experiments and answers take their time. Another step's data appear at once."""
    old, new, step = before.lesson, after.lesson, lessons.step_at(after.lesson)
    assert old is not None and new is not None and step is not None
    if replace(old, played=0) == replace(new, played=0):
        return step.seconds if new.played > old.played else GLIDE_SECONDS
    if (after.source, after.method) != (before.source, before.method):
        was_asked = (earlier := lessons.step_at(old)) is not None and earlier.asks and new.step > old.step
        return step.seconds if was_asked else 0.0
    return (
        GLIDE_SECONDS if (after.whiten, after.collapse) == (before.whiten, before.collapse) else PLAY_SECONDS
    )


def go(session: Session, steps: int) -> None:
    """One click on (1) or back (−1)."""
    before = session.state
    try:
        state = lessons.moved(before, steps)
    except DataError as error:
        session.messages.tell(Message(str(error), is_error=True))
        return
    if state is None or state.lesson is None or (step := lessons.step_at(state.lesson)) is None:
        return
    played = state.lesson.played
    if ("line" in step.hide or (played and steps > 0)) and not step.settings_after(played).get("signs"):
        # No angle that the step names depends on the axes' signs here, so the picture need not flip.
        state = replace(state, orientation=session.settled.orientation)
    session.load(state, glide=_seconds(before, state), same_document=state.own_lesson is not None)
    if played and steps > 0 and step.plays[played - 1] == SWEEP:
        session.set_sweeping(True)


def back_to_lesson(session: Session) -> None:
    if (state := session.store.interrupted_lesson) is not None:
        session.requested.emit(state)


def go_on(session: Session) -> None:
    """A clicker can start the course. One stray click must not replace the scene, so it takes two."""
    can_return = session.store.interrupted_lesson is not None
    offer = Message(
        tr("Press PageDown again to go back to the lesson.")
        if can_return
        else tr("No lesson is open. Press PageDown again to start the first."),
        is_passing=True,
    )
    if session.state.lesson is not None:
        go(session, 1)
    elif session.messages.current != offer:
        session.messages.tell(offer)
    elif can_return:
        back_to_lesson(session)
    else:
        session.requested.emit(lessons.open_lesson(lessons.names()[0]))


def lesson_entries(session: Session) -> Entries:
    def start(name: str) -> None:
        session.requested.emit(lessons.open_lesson(name))

    if session.store.interrupted_lesson is not None:
        yield tr("Back to the lesson"), partial(back_to_lesson, session)
    for number, (name, title) in enumerate(lessons.titles().items(), 1):
        yield f"{number}. {title}", partial(start, name)
    yield from session.own_files("lessons")
