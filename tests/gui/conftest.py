import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings

import ldaviz
from ldaviz.gui.documents import recovery
from tests.gui.driver import Driver


@pytest.fixture(scope="session", autouse=True)
def style(qapp):
    qapp.setStyle("Fusion")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, qapp):
    """No test reads or writes the user's preferences, and none leaves a thread behind."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    if sys.platform != "linux":  # only there do the variables count
        monkeypatch.setattr(recovery, "_folder", lambda: tmp_path / "data" / "ldaviz" / "recovery")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "config"))
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [thread for thread in threading.enumerate() if thread.name == "ldaviz worker"] == []


@pytest.fixture
def app(qtbot):
    """`app("iris")` or `app(X, y)` shows a window, waits until it is idle, and returns its Driver."""

    def start(*source, size=(1280, 800)):
        window = ldaviz.create_window(*source)
        qtbot.addWidget(window, before_close_func=lambda window: window.session.close())
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        driver = Driver(window, qtbot)
        driver.wait()
        return driver

    return start
