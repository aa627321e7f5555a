"""Questions about files. None blocks: each calls back with its answer, and not at all if it is cancelled."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ldaviz.text.i18n import tr

Answer = QMessageBox.StandardButton
# Where the system has no file dialog, Qt's has black arrows, whatever the theme.
_STYLE = """QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
    QToolButton { background: #D9DEE5; border-radius: 4px; padding: 3px; }"""


def _file_dialog(window: QWidget, title: str, start: Path, filters: str) -> QFileDialog:
    dialog = QFileDialog(window, title, str(start), filters)
    dialog.setObjectName("file_dialog")
    dialog.setStyleSheet(_STYLE)
    dialog.resize(QSize(760, 480).boundedTo(window.size()))
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))  # Qt's Chinese lacks these two
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Type:"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def ask_to_open(
    window: QWidget,
    title: str,
    folder: Path,
    kind: str,
    suffixes: tuple[str, ...],
    then: Callable[[Path], object],
) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog = _file_dialog(window, title, folder, f"{kind} ({patterns});;{tr('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_to_save(window: QWidget, title: str, suggestion: Path, then: Callable[[Path], object]) -> None:
    """The answer always has the suggestion's suffix, so that the file opens as what it is."""
    suffix = suggestion.suffix

    def chosen() -> None:
        typed = Path(dialog.selectedFiles()[0])
        path = typed if typed.suffix.lower() == suffix else typed.with_name(typed.name + suffix)
        if path != typed and os.path.lexists(path):  # the dialog has asked only about the name as typed
            text = tr("“{name}” already exists. Replace it?", name=path.name)
            captions = {Answer.Cancel: tr("Cancel"), Answer.Yes: tr("Replace")}
            _ask(window, "replace_question", text, captions, lambda _: then(path))
        else:
            then(path)

    # No `setDefaultSuffix`: Qt would add it after a native dialog has checked whether the file exists.
    dialog = _file_dialog(window, title, suggestion, f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.accepted.connect(chosen)
    dialog.open()


def ask_about_changes(window: QWidget, text: str, several: bool, then: Callable[[int], object]) -> None:
    """`then` gets Save, Discard or, if there are `several` documents to ask about, NoToAll."""
    captions = {Answer.Save: tr("Save…"), Answer.Discard: tr("Don’t save"), Answer.Cancel: tr("Cancel")}
    if several:
        captions[Answer.NoToAll] = tr("Don’t save any")
    _ask(window, "unsaved_question", text, captions, then)


def ask_about_changed_file(window: QWidget, path: Path, then: Callable[[int], object]) -> None:
    """`then` gets Save for saving under another name, or Yes for replacing the file."""
    text = tr(
        "Another window or program has changed “{name}”. Replacing it would lose those changes.",
        name=path.name,
    )
    captions = {Answer.Save: tr("Save elsewhere…"), Answer.Yes: tr("Replace"), Answer.Cancel: tr("Cancel")}
    _ask(window, "changed_question", text, captions, then)


def ask_about_exports(window: QWidget, titles: Sequence[str], then: Callable[[int], object]) -> None:
    """`then` gets Save for finishing them, or Discard."""
    text = "\n".join([tr("An export is not finished."), "", *titles])
    captions = {
        Answer.Save: tr("Finish, then close"),
        Answer.Discard: tr("Stop and close"),
        Answer.Cancel: tr("Cancel"),
    }
    _ask(window, "export_question", text, captions, then)


def _ask(
    window: QWidget, name: str, text: str, captions: dict[Answer, str], then: Callable[[int], object]
) -> None:
    """The first caption is the default answer, and must lose nothing."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "ldaviz", text, parent=window)
    box.setObjectName(name)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for answer, caption in captions.items():
        box.addButton(answer).setText(caption)
    box.setDefaultButton(default := next(iter(captions)))
    box.button(default).setProperty("kind", "primary")
    box.setStyleSheet(_STYLE)
    box.finished.connect(lambda answer: answer in captions and answer != Answer.Cancel and then(answer))
    box.open()
