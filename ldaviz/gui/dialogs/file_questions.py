"""Questions about files. None blocks: each calls back with its answer, and not at all if it is cancelled."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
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
    dialog.resize(760, 480)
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
        if path != typed and path.exists():  # the dialog has not asked about replacing this one
            ask_to_save(window, title, path, then)
        else:
            then(path)

    dialog = _file_dialog(window, title, suggestion, f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.accepted.connect(chosen)
    dialog.open()


def ask_about_changes(window: QWidget, text: str, several: bool, then: Callable[[int], object]) -> None:
    """`then` gets Save, Discard or, if there are `several` documents to ask about, NoToAll."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "ldaviz", text, parent=window)
    box.setObjectName("unsaved_question")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    captions = {Answer.Save: tr("Save…"), Answer.Discard: tr("Don’t save"), Answer.Cancel: tr("Cancel")}
    if several:
        captions[Answer.NoToAll] = tr("Don’t save any")
    for answer, caption in captions.items():
        box.addButton(answer).setText(caption)
    box.setDefaultButton(Answer.Save)
    box.button(Answer.Save).setProperty("kind", "primary")
    box.setStyleSheet(_STYLE)
    box.finished.connect(lambda answer: answer in captions and answer != Answer.Cancel and then(answer))
    box.open()
