from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import eigh

from ldaviz.data.built_in.catalog import load


def means(data):
    return np.array([data.X[data.y == c].mean(axis=0) for c in range(len(data.classes))])


def residuals(data):
    return data.X - means(data)[data.y]


def discriminants(data):
    """Eigenvalues and unit directions, largest first, independently of the product's own LDA."""
    within, between = residuals(data), means(data)[data.y] - data.X.mean(axis=0)
    values, vectors = eigh(between.T @ between, within.T @ within)
    return values[::-1], (vectors / np.linalg.norm(vectors, axis=0)).T[::-1]


def variance_shares(X):
    variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    return variances / variances.sum()


def test_bands_is_the_draw_of_a_plain_script():
    rng = np.random.default_rng(3)
    expected = [rng.standard_normal((100, 2)) * (3.0, 0.45) + (0, height) for height in (-1.2, 0, 1.2)]
    assert_array_equal(load("bands").X, np.vstack(expected))
    assert discriminants(load("bands"))[0][0] == pytest.approx(5.5160, abs=5e-5)


@pytest.mark.parametrize("values", [{}, {"seed": 7}, {"per_class": 3}])
def test_ten_degrees_triple_the_separation_of_two_clusters(values):
    data = load("two-clusters", **values)
    gap, best = np.diff(means(data), axis=0)[0], discriminants(data)[1][0]
    for direction, angle, j in ((gap, -37, 74), (best, -47, 240)):
        first, second = (data.X[data.y == c] @ direction for c in (0, 1))
        assert np.degrees(np.arctan(direction[1] / direction[0])) == pytest.approx(angle)
        assert (first.mean() - second.mean()) ** 2 / (first.var() + second.var()) == pytest.approx(j)


def test_crossed_classes_share_a_center_but_not_a_shape():
    data = load("crossed")
    assert_allclose(means(data), 0, atol=1e-15)
    assert np.corrcoef(data.X[data.y == 0].T)[0, 1] > 0.9
    assert np.corrcoef(data.X[data.y == 1].T)[0, 1] < -0.9
    assert_allclose(means(load("crossed", sep=3)), [[-1.5, 0], [1.5, 0]], atol=1e-14)


def test_the_second_eigenvalue_of_blobs_rises_from_zero():
    second = [discriminants(load("blobs", off_line=t))[0][1] for t in np.linspace(0, 1, 6)]
    assert abs(second[0]) < 1e-12
    assert (np.diff(second) > 0.05).all()
    assert abs(discriminants(load("blobs", off_line=0, classes=7, imbalance=0.8))[0][1]) < 1e-11


def test_the_default_blobs_have_clearly_oblique_directions():
    first, second, *_ = discriminants(load("blobs"))[1]
    assert np.degrees(np.arccos(abs(first @ second))) < 70


@pytest.mark.parametrize(("classes", "features"), [(2, 5), (4, 4), (10, 2), (10, 50)])
def test_blobs_in_general_position_use_every_possible_direction(classes, features):
    values = discriminants(load("blobs", classes=classes, features=features))[0]
    assert (values > 1e-6).sum() == min(classes - 1, features)


def test_blobs_have_the_spread_correlation_and_sizes_asked_for():
    data = load("blobs", per_class=20_000, spread=2, correlation=-0.5, imbalance=0.75)
    assert np.bincount(data.y).tolist() == [20_000, 10_000, 5_000]
    assert_allclose(np.cov(residuals(data).T)[0], [4, -2, 1, -0.5], atol=0.1)


def test_a_slider_reshapes_the_same_draw():
    assert_allclose(residuals(load("bands", sx=6, sep=4)), residuals(load("bands")) * (2, 1), atol=1e-12)
    assert_allclose(residuals(load("blobs", spread=3)), 3 * residuals(load("blobs")), atol=1e-12)


def test_more_classes_and_features_leave_the_blobs_in_place():
    assert_allclose(load("blobs", classes=6, features=9).X[:300, :4], load("blobs").X, atol=1e-12)


@pytest.mark.parametrize("name", ["two-clusters", "crossed", "blobs"])
def test_one_more_point_hardly_moves_the_others(name):
    before, after = load(name, per_class=200), load(name, per_class=201)
    assert_allclose(after.X[201:401], before.X[200:400], atol=0.1)


def test_threads_that_share_the_cache_get_their_own_draws():
    seeds = [1, 2, 3] * 20
    expected = {seed: load("crossed", seed=seed).X for seed in set(seeds)}
    with ThreadPoolExecutor(4) as pool:
        for seed, data in zip(seeds, pool.map(lambda s: load("crossed", seed=s), seeds), strict=True):
            assert_array_equal(data.X, expected[seed])
    assert not np.allclose(expected[1], expected[2])


def test_noiseless_glyphs_are_a_plus_an_x_and_a_frame():
    plus, cross, frame = means(load("glyphs", flip=0)).reshape(3, 5, 5)
    row, column = np.indices((5, 5))
    assert_array_equal(plus, (row == 2) | (column == 2))
    assert_array_equal(cross, (row == column) | (row + column == 4))
    assert_array_equal(frame, (row % 4 == 0) | (column % 4 == 0))


def test_the_default_glyphs_are_typical():
    data = load("glyphs")
    assert variance_shares(data.X)[:2].sum() == pytest.approx(0.58, abs=0.01)
    assert 19.4 < discriminants(data)[0][0] < 31.7
    assert (load("glyphs", flip=0).X != data.X).mean() == pytest.approx(0.12, abs=0.015)


def test_lookalike_glyphs_are_harder_to_separate():
    assert discriminants(load("glyphs", lookalike=True))[0][0] < discriminants(load("glyphs"))[0][0] / 2


def test_the_training_size_changes_no_picture():
    few, many = load("glyphs", per_class=5, ink=1), load("glyphs", per_class=60, ink=1)
    assert np.bincount(few.test.y).tolist() == [40, 40, 40]
    assert_array_equal(few.test.X, many.test.X)
    assert_array_equal(few.X[5:10], many.X[60:65])
    assert not np.isin(many.X[:, -1], many.test.X[:, -1]).any()


def test_ink_is_one_more_column_and_captures_the_variance():
    plain, inked = load("glyphs", per_class=2000), load("glyphs", per_class=2000, ink=1)
    assert_array_equal(inked.X[:, :25], plain.X)
    assert (inked.X[:, 25] - 40 * plain.X.sum(axis=1)).std() == pytest.approx(40, rel=0.03)
    assert variance_shares(inked.X)[0] == pytest.approx(0.9997, abs=1e-4)
    assert (plain.same_units, inked.same_units, inked.image_shape) == (True, False, (5, 5))
