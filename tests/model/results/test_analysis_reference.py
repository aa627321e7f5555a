"""Published figures: R with MASS for iris, and the lecture data sets."""

import numpy as np
import pytest
from pytest import approx

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.data.built_in.catalog import load
from ldaviz.model.results.analysis import Analysis


def same_axis(found, expected, tolerance):
    expected = np.asarray(expected)
    return found * np.sign(found @ expected) == approx(expected, abs=tolerance)


def test_bands_scatter_and_axes():
    result = Analysis(load("bands"))
    assert result.stats.within() == approx(np.array([[2756.39, 12.21], [12.21, 56.56]]), abs=5e-3)
    assert result.stats.between() == approx(np.array([[1.13, -17.66], [-17.66, 311.51]]), abs=5e-3)
    assert np.linalg.eigvalsh(result.stats.between()) == approx([0.1301, 312.5131], abs=5e-5)
    assert result.pca.directions[0] == approx([1, -0.0023], abs=5e-5)
    assert result.pca.eigenvalues[0] == approx(9.2225, abs=5e-5)
    assert result.lda.directions[0] == approx([-0.0056, 1], abs=5e-5)
    assert result.lda.eigenvalues[1] == approx(4.73e-5, abs=5e-8)
    assert result.angle_degrees == approx(89.549, abs=5e-4)
    assert result.notices == ()


@pytest.mark.parametrize(
    ("settings", "regularization", "eigenvalue", "j_pc1", "angle", "neighbors"),
    [
        ({}, "auto", 5.5160, 0.0004, 89.549, (0.8300, 0.3333, 0.8567)),
        ({"sx": 0.4}, "auto", 5.5160, 5.5085, 2.27, (0.8800, 0.8400, 0.8567)),
        ({"sy": 1.2}, "auto", 0.8828, 0.0003, 89.26, (0.4933, 0.3633, 0.5700)),
        ({}, "ridge:0.001", 5.5159, 0.0004, 89.549, (0.8300, 0.3333, 0.8567)),
    ],
)
def test_bands_settings(settings, regularization, eigenvalue, j_pc1, angle, neighbors):
    result = Analysis(load("bands", **settings), Method(regularization=Regularization.parse(regularization)))
    found = result.nearest_neighbor
    assert result.lda.eigenvalues[0] == approx(eigenvalue, abs=5e-5)
    assert result.criterion(result.pca.directions[0]).j == approx(j_pc1, abs=5e-5)
    assert result.angle_degrees == approx(angle, abs=5e-3)
    assert (found.all_features, found.pc1, found.ld1) == approx(neighbors, abs=5e-5)
    assert not found.estimated and not found.on_test_set


def test_two_clusters_gain_from_turning_away_from_the_centers():
    result = Analysis(load("two-clusters"))
    centers, best = np.subtract(*result.stats.means), result.lda.directions[0]
    assert np.degrees(np.arctan([centers[1] / centers[0], best[1] / best[0]])) == approx([-37, -47], abs=0.05)
    assert [result.criterion(centers).textbook, result.criterion(best).textbook] == approx(
        [74, 240], abs=0.05
    )
    assert result.criterion(best).textbook == approx(2 * result.criterion(best).j)


@pytest.mark.parametrize("standardize", [False, True])
def test_iris_uci_eigenvalues(standardize):
    lda = Analysis(load("iris-uci"), Method(standardize)).lda
    assert lda.eigenvalues == approx([32.2719577997, 0.27756686384], abs=1e-9)
    assert lda.explained_ratio == approx([0.9915, 0.0085], abs=5e-5)


def test_iris_uci_scatter_and_axes():
    result = Analysis(load("iris-uci"))
    assert result.stats.means[0] == approx([5.006, 3.418, 1.464, 0.244])
    assert result.stats.within().diagonal() == approx([38.9562, 17.035, 27.22, 6.1756], abs=5e-5)
    assert result.stats.between().diagonal() == approx([63.2121, 10.9776, 436.6437, 80.6041], abs=5e-5)
    assert same_axis(result.lda.directions[0], [0.2049, 0.3871, -0.5465, -0.7138], 5e-5)
    assert same_axis(result.lda.directions[1], [0.0090, 0.5890, -0.2543, 0.7670], 5e-5)


def test_the_eigenvectors_do_not_maximize_the_trace_ratio():
    result = Analysis(load("iris-uci"))
    plane, stats = result.trace_ratio, result.stats
    assert plane.eigenvector_ratio == approx(14.857, abs=5e-4)
    assert plane.ratio == approx(23.7753, abs=5e-5)
    assert plane.basis.T @ plane.basis == approx(np.eye(2))
    assert stats.between_on(plane.basis).trace() / stats.within_on(plane.basis).trace() == approx(plane.ratio)


@pytest.mark.parametrize("standardize", [False, True])
def test_iris_matches_mass(standardize):
    iris = load("iris")
    result = Analysis(iris, Method(standardize))
    assert result.lda.eigenvalues == approx([32.191929, 0.285391], abs=5e-7)
    # MASS has the opposite sign; here the largest standardized coefficient is positive.
    assert -result.loadings.raw[0] == approx([0.829378, 1.534473, -2.201212, -2.810460], abs=5e-7)
    assert -result.loadings.standardized[0] == approx([0.426955, 0.521242, -0.947257, -0.575161], abs=5e-7)
    assert abs(result.transform(iris.X)[0]) == approx([8.061800, 0.300421], abs=5e-7)
    assert result.predict_proba(iris.X)[70] == approx([0, 0.253228, 0.746772], abs=5e-7)
    assert result.f_statistics == approx([119.2645, 49.1600, 1180.1612, 960.0072], abs=1e-4)


def test_iris_variances_validation_and_tests():
    result = Analysis(load("iris"))
    assert result.pca.eigenvalues == approx([4.228242, 0.242671, 0.078210, 0.023835], abs=5e-7)
    both = result.classifier_comparison
    assert both.lda.confusion.tolist() == [[50, 0, 0], [0, 48, 2], [0, 1, 49]]
    assert (both.lda.method, both.lda.correct, both.lda.total) == ("leave-one-out", 147, 150)
    assert (both.qda.method, both.qda.correct, both.notices) == ("leave-one-out", 146, ())
    assert (result.training_accuracy, result.baseline_accuracy) == approx((0.98, 1 / 3))
    wilks, box = result.tests.wilks, result.tests.box_m
    assert wilks[0].statistic == approx(0.02343863, abs=5e-9)
    assert (wilks[0].chi2, wilks[0].df, wilks[1].chi2, wilks[1].df) == approx(
        (546.115, 8, 36.530, 3), abs=5e-4
    )
    assert (wilks[0].f, wilks[0].f_df) == approx((199.145, 288), abs=5e-4)
    assert result.tests.canonical_correlations == approx([0.984821, 0.471197], abs=5e-7)
    assert (box.statistic, box.chi2, box.df) == approx((146.6632, 140.943, 20), abs=5e-4)


def typical(figures, method=None, **settings):
    """The median of some figures over draws of the glyphs."""
    draws = (Analysis(load("glyphs", seed=seed, **settings), method or Method()) for seed in range(21))
    return np.median([figures(result) for result in draws], axis=0)


def between(values, *ranges):
    return all(low <= value <= high for value, (low, high) in zip(values, ranges, strict=True))


def on_two_components(result):
    return result.neighbor_accuracy(result.pca.directions[:2].T)


def along_ld1(result):
    return result.criterion(result.lda.directions[0]).j, result.nearest_neighbor.ld1


def test_glyphs():
    shares = typical(lambda result: result.pca.explained_ratio[:3])
    assert between(shares, (0.29, 0.33), (0.26, 0.30), (0.03, 0.04))
    accuracies = typical(lambda result: (result.nearest_neighbor.all_features, on_two_components(result)))
    assert between(accuracies, (0.99, 1), (1, 1))
    js = typical(lambda result: (result.criterion(result.pca.directions[0]).j, along_ld1(result)[0]))
    assert between(js, (12.8, 22.1), (19.4, 31.7))


def test_ink_captures_pca_until_the_features_are_standardized():
    def figures(result):
        dominant = "dominant-feature" in [notice.code for notice in result.fit_notices]
        return (
            result.pca.explained_ratio[0],
            result.loadings.pca[0, -1] ** 2,
            on_two_components(result),
            dominant,
        )

    assert between(typical(figures, ink=1), (0.9996, 0.9998), (0.9998, 1), (0.66, 0.78), (1, 1))
    assert between(typical(figures, Method(True), ink=1), (0.31, 0.34), (0.07, 0.09), (1, 1), (0, 0))


def test_unregularized_glyphs_peak_where_the_rows_barely_suffice():
    none = Method(regularization=Regularization("none"))
    assert between(typical(along_ld1, none, per_class=9), (150, 15_000), (0.52, 0.83))
    assert between(typical(along_ld1, none, per_class=15), (36, 126), (0.68, 0.93))
    assert 1 < typical(along_ld1, none, per_class=3)[0] < 7


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "digits", "penguins", "glyphs", "blobs"])
def test_sound_analyses_raise_no_alarm(name):
    assert Analysis(load(name)).trust_notices == ()
