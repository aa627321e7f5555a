"""Saving workspaces, and asking before unsaved work, another's changes or an export would be lost."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.export.files import fingerprint
from ldaviz.gui.dialogs import file_questions
from ldaviz.gui.dialogs.file_questions import Answer
from ldaviz.gui.documents.places import Places
from ldaviz.gui.documents.unsaved import Unsaved, has_unsaved_work, loose_points
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.worker import Job, Worker
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import BuiltIn, LessonPlace, State
from ldaviz.model.store import Document
from ldaviz.sources import WORKSPACE_SUFFIX
from ldaviz.text.i18n import tr

Then = Callable[[], object]


class _ChangedOnDisk(Exception):
    """The workspace's file is not as this window last read or wrote it."""


def _title(place: LessonPlace) -> str:
    return str(lessons.lesson_at(place).title) if lessons.step_at(place) else place.name


def _rewound(state: State) -> State:
    """At its lesson's first step, unless the data on screen would be lost by that."""
    if (place := state.own_lesson) is None or lessons.step_at(place) is None:
        return state
    is_held = isinstance(state.source, BuiltIn) or any(t.dataset is state.source for t in place.tables)
    return lessons.state_at(replace(place, step=0, played=0)) if is_held else state


class Saving:
    def __init__(self, window: QWidget, session: Session, unsaved: Unsaved, places: Places) -> None:
        self._window, self._session, self._unsaved, self._places = window, session, unsaved, places

    @property
    def at_risk(self) -> dict[Document, State]:
        """All unsaved work, and the open workspace if more than its page or tool has changed."""
        state, document = self._session.state, self._session.store.document
        saved = document.saved
        is_changed = document.path is not None and replace(state, page=saved.page, tool=saved.tool) != saved
        is_changed &= state.own_lesson is None  # giving a lesson does not change it
        return self._unsaved.states | ({document: state} if is_changed else {})

    def save(self, ask: bool = False) -> None:
        """Save the open document; with `ask`, under a new name."""
        save = self._save_as if ask else self._save
        save(self._session.store.document, self._session.state, lambda: None)

    def after_asking(self, documents: Sequence[Document], proceed: Then) -> None:
        """Go on once the user has saved the changes to these documents, or let them go."""
        self._unsaved.check_file()
        at_risk = [document for document in documents if document in self.at_risk]
        if not at_risk:
            proceed()
            return
        if self._session.animator.sweeping:  # or no saved state would ever be the latest
            self._session.set_sweeping(False)
        document = at_risk[-1]

        def answered(answer: int) -> None:
            if answer == Answer.Save:  # more may be drawn while it is saved, so look again
                self._save(document, state, partial(self.after_asking, at_risk, proceed))
            elif answer == Answer.NoToAll:
                proceed()
            else:
                self.after_asking(at_risk[:-1], proceed)

        state = self.at_risk[document]
        text = self._question(document, state)
        file_questions.ask_about_changes(self._window, text, len(at_risk) > 1, answered)

    def _question(self, document: Document, state: State) -> str:
        if document.path and document.is_only_copy:
            return tr(
                "“{name}” has been deleted, moved or replaced. Save this copy?", name=document.path.name
            )
        if document.path and not has_unsaved_work(state, document):
            return tr("Save the changes to “{name}”?", name=document.path.name)
        if state.own_lesson is not None and not loose_points(state):
            return tr("Save the lesson “{name}”?", name=_title(state.own_lesson))
        if state.own_lesson is not None:
            return tr("Save the lesson “{name}” and the points that you drew?", name=_title(state.own_lesson))
        if document is self._session.store.document:
            return tr("Save the points that you drew or edited?")
        return tr(
            "Save the points that you drew or edited earlier, in “{name}”?", name=source_of(state).title
        )

    # Closing

    def can_close(self) -> bool:
        """Whether closing now would lose nothing."""
        self._unsaved.check_file()
        return not (self.at_risk or self._saves() or self._session.scheduler.exports.jobs)

    def before_closing(self, close: Then) -> None:
        """Wait for saves, ask about exports and about unsaved work, and then call `close`."""
        scheduler = self._session.scheduler

        def ask_about_work() -> None:
            self.after_asking(list(self.at_risk), close)

        def answered(answer: int) -> None:
            if answer == Answer.Discard:
                ask_about_work()
            else:
                self._session.messages.tell(Message(tr("ldaviz will close when the export is finished.")))
                self._close_after(scheduler.exports, scheduler.exports.jobs)

        if saves := self._saves():
            self._close_after(scheduler.tasks, saves)
        elif scheduler.exports.jobs:
            titles = [job.title for job in scheduler.exports.jobs if job.title]
            file_questions.ask_about_exports(self._window, titles, answered)
        else:
            ask_about_work()

    def _saves(self) -> list[Job]:
        return [job for job in self._session.scheduler.tasks.jobs if job.essential]

    def _close_after(self, worker: Worker, jobs: Sequence[Job]) -> None:
        """Try again once these jobs are done. If one fails, the window stays to say so."""

        def done(_: object) -> None:
            if not any(job.error for job in jobs):
                self._window.close()

        self._session.scheduler.submit(worker, Job(lambda: None, done, self._session.messages.fail))

    # Writing

    def _save(self, document: Document, state: State, then: Then) -> None:
        if document.path is None:
            self._save_as(document, state, then)
        else:
            self._write(document, state, then, document.path, may_replace=False)

    def _save_as(self, document: Document, state: State, then: Then) -> None:
        is_shown = state.source == self._session.settled.state.source
        source = self._session.settled.source if is_shown else source_of(state)
        write = partial(self._write, document, state, then, may_replace=True)
        if state.own_lesson is not None:
            source = replace(source, title=_title(state.own_lesson), origin=None)
        title = tr("Save the lesson") if state.own_lesson else tr("Save the workspace")
        self._places.ask_new_path(title, source, "", WORKSPACE_SUFFIX, write)

    def _write(self, document: Document, state: State, then: Then, path: Path, may_replace: bool) -> None:
        """`may_replace` says that the user has agreed to replace whatever the file holds."""
        from ldaviz.export import workspace

        session, inputs = self._session, list(self._places.inputs)
        is_written_anew = session.editing or has_unsaved_work(state, document)

        def write() -> Hashable:
            # Checked only now, since an earlier save may have been waiting too.
            if not may_replace and fingerprint(path) not in (None, document.fingerprint):
                raise _ChangedOnDisk
            workspace.save(_rewound(state) if is_written_anew else state, path, inputs)
            return fingerprint(path)

        def done(written: Hashable) -> None:
            document.saved, document.path = state, path
            document.fingerprint, document.was_saved_here, document.is_only_copy = written, True, False
            self._unsaved.update(document, self._unsaved.states.get(document, state))
            self._places.remember(path, state)
            session.messages.confirm(tr("Saved {name}.", name=path.name))
            then()

        def answered(answer: int) -> None:
            if answer == Answer.Yes:
                self._write(document, state, then, path, may_replace=True)
            else:
                self._save_as(document, state, then)

        def failed(error: Exception) -> None:
            if isinstance(error, _ChangedOnDisk):
                file_questions.ask_about_changed_file(self._window, path, answered)
            else:
                offer = (tr("Save elsewhere…"), partial(self._save_as, document, state, lambda: None))
                session.messages.fail(error, offer)

        job = Job(write, done, failed, tr("Saving {name}", name=path.name), essential=True)
        session.scheduler.submit(session.scheduler.tasks, job)
