import json

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import ldaviz
from ldaviz import cli
from ldaviz.core.fit.method import Subset
from ldaviz.core.fit.sample import Sample
from ldaviz.export.homework import numpy_script
from ldaviz.model.changes.drawing import empty_canvas
from ldaviz.model.derive.snapshot import analysis_of

IRIS = ldaviz.load("iris")
BY_HAND = {
    "log": np.log,
    "size": lambda X: np.log(X) - np.log(X).mean(axis=1, keepdims=True),
    "squares": PolynomialFeatures(include_bias=False).fit_transform,
}


@pytest.mark.parametrize("transform", BY_HAND)
def test_a_transform_equals_preparing_by_hand(transform):
    result = ldaviz.analyze(IRIS, transform=transform)
    by_hand, new = ldaviz.analyze(BY_HAND[transform](IRIS.X), IRIS.y), IRIS.X[::20] * 1.1
    assert result.lda.eigenvalues == pytest.approx(by_hand.lda.eigenvalues)
    assert result.predict_proba(new) == pytest.approx(by_hand.predict_proba(BY_HAND[transform](new)))
    assert result.cross_validation.method == "leave-one-out"
    assert transform != "size" or not result.fit_notices


def test_values_that_cannot_be_prepared_are_named():
    X = IRIS.X.copy()
    X[6, 1] = 0
    with pytest.raises(ldaviz.DataError, match="“x2” is 0 in row 7"):
        ldaviz.analyze(X, IRIS.y, transform="log")
    with pytest.raises(ldaviz.DataError, match="“sepal width” is 0 in row 7"):
        ldaviz.analyze(IRIS, transform="size").predict(X)
    with pytest.raises(ldaviz.DataError, match="up to 10 features, but 13"):
        ldaviz.analyze("wine", transform="squares")


def test_the_best_features_are_chosen_anew_in_each_fold():
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 500))
    X[:, 7] += 3 * y
    result, predicted = ldaviz.analyze(X, y, subset="best:5"), np.empty(60)
    model = make_pipeline(SelectKBest(k=5), LinearDiscriminantAnalysis(priors=[0.5, 0.5]))
    for fold in Sample.of(X, y, 2).folds:
        predicted[fold] = model.fit(np.delete(X, fold, axis=0), np.delete(y, fold)).predict(X[fold])
    assert result.cross_validation.predicted.tolist() == predicted.tolist()
    assert result.predict(X).tolist() == model.fit(X, y).predict(X).tolist()
    assert result.chosen.tolist() == model[0].get_support(indices=True).tolist()
    rates = stats.false_discovery_control(model[0].pvalues_)[result.chosen]
    assert result.false_discovery_rates == pytest.approx(rates)
    assert result.shares_of_folds[result.features.index("x8")] == 1 > result.shares_of_folds.min()


def test_forward_selection_seldom_keeps_noise():
    draws = (np.random.default_rng(seed).normal(size=(40, 200)) for seed in range(60))
    kept = [len(ldaviz.analyze(X, np.arange(40) % 2).forward_selection.order) for X in draws]
    assert np.mean(np.array(kept) > 0) < 0.12 and max(kept) <= 2


def test_reports_list_the_rows_left_out(capsys):
    assert cli.main(["report", "iris", "--drop-row", "71,84,134", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["n_samples"], report["left_out"]) == (147, ["71", "84", "134"])
    assert cli.main(["report", "iris", "--drop-row", "71"]) == 0
    assert "Rows left out by hand" in capsys.readouterr().out
    assert cli.main(["report", "iris", "--drop-row", "151"]) == 2


def test_a_subset_of_an_empty_drawing_has_no_folds():
    analysis = analysis_of(empty_canvas().updated(subset=Subset("best", 1)))
    assert analysis.shares_of_folds.tolist() == [0]


@pytest.mark.parametrize("transform", ["log", "size"])
def test_logarithms_leave_indicators_as_they_are(transform):
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    X = np.column_stack([np.exp(rng.normal(y[:, None] * [1, 0, 0], 1)), rng.random(60) < 0.3 + 0.4 * y])
    logs = np.log(X[:, :3])
    by_hand = np.column_stack([logs - logs.mean(axis=1)[:, None] if transform == "size" else logs, X[:, 3]])
    result, expected = ldaviz.analyze(X, y, transform=transform), ldaviz.analyze(by_hand, y)
    assert result.features[3] == result.given.features[3]
    np.testing.assert_allclose(result.predict_proba(X[:1]), expected.predict_proba(by_hand[:1]))
    exec(numpy_script(result), names := {})
    np.testing.assert_allclose(names["eigenvalues"], expected.lda.eigenvalues)


def test_squares_are_chosen_while_rows_are_left_out():
    result = ldaviz.analyze(ldaviz.load("iris").without_rows([7]), transform="squares", subset="best:3")
    assert result.n_samples == 149 and result.dataset.left_out.numbers.tolist() == [7]
    assert result.chosen.max() > 3


def test_forward_selection_names_its_features_beside_a_subset():
    steps = ldaviz.analyze("wine", subset="best:3").table("selection")
    assert steps.index.tolist() == ldaviz.analyze("wine").table("selection").index.tolist()
