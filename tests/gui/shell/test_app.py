import signal
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

import ldaviz
from ldaviz import cli
from ldaviz.gui.documents import recovery
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.shell import app as program
from ldaviz.model.changes import edits
from ldaviz.text.i18n import language, set_language
from tests.gui.answers import TABLE, Answer, answer, dialog, paint
from tests.gui.driver import Driver

DRAWS = """
import signal, sys, numpy as np
from PySide6.QtCore import QTimer
from ldaviz import cli
from ldaviz.gui.shell import app
from ldaviz.model.changes import drawing

def draw():
    (window,) = [each for each in app.application().topLevelWidgets() if each.objectName() == "ldaviz"]
    session = window.session
    session.load(drawing.empty_canvas())
    session.change(drawing.painted(session.settled, 0, np.array([[1.0, 2.0], [3.0, 5.0]])))
    QTimer.singleShot(int(sys.argv[1]), lambda: print("drawn", flush=True))

QTimer.singleShot(0, app.application(), draw)
sys.exit(cli.main([]))
"""


@pytest.fixture
def start(qtbot):
    """A window that reads and stores preferences, as the command's does."""

    def run():
        window = program.new_window(edits.start("bands"), None, persistent=True)
        qtbot.addWidget(window, before_close_func=lambda window: window.session.close())
        window.show()
        ui = Driver(window, qtbot)
        ui.wait()
        return ui

    return run


@pytest.mark.skipif(sys.platform != "linux", reason="moves the data folder through XDG_DATA_HOME")
@pytest.mark.parametrize(
    ("ending", "delay", "status"), [("SIGKILL", 900, -9), ("SIGINT", 0, 130), ("SIGTERM", 0, -15)]
)
def test_drawn_points_outlive_the_process(start, ending, delay, status):
    with subprocess.Popen([sys.executable, "-c", DRAWS, str(delay)], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"drawn\n"
        assert list(recovery.abandoned()) == []  # they belong to a running window
        process.send_signal(getattr(signal, ending))
        assert process.wait(20) == status
    ui = start()
    ui.click("message_1")
    assert np.array_equal(ui.state.source.X, [[1, 2], [3, 5]]) and ui.window.isWindowModified()
    ui.act("undo")
    assert not ui.window.close()
    answer(ui, Answer.Discard)
    assert not ui.window.isVisible() and not start().shows("message")


def test_only_one_window_offers_a_recovery_copy(start):
    crashed = start()
    crashed.act("canvas")
    points = paint(crashed)
    crashed.window.documents.unsaved.abandon()
    first, second = start(), start()
    assert first.shows("message") and not second.shows("message")
    assert first.window.close()
    third = start()
    third.click("message_1")
    assert np.array_equal(third.state.source.X, points) and not start().shows("message")


def test_a_recovery_copy_that_cannot_be_written_is_reported_and_tried_again(start, tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 10)
    monkeypatch.setattr(recovery, "RETRY_MS", 10, raising=False)
    monkeypatch.setattr(recovery, "_folder", lambda: tmp_path / "blocked" / "recovery")
    (tmp_path / "blocked").touch()
    ui = start()
    ui.act("canvas")
    points = paint(ui)
    ui.qtbot.waitUntil(lambda: ui.shows("message"), timeout=2000)
    assert "recovery copy" in ui.text("message")
    (tmp_path / "blocked").unlink()
    ui.qtbot.waitUntil(lambda: not ui.shows("message"))
    (copy,) = tmp_path.glob("blocked/recovery/*.ldaviz")
    assert np.array_equal(ldaviz.load(copy).X, points)


def test_threads_switch_quickly_only_while_a_worker_runs(app):
    sys.setswitchinterval(0.005)
    ui, observed = app("iris"), []
    ui.session.scheduler.run_task("", sys.getswitchinterval, observed.append)
    ui.wait()
    assert observed[0] < 0.001 and sys.getswitchinterval() == 0.005


def test_a_window_from_a_larger_screen_fits_this_one(start):
    ui = start()
    room = ui.window.screen().availableGeometry()
    ui.window.resize(room.size() * 2)
    ui.window.close()
    window = start().window
    assert window.isMaximized() and room.contains(window.frameGeometry())


def test_layout_theme_language_and_recent_files_are_remembered(start):
    ui = start()
    ui.window.resize(700, 560)
    ui.session.layout.open_sections = {"formula"}
    ui.window.preferences.add_recent("/a, b/数据.csv")
    ui.act("dark")
    ui.act("language_zh")
    ui.window.close()
    set_language("en")
    program.use_preferred_language()
    window = start().window
    assert (
        language() == "zh"
        and window.session.theme.dark
        and window.session.layout.open_sections == {"formula"}
    )
    assert window.size().toTuple() == (700, 560) and window.preferences.recent == ["/a, b/数据.csv"]


@pytest.mark.parametrize("value", ["9999", '"é"', '"[[], 1]"', "@Variant(\\0\\0)", "a, b", "{", ""])
def test_damaged_settings_are_harmless(start, tmp_path, value):
    keys = ("geometry", "dark", "language", "sections", "recent", "folder", "type_size", "screen")
    path = tmp_path / "config" / "ldaviz" / "ldaviz.ini"
    path.parent.mkdir(parents=True)
    path.write_text("[General]\n" + "".join(f"{key}={value}\n" for key in keys), encoding="utf-8")
    program.use_preferred_language()
    ui = start()
    ui.window.show_slides(True)
    assert 0.5 < ui.session.theme.scale < 2 and ui.window.preferences.recent == []


def test_a_window_for_tests_stores_nothing(app):
    ui = app("bands")
    ui.act("dark")
    ui.window.close()
    assert not Preferences(persistent=True).get("dark", False)


def test_switching_language_and_theme_leaks_nothing_and_reaches_qt(app):
    ui, counts = app("iris"), []
    for _ in range(3):
        for name, cancel in (("language_zh", "取消"), ("dark", "取消"), ("language_en", "Cancel")):
            ui.act(name)
            assert QCoreApplication.translate("QPlatformTheme", "Cancel") == cancel
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        counts.append((len(ui.window.findChildren(QObject)), len(ui.window.actions()), len(ui.session.views)))
    assert counts[1] == counts[2]


def test_help_lists_the_keys_and_the_version(app):
    ui = app("bands")
    ui.act("keys")
    assert ldaviz.__version__ in ui.text("version") and "Turn to LDA" in ui.texts()
    ui.window.close()
    assert dialog(ui, "keys_dialog") is None


def shown_window():
    return next(
        each for each in QApplication.topLevelWidgets() if each.isVisible() and hasattr(each, "session")
    )


def test_show_runs_twice_and_turns_an_exception_into_a_notice(qtbot, capsys):
    details, hook = [], sys.excepthook

    def look():
        ui = Driver(shown_window(), qtbot)
        try:
            ui["message_1"].click()
            details.append(QApplication.clipboard().text())
        finally:
            ui.window.close()

    for _ in range(2):
        QTimer.singleShot(0, lambda: (QTimer.singleShot(0, look), 1 / 0))
        assert ldaviz.show("iris") is None
    assert ["ZeroDivisionError" in text for text in details] == [True, True] and sys.excepthook is hook


def test_show_returns_at_once_inside_an_event_loop(qtbot):
    windows = []
    QTimer.singleShot(0, lambda: windows.append(ldaviz.show("iris")))
    qtbot.waitUntil(lambda: bool(windows))
    assert windows[0].isVisible() and windows[0].close()


def test_start_up_imports_nothing_heavy():
    code = (
        "import sys, ldaviz.cli, ldaviz; w = ldaviz.create_window(); w.grab(); w.close(); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    heavy = {"pandas", "scipy", "PIL", "chardet", "python_calamine", "ldaviz.gui.export.exporter"}
    heavy |= {f"ldaviz.export.{name}" for name in ("workspace", "report.content", "report.html", "scores")}
    assert "pyqtgraph" in modules and heavy.isdisjoint(modules.split())


def test_a_large_table_on_the_command_line_is_read_once_the_window_is_up(tmp_path, monkeypatch, qapp):
    path = tmp_path / "table.csv"
    path.write_text(TABLE)
    monkeypatch.setattr(cli, "SLOW_FILE", 10)
    observed, timer = [], QTimer(interval=5)

    def look():
        window = next(each for each in qapp.topLevelWidgets() if each.isVisible())
        if window.is_idle():
            observed.append((window.session.store.can_undo, window.session.snapshot.dataset.features))
            timer.stop()
            window.close()

    timer.timeout.connect(look)
    timer.start()
    assert cli.main([str(path), "--drop", "y"]) == 0
    assert observed == [(True, ("x",))]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["empty.csv"], "empty.csv"),
        (["gone.ldaviz"], "gone.ldaviz"),
        (["a.csv", "b.csv"], "arguments: b.csv"),
    ],
)
def test_without_a_console_bad_input_is_told_in_the_window(tmp_path, monkeypatch, qapp, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.csv").touch()
    monkeypatch.setattr(sys, "argv", ["ldaviz-gui", *arguments])
    told = []

    def look():
        window = next(each for each in qapp.topLevelWidgets() if each.isVisible())
        told.append(window.session.messages.current)
        window.close()

    QTimer.singleShot(0, look)
    assert cli.main_without_console() == 2
    assert told[0].is_error and cause in told[0].text
