"""Opening tables, workspaces and lessons. Nothing replaces unsaved work unless the user agrees."""

import os
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ldaviz import lessons, sources
from ldaviz.data import tables
from ldaviz.data.dataset import Dataset
from ldaviz.export.files import fingerprint, sources_of, tables_behind
from ldaviz.gui.documents.places import Places
from ldaviz.gui.documents.saving import Saving, Then
from ldaviz.gui.documents.unsaved import Unsaved
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.worker import Job
from ldaviz.model.changes import edits
from ldaviz.model.state import State
from ldaviz.model.store import Document
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, Notice


def file_in(data: QMimeData | None) -> Path | None:
    """The first local file of a drop or of the clipboard."""
    return next((Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()), None)


def clipboard_has_table() -> bool:
    clipboard = QGuiApplication.clipboard()
    return (
        file_in(clipboard.mimeData()) is not None or len(clipboard.text()[:99_999].strip().splitlines()) > 1
    )


class Documents(QObject):
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self.window, self.session, self.preferences = window, session, preferences
        self.unsaved = Unsaved(session, recoverable=preferences.persistent)
        self.places = Places(window, preferences)
        self.places.inputs.update(sources_of(session.state))
        self.saving = Saving(window, session, self.unsaved, self.places)
        self._reading: Job | None = None
        session.requested.connect(self.load)
        session.own_files = lambda kind: [
            (path.stem if kind == "lessons" else path.name, partial(self.open_path, path))
            for path in self.places.own_files(kind)
        ]

    @property
    def is_modified(self) -> bool:
        return self.session.store.document in self.saving.at_risk

    def load(self, state: State, then: Then = lambda: None) -> None:
        """Show `state` as a new document, if the user agrees to leave the present one."""

        def show() -> None:
            self._show(state)
            then()

        if not self._joins_lesson(state):
            self._after_leaving(show)

    def _joins_lesson(self, state: State) -> bool:
        """While a lesson is written, other data come into it, to be shown in further steps."""
        session, place = self.session, self.session.state.own_lesson
        if not session.editing or session.presenting or place is None or state.lesson is not None:
            return False
        self._stop_reading()
        self.places.inputs.update(sources_of(state))
        session.load(replace(state, lesson=place), same_document=True)
        return True

    def _after_leaving(self, proceed: Then) -> None:
        self._stop_reading()
        self.unsaved.check_file()
        document = self.session.store.document
        if self.session.presenting and document not in self.unsaved.states:
            proceed()  # a lecture is interrupted only for unsaved work; Undo brings back the rest
        else:
            self.saving.after_asking([document], partial(self._leave, document, proceed))

    def _leave(self, document: Document, proceed: Then) -> None:
        proceed()
        if self.session.store.document is not document:  # or the load has failed
            self.unsaved.forget(document)

    def _show(self, state: State, path: Path | None = None, fingerprint: Hashable = None) -> None:
        self.places.inputs.update(sources_of(state))
        self.session.editing = False
        self.session.load(state, path=path, fingerprint=fingerprint)

    def offer_recovery(self) -> None:
        self.unsaved.offer_recovery(self.load)

    def open(self) -> None:
        suffixes = (*tables.SUFFIXES, sources.WORKSPACE_SUFFIX, lessons.SUFFIX)
        self.places.ask_path(tr("Open"), tr("Tables, workspaces and lessons"), suffixes, self.open_path)

    def open_path(self, path: Path, read: Callable[[], State] | None = None) -> None:
        """`read` stands in for the usual reading, to apply the command line's options."""
        before: Hashable = None

        def read_file() -> State:
            nonlocal before
            before = fingerprint(path) if sources.is_workspace(path) else None
            return read() if read else sources.open_source(path)

        def opened(state: State) -> None:
            self.places.remember(path, state)
            if not self._joins_lesson(state):
                self._after_leaving(partial(show, state))

        def show(state: State) -> None:
            if not sources.is_workspace(path):
                self._show(state)
            elif fingerprint(path) in (before, None):
                self._show(state, path.absolute(), before)
            else:  # as when the answer to the question was to save to this very file
                self.open_path(path, read)

        def failed(error: Exception) -> None:
            if not os.path.lexists(path):
                self.preferences.remove_recent(str(path))
            self._reading_failed(partial(tables.read_table, path) if sources.is_text(path) else None, error)

        self._read(path.name, read_file, opened, failed)

    def started_on(self, path: Path) -> None:
        """The window's first State came from this file."""
        self.places.remember(path, self.session.state)
        if sources.is_workspace(path):
            document = self.session.store.document
            document.path, document.fingerprint = path.absolute(), fingerprint(path)
            self.session.refresh()

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        if path := file_in(clipboard.mimeData()):
            self.open_path(path)
        elif clipboard_has_table():
            self.open_cells(clipboard.text())
        else:
            text = tr("The clipboard holds no table. Copy several rows of cells in a spreadsheet first.")
            self.session.messages.fail(DataError(text))

    def open_cells(self, text: str) -> None:
        self._read(
            tr("Pasted table"),
            lambda: edits.start(tables.assign_roles(tables.read_pasted(text)).dataset()),
            self.load,
            partial(self._reading_failed, partial(tables.read_pasted, text)),
        )

    def _read(
        self,
        name: str,
        read: Callable[[], State],
        done: Callable[[State], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self._stop_reading()
        if self.session.messages.current is not None and self.session.messages.current.is_error:
            self.session.messages.tell(None)
        self._reading = Job(read, done, failed, tr("Reading {name}", name=name))
        self.session.scheduler.submit(self.session.scheduler.tasks, self._reading)

    def _stop_reading(self) -> None:
        """A newer choice wins over a file that is still being read; exports go on."""
        if self._reading is not None:
            self._reading.progress.cancelled, self._reading = True, None

    def _reading_failed(self, read: Callable[[tables.Format], tables.Table] | None, error: Exception) -> None:
        """`read` tries the same cells in another format, if that could help."""
        if isinstance(error, tables.NoLabelError):
            self.show_columns(error.reading)
        elif read is not None:
            offer = (tr("Choose how to read it…"), partial(self._open_columns, read, None))
            self.session.messages.fail(error, offer)
        else:
            self.session.messages.fail(error)

    def show_columns(self, reading: object = None) -> None:
        reading = reading or self.session.settled.source.origin
        if isinstance(reading, tables.Reading):
            self._open_columns(partial(tables.reread, reading.table), reading)

    def _open_columns(
        self, read: Callable[[tables.Format], tables.Table], reading: tables.Reading | None
    ) -> None:
        from ldaviz.gui.dialogs.columns import ColumnsDialog

        is_current = reading is not None and reading is self.session.settled.source.origin
        ColumnsDialog(self.window, self.session, read, reading, partial(self._use_columns, is_current)).open()

    def _use_columns(self, is_current: bool, dataset: Dataset) -> None:
        for path in tables_behind(dataset):
            self.places.remember(path)
        state = self.session.state
        if is_current and isinstance(state.source, Dataset):
            self.session.change(edits.with_table(state, state.source, dataset))
        else:
            self.load(edits.start(dataset))

    def predict(self) -> None:
        self.places.ask_path(tr("Classify new rows"), tr("Tables"), tables.SUFFIXES, self._predict)

    def _predict(self, path: Path) -> None:
        session, snapshot = self.session, self.session.settled

        def done(result: tuple[State, tuple[Notice, ...]]) -> None:
            state, notices = result
            if session.state.source == snapshot.state.source:
                self.places.inputs.add(path)
                session.set(new_rows=state.new_rows, page="classification")
                session.messages.tell(
                    Message(" ".join(notice.message for notice in notices)) if notices else None
                )

        title = tr("Reading {name}", name=path.name)
        session.scheduler.run_task(
            title, lambda: sources.with_new_rows(snapshot.state, snapshot.source, path), done
        )
