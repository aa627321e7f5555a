"""A table's cells: one matrix of numbers, and the words of the columns that have any."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.data.dataset import UNKNOWN
from ldaviz.data.tables.labels import Labels, encode, value_name
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.parse.cells import (
    NO_LABEL,
    NO_NUMBER,
    is_number,
    is_region,
    number_in,
    text_of,
)
from ldaviz.data.tables.parse.column_values import read_column

if TYPE_CHECKING:
    import pandas as pd

_MANY_WORDS = 2000
_WHOLE = re.compile(r"[-+]?\d+[.,]0*|[-+]?\d[.,]\d+[eE]\+\d+")  # as programs write whole numbers


@dataclass(frozen=True, eq=False)
class Grid:
    numbers: Floats  # (n, columns), column by column in memory; NaN where a cell holds no number
    words: dict[int, Labels]  # cells as they were written, where that may matter; a value may repeat
    gaps: frozenset[str] = NO_LABEL  # the words that are no class

    def take(self, rows: Mask | slice) -> "Grid":
        numbers = self.numbers[rows] if isinstance(rows, slice) else self.numbers.T.compress(rows, axis=1).T
        words = {j: Labels(w.codes[rows], w.values) for j, w in self.words.items()}
        return replace(self, numbers=numbers, words=words)

    def texts(self, j: int, rows: Ints) -> list[str]:
        """Some cells of a column, as text."""
        texts = ["" if math.isnan(value) else value_name(value) for value in self.numbers[rows, j].tolist()]
        if words := self.words.get(j):
            for k, code in enumerate(words.codes[rows].tolist()):
                if code != UNKNOWN:
                    texts[k] = text_of(words.values[code])
        return texts

    def word_rows(self, j: int) -> Ints:
        """The rows where a column holds a word and no number. The word may stand for a gap."""
        if not (words := self.words.get(j)):
            return np.empty(0, np.intp)
        return np.flatnonzero(np.isnan(self.numbers[:, j]) & (words.codes != UNKNOWN))

    def strays(self, j: int) -> Ints:
        """The rows where a column holds a word, rather than a number or a gap."""
        if len(rows := self.word_rows(j)) == 0:
            return rows
        words = self.words[j]
        is_word = np.array([text_of(value) not in NO_NUMBER for value in words.values], bool)
        return rows.compress(is_word[words.codes[rows]])

    def labels(self, j: int) -> Labels:
        """A column's distinct texts, and which of them each row has."""
        column = self.numbers[:, j]
        if not (words := self.words.get(j)):
            return encode(column)
        names = [text_of(value) for value in words.values]
        gaps = self.gaps
        if all(is_region(name) for name in names if name not in gaps) and set(names) - gaps:
            gaps = gaps - {"NA"}
        codes = words.codes
        if len(rest := np.flatnonzero((codes == UNKNOWN) & ~np.isnan(column))):
            numbers = encode(column[rest])
            codes = codes.copy()
            codes[rest] = numbers.codes + len(names)
            names += numbers.names
        if all(name in gaps or is_number(name) for name in names):
            names = _one_spelling_of_whole_numbers(names)
        merged = encode(np.array([None if name in gaps else name for name in names] + [None], object))
        return Labels(merged.codes[codes], merged.values)

    def ids(self, j: int) -> NDArray[Any]:
        column = self.numbers[:, j]
        if (words := self.words.get(j)) and (words.codes != UNKNOWN).all():
            in_order = np.array_equal(words.codes, np.arange(len(words.values)))
            return words.values if in_order else words.values[words.codes]
        if not words and (np.abs(column) < 2**53).all() and (column == np.rint(column)).all():
            return column.astype(np.int64)
        return np.array(self.texts(j, np.arange(len(column))), object)


def _one_spelling_of_whole_numbers(names: list[str]) -> list[str]:
    """1.0 is the class 1, and is called so unless others, such as 1.1, need their decimals."""
    numbers = [number_in(name.replace(",", ".")) for name in names]
    keys = [value_name(x) if _WHOLE.fullmatch(name) else name for name, x in zip(names, numbers, strict=True)]
    if not any(number % 1 > 0 for number in numbers):
        return keys
    spelling = dict(zip(keys, names, strict=True))
    return [spelling[key] for key in keys]


def grid_of(data_frame: "pd.DataFrame", decimal: str) -> Grid:
    """The cells of a data frame, in which any column may mix numbers and words. The data frame is used up."""
    words = {}
    for j, dtype in enumerate(data_frame.dtypes):
        if dtype.kind not in "fiu":
            numbers, found = read_column(data_frame.iloc[:, j], decimal)
            data_frame.isetitem(j, numbers)
            if found is not None:
                words[j] = found
    matrix = np.asfortranarray(data_frame.to_numpy(np.float64, na_value=np.nan))
    for j in np.flatnonzero((matrix[:10] >= 2**53).any(axis=0)).tolist():
        if data_frame.dtypes.iloc[j].kind in "iu":  # too long for floats, so perhaps ids
            matrix = np.require(matrix, requirements="W")
            matrix[:, j], found = read_column(data_frame.iloc[:, j].astype(str), decimal)
            if found is not None:
                words[j] = found
    return Grid(matrix, words)


def without_blank_rows(grid: Grid) -> Grid:
    middle = grid.numbers.shape[1] // 2  # the outer columns are often text
    blank = np.flatnonzero(np.isnan(grid.numbers[:, [0, middle, -1]]).all(axis=1))
    blank = blank[np.isnan(grid.numbers[blank]).all(axis=1)]
    for j in grid.words:
        if len(blank):
            blank = blank[[not text for text in grid.texts(j, blank)]]
    if len(blank) == 0:
        return grid
    kept = np.ones(len(grid.numbers), bool)
    kept[blank] = False
    return grid.take(kept)


def _packed(words: Labels) -> Labels:
    """Many different words, such as ids, take a quarter of the room that Python's strings need."""
    if len(words.values) > _MANY_WORDS and words.values.dtype == object:
        return Labels(words.codes, words.values.astype(np.dtypes.StringDType()))
    return words


def _joined(pieces: list[NDArray[Any]]) -> NDArray[Any]:
    dtype = next((piece.dtype for piece in pieces if piece.dtype.kind == "T"), np.dtype(object))
    pieces = [piece.astype(str) if piece.dtype.kind in "mM" else piece for piece in pieces]
    return np.concatenate(pieces, dtype=dtype, casting="unsafe")


def stack(parts: Iterable[Grid], most_rows: int, width: int) -> Grid:
    """Parts one below the other. Each is let go as soon as it is copied, which halves the memory."""
    numbers = np.empty((most_rows, width), order="F")
    pieces: dict[int, list[tuple[int, Labels]]] = {}
    n = 0
    for part in parts:
        check_size(n + len(part.numbers), width)
        numbers[n : n + len(part.numbers)] = part.numbers
        for j, piece in part.words.items():
            pieces.setdefault(j, []).append((n, _packed(piece)))
        n += len(part.numbers)
    words = {}
    while pieces:
        j, column = pieces.popitem()
        codes, count = np.full(n, UNKNOWN), 0
        for start, piece in column:
            np.add(
                piece.codes, count, out=codes[start : start + len(piece.codes)], where=piece.codes != UNKNOWN
            )
            count += len(piece.values)
        words[j] = Labels(codes, _joined([piece.values for _, piece in column]))
    return Grid(numbers[:n], words)
