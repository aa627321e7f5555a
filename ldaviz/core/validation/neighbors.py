"""Accuracy of the nearest neighbor. Neighbors equally near share the credit, so row order never matters."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.blocks import all_differ, row_hashes, spans
from ldaviz.core.support.progress import checkpoint, part

TIE = 1e-12  # distances that differ by less than this share of the data's size are equal
LABEL_BITS = 0xFF
FEW_PAIRS = 3000**2  # comparing them all is quicker than importing a k-d tree
TREE_DIMENSIONS = 8
LEAST_SAMPLE = 1000
TILE, QUERIES = 256, 1024  # points and queries that are compared at once

Pairs = tuple[Ints, Ints, Floats]  # queries, their candidates for nearest, and the distances between them


def line_accuracy(values: Floats, y: Ints) -> float:
    """Leave-one-out accuracy along a line, for up to 256 classes; 0 with fewer than two rows."""
    n = len(values)
    if n < 2:
        return 0.0
    # Each label rides in the last bits of its value, because sorting is far quicker than argsort.
    probe = np.sort(values[:: 1 + n // 64])
    line = np.subtract(values, probe[len(probe) // 2], dtype=np.float64)
    bits = line.view(np.int64)
    bits &= ~LABEL_BITS
    bits |= y
    line.sort()
    labels = bits.astype(np.uint8)
    bits &= ~LABEL_BITS
    tie = TIE * float(line[-1 - n // 100] - line[n // 100])
    gaps = line[1:] - line[:-1]
    if gaps.min() <= tie:
        return _credit_with_piles(gaps, labels, tie) / n
    same = labels[1:] == labels[:-1]
    lean = gaps[1:] - gaps[:-1]
    # An inner row counts each side once if they tie, and otherwise the nearer side twice.
    halves = sum(
        np.count_nonzero(agrees & side)
        for agrees, side in (
            (same[:-1], lean > tie),
            (same[:-1], lean >= -tie),
            (same[1:], lean < -tie),
            (same[1:], lean <= tie),
        )
    )
    return float(halves / 2 + int(same[0]) + int(same[-1])) / n


def _credit_with_piles(gaps: Floats, labels: np.ndarray, tie: float) -> float:
    """The sum of all rows' credit, where some rows lie on the same spot."""
    breaks = np.flatnonzero(gaps > tie)
    edges = np.concatenate([[0], breaks + 1, [len(labels)]])
    sizes = np.diff(edges)
    piles = np.flatnonzero(sizes > 1)
    members = np.repeat(piles, sizes[piles]) * 256 + labels[np.repeat(sizes > 1, sizes)]
    keys, counts = np.unique(members, return_counts=True)
    credit = float((counts * (counts - 1) / (sizes[keys // 256] - 1)).sum())

    alone = np.flatnonzero(sizes == 1)
    own = labels[edges[alone]]
    room = np.concatenate([[np.inf], gaps[breaks], [np.inf]])
    lean = room[alone + 1] - room[alone]
    hits, rivals = np.zeros(len(alone)), np.zeros(len(alone))
    for step, near in ((-1, lean >= -tie), (1, lean <= tie)):
        spot = np.clip(alone + step, 0, len(sizes) - 1)
        size = sizes[spot] * near
        agreeing = (labels[edges[spot]] == own) * size
        piled = np.flatnonzero(size > 1)
        wanted = spot[piled] * 256 + own[piled]
        at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        agreeing[piled] = counts[at] * (keys[at] == wanted)
        hits += agreeing
        rivals += size
    return credit + float((hits / rivals).sum())


@dataclass(frozen=True, eq=False)
class _Sites:
    """Rows with their exact repeats merged, so that a pile of them is one neighbor with a weight."""

    points: Floats
    labels: Ints
    weights: Ints
    of_row: Ints

    @staticmethod
    def merge(points: Floats, y: Ints) -> "_Sites":
        n, d = points.shape
        if all_differ(hashes := row_hashes(points.__getitem__, y, d, d)):
            return _Sites(points, y, np.broadcast_to(np.intp(1), n), np.arange(n))
        _, first, of_row, weights = np.unique(hashes, True, True, True)
        return _Sites(points[first], y[first], weights, of_row)


def affordable_queries(n: int, d: int) -> int:
    """How many rows can look for their neighbor among n others in about two seconds."""
    if d <= 3:
        return max(n, 10**9)
    if d <= TREE_DIMENSIONS:
        return 4_000_000 >> (d - 1)
    return max(LEAST_SAMPLE, int(6e10 / (max(n, 1) * (d + 40))))


def nearest_accuracy(
    points: Floats, y: Ints, test: tuple[Floats, Ints] | None = None, most: int | None = None
) -> float | None:
    """Leave-one-out among centered points (n, k), or of the test rows against them. With `most`, only a
    seeded sample of so many rows is scored, each still against all the points."""
    n, d = points.shape
    if n < (1 if test else 2):
        return None
    if d == 1 and not test and y.max() <= LABEL_BITS:
        return line_accuracy(points[:, 0], y)
    with part(0, 20):
        sites = _Sites.merge(points, y)
    queries, labels = test or (sites.points, sites.labels)
    total = len(labels) if test else n
    if most is not None and total > most:
        chosen = np.random.default_rng(0).choice(total, most, replace=False)
        asked, votes = np.unique(chosen if test else sites.of_row[chosen], return_counts=True)
    else:
        asked, votes = np.arange(len(labels)), np.ones(total, dtype=np.intp) if test else sites.weights
    tie = TIE * float(np.median(np.abs(sites.points[:: 1 + len(sites.points) // 256]).max(axis=1)))
    search = _compare_all
    if d <= TREE_DIMENSIONS and len(asked) * len(sites.labels) > FEW_PAIRS:
        search = _search_tree
    credit = 0.0
    for batch, (row, site, distance) in search(sites.points, queries, asked, tie, not test):
        weights = sites.weights[site] - (0 if test else site == asked[batch][row])
        distance = np.where(weights > 0, distance, np.inf)
        nearest = np.full(len(batch), np.inf)
        np.minimum.at(nearest, row, distance)
        weights *= distance <= nearest[row] * (1 + TIE) + tie
        hits = np.bincount(row, weights * (sites.labels[site] == labels[asked[batch]][row]))
        credit += float(votes[batch] @ (hits / np.bincount(row, weights)))
    return credit / int(votes.sum())


def _limits(best: Floats, lengths: Floats, error: float, tie: float) -> Floats:
    """The largest |p|² / 2 − q·p that a nearest point p of each query q may have, given the `best` of them
    and their relative `error`."""
    size = lengths + np.abs(np.where(best < np.inf, best, 0.0))
    return np.asarray(best + error * size + tie * (2 * np.sqrt(size) + tie))


def _tile_minima(points: Floats, halves: Floats, queries: Floats, own: Ints) -> Floats:
    """(tiles, queries), the least |p|² / 2 − q·p in each tile of the points, in single precision. A query
    does not see the point that `own` names."""
    columns = np.vstack([-queries.T, np.ones(len(queries))]).astype(np.float32)
    firsts = range(0, len(points), TILE)
    minima = np.empty((len(firsts), len(queries)), np.float32)
    for index, first in enumerate(firsts):
        rows = np.c_[points[first : first + TILE], halves[first : first + TILE]].astype(np.float32)
        for start in range(0, len(queries), QUERIES):
            checkpoint(first / len(points))
            tile, places = rows @ columns[:, start : start + QUERIES], own[start : start + QUERIES] - first
            here = np.flatnonzero((places >= 0) & (places < TILE))
            tile[places[here], here] = np.inf
            tile.min(axis=0, out=minima[index, start : start + QUERIES])
    return minima.astype(np.float64)


def _tiles_to_search(points: Floats, halves: Floats, queries: Floats, own: Ints, tie: float) -> Mask:
    """(tiles, queries). Rounding and overflow can only add to the tiles that are searched."""
    with np.errstate(over="ignore", invalid="ignore"):
        minima, error = _tile_minima(points, halves, queries, own), 1e-6 * (points.shape[1] + 4)
        limits = _limits(minima.min(axis=0), np.vecdot(queries, queries), error, tie)
        return ~(minima > limits + 1e-30)


def _compare_all(
    points: Floats, queries: Floats, asked: Ints, tie: float, among: bool
) -> Iterator[tuple[Ints, Pairs]]:
    """Matrix products shortlist the neighbors, and exact differences measure them. If the queries are
    `among` the points, each is listed with itself too."""
    halves = np.einsum("ij,ij->i", points, points)
    halves /= 2
    owns = asked if among else np.full(len(asked), -1)
    searched = np.ones((math.ceil(len(points) / TILE), len(asked)), dtype=bool)
    if len(searched) > 4:
        with part(0, 10 / 9):
            searched = _tiles_to_search(points, halves, queries[asked], owns, tie)
    step = max(256, min(2**20 // points.shape[1], len(asked) * 16_384 // np.count_nonzero(searched)))
    for start in range(0, len(asked), step):
        batch = np.arange(start, min(len(asked), start + step))
        block, own = queries[asked[batch]], owns[batch]
        lengths = np.vecdot(block, block)
        best = np.full(len(batch), np.inf)
        found: list[Pairs] = [(np.arange(len(batch)), own, -best)] if among else []
        for index in np.flatnonzero(searched[:, batch].any(axis=1)).tolist():
            checkpoint(0.9 + 0.1 * start / len(asked))
            row, first = np.flatnonzero(searched[index, batch]), index * TILE
            tile = halves[first : first + TILE] - block[row] @ points[first : first + TILE].T
            here = np.flatnonzero(own[row] // TILE == index)
            tile[here, own[row[here]] - first] = np.inf
            best[row] = np.minimum(best[row], tile.min(axis=1))
            limit = _limits(best[row], lengths[row], 10 * TIE, tie)
            close, site = np.divmod(np.flatnonzero(tile <= limit[:, None]), tile.shape[1])
            found.append((row[close], first + site, tile[close, site]))
        limit = _limits(best, lengths, 10 * TIE, tie)
        row, site, rough = (np.concatenate(parts) for parts in zip(*found, strict=True))
        row, site = row[rough <= limit[row]], site[rough <= limit[row]]
        distance = np.empty(len(row))
        for pairs in np.array_split(np.arange(len(row)), 1 + len(row) * points.shape[1] // 2**20):
            distance[pairs] = np.linalg.norm(block[row[pairs]] - points[site[pairs]], axis=1)
        yield batch, (row, site, distance)


def _search_tree(
    points: Floats, queries: Floats, asked: Ints, tie: float, among: bool
) -> Iterator[tuple[Ints, Pairs]]:
    """Ask a k-d tree for more and more neighbors, until the last is farther than the nearest."""
    from scipy.spatial import KDTree

    tree = KDTree(points, balanced_tree=False, compact_nodes=False)
    # In the tree's own order, successive queries visit the same memory.
    order = tree.indices if among and len(asked) == len(points) else np.arange(len(asked))
    for span in spans(len(asked), 2 ** points.shape[1]):
        batch, count = order[span], 2 + among
        while len(batch):
            count = min(count, len(points))
            distance, site = map(np.asarray, tree.query(queries[asked[batch]], list(range(1, count + 1))))
            nearest = distance[:, min(int(among), count - 1)]
            done = (distance[:, -1] > nearest * (1 + TIE) + tie) | (count == len(points))
            row = np.repeat(np.arange(np.count_nonzero(done)), count)
            yield batch[done], (row, site[done].ravel(), distance[done].ravel())
            batch, count = batch[~done], 4 * count
