import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ldaviz import lessons, sources
from ldaviz.gui.documents import recovery
from ldaviz.gui.shell.app import new_window
from ldaviz.model.changes import edits
from tests.gui.answers import Answer, answer, dialog, open_file, paint, pick
from tests.gui.driver import LEFT, Driver

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def table(tmp_path):
    rng, y = np.random.default_rng(1), np.arange(60) % 3
    X = rng.normal(size=(60, 3)) + y[:, None] * [1, -2, 0.5]
    rows = (f"{a:.3f},{b:.3f},{c:.3f},{'pqr'[k]}\n" for (a, b, c), k in zip(X, y, strict=True))
    (path := tmp_path / "birds.csv").write_text("wing,beak,mass,kind\n" + "".join(rows))
    return path


def write(ui, text):
    QTest.keyClicks(ui.window.focusWidget(), text)
    ui.session.end_gesture()
    ui.wait()


def choose(ui, menu, name):
    ui[menu].menu().aboutToShow.emit()
    ui[menu].menu().findChild(QAction, name).trigger()
    ui.wait()


def add_step(ui, title, text=""):
    with ui.qtbot.waitActive(ui.window):  # as a window manager would, after a dialog
        ui.window.activateWindow()
    ui.key(Key.Key_T, CONTROL)
    write(ui, title)
    ui.key(Key.Key_Return)
    write(ui, text)


def titles(ui):
    return [str(step.title) for step in lessons.lesson_at(ui.state.lesson).steps]


def picture(ui):
    zoom = ui["scatter"].view.goal.ravel() if ui["scatter"].zoomed else np.zeros(4)
    return np.hstack([ui.snapshot.projection.points.ravel(), ui.snapshot.direction.vector, zoom])


def test_five_steps_on_a_table_are_presented_elsewhere_without_it(app, table, tmp_path, monkeypatch):
    ui, seen = app(table), []
    ui.session.animator.glide_speed = 100
    add_step(ui, "Three kinds", "J is ")
    choose(ui, "step_values", "value_j")
    seen.append(picture(ui))

    ui.drag("scatter", ui["scatter"].handle(), ui["scatter"].scale.area.center() + QPointF(10, -90))
    add_step(ui, "A poor angle")
    choose(ui, "step_additions", "add_formula")
    write(ui, r"J = \frac{b}{w}")
    seen.append(picture(ui))
    ui.click("turn_lda")
    choose(ui, "step_additions", "add_experiment")
    seen.append(picture(ui))

    ui.act("zoom_in")
    add_step(ui, "Closer")
    seen.append(picture(ui))

    ui.act("fit")
    ui.session.change(edits.with_hidden_classes(ui.state, frozenset({1})))
    ui.wait()
    add_step(ui, "Two kinds", "{classes} classes")
    seen.append(picture(ui))

    add_step(ui, "Does the scale matter?")
    choose(ui, "step_additions", "add_question")
    write(ui, "Yes")
    ui.key(Key.Key_Return)
    write(ui, "No")
    ui.click("step_correct_2")
    seen.append(picture(ui))
    ui.click("moment_1")
    ui.click("standardize")
    ui.click("update_step")
    seen.append(picture(ui))

    ui.click("save_lesson")
    pick(ui, path := tmp_path / "birds.ldaviz")
    assert ui.window.close()
    table.unlink()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "other"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "other"))

    ui, words = app(path), []
    ui.session.animator.glide_speed = 100
    ui.window.show_slides(True)
    ui.wait()
    for wanted in seen:
        np.testing.assert_allclose(picture(ui), wanted, atol=1e-5)
        words.append(ui.text("lesson_text"))
        ui.key(Key.Key_PageDown)
    assert re.fullmatch(r"Three kinds\nJ is \d\.\d\d", words[0]) and words[4] == "Two kinds\n2 classes"
    assert lessons.lesson_at(ui.state.lesson).steps[1].formula == (r"J = \frac{b}{w}",)
    assert ui["choice_2"].isChecked() and ui.state.method.standardize
    assert ui.session.store.document.path == path and ui.window.close()


def test_a_copy_is_rearranged_and_each_change_undone(app):
    ui = app("units")
    ui.act("edit_lesson")
    first, second, *rest = before = titles(ui)
    choose(ui, "step_commands", "move_step_on")
    choose(ui, "step_commands", "duplicate_step")
    assert titles(ui) == [second, first, first, *rest]
    QTest.mouseClick(ui["step_tabs"], LEFT, pos=ui["step_tabs"].tabRect(0).center())
    choose(ui, "step_commands", "delete_step")
    ui["step_title"].setFocus()
    write(ui, " again")
    assert titles(ui) == [f"{first} again", first, *rest]
    ui.key(Key.Key_Z, CONTROL)
    assert ui.text("step_title") == first
    for _ in range(4):
        ui.key(Key.Key_Z, CONTROL)
    assert titles(ui) == before


def test_a_fault_is_named_and_stays_out_of_the_lesson(app):
    ui = app("iris")
    add_step(ui, "One", "Here {jay}")
    ui.qtbot.waitUntil(lambda: ui.shows("step_fault"))
    assert "no live value “jay”" in ui.text("step_fault") and lessons.fault_at(ui.state.lesson) is None
    ui.key(Key.Key_Backspace)
    assert not ui.shows("step_fault")


def test_other_data_join_the_lesson_and_points_left_behind_are_asked_about(app, table):
    ui = app("iris")
    add_step(ui, "Iris")
    open_file(ui, table)
    add_step(ui, "Birds")
    ui.act("canvas")
    paint(ui)
    add_step(ui, "Mine")
    assert titles(ui) == ["Iris", "Birds", "Mine"] and len(ui.state.lesson.tables) == 2
    paint(ui)
    ui.act("previous_step")
    ui.act("leave_lesson")
    assert "Save the lesson “My lesson”?" in dialog(ui, "unsaved_question").text()
    answer(ui, Answer.Discard)
    assert ui.state.lesson is None and not ui.window.close()
    assert "points" in dialog(ui, "unsaved_question").text()
    answer(ui, Answer.Discard)


@pytest.mark.parametrize("inline_bytes", [0, 10**9])
def test_an_unsaved_lesson_is_recovered(qtbot, table, monkeypatch, inline_bytes):
    monkeypatch.setattr(recovery, "INLINE_BYTES", inline_bytes)
    monkeypatch.setattr(recovery, "DELAY_MS", 1)
    ui = Driver(new_window(sources.open_source(table), table, persistent=True), qtbot)
    ui.act("add_step")
    qtbot.waitUntil(lambda: any(recovery._folder().glob("[!.]*.ldaviz")))
    ui["step_title"].insertPlainText("Kept")
    ui.window.dispose()
    table.unlink()
    ui = Driver(new_window(edits.start("bands"), None, persistent=True), qtbot)
    ui.session.messages.current.offers[0][1]()
    ui.wait()
    assert titles(ui) == ["Kept"] and ui.snapshot.source.classes == ("p", "q", "r")
    assert ui.window.documents.is_modified
    ui.window.dispose()


@pytest.mark.qt_log_ignore("does not support", extend=True)  # offscreen, a menu cannot grab the keyboard
def test_own_lessons_and_tables_are_listed_while_presenting(app, table, tmp_path):
    ui = app(table)
    add_step(ui, "One")
    ui.act("save")
    pick(ui, tmp_path / "Week 3.ldaviz")
    ui.window.show_slides(True)
    for name, entry, in_lesson in (("slide_data", "birds.csv", False), ("lessons", "Week 3", True)):
        ui.click(name)
        (menu := QApplication.activePopupWidget()).close()
        assert menu.actions()[-1].text() == entry
        menu.actions()[-1].trigger()
        ui.wait()
        assert ui.snapshot.source.title == "birds.csv" and (ui.state.lesson is not None) == in_lesson
