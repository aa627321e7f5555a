"""Columns that are left out because their gaps would cost too many rows, or a whole class."""

from collections.abc import Sequence

import numpy as np

from ldaviz.core.support.arrays import Ints, Mask

MOST_ROWS = 0.8


def costly_columns(gaps: Mask, n_whole: int, y: Ints) -> tuple[list[int], list[int]]:
    """Which of the columns of `gaps` (n, k) to leave out: those that cost rows, and those that cost a class.

    `n_whole` other features have no gap. `y` has the class of each row.
    """
    if not n_whole:  # a row without any value cannot be saved
        has_values = ~gaps.all(axis=1)
        gaps, y = gaps[has_values], y[has_values]
    kept = np.arange(gaps.shape[1])
    if gaps.size:
        kept = np.delete(kept, _sparse(gaps, n_whole))
        kept = np.delete(kept, _scattered(gaps[:, kept], n_whole))
    for_rows = np.setdiff1d(np.arange(gaps.shape[1]), kept).tolist()
    return for_rows, kept[_emptying(gaps[:, kept], n_whole, y)].tolist()


def _sparse(gaps: Mask, n_whole: int) -> Sequence[int]:
    """Of the columns that lack a fifth of their values, as many as must go for half of the rows to stay."""
    filled = len(gaps) - gaps.sum(axis=0)
    fullest = len(gaps) if n_whole else filled.max()
    complete, left_out = np.ones(len(gaps), bool), []
    for k in sorted(np.flatnonzero(filled < MOST_ROWS * fullest).tolist(), key=lambda k: -filled[k]):
        if 2 * np.count_nonzero(complete & ~gaps[:, k]) < fullest:
            left_out.append(k)
        else:
            complete &= ~gaps[:, k]
    return left_out


def _scattered(gaps: Mask, n_whole: int) -> Sequence[int]:
    """Where fewer rows than features would be left, only the rows with the most gaps go, up to a fifth of
    all. The other gaps cost their columns. As many rows go as keeps the most cells."""
    n, k = gaps.shape
    complete = np.count_nonzero(~gaps.any(axis=1))
    if complete >= min(n_whole + k, MOST_ROWS * n):
        return []
    worst_first = gaps[np.argsort(-gaps.sum(axis=1), kind="stable")]
    rows_to_go = (worst_first * np.arange(1, n + 1, dtype=np.int32)[:, None]).max(axis=0)  # to keep a column
    cells = (n_whole + np.bincount(rows_to_go, minlength=n + 1).cumsum()) * (n - np.arange(n + 1))
    within_limit = cells[: n // 5 + 1]
    lost = (within_limit if within_limit.any() else cells).argmax()
    return np.flatnonzero(rows_to_go > lost).tolist() if cells.any() else []


def _emptying(gaps: Mask, n_whole: int, y: Ints) -> Mask:
    """For each class without a complete row, the columns that its fullest row lacks."""
    left_out = np.zeros(gaps.shape[1], bool)
    for c in np.setdiff1d(y, y[~gaps.any(axis=1)]):
        own = gaps[y == c] & ~left_out
        wanted = left_out | own[own.sum(axis=1).argmin()]
        if n_whole or not wanted.all():
            left_out = wanted
    return left_out
