"""Tables with a column for each sample and the classes in a row, as omics and spectroscopy tools write."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ldaviz.data.dataset import UNKNOWN
from ldaviz.data.tables.column_names import LABEL_HINTS, hint
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.parse.cells import NO_LABEL, text_of
from ldaviz.data.tables.parse.column_values import read_column
from ldaviz.data.tables.parse.first_rows import FirstRows, Row, are_units
from ldaviz.data.tables.parse.grid import Grid, without_blank_rows
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_TOP_ROWS = 20
_PEAK_POSITION = re.compile(r"(row |average )?(m/?z|rt|retention.time|mass)(med| ?\(\w+\))?", re.IGNORECASE)


def has_samples_in_columns(first: FirstRows) -> bool:
    """Whether the first column names the rows, and a row holds classes.

    A row of words under a name such as “class” settles it. A row of numbers needs such a name, and a row of
    words without one must stand near the top; either counts only if no column could be the label.
    """
    corner = first.columns[0]
    data = [i for i in first.rows if first.is_data(i)]
    names = [first.text[i].get(corner) for i in data]
    if not data or len(set(names)) <= len(names) / 2:
        return False
    named = [i for i, cells in first.text.items() if _names_a_label(cells.get(corner, ""))]
    if any(first.is_wordy(i) and _holds_classes(first, i) for i in named):
        return True
    if _has_label_column(first, data):
        return False
    above = [i for i in first.rows if i < max(data[:3]) and first.is_wordy(i) and not first.numbers[i]]
    if any(_holds_classes(first, i) and not are_units(first.text[i].values()) for i in above):
        return True
    # A row of numbers stands first or last. Where most rows look like classes, they are ratings or counts,
    # and only a name that leaves no doubt will do.
    if 2 * sum(_holds_classes(first, i) for i in data) > len(data):
        named = [i for i in named if first.text[i][corner].lower() in ("class", "label", "group")]
    return any(i in named and _holds_classes(first, i) for i in (*data[:3], data[-1]))


def _names_a_label(text: str) -> bool:
    return len(text.split()) <= 3 and hint(text) in LABEL_HINTS


def ends_with_classes(grid: Grid) -> bool:
    """Whether the last row, which the first rows may not show, holds words under a name such as “class”."""
    if len(grid.numbers) < 2 or not np.isnan(grid.numbers[-1]).all():
        return False
    name, *cells = (grid.texts(j, np.array([-1]))[0] for j in range(grid.numbers.shape[1]))
    return _names_a_label(name) and _are_classes(name, cells)


def _holds_classes(first: FirstRows, i: int) -> bool:
    name, *cells = map(text_of, first.rows[i][first.columns[0] :] or [""])
    return _are_classes(name, cells)


def _are_classes(name: str, cells: Sequence[str]) -> bool:
    """Whether the cells after a row's name repeat a few values."""
    counts = Counter(cell for cell in cells if cell not in NO_LABEL)
    return 2 * counts.total() > len(cells) and 2 <= len(counts) <= counts.total() / 2 and name not in counts


def _has_label_column(first: FirstRows, data: Sequence[int]) -> bool:
    for j in set(first.columns[1:]) - first.numeric:
        words = [first.text[i][j] for i in data if j in first.text[i]]
        if 2 <= len(set(words)) <= len(words) / 2:
            return True
    # Many such names in a row, as in “group 1”, are classes or samples.
    headers = (cells for i, cells in first.text.items() if i < data[0])
    return any(
        sum(_names_a_label(text) for j, text in cells.items() if j != first.columns[0]) == 1
        for cells in headers
    )


def top_rows(first: FirstRows) -> tuple[list[Row], int]:
    """The rows that describe the samples, without any titles, and the index of the row after them."""
    full = [i for i, cells in first.text.items() if 2 * len(cells) > first.fill][:_TOP_ROWS] or [*first.rows]
    last = max(
        i for i in full if i == full[0] or first.is_wordy(i) or _names_a_label(text_of(first.rows[i][0]))
    )
    rows = [list(row) for i, row in first.rows.items() if full[0] <= i <= last]
    if len(rows[0]) == first.width - 1:  # R leaves out the corner
        rows[0].insert(0, "")
    if any(text_of(cell) for row in rows for cell in row[first.width :]):
        raise DataError(tr("Its rows cannot be split into cells. Choose the separator."))
    return [(row + [""] * first.width)[: first.width] for row in rows], last + 1


def transposed(top: Sequence[Row], body: Grid, header: int, decimal: str) -> tuple[Grid, tuple[str, ...]]:
    """The cells with a row for each sample, and the headings, which column `header` gives.

    The columns before that one are left out, and so are those that describe the features: text, m/z and
    retention time.
    """
    import pandas as pd

    height, width = body.numbers.shape
    if header >= width:
        raise DataError(tr("It has no rows of data."))
    samples = [
        j
        for j in range(header, width)
        if 2 * len(body.strays(j)) <= height
        and not any(_PEAK_POSITION.fullmatch(text_of(row[j])) for row in top[:1])
    ]
    check_size(len(samples), len(top) + height)
    numbers = np.empty((len(samples), len(top) + height), order="F")
    numbers[:, len(top) :] = body.numbers[:, samples].T
    words = {len(top) + i: found for i, found in _words_by_row(body, samples).items()}
    for i, row in enumerate(top):
        numbers[:, i], found = read_column(
            pd.Series([text_of(row[j]) or None for j in samples], dtype=object), decimal
        )
        if found is not None:
            words[i] = found
    headings = [""] * numbers.shape[1]
    if header:
        headings = [text_of(row[header - 1]) for row in top] + body.texts(header - 1, np.arange(height))
    return without_blank_rows(Grid(numbers, words)), tuple(headings)


def _words_by_row(body: Grid, samples: Sequence[int]) -> dict[int, Labels]:
    cells: dict[int, dict[int, str]] = {}
    for k, j in enumerate(samples):
        rows = body.word_rows(j)
        for i, text in zip(rows.tolist(), body.texts(j, rows), strict=True):
            cells.setdefault(i, {})[k] = text
    words = {}
    for i, texts in cells.items():
        codes = np.full(len(samples), UNKNOWN)
        codes[list(texts)] = np.arange(len(texts))
        words[i] = Labels(codes, np.array(list(texts.values()), object))
    return words
