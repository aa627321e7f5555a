"""Rows to classify, from a second file."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.blocks import row_hashes
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.options import DETECT, Finder, Format
from ldaviz.data.tables.parse.formats import read_table
from ldaviz.data.tables.parse.strays import stray_notices
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.roles.assemble import Selection, unseen_notices
from ldaviz.data.tables.roles.categories import (
    Categories,
    indicator_names,
    indicators,
    label_columns,
    labels_in,
)
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.reading import Reading
from ldaviz.text.i18n import later, tr
from ldaviz.text.notices import DataError, Notice, name_list


class Matched(NamedTuple):
    X: Floats  # (n, d), with gaps
    numeric: dict[int, int]  # feature → the table's column, for those that are read as numbers
    unseen: tuple[Notice, ...]  # about categories that the fit has not seen


def read_new_rows(
    path: str | os.PathLike[str], dataset: Dataset, format: Format = DETECT, unused: Collection[int] = ()
) -> tuple[Rows, tuple[Notice, ...]]:
    """The file's rows, gaps and all, with the data set's features, of which it may lack the `unused` ones.
    `y` is UNKNOWN where the file gives no known class."""
    table = read_table(path, format)
    fitted = dataset.origin.table.format if isinstance(dataset.origin, Reading) else DETECT
    if fitted.transpose and format == DETECT and set(dataset.features).isdisjoint(table.columns):
        # With no row of classes, nothing else shows that its samples are in columns.
        table = read_table(path, Format(header=fitted.header, transpose=True))
    with naming(table.title):
        if not any(table.headings):
            table = replace(table, headings=_headings_by_position(len(table.headings), dataset))
        X, numeric, unseen = matched_features(table, dataset.features, dataset.categories, unused)
        if doubt := table.decimal_doubt(numeric.values()):
            raise DataError(doubt)
        used = [j for j in range(len(dataset.features)) if j not in unused]
        X, coded = without_codes(X, used, dataset.features, usual=dataset.X)
        try:
            Selection(X, used, tuple(dataset.features[j] for j in used)).complete()
        except DataError as error:  # there is nothing to classify
            raise DataError(" ".join([*(notice.message for notice in unseen), str(error)])) from None
        rows = Rows.numbered(X, np.full(len(X), UNKNOWN))
        if label := label_columns(table, dataset.label):
            y, strangers = _codes_among(labels_in(table, label)[0], dataset.classes)
            rows, unseen = replace(rows, y=y), unseen + unseen_notices(strangers)
            if (fitted_too := _fitted_already(rows, dataset, used)).any():
                text = later(
                    "{count:,} of the {total:,} new rows are also in the fitted table, so they are no part "
                    "of the test set.",
                    count=int(fitted_too.sum()),
                    total=len(rows),
                )
                rows = replace(rows, y=np.where(fitted_too, UNKNOWN, y))
                unseen += (Notice("new-rows-fitted", text),)
        taken = {*numeric.values(), *(label or ())}
        for j, profile in enumerate(profiles_of(table)):
            if profile.kind in (Kind.ID, Kind.COUNTER) and j not in taken:
                rows = replace(rows, ids=table.grid.ids(j))
                break
        strays = stray_notices(table, [numeric[j] for j in used if j in numeric])
        return rows, table.notices + strays + coded + unseen


def _fitted_already(rows: Rows, dataset: Dataset, used: Sequence[int]) -> Mask:
    """The labelled rows that equal a fitted one, if they are far too many to do so by chance."""

    def hashes(of: Rows) -> NDArray[np.uint64]:
        return row_hashes(lambda span: np.ascontiguousarray(of.X[span][:, used]), of.y, len(used), len(used))

    distinct = np.unique(hashes(dataset.rows))
    found = np.isin(hashes(rows), distinct) & (rows.y != UNKNOWN)
    are_the_same = len(distinct) >= 0.95 * len(dataset.rows) and 3 * found.sum() > len(rows)
    return np.asarray(found & are_the_same)


def source_columns(features: Sequence[str], categories: Categories) -> list[str]:
    """The name of the column that each feature comes from."""
    coded = {name: column for column, each in categories.items() for name in indicator_names(column, each)}
    return [coded.get(feature, feature) for feature in features]


def matched_features(
    table: Table, features: Sequence[str], categories: Categories, unused: Collection[int] = ()
) -> Matched:
    """A table's values of these features, by name. An unseen category is a gap."""
    sources = source_columns(features, categories)
    X = np.full((table.n_rows, len(features)), np.nan, order="F")
    numeric, coded, missing = {}, {}, []
    for j, (feature, source) in enumerate(zip(features, sources, strict=True)):
        if source != feature and (column := table.finder.named(source)) is not None:
            coded[source] = column
        elif (column := table.finder.named(feature)) is not None:
            numeric[j] = column
            X[:, j] = table.grid.numbers[:, column]
        elif j not in unused:
            missing.append(source)
    if missing:
        raise DataError(
            tr("These columns are missing: {names}.", names=name_list(list(dict.fromkeys(missing))))
        )
    unseen = []
    for source, column in coded.items():
        codes, strangers = _codes_among(labels_in(table, [column])[0], categories[source])
        names = indicator_names(source, categories[source])
        own = [j for j, each in enumerate(sources) if each == source]
        X[:, own] = indicators(codes, len(categories[source]))[:, [names.index(features[j]) for j in own]]
        if strangers and any(j not in unused for j in own):
            text = later(
                "The fitted rows have no {names} in “{column}”, only {known}.",
                names=name_list(strangers),
                column=source,
                known=name_list(categories[source], 8),
            )
            unseen.append(Notice("category-unseen", text))
    return Matched(X, numeric, tuple(unseen))


def _headings_by_position(width: int, dataset: Dataset) -> tuple[str, ...]:
    """The columns of the first file, with or without its label; or else just the features."""
    layouts = [tuple(dict.fromkeys(source_columns(dataset.features, dataset.categories)))]
    if isinstance(origin := dataset.origin, Reading):
        if any(origin.table.headings):
            raise DataError(tr("It needs a header with the names {names}.", names=name_list(layouts[0])))
        columns = origin.table.columns
        unlabeled = tuple(name for j, name in enumerate(columns) if j not in origin.label_columns)
        layouts = [columns, unlabeled, *layouts]
    for headings in layouts:
        if len(headings) == width:
            return headings
    message = tr(
        "It has no header, and its {found:,} columns do not match the {needed:,} features.",
        found=width,
        needed=len(layouts[-1]),
    )
    raise DataError(message)


def _codes_among(labels: Labels, known: Sequence[str]) -> tuple[Ints, list[str]]:
    """Each row's place among the known names, or UNKNOWN; and the names that are not among them."""
    finder = Finder(known)
    found = [finder.named(name) for name in labels.names]
    codes = np.array([UNKNOWN if code is None else code for code in (*found, None)])[labels.codes]
    triples = zip(labels.names, found, labels.counts, strict=True)
    return codes, [name for name, code, count in triples if code is None and count]
