"""A weighted sample of a large cloud that looks like the whole: the plots move it in the cloud's place."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.geometry import planes, raster
from ldaviz.core.support.arrays import Floats, Ints, Singles
from ldaviz.core.support.progress import checkpoint

LEAST = 500  # points of a class
REACH = 4.0  # of a class's grid, in standard deviations
POINTS_A_CELL = 4  # of the sample, if all of the grid were occupied


@dataclass(frozen=True, eq=False)
class Thinning:
    places: Ints  # in the cloud, rising
    weights: Singles  # how many points of its class each stands for
    labels: Ints


def thinned(points: Singles, starts: Ints, means: Floats, scatters: Floats, size: int) -> Thinning:
    """About `size` of the (k, n) points. Small classes, thin fringes and outliers stay whole."""
    random, places, weights = np.random.default_rng(0), [], []
    for c, count in enumerate(np.diff(starts).tolist()):
        checkpoint()
        quota = max(LEAST, size * count // points.shape[1])
        if count <= quota:
            kept, weight = np.arange(count), np.ones(count)
        else:
            own = points[:, starts[c] : starts[c + 1]]
            kept, weight = _drawn(_cells(own, means[c], scatters[c] / count, quota), quota, random)
        places.append(starts[c] + kept)
        weights.append(weight)
    labels = np.repeat(np.arange(len(places)), [len(each) for each in places])
    return Thinning(np.concatenate(places), np.concatenate(weights, dtype=np.float32), labels)


def _cells(points: Singles, mean: Floats, covariance: Floats, quota: int) -> Ints:
    """Each point's cell in a grid that has the class's shape. The outermost points have one each."""
    side = round((quota / POINTS_A_CELL) ** (1 / len(points)))
    spread = np.trace(covariance) or 1.0
    to_cells = planes.power(covariance / spread, -0.5, floor=1e-6) * side / (2 * REACH * np.sqrt(spread))
    along = raster.mapped(points - mean[:, None].astype(np.float32), to_cells)
    indices = (along + np.float32(side / 2 + 1)).clip(0, side + 1).astype(np.int32)
    cells = np.asarray(np.ravel_multi_index(tuple(indices), (side + 2,) * len(points)))
    outermost = quota // 16
    farthest = np.argpartition(np.einsum("in,in->n", along, along), -outermost)[-outermost:]
    cells[farthest] = (side + 2) ** len(points) + np.arange(len(farthest))
    return cells


def _drawn(cells: Ints, quota: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Half of the quota is spread evenly over the points, and half over the cells."""
    counts = np.bincount(cells)
    wanted = quota / 2 * (counts / len(cells) + 1 / np.count_nonzero(counts))
    chances = (wanted / np.maximum(counts, 1)).astype(np.float32)
    kept = random.random(len(cells), np.float32) < chances[cells]
    one_of_each = np.empty(len(counts), np.intp)
    one_of_each[cells] = np.arange(len(cells))
    kept[one_of_each[counts > 0]] = True
    own = cells[places := np.flatnonzero(kept)]
    return places, counts[own] / np.bincount(own)[own]
