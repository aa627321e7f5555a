"""Columns with the unit typed beside each number, as in 39.1 mm."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.parse.cells import NO_NUMBER, find_decimal, number_in, text_of, unit_of
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.data.tables.parse.table import Table

MOST_LEVELS = 10  # so few, as with doses of 5 mg and 10 mg, are more likely classes


def without_units(table: Table, decimal: str | None = None) -> Table:
    """`decimal` is the user's choice of mark. A cell in another unit stays a word: nothing is converted."""
    for j, words in table.grid.words.items():
        if unit := _common_unit(words):
            table = _as_numbers(table, j, unit, decimal)
    return table


def _common_unit(words: Labels) -> str | None:
    sample = {text_of(value) for value in words.values[:: 1 + len(words.values) // 100]} - NO_NUMBER
    units = Counter(filter(None, map(unit_of, sample)))
    return next((unit for unit, count in units.items() if count > max(MOST_LEVELS, 0.8 * len(sample))), None)


def _as_numbers(table: Table, j: int, unit: str, decimal: str | None) -> Table:
    words = table.grid.words[j]
    bare = [text_of(value).removesuffix(unit).rstrip() for value in words.values.tolist()]
    mark, doubts = (decimal, {}) if decimal else find_decimal({j: [*bare[:200]]}, table.format.separator)
    values = np.array([*(number_in(text, mark) for text in bare), np.nan])
    numbers = np.require(table.grid.numbers, requirements="W")
    np.copyto(numbers[:, j], values[words.codes], where=np.isnan(numbers[:, j]))
    others = words.only(np.flatnonzero(np.isnan(values[:-1])))
    grid = Grid(numbers, {**table.grid.words, j: others})
    return replace(table, grid=grid, doubts={**table.doubts, **doubts})
