"""Logistic regression, against scikit-learn's."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from ldaviz.core.fit.logistic import PENALTY, logistic_regression


def two_classes(gap):
    second = np.arange(200) >= 130
    return np.random.default_rng(1).standard_normal((200, 2)) @ [[2, 1], [0, 0.5]] + gap * second[
        :, None
    ], second


@pytest.mark.parametrize("gap", [0.5, 2, 30])
def test_it_gives_scikit_learns_log_odds_also_for_classes_that_part_cleanly(gap):
    X, second = two_classes(gap)
    white = PCA(whiten=True).fit_transform(X) * np.sqrt(200 / 199)
    peer = LogisticRegression(C=1 / PENALTY, solver="newton-cholesky", tol=1e-12).fit(white, second)
    weights, intercept = logistic_regression(X.T, second)
    assert X @ weights + intercept == pytest.approx(peer.decision_function(white), abs=1e-3)


def test_units_and_a_repeated_feature_change_nothing():
    X, second = two_classes(1)
    weights, intercept = logistic_regression(X.T, second)
    other = np.column_stack([X * [1e3, 0.1] + 50, X[:, 0]])
    other_weights, other_intercept = logistic_regression(other.T, second)
    assert other @ other_weights + other_intercept == pytest.approx(X @ weights + intercept, abs=1e-5)
