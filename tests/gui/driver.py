"""Works the window as a user does: by the names of its controls, with real events."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def send_mouse(widget, kind, at, modifiers=PLAIN, down=True):
    """QTest rounds positions to whole pixels; this keeps them exact."""
    at = QPointF(at)
    button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
    held = LEFT if down else Qt.MouseButton.NoButton
    QApplication.sendEvent(widget, QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, modifiers))


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.session = window, qtbot, window.session
        self.session.easing_seconds = 0.002

    @property
    def state(self):
        return self.session.state

    @property
    def snapshot(self):
        return self.session.snapshot

    def __getitem__(self, name):
        widget = self.window.findChild(QWidget, name)
        assert widget is not None, f"no widget is named {name}"
        return widget

    def shows(self, name):
        widget = self.window.findChild(QWidget, name)
        return widget is not None and widget.isVisible()

    def wait(self):
        self.qtbot.waitUntil(self.window.is_idle, timeout=60_000)
        QApplication.processEvents()

    def text(self, name):
        return self[name].text()

    def texts(self):
        """Every visible label."""
        return [label.text() for label in self.window.findChildren(QLabel) if label.isVisible()]

    def table(self, name):
        return list(self[name].content.rows())

    def click(self, name):
        widget = self[name]
        assert widget.isVisible() and widget.isEnabled(), f"{name} cannot be clicked"
        QTest.mouseClick(widget, LEFT, pos=QPointF(8, widget.height() / 2).toPoint())
        self.wait()

    def set(self, name, value):
        self[name].setValue(value)
        self.session.end_gesture()
        self.wait()

    def choose(self, name, value):
        """By an option's key or its text."""
        combo = self[name]
        index = max(combo.findData(value), combo.findText(value))
        assert index >= 0, f"{name} does not offer {value}"
        combo.setCurrentIndex(index)
        self.wait()

    def act(self, name):
        self.window.findChild(QAction, f"action_{name}").trigger()
        self.wait()

    def key(self, key, modifiers=PLAIN):
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)
        self.wait()

    def hover(self, name, at):
        send_mouse(self[name].viewport(), QEvent.Type.MouseMove, at, down=False)

    def drag(self, name, *path, modifiers=PLAIN, release=True):
        """Press at the first position of a plot, and move through the others."""
        viewport = self[name].viewport()
        send_mouse(viewport, QEvent.Type.MouseButtonPress, path[0], modifiers)
        for at in path[1:]:
            send_mouse(viewport, QEvent.Type.MouseMove, at, modifiers)
            QApplication.processEvents()
        if release:
            send_mouse(viewport, QEvent.Type.MouseButtonRelease, path[-1], modifiers, down=False)
        self.wait()
