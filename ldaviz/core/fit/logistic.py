"""Logistic regression of two classes, to compare its boundary with LDA's."""

import numpy as np

from ldaviz.core.support.arrays import Floats, Mask
from ldaviz.core.support.progress import checkpoint

PENALTY = 0.01  # scikit-learn's 1 / C; classes that a line parts cleanly would have no best fit without it
MOST_STEPS = 100


def logistic_regression(points: Floats, is_second: Mask) -> tuple[Floats, float]:
    """Weights (k,) and an intercept: the log odds of the second class are weights @ point + intercept.

    Newton's method on the (k, n) points, whitened first so that their units do not change the penalty.
    """
    center = points.mean(axis=1)
    values, vectors = np.linalg.eigh(np.atleast_2d(np.cov(points, bias=True)))
    kept = values > 1e-10 * values[-1]
    whitener = vectors[:, kept] / np.sqrt(values[kept])
    design = np.vstack([whitener.T @ (points - center[:, None]), np.ones(points.shape[1])])
    design *= np.where(is_second, 1.0, -1.0)
    penalty = np.append(np.full(len(design) - 1, PENALTY), 0.0)

    def loss(weights: Floats) -> float:
        return float(np.logaddexp(0, -weights @ design).sum() + penalty @ weights**2 / 2)

    weights = np.zeros(len(design))
    least = loss(weights)
    for _ in range(MOST_STEPS):
        checkpoint()
        wrong = (1 - np.tanh(weights @ design / 2)) / 2
        slope = design @ wrong - penalty * weights
        curvature = (design * (wrong * (1 - wrong))) @ design.T + np.diag(penalty)
        step = np.linalg.lstsq(curvature, slope)[0]
        if step @ slope < 1e-12 * (1 + least):
            break
        while (reached := loss(weights + step)) > least:
            step /= 2
        weights, least = weights + step, reached
    found = whitener @ weights[:-1]
    return found, float(weights[-1] - found @ center)
