"""Gaussian clouds: bands, two clusters, crossed classes, rods and blobs; and rings."""

import math
from string import ascii_uppercase

import numpy as np

from ldaviz.core.geometry.camera import wall_axes
from ldaviz.core.support.arrays import Floats
from ldaviz.data.built_in.draws import draw, in_class_order, matched_normals, reshaped, separate_normals
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.text.i18n import tr

CLUSTER_DISTANCE = 4.0
_CENTER_LINE_ANGLE = -37.0
_BEST_ANGLE = -47.0
_J_ALONG_CENTER_LINE = 74.0
_J_AT_BEST = 240.0

# Where the blobs sit in general position, in steps along and across their line. On the line, blob c
# is c steps along, so that of three blobs it is the middle one that leaves.
_BLOB_PLACES = np.array(
    [(0, 0), (1, 1), (2, 0), (3, 1.3), (1.2, -1.2), (4, 0), (3, -1.3), (-0.8, 1.3), (1.8, 2.4), (-0.8, -1.3)]
)
_BLOB_STEP = 3.0
_BLOB_DEPTH = 0.25  # in steps: how far the centers stray into each feature after the first two
MAX_BLOBS = len(_BLOB_PLACES)

_ROD_DIRECTION = (1.0, -0.1, 0.62)
_ROD_PLACES = np.array([(-1.9, -1.3), (0.2, 1.8), (1.7, -0.5)])  # across the rods


def bands(per_class: int, sep: float, sx: float, sy: float, seed: int) -> Dataset:
    """Three flat classes, one above another."""
    blocks = list(draw(_one_stream, seed, 3, 2, per_class))
    centers = [np.array([0.0, height]) for height in (-sep, 0.0, sep)]
    return _dataset(reshaped(blocks, [np.diag([sx, sy])] * 3, centers))


def two_clusters(
    per_class: int,
    sep: float,
    length: float,
    width: float,
    turn: float,
    outlier_x: float,
    outlier_y: float,
    seed: int,
) -> Dataset:
    """Two classes of one shape. The sample's moments are exact, so J does not depend on the seed.

    The outlier is the last point of the second class, moved by so much.
    """
    variances, axes = np.linalg.eigh(_cluster_covariance())
    shape = _rotation(turn) @ (axes * (np.sqrt(variances) * (width, length))) @ axes.T
    half = _rotation(_CENTER_LINE_ANGLE)[:, 0] * sep / 2
    blocks = list(draw(matched_normals, seed, 2, 2, per_class))
    blocks[1] = np.array(blocks[1])  # the draw is shared
    blocks[1][:, -1] += np.linalg.solve(shape, [outlier_x, outlier_y])
    return _dataset(reshaped(blocks, [shape, shape], [-half, half]))


def crossed(
    per_class: int, sep: float, crossing: float, length: float, width: float, wider: float, seed: int
) -> Dataset:
    """Two long classes that cross. The sample's centers are exactly `sep` apart.

    Unless the second is `wider`, they are mirror images, and QDA's boundary is two straight lines.
    """
    shapes = [_rotation(crossing / 2) * (length, width), _rotation(-crossing / 2) * (length, width * wider)]
    half = np.array([sep / 2, 0.0])
    blocks = list(draw(matched_normals, seed, 2, 2, per_class))
    return _dataset(reshaped(blocks, shapes, [-half, half]))


def rods(per_class: int, length: float, width: float, seed: int) -> Dataset:
    """Three long classes in three features, side by side and leaning. PCA merges the nearest two."""
    along = np.array(_ROD_DIRECTION) / np.linalg.norm(_ROD_DIRECTION)
    across = wall_axes(along)
    shape = np.column_stack([across * width, along * length])
    blocks = list(draw(matched_normals, seed, 3, 3, per_class))
    return _dataset(reshaped(blocks, [shape] * 3, list(_ROD_PLACES @ across.T)))


def rings(per_class: int, inner: float, outer: float, width: float, seed: int) -> Dataset:
    """Two rings about one center, which is exactly the center of each class's sample."""
    columns = []
    for radius, (x, y, across) in zip(
        (inner, outer), draw(separate_normals, seed, 2, 3, per_class), strict=True
    ):
        # Evenly spaced, less some jitter, so that no gap in a ring looks like a meaning.
        angles = (np.arange(per_class) + np.arctan2(y, x) / np.pi) * (2 * np.pi / per_class)
        points = (radius + width * across) * np.array([np.cos(angles), np.sin(angles)])
        columns.append(points - points.mean(axis=1, keepdims=True))
    return _dataset(in_class_order(np.hstack(columns).T, [per_class] * 2))


def blobs(
    per_class: int,
    classes: int,
    features: int,
    spread: float,
    correlation: float,
    imbalance: float,
    off_line: float,
    seed: int,
) -> Dataset:
    """Classes that share a covariance, in which features j and k correlate by correlation^|j − k|."""
    numbers = draw(separate_normals, seed, classes, features, per_class)
    sizes = blob_sizes(per_class, classes, imbalance)
    blocks = [block[:, :size] for block, size in zip(numbers, sizes, strict=True)]
    lags = np.abs(np.subtract.outer(np.arange(features), np.arange(features)))
    shape = spread * np.linalg.cholesky(float(correlation) ** lags)
    # Less each draw's own mean, the sample's centers are the designed ones, and so can be collinear.
    shifts = [_blob_center(c, features, off_line) - shape @ z.mean(axis=1) for c, z in enumerate(blocks)]
    return _dataset(reshaped(blocks, [shape] * classes, shifts))


def blob_sizes(per_class: int, classes: int, imbalance: float) -> list[int]:
    """Sizes that fall by a constant factor, until the last lacks the share `imbalance` of the first."""
    return [max(2, round(per_class * (1 - imbalance) ** (c / (classes - 1)))) for c in range(classes)]


def _blob_center(index: int, features: int, off_line: float) -> Floats:
    depth = _BLOB_DEPTH * np.random.default_rng(index).standard_normal(features - 2)
    center: Floats = _BLOB_STEP * off_line * np.concatenate([_BLOB_PLACES[index], depth])
    center[0] += _BLOB_STEP * (1 - off_line) * index
    return center


def _cluster_covariance() -> Floats:
    """The covariance that gives the designed angles and values of (m₀ − m₁)² / (s₀² + s₁²).

    Take it as [[a, b], [b, c]] along and across the center line, with the centers D apart. Then J is
    D² / 2a on that line, and peaks at D² / 2(a − b²/c) in the direction (c, −b).
    """
    slope = math.tan(math.radians(_CENTER_LINE_ANGLE - _BEST_ANGLE))
    a = CLUSTER_DISTANCE**2 / (2 * _J_ALONG_CENTER_LINE)
    c = (a - CLUSTER_DISTANCE**2 / (2 * _J_AT_BEST)) / slope**2
    turn = _rotation(_CENTER_LINE_ANGLE)
    covariance: Floats = np.array([[a, c * slope], [c * slope, c]])
    return turn @ covariance @ turn.T


def _one_stream(seed: int, classes: int, features: int, per_class: int) -> Floats:
    """The draw of a plain NumPy script that takes the classes in turn, so that its results match."""
    points = np.random.default_rng(seed).standard_normal((classes, per_class, features))
    return np.ascontiguousarray(points.transpose(0, 2, 1))


def _rotation(degrees: float) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _dataset(rows: Rows) -> Dataset:
    count = rows.X.shape[1]
    features = (tr("x"), tr("y")) if count == 2 else tuple(f"x{j + 1}" for j in range(count))
    classes = tuple(tr("Class {letter}", letter=letter) for letter in ascii_uppercase[: rows.y[-1] + 1])
    return Dataset("", rows, features, classes, label=tr("class"), same_units=True)
