"""Tables of text. Each copies into a spreadsheet, from its context menu or with Ctrl+C."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QAction, QColor, QFont, QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QLabel,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ldaviz.export.spreadsheet import Name, as_clipboard_html, as_clipboard_text
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.widgets.basic import RIGHT, Elided, Tone, Type, as_tip, elided, label, named
from ldaviz.text.i18n import tr

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
MOST_HTML_ROWS = 100_000  # HTML takes ten times the memory of plain text


def make_copyable(widget: QWidget, copy: Callable[[], object]) -> None:
    action = QAction(tr("Copy table"), widget)
    action.setObjectName("copy_table")
    action.setShortcut(QKeySequence.StandardKey.Copy)
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.triggered.connect(lambda: copy())
    widget.addAction(action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def clipboard_formats(rows: Callable[[], Iterable[Sequence[str]]], count: int) -> dict[str, bytes]:
    """A table of `count` rows, by MIME type. Any thread may call this."""
    decimal = QLocale.system().decimalPoint()
    formats = {"text/plain": as_clipboard_text(rows(), decimal)}
    if count <= MOST_HTML_ROWS:
        formats["text/html"] = as_clipboard_html(rows(), decimal)
    return {kind: text.encode(errors="replace") for kind, text in formats.items()}


def set_clipboard(formats: Mapping[str, bytes]) -> None:
    # Qt makes this QMimeData: one made in Python crashes at exit if it is still on the clipboard.
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    for kind, content in formats.items():
        data.setData(kind, content)
    QGuiApplication.clipboard().setMimeData(data)


def copy_rows(rows: Sequence[Sequence[str]]) -> None:
    set_clipboard(clipboard_formats(lambda: rows, len(rows)))


class Grid(QWidget):
    """A few labels in rows and columns. Numbers have a fixed size, so new ones cost no layout."""

    def __init__(self, theme: Theme, name: str, spoken: str) -> None:
        super().__init__()
        named(self, name, spoken)
        self.theme = theme
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setHorizontalSpacing(theme.px(4))
        self.grid.setVerticalSpacing(theme.px(3))
        self._cells: dict[tuple[int, int], QLabel] = {}
        make_copyable(self, lambda: copy_rows(self.rows()))

    def title(self, row: int, text: str, tip: str = "", tone: Tone = "muted", type: Type = "small") -> Elided:
        cell = self._cells[row, 0] = elided(text, type, tone, tip)
        self.grid.addWidget(cell, row, 0)
        return cell

    def cell(
        self,
        row: int,
        column: int,
        widest: str,
        name: str = "",
        tip: str = "",
        tone: Tone = "ink",
        type: Type = "small",
    ) -> QLabel:
        cell = self._cells[row, column] = label("", type, tone, tip, name)
        cell.setAlignment(RIGHT)
        cell.setFixedSize(self.theme.text_width(widest, 12, type == "strong"), self.theme.px(18))
        self.grid.addWidget(cell, row, column, RIGHT)
        return cell

    def heading(
        self, column: int, text: str, tip: str = "", tone: Tone = "ink", type: Type = "strong"
    ) -> None:
        self.cell(0, column, text, tip=tip, tone=tone, type=type).setText(text)

    def rows(self) -> list[list[str]]:
        texts = {
            place: cell.full_text if isinstance(cell, Elided) else cell.text()
            for place, cell in self._cells.items()
            if not cell.isHidden()
        }
        rows, columns = (sorted({place[axis] for place in texts}) for axis in (0, 1))
        return [[texts.get((row, column), "") for column in columns] for row in rows]


@dataclass(frozen=True)
class Content:
    """A table whose cells are made when they are looked at, so that it can have a million rows."""

    headers: Sequence[str] = ()
    count: int = 0
    cell: Callable[[int, int], str] = lambda row, column: ""
    tips: Sequence[str] = ()  # one a header
    text_columns: int = 1  # the leading columns, which are aligned left
    shade: Callable[[int, int], QColor | None] = lambda row, column: None
    ticked: Callable[[int], bool] | None = None  # gives the first column check boxes
    tick: Callable[[int, bool], object] = lambda row, on: None
    short: Mapping[str, str] = field(default_factory=dict)  # what to show of a text that does not fit

    @staticmethod
    def of(headers: Sequence[str], rows: Sequence[Sequence[str]], **more: Any) -> "Content":
        return Content(headers, len(rows), lambda row, column: rows[row][column], **more)

    def rows(self, which: Sequence[int]) -> list[list[str]]:
        return [list(map(Name, self.headers)), *map(self.row, which)]

    def row(self, index: int) -> list[str]:
        cells = [self.cell(index, column) for column in range(len(self.headers))]
        return [*map(Name, cells[: self.text_columns]), *cells[self.text_columns :]]


@guarded
class _Model(QAbstractTableModel):
    content = Content()
    font: QFont | None = None  # of tightly set numbers

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.content.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.content.headers)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        content, row, column = self.content, index.row(), index.column()
        if role == Role.DisplayRole:
            return content.cell(row, column)
        if role == Role.TextAlignmentRole and column >= content.text_columns:
            return Qt.AlignmentFlag.AlignCenter if self.font else RIGHT
        if role == Role.FontRole and column >= content.text_columns:
            return self.font
        if role == Role.ToolTipRole:
            return as_tip(content.cell(row, column))
        if role == Role.BackgroundRole:
            return content.shade(row, column)
        if role == Role.CheckStateRole and column == 0 and content.ticked:
            return Qt.CheckState.Checked if content.ticked(row) else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.content.tick(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return (
            flags | Qt.ItemFlag.ItemIsUserCheckable if self.content.ticked and index.column() == 0 else flags
        )

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        content = self.content
        if orientation != Qt.Orientation.Horizontal or section >= len(content.headers):
            return None
        if role == Role.DisplayRole:
            return content.headers[section]
        if role == Role.TextAlignmentRole:
            numbers = Qt.AlignmentFlag.AlignCenter if self.font else RIGHT
            return Qt.AlignmentFlag.AlignVCenter if section < content.text_columns else numbers
        if role == Role.ToolTipRole:
            return as_tip(content.tips[section] if content.tips else content.headers[section])
        return None


@guarded
class _Eliding(QStyledItemDelegate):
    """Names are shortened even where tightly set numbers are not. Ids and units differ at their end."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._table = table

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        table, content = self._table, self._table.content
        if index.column() < content.text_columns:
            short = content.short.get(option.text)
            option.textElideMode = Qt.TextElideMode.ElideRight if short else Qt.TextElideMode.ElideMiddle
            if short and table.width_of(option.text) > table.columnWidth(index.column()):
                option.text = short


@guarded
class Table(QTableView):
    """`most_rows` fixes the height to the rows, up to that many; `stretch` is the column that takes
    spare width, and `square` gives all columns of numbers one width."""

    def __init__(
        self,
        theme: Theme,
        name: str,
        spoken: str,
        most_rows: int = 0,
        stretch: int = 0,
        square: bool = False,
    ) -> None:
        super().__init__()
        named(self, name, spoken)
        self.theme, self._most_rows, self._stretch, self._square = (
            theme,
            most_rows,
            stretch,
            square,
        )
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Eliding(self))
        # Given the real selection, the header would ask about every selected cell each time it paints.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(self._model, self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setFixedHeight(theme.px(24))
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(not square and not most_rows)
        self.setTabKeyNavigation(False)
        self._widths: list[int] = []
        self._squeeze = True
        self.copy: Callable[[], object] = lambda: copy_rows(self.content.rows(range(self.content.count)))
        make_copyable(self, lambda: self.copy())

    @property
    def content(self) -> Content:
        return self._model.content

    def width_of(self, text: str) -> int:
        return self.theme.text_width(text, 12) + self.theme.px(9)

    def keyPressEvent(self, event: Any) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def fill(self, content: Content, squeeze: bool = True) -> None:
        """With `squeeze`, text columns give way before the table scrolls sideways."""
        self._squeeze = squeeze
        model, old = self._model, self.content
        if (old.count, old.headers) == (content.count, content.headers):
            model.content = content  # the user keeps their place
            self.viewport().update()
        else:
            model.beginResetModel()
            model.content = content
            model.endResetModel()
        sample = [*range(min(content.count, 30)), *([content.count - 1] if content.count else [])]
        columns = zip(*content.rows(sample), strict=True) if len(content.headers) <= 64 else ()
        widths = [max(map(self.width_of, texts)) for texts in columns]
        self._widths = [min(width, self.theme.px(260)) for width in widths]
        if content.ticked and widths:
            self._widths[0] += self.theme.px(22)
        self.horizontalHeader().setDefaultSectionSize(self.theme.px(48 if self._square else 80))
        self._share_width()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        widths, text, px = list(self._widths), self.content.text_columns, self.theme.px
        room = self.viewport().width()
        if self._square and len(widths) > text:
            count, widest = len(widths) - text, max(widths[text:])
            fitting = (room - min(sum(widths[:text]), px(70))) // count
            # Smaller type, rather than a matrix that cannot be seen whole.
            tight = (widest - px(9)) * 10 / 12 + 2 <= fitting < widest
            widths[text:] = [fitting if tight else max(widest, min(fitting, px(48)))] * count
            self._model.font = self.theme.font(10) if tight else None
            self.setTextElideMode(Qt.TextElideMode.ElideNone if tight else Qt.TextElideMode.ElideRight)
        while self._squeeze and sum(widths) > room and max(widths[:text], default=0) > px(70):
            widths[widths.index(max(widths[:text]))] -= 1
        if widths:
            widths[min(self._stretch, len(widths) - 1)] += max(0, room - sum(widths))
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        if self._most_rows:
            rows = min(self.content.count, self._most_rows)
            bar = 10 * (self.horizontalHeader().length() > room)
            self.setFixedHeight(px(24) + rows * px(22) + 2 + bar)
