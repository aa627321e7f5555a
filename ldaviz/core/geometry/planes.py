"""Geometry of planes, and of the directions within one. A plane is a (d, 2) matrix of axes."""

import math

import numpy as np

from ldaviz.core.support.arrays import Floats

_FLAT = 1e-12  # a variance below this share of the largest counts as none


def unit(degrees: float) -> Floats:
    """The unit vector at an angle, exact on the axes so that tied values stay tied."""
    radians = math.radians(degrees)
    vector = np.array([math.cos(radians), math.sin(radians)])
    return np.where(np.abs(vector) < 1e-15, 0.0, vector)


def angle_of(vector: Floats) -> float:
    return math.degrees(math.atan2(vector[1], vector[0]))


def wrapped(degrees: float) -> float:
    """The same direction, from −180° to 180°."""
    return degrees if abs(degrees) <= 180 else (degrees + 180) % 360 - 180


def nearest_turn(start: float, line: float) -> float:
    """The angle of the undirected `line` that is closest to `start`."""
    return start + (line - start + 90) % 180 - 90


def power(matrix: Floats, exponent: float, floor: float = _FLAT) -> Floats:
    """A power of a symmetric matrix, with eigenvalues kept above `floor` times the largest."""
    values, vectors = np.linalg.eigh(matrix)
    if values[-1] <= 0:
        return np.eye(len(matrix)) * (exponent <= 0)
    return np.asarray((vectors * np.maximum(values, floor * values[-1]) ** exponent) @ vectors.T)


def half_axes(covariances: Floats, deviations: float = 2) -> Floats:
    """Of the ellipse so many standard deviations out, as columns, for each covariance (..., 2, 2)."""
    values, vectors = np.linalg.eigh(covariances)
    return np.asarray(deviations * vectors * np.sqrt(np.maximum(values, 0))[..., None, :])


def extreme_directions(between: Floats, within: Floats) -> tuple[Floats, Floats]:
    """The worst and the best direction for J in a plane, from its 2 × 2 scatter matrices."""
    whitener = power(between + within, -0.5)
    vectors = whitener @ np.linalg.eigh(whitener @ between @ whitener)[1]
    return vectors[:, 0], vectors[:, 1]


def seen_in(plane: Floats, direction: Floats) -> tuple[Floats, float]:
    """The plane's direction nearest a unit `direction`, in its coordinates, and their cosine."""
    lengths = np.linalg.norm(plane, axis=0)
    lengths[lengths == 0] = 1.0
    coordinates = np.linalg.lstsq(plane / lengths, direction, rcond=1e-12)[0] / lengths
    cosine = min(1.0, float(np.linalg.norm(plane @ coordinates)))
    return coordinates / (np.linalg.norm(coordinates) or 1.0), cosine


def rotation_weights(scatter: Floats, t: float) -> tuple[Floats, Floats]:
    """Weights (a, b), one for each axis, such that a × old + b × new turns evenly as t goes from 0 to 1.

    `scatter` is the total scatter of the old axes and then the new. Each axis turns at a
    constant rate in the data's own geometry, and its spread changes by a constant factor.
    """
    spreads = np.sqrt(np.maximum(np.diag(scatter), 0))
    spreads[spreads == 0] = 1.0
    old, new = np.split(spreads, 2)
    arc = np.arccos(np.clip(np.diag(scatter, len(old)) / (old * new), -0.999, 0.999999))
    size = old ** (1 - t) * new**t / np.sin(arc)
    return size * np.sin((1 - t) * arc) / old, size * np.sin(t * arc) / new


def orthonormal(plane: Floats) -> tuple[Floats, Floats]:
    """The polar factors: plane = Q R, with Q the orthonormal basis nearest the plane's axes."""
    left, values, right = np.linalg.svd(plane, full_matrices=False)
    return left @ right, (right.T * values) @ right


def with_arrow_at(plane: Floats, feature: int, tip: Floats) -> Floats:
    """One move of a manual tour: put a feature's arrow at `tip`, turning the others as little as possible."""
    basis, shape = orthonormal(plane)
    tip = tip * min(1.0, 0.9995 / (float(np.linalg.norm(tip)) or 1.0))
    others = np.delete(basis, feature, axis=0)
    # When the feature filled an axis by itself, the SVD supplies another direction to turn toward.
    others = orthonormal(others)[0] @ power(np.eye(2) - np.outer(tip, tip), 0.5)
    return np.asarray(np.insert(others, feature, tip, axis=0) @ shape)
