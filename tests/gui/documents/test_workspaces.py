import errno
import os
from unittest.mock import Mock

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from ldaviz import lessons
from ldaviz.export import workspace
from ldaviz.gui.runtime import messages
from ldaviz.model.changes import drawing, edits
from tests.gui.answers import TABLE, Answer, answer, dialog, open_file, paint, pick


@pytest.fixture
def drawn(app):
    ui = app("bands")
    ui.act("canvas")
    paint(ui)
    return ui


def points_in(path):
    return workspace.load(path).source.X


def test_save_open_and_the_modified_mark(app, tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "CONFIRMATION_MS", 300)
    ui = app("iris")
    ui.set("angle", 12)
    ui.act("save")
    pick(ui, tmp_path / "talk.v2")
    assert ui.window.windowHandle().title() == "talk.v2.ldaviz – ldaviz"
    assert ui.text("message") == "Saved talk.v2.ldaviz."
    ui.qtbot.waitUntil(lambda: not ui.shows("message"))
    ui.set("angle", 40)
    assert ui.window.isWindowModified()
    ui.act("save")
    assert not ui.window.isWindowModified() and dialog(ui, "file_dialog") is None
    other = app("bands")
    open_file(other, tmp_path / "talk.v2.ldaviz")
    assert other.state == ui.state and other.text("fisher_j") == ui.text("fisher_j")
    assert not other.window.isWindowModified()


def test_save_after_undoing_a_load_does_not_write_to_the_loaded_file(app, tmp_path):
    workspace.save(edits.start("wine"), tmp_path / "w.ldaviz")
    ui = app("iris")
    open_file(ui, tmp_path / "w.ldaviz")
    ui.act("undo")
    ui.act("save")
    assert dialog(ui, "file_dialog") is not None


def start_lesson(ui, folder):
    menu = ui.window.menus.menus["lessons"]
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()


WAYS_OUT = {
    "close": lambda ui, folder: ui.window.close(),
    "quit": lambda ui, folder: ui.act("quit"),
    "canvas": lambda ui, folder: ui.act("canvas"),
    "dataset": lambda ui, folder: ui.choose("dataset", "iris"),
    "open": lambda ui, folder: open_file(ui, folder / "t.csv", TABLE),
    "paste": lambda ui, folder: (QApplication.clipboard().setText(TABLE), ui.act("paste")),
    "lesson": start_lesson,
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_every_way_out_asks(drawn, tmp_path, way):
    ui, source = drawn, drawn.state.source
    WAYS_OUT[way](ui, tmp_path)
    answer(ui, Answer.Cancel)
    assert ui.state.source is source and ui.window.isVisible() and ui.window.isWindowModified()
    WAYS_OUT[way](ui, tmp_path)
    answer(ui, Answer.Discard)
    assert ui.state.source is not source or not ui.window.isVisible()
    assert ui.window.close()


def test_only_a_finished_save_lets_the_window_close(drawn, tmp_path, monkeypatch):
    ui = drawn
    ui.window.close()
    answer(ui, Answer.Save)
    dialog(ui, "file_dialog").reject()
    assert not ui.window.close()
    answer(ui, Answer.Save)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        pick(ui, tmp_path / "full.ldaviz")
    assert "cannot be written" in ui.text("message") and not ui.window.close()
    answer(ui, Answer.Save)
    pick(ui, tmp_path / "kept")
    ui.qtbot.waitUntil(lambda: not ui.window.isVisible())
    assert np.array_equal(points_in(tmp_path / "kept.ldaviz"), ui.state.source.X)


def test_undone_strokes_are_not_asked_about_but_undoing_past_a_save_is(drawn, tmp_path):
    ui = drawn
    ui.act("undo")
    assert not ui.window.isWindowModified()
    ui.act("redo")
    paint(ui)
    ui.act("save")
    pick(ui, tmp_path / "d.ldaviz")
    ui.choose("dataset", "iris")
    ui.act("undo")
    assert ui.state.is_drawing and not ui.window.isWindowModified()
    ui.act("undo")
    assert not ui.window.close()


def test_points_that_lesson_steps_replaced_are_each_asked_about(app, tmp_path):
    ui, edited = app(lessons.names()[0]), []
    for shift in (1.0, 2.0):
        ui.session.change(drawing.moved(ui.snapshot, np.array([0]), np.array([shift, 0])))
        edited.append(ui.state.source.X)
        ui.act("next_step")
        assert dialog(ui, "unsaved_question") is None
    ui.window.close()
    for index in (1, 0):
        answer(ui, Answer.Save)
        pick(ui, tmp_path / f"{index}.ldaviz")
        assert np.array_equal(points_in(tmp_path / f"{index}.ldaviz"), edited[index])
    ui.qtbot.waitUntil(lambda: not ui.window.isVisible())


def test_a_changed_workspace_is_asked_about_but_another_page_is_no_change(app, tmp_path):
    ui = app("iris")
    ui.act("save")
    pick(ui, path := tmp_path / "work.ldaviz")
    ui.act("page_features")
    assert not ui.window.isWindowModified()
    ui.click("standardize")
    ui.choose("dataset", "wine")
    answer(ui, Answer.Cancel)
    assert ui.state.source.name == "iris" and ui.window.isWindowModified()
    ui.window.close()
    assert "work.ldaviz" in dialog(ui, "unsaved_question").text()
    answer(ui, Answer.Save)
    ui.qtbot.waitUntil(lambda: not ui.window.isVisible())
    assert workspace.load(path).method.standardize
