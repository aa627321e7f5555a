"""The fit as equations in the file's units, which a reader can apply by hand."""

from typing import NamedTuple

import numpy as np

from ldaviz.core.fit.classifiers import log_priors
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.support.arrays import Floats

# Beyond this squared Mahalanobis distance of the data from 0, the part that all classification functions
# share would drown their differences, so it is left out.
FAR_FROM_ZERO = 1e8


class Equations(NamedTuple):
    """Each has the value `coefficients @ x + constants` for a row x."""

    coefficients: Floats  # (k, d)
    constants: Floats  # (k,)


def discriminant_equations(fit: Fit) -> Equations | None:
    """They give the LD scores."""
    if fit.lda is None:
        return None
    coefficients = fit.lda.coefficients / fit.scale
    return Equations(coefficients, -coefficients @ fit.sample.stats.mean)


def classification_functions(fit: Fit, priors: Floats) -> Equations | None:
    """Fisher's, one a class: Σ⁻¹μ and ln(prior) − μᵀΣ⁻¹μ / 2, where Σ is the pooled covariance as the fit
    regularizes it. The largest is that of LDA's prediction. A class without rows has NaN."""
    if fit.lda is None:
        return None
    stats = fit.sample.stats
    whitening = fit.from_file(fit.whitening.matrix()) * np.sqrt(stats.freedom)
    is_far = np.sum((stats.mean @ whitening) ** 2) > FAR_FROM_ZERO
    origin = stats.mean if is_far else np.zeros_like(stats.mean)
    means = np.where(stats.counts[:, None] > 0, (stats.mean - origin + stats.offsets) @ whitening, np.nan)
    coefficients = means @ whitening.T
    constants = log_priors(priors, stats.counts) - (means**2).sum(axis=1) / 2 - coefficients @ origin
    return Equations(coefficients, constants)


def centroids(fit: Fit) -> Floats | None:
    """(C, k), each class's mean LD scores; NaN for a class without rows."""
    if fit.lda is None:
        return None
    stats = fit.space.stats
    return np.where(stats.counts[:, None] > 0, stats.offsets @ fit.lda.coefficients.T, np.nan)


def squared_distances(points: Floats) -> Floats:
    """Between each pair of rows, in the order of `np.triu_indices(len(points), 1)`."""
    return np.concatenate([((points[i + 1 :] - point) ** 2).sum(axis=1) for i, point in enumerate(points)])
