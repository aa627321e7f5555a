"""The columns view: how a table was read, and the role of each column."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QProgressBar,
    QWidget,
)

from ldaviz.data import tables
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables import Format, Reading, Role
from ldaviz.data.tables.options import DETECT, GUESS
from ldaviz.data.tables.roles.column_roles import ROLE_NAMES
from ldaviz.data.tables.roles.profile import profiles_of
from ldaviz.gui.appearance.theme import faded
from ldaviz.gui.dialogs.dialog import Dialog, as_title, combo
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.worker import Job
from ldaviz.gui.widgets.basic import button, label, named, paragraph, row
from ldaviz.gui.widgets.tables import Table
from ldaviz.model.results.tables.result_table import Column, ResultTable
from ldaviz.text.i18n import tr, trn
from ldaviz.text.notices import DataError, name_list

PREVIEW_ROWS = 6
HEADER_ROWS = 100
MOST_CROSSED = 3  # columns in one label
ENCODINGS = "utf-8 utf-16 utf-16-le gb18030 big5 shift_jis euc-kr cp1252 cp1250 cp1251 mac-roman"
Outcome = tuple[Reading | None, list[list[str]], Dataset | DataError]  # with the preview in the middle


def _overrides() -> list[tuple[str, str, list[tuple[str, Any]]]]:
    """Each field of a Format, with its caption and its options."""
    marks = (tr("Tab"), tr("Semicolon"), tr("Comma"), tr("Vertical bar"), tr("Blanks"))
    return [
        ("sheet", tr("Sheet"), []),
        ("transpose", tr("Samples"), [(tr("In rows"), False), (tr("In columns"), True)]),
        ("header", tr("Header row"), [(tr("None"), 0), *((str(n), n) for n in range(1, HEADER_ROWS + 1))]),
        ("separator", tr("Separator"), list(zip(marks, tables.SEPARATORS.values(), strict=True))),
        ("decimal", tr("Decimal mark"), [(tr("Point: 1.5"), "."), (tr("Comma: 1,5"), ",")]),
        ("encoding", tr("Encoding"), [(name, name) for name in ENCODINGS.split()]),
    ]


class ColumnsDialog(Dialog):
    """`read` reads the file or text in a given format. `reading` is None if that has not yet succeeded."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        read: Callable[[Format], tables.Table],
        reading: Reading | None,
        use: Callable[[Dataset], object],
    ) -> None:
        super().__init__(window, "columns_dialog", tr("Columns"))
        self._session, self._read, self._use = session, read, use
        self._reading = reading  # the last that succeeded
        self._dataset: Dataset | None = None
        self._chosen = DETECT if reading is None else Format(sheet=reading.table.format.sheet)
        self._job: Job | None = None
        self._boxes: dict[str, QComboBox] = {}
        self._captions: dict[str, QLabel] = {}
        self._table = Table(session, "column_roles", tr("Columns"), stretch=2)
        self._table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._table.selectionModel().selectionChanged.connect(self._enable_roles)
        self._role_buttons = {
            role: button(f"role_{role.value}", tr(text), "", partial(self._give_role, role))
            for role, text in ROLE_NAMES.items()
        }
        self._outcome = paragraph(tr("Reading the table"), "body", "ink", "columns_outcome")
        self._bar = named(QProgressBar(textVisible=False), "columns_progress", tr("Progress"))
        self._accept = button("use_columns", tr("Use this table"), "", self._finish, "primary")
        cancel = button("cancel_columns", tr("Cancel"), "", self.reject)
        prompt = label(tr("Make the selected columns:"), tone="muted")
        text = tr("Codes such as −999 are gaps")
        self._codes = named(QCheckBox(text), "missing_codes", text)
        self._codes.clicked.connect(self._change_codes)
        self._codes.hide()
        self.box.addLayout(self._format_boxes())
        self.box.addWidget(self._table, 1)
        self.box.addWidget(row(prompt, *self._role_buttons.values(), None, self._bar, self._codes))
        self.box.addWidget(row(self._outcome, cancel, self._accept, stretch=self._outcome))
        self._accept.setDefault(True)
        self._bar.hide()
        self.resize(min(1000, window.width() - 60), min(600, window.height() - 60))
        self.finished.connect(self._cancel)
        session.scheduler.ticked.connect(self._show_progress)
        self._show_format(reading)
        self._try(lambda: reading or tables.assign_roles(read(DETECT)))
        self._table.setFocus()

    def _format_boxes(self) -> QGridLayout:
        grid = QGridLayout()
        for column, (name, text, options) in enumerate(_overrides()):
            box = self._boxes[name] = combo(f"format_{name}", text, [(tr("Automatic"), None), *options])
            box.currentIndexChanged.connect(partial(self._change_format, name))
            box.setMinimumContentsLength(11)
            box.setEditable(name in ("separator", "encoding"))  # no list holds them all
            self._captions[name] = label(text, "small", "muted")
            grid.addWidget(self._captions[name], 0, column)
            grid.addWidget(box, 1, column)
        grid.setColumnStretch(grid.columnCount(), 1)
        return grid

    def _change_format(self, name: str, index: int) -> None:
        box = self._boxes[name]
        if index > 0 and box.itemData(index) is None:  # typed in
            box.setItemData(index, box.itemText(index))
        change: dict[str, Any] = {name: box.itemData(index)}
        if name == "transpose":
            change["header"] = None  # it counts rows one way, and columns the other
        self._chosen = chosen = replace(DETECT if name == "sheet" else self._chosen, **change)
        old = None if name == "sheet" else self._reading

        def reread() -> Reading:
            table = self._read(chosen)
            same_columns = old is not None and table.columns == old.table.columns
            return tables.assign_roles(table, old.choices if old and same_columns else GUESS)

        self._try(reread)

    def _change_codes(self, are_gaps: bool) -> None:
        if (old := self._reading) is not None:
            self._try(partial(tables.assign_roles, old.table, replace(old.choices, keep_codes=not are_gaps)))

    def _selected(self) -> list[int]:
        spans = self._table.selectionModel().selection().toList()
        return sorted({j for span in spans for j in range(span.top(), span.bottom() + 1)})

    def _enable_roles(self) -> None:
        reading = self._reading
        chosen = [reading.roles[j] for j in self._selected()] if reading and self._job is None else []
        allowed = {
            Role.LABEL: 1 <= len(chosen) <= MOST_CROSSED,
            Role.FEATURE: any(column.can_be_feature for column in chosen),
            Role.IGNORED: bool(chosen),
        }
        for role, widget in self._role_buttons.items():
            widget.setEnabled(allowed.get(role, len(chosen) == 1))

    def _give_role(self, role: Role) -> None:
        if self._reading is not None:
            self._table.setFocus()  # the button is about to be disabled
            self._try(partial(self._reading.with_roles, dict.fromkeys(self._selected(), role)))

    def _cancel(self) -> None:
        if self._job is not None:
            self._job.progress.cancelled = True

    def _try(self, read: Callable[[], Reading]) -> None:
        def work() -> Outcome:
            reading, preview = None, []
            try:
                reading = read()
                preview = reading.table.preview(PREVIEW_ROWS)
                return reading, preview, reading.dataset()
            except DataError as error:
                return reading, preview, error

        def failed(error: Exception) -> None:
            self.reject()
            self._session.messages.fail(error)

        self._cancel()
        self._dataset, self._job = None, Job(work, self._tried, failed, tr("Reading the table"))
        self._accept.setEnabled(False)
        self._enable_roles()
        self._session.scheduler.submit(self._session.scheduler.tasks, self._job)

    def _show_progress(self) -> None:
        fraction = 0.0 if self._job is None else self._job.progress.fraction
        self._bar.setVisible(fraction > 0)
        self._bar.setValue(round(100 * fraction))

    def _tried(self, result: Outcome) -> None:
        reading, preview, outcome = result
        self._job, self._dataset = None, outcome if isinstance(outcome, Dataset) else None
        if reading is None:
            self._table.fill(ResultTable())
        else:
            self._show_roles(reading, preview)
            self._reading = reading
        self._show_format(reading)
        self._codes.setVisible(reading is not None and (reading.choices.keep_codes or reading.has_codes))
        self._codes.setChecked(reading is not None and reading.has_codes)
        self._accept.setEnabled(self._dataset is not None)
        self._outcome.setText(_in_words(outcome))
        self._outcome.setStyleSheet("" if self._dataset else f"color: {self._session.theme.colors.alert}")
        self._enable_roles()

    def _show_format(self, reading: Reading | None) -> None:
        """What was detected or, if nothing could be read, only what the user chose."""
        table = self._reading.table if self._reading else None
        sheets = table.sheets if table else ()
        options = table.options if table else self._boxes.keys() - {"sheet"}
        shown = self._chosen if reading is None else reading.table.format
        self._captions["header"].setText(tr("Header column") if shown.transpose else tr("Header row"))
        for name, box in self._boxes.items():
            value = None if name == "decimal" and reading and reading.table.doubts else getattr(shown, name)
            with QSignalBlocker(box):
                for option in sheets if name == "sheet" else [value]:
                    if option is not None and box.findData(option) < 0:
                        box.addItem(str(option), option)
                box.setCurrentIndex(0 if value is None else box.findData(value))
            box.setHidden(name not in options)
            self._captions[name].setHidden(name not in options)

    def _show_roles(self, reading: Reading, preview: list[list[str]]) -> None:
        table, roles, colors = reading.table, reading.roles, self._session.theme.colors
        tints = {Role.LABEL: faded(colors.lda, 0.14), Role.FEATURE: None}

        def reason(j: int) -> str:
            numbers = profiles_of(table)[j].numbers
            if roles[j].role is Role.FEATURE and numbers and (gaps := table.n_rows - numbers):
                return trn("{reason}; {n:,} gap", "{reason}; {n:,} gaps", gaps, reason=roles[j].reason)
            return str(roles[j].reason)

        def shade(j: int, column: int) -> QColor | None:
            return tints.get(roles[j].role, faded(colors.muted, 0.12))

        columns = [
            Column(tr("Column"), table.columns),
            Column(tr("Role"), roles, lambda each: tr(ROLE_NAMES[each.role])),
            Column(tr("Reason"), range(len(roles)), reason),
            *(Column(tr("Row {name}", name=i), cells) for i, cells in enumerate(preview, 1)),
        ]
        self.setWindowTitle(as_title(tr("Columns of {name}", name=table.title)))
        self._table.fill(ResultTable(columns, names=3), squeeze=False, shade=shade)

    def _finish(self) -> None:
        if (dataset := self._dataset) is not None:
            self.accept()
            self._use(dataset)


def _in_words(outcome: Dataset | DataError) -> str:
    if isinstance(outcome, DataError):
        return str(outcome)
    size = tr(
        "Rows: {rows:,}. Features: {features:,}. Classes: {classes}.",
        rows=len(outcome.rows),
        features=len(outcome.features),
        classes=name_list(outcome.classes),
    )
    about_rows = ("rows-", "column-group", "column-split")
    return " ".join([size, *(each.message for each in outcome.notices if each.code.startswith(about_rows))])
