"""Decision regions of a plane, as outlines, and how sure the classifier is in them."""

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.model.derive.projection import Projection

GRID = 110
COMPARED_ROWS = 200


def _plane_basis(projection: Projection) -> Floats:
    return np.eye(2)[:, : 1 if projection.is_line else 2]


def certainty(projection: Projection, x: Floats, y: Floats) -> tuple[Ints, Floats]:
    """On the grid (y, x): the most probable class, and how far its posterior exceeds the next one's."""
    basis = _plane_basis(projection)
    classifier = projection.classifier(basis)
    assert classifier is not None
    posteriors = classifier.posteriors(np.reshape(np.meshgrid(x, y), (2, -1)).T @ basis)
    winners, best = posteriors.argmax(axis=1), posteriors.max(axis=1)
    posteriors[np.arange(len(winners)), winners] = 0
    return winners.reshape(len(y), -1), (best - posteriors.max(axis=1)).reshape(len(y), -1)


def straight_boundary(projection: Projection) -> tuple[Floats, float] | None:
    """For LDA of two classes: weights and an intercept, which give the log odds of the second."""
    classifier, present = projection.classifier(np.eye(2)), np.flatnonzero(projection.counts)
    if classifier is None or projection.analysis.curved or not projection.analysis.priors[present].all():
        return None
    first, second = classifier.log_posteriors(projection.radius * np.eye(3, 2))[:, present].T
    odds = second - first
    return (odds[:2] - odds[2]) / projection.radius, float(odds[2])


def shows_full_model(projection: Projection) -> bool:
    """Whether the plane's classifier gives rows the same odds as that of all the features."""
    analysis, classifier = projection.analysis, projection.classifier(_plane_basis(projection))
    if classifier is None or len(analysis.features) <= 2:
        return True
    if analysis.curved:
        return False
    places = np.linspace(0, analysis.n_samples - 1, min(COMPARED_ROWS, analysis.n_samples)).astype(np.intp)
    in_plane, in_full = (
        scores[:, analysis.priors > 0] - scores.max(axis=1, keepdims=True)
        for scores in (
            classifier.log_posteriors(projection.points_at(places).T.astype(float)),
            analysis.classifier.log_posteriors(analysis.dataset.X[projection.order.row_of(places)]),
        )
    )
    return bool(np.allclose(in_plane, in_full, rtol=1e-3, atol=1e-2))


def decision_regions(projection: Projection, low: Floats, high: Floats) -> dict[int, list[Floats]]:
    """For each class that wins somewhere in the rectangle, the rings (2, m) around where it does."""
    basis = _plane_basis(projection)
    classifier = projection.classifier(basis)
    if classifier is None or (not projection.analysis.curved and projection.centers_angle is None):
        return {}
    x, y = np.meshgrid(*np.linspace(low, high, GRID).T)
    scores = np.maximum(classifier.log_posteriors(np.column_stack([x.ravel(), y.ravel()]) @ basis), -1e30)
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    winners = scores.argmax(axis=1)
    regions = {}
    for c in np.unique(winners).tolist():
        lead: Floats = scores[:, c] - np.where(winners == c, second, best)
        regions[c] = rings_around(x, y, lead.reshape(x.shape))
    return regions


def rings_around(x: Floats, y: Floats, lead: Floats) -> list[Floats]:
    """The outlines (2, m) of the part of a grid in which `lead` is positive."""
    from contourpy import FillType, contour_generator

    shapes, offsets, *_ = contour_generator(x, y, lead, fill_type=FillType.OuterOffset).filled(0.0, np.inf)
    return [
        ring.T
        for shape, starts in zip(shapes, offsets, strict=True)
        for ring in np.split(np.asarray(shape, float), np.asarray(starts)[1:-1])
    ]
