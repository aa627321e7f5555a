"""The shuffle test finds what is there, and its stand-in classifiers equal real refits."""

import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Method, Subset
from ldaviz.core.fit.sample import Sample
from ldaviz.core.validation import shuffle, stand_ins
from ldaviz.data.built_in.catalog import load


def shuffled(X, y, groups=None, **method):
    return shuffle.shuffle_test(Fit(Sample.of(X, y, y.max() + 1, groups), Method(**method)))


def noise(n, d):
    return np.random.default_rng(0).normal(size=(n, d))


@pytest.mark.parametrize("d", [5, 50])
def test_ridge_equals_refits_without_each_group(d, monkeypatch):
    monkeypatch.setattr(stand_ins, "PENALTIES", (0.3,))
    groups = np.arange(12).repeat([1] * 4 + [2] * 4 + [5] * 4)
    Z, target = stand_ins.normalize(noise(32, d)), (np.arange(32) % 4 == 0) - 0.25
    (found,) = stand_ins.Ridge(Z, groups)(target[None])
    for group in range(12):
        out = groups == group
        refit = linear_model.Ridge(0.3 * d / min(d, 31)).fit(Z[~out], target[~out])
        assert found[0, out] == approx(refit.predict(Z[out]) - target[~out].mean())


def test_the_best_features_are_chosen_without_the_held_out_rows():
    Z, target = stand_ins.normalize(noise(20, 40)), np.arange(20) % 2 - 0.5
    stand_in = stand_ins.BestFeatures(Z, np.arange(20))
    for count, found in zip(stand_ins.FEATURE_COUNTS, stand_in(target[None]), strict=True):
        for rows in stand_in._folds:
            rest = np.delete(np.arange(20), rows)
            centered = Z - Z[rest].mean(axis=0)
            weights = target[rest] @ centered[rest]
            best = np.argsort(-abs(weights))[:count]
            assert found[0, rows] == approx(centered[rows][:, best] @ weights[best])


def test_signal_is_told_from_noise_reproducibly():
    X, y = noise(60, 8), np.arange(60) % 3
    assert shuffled(X + y[:, None], y).p_value == 1 / 200
    assert shuffled(X, y).p_value > 0.05 and shuffled(X, y).shuffled.mean() == approx(0.5, abs=0.03)
    assert shuffled(X, y).shuffled.tolist() == shuffled(X, y).shuffled.tolist()


@pytest.mark.parametrize(("n", "rare"), [(500, 25), (200_000, 40)])
def test_a_rare_class_cannot_hide(n, rare):
    X, y = noise(n, 3), (np.arange(n) < rare).astype(np.intp)
    test = shuffled(X + 0.6 * y[:, None], y)
    assert test.p_value == 1 / 200 and len(test.shuffled) == 199 and test.rows < 11_000


def test_curved_classifiers_are_credited_with_what_only_they_can_learn():
    data = load("crossed")
    assert shuffled(data.X, data.y).p_value > 0.3
    assert shuffled(data.X, data.y, classifier="qda").p_value == 1 / 200


def test_selection_is_credited_with_one_feature_among_thousands():
    X, y = noise(40, 3000), np.arange(40) % 2
    X[:, 7] += 3 * y
    assert shuffled(X, y).p_value > 0.05 and shuffled(X, y, subset=Subset("best", 5)).p_value <= 0.01


def test_only_the_components_that_lda_sees_count():
    X, y = noise(80, 2) * [9, 1], np.arange(80) % 2
    X[:, 1] += 3 * y
    assert shuffled(X, y).p_value < 0.01 < 0.05 < shuffled(X, y, pca_components=1).p_value


def test_labels_move_with_whole_groups_or_within_them():
    groups, y = np.arange(6).repeat(3), np.array([0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 0, 0, 1, 0, 1, 2])
    found = shuffle._shuffles(y, groups, np.random.default_rng(0)).reshape(-1, 6, 3)
    assert np.ptp(found[:, :4], axis=2).max() == 0 and np.all(np.sort(found[:, :4, 0]) == [0, 1, 2, 2])
    assert np.all(np.sort(found[:, 4:]) == [[0, 0, 1], [0, 1, 2]])
    assert np.ptp(found, axis=0).min() > 0


def test_large_groups_are_thinned():
    groups = np.arange(8).repeat(3000)
    test = shuffled(noise(24_000, 2) + 9 * (groups % 2)[:, None], groups % 2, groups)
    assert test.rows < 2500 and test.observed == 1 and 0.01 < test.p_value < 0.07  # 2 of 70 labelings tie


def test_classes_that_cannot_be_held_out_take_no_part():
    y = np.array([0, 0, 0, 1, 1, 1, 2])
    assert shuffled(noise(7, 2), y).rows == 6 and shuffled(noise(7, 2), y, y) is None
