"""Two windows and two files, worked at random: no row that was saved or drawn is lost unasked.

The steps of a lesson, and the rows that they show, count as rows too.

For a longer run, set LDAVIZ_EXAMPLES to the number of sessions.
"""

import os
import tempfile
import time
from dataclasses import replace
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtWidgets import QApplication, QMessageBox

import ldaviz
from ldaviz import lessons
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.export import workspace
from ldaviz.gui.documents import places
from ldaviz.gui.documents.saving import Saving
from ldaviz.gui.presentation import authoring
from ldaviz.gui.runtime import scheduler, session
from ldaviz.gui.shell.window import MainWindow
from ldaviz.lessons import drafts
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import State
from ldaviz.text.notices import DataError
from tests.gui.answers import Answer

WINDOWS, FILES = st.sampled_from([0, 0, 0, 1]), st.sampled_from(["a.ldaviz", "b.ldaviz"])
# Which button answers each question, and which file a Save dialog is given.
ANSWERS = st.lists(st.integers(0, 2), max_size=3)
FAILURES = st.sampled_from([None, None, None, None, "derive", "write"])


def rows_of(state):
    """Each row with all its values, hidden or not, and its class."""
    place = state.own_lesson
    titles = {str(step.title) for step in lessons.lesson_at(place).steps} if place else set()
    return titles | {
        (str(x), source.classes[c])
        for source in (source_of(state), *(table.dataset for table in (place.tables if place else ())))
        for rows in filter(None, (source.rows, source.incomplete))
        for x, c in zip(rows.X.tolist(), rows.y, strict=True)
    }


def rows_in(path):
    return rows_of(workspace.load(path)) if path.exists() else set()


class Work(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.numbers = count(1)
        self.owed = set()  # the rows that the user saved or drew, and has not given up
        self.answers, self.asked_about = [], None
        self.saved_here = set()  # documents
        for name in ("a.ldaviz", "b.ldaviz"):
            workspace.save(self.table(), self.folder / name)
            self.owed |= rows_in(self.folder / name)
        question = Saving._question

        def noted_question(saving, document, state):
            self.asked_about = state
            return question(saving, document, state)

        self.patches = [
            patch.object(places, "ask_to_save", self.choose_file),
            patch.object(Saving, "_question", noted_question),
        ]
        for each in self.patches:
            each.start()
        self.windows = [self.new_window(), self.new_window()]

    def table(self):
        X = np.random.default_rng(next(self.numbers)).normal(size=(9, 4))
        return State(Dataset("t", Rows.numbered(X, np.arange(9) % 3), tuple("wxyz"), tuple("abc")))

    def new_window(self):
        window = ldaviz.create_window(self.folder / "a.ldaviz" if self.owed & self.on_disk("a.*") else "iris")
        window.is_closed = False
        window.closed.connect(lambda: setattr(window, "is_closed", True))
        return window

    def on_disk(self, pattern="*.ldaviz"):
        return set().union(*map(rows_in, self.folder.glob(pattern)))

    def next_answer(self):
        """With none left, the answer is the default, which is to save, and to a new file."""
        return self.answers.pop() if self.answers else 0

    def choose_file(self, window, title, suggestion, then):
        path = self.folder / [f"{next(self.numbers)}.ldaviz", "a.ldaviz", "b.ldaviz"][self.next_answer()]
        self.owed -= rows_in(path)  # the dialog asks before it replaces a file
        self.note_if_missing(path)
        then(path)

    def settle(self, window):
        """Answer questions until the window is idle."""
        for _ in range(100_000):
            QApplication.processEvents()
            if box := next((each for each in window.findChildren(QMessageBox) if each.isVisible()), None):
                self.answer(box)
            elif window.is_idle():
                QApplication.processEvents()
                return
            time.sleep(0.0002)
        raise AssertionError("the window never became idle")

    def answer(self, box):
        risky = Answer.Discard if box.objectName() == "unsaved_question" else Answer.Yes
        choice = [Answer.Save, risky, Answer.Cancel][self.next_answer()]
        if choice == Answer.Discard:
            self.owed -= rows_of(self.asked_about)
        if choice == Answer.Yes:
            self.owed -= rows_in(self.folder / box.text().partition("“")[2].partition("”")[0])
        box.button(choice).click()

    def do(self, index, act, answers=(), failure=None):
        """What leaves the screen within one document was taken away by the user."""
        window, self.answers = self.windows[index], list(answers)
        store = window.session.store
        document, before, fingerprint = store.document, rows_of(store.state), store.document.fingerprint
        if document.path and document.path == self.windows[1 - index].session.store.document.path:
            self.note_if_missing(document.path)
        broken = {
            "derive": patch.object(session, "derive", side_effect=MemoryError),
            "write": patch.object(workspace.archive, "write", side_effect=DataError("The disk is full.")),
            None: patch.dict({}),
        }
        with broken[failure]:
            act(window)
            self.settle(window)
        if document.fingerprint != fingerprint:
            self.saved_here.add(document)
            self.owed |= rows_in(document.path)
        if window.is_closed:
            window.dispose()
            self.windows[index] = self.new_window()
        return (before, rows_of(store.state)) if store.document is document else (set(), set())

    def change(self, index, act, failure=None):
        before, after = self.do(index, act, failure=failure)
        self.owed = (self.owed - (before - after)) | (after - before)

    @rule(index=WINDOWS, tool=st.sampled_from(["paint", "move", "erase"]), failure=FAILURES)
    def edit(self, index, tool, failure):
        state = self.windows[index].session.state
        if len(source_of(state).features) - len(state.hidden_features) != 2:
            self.hide(index, features=True, classes=bool(state.hidden_classes))
        now = self.windows[index].session.settled
        point, first = np.array([next(self.numbers), 0.5]), np.arange(min(1, len(now.dataset.rows)))
        edited = {
            "paint": lambda: drawing.painted(now, 0, point[None]),
            "move": lambda: drawing.moved(now, first, point),
            "erase": lambda: drawing.erased(now, first),
        }[tool]()
        assert len(rows_of(now.state) - rows_of(edited)) <= (tool != "paint")
        if isinstance(state.source, Dataset):
            self.change(index, lambda window: window.session.change(edited), failure)

    @rule(index=WINDOWS, features=st.booleans(), classes=st.booleans())
    def hide(self, index, features, classes):
        state = self.windows[index].session.state
        if len(source_of(state).features) == 4:
            hidden = frozenset({1, 3} if features else ())
            state = edits.with_hidden_classes(state, frozenset({0} if classes else ()))
            self.do(index, lambda window: window.session.change(edits.with_hidden_features(state, hidden)))

    @rule(index=WINDOWS, command=st.sampled_from(["undo", "undo", "redo"]), failure=FAILURES)
    def undo(self, index, command, failure):
        self.change(index, lambda window: window.menus.run(command), failure)

    @rule(index=WINDOWS, ask=st.booleans(), answers=ANSWERS, failure=FAILURES)
    def save(self, index, ask, answers, failure):
        self.do(index, lambda window: window.menus.run("save_as" if ask else "save"), answers, failure)

    @rule(index=WINDOWS, name=FILES, answers=ANSWERS, failure=FAILURES)
    def open(self, index, name, answers, failure):
        store, path = self.windows[index].session.store, self.folder / name
        left = store.document
        self.do(index, lambda window: window.documents.open_path(path), answers, failure)
        assert store.document is left or rows_of(store.state) == rows_in(path)

    @rule(index=WINDOWS, failure=FAILURES)
    def add_step(self, index, failure):
        def add(window):
            now, title = window.session.settled, f"Step {next(self.numbers)}"
            window.session.editing = True
            window.session.set(lesson=drafts.with_step(now, [], {"title": title}))

        if isinstance(self.windows[index].session.state.source, Dataset):
            self.change(index, add, failure)

    @rule(index=WINDOWS, failure=FAILURES)
    def delete_step(self, index, failure):
        """Its title and its table are given up, but not points on screen that were in no step."""
        session = self.windows[index].session
        if (place := session.state.own_lesson) and len(drafts.first_steps(place)) > 1:
            held = rows_of(lessons.state_at(place))
            _, after = self.do(index, lambda _: authoring.go_to(session, drafts.without_step), (), failure)
            self.owed -= held - after

    @rule(
        index=WINDOWS,
        command=st.sampled_from(["next_step", "previous_step", "leave_lesson", "edit_lesson", "done"]),
        answers=ANSWERS,
        failure=FAILURES,
    )
    def use_lesson(self, index, command, answers, failure):
        def run(window):
            authoring.finish(window.session) if command == "done" else window.menus.run(command)

        self.do(index, run, answers, failure)

    @rule(index=WINDOWS, answers=ANSWERS, failure=FAILURES)
    def new_canvas(self, index, answers, failure):
        self.do(index, lambda window: window.menus.run("canvas"), answers, failure)

    @rule(index=WINDOWS, keeps_points=st.booleans())
    def lesson_step(self, index, keeps_points):
        """A step starts a document without asking."""
        state = self.windows[index].session.state
        step = replace(state, angle=next(self.numbers)) if keeps_points else drawing.empty_canvas()
        self.do(index, lambda window: window.session.load(step))

    @rule(index=WINDOWS, answers=ANSWERS, failure=FAILURES)
    def close(self, index, answers, failure):
        self.do(index, MainWindow.close, answers, failure)

    @rule(name=FILES, deleted=st.booleans())
    def outside_change(self, name, deleted):
        """A window answers for the rows of its file if that is deleted, or if it had saved them itself."""
        path, kept = self.folder / name, set()
        for store in (window.session.store for window in self.windows):
            if store.document.path == path and (deleted or store.document in self.saved_here):
                kept |= rows_of(store.state)
        self.owed -= rows_in(path) - kept
        if deleted:
            path.unlink(missing_ok=True)
        else:
            self.note_if_missing(path)
            workspace.save(self.table(), path)
            self.owed |= rows_in(path)

    def note_if_missing(self, path):
        """The user comes back to each window before a deleted file's name is used again."""
        if not path.exists():
            for window in self.windows:
                window.documents.unsaved.check_file()

    @invariant()
    def no_row_is_lost(self):
        held = [window.session.state for window in self.windows]
        held += [state for window in self.windows for state in window.documents.unsaved.states.values()]
        assert not self.owed.difference(self.on_disk(), *map(rows_of, held))

    def teardown(self):
        """Once the user has saved all that the windows ask about, the files hold every row."""
        try:
            for index in (0, 1):
                self.close(index, [], None)
            assert not self.owed - self.on_disk()
        finally:
            for window in self.windows:
                window.dispose()
            for each in self.patches:
                each.stop()
            self.temporary.cleanup()


def test_no_row_is_lost_unless_the_user_was_asked(monkeypatch):
    monkeypatch.setattr(MainWindow, "_build", lambda window: None)  # no plots, for speed
    monkeypatch.setattr(scheduler, "POLL_MS", 0)
    options = settings(
        max_examples=int(os.environ.get("LDAVIZ_EXAMPLES", 10)),
        stateful_step_count=30,
        deadline=None,
        database=None,
        phases=["generate"],  # shrinking would take minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(0)(Work), settings=options)
