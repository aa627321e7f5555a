"""The list of keys, with the version. It does not block the window, so it can stay up in a lecture."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from ldaviz.gui.dialogs.dialog import Dialog
from ldaviz.gui.widgets.basic import Scrolled, button, label, paragraph, row
from ldaviz.text.i18n import tr
from ldaviz.text.version import VERSION

AROUND_LIST = QSize(44, 72)  # the margins, a scroll bar and the last line


def _groups(menus: Mapping[str, QMenu]) -> list[dict[str, list[tuple[str, str]]]]:
    """The keys under their headings, in two columns. A presenter's come first."""

    def of(*names: str) -> list[tuple[str, str]]:
        actions = (action for name in names for action in menus[name].actions())
        native = QKeySequence.SequenceFormat.NativeText
        return [(each.shortcut().toString(native), each.iconText()) for each in actions if each.shortcuts()]

    lessons = [
        ("1, 2, 3, 4", tr("Answer a question")),
        ("Alt+L, D, P", tr("Presenting: lessons, data, pages")),
    ]
    arrows = [("← →", tr("Turn by 1°; with Shift, by 10°")), (tr("Alt+arrows"), tr("Move a feature’s arrow"))]
    arrows += [(tr("Arrows in 3-D"), tr("Turn the cloud; with Alt, tilt the wall"))]
    tools = [(tr("Arrows, Space"), tr("Use the Select and editing tools"))]
    return [
        {
            tr("Lessons"): of("lessons") + lessons,
            tr("Direction"): arrows + of("direction"),
            tr("Edit"): of("edit") + tools,
        },
        {tr("View"): of("view", "help"), tr("File"): of("file", "export")},
    ]


class KeysDialog(Dialog):
    def __init__(self, window: QWidget, menus: Mapping[str, QMenu]) -> None:
        super().__init__(window, "keys_dialog", tr("Keys"))
        grid = QGridLayout(keys_list := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(1)
        for column, groups in enumerate(_groups(menus)):
            line = 0
            for title, keys in groups.items():
                grid.addWidget(label(title, "heading", "muted"), line, 2 * column)
                for place, (key, text) in enumerate(keys, line + 1):
                    grid.addWidget(label(key, "strong"), place, 2 * column)
                    grid.addWidget(label(text, "small"), place, 2 * column + 1)
                line += 1 + len(keys)
        about = paragraph(
            tr("ldaviz {version}: Linear Discriminant Analysis beside PCA", version=VERSION), name="version"
        )
        self.box.addWidget(Scrolled(keys_list))
        self.box.addWidget(row(about, button("close_keys", tr("Close"), "", self.accept), stretch=about))
        self.ensurePolished()
        self.resize((grid.sizeHint() + AROUND_LIST).boundedTo(window.size()))
