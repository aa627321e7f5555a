"""Passes over a cloud: (2, n) float32 points sorted by class, where class c is starts[c]:starts[c + 1].

Each works in chunks that stay in the processor's cache, which is what keeps a million points fluid.
"""

from collections.abc import Iterator

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints, Mask, Singles
from ldaviz.core.support.blocks import centered, spans

CHUNK = 32_768
FARTHEST = 1e17  # its square is still a float32
NEAREST = 0.1  # to the eye, behind which a wild new row may lie


def _chunks(start: int, stop: int) -> Iterator[slice]:
    return (slice(first, min(first + CHUNK, stop)) for first in range(start, stop, CHUNK))


def _class_chunks(starts: Ints) -> Iterator[tuple[int, slice]]:
    edges = starts.tolist()
    return ((c, chunk) for c in range(len(edges) - 1) for chunk in _chunks(edges[c], edges[c + 1]))


def _along(points: Singles, x: float, y: float, shift: float) -> Singles:
    values: Singles = points[0] * np.float32(x)
    if y:
        values += points[1] * np.float32(y)
    values += np.float32(shift)
    return values


def cloud(X: Floats, center: Floats, axes: Floats) -> Singles:
    """(X − center) @ axes. A value too large for the fit, or a wild one in a new row, is drawn far out."""
    points = np.empty((axes.shape[1], len(X)), np.float32)
    used = np.flatnonzero(axes.any(axis=1))
    plain = len(used) == 2 and np.array_equal(axes[used], np.eye(2))  # two features, as they are
    with np.errstate(over="ignore"):
        for span in spans(len(X), 2 if plain else X.shape[1]):
            if plain:
                for axis, j in enumerate(used):
                    np.subtract(X[span, j], center[j], out=points[axis, span], casting="same_kind")
            else:
                points[:, span] = axes.T @ centered(X[span], center)
            points[:, span].clip(-FARTHEST, FARTHEST, out=points[:, span])
    return points


def mapped(points: Singles, matrix: Floats) -> Singles:
    """matrix @ points, in pieces too small for BLAS to hand to threads that the window would wait for."""
    result, factors = np.empty((len(matrix), points.shape[1]), points.dtype), matrix.astype(np.float32)
    for chunk in _chunks(0, points.shape[1]):
        np.matmul(factors, points[:, chunk], out=result[:, chunk])
    return result


def seen(points: Singles | Floats, matrix: Floats) -> Singles:
    """Points (3, n) through a 3 × 4 perspective: across, up, and the distance that both were divided by."""
    result, factors = np.empty(points.shape, np.float32), matrix.astype(np.float32)
    for chunk in _chunks(0, points.shape[1]):
        part = factors[:, :3] @ points[:, chunk]
        part += factors[:, 3:]
        np.maximum(part[2], NEAREST, out=result[2, chunk])
        np.divide(part[:2], result[2, chunk], out=result[:2, chunk])
    return result


def extremes(points: Singles, directions: Floats) -> Ints:
    """The indices of the points that lie farthest along each of the directions (m, k), and against it."""
    factors, found = directions.astype(np.float32), []
    for chunk in _chunks(0, points.shape[1]):
        along = factors @ points[:, chunk]
        found += [chunk.start + along.argmin(axis=1), chunk.start + along.argmax(axis=1)]
    return np.concatenate(found)


def class_scatters(points: Singles, starts: Ints, means: Floats, weights: Singles | None = None) -> Floats:
    """Each class's k × k scatter about its mean."""
    scatters = np.zeros((len(means), len(points), len(points)))
    for c, chunk in _class_chunks(starts):
        offsets = points[:, chunk] - means[c, :, None].astype(np.float32)
        weighted = offsets if weights is None else offsets * weights[chunk]
        scatters[c] += [[float(a @ b) for b in offsets] for a in weighted]
    return scatters


def radius(points: Singles) -> float:
    """The distance of the farthest point from the origin."""
    squares = (np.square(points[:, chunk]) for chunk in _chunks(0, points.shape[1]))
    return float(np.sqrt(max(((x + y).max() for x, y in squares), default=0.0)))


def histogram(
    points: Singles, starts: Ints, direction: Floats, edges: Floats, weights: Singles | None = None
) -> Ints:
    """Counts (C, bins) of the points' positions along a direction. The outer bins take what lies beyond."""
    counts = np.zeros((len(starts) - 1, len(edges) - 1), np.intp if weights is None else weights.dtype)
    x, y, shift = np.append(direction, -edges[0]) / (edges[1] - edges[0])
    for c, chunk in _class_chunks(starts):
        bins = _along(points[:, chunk], x, y, shift).clip(0, len(edges) - 2).astype(np.intp)
        np.add.at(counts[c], bins, 1 if weights is None else weights[chunk])
    return counts if weights is None else np.rint(counts).astype(np.intp)


def density(
    points: Singles,
    starts: Ints,
    to_cells: Floats,
    shape: tuple[int, int],
    colors: Floats,
    weights: Singles | None = None,
) -> tuple[Mask, Floats, Floats]:
    """Bin the points on a grid, through the 2 × 3 affine map `to_cells`.

    Returns which cells hold points and, for those, the count and the mean (3, m) of the classes' colors.
    """
    height, width = shape
    # A border catches the points out of view. As complex numbers, four sums take two passes.
    sums = np.zeros((2, (height + 2) * (width + 2)), np.complex128)
    (xx, xy, x0), (yx, yy, y0) = to_cells.tolist()
    for c, chunk in _class_chunks(starts):
        column = _along(points[:, chunk], xx, xy, x0 + 1).clip(0, width + 1).astype(np.int32)
        row = _along(points[::-1, chunk], yy, yx, y0 + 1).clip(0, height + 1).astype(np.int32)
        cells = (row * (width + 2) + column).astype(np.intp)
        weight = 1 if weights is None else weights[chunk]
        np.add.at(sums[0], cells, weight * np.complex128(1, colors[c, 0]))
        np.add.at(sums[1], cells, weight * np.complex128(*colors[c, 1:]))
    first, second = sums.reshape(2, height + 2, width + 2)[:, 1:-1, 1:-1]
    occupied = first.real > 0
    first, second = first[occupied], second[occupied]
    return occupied, first.real, np.array([first.imag, second.real, second.imag]) / first.real


def nearest(points: Singles, target: Floats) -> tuple[int, float]:
    """The index of the point nearest `target`, and its distance; (−1, ∞) without points."""
    best, least = -1, np.inf
    for chunk in _chunks(0, points.shape[1]):
        x, y = np.square(points[:, chunk] - target[:, None].astype(np.float32))
        x += y
        if x[index := int(x.argmin())] < least:
            best, least = chunk.start + index, float(x[index])
    return best, float(np.sqrt(least))


def inside(points: Singles, low: Floats, high: Floats) -> Mask:
    """Which points lie in a rectangle."""
    (left, bottom), (right, top) = low.tolist(), high.tolist()
    return np.asarray((points[0] >= left) & (points[0] <= right) & (points[1] >= bottom) & (points[1] <= top))
