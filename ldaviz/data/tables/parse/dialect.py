"""How lines split into cells: the separator and the quotation marks."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ldaviz.data.tables.options import BLANKS, SEPARATORS
from ldaviz.data.tables.parse.cells import NO_NUMBER, is_number, unit_of
from ldaviz.data.tables.parse.first_rows import probed, usual_width
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


def _reader(lines: Iterable[str], separator: str) -> Any:
    if separator == BLANKS:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def split_rows(lines: Iterable[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the number of the line on which each ends."""
    reader = _reader((line.replace('"', "") if line.startswith("# ") else line for line in lines), separator)
    rows, ends = [], []
    try:
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        raise DataError(tr("A cell is too long. A quotation mark may be missing.")) from None
    return rows, ends


def find_separator(lines: list[str]) -> str:
    """The one that gives rows of equal length, with numbers in them."""
    if lines and (declared := re.fullmatch(r'"?sep=([,;|\t: ])"?\s*', lines[0])):  # a line for Excel
        return declared[1]
    lines = [line for line in lines if line.strip() and line[0] != "#"] or lines

    def score(separator: str) -> float:
        if not any(separator in line or (separator == BLANKS and "\t" in line) for line in lines):
            return 0
        try:
            rows = list(_reader(without_stray_quotes(lines, separator), separator))
        except csv.Error:
            return 0
        if (width := usual_width(rows)) < 2:
            return 0
        full = [row for row in rows if len(row) == width]
        columns = probed(width)
        cells = [row[j] for row in full[-20:] for j in columns if row[j].strip() not in NO_NUMBER]
        numeric = sum(is_number(cell) or bool(unit_of(cell)) for cell in cells) / max(1, len(cells))
        # Blanks also stand inside names, so they must fit clearly better.
        return len(full) / len(lines) * (0.3 + numeric) * (0.8 if separator == BLANKS else 1)

    scores = {separator: score(separator) for separator in SEPARATORS.values()}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def without_stray_quotes(lines: Sequence[str], separator: str) -> list[str]:
    """The lines without the quotation marks that would swallow the rows after them.

    A mark is stray if it opens a cell that its line does not close, although the next line is a row too.
    """
    mended = list(lines)
    is_open = False
    for i, line in enumerate(lines):
        if '"' not in line or line.startswith("# "):
            continue
        if is_open:
            is_open = _open_quote('"' + line, separator) is not None
        elif _open_quote(line, separator) is not None:
            following = next((other for other in lines[i + 1 : i + 9] if other.strip()), "")
            if _is_another_row(following, line, separator):
                mended[i] = _unopened(line, separator)
            else:
                is_open = True
    return mended


def _is_another_row(following: str, line: str, separator: str) -> bool:
    """Whether the following line is too like a row to be the rest of a quoted cell."""
    row, other = (split_rows([_unopened(each, separator)], separator)[0][0] for each in (line, following))
    shared = sum(is_number(a) and is_number(b) for a, b in zip(row, other, strict=False))
    if '"' in following:
        return len(row) == len(other) and shared > 0
    if len(row) != len(other):
        return shared > 1
    return shared > 0 or 2 * sum(map(is_number, other)) >= len(other) > 1  # the latter, under a header


def _open_quote(line: str, separator: str) -> int | None:
    """The position of a quotation mark that begins a cell and is not closed."""
    marks = re.escape(" \t" if separator == BLANKS else separator)
    for quoted in re.finditer(rf'(?<![^{marks}]) *(")(?:[^"]|"")*+("?)', line):
        if not quoted[2]:
            return quoted.start(1)
    return None


def _unopened(line: str, separator: str) -> str:
    at = _open_quote(line, separator)
    return line if at is None else line[:at] + line[at + 1 :]
