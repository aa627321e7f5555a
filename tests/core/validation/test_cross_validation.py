"""Every shortcut in cross-validation against real refits."""

from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx

from ldaviz.core.fit.fitting import CLASSIFIERS, Fit
from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.subsets import forward_steps
from ldaviz.core.validation import holdout
from ldaviz.core.validation.cross_validation import cross_validate
from ldaviz.core.validation.selection import ForwardSelection

PRIORS = np.array([0.2, 0.3, 0.5])


def draw(n, d, apart=0.7, seed=0):
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(n) % 4 % 3)
    return random.normal(size=(n, d)) + apart * random.normal(size=(3, d))[y], y


def fit(X, y, method=None):
    return Fit(Sample.of(X, y, 3), method or Method())


def assert_equals_refits(X, y, method, name):
    whole = fit(X, y, method)
    found = cross_validate(whole, PRIORS)
    assert found.method == name
    for held_out in whole.sample.folds if name == "10-fold" else np.arange(len(y))[:, None]:
        refit = fit(np.delete(X, held_out, axis=0), np.delete(y, held_out), method)
        posteriors = refit.classifier(PRIORS).posteriors(X[held_out])
        np.testing.assert_array_equal(found.predicted[held_out], posteriors.argmax(axis=1))
        np.testing.assert_allclose(found.posterior[held_out], posteriors.max(axis=1), atol=1e-7)


@pytest.mark.parametrize("classifier", ["lda", "qda"])
@pytest.mark.parametrize("standardize", [False, True])
def test_leave_one_out(classifier, standardize):
    assert_equals_refits(*draw(60, 4), Method(standardize, classifier=classifier), "leave-one-out")


@pytest.mark.parametrize("mode", ["auto", "none"])
@pytest.mark.parametrize("kind", ["only value", "only spread", "only exception", "no row to spare", "wide"])
def test_leave_one_out_when_a_row_changes_the_rank(kind, mode):
    X, y = draw(40, {"no row to spare": 36, "wide": 50}.get(kind, 4))
    if kind == "wide":
        X[:, 5:] = 0
    extra = {"only spread": y * 0.3, "only exception": X[:, 0] + X[:, 1]}.get(kind, np.full(40, 0.1))
    extra[7] += 2
    method = Method(regularization=Regularization(mode))
    name = "10-fold" if (kind, mode) == ("no row to spare", "auto") else "leave-one-out"
    assert_equals_refits(np.column_stack([X, extra]), y, method, name)


@pytest.mark.parametrize("shape", [(80, 6), (30, 70), (6000, 4)])
@pytest.mark.parametrize(
    "method",
    [
        Method(True, Regularization("ridge", 5)),
        Method(True, pca_components=2),
        Method(regularization=Regularization("shrinkage", 0.2), classifier="qda"),
    ],
)
def test_ten_folds_refit_every_step(shape, method):
    assert_equals_refits(*draw(*shape), method, "10-fold")


def test_a_new_classifier_is_refitted(monkeypatch):
    monkeypatch.setitem(CLASSIFIERS, "guess", CLASSIFIERS["lda"]._replace(fit=Fit.guesser))
    assert_equals_refits(*draw(60, 4), Method(classifier="guess"), "10-fold")


def test_a_new_setting_is_refitted():
    @dataclass(frozen=True)
    class Trimming(Method):
        trim: float = 0.0

    assert_equals_refits(*draw(60, 4), Trimming(trim=0.1), "10-fold")


def test_merged_folds_keep_constant_columns_constant():
    X, y = draw(6000, 2)
    assert_equals_refits(np.column_stack([X, y * 0.1 + 7, np.full(6000, 0.3)]), y, Method(), "10-fold")


def test_folds_are_stratified_and_cover_every_row():
    X, y = draw(103, 2)
    folds = Sample.of(X, y, 3).folds
    assert sorted(np.concatenate(folds)) == list(range(103))
    assert np.ptp([np.bincount(y[fold]) for fold in folds], axis=0).max() == 1


@pytest.mark.parametrize("shape", [(80, 6), (30, 70)])
def test_curves_pass_through_the_settings_they_stand_for(shape):
    X, y = draw(*shape, apart=0.4)

    def accuracy(**method):
        return cross_validate(fit(X, y, Method(True, **method)), PRIORS).accuracy

    shrunk = holdout.shrinkage_curve(fit(X, y, Method(True)), PRIORS)
    expected = [
        accuracy(regularization=Regularization("shrinkage", amount)) for amount in shrunk.amounts[1::3]
    ]
    assert shrunk.accuracy[1::3] == approx(expected)
    ridge = Regularization("ridge", 4)
    kept = holdout.dimension_curve(fit(X, y, Method(True, ridge)), PRIORS)
    assert kept.pca[::2] == approx(
        [accuracy(regularization=ridge, pca_components=k) for k in kept.dimensions[::2]]
    )
    assert kept.lda[1] == approx(accuracy(regularization=ridge)) and np.isnan(kept.lda[2:]).all()


def test_held_out_points_land_on_the_fitted_ones_when_rows_abound():
    X, y = draw(3000, 2, apart=0)
    X[:, 1] += 2 * y  # the second discriminant is mere noise, so its sign varies from fold to fold
    whole = fit(X, y)
    assert abs(holdout.held_out_scores(whole) - (X - X.mean(axis=0)) @ whole.lda.coefficients.T).max() < 0.1


@pytest.mark.parametrize("shape", [(120, 8), (24, 40)])
def test_each_step_of_the_selection_has_the_lowest_wilks(shape):
    X, y = draw(*shape)

    def wilks(columns):
        stats = Sample.of(X[:, columns], y, 3).stats
        return np.linalg.det(stats.within()) / np.linalg.det(stats.within() + stats.between())

    chosen, before = [], 1.0
    for step in forward_steps(Sample.of(X, y, 3).stats, 6):
        assert step.feature == min(set(range(shape[1])) - set(chosen), key=lambda j: wilks([*chosen, j]))
        assert step.f == approx((before / step.wilks - 1) * (shape[0] - 3 - len(chosen)) / 2)
        chosen.append(step.feature)
        assert step.wilks == approx(before := wilks(chosen))
    assert len(chosen) > 3


def test_selection_from_noise_earns_no_accuracy():
    X, y = draw(60, 300, apart=0)
    selection = ForwardSelection(fit(X, y), PRIORS)
    forced = [step.feature for step in forward_steps(Sample.of(X, y, 3).stats, 15)]
    assert cross_validate(fit(X[:, forced], y), PRIORS).accuracy > 0.9 and not selection.order
    assert selection.cross_validation.accuracy < 0.5
