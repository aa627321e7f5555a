"""How a table is laid out, judged from the first rows of its file or sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ldaviz.data.tables.column_names import Hint, hint
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.cells import (
    BLANK,
    find_decimal,
    is_long_code,
    is_padded,
    is_region,
    number_in,
    text_of,
)
from ldaviz.data.tables.parse.first_rows import FirstRows, Row
from ldaviz.data.tables.parse.transposed import has_samples_in_columns, top_rows
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_FEW_CODES = 12


@dataclass(frozen=True)
class Layout:
    header: int  # the row of names (the column, if transposed) from 1; 0 if there is none
    start: int  # the index of the first row of data
    headings: tuple[str, ...]  # one a column, blank where the file gives none
    numeric: frozenset[int]  # columns seen to hold numbers
    as_typed: frozenset[int]  # columns to read as text, since their spelling may matter
    gaps: frozenset[str]  # cells that are surely missing, whichever column they are in
    decimal: str
    doubts: dict[int, str]  # column → a cell such as 1,234 that nothing in the file settles
    top: Sequence[Row] | None = None  # if the samples are in columns, the rows before `start`


def find_layout(rows: Sequence[Row], format: Format) -> Layout:
    first = FirstRows(rows)
    if not first.rows:
        raise DataError(tr("It is empty."))
    transpose = format.transpose
    if transpose is None:
        transpose = format.header is None and has_samples_in_columns(first)
    top = None
    if transpose:
        top, start = top_rows(first)
        header = first.columns[0] + 1 if format.header is None else format.header
        headings = [""] * first.width
    else:
        header, start, headings = _header(first, format.header)
    check_size(0, len(headings))
    body = [i for i in first.rows if i >= start]
    numbers = {j: [rows[i][j] for i in body if j in first.numbers[i]] for j in first.numeric}
    decimal, doubts = (format.decimal, {}) if format.decimal else find_decimal(numbers, format.separator)
    textual = {j for j in first.columns if j < len(headings)} - first.numeric
    words = ({first.text[i][j] for i in body if j in first.text[i]} for j in textual)
    has_regions = any(column and all(map(is_region, column)) for column in words)
    outer = (min(numbers, default=0), max(numbers, default=0))
    coded = {
        j
        for j, cells in numbers.items()
        if j < len(headings) and _may_be_codes([*map(text_of, cells)], headings[j], j in outer, decimal)
    }
    gaps = BLANK - {"NA"} if has_regions else BLANK
    return Layout(
        header,
        start,
        tuple(headings),
        frozenset(numbers),
        frozenset(textual | coded),
        gaps,
        decimal,
        doubts,
        top,
    )


def _header(first: FirstRows, chosen: int | None) -> tuple[int, int, list[str]]:
    """The header's row from 1, the index of the first row of data, and the headings."""
    if chosen and chosen - 1 not in first.rows:
        raise DataError(tr("Row {row} is empty, so it cannot be the header.", row=chosen))
    index = first.find_header() if chosen is None else chosen - 1
    if index is None or index < 0:
        return 0, first.find_start(None), [""] * first.width
    start = first.find_start(index)
    return index + 1, start, first.headings(index, start, is_guess=chosen is None)


def _may_be_codes(texts: Sequence[str], heading: str, is_outer: bool, decimal: str) -> bool:
    """Whether a column that begins with these numbers may name classes, groups or rows.

    Then 1.10 must stay apart from 1.1, and 01 from 1. Reading every column as text would be much slower.
    """
    counts = Counter(texts)
    numbers = {number_in(text, decimal) for text in counts}
    if len(numbers) < len(counts) or any(is_padded(text) or is_long_code(text) for text in counts):
        return True
    if hint(heading) not in (Hint.NONE, Hint.MEASURE) and 2 * len(counts) <= len(texts):
        return True
    return len(counts) <= _FEW_CODES and (is_outer or not all(number.is_integer() for number in numbers))
