"""The Gaussians that the classifier takes the classes for: on a line, and in a plane."""

import numpy as np

from ldaviz.core.fit.logistic import logistic_regression
from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.model.derive.direction import Direction
from ldaviz.model.derive.projection import Projection

REACH = 3.4  # in standard deviations: where a bell has come down to the axis
_STEPS = np.linspace(-REACH, REACH, 81)


def bell_deviations(direction: Direction) -> Floats:
    """(C,): the pooled standard deviation along the line or, for QDA, each class's own."""
    analysis, unit = direction.projection.analysis, direction.unit
    if analysis.curved:
        return direction.deviations
    variance = max(float(unit @ direction.projection.within @ unit), 0) / max(analysis.stats.freedom, 1)
    return np.full(len(direction.means), np.sqrt(variance))


def bells(direction: Direction) -> dict[int, Floats]:
    """By class, a curve (2, m) of prior × density, in counts of the histogram. They cross at the cuts."""
    analysis, edges = direction.projection.analysis, direction.histogram[0]
    areas, deviations = (
        analysis.priors * analysis.n_samples * (edges[1] - edges[0]),
        bell_deviations(direction),
    )
    shape = np.exp(-(_STEPS**2) / 2) / np.sqrt(2 * np.pi)
    return {
        c: np.array([direction.means[c] + deviations[c] * _STEPS, shape * areas[c] / deviations[c]])
        for c in np.flatnonzero((areas > 0) & (deviations > 1e-6 * direction.projection.radius)).tolist()
    }


def posterior_curves(direction: Direction, low: float, high: float) -> tuple[Floats, Floats] | None:
    """Places (m,) along the line, and each class's posterior (m, C) there."""
    if direction.classifier is None:
        return None
    # A sigmoid can be far steeper than an even grid would show.
    near_cuts = np.add.outer(direction.cuts[0], (high - low) * np.linspace(-0.1, 0.1, 41) ** 3 * 10)
    places = np.sort(np.append(np.linspace(low, high, 240), near_cuts.clip(low, high)))
    return places, direction.classifier.posteriors(places[:, None])


def ellipse_axes(projection: Projection, pooled: float) -> Floats:
    """(C, 2, 2), as `Projection.ellipses`, with each covariance this share of the way to the pooled one.

    A ridge is part of the pooled one, and so is seen to thicken the classes.
    """
    if not pooled:
        return projection.ellipses
    own = projection.ellipses @ projection.ellipses.transpose(0, 2, 1) / 4
    used, basis = projection.analysis.regularization_used, projection.axes.basis
    ridge = used.amount * basis.T @ basis if used.mode == "ridge" else 0.0
    shared = (projection.within + ridge) / max(projection.analysis.stats.freedom, 1)
    return planes.half_axes((1 - pooled) * own + pooled * shared)


def total_ellipse(projection: Projection) -> Floats:
    """(2, 2): that of all the points about their mean, which is all that PCA sees."""
    return planes.half_axes(
        (projection.within + projection.between) / max(projection.analysis.n_samples - 1, 1)
    )


def ellipse_corners(projection: Projection, pooled: float, with_total: bool) -> Floats:
    """(2, m): opposite corners of the box around each ellipse that is drawn."""
    drawn = projection.counts > 2
    means, reach = projection.means[drawn], np.linalg.norm(ellipse_axes(projection, pooled)[drawn], axis=2)
    total = np.linalg.norm(total_ellipse(projection), axis=1) if with_total else np.zeros(2)
    return np.vstack([means - reach, means + reach, -total, total]).T


class LogisticBoundary:
    """Of the two classes in a plane."""

    def __init__(self, projection: Projection) -> None:
        self.projection = projection

    @lazy
    def line(self) -> tuple[Floats, float]:
        """Weights and an intercept, such that weights @ point + intercept is 0 on the boundary."""
        labels = self.projection.order.labels
        return logistic_regression(self.projection.points.astype(float), labels == labels[-1])
