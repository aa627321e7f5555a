import numpy as np
import pytest
from pytest import approx

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.support.progress import Cancelled, Progress, watched
from ldaviz.data.built_in.catalog import load
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.in_memory import dataset_from
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.notices import DataError

IRIS = load("iris")
PLAIN = Analysis(IRIS)


def analysis(X, y=IRIS.y, classes=None, **method):
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=np.intp)
    features = tuple(f"x{j + 1}" for j in range(X.shape[1]))
    names = tuple("abcdefgh"[: classes or y.max() + 1])
    return Analysis(Dataset("table", Rows.numbered(X, y), features, names), Method(**method))


def messages(result):
    return {notice.code: notice.message for notice in result.notices}


def assert_like_plain_iris(result):
    assert result.regularization_used.mode == "auto"
    assert result.lda.eigenvalues == approx(PLAIN.lda.eigenvalues, rel=1e-6)
    assert result.posteriors(result.dataset.X) == approx(PLAIN.posteriors(IRIS.X), abs=1e-6)
    assert result.cross_validation.predicted.tolist() == PLAIN.cross_validation.predicted.tolist()
    assert result.classifier_comparison.qda.correct == 146
    assert result.tests.wilks[0].df == 8
    assert result.forward_selection.steps[-1].wilks == approx(0.02343863, rel=1e-6)


def noise(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d)), np.arange(n) % 3


@pytest.mark.parametrize("standardize", [False, True])
def test_units_do_not_matter(standardize):
    assert_like_plain_iris(analysis(IRIS.X * [1e-9, 1, 1e9, 1], standardize=standardize))


def test_single_precision_with_a_large_offset():
    X = (np.round(IRIS.X * 10) + 1e7).astype(np.float32)
    assert_like_plain_iris(Analysis(dataset_from(X, IRIS.y)))


def test_a_huge_offset():
    assert_like_plain_iris(analysis(np.round(IRIS.X * 10) + 1e10))


def test_an_outlier_costs_no_digits():
    X, y = noise(60_000, 2)
    X[::15][-3:] = 1e9
    expected = sum(np.cov(X[y == c].T.astype(np.longdouble)) * 19_999 for c in range(3))
    assert analysis(X, y).stats.within() == approx(expected.astype(float), rel=1e-13)


@pytest.mark.parametrize(
    ("column", "code"),
    [
        (np.full(150, 0.1), "constant-feature"),
        (np.where(IRIS.y == 1, 0.1 + 0.2, 0.3), "constant-feature"),
        (IRIS.X[:, 2], "dependent-feature"),
        (IRIS.X @ [0.3, -1e3, 0, 7] + 5, "dependent-feature"),
        (np.round(IRIS.X[:, 0] / 2.54, 7), "dependent-feature"),
        (IRIS.X[::-1, 0] * 1e200, "extreme-feature"),
        (IRIS.X[::-1, 0] * 1e-160, "extreme-feature"),
    ],
)
@pytest.mark.parametrize("standardize", [False, True])
def test_a_useless_column_changes_nothing_and_is_named(column, code, standardize):
    result = analysis(np.column_stack([IRIS.X, column]), standardize=standardize)
    assert_like_plain_iris(result)
    assert "“x5”" in messages(result)[code] and "x1" not in messages(result)[code]
    assert 0 < result.nearest_neighbor.all_features < 1
    assert (
        result.trace_ratio.eigenvector_ratio <= result.trace_ratio.ratio < 0.999 * result.lda.eigenvalues[0]
    )


def test_the_difference_of_two_copies_separates_nothing():
    result = analysis(np.column_stack([IRIS.X, IRIS.X[:, 0] * 3]))
    assert result.criterion(np.array([3.0, 0, 0, 0, -1])).j == 0


def test_a_column_constant_within_classes_separates_perfectly():
    X, y = noise(90, 3)
    result = analysis(np.column_stack([X, y * 0.1]), y)
    assert np.isfinite(result.lda.eigenvalues).all()
    assert result.cross_validation.accuracy == result.nearest_neighbor.ld1 == 1
    assert "“x4”" in messages(result)["perfect-separation"]
    assert result.criterion(np.array([0.0, 0, 0, 1])).j == result.f_statistics[3] == np.inf
    assert result.forward_selection.order == [3]
    assert result.tests.wilks is None and result.tests.no_wilks


def test_very_tight_classes_need_no_shrinkage():
    X, y = noise(90, 3)
    result = analysis(X * 1e-6 + np.eye(3)[y], y)
    assert result.regularization_used.mode == "auto"
    assert result.lda.eigenvalues[1] > 1e11 and result.cross_validation.accuracy == 1


def test_fewer_rows_than_features():
    X, y = noise(30, 2000)
    X[:, :300] += y[:, None]
    result = analysis(X, y)
    assert result.regularization_used.mode == "shrinkage" and 0.01 <= result.regularization_used.amount <= 1
    assert "too few" in messages(result)["auto-shrinkage"]
    assert np.linalg.norm(result.lda.directions, axis=1) == approx([1, 1])
    assert result.cross_validation.method == "10-fold" and result.cross_validation.accuracy > 0.85
    assert len(result.pca.eigenvalues) == 29


@pytest.mark.parametrize("shape", [(60, 40), (30, 500)])
@pytest.mark.parametrize("seed", range(4))
def test_noise_fools_the_picture_but_not_the_user(shape, seed):
    X, y = noise(*shape, seed)
    result = analysis(X, y)
    assert result.training_accuracy > 0.75
    assert result.cross_validation.accuracy < 0.55
    assert "overfit" in messages(result)
    assert analysis(result.transform(X), y).lda.eigenvalues[0] > 1
    assert analysis(result.held_out_scores, y).lda.eigenvalues[0] < 0.5


def test_overfitting_a_rare_class_is_noticed():
    X, _ = noise(400, 200)
    assert "average class" in messages(analysis(X, np.arange(400) < 20))["overfit"]


def test_equal_means():
    result = Analysis(load("crossed"))
    assert result.lda.eigenvalues.tolist() == result.lda.explained_ratio.tolist() == [0]
    assert np.linalg.norm(result.lda.directions[0]) == approx(1)
    assert not result.has_separation and result.angle_degrees is None and result.nearest_neighbor.ld1 is None
    assert "QDA" in messages(result)["equal-means"]
    assert set(messages(result)) == {"equal-means", "below-chance"}
    assert result.classifier_comparison.qda.accuracy > 0.85


def test_two_classes_and_one_feature():
    result = analysis([[0], [2], [10], [12], [14]], [0, 0, 1, 1, 1])
    assert result.lda.eigenvalues == approx([1.2 * 121 / 10])
    assert result.lda.directions.tolist() == result.pca.directions.tolist() == [[1]]
    assert result.angle_degrees == 0 and result.trace_ratio is None
    assert result.criterion(np.ones(1)).textbook == approx(121 / (1 + 8 / 3))


@pytest.mark.parametrize("method", [{}, {"classifier": "qda"}, {"pca_components": 2}])
def test_a_class_with_one_row_is_fitted_but_not_scored(method):
    result = analysis(np.vstack([IRIS.X, [9, 9, 9, 9]]), [*IRIS.y, 3], **method)
    assert result.predict([[9, 9, 9, 9]]).tolist() == ["d"]
    held_out = result.cross_validation
    assert (held_out.total, held_out.unscored, held_out.predicted[-1]) == (150, 1, -1)
    assert "“d”" in messages(result)["tiny-class"] and "151" in messages(result)["unscored-rows"]


@pytest.mark.parametrize(
    ("X", "y", "reason"),
    [
        (np.zeros((0, 2)), [], "no labeled rows"),
        ([[1, 2]], [1], "only one"),
        ([[1, 2], [3, 5], [4, 4]], [2, 2, 2], "only one"),
        ([[1, 2], [3, 5], [4, 4]], [0, 1, 2], "every class has only one row"),
        (np.ones((4, 2)), [0, 0, 1, 1], "same value"),
        (np.ones((4, 99)), [0, 0, 1, 1], "same value"),
    ],
)
def test_without_lda_there_is_a_reason_and_still_pca(X, y, reason):
    result = analysis(X, y, classes=3)
    assert result.lda is None and not result.has_separation
    assert reason in str(result.no_lda) and reason in messages(result)["no-lda"]
    assert result.pca.directions @ result.pca.directions.T == approx(np.eye(2))
    assert result.cross_validation.accuracy is None
    with pytest.raises(DataError, match=reason):
        result.predict(X)


def test_a_class_without_rows_is_never_predicted():
    result = analysis(IRIS.X, IRIS.y * 2, classes=6, priors="equal")
    assert result.priors == approx([1 / 3, 0, 1 / 3, 0, 1 / 3, 0])
    assert result.lda.eigenvalues == approx(PLAIN.lda.eigenvalues)
    assert result.posteriors(IRIS.X)[:, ::2] == approx(PLAIN.posteriors(IRIS.X))
    assert result.tests.box_m.statistic == approx(PLAIN.tests.box_m.statistic)


def test_a_singular_class_is_regularized_for_qda_and_named():
    X = IRIS.X.copy()
    X[IRIS.y == 1, 3] = 1.3
    result = analysis(X, classifier="qda")
    assert "Class “b”" in messages(result)["qda-singular"]
    assert result.cross_validation.accuracy > 0.95
    assert result.tests.box_m is None and result.tests.no_box_m
    assert "qda-singular" not in messages(analysis(X))
    assert [notice.code for notice in analysis(X).classifier_comparison.notices] == ["qda-singular"]


def test_rows_with_gaps_are_left_out_of_the_fit_and_refused_for_prediction():
    X = np.vstack([IRIS.X, [1, np.nan, 1, 1], [np.inf, 1, 1, 1]])
    result = Analysis(dataset_from(X, [*IRIS.y, 0, 1]))
    assert_like_plain_iris(result)
    assert any("2 rows" in message for message in messages(result).values())
    with pytest.raises(DataError, match=r"Row 151 .* “x2”"):
        result.transform(X)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("data", [(IRIS.X, IRIS.y), (IRIS.X[:, :2], IRIS.y), noise(21, 80)])
def test_row_order_and_class_names_do_not_matter(data, standardize):
    X, y = data
    order = np.random.default_rng(1).permutation(len(y))
    one = analysis(X, y, standardize=standardize)
    other = analysis(X[order], (y[order] + 1) % 3, standardize=standardize)
    for first, second in ((one.lda, other.lda), (one.pca, other.pca)):
        assert first.eigenvalues == approx(second.eigenvalues)
        assert first.directions == approx(second.directions, abs=1e-8)
    assert vars(one.nearest_neighbor) == approx(vars(other.nearest_neighbor))


def test_priors_that_miss_a_class_are_not_used_silently():
    result = analysis(IRIS.X, priors=(1.0, 2.0))
    assert result.priors == approx([1 / 3] * 3) and "priors-ignored" in messages(result)


@pytest.mark.parametrize("seed", range(120))
def test_tiny_and_degenerate_tables_give_finite_figures(seed):
    random = np.random.default_rng(seed)
    n, d, classes = random.choice([0, 1, 2, 3, 4, 6, 12]), random.choice([1, 2, 3, 40]), random.integers(1, 5)
    X = random.normal(size=(n, d)) if seed % 3 else random.integers(0, 2, size=(n, d))
    y = random.integers(0, classes, n)
    if seed % 5 == 0:
        X[:, 0] = y
    result = analysis(
        X,
        y,
        classes,
        standardize=seed % 2 == 0,
        regularization=Regularization.parse(random.choice(["auto", "none", "ridge:1", "shrinkage:0.3"])),
        pca_components=random.choice([None, None, 2]),
        classifier=random.choice(["lda", "qda"]),
    )
    figures = [result.pca.directions, result.pca.cumulative, result.cross_validation.posterior]
    figures += [result.lda.directions, result.lda.cumulative, result.loadings.structure] if result.lda else []
    assert all(np.isfinite(figure).all() for figure in figures)
    assert result.posteriors(result.dataset.X).sum(axis=1) == approx(np.ones(n))
    assert ("no-lda" in messages(result)) == (result.lda is None)


def test_a_cancelled_figure_can_be_asked_for_again():
    result = Analysis(IRIS)
    with watched(Progress(cancelled=True)), pytest.raises(Cancelled):
        _ = result.cross_validation
    with watched(progress := Progress()):
        assert result.shrinkage_curve.accuracy[0] > 0.95
    assert 0.9 < progress.fraction <= 1 and result.cross_validation.correct == 147


@pytest.mark.parametrize("classifier", ["lda", "qda"])
@pytest.mark.parametrize("size", [1e154, 1e200, 1.7e308])
def test_a_huge_new_row_has_the_posteriors_of_a_far_one(classifier, size):
    result, rays = analysis(IRIS.X, classifier=classifier), np.array([[1, 0, 1, -1], [0, -1, 0.5, 1]])
    rows, nearer = (np.vstack([rays * length, IRIS.X[70]]) for length in (size, 1e6))
    assert result.predict_proba(rows) == approx(result.predict_proba(nearer))
    assert result.predict(rows).tolist() == result.predict(nearer).tolist()


@pytest.mark.parametrize("size", [1e154, 1e-200])
def test_a_table_too_large_or_small_to_square_says_so(size):
    assert "too large or too small" in str(analysis(IRIS.X * size).no_lda)
