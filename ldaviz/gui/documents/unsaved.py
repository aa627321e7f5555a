"""Drawn or edited points that no file holds: on screen, or left behind by a lesson step or an undo."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from ldaviz import sources
from ldaviz.gui.documents import recovery
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.session import Session
from ldaviz.model.changes import drawing
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import State
from ldaviz.model.store import Document
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# Shows a state, if the user agrees to leave the present one, and then calls back.
Load = Callable[[State, Callable[[], object]], object]


class Unsaved(QObject):
    """With `recoverable`, each drawing also has a copy on disk."""

    def __init__(self, session: Session, recoverable: bool) -> None:
        super().__init__(session)
        self.drawings: dict[Document, State] = {}
        self._session, self._recoverable = session, recoverable
        self._copies: dict[Document, recovery.Recovery] = {}
        session.refreshed.connect(self.look)

    def look(self) -> None:
        """Only the current document can have changed. Edits that were undone are not lost work."""
        state, document = self._session.state, self._session.store.document
        for earlier in [each for each, kept in self.drawings.items() if kept.source is state.source]:
            if earlier is not document:  # a lesson step has carried the points on
                document.saved = earlier.saved
                self.forget(earlier)
        if not state.is_drawing or state.source is document.saved.source or not source_of(state).rows:
            self.forget(document)
            return
        self.drawings[document] = state
        if self._recoverable:
            if document not in self._copies:
                self._copies[document] = recovery.Recovery(self)
            self._copies[document].keep(state)

    def forget(self, *documents: Document) -> None:
        for document in documents:
            self.drawings.pop(document, None)
            if (copy := self._copies.pop(document, None)) is not None:
                copy.delete()

    def give_up(self) -> None:
        """The window is closing with the user's consent."""
        self._recoverable = False
        self.forget(*self.drawings)

    def abandon(self) -> None:
        """The window is ending without a chance to ask."""
        for copy in self._copies.values():
            copy.abandon()

    def offer_recovery(self, load: Load) -> None:
        if not self._recoverable or (path := next(recovery.abandoned(), None)) is None:
            return

        def restore() -> None:
            try:
                load(sources.open_source(path), restored)
            except DataError as error:
                self._session.messages.tell(Message(str(error), is_error=True, offers=offers[1:]))

        def restored() -> None:
            document = self._session.store.document
            document.saved = drawing.empty_canvas()  # no file of the user's holds these points
            self._session.refresh()
            if document not in self._copies or self._copies[document].write():
                self._delete(path, load)

        offers = ((tr("Restore them"), restore), (tr("Delete them"), partial(self._delete, path, load)))
        self._session.messages.tell(
            Message(tr("ldaviz ended before your drawn points were saved."), offers=offers)
        )

    def _delete(self, path: Path, load: Load) -> None:
        path.unlink(missing_ok=True)
        self._session.messages.tell(None)
        self.offer_recovery(load)
