"""The Qt application: starting it, and keeping it alive when something goes wrong."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop, QLocale, Qt, QTimer
from PySide6.QtWidgets import QApplication

from ldaviz.gui.documents.manager import Documents
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.shell.actions import build_menus
from ldaviz.gui.shell.window import MainWindow
from ldaviz.model.state import State
from ldaviz.text.i18n import LANGUAGES, set_language
from ldaviz.text.notices import DataError

SWITCH_SECONDS = 0.0005
_INTERRUPTED = 1
_ONCE = Qt.ConnectionType.SingleShotConnection

_application: QApplication | None = None  # Qt's must outlive every window
_open_windows: list[MainWindow] = []  # kept alive, since the caller may drop them


def application() -> QApplication:
    global _application
    if not isinstance(running := QApplication.instance(), QApplication):
        running = _application = QApplication(["ldaviz"])
        running.setStyle("Fusion")
    # Each call from Qt into Python waits this long for a busy worker, and a frame makes hundreds.
    sys.setswitchinterval(min(SWITCH_SECONDS, sys.getswitchinterval()))
    return running


def use_preferred_language() -> None:
    system = QLocale.system().uiLanguages()[0].split("-")[0]
    wanted = (Preferences(persistent=True).get("language", ""), system, "en")
    set_language(next(code for code in wanted if code in LANGUAGES))


def new_window(state: State, path: Path | None, persistent: bool) -> MainWindow:
    """`path` is the file that `state` came from."""
    application()
    window = MainWindow(state, Preferences(persistent), build_menus)
    if path is not None:
        window.documents.started_on(path)
    window.documents.offer_recovery()
    return window


def open_window(state: State, path: Path | None) -> MainWindow:
    """Show a window in somebody else's event loop."""
    window = new_window(state, path, persistent=True)
    _open_windows.append(window)
    window.closed.connect(lambda: QTimer.singleShot(0, lambda: _open_windows.remove(window)), _ONCE)
    window.show()
    return window


def run(
    state: State,
    path: Path | None = None,
    present: bool = False,
    then: Callable[[Documents], object] | None = None,
) -> None:
    """Show the window until it is closed. `then` goes on with opening once the window is up.

    Ctrl-C in the terminal ends it with KeyboardInterrupt, and drawn points wait for the next start.
    """
    window = new_window(state, path, persistent=True)
    loop = QEventLoop(window)  # the application's own loop would leave it unfit for a script's later use
    window.closed.connect(loop.quit)
    try:
        with _guarded(window, loop):
            window.toggle_presenting() if present else window.show()
            if then is not None:
                then(window.documents)
            if loop.exec() == _INTERRUPTED:
                raise KeyboardInterrupt
    finally:
        window.dispose()


@contextmanager
def _guarded(window: MainWindow, loop: QEventLoop) -> Iterator[None]:
    """Exceptions become notices, and Ctrl-C ends the event loop."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, DataError) and sys.stderr is not None:
            sys.__excepthook__(kind, error, trace)
        window.session.messages.fail(error)

    def stop() -> None:
        for inner in filter(None, (QApplication.activePopupWidget(), QApplication.activeModalWidget())):
            inner.close()  # it may run a loop of its own
        loop.exit(_INTERRUPTED)

    def interrupt(*_: object) -> None:
        QTimer.singleShot(0, window, stop)  # the loop may not run yet

    # Python runs its signal handlers only when it runs at all.
    heartbeat = QTimer(window, interval=200)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
    old_hook, old_handler = sys.excepthook, signal.signal(signal.SIGINT, interrupt)
    sys.excepthook = report
    try:
        yield
    finally:
        sys.excepthook = old_hook
        signal.signal(signal.SIGINT, old_handler)
