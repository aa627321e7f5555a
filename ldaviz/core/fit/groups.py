"""Rows that are not independent: the folds that keep them together, and finding rows that are copies."""

from collections.abc import Callable, Iterator

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import all_differ, row_hashes

FOLDS = 10
MOST_SINGLE_GROUPS = 20  # up to this many, each group is a fold
SEED = 0
FEWEST_RUNS, LONGEST_RUN = 10, 12  # of replicates that no column marks
FEWEST_RUN_FEATURES = 5  # among fewer, a design's own columns, such as plot and year, make runs
COPY_EXCESS = 10  # identical pairs this many times as common as chance would make them are copies


def rarest_classes(groups: Ints, y: Ints) -> Ints:
    """For each group, the smallest class that it has a row of."""
    by_size = np.argsort(np.bincount(y), kind="stable")
    places = np.full(groups.max() + 1, len(by_size) - 1)
    np.minimum.at(places, groups, np.argsort(by_size)[y])
    return by_size[places]


def shuffled_by_class(y: Ints) -> Ints:
    """All indices, class after class, in a seeded random order within each.

    The classes follow their first rows, so that no result depends on how they are named or ordered.
    """
    first_rows = np.full(y.max(initial=0) + 1, len(y))
    np.minimum.at(first_rows, y, np.arange(len(y)))
    places = np.argsort(np.argsort(first_rows)).astype(np.int16)
    shuffled = np.random.default_rng(SEED).permutation(len(y))
    return shuffled[np.argsort(places[y[shuffled]], kind="stable")]


def deal_folds(y: Ints, groups: Ints | None) -> list[Ints]:
    """The rows of each fold. Each class's rows, or its whole groups, are shuffled and dealt out in turn."""
    if groups is None:
        dealt = shuffled_by_class(y)
        return [np.sort(dealt[fold::FOLDS]) for fold in range(min(FOLDS, len(y)))]
    dealt = shuffled_by_class(rarest_classes(groups, y))
    count = len(dealt) if len(dealt) <= MOST_SINGLE_GROUPS else FOLDS
    fold_of_row = (np.argsort(dealt) % count)[groups]
    return [np.flatnonzero(fold_of_row == fold) for fold in range(count)]


def renumbered(groups: Ints) -> Ints:
    """The same groups, numbered from 0 without gaps."""
    return np.asarray(np.cumsum(np.bincount(groups) > 0) - 1)[groups]


def batches_by_size(groups: Ints) -> Iterator[Ints]:
    """For each size m that groups have, the rows (groups, m) of all such groups."""
    order = np.argsort(groups, kind="stable")
    sizes = np.bincount(groups)[groups[order]]
    for size in np.unique(sizes):
        yield order[sizes == size].reshape(-1, size)


def copied_rows(take: Callable[[slice], Floats], d: int, y: Ints) -> Ints | None:
    """A number for each row, which identical rows of one class share. None if there are none, or if the
    features have so few values that independent rows would coincide about as often."""
    n = len(y)
    for width in sorted({min(2, d), min(64, d), d}):  # most tables are cleared by their first columns
        if all_differ(hashes := row_hashes(take, y, d, width)):
            return None
    _, groups, sizes = np.unique(hashes, return_inverse=True, return_counts=True)
    columns = np.sort(take(slice(None, None, 1 + n * d // 2**20)), axis=0)
    chance = float(np.prod(_share_of_equal_pairs(columns)))
    return groups if sizes @ (sizes - 1) > COPY_EXCESS * chance * n * (n - 1) else None


def replicate_runs(take: Callable[[slice], Floats], d: int, y: Ints) -> Ints | None:
    """A number for each run, if the rows come in equally long runs of one class, and lie much closer to the
    next row of their run than to the first of the next run. The first rows of the table decide."""
    n = len(y)
    lengths = [
        k
        for k in range(2, min(LONGEST_RUN, n // FEWEST_RUNS) + 1)
        if n % k == 0 and (y.reshape(-1, k) == y[::k, None]).all()
    ]
    if not lengths or d < FEWEST_RUN_FEATURES:
        return None
    first = slice(2 * FEWEST_RUNS * LONGEST_RUN)
    rows, classes = np.array(take(first)[:, :: 1 + d // 500]), y[first]
    with np.errstate(all="ignore"):
        for c in np.unique(classes):
            rows[classes == c] -= rows[classes == c].mean(axis=0)
        steps = np.nansum(np.abs(np.diff(rows, axis=0)) / np.abs(rows).mean(axis=0), axis=1)
    for k in lengths:
        is_between = np.arange(1, len(rows)) % k == 0
        within, between = steps[~is_between], steps[is_between]
        if 2 * np.median(within) < np.median(between) and np.quantile(within, 0.8) < np.quantile(
            between, 0.2
        ):
            return np.arange(n) // k
    return None


def _share_of_equal_pairs(columns: Floats) -> Floats:
    """In each sorted column."""
    places = np.arange(1, len(columns))[:, None]
    run_starts = np.maximum.accumulate(np.where(columns[1:] != columns[:-1], places, 0), axis=0)
    return np.asarray((places - run_starts).sum(axis=0) / max(places.sum(), 1))
