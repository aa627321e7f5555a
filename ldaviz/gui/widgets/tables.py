"""The view of a ResultTable. It copies into a spreadsheet, from its context menu or with Ctrl+C."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QColor, QFont, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from ldaviz.export.spreadsheet import Name, clipboard_formats
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING
from ldaviz.gui.widgets.basic import RIGHT, as_tip, named
from ldaviz.model.results.tables.result_table import Column, ResultTable
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import three_digits

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Shade = Callable[[int, int], QColor | None]
_ROOT = QModelIndex()
QUICK_COPY_CELLS = 5000  # a larger table is copied in the background


def make_copyable(widget: QWidget, copy: Callable[[], object]) -> None:
    action = QAction(tr("Copy table"), widget)
    action.setObjectName("copy_table")
    action.setShortcut(QKeySequence.StandardKey.Copy)
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.triggered.connect(lambda: copy())
    widget.addAction(action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def _set_clipboard(formats: Mapping[str, bytes]) -> None:
    # Qt makes this QMimeData: one made in Python crashes at exit if it is still on the clipboard.
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    for kind, content in formats.items():
        data.setData(kind, content)
    QGuiApplication.clipboard().setMimeData(data)


def copy_rows(rows: Sequence[Sequence[str]]) -> None:
    _set_clipboard(clipboard_formats(rows, len(rows), QLocale.system().decimalPoint()))


def copied_rows(table: ResultTable) -> Iterator[list[str]]:
    for index, row in enumerate(table.rows()):
        names = table.names if index else len(row)
        yield [*map(Name, row[:names]), *row[names:]]


def with_pending(table: ResultTable, first: int) -> ResultTable:
    """The columns from `first` on show that they are being computed."""
    pending = [replace(column, format=lambda _: PENDING) for column in table.columns[first:]]
    return replace(table, columns=[*table.columns[:first], *pending])


def numbered(matrix: ResultTable) -> ResultTable:
    """A square matrix with numbers for headings, where the names have no room."""
    names, *rest = matrix.columns
    rows = Column("", [f"{i} {name}" for i, name in enumerate(names.values, 1)])
    return ResultTable([rows, *(replace(each, short=str(j)) for j, each in enumerate(rest, 1))])


@guarded
class _Model(QAbstractTableModel):
    content = ResultTable()
    shade: Shade | None = None
    ticks: Sequence[bool] | None = None
    font: QFont | None = None  # of tightly set numbers
    toggled = Signal(int)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.content.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.content.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        content, row, column = self.content, index.row(), index.column()
        if role == Role.DisplayRole:
            return content.cell(row, column)
        if role == Role.TextAlignmentRole and column >= content.names:
            return Qt.AlignmentFlag.AlignCenter if self.font else RIGHT
        if role == Role.FontRole and column >= content.names:
            return self.font
        if role == Role.ToolTipRole:
            return as_tip(content.cell(row, column))
        if role == Role.BackgroundRole and self.shade:
            return self.shade(row, column)
        if role == Role.CheckStateRole and column == 0 and self.ticks:
            return Qt.CheckState.Checked if self.ticks[row] else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.toggled.emit(index.row())
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self.ticks and index.column() == 0 else flags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        content = self.content
        if orientation != Qt.Orientation.Horizontal or section >= len(content.columns):
            return None
        column = content.columns[section]
        if role == Role.DisplayRole:
            return column.short or column.title
        if role == Role.TextAlignmentRole:
            numbers = Qt.AlignmentFlag.AlignCenter if self.font else RIGHT
            return Qt.AlignmentFlag.AlignVCenter if section < content.names else numbers
        if role == Role.ToolTipRole:
            return as_tip(column.tip or column.title)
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
        if index.column() < content.names:
            short = table.short_names.get(option.text)
            option.textElideMode = Qt.TextElideMode.ElideRight if short else Qt.TextElideMode.ElideMiddle
            if short and table.width_of(option.text) > table.columnWidth(index.column()):
                option.text = short


@guarded
class Table(QTableView):
    """Shows a ResultTable. `most_rows` fixes the height to the rows, up to that many; `stretch` is the
    column that takes spare width, and `square` gives all columns of numbers one width."""

    def __init__(
        self,
        session: Session,
        name: str,
        spoken: str,
        most_rows: int = 0,
        stretch: int = 0,
        square: bool = False,
    ) -> None:
        super().__init__()
        named(self, name, spoken)
        self._session = session
        self.theme = theme = session.theme
        self._most_rows, self._stretch, self._square = most_rows, stretch, square
        self.short_names: Mapping[str, str] = {}  # what to show of a name that does not fit
        self._model = _Model(self)
        self.toggled = self._model.toggled  # gives the row whose check box was clicked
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
        make_copyable(self, self.copy)

    def copy(self) -> None:
        table, decimal = self.content, QLocale.system().decimalPoint()
        work = partial(clipboard_formats, copied_rows(table), table.count, decimal)
        if table.count * len(table.columns) <= QUICK_COPY_CELLS:
            _set_clipboard(work())
        else:
            self._session.scheduler.run_task(tr("Copying"), work, _set_clipboard)

    @property
    def content(self) -> ResultTable:
        return self._model.content

    @property
    def natural_width(self) -> int:
        """The width at which nothing is shortened."""
        numbers = self._widths[self.content.names :]
        evened = sum(max(*numbers, self.theme.px(48)) - width for width in numbers) if self._square else 0
        return sum(self._widths) + evened + 2

    def width_of(self, text: str) -> int:
        return self.theme.text_width(text, 12) + self.theme.px(9)

    def keyPressEvent(self, event: Any) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def fill(
        self,
        content: ResultTable,
        squeeze: bool = True,
        shade: Shade | None = None,
        ticks: Sequence[bool] | None = None,
    ) -> None:
        """With `squeeze`, names give way before the table scrolls sideways. `ticks` adds check boxes."""
        model, old = self._model, self.content
        if self._session.presenting:
            brief = [replace(column, format=three_digits()(column.format)) for column in content.columns]
            content = replace(content, columns=brief)
        self._squeeze, model.shade, model.ticks = squeeze, shade, ticks
        if (old.count, old.header) == (content.count, content.header):
            model.content = content  # the user keeps their place
            self.viewport().update()
        else:
            model.beginResetModel()
            model.content = content
            model.endResetModel()
        sample = [*range(min(content.count, 30)), *([content.count - 1] if content.count else [])]
        measured = content.columns if len(content.columns) <= 64 else ()
        texts = ([c.short or c.title, *(c.format(c.values[row]) for row in sample)] for c in measured)
        widths = [max(map(self.width_of, column)) for column in texts]
        self._widths = [min(width, self.theme.px(260)) for width in widths]
        if ticks and widths:
            self._widths[0] += self.theme.px(22)
        self.horizontalHeader().setDefaultSectionSize(self.theme.px(48 if self._square else 80))
        self._share_width()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        widths, text, px = list(self._widths), self.content.names, self.theme.px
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
            bar = 10 if self.horizontalHeader().length() > room else 0
            self.setFixedHeight(px(24) + rows * px(22) + 2 + bar)
