"""What surrounds the data of a file: empty columns at the sides, totals and footnotes below."""

import re
from dataclasses import replace

import numpy as np

from ldaviz.data.dataset import MAX_CLASSES
from ldaviz.data.tables.parse.cells import NO_NUMBER
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import later_n, tr
from ldaviz.text.notices import DataError, Notice

_TOTAL = re.compile(
    r"(grand |column |overall )?(totals?|totale|sums?|summe|somme|suma|gesamt|means?|averages?|avg|mittelwert"
    r"|moyenne|合计|总计|平均值?|均值|итого)\W*( ?\(.*\))?",
    re.IGNORECASE,
)
_FOOT_ROWS = 12


def trimmed(table: Table) -> Table:
    if table.n_rows == 0:
        raise DataError(tr("It has no rows of data."))
    grid = table.grid
    grid = _without_subtotals(grid.take(slice(_end_of_data(grid))))
    if dropped := table.n_rows - len(grid.numbers):
        text = later_n(
            "{n:,} row is a total or a note, and is left out.",
            "{n:,} rows are totals or notes, and are left out.",
            dropped,
        )
        table = replace(table, notices=(*table.notices, Notice("rows-summary", text)))

    def is_used(j: int) -> bool:
        has_words = j in grid.words and any(str(value).strip() for value in grid.words[j].values)
        return bool(table.headings[j]) or has_words or not np.isnan(grid.numbers[:, j]).all()

    columns = range(len(table.headings))
    left = next(filter(is_used, columns), 0)
    right = next(filter(is_used, reversed(columns)), 0) + 1
    words = {j - left: words for j, words in grid.words.items() if left <= j < right}
    return replace(
        table,
        grid=Grid(grid.numbers[:, left:right], words),
        headings=table.headings[left:right],
        doubts={j - left: cell for j, cell in table.doubts.items()},
    )


def _without_subtotals(grid: Grid) -> Grid:
    """A spreadsheet puts one row “rose Total” under the rows of “rose”."""
    for words in grid.words.values():
        if len(words.values) > 2 * MAX_CLASSES:
            continue
        names = {str(value).lower(): code for code, value in enumerate(words.values)}
        codes = [code for name, code in names.items() if name.endswith(" total") and name[:-6] in names]
        if len(codes) > 1 and (words.counts[codes] == 1).all():
            return grid.take(~np.isin(words.codes, codes))
    return grid


def _end_of_data(grid: Grid) -> int:
    n = len(grid.numbers)
    foot = np.arange(max(2, n - _FOOT_ROWS), n)
    above = np.arange(max(0, n - 200), n)
    texts = {j: grid.texts(j, above) for j in sorted(grid.words)[:40]}

    def new_words(i: int) -> list[str] | None:
        """None if the row repeats a word, as a row of a class does."""
        cells = [(column[i - n], column) for j, column in texts.items() if np.isnan(grid.numbers[i, j])]
        if any(text not in NO_NUMBER and column.count(text) > 1 for text, column in cells):
            return None
        return [text for text, _ in cells if text]

    end = n
    for i in foot[::-1].tolist():
        words = new_words(i)
        if words is None:
            break
        is_note = end == i + 1 and words and np.isnan(grid.numbers[i]).all()
        if is_note or any(map(_TOTAL.fullmatch, words)) or (end == i + 1 and _is_sum(grid, i)):
            end = i
    return end if np.isfinite(grid.numbers[: min(end, 200)]).any() else n


def _is_sum(grid: Grid, i: int) -> bool:
    """Whether row i adds up the rows above it, in most of the columns where it has a number."""
    columns = np.flatnonzero(np.isfinite(grid.numbers[i]) & (grid.numbers[i] != 0))[:8]
    with np.errstate(all="ignore"):
        if (
            i < 5
            or (np.abs(grid.numbers[:i][-200:, columns]) >= np.abs(grid.numbers[i, columns])).any(0).all()
        ):
            return False
        sums = [np.nansum(grid.numbers[:i, j]) for j in columns]
        matches = np.isclose(sums, grid.numbers[i, columns], rtol=1e-4, atol=0).sum()
    return bool(matches >= 2 and 2 * matches > len(columns))
