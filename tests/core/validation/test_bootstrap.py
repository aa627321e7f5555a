import numpy as np
import pytest
from pytest import approx

import ldaviz
from ldaviz.core.validation import bootstrap


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "MOST_RESAMPLES", 200)


def two_classes(n, seed):
    y = np.arange(n) % 2
    return np.random.default_rng(seed).normal(size=(n, 2)) + np.outer(y, [2, 0]), y


def widths(result):
    return np.diff(result.loading_intervals.bounds["raw"], axis=0)[0]


@pytest.mark.parametrize("n", [400, 20_000])  # by rows, and in blocks
def test_the_interval_is_as_wide_as_theory_says(n):
    # A useless feature's weight has the variance (4 / D² + 1) / n.
    assert widths(ldaviz.analyze(*two_classes(n, 0)))[0, 1] == approx(2 * 1.96 * np.sqrt(2 / n), rel=0.2)


@pytest.mark.parametrize("copies", [10, 100])
def test_more_rows_of_the_same_groups_do_not_narrow_it(copies):
    X, y = two_classes(60, 1)
    groups = np.repeat(np.arange(60), copies)
    result = ldaviz.analyze(X[groups], y[groups], groups=groups)
    assert result.loading_intervals.n_groups == 60
    assert widths(result) == approx(widths(ldaviz.analyze(X, y)), rel=0.1)


def test_axes_are_matched_in_order_and_sign():
    # The two weights of LD1 are equal and opposite, so the sign rule would flip half of the resamples.
    X, y = two_classes(400, 2)
    result = ldaviz.analyze(X @ [[1, -1], [1, 1]], y)
    assert widths(result).max() < 0.3
    # Two axes of nearly equal strength trade places, and can turn by up to 45°.
    y = np.arange(400) % 4
    X = np.random.default_rng(3).normal(size=(400, 2)) + 3 * np.column_stack([y % 2, y // 2])
    result = ldaviz.analyze(X, y)
    low, largest = result.loading_intervals.bounds["raw"][0], result.loadings.raw.argmax(axis=1)
    assert low[[0, 1], largest].min() > 0


def test_it_is_withheld_for_few_groups_and_for_much_work(monkeypatch):
    X, y = two_classes(80, 4)
    assert "too few" in str(ldaviz.analyze(X, y, groups=np.arange(80) % 8).loading_intervals)
    monkeypatch.setattr(bootstrap, "MOST_WORK", 1e6)
    with pytest.raises(ldaviz.DataError, match="too large"):
        ldaviz.analyze(X, y).table("loading_intervals")


@pytest.mark.parametrize(("count", "most"), [(50, 100), (100, 100), (681, 1000), (1000, 1000)])
def test_the_tails_give_the_quantiles_of_all_values(count, most):
    values, tails = np.random.default_rng(0).normal(size=(count, 3, 5)), bootstrap._Tails(most)
    for each in values:
        tails.add(each)
    assert tails.bounds() == pytest.approx(np.quantile(values, (0.025, 0.975), axis=0))


@pytest.mark.parametrize("unit", [1e-40, 1e50])
def test_raw_intervals_follow_units_beyond_single_precision(unit):
    X, y = two_classes(60, 4)
    assert widths(ldaviz.analyze(X * unit, y)) * unit == approx(widths(ldaviz.analyze(X, y)), rel=1e-4)
