"""Identities that must hold on any data, and agreement with direct formulas and with scikit-learn."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy import linalg, stats
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.data.built_in.catalog import load
from ldaviz.data.in_memory import dataset_from
from ldaviz.model.results.analysis import Analysis

TALL, WIDE = (90, 5, 4), (24, 60, 3)


def draw(n, d, classes, seed=0):
    random = np.random.default_rng(seed)
    y = np.concatenate([np.arange(classes).repeat(7), random.integers(0, classes, n - 7 * classes)])
    X = random.normal(size=(n, d)) + 0.7 * random.normal(size=(classes, d))[y]
    return (X + X[:, :1]) * random.uniform(0.2, 5, d) + 10, y


def analysis(X, y, regularization="auto", **method):
    return Analysis(dataset_from(X, y), Method(regularization=Regularization.parse(regularization), **method))


def residuals(X, y):
    return X - np.array([X[y == c].mean(axis=0) for c in range(y.max() + 1)])[y]


def scatters(X, y):
    within, centered = residuals(X, y).T @ residuals(X, y), X - X.mean(axis=0)
    return within, centered.T @ centered - within


def regularized(within, text):
    mode, amount = text.split(":")
    if mode == "ridge":
        return within + float(amount) * np.eye(len(within))
    return (1 - float(amount)) * within + float(amount) * np.diag(within.diagonal())


@pytest.mark.parametrize("shape", [TALL, WIDE, (30_000, 3, 2), (4321, 20, 3), (3000, 2, 200)])
@pytest.mark.parametrize("order", "CF")
def test_scatter_adds_up(shape, order):
    X, y = draw(*shape)
    found = analysis(np.asarray(X, order=order), y).stats
    assert found.within() == approx(scatters(X, y)[0])
    assert found.within() + found.between() == approx(np.cov(X.T) * (len(y) - 1))
    B = np.random.default_rng(0).normal(size=(shape[1], 2))
    assert found.within_on(B) == approx(B.T @ found.within() @ B)
    assert found.between_on(B) == approx(B.T @ found.between() @ B)


@pytest.mark.parametrize("seed", range(5))
def test_no_direction_beats_the_first_eigenvalue(seed):
    result = analysis(*draw(*TALL, seed))
    assert [result.criterion(w).j for w in result.lda.directions] == approx(result.lda.eigenvalues)
    nearby = result.lda.directions[0] + np.random.default_rng(seed).normal(size=(200, 5)) * 0.05
    assert max(result.criterion(w).j for w in nearby) < result.lda.eigenvalues[0]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("classifier", ["lda", "qda"])
def test_affine_maps_change_nothing(seed, classifier):
    X, y = draw(*TALL, seed)
    moved = X @ np.random.default_rng(seed).normal(size=(5, 5)) + 1000
    one, other = analysis(X, y, classifier=classifier), analysis(moved, y, classifier=classifier)
    assert one.lda.eigenvalues == approx(other.lda.eigenvalues)
    assert abs(one.transform(X)) == approx(abs(other.transform(moved)), abs=1e-7)
    assert one.cross_validation.posterior == approx(other.cross_validation.posterior)


def test_scores_are_centered_and_white_within_classes():
    X, y = draw(*TALL)
    result = analysis(X, y)
    scores = result.transform(X)
    assert scores.mean(axis=0) == approx(np.zeros(3), abs=1e-12)
    assert scatters(scores, y)[0] / (90 - 4) == approx(np.eye(3), abs=1e-12)
    correlations = np.corrcoef(residuals(scores, y).T, residuals(X, y).T)[:3, 3:]
    assert result.loadings.structure == approx(correlations)


@pytest.mark.parametrize("name", ["wine", "breast-cancer", "digits", "penguins"])
def test_agrees_with_scikit_learn(name):
    data = load(name)
    result, lda, pca = Analysis(data), LinearDiscriminantAnalysis().fit(data.X, data.y), PCA().fit(data.X)
    assert result.lda.explained_ratio == approx(lda.explained_variance_ratio_)
    assert result.pca.eigenvalues == approx(pca.explained_variance_, abs=1e-8)
    assert abs(result.pca.directions[:3]) == approx(abs(pca.components_[:3]), abs=1e-8)
    scores, peer = result.transform(data.X), lda.transform(data.X)
    # Some versions divide the pooled scatter by n.
    np.testing.assert_allclose(abs(scores / scores.std(axis=0)), abs(peer / peer.std(axis=0)), atol=1e-7)
    assert np.mean(result.training.predicted == lda.predict(data.X)) > 0.998


def test_wide_pca_agrees_with_scikit_learn():
    X, y = draw(*WIDE)
    found, peer = analysis(X, y).pca, PCA(23).fit(X)
    assert found.eigenvalues == approx(peer.explained_variance_)
    assert abs(found.directions) == approx(abs(peer.components_), abs=1e-8)


@pytest.mark.parametrize("shape", [TALL, WIDE])
@pytest.mark.parametrize("text", ["shrinkage:0.3", "shrinkage:1", "ridge:2.5"])
@pytest.mark.parametrize("standardize", [False, True])
def test_regularization_follows_its_formula(shape, text, standardize):
    X, y = draw(*shape)
    result = analysis(X, y, text, standardize=standardize)
    within, between = scatters(X / X.std(axis=0, ddof=1) if standardize else X, y)
    values, vectors = linalg.eigh(between, regularized(within, text))
    assert result.lda.eigenvalues == approx(values[::-1][: shape[2] - 1])
    assert abs(result.lda.coefficients[0]) == approx(abs(vectors[:, -1]) * np.sqrt(shape[0] - shape[2]))


@pytest.mark.parametrize("shape", [WIDE, (22, 25, 3)])
def test_none_is_the_pseudo_inverse(shape):
    X, y = draw(*shape)
    within, between = scatters(X, y)
    values = np.sort(np.linalg.eigvals(np.linalg.pinv(within, rtol=1e-11) @ between).real)
    assert analysis(X, y, "none").lda.eigenvalues == approx(values[:-3:-1])


@pytest.mark.parametrize(
    ("shape", "text"),
    [(TALL, "shrinkage:0"), *((s, t) for s in (TALL, WIDE) for t in ("shrinkage:0.3", "ridge:9"))],
)
@pytest.mark.parametrize("classifier", ["lda", "qda"])
def test_posteriors_are_gaussian(shape, text, classifier):
    X, y = draw(*shape)
    n, _, classes = shape
    priors = np.arange(1.0, classes + 1)
    within = scatters(X, y)[0] / (n - classes)
    mode, amount = text.split(":")
    keep = 1 if mode == "ridge" else 1 - float(amount)
    added = regularized(within * (n - classes), text) / (n - classes) - keep * within
    new, logs = draw(*shape, seed=1)[0], []
    for c in range(classes):
        own = np.cov(X[y == c].T) if classifier == "qda" else within
        logs.append(stats.multivariate_normal(X[y == c].mean(axis=0), keep * own + added).logpdf(new))
    odds = np.exp(logs - np.max(logs, axis=0)).T * priors
    result = analysis(X, y, text, classifier=classifier, priors=tuple(priors))
    assert result.predict_proba(new) == approx(odds / odds.sum(axis=1, keepdims=True), abs=1e-8)
    assert result.lda.directions == approx(analysis(X, y, text).lda.directions)


@pytest.mark.parametrize("shape", [TALL, WIDE])
@pytest.mark.parametrize(("text", "classifier"), [("auto", "lda"), ("auto", "qda"), ("shrinkage:0.2", "qda")])
def test_pca_before_lda_is_lda_of_the_scores(shape, text, classifier):
    X, y = draw(*shape)
    scores = PCA(3).fit_transform(X)
    found = analysis(X, y, text, pca_components=3, classifier=classifier)
    expected = analysis(scores, y, text, classifier=classifier)
    assert found.lda.eigenvalues == approx(expected.lda.eigenvalues)
    assert found.predict_proba(X) == approx(expected.predict_proba(scores))


def test_f_tests_agree_with_scipy():
    X, y = draw(*TALL)
    result, peer = analysis(X, y), stats.f_oneway(*(X[y == c] for c in range(4)))
    assert result.f_statistics == approx(peer.statistic) and result.f_p_values == approx(peer.pvalue)
    assert analysis(X[:, :1], y).tests.wilks[0].f_p == approx(peer.pvalue[0])


@pytest.mark.parametrize("text", ["ridge:3", "shrinkage:0.4"])
def test_the_regularized_trace_ratio_is_the_optimum(text):
    X, y = draw(*TALL)
    plane, (within, between) = analysis(X, y, text).trace_ratio, scatters(X, y)
    assert np.linalg.eigvalsh(between - plane.ratio * regularized(within, text))[-2:].sum() == approx(
        0, abs=1e-7
    )


def test_another_method_reads_no_rows():
    first = analysis(*draw(*TALL))
    expected = Analysis(first.dataset, Method(True, Regularization("ridge", 1))).lda.eigenvalues
    assert first.lda
    first.dataset.X.base[:] = np.nan
    assert Analysis(
        first.dataset, Method(True, Regularization("ridge", 1)), like=first
    ).lda.eigenvalues == approx(expected)
    other = replace(first.dataset, rows=analysis(*draw(*TALL, seed=1)).dataset.rows)
    assert Analysis(other, like=first).lda.eigenvalues != approx(first.lda.eigenvalues)


def test_the_first_screen_needs_no_scipy():
    code = (
        "import sys; from ldaviz.data.built_in.catalog import load;"
        "from ldaviz.model.results.analysis import Analysis;"
        "a = Analysis(load('bands')); a.notices, a.nearest_neighbor; print('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
