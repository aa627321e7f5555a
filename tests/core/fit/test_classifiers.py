import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal

from ldaviz.core.fit.classifiers import Gaussian
from ldaviz.core.fit.scatter import fisher

MEANS = np.array([[0.0, 0.0], [3.0, 1.0], [1.0, 4.0]])
SCATTERS = np.array([[[9.0, 2], [2, 4]], [[30, -5], [-5, 8]], [[6, 0], [0, 50]]])
COUNTS = np.array([10, 20, 30])
PRIORS = np.array([0.5, 0.3, 0.2])
POINTS = np.random.default_rng(0).normal(1, 2, (50, 2))


@pytest.mark.parametrize("quadratic", [False, True])
def test_moments_give_gaussian_posteriors(quadratic):
    covariances = SCATTERS / (COUNTS - 1)[:, None, None] if quadratic else [SCATTERS.sum(axis=0) / 57] * 3
    odds = np.array(
        [multivariate_normal(m, S).pdf(POINTS) for m, S in zip(MEANS, covariances, strict=True)]
    ).T
    odds *= PRIORS
    classifier = Gaussian.from_moments(MEANS, SCATTERS, COUNTS, PRIORS, quadratic)
    assert classifier.posteriors(POINTS) == approx(odds / odds.sum(axis=1, keepdims=True))
    labels, posterior = classifier.classify(POINTS)
    assert labels.tolist() == odds.argmax(axis=1).tolist()
    assert posterior == approx(odds.max(axis=1) / odds.sum(axis=1))


@pytest.mark.parametrize("quadratic", [False, True])
@pytest.mark.parametrize("scatter", [np.zeros((2, 2)), np.ones((2, 2)), np.diag([1.0, 0])])
def test_singular_classes_still_claim_their_own_centers(quadratic, scatter):
    classifier = Gaussian.from_moments(MEANS, np.array([scatter] * 3), COUNTS, PRIORS, quadratic)
    assert classifier.log_posteriors(MEANS).argmax(axis=1).tolist() == [0, 1, 2]


@pytest.mark.parametrize("quadratic", [False, True])
def test_a_class_without_rows_never_wins(quadratic):
    means = np.vstack([[np.nan, np.nan], MEANS[1:]])
    classifier = Gaussian.from_moments(means, SCATTERS, COUNTS * [0, 1, 1], PRIORS, quadratic)
    assert set(classifier.classify(POINTS)[0]) == {1, 2}


def test_fisher_at_its_edges():
    assert fisher(6.0, 3.0) == 2
    assert fisher(np.array([1.0, 1, 1, 0, 0]), np.array([0, 1e-20, -1e-17, 0, 2])).tolist() == [
        *[np.inf] * 3,
        0,
        0,
    ]
