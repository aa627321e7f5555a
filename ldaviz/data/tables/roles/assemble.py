"""From a matrix with gaps and its labels to a data set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN, Dataset, Rows, class_notices, row_notices
from ldaviz.data.tables.labels import Labels, value_name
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
    title: str, selection: Selection, labels: Labels, label: str, dropped: Sequence[int] = ()
) -> Dataset:
    """Sorts the rows into fitted, test, unlabeled and incomplete ones. `dropped` classes are passed over."""
    complete, wanted = selection.complete(), ~np.isin(labels.codes, dropped)
    is_test = selection.carried.get("is_test", np.zeros(len(complete), bool))
    training = wanted & ~is_test & (labels.codes != UNKNOWN)
    empty = [] if complete.all() else _empty_classes(selection, labels, training, complete)
    classes = labels.only(labels.class_order(label, training & complete))
    known = classes.codes != UNKNOWN

    def rows(which: Mask) -> Rows | None:
        return selection.rows(classes.codes, which) if which.any() else None

    unknown, incomplete = rows(wanted & complete & ~known), rows(wanted & ~complete)
    only_tested = np.unique(labels.codes[wanted & complete & ~known & (labels.codes != UNKNOWN)])
    notices = (
        *row_notices(incomplete, unknown, selection.names, int(np.count_nonzero(wanted))),
        *unseen_notices([value_name(labels.values[c]) for c in only_tested]),
        *class_notices([value_name(labels.values[c]) for c in (*dropped, *empty)]),
    )
    return Dataset(
        title,
        selection.rows(classes.codes, training & complete),
        selection.names,
        classes.names,
        label,
        unknown,
        rows(complete & known & is_test),
        notices,
        class_values=classes.values,
        incomplete=incomplete,
    )


def _empty_classes(selection: Selection, labels: Labels, training: Mask, complete: Mask) -> list[int]:
    """The classes without a single value. One that has values but no complete row is refused."""
    lost: list[int] = np.setdiff1d(
        labels.codes[training & ~complete], labels.codes[training & complete]
    ).tolist()
    n_left = len(np.unique(labels.codes[training & complete]))
    for c in lost[:MAX_CLASSES]:
        gaps = ~np.isfinite(selection.rows(labels.codes, training & (labels.codes == c)).X)
        if not gaps.all() or n_left < 2:
            lacking = np.flatnonzero(gaps[gaps.sum(axis=1).argmin()]).tolist()
            message = tr(
                "Every row of the class “{name}” has a missing value. Leave out {names}, or the class.",
                name=value_name(labels.values[c]),
                names=name_list([selection.names[j] for j in lacking], 3),
            )
            raise DataError(message)
    return lost


def unseen_notices(labels: Sequence[str]) -> tuple[Notice, ...]:
    text = later("These labels are not among the fitted classes: {names}.", names=name_list(labels))
    return (Notice("label-unseen", text),) if labels else ()
