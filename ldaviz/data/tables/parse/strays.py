"""Notices about cells that stand among numbers and are none."""

from collections.abc import Sequence

import numpy as np

from ldaviz.core.support.arrays import Ints
from ldaviz.data.tables.parse.cells import ERRORS, NO_NUMBER, is_limit, text_of
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import later_n
from ldaviz.text.notices import Notice


def stray_notices(table: Table, features: Sequence[int]) -> tuple[Notice, ...]:
    """A notice for each kind of stray cell in these columns, with their number and the first of them."""
    places: dict[str, list[tuple[int, Ints]]] = {}
    for j in features:
        if len(rows := table.grid.word_rows(j)):
            words = table.grid.words[j]
            used, inverse = np.unique(words.codes[rows], return_inverse=True)
            codes = np.array([_notice_code(text_of(word)) for word in words.values[used]])
            for code in sorted(set(codes.tolist()) - {""}):
                places.setdefault(code, []).append((j, rows[(codes == code)[inverse]]))
    return tuple(_notice(table, code, found) for code, found in places.items())


def _notice_code(text: str) -> str:
    if text in ERRORS:
        return "cell-error"
    if is_limit(text):
        return "cell-limit"
    return "" if text in NO_NUMBER else "cell-not-number"


def _notice(table: Table, code: str, places: list[tuple[int, Ints]]) -> Notice:
    count = sum(len(rows) for _, rows in places)
    j, rows = min(places, key=lambda place: place[1][0])
    first: dict[str, str | int] = {
        "cell": table.grid.texts(j, rows[:1])[0][:40],
        "row": int(rows[0]) + 1,
        "column": table.columns[j],
    }
    if code == "cell-error":
        text = later_n(
            "“{cell}” in row {row} of “{column}” is a spreadsheet’s error, and counts as missing.",
            "{n:,} cells are a spreadsheet’s errors and count as missing, such as “{cell}” in row {row} of "
            "“{column}”.",
            count,
            **first,
        )
    elif code == "cell-limit":
        text = later_n(
            "“{cell}” in row {row} of “{column}” is beyond a detection limit, and counts as missing. "
            "To use it, put a number in its place.",
            "{n:,} cells are beyond a detection limit and count as missing, such as “{cell}” in row {row} of "
            "“{column}”. Losing them can bias the result: put numbers in their place.",
            count,
            **first,
        )
    else:
        text = later_n(
            "“{cell}” in row {row} of “{column}” is not a number, and counts as missing.",
            "{n:,} cells are not numbers and count as missing, such as “{cell}” in row {row} of “{column}”.",
            count,
            **first,
        )
    return Notice(code, text)
