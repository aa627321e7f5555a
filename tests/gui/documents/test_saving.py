"""Saving when the file, or the window, is not as it was."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

import ldaviz
from ldaviz.core.support.progress import checkpoint
from ldaviz.export import workspace
from ldaviz.gui.export import commands
from ldaviz.gui.runtime import session
from ldaviz.model.changes import drawing, edits
from tests.gui.answers import TABLE, Answer, answer, dialog, open_file, paint, pick


@pytest.fixture
def path(tmp_path):
    workspace.save(drawing.empty_canvas(), path := tmp_path / "work.ldaviz")
    return path


def points_in(path):
    return workspace.load(path).source.X


def test_opening_the_same_workspace_again_shows_what_was_just_saved(app, path):
    ui = app(path)
    points = paint(ui)
    open_file(ui, path)
    answer(ui, Answer.Save)
    assert np.array_equal(ui.state.source.X, points) and not ui.window.isWindowModified()
    ui.act("save")
    assert np.array_equal(points_in(path), points)


@pytest.mark.parametrize("choice", [Answer.Cancel, Answer.Save, Answer.Yes])
def test_the_second_window_to_save_asks_first(app, path, choice):
    first, second = app(path), app(path)
    theirs = paint(first)
    first.act("save")
    paint(second)
    ours = paint(second)
    second.act("save")
    assert np.array_equal(points_in(path), theirs)
    answer(second, choice, "changed_question")
    if choice == Answer.Save:
        pick(second, other := path.with_name("other.ldaviz"))
        assert np.array_equal(points_in(other), ours)
    assert np.array_equal(points_in(path), ours if choice == Answer.Yes else theirs)
    assert second.window.isWindowModified() == (choice == Answer.Cancel)


def test_saving_twice_or_a_new_date_on_the_file_raises_no_question(app, path):
    ui = app(path)
    path.write_bytes(path.read_bytes())
    for shift in (1.0, 2.0):
        ui.session.change(drawing.painted(ui.snapshot, 0, np.array([[shift, 0.0]])))
        ui.window.menus.run("save")
    ui.wait()
    assert len(points_in(path)) == 2 and dialog(ui, "changed_question") is None


@pytest.mark.parametrize("source", ["iris", "canvas"])
def test_a_workspace_that_was_deleted_is_unsaved(app, path, source):
    if source == "iris":
        workspace.save(edits.start("iris"), path)
    ui = app(path)
    path.unlink()
    assert not ui.window.close() and ui.window.isWindowModified()
    answer(ui, Answer.Save)
    ui.qtbot.waitUntil(lambda: not ui.window.isVisible())
    assert np.array_equal(ldaviz.load(path).X, ui.snapshot.source.X)


@pytest.mark.parametrize("seconds", [0.0, 1.0], ids=["at once", "in the worker"])
def test_a_failure_after_open_leaves_the_earlier_document_and_its_history(app, path, monkeypatch, seconds):
    workspace.save(edits.start("wine"), path)
    ui, saved, derive = app("iris"), path.read_bytes(), session.derive

    def derive_all_but_wine(state, previous):
        if state.source.name == "wine":
            raise MemoryError
        return derive(state, previous)

    ui.set("angle", 12)
    monkeypatch.setattr(session, "derive", derive_all_but_wine)
    monkeypatch.setattr(session, "cost", lambda *_: seconds)
    open_file(ui, path)
    assert ui.state.source.name == "iris" and ui.window.windowTitle().startswith("Iris")
    ui.act("undo")
    assert ui.state == edits.start("iris") and not ui.session.store.can_undo
    ui.act("save")
    assert dialog(ui, "file_dialog") is not None and path.read_bytes() == saved


@pytest.mark.parametrize(("action", "name"), [("save", "thesis.ldaviz"), ("report", "thesis.html")])
@pytest.mark.parametrize("choice", [Answer.Cancel, Answer.Yes])
def test_a_name_that_gains_its_suffix_is_asked_about(app, tmp_path, action, name, choice):
    """`pick` turns the dialog's own question off, as a native dialog checks only the name as typed."""
    (tmp_path / name).write_text("precious")
    ui = app("bands")
    ui.act(action)
    assert not dialog(ui, "file_dialog").testOption(QFileDialog.Option.DontConfirmOverwrite)
    pick(ui, tmp_path / "thesis")
    assert (tmp_path / name).read_bytes() == b"precious"
    answer(ui, choice, "replace_question")
    assert ((tmp_path / name).read_bytes() == b"precious") == (choice == Answer.Cancel)


def hold_back(monkeypatch, module, name):
    """Calls of this function wait until the returned event is set."""
    gate, function = threading.Event(), getattr(module, name)

    def held(*arguments):
        while not gate.wait(0.005):
            checkpoint()
        return function(*arguments)

    monkeypatch.setattr(module, name, held)
    return gate


def start_scores(ui, path):
    ui.window.menus.run("scores")
    pick(ui, path, wait=False)


def test_save_and_open_do_not_wait_for_an_export(app, path, tmp_path, monkeypatch):
    ui, gate = app(path), hold_back(monkeypatch, commands, "write_scores")
    points = paint(ui)
    start_scores(ui, tmp_path / "s.csv")
    ui.window.menus.run("save")
    ui.qtbot.waitUntil(lambda: not ui.window.isWindowModified(), timeout=20_000)
    (tmp_path / "t.csv").write_text(TABLE)
    ui.window.documents.open_path(tmp_path / "t.csv")
    ui.qtbot.waitUntil(lambda: ui.snapshot.source.title == "t.csv")
    gate.set()
    ui.wait()
    assert len((tmp_path / "s.csv").read_bytes().splitlines()) == len(points) + 1


@pytest.mark.parametrize("choice", [Answer.Cancel, Answer.Save, Answer.Discard])
def test_closing_asks_about_running_and_waiting_exports(app, tmp_path, monkeypatch, choice):
    ui, gate = app("iris"), hold_back(monkeypatch, commands, "write_scores")
    for name in ("a.csv", "b.csv"):
        start_scores(ui, tmp_path / name)
    assert not ui.window.close()
    dialog(ui, "export_question").button(choice).click()
    if choice == Answer.Discard:
        ui.qtbot.waitUntil(lambda: not ui.window.isVisible())
    gate.set()
    ui.wait()
    ui.qtbot.waitUntil(lambda: ui.window.isVisible() == (choice == Answer.Cancel))
    assert len(list(tmp_path.glob("*.csv"))) == (0 if choice == Answer.Discard else 2)


@pytest.mark.parametrize("fails", [False, True])
def test_closing_waits_for_a_save_and_stays_open_if_it_fails(app, tmp_path, monkeypatch, fails):
    ui, gate = app("iris"), hold_back(monkeypatch, workspace, "save")
    (path := tmp_path / "folder" / "w.ldaviz").parent.mkdir()
    ui.act("save")
    pick(ui, path, wait=False)
    if fails:
        path.parent.rmdir()
    threading.Timer(0.05, gate.set).start()
    assert not ui.window.close()
    ui.wait()
    ui.qtbot.waitUntil(lambda: ui.window.isVisible() == fails)
    assert "cannot be written" in ui.text("message") if fails else path.exists()


def test_escape_stops_only_the_task_that_is_shown_and_says_so(app, path, tmp_path, monkeypatch):
    ui, gate = app("iris"), hold_back(monkeypatch, commands, "write_scores")
    for name in ("a.csv", "b.csv"):
        start_scores(ui, tmp_path / name)
    ui.qtbot.keyClick(ui.window, Qt.Key.Key_Escape)
    assert ui.text("message") == "Cancelled: Saving a.csv"
    gate.set()
    ui.wait()
    assert [each.name for each in tmp_path.glob("*.csv")] == ["b.csv"]


def test_escape_leaves_an_open_that_waits_for_a_save(app, path, monkeypatch):
    (table := path.with_name("t.csv")).write_text(TABLE)
    ui, gate = app(path), hold_back(monkeypatch, workspace, "save")
    ui.window.menus.run("save")
    ui.window.documents.open_path(table)
    ui.window.menus.run("back")
    gate.set()
    ui.wait()
    assert ui.snapshot.source.title == "t.csv"


def test_a_deleted_workspace_that_a_lesson_step_replaced_is_asked_about(app, path):
    ui = app(path)
    path.unlink()
    ui.session.load(edits.start("iris"))
    assert not ui.window.close() and "work.ldaviz" in dialog(ui, "unsaved_question").text()


def test_a_window_whose_save_was_replaced_asks_but_one_that_only_looked_does_not(app, path):
    author, reader = app(path), app(path)
    paint(author)
    author.act("save")
    workspace.save(edits.start("iris"), path)
    assert reader.window.close() and not author.window.close()
