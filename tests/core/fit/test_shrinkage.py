import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Method
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.shrinkage import AMOUNTS, held_out_accuracy
from ldaviz.data.built_in.catalog import load


def fit(X, y, groups=None, **method):
    return Fit(Sample.of(X, y, y.max() + 1, groups), Method(**method))


def draw(n, d, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(n) % 4 % 3
    X = random.normal(size=(n, d)) + 0.3 * random.normal(size=(3, d))[y]
    return (X + 2 * X[:, :1]) * random.uniform(0.1, 9, d), y


def spectra(n, seed):
    """Smooth backgrounds that vary widely, and a faint band that tells the classes apart."""
    random, x, y = np.random.default_rng(seed), np.linspace(0, 1, 200), np.arange(n) % 2
    backgrounds = random.normal(size=(n, 8)) @ np.exp(-(((x - np.linspace(0, 1, 8)[:, None]) / 0.2) ** 2))
    band = 0.03 * np.exp(-(((x - 0.4) / 0.02) ** 2))
    return backgrounds + np.outer(y, band) + 0.01 * random.normal(size=(n, 200)), y


def accuracies(X, y, new, labels):
    """Ours, and the better of scikit-learn's two."""
    peers = LinearDiscriminantAnalysis(), LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto")
    ours = np.mean(fit(X, y).classifier(np.bincount(y) / len(y)).labels(new) == labels)
    return ours, max(peer.fit(X, y).score(new, labels) for peer in peers)


@pytest.mark.parametrize("d", [12, 40])
@pytest.mark.parametrize("groups", [np.arange(28), np.arange(28) // 5, np.arange(28) % 8])
def test_the_search_equals_refits_toward_the_same_diagonal(d, groups):
    X, y = draw(28, d)

    def moments(rows):
        means = np.array([X[rows & (y == c)].mean(axis=0) for c in range(3)])
        return means, (X - means[y])[rows].T @ (X - means[y])[rows]

    diagonal, right = np.diag(moments(y >= 0)[1].diagonal()), np.zeros((len(AMOUNTS), 28))
    for group in set(groups):
        (means, within), out = moments(groups != group), groups == group
        steps = X[out, None] - means
        for k, amount in enumerate(AMOUNTS):
            inverse = np.linalg.inv((1 - amount) * within + amount * diagonal)
            distances = np.vecdot(steps @ inverse, steps) * (np.sum(~out) - 3)
            right[k, out] = (np.log(np.bincount(y)) - distances / 2).argmax(axis=1) == y[out]
    sample = Sample.of(X, y, 3)
    assert held_out_accuracy(sample, sample.as_given.spectrum, groups) == approx(right.mean(axis=1))


@pytest.mark.parametrize(("n", "d", "mode"), [(33, 10, "auto"), (32, 10, "shrinkage"), (11, 7, "auto")])
def test_plain_lda_needs_three_rows_a_dimension_unless_there_are_few(n, d, mode):
    assert fit(*draw(n, d)).regularization.mode == mode


@pytest.mark.parametrize("n", [24, 34, 48])
def test_there_is_no_cliff_where_rows_and_features_are_about_as_many(n):
    data = load("breast-cancer")
    orders = (np.random.default_rng(seed).permutation(len(data.y)) for seed in range(8))
    found = [
        accuracies(data.X[rows[:n]], data.y[rows[:n]], data.X[rows[n:]], data.y[rows[n:]]) for rows in orders
    ]
    ours, peer = np.mean(found, axis=0)
    assert ours > max(0.9, peer - 0.03)


def test_spectra_are_shrunk_very_little():
    ours, peer = accuracies(*spectra(60, 0), *spectra(400, 1))
    assert ours > peer + 0.1


def test_units_and_standardizing_do_not_change_the_choice():
    X, y = spectra(40, 0)
    other = fit(X * np.geomspace(1e-6, 1e6, 200), y, standardize=True)
    assert fit(X, y).regularization == other.regularization


def test_a_long_singular_table_is_searched_on_some_of_its_rows():
    X, y = draw(30_000, 3)
    found = fit(np.column_stack([X, y]), y, np.arange(30_000) // 300)
    assert found.regularization.mode == "shrinkage"
    assert np.all(found.classifier(np.ones(3)).labels(np.column_stack([X, y])) == y)
