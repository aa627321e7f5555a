import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ldaviz import sources
from ldaviz.core.support.progress import checkpoint
from tests.gui.answers import TABLE, dialog, open_file, pick
from tests.gui.driver import LEFT, PLAIN

CTRL = Qt.KeyboardModifier.ControlModifier


def recent(ui):
    menu = ui.window.menus.menus["recent"]
    menu.aboutToShow.emit()
    return [action for action in menu.actions() if action.isEnabled()]


def test_open_shows_the_table_and_its_name_as_text(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "a&b.csv", TABLE)
    assert ui.snapshot.analysis.classes == {"a": 12, "b": 12}
    assert ui.window.windowHandle().title() == "a&b.csv – ldaviz"
    assert recent(ui)[0].text().startswith("a&&b.csv")


@pytest.mark.filterwarnings(
    "ignore:.*QDragEnterEvent"
)  # PySide6 6.8 takes only a QPoint, which 6.12 deprecates
def test_a_drop_copies_even_if_a_move_is_proposed(app, tmp_path):
    ui, data = app("bands"), QMimeData()
    (tmp_path / "t.csv").write_text(TABLE)
    data.setUrls([QUrl.fromLocalFile(tmp_path / "t.csv")])
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 300), offered, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(ui.window, event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction
    ui.wait()
    assert ui.snapshot.source.title == "t.csv"


@pytest.mark.parametrize("focus", ["scatter", "param_sep", "dataset"])
def test_a_table_is_pasted_wherever_the_focus_is(app, focus):
    ui = app("bands")
    QApplication.clipboard().setText(TABLE.replace(",", "\t"))
    ui[focus].setFocus()
    ui.key(Qt.Key.Key_V, CTRL)
    assert ui.snapshot.dataset.features == ("x", "y") and ui.snapshot.analysis.n_samples == 24


def test_a_number_box_takes_a_number_and_leaves_undo_and_letters_to_the_window(app):
    ui = app("bands")
    before = ui.state
    QApplication.clipboard().setText("2.5")
    ui["param_sep"].setFocus()
    ui["param_sep"].selectAll()
    ui.key(Qt.Key.Key_V, CTRL)
    ui.key(Qt.Key.Key_Return)
    assert dict(ui.state.source.values)["sep"] == 2.5
    ui.key(Qt.Key.Key_Z, CTRL)
    assert ui.state == before
    ui.key(Qt.Key.Key_D, PLAIN)
    assert ui.state.regions


def test_pasting_no_table_says_so(app):
    ui = app("bands")
    QApplication.clipboard().setText("hello")
    ui.act("paste")
    assert "holds no table" in ui.text("message")


@pytest.mark.parametrize(
    ("name", "content"),
    [("empty.csv", b""), ("noise.csv", bytes(range(256)) * 9), ("w.ldaviz", b"PK"), ("l.toml", b"[[")],
)
def test_bad_input_changes_nothing_and_is_named(app, tmp_path, name, content):
    ui = app("iris")
    before = ui.snapshot
    (tmp_path / name).write_bytes(content)
    open_file(ui, tmp_path / name)
    assert ui.snapshot is before and not ui.session.store.can_undo
    assert name in ui.text("message") and not ui.session.messages.current.details
    assert recent(ui) == []


def test_a_recent_file_opens_until_it_is_gone(app, tmp_path):
    ui = app("bands")
    path = open_file(ui, tmp_path / "t.csv", TABLE)
    ui.choose("dataset", "iris")
    recent(ui)[0].trigger()
    ui.wait()
    assert ui.snapshot.source.title == "t.csv"
    path.unlink()
    (entry,) = recent(ui)
    entry.trigger()
    ui.wait()
    assert "no such file" in ui.text("message") and recent(ui) == []


@pytest.fixture
def endless_read(monkeypatch):
    def read(path):
        while True:
            checkpoint(0.4)
            threading.Event().wait(0.005)

    monkeypatch.setattr(sources, "open_source", read)


@pytest.mark.parametrize("way_out", ["cancel", "choose", "close"])
def test_a_long_read_shows_progress_and_gives_way(app, tmp_path, request, way_out):
    ui = app("bands")
    request.getfixturevalue("endless_read")
    ui.window.documents.open_path(tmp_path / "big.csv")
    ui.qtbot.waitUntil(lambda: ui.shows("cancel"))
    assert ui["progress"].value() == 40
    if way_out == "cancel":
        QTest.mouseClick(ui["cancel"], LEFT)
    elif way_out == "choose":
        ui.choose("dataset", "iris")
    else:
        assert ui.window.close()
    ui.wait()
    assert ui.state.source.name == ("iris" if way_out == "choose" else "bands")
    assert ui.session.messages.current is None


def test_undo_and_redo_cross_loads(app, tmp_path):
    ui = app("iris")
    open_file(ui, tmp_path / "t.csv", TABLE)
    ui.act("undo")
    assert ui.snapshot.analysis.n_samples == 150 and ui.window.windowTitle().startswith("Iris")
    ui.act("redo")
    assert ui.snapshot.analysis.n_samples == 24 and ui.window.windowTitle().startswith("t.csv")


def test_new_rows_are_classified(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", TABLE)
    (tmp_path / "new.csv").write_text("y,x\n3.5,1.5\n4.5,19.5\n")
    ui.act("predict")
    pick(ui, tmp_path / "new.csv")
    assert ui.snapshot.analysis.predict(ui.snapshot.new_rows.X).tolist() == ["a", "b"]
    assert dialog(ui, "file_dialog") is None
