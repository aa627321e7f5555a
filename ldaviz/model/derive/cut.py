"""The plane that cuts two classes apart in space, and the curve that it leaves on a lifted plane."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.regions import rings_around
from ldaviz.model.derive.space import Space

GRID = 90
_TURN = np.linspace(0, 2 * np.pi, 73)


@dataclass(frozen=True, eq=False)
class Cut:
    """The second class wins where normal · p > level."""

    normal: Floats
    level: float


def cut_of(space: Space) -> Cut | None:
    """That of LDA on these three axes. None unless there are two classes and the classifier is straight."""
    analysis = space.analysis
    if len(space.counts) != 2 or analysis.curved or not analysis.has_separation or not analysis.priors.all():
        return None
    pooled = space.within / analysis.stats.freedom
    weights = np.linalg.lstsq(pooled, space.means[1] - space.means[0], rcond=1e-12)[0]
    if not (length := float(np.linalg.norm(weights))):
        return None
    level = weights @ space.means.mean(axis=0) - np.log(analysis.priors[1] / analysis.priors[0])
    return Cut(weights / length, float(level / length))


def _terms(x: Floats, y: Floats) -> Floats:
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=-1)


@dataclass(frozen=True, eq=False)
class Surface:
    """The third axis as a quadratic function of the other two, which is what squares of two features give."""

    weights: Floats
    reach: float  # of the farthest row, across the floor

    def over(self, x: Floats, y: Floats) -> Floats:
        return np.array([x, y, _terms(x / self.reach, y / self.reach) @ self.weights])

    def mesh(self) -> list[Floats]:
        """Circles and spokes, each (3, m)."""
        radii = np.linspace(0, self.reach, 25)
        circles = [self.over(r * np.cos(_TURN), r * np.sin(_TURN)) for r in radii[4::4]]
        return circles + [self.over(radii * np.cos(turn), radii * np.sin(turn)) for turn in _TURN[:-1:6]]

    def sides(self, cut: Cut, edges: Floats) -> tuple[list[Floats], list[list[Floats]]]:
        """Above a rectangle of the floor: the curves (2, m) of the cut, and the rings around each class."""
        from contourpy import LineType, contour_generator

        x, y = np.meshgrid(*np.linspace(edges[0], edges[1], GRID).T)
        lead = np.tensordot(cut.normal, self.over(x, y), 1) - cut.level
        curves = contour_generator(x, y, lead, line_type=LineType.Separate).lines(0.0)
        regions = [rings_around(x, y, -lead), rings_around(x, y, lead)]
        return [np.asarray(curve, float).T for curve in curves], regions


def surface_of(space: Space) -> Surface | None:
    """The curved surface on which all rows lie, if there is one."""
    x, y, z = space.outline[:, :-1]
    if len(np.unique(x)) < 10 or len(np.unique(y)) < 10:  # some surface passes through any few
        return None
    reach = float(np.hypot(x, y).max())
    terms = _terms(x / reach, y / reach)
    weights = np.linalg.lstsq(terms, z)[0]
    is_on_it = np.abs(terms @ weights - z).max() < 1e-4 * np.ptp(z)
    return Surface(weights, reach) if is_on_it and np.abs(weights[3:]).max() > 1e-2 * np.ptp(z) else None
