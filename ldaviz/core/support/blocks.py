"""Work on a table in blocks of rows that fit the processor's cache, with no copy of the whole."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.progress import checkpoint

BLOCK_CELLS = 1 << 16
UNSHARED_PRODUCT = 200_000  # multiplications
UNSHARED_DOT = 10_000


def spans(n: int, width: int, least: int = 16) -> Iterator[slice]:
    """Slices that cover `n` rows of `width` numbers, with a checkpoint before each."""
    step = max(least, BLOCK_CELLS // max(width, 1))
    for start in range(0, n, step):
        checkpoint(start / n)
        yield slice(start, min(n, start + step))


def centered(block: Floats, center: Floats) -> Floats:
    """The block less the center, transposed to (d, m): numpy is slow along a short last axis."""
    if block.shape[1] <= 8:
        return np.subtract(block.T, center[:, None], order="C")
    return (block - center).T


def mapped(columns: Floats, transform: Floats) -> Floats:
    """Columns (d, m) through a (d, k) matrix, or through the (d,) diagonal of one: (k, m)."""
    return columns * transform[:, None] if transform.ndim == 1 else transform.T @ columns


def project(X: Floats, center: Floats, transform: Floats) -> Floats:
    """(X − center) @ transform, (n, k). Centering comes first, so a large offset costs no digits."""
    result = np.empty((len(X), transform.shape[-1]))
    for span in spans(len(X), X.shape[1], least=max(16, min(512, transform.shape[-1]))):
        block = centered(X[span], center)
        if transform.ndim == 1:
            np.multiply(block.T, transform, out=result[span])
        else:
            np.matmul(block.T, transform, out=result[span])
    return result


def less_class_rows(block: Floats, y: Ints, table: Floats) -> Floats:
    """Each row of the block less its class's row of the table, in the block's memory order."""
    by_column = block.strides[0] < block.strides[1]
    result = table.T.take(y, axis=1, mode="clip").T if by_column else table.take(y, axis=0, mode="clip")
    return np.subtract(block, result, out=result)


def sum_of_squares(block: Floats) -> Floats:
    """blockᵀ @ block. A narrow block goes in pieces too small for BLAS to share among threads, whose
    coordination would cost more than they save, most of all while the window keeps a core busy."""
    m, d = block.shape
    if d <= 3 and block.flags.f_contiguous:  # a few dot products beat BLAS's set-up
        parts = (block[start : start + UNSHARED_DOT].T for start in range(0, m, UNSHARED_DOT))
        return sum((np.vecdot(part[:, None], part) for part in parts), np.zeros((d, d)))
    rows = UNSHARED_PRODUCT // d**2
    if rows < 48 or m < 2 * rows:
        return block.T @ block
    pieces, rest = block[: m - m % rows].reshape(-1, rows, d), block[m - m % rows :]
    squares: Floats = (pieces.transpose(0, 2, 1) @ pieces).sum(axis=0) + rest.T @ rest
    return squares


def class_sums(block: Floats, y: Ints, n_classes: int) -> Floats:
    """The sum of each class's rows, (C, d)."""
    if 10 * block.shape[1] < n_classes:
        return np.stack([np.bincount(y, column, n_classes) for column in block.T], axis=1)
    members = y == np.arange(n_classes)[:, None]
    sums: Floats = members.astype(np.float64) @ block
    return sums


def row_hashes(take: Callable[[slice], Floats], y: Ints, d: int, width: int) -> NDArray[np.uint64]:
    """Equal for rows of one class whose first `width` of `d` columns match, and all but never otherwise."""
    hashes = np.empty(len(y), dtype=np.uint64)
    salt = np.arange(1, width + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
    for span in spans(len(y), d):
        mixed = take(span)[:, :width].view(np.uint64) + salt
        for _ in range(2):
            mixed ^= mixed >> np.uint64(32)
            mixed *= np.uint64(0xD6E8FEB86659FD93)
        mixed ^= mixed >> np.uint64(32)
        hashes[span] = np.einsum("ij->i", mixed) + y[span].astype(np.uint64)
    return hashes


def all_differ(values: NDArray[np.uint64]) -> bool:
    ordered = np.sort(values)
    return bool(np.all(ordered[1:] != ordered[:-1]))
