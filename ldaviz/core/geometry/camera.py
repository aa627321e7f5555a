"""Geometry of three dimensions: the view of a cloud, and the wall that takes its shadow."""

import math
from itertools import combinations, product

import numpy as np

from ldaviz.core.geometry.planes import unit
from ldaviz.core.support.arrays import Floats

DISTANCE = 5.0  # of the eye, in radii of the scene: enough perspective to tell near from far
UP = np.array([0.0, 0.0, 1.0])


def view_axes(azimuth: float, elevation: float) -> Floats:
    """Rows that point right, up and at the eye. At 0° and 90°, they are the three axes in order."""
    (cos, sin), (level, rise) = unit(azimuth), unit(elevation)
    return np.array([[cos, sin, 0], [-sin * rise, cos * rise, level], [sin * level, -cos * level, rise]])


def perspective(axes: Floats, center: Floats, radius: float) -> Floats:
    """3 × 4, from (x, y, z, 1) to (across, up, distance). The distance is 1 at `center`."""
    rows = axes / [[1], [1], [-DISTANCE * radius]]
    return np.column_stack([rows, [0, 0, 1] - rows @ center])


def toward_wall(normal: Floats, level: float, share: float) -> Floats:
    """4 × 4: slides points this share of the way to the plane normal · p = level."""
    return np.eye(4) - share * np.outer([*normal, 0], [*normal, -level])


def normal_at(tilt: float, roll: float) -> Floats:
    """The third axis, tilted about the first and rolled about the second, in degrees."""
    (cos, sin), (across, aside) = unit(tilt), unit(roll)
    return np.array([aside, -sin * across, cos * across])


def angles_of(normal: Floats) -> tuple[float, float]:
    """The inverse of `normal_at`."""
    x, y, z = normal.tolist()
    return math.degrees(math.atan2(-y, z)), math.degrees(math.atan2(x, math.hypot(y, z)))


def wall_axes(normal: Floats) -> Floats:
    """(3, 2): the first two axes, after the least turn that takes the third to `normal`."""
    if normal[2] < -1 + 1e-12:
        return np.array([[1.0, 0], [0, -1], [0, 0]])
    return np.asarray(np.eye(3, 2) - np.outer(normal + UP, normal[:2]) / (1 + normal[2]))


def between(start: Floats, end: Floats, t: float) -> Floats:
    """The unit vector a share `t` of the way from one to another."""
    angle = math.acos(np.clip(start @ end, -1, 1))
    across = end - start * (start @ end)
    if np.linalg.norm(across) < 1e-9:
        across = wall_axes(start)[:, 0]
    return np.asarray(start * math.cos(t * angle) + across / np.linalg.norm(across) * math.sin(t * angle))


def swung(vector: Floats, arm: Floats, step: Floats) -> Floats:
    """`vector` after the turn about the origin that moves the end of `arm` most nearly by `step`."""
    axis = np.cross(arm, step) / (arm @ arm)
    if not (angle := float(np.linalg.norm(axis))):
        return vector
    axis /= angle
    along = axis * (axis @ vector)
    return np.asarray(along + (vector - along) * math.cos(angle) + np.cross(axis, vector) * math.sin(angle))


def section(normal: Floats, level: float, box: Floats) -> Floats:
    """The corners (3, m), in order, of the part of the plane normal · p = level that lies within a box."""
    corners, found = np.array(list(product(*box.T))), []
    for a, b in combinations(corners, 2):
        above, below = a @ normal - level, b @ normal - level
        if np.count_nonzero(a != b) == 1 and above * below < 0:
            found.append(a + (b - a) * above / (above - below))
    if not found:
        return np.zeros((3, 0))
    points = np.array(found)
    x, y = ((points - points.mean(axis=0)) @ wall_axes(normal)).T
    return np.asarray(points[np.argsort(np.arctan2(y, x))].T)
