"""Excel and OpenDocument workbooks, read by calamine."""

import math
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.limits import MAX_SHEET_CELLS, MAX_UNPACKED
from ldaviz.data.tables.options import DETECT, Finder, Format
from ldaviz.data.tables.parse.first_rows import SAMPLE_ROWS
from ldaviz.data.tables.parse.grid import Grid, grid_of, stack, without_blank_rows
from ldaviz.data.tables.parse.layout import Layout, find_layout
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.parse.tidy import tidy_table
from ldaviz.text.i18n import later, mark, tr
from ldaviz.text.notices import DataError, Notice, name_list

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

ZIP = b"PK\x03\x04"
SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")
OPTIONS = ("sheet", "header", "decimal", "transpose")
_USABLE, _FULL = 8, 20  # of `_fullness`


def read_workbook(path: Path, format: Format) -> Table:
    from python_calamine import CalamineWorkbook, PasswordError

    format.allow_only(OPTIONS, tr("a workbook"))
    with path.open("rb") as file:  # as a stream, so that its content decides its kind and not its name
        try:
            if file.read(4) == ZIP:
                _check_unpacked_size(file)
            file.seek(0)
            # From a stream, calamine would not say why it refuses an OpenDocument file.
            with CalamineWorkbook.from_object(path if path.suffix == ".ods" else file) as book:
                sheets = tuple(book.sheet_names)
                sheet, notices = _choose_sheet(book, format.sheet)
        except PasswordError:
            raise DataError(tr("The workbook is locked. Save a copy without a password.")) from None
        except DataError:
            raise
        except BaseException as error:
            # Damage shows as errors of many kinds, and a panic in Rust is not even an Exception.
            if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
                raise
            if "Cell limit" in str(error):
                message = tr(
                    "A sheet spans more than {limit:,} cells, which is the limit.", limit=MAX_SHEET_CELLS
                )
                raise DataError(message) from error
            raise DataError(tr("It is damaged, cut short, or not a workbook.")) from error
    height = sheet.total_height + 1
    layout = find_layout(list(islice(_rows(sheet), SAMPLE_ROWS + min(format.header or 0, height))), format)
    grid = stack(_parts(sheet, layout, height), height, len(layout.headings))
    table = tidy_table(grid, layout, replace(format, sheet=sheet.name), OPTIONS)
    return replace(table, sheets=sheets, notices=notices + table.notices)


def _check_unpacked_size(file: IO[bytes]) -> None:
    if sum(item.file_size for item in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED:
        message = tr(
            "The workbook unpacks to more than {limit:,} MB, which is the limit. Save the sheet as CSV.",
            limit=MAX_UNPACKED // 10**6,
        )
        raise DataError(message)


def _choose_sheet(book: "CalamineWorkbook", wanted: str | None) -> tuple["CalamineSheet", tuple[Notice, ...]]:
    """The first visible sheet with a table of numbers, or else the fullest."""
    from python_calamine import MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    def load(index: int) -> "CalamineSheet":
        checkpoint()
        try:
            return book.get_sheet_by_index(index, load_merged_cells=True)
        except MergedCellsNotSupported:  # in OpenDocument
            return book.get_sheet_by_index(index, load_merged_cells=False)

    if wanted is not None:
        refusal = mark("There is no sheet “{name}”. The sheets are {names}.")
        return load(Finder(book.sheet_names).position(wanted, refusal)), ()
    visible = [
        index
        for index, about in enumerate(book.sheets_metadata)
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    best, most, usable = None, -1, 0
    for index in visible:
        sheet = load(index)
        fullness = _fullness(sheet)
        usable += fullness >= _USABLE
        if fullness > most:
            best, most = sheet, fullness
        if most == _FULL and usable > 1:
            break
    if best is None or usable < 2:
        return best or load(0), ()
    text = later(
        "The workbook has several tables. Sheet “{name}” is read; you can choose {names} instead.",
        name=best.name,
        names=name_list([name for index in visible if (name := book.sheet_names[index]) != best.name]),
    )
    return best, (Notice("column-sheet", text),)


def _fullness(sheet: "CalamineSheet") -> int:
    """Rises with the rows and columns of numbers, up to what any real table has."""
    rows = list(islice(_rows(sheet), 60))
    try:
        layout = find_layout(rows, DETECT)
    except DataError:
        return 0
    height, width = len(rows) - layout.start, len(layout.numeric)
    if layout.top is not None:
        height, width = width, height
    return max(1, min(10, height) * min(2, width))


def _rows(sheet: "CalamineSheet") -> Iterator[list[Any]]:
    """From the sheet's first row. A cell merged down over several rows counts in each."""
    from python_calamine import CalamineError

    if sheet.start is None:
        return
    try:
        merged = sheet.merged_cell_ranges or []
    except CalamineError:  # not known for OpenDocument
        merged = []
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, right) in merged:
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            starts.setdefault(top, []).append((left - sheet.start[1], bottom))
    running: list[tuple[int, int, Any]] = []
    for i, row in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True)):
        if running or i in starts:
            running = [run for run in running if run[1] >= i] + [
                (j, end, row[j]) for j, end in starts.get(i, ())
            ]
            for j, _, value in running:
                row[j] = value
        yield row


def _parts(sheet: "CalamineSheet", layout: Layout, height: int) -> Iterator[Grid]:
    import pandas as pd

    rows = islice(_rows(sheet), layout.start, None)
    done = 0
    while block := list(islice(rows, max(50, 100_000 // sheet.width))):
        checkpoint(done / height)
        done += len(block)
        # With NaN for None, empty columns count as numbers, which are far quicker than words.
        filled = (row for row in block if row.count(None) < len(row))
        if cells := [[math.nan if cell is None else cell for cell in row] for row in filled]:
            yield without_blank_rows(grid_of(pd.DataFrame(cells), layout.decimal))
