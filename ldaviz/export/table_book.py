"""Every table of results in one Excel workbook, with the Methods paragraph and a list of contents."""

import math
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from ldaviz.core.support.progress import checkpoint, part
from ldaviz.data.dataset import Rows
from ldaviz.export.files import check_replaceable, replacing, tables_behind
from ldaviz.export.report.parts import text_width
from ldaviz.export.report.sections import wants_qda
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import headline
from ldaviz.model.results.methods import methods_paragraph
from ldaviz.model.results.tables.classifier_tables import accuracy, predictions
from ldaviz.model.results.tables.result_table import TABLES, Column, DeclaredTable, ResultTable, notes_on
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, Notice
from ldaviz.text.numbers import MISSING, number

MOST_ROWS = 1_048_575  # Excel's, less the header
# As a paper has them. The other sections follow.
ORDER = ("data", "means", "lda", "equations", "features", "intervals", "tests", "accuracy", "predictions")
COSTLY_SECTIONS = ("selection", "curves", "intervals")  # each is also the name of an extra
MOST_CELLS_FOR_COSTLY = 50_000  # of the data; beyond, the costly tables must be asked for
COLUMNS_A_PAGE = 12  # in print
TEXT_WIDTH, LINE_HEIGHT = 90, 15  # in characters, and in points
# The comment of the zip file. A program that saves the workbook anew drops it.
SIGNATURE = b"ldaviz tables"


@dataclass(frozen=True)
class Entry:
    """A line of the contents, and its sheet unless the table is withheld."""

    name: str
    title: str
    table: ResultTable | None
    notes: Sequence[str] = ()


def write_tables(
    analysis: Analysis,
    path: Path,
    extras: Collection[str] = (),
    new_rows: Rows | None = None,
    new_row_notices: Sequence[Notice] = (),
    sources: Iterable[Path] = (),
) -> None:
    """The sheets have the tables' names, which are the same in every language."""
    import xlsxwriter

    if analysis.lda is None:
        raise DataError(str(analysis.no_lda))
    with replacing(path, [*sources, *tables_behind(analysis.given)]) as temporary:
        check_replaceable(path, _is_signed)
        with part(0, 2):
            entries = list(_entries(analysis, extras, new_rows))
            texts = _texts(analysis, new_row_notices)
        with part(1, 2), temporary.open("w+b") as file:
            book = _Book(xlsxwriter.Workbook(file, {"in_memory": True}))
            book.add_texts(texts)
            book.add_contents(entries)
            for index, entry in enumerate(entries):
                if entry.table:
                    with part(index, len(entries)):
                        book.add_table(entry.name, entry.table)
            try:
                book.workbook.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None  # the OSError, which `replacing` explains
            with zipfile.ZipFile(file, "a") as archive:
                archive.comment = SIGNATURE


def _is_signed(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == SIGNATURE
    except zipfile.BadZipFile:
        return False


def _entries(analysis: Analysis, extras: Collection[str], new_rows: Rows | None) -> Iterator[Entry]:
    for index, declared in enumerate(sorted(TABLES.values(), key=_place)):
        with part(index, len(TABLES)):
            entry = _entry(analysis, declared, extras)
        if entry.table or entry.notes:
            yield entry
    if new_rows:
        yield Entry("new_rows", tr("New rows"), predictions(analysis, new_rows))


def _place(declared: DeclaredTable) -> int:
    return ORDER.index(declared.section) if declared.section in ORDER else len(ORDER)


def _entry(analysis: Analysis, declared: DeclaredTable, extras: Collection[str]) -> Entry:
    name, title, with_qda = declared.name, tr(declared.title), wants_qda(analysis, extras)
    extra = "qda" if name == "box_m" and not with_qda else None
    if declared.section in COSTLY_SECTIONS and analysis.offered.X.size > MOST_CELLS_FOR_COSTLY:
        extra = declared.section
    if extra and extra not in extras:
        why = tr(
            "It is slow for a table this large. Ask for it with ldaviz report --extra {name}.", name=extra
        )
        return Entry(name, title, None, [why])
    table = accuracy(analysis, with_qda) if name == "accuracy" else declared.of(analysis)
    return Entry(name, title, table, notes_on(analysis, [declared]))


def _texts(analysis: Analysis, new_row_notices: Sequence[Notice]) -> list[tuple[str, list[str]]]:
    found = headline(analysis)
    return [
        (analysis.dataset.title, [found.lead, found.details, analysis.dataset.credit]),
        (tr("Methods"), [methods_paragraph(analysis)]),
        (tr("Notices"), [notice.message for notice in (*analysis.notices, *new_row_notices)]),
    ]


class _Book:
    """Text goes through `write_string` alone: `write` would make a formula of =1+1, or a link of a name."""

    def __init__(self, workbook: Any) -> None:
        self.workbook = workbook
        style = workbook.add_format
        self._heading = style({"bold": True, "font_size": 13})
        self._wrapped = style({"text_wrap": True, "valign": "top"})
        self._link = style({"font_color": "#1f5fbf", "underline": 1, "valign": "top"})
        self._name = style({"num_format": "@"})
        self._share = style({"num_format": "0.0%"})
        self._decimal = style({"num_format": "0.0000"})
        self._scientific = style({"num_format": "0.000E+00"})
        self._right = style({"align": "right"})
        self._name_header = style({"bold": True, "bottom": 1, "num_format": "@"})
        self._number_header = style({"bold": True, "bottom": 1, "num_format": "@", "align": "right"})

    def _sheet(self, name: str, columns: int) -> Any:
        sheet = self.workbook.add_worksheet(name)
        sheet.set_header("&C&A")
        sheet.set_landscape()
        sheet.fit_to_pages(math.ceil(columns / COLUMNS_A_PAGE), 0)
        return sheet

    def _paragraph(self, sheet: Any, row: int, column: int, text: str) -> None:
        sheet.set_row(row, LINE_HEIGHT * math.ceil((text_width(text) + 1) / TEXT_WIDTH) + 3)
        sheet.write_string(row, column, _storable(text), self._wrapped)

    def add_texts(self, texts: Iterable[tuple[str, list[str]]]) -> None:
        sheet, row = self._sheet("Methods", 1), 0
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, TEXT_WIDTH)
        for heading, paragraphs in texts:
            if any(paragraphs):
                sheet.write_string(row, 0, _storable(heading), self._heading)
                for paragraph in filter(None, paragraphs):
                    self._paragraph(sheet, row := row + 1, 0, paragraph)
                row += 2

    def add_contents(self, entries: Sequence[Entry]) -> None:
        sheet = self._sheet("Contents", 3)
        for column, (title, width) in enumerate(
            [(tr("Sheet"), 24), (tr("Table"), 40), (tr("Notes"), TEXT_WIDTH)]
        ):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, title, self._name_header)
        for row, entry in enumerate(entries, 1):
            notes = list(entry.notes)
            if table := entry.table:
                sheet.write_url(row, 0, f"internal:'{entry.name}'!A1", self._link, entry.name)
                notes.insert(0, re.sub(":$", ".", re.sub("：$", "。", table.caption)))
                if table.count > MOST_ROWS:
                    notes.append(
                        tr("The first {shown:,} of {count:,} are listed.", shown=MOST_ROWS, count=table.count)
                    )
            else:
                sheet.write_string(row, 0, MISSING, self._wrapped)
            sheet.write_string(row, 1, entry.title, self._wrapped)
            self._paragraph(sheet, row, 2, " ".join(filter(None, notes)))

    def add_table(self, name: str, table: ResultTable) -> None:
        """The header is the first row and nothing else is on the sheet, so any program reads it as it is."""
        sheet = self._sheet(name, len(table.columns))
        sheet.freeze_panes(1, min(table.names, 1))
        for j, column in enumerate(table.columns):
            checkpoint(j / len(table.columns))
            is_name, values = j < table.names, table.plain_values(j)[:MOST_ROWS]
            sheet.write_string(
                0, j, _storable(column.title), self._name_header if is_name else self._number_header
            )
            texts = [column.title, *(value for value in islice(values, 1000) if isinstance(value, str))]
            sheet.set_column(j, j, min(max(12, *map(text_width, texts)) + 2, 60))
            share = self._share if not is_name and _is_share(column) else None
            for row, value in enumerate(values, 1):
                if not row % 4096:
                    checkpoint(j / len(table.columns))
                if isinstance(value, Real) and math.isfinite(value):
                    sheet.write_number(row, j, value, share or self._digits(value))
                elif isinstance(value, Real) and math.isinf(value):  # Excel has no such number
                    sheet.write_string(row, j, number(float(value)), self._right)
                elif isinstance(value, str):
                    sheet.write_string(row, j, _storable(value), self._name if is_name else self._right)

    def _digits(self, value: Any) -> Any:
        """The format in which a number is shown. The cell keeps all of its digits."""
        if not isinstance(value, float):
            return None
        return self._decimal if value == 0 or 1e-3 <= abs(value) < 1e7 else self._scientific


def _is_share(column: Column) -> bool:
    return column.format(0.5).endswith("%")


def _storable(text: str) -> str:
    """Without the lone surrogates that stand for a file name's undecodable bytes."""
    return text.encode(errors="replace").decode()
