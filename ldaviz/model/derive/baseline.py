"""Where the line of a direction is drawn: through the mean, or moved aside with its histogram on it."""

import numpy as np
from numpy.typing import ArrayLike

from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.direction import Direction

# As shares of the cloud's size
CLEARANCE = 0.07
BAR_HEIGHT = 0.2
BRACKET_ROOM = 0.13
OVERHANG = 0.1
HANDLE_ROOM = 0.02


class Baseline:
    """A place is given `along` the line, from the mean's shadow, and `beyond` it, away from the cloud.

    `aside` goes from 0, through the mean, to 1, clear of every point and ellipse. No shadow changes on the
    way. Points that `collapse` meet the line halfway, so it returns to the mean as they do.
    """

    def __init__(self, direction: Direction, aside: float, collapse: float = 0.0) -> None:
        projection = direction.projection
        self.direction, self.aside = direction, aside
        self.outward = np.array([direction.unit[1], -direction.unit[0]])
        self.size = float(np.hypot(*np.ptp(projection.box, axis=0))) * 0.8
        self.bar_height = aside * BAR_HEIGHT * self.size
        self.offset = 0.0
        if aside and projection.counts.any():
            self.offset = aside * (1 - collapse) * (self._farthest() + CLEARANCE * self.size)

    def _farthest(self) -> float:
        projection, (x, y) = self.direction.projection, self.outward.tolist()
        drawn = projection.counts > 2
        radii = np.linalg.norm(self.outward @ projection.ellipses[drawn], axis=1)
        ellipses = (projection.means[drawn] @ self.outward + radii).max(initial=0)
        points = projection.drawn(moving=True)[0]  # a sample keeps the outermost
        return float(max((x * points[0] + y * points[1]).max(), ellipses))

    def places(self, along: ArrayLike, beyond: ArrayLike = 0.0) -> Floats:
        """(2, m), in the plane's coordinates."""
        along, beyond = np.broadcast_arrays(along, beyond)
        return np.asarray(np.outer(self.direction.unit, along) + np.outer(self.outward, beyond + self.offset))

    @property
    def ends(self) -> tuple[float, float]:
        """Where the line begins and ends once it has moved aside."""
        low, high = self.direction.span
        return low - OVERHANG * self.size, high + OVERHANG * self.size

    def corners(self, has_bracket: bool) -> Floats:
        """(2, m): what the view must hold of the line and of all that stands on it."""
        direction = self.direction
        if not self.aside:
            return self.places(direction.span)
        means = direction.means[direction.projection.counts > 0]
        depth = self.bar_height + (self.aside * BRACKET_ROOM * self.size if has_bracket else 0.0)
        ends = np.add(direction.span, self.aside * np.subtract(self.ends, direction.span))
        ends[1] += self.aside * HANDLE_ROOM * self.size
        return np.hstack([self.places(ends), self.places(means, depth), *self._bar_tops()])

    def _bar_tops(self) -> list[Floats]:
        edges, counts = self.direction.histogram
        heights = counts.max(axis=0, initial=0)
        used = np.flatnonzero(heights)
        return [self.places(edges[used + side], heights[used] * self.count_height) for side in (0, 1)]

    @property
    def count_height(self) -> float:
        """How far one point raises a bar."""
        return self.bar_height / max(int(self.direction.histogram[1].max(initial=0)), 1)
