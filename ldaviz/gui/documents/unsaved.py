"""Work that no file holds: on screen, or left behind by a lesson step or an undo."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from ldaviz import sources
from ldaviz.data.dataset import Dataset
from ldaviz.export.files import fingerprint
from ldaviz.gui.documents.recovery import RecoveryCopy, abandoned
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.session import Session
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import State
from ldaviz.model.store import Document
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# Shows a state, if the user agrees to leave the present one, and then calls back.
Load = Callable[[State, Callable[[], object]], object]


def loose_points(state: State) -> Dataset | None:
    """Drawn or edited points that no step of the lesson holds."""
    if not state.is_drawing or not ((points := source_of(state)).rows or points.incomplete):
        return None
    return None if points in _lesson_data(state) else points


def _lesson_data(state: State) -> list[Dataset]:
    return [table.dataset for table in state.lesson.tables] if state.lesson else []


def own_work(state: State) -> list[object]:
    """The parts of a State that the user made by hand. These alone are guarded and recovered."""
    place = state.own_lesson
    return [part for part in (loose_points(state), place and (place.text, place.tables)) if part]


def has_unsaved_work(state: State, document: Document) -> bool:
    saved = [] if document.is_only_copy else [*own_work(document.saved), *_lesson_data(document.saved)]
    return any(part not in saved for part in own_work(state))


def _check_file(document: Document) -> None:
    """A workspace is gone if it was deleted, or if what this window saved in it was replaced."""
    if document.path is not None:
        found = fingerprint(document.path)
        is_needed = found is None or document.was_saved_here or document.is_only_copy
        document.is_only_copy = is_needed and found != document.fingerprint


class Unsaved(QObject):
    """Keeps the latest State of each document that has unsaved work or has lost its file.

    With `recoverable`, unsaved work also has a copy on disk.
    """

    def __init__(self, session: Session, recoverable: bool) -> None:
        super().__init__(session)
        self.states: dict[Document, State] = {}
        self._session, self._recoverable = session, recoverable
        self._copies: dict[Document, RecoveryCopy] = {}
        self._latest = (session.store.document, session.state)
        self._offered: RecoveryCopy | None = None
        self._warning: Message | None = None
        self._set_aside: set[Document] = set()  # each stands for points that left a lesson's document
        session.refreshed.connect(self._follow)
        session.replacing.connect(self._set_points_aside)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self.check_file)
            application.commitDataRequest.connect(self._write_copies)  # the user is logging out

    def check_file(self) -> None:
        """Notice whether the open workspace is gone. Too slow for each frame, on a network drive."""
        document = self._session.store.document
        was_only_copy = document.is_only_copy
        _check_file(document)
        if document.is_only_copy != was_only_copy:
            self._session.refresh()
        self._follow()

    def _set_points_aside(self) -> None:
        """The lesson goes on without the points, so they become a document of their own."""
        state = replace(self._session.state, lesson=None)
        if loose_points(self._session.state) and has_unsaved_work(state, self._session.store.document):
            self._set_aside.add(document := Document(state, is_only_copy=True))
            self.update(document, state)

    def _follow(self) -> None:
        """Only the current document can have changed. Edits that were undone are not lost work."""
        state, document = self._session.state, self._session.store.document
        (left, last_state), self._latest = self._latest, (document, state)
        if left is not document:
            _check_file(left)
            self.update(left, last_state)
        work = own_work(state)
        for earlier, kept in list(self.states.items()):
            if earlier is document:
                continue
            if earlier in self._set_aside:
                if kept.source is state.source or kept.source in _lesson_data(state):  # they are back
                    self.forget(earlier)
            elif work and own_work(kept) == work and not state.own_lesson:  # a lesson step carried it on
                document.saved, document.is_only_copy = earlier.saved, earlier.is_only_copy
                self.forget(earlier)
        self.update(document, state)

    def update(self, document: Document, state: State) -> None:
        """Record that `state` is the document's latest."""
        is_unsaved = has_unsaved_work(state, document)
        if not is_unsaved and not document.is_only_copy:
            self.forget(document)
            return
        before, self.states[document] = self.states.get(document), state
        if is_unsaved and self._recoverable and (before is None or own_work(before) != own_work(state)):
            if document not in self._copies:
                self._keep(document, RecoveryCopy())
            self._copies[document].write_soon(state)

    def forget(self, *documents: Document) -> None:
        for document in documents:
            self.states.pop(document, None)
            self._set_aside.discard(document)
            if (copy := self._copies.pop(document, None)) is not None:
                copy.delete()

    def discard_all(self) -> None:
        """The window is closing with the user's consent."""
        self._recoverable = False
        self.forget(*self.states)
        self.abandon()

    def abandon(self) -> None:
        """Leave the copies for the next start, as when the window ends without a chance to ask."""
        for copy in filter(None, (*self._copies.values(), self._offered)):
            copy.release()

    def _keep(self, document: Document, copy: RecoveryCopy) -> None:
        self._copies[document] = copy
        copy.failed.connect(self._warn)
        copy.written.connect(self._withdraw_warning)

    def _write_copies(self) -> None:
        for copy in list(self._copies.values()):
            copy.write()

    def _warn(self, cause: str) -> None:
        text = tr(
            "No recovery copy of your work can be kept: {cause}. Save it soon.", cause=cause.rstrip(".")
        )
        self._warning = Message(text, is_error=True)
        self._session.messages.tell(self._warning)

    def _withdraw_warning(self) -> None:
        if self._warning is not None:
            self._session.messages.withdraw(self._warning)

    def offer_recovery(self, load: Load) -> None:
        if self._recoverable and self._offered is None:
            self._offered = next(abandoned(), None)
        if (copy := self._offered) is None:
            return
        session = self._session

        def restore() -> None:
            try:
                state = sources.open_source(copy.path)
            except DataError as error:
                session.messages.fail(error, offers[1])
            else:
                load(state, partial(restored, state))

        def restored(state: State) -> None:
            if session.state is state:  # or it could not be shown, and the copy must stay
                session.store.document.is_only_copy = True
                self._keep(session.store.document, copy)
                session.editing = state.own_lesson is not None
                offer_next()

        def delete() -> None:
            copy.delete()
            offer_next()

        def offer_next() -> None:
            self._offered = None
            session.messages.tell(None)
            self.offer_recovery(load)

        offers = ((tr("Restore it"), restore), (tr("Delete it"), delete))
        session.messages.tell(
            Message(tr("ldaviz ended before your drawing or lesson was saved."), offers=offers)
        )
