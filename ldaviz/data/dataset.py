"""A labelled data set, whatever its source. Never changed in place, and compared by identity."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.reprs import showing
from ldaviz.text.i18n import later, later_n, tr
from ldaviz.text.notices import DataError, Notice, name_list

UNKNOWN = -1
MAX_ROWS = 10_000_000
MAX_FEATURES = 50_000
MAX_CELLS = 200_000_000
MAX_CLASSES = 256
_ROWS_NAMED = 4


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows and all that travels with them. Each field is a read-only array with an entry for each row.

    An optional field declares a `stand_in`, which fills it when rows without it join rows that have it.
    """

    X: Floats  # (n, d), in either memory order; finite, except in rows that wait to be used
    y: Ints  # an index into the class names, or UNKNOWN
    numbers: Ints  # each row's number among the source's data rows, from 1
    ids: NDArray[Any] | None = field(  # the source's id column
        default=None, metadata={"stand_in": lambda rows: rows.numbers.astype(object)}
    )
    groups: Ints | None = field(  # rows of one subject share a number; one with UNKNOWN is a group of its own
        default=None, metadata={"stand_in": lambda rows: np.full(len(rows), UNKNOWN)}
    )
    is_test: Mask | None = field(  # so that a row with a gap joins the test set when it comes into use
        default=None, metadata={"stand_in": lambda rows: np.zeros(len(rows), bool)}
    )

    __repr__ = showing("X", "y")

    def __post_init__(self) -> None:
        # Results are computed from the arrays on first use, so nobody may change them in between.
        for name, array in self.arrays.items():
            if array.flags.writeable:
                object.__setattr__(self, name, view := array.view())
                view.flags.writeable = False

    @staticmethod
    def numbered(X: Floats, y: Ints) -> "Rows":
        return Rows(X, y, np.arange(1, len(y) + 1))

    def __len__(self) -> int:
        return len(self.y)

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """The fields that these rows have, by name."""
        found = {each.name: getattr(self, each.name) for each in fields(self)}
        return {name: array for name, array in found.items() if array is not None}

    @lazy
    def complete(self) -> Mask:
        """Which rows have no gap."""
        return np.asarray(np.isfinite(self.X).all(axis=1))

    @property
    def has_labels(self) -> bool:
        return bool((self.y != UNKNOWN).any())

    @lazy
    def group_codes(self) -> Ints | None:
        """Each row's group, numbered from 0 without gaps; None if the rows are independent."""
        if self.groups is None:
            return None
        own = self.groups.max(initial=0) + 1 + np.arange(len(self))
        return np.unique(np.where(self.groups == UNKNOWN, own, self.groups), return_inverse=True)[1]

    def take(self, which: Ints | Mask) -> "Rows":
        return Rows(**{name: array[which] for name, array in self.arrays.items()})

    def appended(self, other: "Rows") -> "Rows":
        """These rows, then the others."""
        joined = {}
        for name in self.arrays | other.arrays:
            first, second = self.filled(name), other.filled(name)
            dtype = None if first.dtype.kind == second.dtype.kind else object  # such as ids of two types
            joined[name] = np.concatenate([first, second], dtype=dtype, casting="unsafe")
        return Rows(**joined)

    def filled(self, name: str) -> Any:
        """A field, or its stand-in."""
        array = getattr(self, name)
        return self.__dataclass_fields__[name].metadata["stand_in"](self) if array is None else array

    def merged(self, other: "Rows") -> "Rows":
        """Both, in the order of the source."""
        both = self.appended(other)
        return both.take(np.argsort(both.numbers, kind="stable"))

    def name(self, index: int) -> str:
        """What the user calls this row: its id, or else its number."""
        return str(self.numbers[index] if self.ids is None else self.ids[index])


def gap_notice(rows: Rows, features: Sequence[str], total: int) -> Notice:
    """Says that these rows, of so many in all, are left out."""
    gappy = np.flatnonzero(~np.isfinite(rows.X).all(axis=0)).tolist()
    shown, more = ", ".join(map(str, rows.numbers[:_ROWS_NAMED])), len(rows) - _ROWS_NAMED
    text = later_n(
        "{n:,} of {total:,} rows is left out for a missing value in {names}: row {rows}.",
        "{n:,} of {total:,} rows are left out for missing values in {names}: rows {rows}.",
        len(rows),
        total=total,
        names=name_list([features[j] for j in gappy], 3),
        rows=later("{names} and {more:,} more", names=shown, more=more) if more > 0 else shown,
    )
    return Notice("rows-missing", text)


def row_notices(
    incomplete: Rows | None, unknown: Rows | None, features: Sequence[str], total: int
) -> Iterator[Notice]:
    if incomplete:
        yield gap_notice(incomplete, features, total)
    if unknown:
        text = later_n(
            "{n:,} row has no label. It is classified, but not fitted.",
            "{n:,} rows have no label. They are classified, but not fitted.",
            len(unknown),
        )
        yield Notice("rows-unlabeled", text)


def class_notices(left_out: Sequence[str]) -> Iterator[Notice]:
    if left_out:
        text = later_n(
            "Class {names} is left out.",
            "Classes {names} are left out.",
            len(left_out),
            names=name_list(left_out),
        )
        yield Notice("classes-left-out", text)


def _indices(argument: str, given: object, count: int) -> set[int]:
    items: list[Any] = list(given) if isinstance(given, Iterable) else [None]
    if not all((type(item) is int or isinstance(item, np.integer)) and 0 <= item < count for item in items):
        message = tr(
            "{argument} must be a list of indices from 0 to {last}.", argument=argument, last=count - 1
        )
        raise DataError(message)
    return set(map(int, items))


@dataclass(frozen=True, eq=False)
class Dataset:
    title: str
    rows: Rows  # the labelled rows that are fitted; only a drawing can leave a class without any
    features: tuple[str, ...]
    classes: tuple[str, ...]
    label: str = "class"
    unknown: Rows | None = None  # rows without a label: drawn and classified, never fitted
    test: Rows | None = None  # labelled rows that are held out
    notices: tuple[Notice, ...] = ()
    key: str | None = None  # the name of a built-in data set
    credit: str = ""
    image_shape: tuple[int, int] | None = None  # the first height × width features are a picture
    same_units: bool = False  # all features share one unit, so the plot never rescales an axis
    class_values: NDArray[Any] | None = None  # the labels as the API's caller gave them, for `predict`
    origin: object = None  # the `tables.Reading` behind a user's table; not stored in a workspace
    incomplete: Rows | None = None  # rows with a gap: unused until the features with their gaps are left out
    group: str | None = None  # the name of the column that gives `Rows.groups`
    left_out: Rows | None = None  # by `without_rows`
    label_candidates: tuple[str, ...] = ()  # a table's columns that could be the label, the label first
    # For each column of categories among the features, its categories. All but the first are a feature.
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    __repr__ = showing("title", "X", "features", "label", "classes")

    @property
    def X(self) -> Floats:
        return self.rows.X

    @property
    def y(self) -> Ints:
        return self.rows.y

    def without(
        self, features: Collection[int] = (), classes: Collection[int] = (), same_rows: bool = False
    ) -> "Dataset":
        """The same data less some features and classes, given by index. Rows whose only gaps were in those
        features come into use, unless `same_rows` is set."""
        features = _indices("features", features, len(self.features))
        classes = _indices("classes", classes, len(self.classes))
        if not features and not classes:
            return self
        if features and self.incomplete and not same_rows:
            return self._cut(features, ())._completed().without((), classes)
        return self._cut(features, classes)

    def without_rows(self, numbers: ArrayLike) -> "Dataset":
        """The same data less the fitted rows that have these numbers in their table, from 1."""
        if not (gone := np.isin(self.rows.numbers, numbers)).any():
            return self
        rows = self.rows.take(gone)
        text = later_n(
            "Row {names} is left out.",
            "{n:,} rows are left out: {names}.",
            len(rows),
            names=name_list([rows.name(index) for index in range(len(rows))]),
        )
        notices = (*self.notices, Notice("rows-left-out", text))
        return replace(self, rows=self.rows.take(~gone), left_out=rows, notices=notices)

    def _completed(self) -> "Dataset":
        waiting = self.incomplete
        assert waiting is not None
        whole = waiting.complete
        known, is_test = waiting.y != UNKNOWN, waiting.filled("is_test").astype(bool)

        def joined(rows: Rows | None, which: Mask) -> Rows | None:
            if not which.any():
                return rows
            return rows.merged(waiting.take(which)) if rows else waiting.take(which)

        unknown, rest = joined(self.unknown, whole & ~known), waiting.take(~whole)
        total = sum(len(rows or ()) for rows in (self.rows, self.unknown, self.test, waiting))
        notices = tuple(each for each in self.notices if each.code not in ("rows-missing", "rows-unlabeled"))
        return replace(
            self,
            rows=joined(self.rows, whole & known & ~is_test) or self.rows,
            test=joined(self.test, whole & known & is_test),
            unknown=unknown,
            incomplete=rest or None,
            notices=(*notices, *row_notices(rest, unknown, self.features, total)),
        )

    def _cut(self, features: Collection[int], classes: Collection[int]) -> "Dataset":
        columns = [j for j in range(len(self.features)) if j not in features]
        kept = [c for c in range(len(self.classes)) if c not in classes]
        renumbered = np.full(len(self.classes) + 1, UNKNOWN)  # the extra entry maps UNKNOWN to itself
        renumbered[kept] = np.arange(len(kept))

        def cut(rows: Rows) -> Rows:
            if classes:
                rows = rows.take(~np.isin(rows.y, list(classes)))
            return replace(rows, X=rows.X[:, columns] if features else rows.X, y=renumbered[rows.y])

        left_out = tuple(class_notices([self.classes[c] for c in sorted(classes)]))
        return replace(
            self,
            rows=cut(self.rows),
            unknown=cut(self.unknown) if self.unknown else None,
            test=cut(self.test) if self.test else None,
            incomplete=cut(self.incomplete) if self.incomplete else None,
            left_out=cut(self.left_out) if self.left_out else None,
            features=tuple(self.features[j] for j in columns),
            classes=tuple(self.classes[c] for c in kept),
            class_values=None if self.class_values is None else self.class_values[kept],
            image_shape=None if features else self.image_shape,
            notices=self.notices + left_out,
        )
