"""A column of cells as numbers, and as the text that was typed."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats
from ldaviz.data.dataset import MAX_CLASSES
from ldaviz.data.tables.labels import Labels, value_name
from ldaviz.data.tables.parse.cells import (
    decimal_mark,
    is_long_code,
    is_number,
    is_padded,
    number_in,
    text_of,
)

if TYPE_CHECKING:
    import pandas as pd


def read_column(column: "pd.Series[Any]", decimal: str) -> tuple[Floats, Labels | None]:
    """Each cell's number or NaN, and the cells as they were typed, unless the numbers say it all."""
    try:
        codes, distinct = column.factorize()
    except TypeError:  # cells that are lists, or a workbook's errors
        codes, distinct = column.map(_hashable).factorize()
    typed = Labels(codes, np.asarray(distinct))
    values = _numbers_in(typed.values, decimal)
    if not _spelling_matters(typed.values, values):
        typed = typed.only(np.flatnonzero(np.isnan(values)))
    return np.append(values, np.nan)[codes], typed if len(typed.values) else None


def _hashable(cell: object) -> object:
    return cell if isinstance(cell, Hashable) and not isinstance(cell, tuple) else str(cell)


def _numbers_in(cells: NDArray[Any], decimal: str) -> Floats:
    sample = cells[:: 1 + len(cells) // 100]
    texts = [cell.strip() for cell in sample.tolist() if isinstance(cell, str)]
    is_text = len(cells) > 1000 and not any(map(is_number, sample[::3]))
    if cells.dtype.kind in "mM" or is_text or 2 * sum(map(is_long_code, texts)) > len(sample):
        return np.full(len(cells), np.nan)  # times, names, free text or ids
    # A column keeps its own mark, unless only a stray cell shows it.
    if decimal_mark(sample[::2]) == (own := decimal_mark(sample[1::2])) and own:
        decimal = own
    values = np.array([number_in(cell, decimal) for cell in cells.tolist()], np.float64)
    if any("%" in text for text in texts):
        _keep_one_scale(cells, values)
    return values


def _keep_one_scale(cells: NDArray[Any], values: Floats) -> None:
    """Beside 8.7%, a bare 9.1 may have lost its sign. Cells of the rarer kind stop being numbers."""
    has_sign = np.array(["%" in str(cell) for cell in cells.tolist()])
    signed, bare = has_sign & (np.abs(values) > 0), ~has_sign & (np.abs(values) > 1)
    values[bare if signed.sum() >= bare.sum() else signed] = np.nan


def _spelling_matters(cells: NDArray[Any], values: Floats) -> bool:
    """Whether the numbers may be classes or ids, and were typed otherwise than they would be shown."""
    has_number = ~np.isnan(values)
    cells, values = cells[has_number], values[has_number]
    if len(values) <= MAX_CLASSES:
        return any(text_of(cell) != value_name(value) for cell, value in zip(cells, values, strict=True))
    return len(np.unique(values)) < len(values) or any(is_padded(str(cell)) for cell in cells.tolist())
