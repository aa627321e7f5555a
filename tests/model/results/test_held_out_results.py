"""The held-out measures against scikit-learn and SciPy, and groups against refits without them."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.validation import cross_validation
from ldaviz.core.validation.measures import wilson_interval
from ldaviz.data.built_in.catalog import load
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.results.analysis import Analysis


def analysis(X, y, groups=None, test=None, **method):
    rows = Rows(np.asarray(X, dtype=float), y, np.arange(len(y)) + 1, groups=groups)
    features, classes = tuple(map(str, range(X.shape[1]))), tuple("abcd"[: y.max() + 1])
    return Analysis(Dataset("table", rows, features, classes, test=test), Method(**method))


def draw(sizes, d=3, seed=0):
    y = np.arange(len(sizes)).repeat(sizes)
    return np.random.default_rng(seed).normal(size=(len(y), d)) + 1.5 * np.eye(len(sizes), d)[y], y


def replicates(subjects, d, repeats=3, noise=0.2):
    """Subjects that differ, with labels that mean nothing."""
    random, groups = np.random.default_rng(0), np.arange(subjects).repeat(repeats)
    X = random.normal(size=(subjects, d))[groups] + noise * random.normal(size=(len(groups), d))
    return X, groups % 2, groups


@pytest.mark.parametrize("sizes", [(90, 60), (60, 45, 20)])
@pytest.mark.parametrize("method", [{}, {"classifier": "qda"}, {"pca_components": 2}])
@pytest.mark.parametrize("which", ["cross_validation", "test"])
def test_measures_agree_with_scikit_learn(sizes, method, which):
    X, y = draw(sizes)
    found = getattr(analysis(X, y, test=Rows.numbered(*draw(sizes, seed=1)), **method), which)
    assert found.posteriors.max(axis=1) == approx(found.posterior)
    assert found.recall == approx(metrics.recall_score(y, found.predicted, average=None))
    peer = metrics.precision_score(y, found.predicted, average=None, zero_division=np.nan)
    assert found.precision == approx(peer, nan_ok=True)
    assert found.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, found.predicted))
    assert found.auc == approx(metrics.roc_auc_score(np.eye(len(sizes))[y], found.posteriors))
    assert found.interval == approx(
        tuple(stats.binomtest(found.correct, len(y)).proportion_ci(0.95, "wilson"))
    )
    false, true, cuts = metrics.roc_curve(y == 1, found.posteriors[:, 1], drop_intermediate=False)
    roc = found.roc(1)
    assert np.array([1 - roc.specificity, roc.sensitivity]) == approx(np.array([false, true]))
    assert roc.thresholds == approx([1, *cuts[1:]])


def test_the_interval_is_wider_near_chance_unless_one_class_is_all_that_is_predicted():
    for sizes, trials in ((50, 50), 50), ((490, 10), 500):
        y = draw(sizes)[1]
        found = analysis(np.random.default_rng(1).normal(size=(len(y), 3)), y).cross_validation
        assert found.interval == approx(wilson_interval(found.accuracy, trials), abs=1e-3)


def test_tied_posteriors_count_half_and_certain_ones_keep_their_order():
    X, y = draw((60, 40), d=1)
    new = np.round(X * 2) * 1e4
    found = analysis(X, y, test=Rows.numbered(new, y)).test
    assert found.auc == approx(metrics.roc_auc_score(y, new[:, 0] * -1))


def test_unscored_rows_and_ruled_out_classes_spoil_no_measure():
    X, y = draw((30, 30, 1))
    found = analysis(X, y, priors=(1.0, 1.0, 0.0)).cross_validation
    assert np.isnan(found.posteriors[-1]).all() and np.isnan(found.recall[2]) and found.roc(2) is None
    assert found.auc == approx(metrics.roc_auc_score(y[:-1], found.posteriors[:-1, 1]))


def test_too_many_posteriors_are_not_kept(monkeypatch):
    monkeypatch.setattr(cross_validation, "MOST_POSTERIORS", 449)
    found = Analysis(load("iris")).cross_validation
    assert found.correct == 147 and found.posteriors is found.auc is found.roc(0) is None


@pytest.mark.parametrize(
    ("sizes", "priors", "kind", "weights"),
    [
        ((60, 40), "proportional", "accuracy", (0.6, 0.4)),
        ((50, 50), "equal", "accuracy", (0.5, 0.5)),
        ((190, 10), "proportional", "balanced", (0.5, 0.5)),
        ((60, 40), "equal", "balanced", (0.5, 0.5)),
        ((60, 40), (1.0, 3.0), "weighted", (0.25, 0.75)),
    ],
)
def test_the_leading_score_fits_the_classes_and_the_priors(sizes, priors, kind, weights):
    result = analysis(*draw(sizes), priors=priors)
    score = result.score(result.cross_validation)
    assert (score.kind, score.baseline) == (kind, approx(max(weights)))
    assert score.interval[0] < score.value == approx(result.cross_validation.recall @ weights)
    assert score.value < score.interval[1]


@pytest.mark.parametrize(("subjects", "name", "folds"), [(20, "leave-one-out", 20), (21, "10-fold", 10)])
@pytest.mark.parametrize("d", [4, 40])
def test_groups_are_held_out_whole(subjects, name, folds, d):
    X, y, groups = replicates(subjects, d)
    result = analysis(X, y, groups, priors="equal")
    found = result.cross_validation
    assert (found.method, found.n_groups, len(result._sample.folds)) == (name, subjects, folds)
    for fold in result._sample.folds:
        rest = ~np.isin(groups, groups[fold])
        assert rest.sum() + len(fold) == len(y)
        refit = analysis(X[rest], y[rest], groups[rest], priors="equal")
        assert found.posteriors[fold] == approx(refit.predict_proba(X[fold]), abs=1e-7)


def test_subjects_with_random_labels_are_known_again_but_predict_nothing():
    X, y, groups = replicates(24, 40)
    result = analysis(X, y, groups)
    held_out = result.cross_validation
    assert result.known_groups.accuracy > 0.9 and analysis(X, y).known_groups is None
    assert held_out.accuracy < 0.7 and np.ptp(held_out.interval) > 0.35
    assert max(result.shrinkage_curve.accuracy.max(), result.dimension_curve.pca.max()) < 0.75
    assert result.classifier_comparison.qda.accuracy < 0.75
    assert result.forward_selection.cross_validation.n_groups == 24
    assert analysis(result.held_out_scores, y).training_accuracy < 0.75


def test_a_class_in_one_group_is_not_scored():
    X, y, groups = replicates(12, 3)
    found = analysis(X, np.where(groups == 0, 2, y), groups).cross_validation
    assert (found.unscored, found.n_groups) == (3, 11)


def test_replicates_that_no_column_marks_do_not_flatter():
    X, y, groups = replicates(24, 20, noise=0.1)
    result = analysis(X, y)
    assert result.cross_validation.accuracy < 0.7 and result.cross_validation.n_groups == 24
    assert result._sample.clusters.tolist() == groups.tolist() and result.shuffle_test.p_value > 0.05


def test_sorted_rows_and_classes_that_take_turns_are_not_replicates():
    random = np.random.default_rng(0)
    for d in (1, 5, 10) * 10:
        y = np.arange(120) // 3 % 2
        assert analysis(random.normal(9 * y[:, None], 1, (120, d)), y)._sample.clusters is None
        assert analysis(np.sort(random.normal(size=(120, d)), axis=0), np.sort(y))._sample.clusters is None


def test_copies_do_not_flatter():
    X, y, _ = replicates(24, 20, noise=0)
    result = analysis(X, y, regularization=Regularization("shrinkage", 0.1))
    assert result.cross_validation.accuracy < 0.7 and result.cross_validation.n_groups == 24
    assert "repeated-rows" in [notice.code for notice in result.notices]
    assert result.f_statistics == approx(analysis(X[::3], y[::3]).f_statistics)


def test_other_folds_are_not_mistaken_for_the_effect_of_copies():
    data = load("glyphs", seed=12, per_class=15)
    result = analysis(data.X, data.y)
    assert result._sample.clusters is not None and result.cross_validation.n_groups is None


def test_rows_that_coincide_by_chance_are_independent():
    random = np.random.default_rng(0)
    X = random.integers(0, 2, (2000, 2))
    y = (random.random(2000) < 0.1 + 0.8 * X.prod(axis=1)).astype(np.intp)
    found = analysis(X, y).cross_validation
    assert found.n_groups is None and found.accuracy > 0.85
    assert Analysis(load("iris")).cross_validation.n_groups is None


def test_classical_tests_see_group_means():
    X, y, groups = replicates(24, 4)
    result, means = analysis(X, y, groups), analysis(X.reshape(24, 3, 4).mean(axis=1), y[::3])
    assert result.f_p_values == approx(means.f_p_values) and result.tests.n_means == 24
    assert vars(result.tests.wilks[0]) == approx(vars(means.tests.wilks[0]))
    assert vars(result.tests.box_m) == approx(vars(means.tests.box_m))
    few = analysis(*replicates(12, 11, repeats=9)).tests
    assert few.wilks is few.box_m is None and "12 group means" in str(few.no_wilks)


def test_what_is_taken_over_from_other_priors_is_what_would_be_computed():
    dataset, method = load("wine"), Method(priors=(5.0, 1.0, 1.0))
    before, fresh = Analysis(dataset), Analysis(dataset, method)

    def results(analysis):
        return (
            analysis.shuffle_test.shuffled,
            analysis.held_out_scores,
            analysis.held_out_typicality,
            analysis.nearest_neighbor.ld1,
            analysis.loading_intervals.bounds["raw"],
            analysis.cross_validation.posterior,
        )

    results(before)
    after = Analysis(dataset, method, before)
    assert after.shuffle_test is before.shuffle_test
    assert all(map(np.array_equal, results(after), results(fresh)))
    assert not Analysis.shuffle_test.is_ready(Analysis(dataset, Method(classifier="qda"), before))
