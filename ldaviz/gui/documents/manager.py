"""Opening and saving, without ever losing drawn points or changes to a workspace unasked."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from ldaviz import lessons, sources
from ldaviz.data import tables
from ldaviz.data.dataset import Dataset
from ldaviz.export.files import sources_of, tables_behind
from ldaviz.gui.dialogs.file_questions import Answer, ask_about_changes, ask_to_open, ask_to_save
from ldaviz.gui.documents.unsaved import Unsaved
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.worker import Job
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import State
from ldaviz.model.store import Document
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, Notice

CONFIRMATION_MS = 5000
Then = Callable[[], object]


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
        self._inputs: set[Path] = set(sources_of(session.state))
        self._reading: Job | None = None
        session.requested.connect(self.load)

    @property
    def protected(self) -> list[Path]:
        """The tables and lessons that were read. Nothing may overwrite them."""
        return list(self._inputs)

    @property
    def is_modified(self) -> bool:
        return self.session.store.document in self.at_risk

    @property
    def at_risk(self) -> dict[Document, State]:
        """Unsaved drawings, and the open workspace if more than its page or tool has changed."""
        state, document = self.session.state, self.session.store.document
        saved = document.saved
        is_changed = document.path is not None and replace(state, page=saved.page, tool=saved.tool) != saved
        return self.unsaved.drawings | ({document: state} if is_changed else {})

    def confirm(self, text: str) -> None:
        """Say for a few seconds that something was done."""
        message = Message(text)

        def dismiss() -> None:
            if self.session.messages.current is message:
                self.session.messages.tell(None)

        self.session.messages.tell(message)
        QTimer.singleShot(CONFIRMATION_MS, self, dismiss)

    # Opening

    def load(self, state: State, then: Then = lambda: None, path: Path | None = None) -> None:
        """`path` is that of the workspace that `state` came from."""
        self._stop_reading()
        left = self.session.store.document

        def proceed() -> None:
            self._inputs.update(sources_of(state))
            self.session.load(state, path=path)
            self.unsaved.forget(left)
            then()

        self.unsaved.look()
        if self.session.presenting and left not in self.unsaved.drawings:
            proceed()  # a lecture is interrupted only for drawn points; Undo brings back the rest
        else:
            self.after_asking([left], proceed)

    def offer_recovery(self) -> None:
        self.unsaved.offer_recovery(self.load)

    def open(self) -> None:
        suffixes = (*tables.SUFFIXES, sources.WORKSPACE_SUFFIX, lessons.SUFFIX)
        self.ask_path(tr("Open"), tr("Tables, workspaces and lessons"), suffixes, self.open_path)

    def ask_path(
        self, title: str, kind: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
    ) -> None:
        ask_to_open(self.window, title, self._folder, kind, suffixes, then)

    def open_path(self, path: Path, read: Callable[[], State] | None = None) -> None:
        """`read` stands in for the usual reading, to apply the command line's options."""

        def opened(state: State) -> None:
            self._remember(path)
            self.load(state, path=path if sources.is_workspace(path) else None)

        def failed(error: Exception) -> None:
            if not os.path.lexists(path):
                self.preferences.remove_recent(str(path))
            self._reading_failed(partial(tables.read_table, path) if sources.is_text(path) else None, error)

        self._read(path.name, read or partial(sources.open_source, path), opened, failed)

    def started_on(self, path: Path) -> None:
        self._remember(path)
        if sources.is_workspace(path):
            self.session.store.document.path = path.absolute()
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
        elif isinstance(error, DataError) and read is not None:
            offer = (tr("Choose how to read it…"), partial(self._open_columns, read, None))
            self.session.messages.tell(Message(str(error), is_error=True, offers=(offer,)))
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
            self._remember(path)
        state = self.session.state
        if is_current and isinstance(state.source, Dataset):
            self.session.change(edits.with_table(state, state.source, dataset))
        else:
            self.load(edits.start(dataset))

    def predict(self) -> None:
        self.ask_path(tr("Classify new rows"), tr("Tables"), tables.SUFFIXES, self._predict)

    def _predict(self, path: Path) -> None:
        session, snapshot = self.session, self.session.settled

        def done(result: tuple[State, tuple[Notice, ...]]) -> None:
            state, notices = result
            if session.state.source == snapshot.state.source:
                self._inputs.add(path)
                session.layout.open_sections.add("classification")
                session.set(new_rows=state.new_rows)
                session.messages.tell(
                    Message(" ".join(notice.message for notice in notices)) if notices else None
                )

        title = tr("Reading {name}", name=path.name)
        session.scheduler.run_task(
            title, lambda: sources.with_new_rows(snapshot.state, snapshot.source, path), done
        )

    # Saving

    def after_asking(self, documents: Sequence[Document], proceed: Then) -> None:
        """Go on once the user has saved the changes to these documents, or let them go."""
        self.unsaved.look()
        at_risk = [document for document in documents if document in self.at_risk]
        if not at_risk:
            proceed()
            return
        document, go_on = at_risk[-1], partial(self.after_asking, at_risk[:-1], proceed)
        if self.session.animator.sweeping:  # or no saved state would ever be the latest
            self.session.set_sweeping(False)
        state = self.at_risk[document]

        def answered(answer: int) -> None:
            if answer == Answer.Save:  # more may be drawn while it is saved, so look again
                self._save(document, state, document.path, partial(self.after_asking, at_risk, proceed))
            else:
                (proceed if answer == Answer.NoToAll else go_on)()

        if document not in self.unsaved.drawings and document.path:
            text = tr("Save the changes to “{name}”?", name=document.path.name)
        elif document is self.session.store.document:
            text = tr("Save the points that you drew or edited?")
        else:
            title = source_of(state).title
            text = tr("Save the points that you drew or edited earlier, in “{name}”?", name=title)
        ask_about_changes(self.window, text, len(at_risk) > 1, answered)

    def save(self, ask: bool = False) -> None:
        document = self.session.store.document
        self._save(document, self.session.state, None if ask else document.path, lambda: None)

    def _save(self, document: Document, state: State, path: Path | None, then: Then) -> None:
        from ldaviz.export import workspace

        if path is None:
            again = partial(self._save, document, state, then=then)
            self.ask_new_path(tr("Save the workspace"), "", workspace.SUFFIX, again, state)
            return

        def done(_: object) -> None:
            document.saved, document.path = state, path
            if self.unsaved.drawings.get(document, state).source is state.source:
                self.unsaved.forget(document)
            self._remember(path)
            self.confirm(tr("Saved {name}.", name=path.name))
            then()

        def failed(error: Exception) -> None:
            if isinstance(error, DataError):
                offer = (tr("Save elsewhere…"), partial(self._save, document, state, None, lambda: None))
                self.session.messages.tell(Message(str(error), is_error=True, offers=(offer,)))
            else:
                self.session.messages.fail(error)

        write, title = (
            partial(workspace.save, state, path, self.protected),
            tr("Saving {name}", name=path.name),
        )
        self.session.scheduler.submit(self.session.scheduler.tasks, Job(write, done, failed, title, True))

    def ask_new_path(
        self, title: str, ending: str, suffix: str, then: Callable[[Path], object], state: State | None = None
    ) -> None:
        """The suggested name is that of the data, followed by `ending`."""
        source = source_of(state) if state is not None and state.is_drawing else self.session.settled.source
        name = Path(source.title).stem if tables_behind(source) else source.title
        stem = "-".join(re.findall(r"\w+", f"{name[:60]} {ending}")) or "ldaviz"

        def chosen(path: Path) -> None:
            self.preferences.set("folder", str(path.parent))
            then(path)

        ask_to_save(self.window, title, self._folder / (stem + suffix), chosen)

    @property
    def _folder(self) -> Path:
        folder = self.preferences.get("folder", "")
        return Path(folder) if os.path.isdir(folder) else Path()  # noqa: PTH112 (Path.is_dir can raise)

    def _remember(self, path: Path) -> None:
        path = path.absolute()
        if not sources.is_workspace(path):
            self._inputs.add(path)
        self.preferences.add_recent(str(path))
        self.preferences.set("folder", str(path.parent))
