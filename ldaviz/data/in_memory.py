"""Arrays and data frames from the API's callers."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats
from ldaviz.data.dataset import MAX_FEATURES, Dataset, Rows
from ldaviz.data.tables.labels import Labels, encode, value_name
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.new_rows import matched_features, source_columns
from ldaviz.data.tables.options import NONE, Choices
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.grid import grid_of
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.parse.units import without_units
from ldaviz.data.tables.roles.assemble import Selection, assemble
from ldaviz.data.tables.roles.categories import Categories
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.data.tables.roles.reading import Reading, assign_roles
from ldaviz.data.tables.roles.subjects import group_notices
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, name_list


def dataset_from(X: Any, y: Any = None, groups: Any = None, keep_codes: bool = False) -> Dataset:
    """X is an array, nested lists or a data frame. y and groups each hold a value for every row, or name a
    column. The data set shares no memory with them, since the caller may change them later."""
    if type(X).__name__ == "LazyFrame":
        X = X.collect()
    if _is_data_frame(X):
        group = (None if groups is None else text_of(groups)) if names_a_column(groups) else NONE
        choices = Choices(group=group, keep_codes=keep_codes)
        dataset = replace(_from_data_frame(X, y, choices), title=tr("Your data"), origin=None)
    else:
        X = _matrix(X, copy=True)
        dataset = _from_matrix(X[:, None] if X.ndim == 1 else X, y, keep_codes)
        if names_a_column(groups) and groups not in (None, NONE):
            raise DataError(tr("An array has no column names. Give groups with one value for each row of X."))
    return dataset if names_a_column(groups) else with_groups(dataset, _aligned(groups, X, "groups"), len(X))


def names_a_column(given: object) -> bool:
    """Whether y or groups is a column's name, or left to be guessed, rather than the values themselves."""
    return given is None or isinstance(given, str | int | np.integer)


def with_groups(dataset: Dataset, groups: Any, n_source_rows: int | None = None) -> Dataset:
    """`groups` is None, or has a value for each fitted row; or for each of `n_source_rows`, if given."""
    name, codes = None, None
    if groups is not None:
        name = text_of(getattr(groups, "name", None)) or "groups"
        codes = _labels(groups, n_source_rows or len(dataset.rows), "groups").codes

    def grouped(rows: Rows) -> Rows:
        if codes is None or n_source_rows is None:
            return replace(rows, groups=codes if rows is dataset.rows else None)
        return replace(rows, groups=codes[rows.numbers - 1])

    incomplete = dataset.incomplete and grouped(dataset.incomplete)
    dataset = replace(dataset, rows=grouped(dataset.rows), incomplete=incomplete, group=name)
    others = (notice for notice in dataset.notices if notice.code != "column-group")
    return replace(dataset, notices=(*group_notices(dataset), *others))


def _from_matrix(matrix: Floats, y: Any, keep_codes: bool) -> Dataset:
    if names_a_column(y):
        raise DataError(tr("An array needs its labels: give y, with one label for each row of X."))
    if matrix.size == 0:
        raise DataError(tr("X is empty."))
    n, d = matrix.shape
    check_size(n, d, MAX_FEATURES)
    labels, names = _labels(y, n), _default_names(d)
    matrix, coded = (matrix, ()) if keep_codes else without_codes(matrix, range(d), names)
    dataset = assemble(tr("Your data"), Selection(matrix, range(d), names), labels, _label_name(y))
    return replace(dataset, notices=coded + dataset.notices)


def feature_matrix(X: Any, features: Sequence[str], categories: Categories | None = None) -> Floats:
    """New rows, (n, d), perhaps with NaN. A data frame is matched by column name, an array by position."""
    features, categories = tuple(features), categories or {}
    columns = set(source_columns(features, categories))
    if hasattr(X, "to_frame") and columns <= set(map(str, getattr(X, "index", ())[:MAX_FEATURES])):
        X = X.to_frame().T  # one row of a data frame
    if _is_data_frame(X):
        table = _table(X)
        if features == _default_names(len(features)) and table.finder.named(features[0]) is None:
            matrix = table.grid.numbers  # the fit was to an array, which has no names to match
        else:
            matrix, _, unseen = matched_features(table, features, categories)
            if unseen:
                raise DataError(unseen[0].message)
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


def _is_data_frame(X: object) -> bool:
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


def _aligned(values: Any, X: Any, argument: str) -> Any:
    """A pandas series in the order of a data frame's rows. An index of 0, 1, 2, … may only be a default, so
    beside any other it leaves open whether rows match by position or by index."""
    if not (hasattr(values, "iloc") and hasattr(X, "iloc")) or values.index.equals(X.index):
        return values
    indexes = (values.index, X.index)
    is_default = any(np.array_equal(index, np.arange(len(index))) for index in indexes)
    if not is_default and all(index.is_unique for index in indexes) and X.index.isin(values.index).all():
        return values.loc[X.index]
    message = tr(
        "{argument} and X have different indexes. Pass {argument}.loc[X.index] to match the rows by index, "
        "or {argument}.to_numpy() to match them by position.",
        argument=argument,
    )
    raise DataError(message)


def _labels(values: Any, n_rows: int, argument: str = "y") -> Labels:
    try:
        array = _label_array(values)
        if array.shape in ((n_rows,), (n_rows, 1)):
            labels = encode(array.ravel())
            declared = getattr(getattr(values, "dtype", None), "categories", None)
            return labels if declared is None else labels.in_order(list(map(value_name, declared)))
    except (TypeError, ValueError) as error:
        raise DataError(
            tr("Each value in {argument} must be one word or number.", argument=argument)
        ) from error
    message = tr(
        "{argument} needs one value for each of the {rows:,} rows of X, but its shape is {shape}.",
        argument=argument,
        rows=n_rows,
        shape=array.shape,
    )
    raise DataError(message)


def _label_array(y: Any) -> NDArray[Any]:
    # NumPy would turn the NaN in a list of words into the word "nan".
    if isinstance(y, list | tuple) and str in set(map(type, y)):
        return np.array(y, object)
    return np.asarray(y)


def _table(data_frame: Any) -> Table:
    import pandas as pd

    if 0 in data_frame.shape:
        raise DataError(tr("X is empty."))
    check_size(*data_frame.shape)
    headings = tuple(map(text_of, data_frame.columns))
    if not isinstance(data_frame, pd.DataFrame):  # polars, whose own conversion needs pyarrow
        data_frame = pd.DataFrame(
            {j: _cells(data_frame[name]) for j, name in enumerate(data_frame.columns)}, copy=False
        )
    nominal = {
        j: tuple(map(text_of, dtype.categories))
        for j, dtype in enumerate(data_frame.dtypes)
        if isinstance(dtype, pd.CategoricalDtype)
    }
    # Columns of several types are copied into one matrix anyway.
    cells = data_frame.copy(deep=len(set(data_frame.dtypes)) == 1)
    return without_units(Table(grid_of(cells, "."), headings, nominal=nominal))


def _cells(column: Any) -> NDArray[Any]:
    cells = np.asarray(column)
    return cells if cells.ndim == 1 else np.fromiter(map(str, cells), object)


def _with_index(data_frame: Any, named: Sequence[object], words: bool) -> Any:
    """With the `named` levels of its index as columns, and perhaps those that hold words."""
    if not hasattr(data_frame, "iloc"):
        return data_frame
    levels = [
        k
        for k, name in enumerate(data_frame.index.names)
        if name is not None
        and name not in data_frame.columns
        and (name in named or (words and data_frame.index.get_level_values(k).dtype.kind == "O"))
    ]
    return data_frame.reset_index(levels) if levels else data_frame


def _from_data_frame(data_frame: Any, y: Any, choices: Choices) -> Dataset:
    if not names_a_column(y):
        y = _aligned(y, data_frame, "y")
        table = _table(_with_index(data_frame, [choices.group], words=False))
        return Reading(table, choices, (_label_name(y), _labels(y, table.n_rows))).dataset()
    if not isinstance(y, int | np.integer):  # a position counts only the columns
        data_frame = _with_index(data_frame, [y, choices.group], words=True)
    reading = assign_roles(_table(data_frame), replace(choices, label=None if y is None else text_of(y)))
    dataset = reading.dataset()
    j, *crossed = reading.label_columns
    if crossed:
        return dataset
    column = data_frame.iloc[:, j] if hasattr(data_frame, "iloc") else data_frame[data_frame.columns[j]]
    # Each class as the caller wrote it in one of its rows, and in its usual spelling where there are several.
    some_row = np.empty(len(dataset.classes), np.intp)
    some_row[dataset.y] = dataset.rows.numbers - 1
    cells = _cells(column)
    values = cells[some_row]
    for c, name in enumerate(dataset.classes):
        if isinstance(values[c], str) and values[c] != name and name in cells:
            values[c] = name
    return replace(dataset, class_values=values)
