"""Columns of categories: as a label, crossed into one label, or as features that are 1 or 0."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.data.dataset import MAX_FEATURES, UNKNOWN
from ldaviz.data.tables.labels import CROSS, Labels
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.assemble import Selection
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.spelling import join_spellings
from ldaviz.text.notices import Notice

Categories = Mapping[str, tuple[str, ...]]  # a column's name → its categories, of which the first is the base


def labels_in(table: Table, columns: Sequence[int]) -> tuple[Labels, tuple[Notice, ...]]:
    """Each row's category in one column, or its combination of those in several."""
    found = []
    notices: tuple[Notice, ...] = ()
    for j in columns:
        labels, spellings = join_spellings(table.grid.labels(j))
        found.append(labels.in_order(table.nominal[j]) if j in table.nominal else labels)
        notices += spellings
    return reduce(Labels.crossed, found), notices


def label_columns(table: Table, label: str) -> list[int] | None:
    """The column of this name, or the columns of a name such as “species × sex”."""
    parts = label.split(CROSS)
    for count in range(len(parts), 0, -1):  # a column's own name may have the sign too
        if (j := table.finder.named(CROSS.join(parts[:count]))) is not None:
            if count == len(parts):
                return [j]
            if rest := label_columns(table, CROSS.join(parts[count:])):
                return [j, *rest]
    return None


def selected(
    table: Table, numbers: Floats, features: Sequence[int], carried: Mapping[str, NDArray[Any]]
) -> tuple[Selection, Categories]:
    """These columns as features, with indicators in place of each column of categories."""
    profiles = profiles_of(table)
    coded = {j: labels_in(table, [j])[0].in_order() for j in features if profiles[j].kind is Kind.CATEGORY}
    names: list[str] = []
    for j in features:
        names += indicator_names(table.columns[j], coded[j].names) if j in coded else [table.columns[j]]
    check_size(table.n_rows, len(names), MAX_FEATURES)
    if not coded:
        return Selection(numbers, features, tuple(names), carried), {}
    parts = [
        indicators(coded[j].codes, len(coded[j].values)) if j in coded else numbers[:, [j]] for j in features
    ]
    categories = {table.columns[j]: labels.names for j, labels in coded.items()}
    return Selection(np.hstack(parts), range(len(names)), tuple(names), carried), categories


def indicator_names(column: str, categories: Sequence[str]) -> list[str]:
    return [f"{column}={category}" for category in categories[1:]]


def indicators(codes: Ints, count: int) -> Floats:
    """(n, count − 1): whether each row has each category but the first; NaN for a row that has none."""
    return np.where(codes[:, None] == UNKNOWN, np.nan, codes[:, None] == np.arange(1, count))
