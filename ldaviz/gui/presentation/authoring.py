"""What the commands of the lesson editor do. Each is one step of Undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ldaviz import lessons
from ldaviz.gui.presentation.step_zoom import present_zoom
from ldaviz.gui.runtime.session import Session
from ldaviz.lessons import drafts
from ldaviz.lessons.scenes import is_on
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import PAGES, SECTIONS, VIEWS, has_plane
from ldaviz.model.state import LessonPlace, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


def can_edit(session: Session) -> bool:
    return not session.presenting and lessons.step_at(session.state.lesson) is not None


def is_editing(session: Session) -> bool:
    return session.editing and session.state.own_lesson is not None and can_edit(session)


def edit(session: Session) -> None:
    """A built-in lesson is copied first. Checking the copy loads the typesetter, so a worker does that."""
    if (place := session.state.lesson) is None:
        return
    copy = drafts.copy_of(place)

    def checked(_: object) -> None:
        if session.state.lesson == place:
            session.editing = True
            session.set(lesson=copy)

    session.scheduler.run_task(
        tr("Reading {name}", name=copy.name), partial(lessons.lesson_at, copy), checked
    )


def finish(session: Session) -> None:
    session.editing = False
    session.refresh()


def leave(session: Session) -> None:
    """Leaving one's own lesson closes it, so the window asks if it is unsaved."""
    if session.state.own_lesson is None:
        session.set(lesson=None)
    else:
        finish(session)
        session.requested.emit(replace(session.state, lesson=None))


def go_to(session: Session, change: Callable[[LessonPlace], LessonPlace]) -> None:
    """Change the place, or the lesson, and show the scene that is there."""
    if (place := session.state.own_lesson) is not None:
        try:
            session.load(lessons.state_at(change(place)), same_document=True)
        except DataError as error:
            session.messages.fail(error)


def preview(session: Session) -> None:
    go_to(session, lambda place: drafts.at_entry(place, drafts.entry_index(place)))
    session.commanded.emit("present")


def _take_view(session: Session, take: Callable[[Snapshot, Sequence[float]], LessonPlace]) -> None:
    def changed(snapshot: Snapshot) -> State:
        try:
            place = take(snapshot, present_zoom(session))
        except DataError as error:
            session.messages.fail(error)
            return snapshot.state
        session.editing = True
        return replace(snapshot.state, lesson=place)

    session.edit(changed)


def add_step(session: Session) -> None:
    _take_view(session, lambda snapshot, zoom: drafts.with_step(snapshot, zoom, _panels(session, snapshot)))


update_step = partial(_take_view, take=drafts.updated)
add_experiment = partial(_take_view, take=drafts.with_experiment)


def has_changed(session: Session) -> bool:
    """Whether the view is other than the lesson has it here."""
    return lessons.has_strayed(session.state) or present_zoom(session) != lessons.zoom_at(session.state)


def _panels(session: Session, snapshot: Snapshot) -> drafts.Entry:
    """What is in view beside the picture. Whatever was taken off the step before stays off."""
    state, page = snapshot.state, PAGES[snapshot.state.page]
    opened = [
        name
        for name, section in SECTIONS.items()
        if name in session.layout.open_sections and name in page.side and section.shown_if(snapshot)
    ]
    step = lessons.step_at(state.own_lesson)
    if step is not None and is_on(state, step.dataset) and step.settings.get("page", "explore") == state.page:
        readouts = [name for name in step.readouts if name != "formula"]
        plots, marks = list(step.plots), {"hide": list(step.hide), "show": list(step.show)}
    else:
        readouts, marks = [name for name in page.side[:1] if VIEWS[name].readout], {}
        plots = ["scatter", "histogram", *(["j_by_angle"] if has_plane(snapshot) else [])]
    return {
        "plots": plots if state.page == "explore" else [],
        "readouts": list(dict.fromkeys([*readouts, *opened])),
    } | marks
