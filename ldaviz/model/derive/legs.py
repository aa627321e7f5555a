"""A point's way to the mean in two legs: to its class's center, and on from there."""

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.projection import Projection

MOST_CANDIDATES = 5000


def legs_of(projection: Projection, row: int) -> Floats:
    """(2, 3): the row's point, its class's center and the mean of all rows."""
    place = int(projection.order.place_of(np.array([row]))[0])
    center = projection.means[projection.order.labels[place]]
    return np.column_stack([projection.points[:, place], center, np.zeros(2)])


def clearest_row(projection: Projection) -> int:
    """The row whose legs span the largest triangle for their length, so that both can be seen."""
    places = np.arange(0, projection.points.shape[1], projection.points.shape[1] // MOST_CANDIDATES + 1)
    (x, y), (u, v) = projection.points[:, places], projection.means[projection.order.labels[places]].T
    outline = np.hypot(x, y) + np.hypot(x - u, y - v) + np.hypot(u, v)
    inradius = np.divide(np.abs(x * v - y * u), outline, out=np.zeros(len(places)), where=outline > 0)
    return int(projection.order.row_of(places[[inradius.argmax()]])[0])
