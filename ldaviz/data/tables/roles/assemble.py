"""From a matrix with gaps and its labels to a data set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows, row_notices
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.limits import THREADS
from ldaviz.text.i18n import later, tr
from ldaviz.text.notices import DataError, Notice, name_list


@dataclass(frozen=True, eq=False)
class Selection:
    """The features among a matrix's columns. They are copied once at most, when the rows are known too."""

    matrix: Floats
    columns: Sequence[int]
    names: tuple[str, ...]
    carried: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # optional fields of Rows, by name

    def _runs(self) -> list[Floats]:
        """Views of adjacent columns."""
        if self.columns == range(self.matrix.shape[1]):
            return [self.matrix]
        runs = np.split(np.array(self.columns), np.flatnonzero(np.diff(self.columns) != 1) + 1)
        return [self.matrix[:, run[0] : run[-1] + 1] for run in runs]

    def rows(self, y: Ints, which: Mask) -> Rows:
        first, *others = self._runs()
        if not others and which.all():
            return Rows(first, y, np.arange(1, len(y) + 1), **self.carried)
        index = np.flatnonzero(which)
        X = first[index] if not others and first.flags.c_contiguous else self._gathered(index)
        return Rows(X, y[index], index + 1, **{name: array[index] for name, array in self.carried.items()})

    def _gathered(self, index: Ints) -> Floats:
        """On several threads, since most of the time goes into touching fresh memory."""
        from concurrent.futures import ThreadPoolExecutor

        X = np.empty((len(index), len(self.columns)), order="F")

        def copy(batch: Ints) -> None:
            for k in batch.tolist():
                self.matrix[:, self.columns[k]].take(index, out=X[:, k], mode="clip")

        batches = np.array_split(np.arange(len(self.columns)), 1 + X.size // 2_000_000)
        with ThreadPoolExecutor(THREADS) as pool:
            for _ in pool.map(copy, batches):
                checkpoint()
        return X

    def complete(self) -> Mask:
        """Which rows have every feature."""
        with np.errstate(all="ignore"):  # a row's sum shows its gaps in one quick pass
            complete: Mask = np.isfinite(sum(run @ np.ones(run.shape[1]) for run in self._runs()))
        if complete.all():
            return complete
        suspects = np.flatnonzero(~complete)
        gaps = np.hstack([~np.isfinite(run[suspects]) for run in self._runs()])
        complete[suspects] = ~gaps.any(axis=1)
        if not complete.any():
            names = name_list([self.names[j] for j in np.flatnonzero(gaps.any(axis=0)).tolist()], 3)
            raise DataError(tr("Every row has a missing value, in {names}.", names=names))
        return complete


def assemble(
    title: str, selection: Selection, labels: Labels, label: str, notices: tuple[Notice, ...] = ()
) -> Dataset:
    """Sorts the rows into fitted, test, unlabeled and incomplete ones."""
    complete = selection.complete()
    is_test = selection.carried.get("is_test", np.zeros(len(complete), bool))
    fitted = complete & ~is_test & (labels.codes != UNKNOWN)
    classes = labels.only(labels.class_order(label, fitted))
    known = classes.codes != UNKNOWN

    def rows(which: Mask) -> Rows | None:
        return selection.rows(classes.codes, which) if which.any() else None

    unknown, incomplete = rows(complete & ~known), rows(~complete)
    notices += tuple(row_notices(incomplete, unknown, selection.names, len(known)))
    strangers = np.unique(labels.codes[complete & ~known])
    notices += unseen_notices([labels.names[c] for c in strangers if c != UNKNOWN])
    # A class without a complete row is not among the classes, so its rows could not come into use.
    if incomplete and np.count_nonzero(labels.counts) > len(classes.values):
        incomplete = None
    return Dataset(
        title,
        selection.rows(classes.codes, fitted),
        selection.names,
        classes.names,
        label,
        unknown,
        rows(complete & known & is_test),
        notices,
        class_values=classes.values,
        incomplete=incomplete,
    )


def unseen_notices(labels: Sequence[str]) -> tuple[Notice, ...]:
    text = later("These labels are not among the fitted classes: {names}.", names=name_list(labels))
    return (Notice("label-unseen", text),) if labels else ()
