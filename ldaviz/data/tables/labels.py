"""From labels of any type to numbered classes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Ints, Mask
from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

CROSS = " × "
_NUMBER = re.compile(r"[-+]?\d{1,300}(\.\d+)?")
_DIGITS = re.compile(r"(\d{1,300})")


@dataclass(frozen=True, eq=False)
class Labels:
    codes: Ints  # (n,), an index into the values, or UNKNOWN
    values: NDArray[Any]
    is_ordered: bool = False  # the values are in the order that the classes are to have

    @property
    def counts(self) -> Ints:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(value_name(value) for value in self.values)

    def only(self, kept: Ints) -> "Labels":
        """These values in this order; rows with any other become unknown."""
        if np.array_equal(kept, np.arange(len(self.values))):
            return self
        renumbered = np.full(len(self.values) + 1, UNKNOWN)  # the extra entry maps UNKNOWN to itself
        renumbered[kept] = np.arange(len(kept))
        return replace(self, codes=renumbered[self.codes], values=self.values[kept])

    def in_order(self, declared: Sequence[str] = ()) -> "Labels":
        """The values that occur: first the declared ones, then the others in natural order."""
        if self.is_ordered:
            return self.only(np.flatnonzero(self.counts))
        names, places = self.names, {name: place for place, name in enumerate(declared)}
        used = np.flatnonzero(self.counts).tolist()
        used.sort(key=lambda c: (places.get(names[c], len(places)), natural_key(names[c])))
        return replace(self.only(np.array(used, np.intp)), is_ordered=True)

    def crossed(self, other: "Labels") -> "Labels":
        """A value for each combination that occurs. A row that lacks either value has none."""
        first, second = self.in_order(), other.in_order()
        known, count = (first.codes != UNKNOWN) & (second.codes != UNKNOWN), len(second.values)
        pairs, inverse = np.unique((first.codes * count + second.codes)[known], return_inverse=True)
        codes = np.full(len(known), UNKNOWN)
        codes[known] = inverse
        left, right = first.names, second.names
        names = [left[pair // count] + CROSS + right[pair % count] for pair in pairs.tolist()]
        return Labels(codes, np.array(names, object), is_ordered=True)

    def class_order(self, label: str, rows: Mask | None = None) -> Ints:
        """The values that occur in these rows, in order. Refuses a label that cannot divide them."""
        counts = (self if rows is None or rows.all() else Labels(self.codes[rows], self.values)).counts
        used = np.flatnonzero(counts)
        if len(used) == 0:
            raise DataError(tr("No complete row has a value in the label “{label}”.", label=label))
        if len(used) == 1:
            message = tr(
                "The label “{label}” has only one value, “{value}”. At least two classes are needed.",
                label=label,
                value=value_name(self.values[used[0]]),
            )
            raise DataError(message)
        if counts.max() == 1:
            raise DataError(tr("The label “{label}” has a different value in each row.", label=label))
        if len(used) > MAX_CLASSES:
            message = tr(
                "The label “{label}” has {count:,} different values. The limit is {limit} classes.",
                label=label,
                count=len(used),
                limit=MAX_CLASSES,
            )
            raise DataError(message)
        if self.is_ordered:
            return used
        return np.array(sorted(used, key=lambda c: natural_key(value_name(self.values[c]))))


def value_name(value: object) -> str:
    """A cell as people write it: 1, not 1.0."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 1e16:
        return str(int(value))
    return str(value)


def natural_key(name: str) -> tuple[object, ...]:
    """Numbers by size, then words by alphabet, with “dose 2” before “dose 10”."""
    if _NUMBER.fullmatch(name):
        return 0, float(name), name
    parts = _DIGITS.split(name.casefold())
    return 1, [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def encode(y: NDArray[Any]) -> Labels:
    """Number the values of a 1-D array. NaN, None and empty text are unknown."""
    if y.dtype.kind in "OT":
        items = y.tolist()
        index = {value: code for code, value in enumerate(dict.fromkeys(items))}
        codes = np.fromiter(map(index.__getitem__, items), np.intp, len(y))
        labels = Labels(codes, np.fromiter(index, object, len(index)))
    else:
        labels = _encode_sortable(y)
    if len(labels.values) > 100 * MAX_CLASSES:  # will be refused anyway
        return labels
    return labels.only(np.flatnonzero([not _is_missing(value) for value in labels.values]))


def _encode_sortable(y: NDArray[Any]) -> Labels:
    """Looks rows up among the values of a sample, which is much quicker than sorting them all."""
    if y.dtype.kind == "i" and len(y) and 0 <= y.min() <= y.max() < MAX_CLASSES:
        occurs = np.bincount(y) > 0
        return Labels((np.cumsum(occurs) - 1).take(y), np.flatnonzero(occurs).astype(y.dtype))
    values = np.unique(y[:: max(1, len(y) // 1000)])
    codes = np.searchsorted(values, y)
    if (missed := values.take(codes, mode="clip") != y).any():
        values = np.union1d(values, y[missed])
        codes = np.searchsorted(values, y)
    return Labels(codes, values)


def _is_missing(value: object) -> bool:
    if isinstance(value, str | bytes):
        return not value.strip()
    return value is None or type(value).__name__ == "NAType" or bool(value != value)
