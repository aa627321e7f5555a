"""Decision regions of a plane, as outlines."""

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.projection import Projection

GRID = 110


def decision_regions(projection: Projection, low: Floats, high: Floats) -> dict[int, list[Floats]]:
    """For each class that wins somewhere in the rectangle, the rings (2, m) around where it does."""
    from contourpy import FillType, contour_generator

    basis = np.eye(2)[:, : 1 if projection.is_line else 2]
    classifier = projection.classifier(basis)
    if classifier is None or (not projection.analysis.curved and projection.centers_angle is None):
        return {}
    x, y = np.meshgrid(*np.linspace(low, high, GRID).T)
    scores = np.maximum(classifier.log_posteriors(np.column_stack([x.ravel(), y.ravel()]) @ basis), -1e30)
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    winners = scores.argmax(axis=1)
    regions = {}
    for c in np.unique(winners).tolist():
        lead = scores[:, c] - np.where(winners == c, second, best)
        contours = contour_generator(x, y, lead.reshape(x.shape), fill_type=FillType.OuterOffset)
        shapes, offsets, *_ = contours.filled(0.0, np.inf)
        regions[c] = [
            ring.T
            for shape, starts in zip(shapes, offsets, strict=True)
            for ring in np.split(np.asarray(shape, float), np.asarray(starts)[1:-1])
        ]
    return regions
