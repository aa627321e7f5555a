import numpy as np
import pytest
from scipy import stats

import ldaviz
from ldaviz.core.fit.sample import Sample
from ldaviz.core.validation.typicality import UNTYPICAL, typicality


def calibrated(X, y):
    return typicality(Sample.of(X, y, y.max() + 1))


def normal(n, d, classes, seed=0):
    y = np.arange(n) % classes
    return np.random.default_rng(seed).normal(size=(n, d)) + 3 * y[:, None], y


def test_for_many_normal_rows_it_is_chi_squared():
    rows = np.outer([1, 2, 3], [1, 0, 0, 0])
    found = calibrated(*normal(20_000, 4, 2)).in_each_class(rows)[:, 0]
    assert found == pytest.approx(stats.chi2.sf([1, 4, 9], 4), rel=0.06)


@pytest.mark.parametrize(("n", "d"), [(90, 5), (30, 10), (40, 300)])
def test_a_tenth_of_new_members_fall_below_a_tenth(n, d):
    new = normal(200, d, 1, seed=99)[0]
    shares = [calibrated(*normal(n, d, 2, seed)).in_each_class(new)[:, 0] for seed in range(15)]
    assert 0.04 < np.mean(np.array(shares) < 0.1) < 0.15


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "digits", "penguins"])
def test_real_members_are_seldom_taken_for_strangers(name):
    data = ldaviz.load(name)
    fold = np.random.default_rng(0).permutation(len(data.y)) % 3
    shares = [
        calibrated(data.X[fold != k], data.y[fold != k]).in_each_class(data.X[fold == k]) for k in range(3)
    ]
    assert np.mean(np.vstack(shares).max(axis=1) < UNTYPICAL) <= 0.02


@pytest.mark.parametrize("d", [5, 200])
def test_a_stranger_on_a_center_of_the_ld_plane_is_untypical(d):
    X, y = normal(60, d, 3)
    result = ldaviz.analyze(X, y)
    step = np.random.default_rng(1).normal(size=d)
    step -= np.linalg.pinv(result.lda.coefficients) @ result.lda.coefficients @ step
    rows = X[y == 0].mean(axis=0) + np.outer([0, 50, 1e200], step)
    assert result.transform(rows[:1]) == pytest.approx(result.transform(rows[1:2]))
    center, stranger, huge = calibrated(X, y).in_each_class(rows).max(axis=1)
    assert center > 0.99 and stranger < 1e-9 and huge == 0


def test_slips_in_one_column_do_not_hide_each_other():
    X, y = normal(90, 5, 3)
    X[[4, 16, 70], 2] += [30, 40, 35]
    assert [(each.row, each.feature) for each in calibrated(X, y).outliers] == [(16, 2), (70, 2), (4, 2)]


def test_clean_tables_have_no_outlier():
    shapes = [(12, 2, 2), (30, 10, 2), (90, 5, 3), (40, 100, 2)]
    flagged = [bool(calibrated(*normal(*shape, seed)).outliers) for shape in shapes for seed in range(50)]
    assert np.mean(flagged) < 0.01


def test_units_and_redundant_columns_change_nothing():
    X, y = normal(90, 3, 3)
    plain = calibrated(X, y).held_out()
    odd = np.column_stack([X * [1e-9, 1, 1e9], np.ones(90)])
    assert calibrated(odd, y).held_out() == pytest.approx(plain, rel=1e-6)
    assert calibrated(np.column_stack([X, X[:, 0] + X[:, 1]]), y).held_out() == pytest.approx(plain, rel=1e-4)


def test_too_few_rows_give_none():
    assert calibrated(*normal(6, 2, 2)) is None
