"""Answers the window's dialogs as a user does."""

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

Answer = QMessageBox.StandardButton
TABLE = "x,y,kind\n" + "".join(
    f"{i * 7 % 11 + i % 2 * 9}.5,{i * 5 % 13}.25,{'ab'[i % 2]}\n" for i in range(24)
)


def dialog(ui, name):
    """The one that is showing, or None."""
    return next((each for each in ui.window.findChildren(QDialog, name) if each.isVisible()), None)


def pick(ui, path, wait=True):
    """Type a name in the file dialog, and agree to replace a file of that name."""
    shown = dialog(ui, "file_dialog")
    shown.setOption(QFileDialog.Option.DontConfirmOverwrite)
    shown.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    shown.accept()
    if wait:
        ui.wait()


def answer(ui, button, question="unsaved_question"):
    dialog(ui, question).button(button).click()
    ui.wait()
    QApplication.processEvents()


def open_file(ui, path, text=None):
    if text is not None:
        path.write_text(text, encoding="utf-8")
    ui.act("open")
    pick(ui, path)
    return path


def paint(ui):
    """One stroke on the canvas. Returns the points."""
    middle = ui["scatter"].scale.area.center()
    ui.drag("scatter", middle, middle * 1.1, middle * 1.2)
    assert len(ui.state.source.rows) > 0
    return ui.state.source.X
