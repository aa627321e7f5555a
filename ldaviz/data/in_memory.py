"""Arrays and data frames from the API's callers."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats
from ldaviz.data.dataset import MAX_FEATURES, Dataset
from ldaviz.data.tables.labels import Labels, encode
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.new_rows import columns_named
from ldaviz.data.tables.options import GUESS, Choices
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.grid import grid_of
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.parse.units import without_units
from ldaviz.data.tables.roles.assemble import Selection, assemble
from ldaviz.data.tables.roles.column_roles import column_roles
from ldaviz.data.tables.roles.reading import Reading, assign_roles
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, name_list


def dataset_from(X: Any, y: Any = None) -> Dataset:
    """X is an array, nested lists or a data frame; y holds the labels, or names a frame's column.

    The data set shares no memory with either, since the caller may change them later.
    """
    if type(X).__name__ == "LazyFrame":
        X = X.collect()
    is_name = y is None or isinstance(y, str | int | np.integer)
    if _is_frame(X):
        dataset = _from_frame(X, y) if is_name else _from_frame_and_labels(X, y)
        return replace(dataset, title=tr("Your data"), origin=None)
    if is_name:
        raise DataError(tr("An array needs its labels: give y, with one label for each row of X."))
    matrix = _matrix(X, copy=True)
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    if matrix.size == 0:
        raise DataError(tr("X is empty."))
    check_size(len(matrix), matrix.shape[1], MAX_FEATURES)
    labels = _labels(y, len(matrix))
    selection = Selection(matrix, range(matrix.shape[1]), _default_names(matrix.shape[1]))
    return assemble(tr("Your data"), selection, labels, _label_name(y))


def feature_matrix(X: Any, features: Sequence[str]) -> Floats:
    """New rows, (n, d), perhaps with NaN. A frame is matched by column name, an array by position."""
    features = tuple(features)
    if hasattr(X, "to_frame") and set(features) <= set(map(str, getattr(X, "index", ())[:MAX_FEATURES])):
        X = X.to_frame().T  # one row of a pandas frame
    if _is_frame(X):
        table = _table(X)
        if features == _default_names(len(features)) and table.finder.named(features[0]) is None:
            matrix = table.grid.numbers  # the fit was to an array, which has no names to match
        else:
            matrix = table.grid.numbers[:, columns_named(table, features)]
    else:
        matrix = _matrix(X)
    if matrix.ndim == 1:
        matrix = matrix[:, None] if len(features) == 1 else matrix[None, :]
    if matrix.shape[1] != len(features):
        message = tr(
            "X needs a column for each of the {needed:,} features ({names}), but it has {found:,}.",
            needed=len(features),
            names=name_list(features),
            found=matrix.shape[1],
        )
        raise DataError(message)
    return matrix


def _is_frame(X: object) -> bool:
    return hasattr(X, "columns") and hasattr(X, "shape")


def _default_names(count: int) -> tuple[str, ...]:
    return tuple(f"x{j + 1}" for j in range(count))


def _label_name(y: object) -> str:
    return text_of(getattr(y, "name", None)) or "class"


def _matrix(X: Any, copy: bool | None = None) -> Floats:
    if hasattr(X, "toarray"):  # a sparse matrix
        check_size(X.shape[0], X.shape[-1])
        X = X.toarray()
    try:
        with warnings.catch_warnings(action="error", category=np.exceptions.ComplexWarning):
            is_masked = type(X).__name__ == "MaskedArray"
            matrix: Floats = X.astype(float).filled(np.nan) if is_masked else np.array(X, float, copy=copy)
    except (TypeError, ValueError, OverflowError, np.exceptions.ComplexWarning) as error:
        raise DataError(tr("X must hold only real numbers, in rows of equal length.")) from error
    if matrix.ndim not in (1, 2):
        raise DataError(tr("X must have rows and columns, but its shape is {shape}.", shape=matrix.shape))
    return matrix


def _labels(y: Any, n_rows: int) -> Labels:
    try:
        array = _label_array(y)
        if array.shape in ((n_rows,), (n_rows, 1)):
            return encode(array.ravel())
    except (TypeError, ValueError) as error:
        raise DataError(tr("Each label in y must be one word or number.")) from error
    message = tr(
        "y needs one label for each of the {rows:,} rows of X, but its shape is {shape}.",
        rows=n_rows,
        shape=array.shape,
    )
    raise DataError(message)


def _label_array(y: Any) -> NDArray[Any]:
    # NumPy would turn the NaN in a list of words into the word "nan".
    if isinstance(y, list | tuple) and str in set(map(type, y)):
        return np.array(y, object)
    return np.asarray(y)


def _table(frame: Any) -> Table:
    import pandas as pd

    if 0 in frame.shape:
        raise DataError(tr("X is empty."))
    check_size(*frame.shape)
    headings = tuple(map(text_of, frame.columns))
    if not isinstance(frame, pd.DataFrame):  # polars, whose own conversion needs pyarrow
        frame = pd.DataFrame({j: _cells(frame[name]) for j, name in enumerate(frame.columns)}, copy=False)
    nominal = {
        j: tuple(map(text_of, dtype.categories))
        for j, dtype in enumerate(frame.dtypes)
        if isinstance(dtype, pd.CategoricalDtype)
    }
    # Columns of several types are copied into one matrix anyway.
    return without_units(
        Table(grid_of(frame.copy(deep=len(set(frame.dtypes)) == 1), "."), headings, nominal=nominal)
    )


def _cells(column: Any) -> NDArray[Any]:
    cells = np.asarray(column)
    return cells if cells.ndim == 1 else np.fromiter(map(str, cells), object)


def _with_index(frame: Any, label: object) -> Any:
    """A named index of words holds ids or classes. One of numbers is no feature, but may be the label."""
    if not hasattr(frame, "iloc"):
        return frame
    levels = [
        k
        for k, name in enumerate(frame.index.names)
        if name is not None
        and name not in frame.columns
        and (name == label or frame.index.get_level_values(k).dtype.kind == "O")
    ]
    return frame.reset_index(levels) if levels else frame


def _from_frame(frame: Any, name: object) -> Dataset:
    if not isinstance(name, int | np.integer):  # a position counts only the columns
        frame = _with_index(frame, name)
    table = _table(frame)
    reading = assign_roles(table, Choices(label=None if name is None else text_of(name)))
    dataset = reading.dataset()
    column = frame.iloc[:, reading.label] if hasattr(frame, "iloc") else frame[frame.columns[reading.label]]
    # Each class as the caller wrote it in one of its rows, and in its usual spelling where there are several.
    some_row = np.empty(len(dataset.classes), np.intp)
    some_row[dataset.y] = dataset.rows.numbers - 1
    cells = _cells(column)
    values = cells[some_row]
    for c, name in enumerate(dataset.classes):
        if isinstance(values[c], str) and values[c] != name and name in cells:
            values[c] = name
    return replace(dataset, class_values=values)


def _from_frame_and_labels(frame: Any, y: Any) -> Dataset:
    table = _table(frame)
    labels = _labels(y, table.n_rows)
    reading = Reading(table, GUESS, column_roles(table, labels, {}), None, labels)
    return reading.labeled_by(labels, _label_name(y))
