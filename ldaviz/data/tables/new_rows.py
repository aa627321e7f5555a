"""Rows to classify, from a second file."""

import os
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ldaviz.core.support.arrays import Ints
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows
from ldaviz.data.tables.options import DETECT, Finder, Format
from ldaviz.data.tables.parse.formats import read_table
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.roles.assemble import Selection, unseen_notices
from ldaviz.data.tables.roles.column_roles import stray_notices
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.reading import Reading, decimal_doubt
from ldaviz.data.tables.roles.spelling import join_spellings
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, Notice, name_list


def read_new_rows(
    path: str | os.PathLike[str], dataset: Dataset, format: Format = DETECT, unused: Collection[int] = ()
) -> tuple[Rows, tuple[Notice, ...]]:
    """The file's rows, gaps and all, with the data set's features, of which it may lack the `unused` ones.
    `y` is UNKNOWN where the file gives no known class."""
    table = read_table(path, format)
    with naming(table.title):
        absent = [
            j for j in unused if any(table.headings) and table.finder.named(dataset.features[j]) is None
        ]
        present = np.delete(np.arange(len(dataset.features)), absent).tolist()
        if any(table.headings):
            features = columns_named(table, tuple(dataset.features[j] for j in present))
            label = table.finder.named(dataset.label)
        else:
            features, label = _by_position(table, dataset)
        if doubt := decimal_doubt(table, features):
            raise DataError(doubt)
        y, unseen = (np.full(table.n_rows, UNKNOWN), ()) if label is None else _classes(table, label, dataset)
        X = np.full((table.n_rows, len(dataset.features)), np.nan, order="F")
        X[:, present] = table.grid.numbers[:, features]
        used = [j for j in present if j not in unused]
        X, coded = without_codes(X, used, dataset.features, usual=dataset.X)
        Selection(X, used, tuple(dataset.features[j] for j in used)).complete()  # refuses a file of gaps
        ids = (j for j, p in enumerate(profiles_of(table)) if p.kind in (Kind.ID, Kind.COUNTER))
        naming_column = next((j for j in ids if j != label and j not in features), None)
        rows = Rows.numbered(X, y)
        if naming_column is not None:
            rows = replace(rows, ids=table.grid.ids(naming_column))
        read = [column for j, column in zip(present, features, strict=True) if j not in unused]
        return rows, table.notices + stray_notices(table, read) + coded + unseen


def columns_named(table: Table, names: tuple[str, ...]) -> list[int]:
    found = [table.finder.named(name) for name in names]
    if missing := [name for name, j in zip(names, found, strict=True) if j is None]:
        raise DataError(tr("These columns are missing: {names}.", names=name_list(missing)))
    return [j for j in found if j is not None]


def _by_position(table: Table, dataset: Dataset) -> tuple[list[int], int | None]:
    """The columns of the first file, with or without its label; or else just the features."""
    width, origin = len(table.columns), dataset.origin
    if isinstance(origin, Reading) and origin.label is not None:
        if any(origin.table.headings):
            raise DataError(
                tr("It needs a header with the names {names}.", names=name_list(dataset.features))
            )
        features, label = columns_named(origin.table, dataset.features), origin.label
        if width == len(origin.roles):
            return features, label
        if width == len(origin.roles) - 1:
            return [j - (j > label) for j in features], None
    if width != len(dataset.features):
        message = tr(
            "It has no header, and its {found:,} columns do not match the {needed:,} features.",
            found=width,
            needed=len(dataset.features),
        )
        raise DataError(message)
    return list(range(width)), None


def _classes(table: Table, label: int, dataset: Dataset) -> tuple[Ints, tuple[Notice, ...]]:
    labels, finder = join_spellings(table.grid.labels(label))[0], Finder(dataset.classes)
    found = [finder.named(name) for name in labels.names]
    y = np.array([UNKNOWN if code is None else code for code in (*found, None)])[labels.codes]
    unseen = [
        name for name, code, n in zip(labels.names, found, labels.counts, strict=True) if code is None and n
    ]
    return y, unseen_notices(unseen)
