import numpy as np
import pytest

import ldaviz
from ldaviz.core.fit import sample


def held_out_results(X, y):
    result = ldaviz.analyze(X, y)
    return result.cross_validation.posterior, result.held_out_scores, result.shrinkage_curve.accuracy


@pytest.mark.parametrize(("d", "size"), [(40, 40), (200, 54)], ids=["tall", "wide"])
def test_a_fold_is_decomposed_once_with_the_same_results(d, size, monkeypatch):
    X, y = np.random.default_rng(0).normal(size=(60, d)), np.arange(60) % 3
    sizes, eigh = [], np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: (sizes.append(len(matrix)), eigh(matrix))[1])
    shared = held_out_results(X, y)
    assert sizes.count(size) == 10 + (d == size)
    monkeypatch.setattr(sample, "MOST_KEPT", 0)
    for one, other in zip(shared, held_out_results(X, y), strict=True):
        assert np.array_equal(one, other)
