"""The outlines of a class in the paper figure, and its distribution along one axis."""

import math

import numpy as np

from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats, Ints

OUTSIDE = 0.05  # the share that an ellipse leaves out
DENSITY_STEPS = 400
_TURN = np.linspace(0, 2 * np.pi, 121)


def outline(kind: str, points: Floats, groups: Ints | None) -> Floats | None:
    """A closed curve (2, m) around a class's (2, n) points, or None if there are too few for it."""
    if kind == "means" and groups is not None:  # the rows of one subject count once
        codes = np.unique(groups, return_inverse=True)[1]
        points = np.array([np.bincount(codes, along) for along in points]) / np.bincount(codes)
    if kind == "none" or (n := points.shape[1]) < 3:
        return None
    if kind == "hulls":
        return _hull(points)
    # The quantiles of χ²(2), and of Hotelling's T² in two dimensions over n, have closed forms.
    squared = -2 * math.log(OUTSIDE) if kind == "points" else (n - 1) / n * (OUTSIDE ** (-2 / (n - 2)) - 1)
    half_axes = planes.half_axes(np.cov(points), math.sqrt(squared))
    return np.asarray(half_axes @ [np.cos(_TURN), np.sin(_TURN)] + points.mean(axis=1, keepdims=True))


def _hull(points: Floats) -> Floats | None:
    from scipy.spatial import ConvexHull, QhullError

    try:
        corners = ConvexHull(points.T).vertices
    except QhullError:  # they lie on one line
        return None
    return np.asarray(points[:, [*corners, corners[0]]])


def density(scores: Floats) -> Floats | None:
    """(2, m) points of a Gaussian kernel estimate with Silverman's bandwidth; None without any spread."""
    if len(scores) < 2 or not np.ptp(scores):
        return None
    deviation, quartiles = float(scores.std(ddof=1)), float(np.ptp(np.quantile(scores, [0.25, 0.75])))
    width = 0.9 * min(deviation, quartiles / 1.34 or deviation) * len(scores) ** -0.2
    reach = (scores.min() - 3 * width, scores.max() + 3 * width)
    counts, edges = np.histogram(scores, DENSITY_STEPS, reach)
    x = (edges[:-1] + edges[1:]) / 2
    kernels = np.exp(-0.5 * ((x[:, None] - x) / width) ** 2)
    heights = kernels @ (counts / kernels.sum(axis=0))
    return np.array([x, heights / (len(scores) * (edges[1] - edges[0]))])
