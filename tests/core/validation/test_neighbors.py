import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist

from ldaviz.core.validation import neighbors
from ldaviz.core.validation.neighbors import line_accuracy, nearest_accuracy


def by_definition(points, y, test=None):
    queries, labels = test or (points, y)
    distances = cdist(queries, points)
    if not test:
        np.fill_diagonal(distances, np.inf)
    tied = distances <= distances.min(axis=1, keepdims=True) + 1e-10
    return np.mean((tied & (labels[:, None] == y)).sum(axis=1) / tied.sum(axis=1))


def draw(kind, n, d, seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(n, d))
    if kind == "grid":
        points = random.permutation(n * d).reshape(n, d) * 0.1
    elif kind != "smooth":
        points = points.round({"rounded": 1, "piles": 0}[kind])
    return points, random.integers(0, 3, n) * 127


KINDS = ["smooth", "grid", "rounded", "piles"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [2, 3, 5, 40, 400])
def test_on_a_line(kind, n):
    for seed in range(5):
        points, y = draw(kind, n, 1, seed)
        assert line_accuracy(points[:, 0], y) == approx(by_definition(points, y))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "d"), [(2, 2), (30, 1), (1100, 2), (200, 3), (150, 12)])
@pytest.mark.parametrize("few_pairs", [0, 10**9], ids=["tree", "all pairs"])
def test_in_space(kind, n, d, few_pairs, monkeypatch):
    monkeypatch.setattr(neighbors, "FEW_PAIRS", few_pairs)
    points, y = draw(kind, n, d, 0)
    test = draw(kind, 70, d, 1)
    assert nearest_accuracy(points, y) == approx(by_definition(points, y))
    assert nearest_accuracy(points, y, test) == approx(by_definition(points, y, test))


def test_rows_on_one_spot_share_the_credit():
    y = np.arange(100_000) % 4
    assert nearest_accuracy(np.zeros((len(y), 5)), y) == approx(24_999 / 99_999)
    assert line_accuracy(np.full(len(y), 3.3), y) == approx(24_999 / 99_999)


def test_offsets_and_outliers_cost_no_precision():
    points, y = draw("smooth", 300, 2, 0)
    points[0] = 1e12
    assert nearest_accuracy(points[1:] * [1e6, 1e-3], y[1:]) == approx(
        by_definition(points[1:] * [1e6, 1e-3], y[1:])
    )
    assert line_accuracy(points[:, 0] + 1e7, y) == approx(by_definition(points[:, :1], y))


def test_a_sample_estimates_the_whole():
    points, y = draw("piles", 3000, 4, 0)
    points += y[:, None] // 127
    assert nearest_accuracy(points, y, most=1000) == approx(nearest_accuracy(points, y), abs=0.04)


def test_one_row_has_no_neighbor():
    assert nearest_accuracy(np.zeros((1, 2)), np.zeros(1, dtype=np.intp)) is None


@pytest.mark.parametrize(("unit", "gap"), [(1, 0), (1, 1e5), (1e-30, 0), (1e30, 0)])
@pytest.mark.parametrize("kind", ["smooth", "piles"])
def test_single_precision_rules_out_no_neighbor(kind, unit, gap):
    points, y = draw(kind, 1500, 9, 0)
    points[::2] += gap
    test = (points[:300] + 0.25, y[300:600])
    assert nearest_accuracy(points * unit, y) == approx(by_definition(points, y))
    assert nearest_accuracy(points * unit, y, (test[0] * unit, test[1])) == approx(
        by_definition(points, y, test)
    )
