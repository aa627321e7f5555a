"""The Qt application: starting it, and keeping it alive when something goes wrong."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop, QLocale, Qt, QTimer
from PySide6.QtWidgets import QApplication

from ldaviz.gui import chinese_font
from ldaviz.gui.documents.manager import Documents
from ldaviz.gui.runtime.messages import Message
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.shell.actions import build_menus
from ldaviz.gui.shell.window import MainWindow
from ldaviz.model.state import State
from ldaviz.text.i18n import LANGUAGES, language, set_language, untranslated
from ldaviz.text.notices import DataError

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_ONCE = Qt.ConnectionType.SingleShotConnection

_application: QApplication | None = None  # Qt's must outlive every window
_open_windows: list[MainWindow] = []  # kept alive, since the caller may drop them


def application() -> QApplication:
    global _application
    if not isinstance(running := QApplication.instance(), QApplication):
        running = _application = QApplication(["ldaviz"])
        running.setStyle("Fusion")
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
    _watch_for_missing_font(window.session)
    return window


def _watch_for_missing_font(session: Session) -> None:
    """Say what to install, once for each language and table that would be drawn as boxes."""
    seen: object = None

    def look() -> None:
        nonlocal seen
        source = session.snapshot.source
        if session.messages.current is None and seen != (
            now := (language(), source.features, source.classes)
        ):
            seen = now
            if chinese_font.is_missing(source):
                with untranslated():  # Chinese could not be read
                    advice = chinese_font.advice()
                session.messages.tell(Message(advice))

    session.refreshed.connect(look)
    look()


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

    Ctrl-C in the terminal ends it with KeyboardInterrupt. After that, SIGTERM or SIGHUP, unsaved work waits
    for the next start.
    """
    window = new_window(state, path, persistent=True)
    loop = QEventLoop(window)  # the application's own loop would leave it unfit for a script's later use
    window.closed.connect(loop.quit)
    with _signals_deferred() as received:
        # Python runs its signal handlers only when it runs at all, which this timer sees to.
        timer = QTimer(window, interval=100)
        timer.timeout.connect(lambda: _stop(loop) if received else None)
        timer.start()
        try:
            with _exceptions_shown(window):
                window.toggle_presenting() if present else window.show()
                if then is not None:
                    then(window.documents)
                loop.exec()
        finally:
            timer.stop()
            window.dispose()


def _stop(loop: QEventLoop) -> None:
    for inner in filter(None, (QApplication.activePopupWidget(), QApplication.activeModalWidget())):
        inner.close()  # it may run a loop of its own
    loop.quit()


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
    """Yields a list of the signals that ask the process to end. The first takes effect after the block."""
    received: list[int] = []
    heeded = [each for each in _ENDING_SIGNALS if signal.getsignal(each) not in (signal.SIG_IGN, None)]
    handlers = {
        each: signal.signal(each, lambda number, _: received.append(number))
        for each in (signal.SIGINT, *heeded)
    }
    try:
        yield received
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    if received and received[0] == signal.SIGINT:
        raise KeyboardInterrupt
    if received:
        signal.raise_signal(received[0])


@contextmanager
def _exceptions_shown(window: MainWindow) -> Iterator[None]:
    """An exception that nothing catches becomes a message in the window."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, DataError) and sys.stderr is not None:
            sys.__excepthook__(kind, error, trace)
        window.session.messages.fail(error)

    old_hook, sys.excepthook = sys.excepthook, report
    try:
        yield
    finally:
        sys.excepthook = old_hook
