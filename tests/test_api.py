import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import ldaviz

X, y = load_wine(return_X_y=True)
COLUMNS = {**{f"f{j}": X[:, j] for j in range(13)}, "class": [f"c{label}" for label in y]}


def test_analyze_agrees_with_scikit_learn():
    result, peer = ldaviz.analyze(X, y), LinearDiscriminantAnalysis().fit(X, y)
    assert np.allclose(result.lda.explained_ratio, peer.explained_variance_ratio_)
    assert np.array_equal(result.predict(X), peer.predict(X))
    assert np.allclose(result.predict_proba(X), peer.predict_proba(X), atol=0.02)
    assert result.transform(X).shape == (178, 2) and result.cross_validation.correct == 176


def test_every_kind_of_source_gives_the_same_result(tmp_path):
    pd.DataFrame(COLUMNS).to_csv(tmp_path / "t.csv", index=False)
    expected = ldaviz.analyze(X, y).lda.eigenvalues
    for source in (
        (X.tolist(), y.tolist()),
        (pd.DataFrame(COLUMNS), "class"),
        (pl.DataFrame(COLUMNS),),
        (tmp_path / "t.csv", 14),
        (ldaviz.load(str(tmp_path / "t.csv")),),
        ("wine",),
    ):
        assert np.allclose(ldaviz.analyze(*source).lda.eigenvalues, expected)


def test_load_takes_parameters_and_choices():
    assert ldaviz.load("bands", per_class=5).X.shape == (15, 2)
    data = ldaviz.load("iris", features=[3, "petal width"], drop_classes="setosa")
    assert (data.features, data.classes) == (("petal length", "petal width"), ("versicolor", "virginica"))


def test_priors_go_by_the_labels_as_given():
    assert np.allclose(ldaviz.analyze(X, y, priors={2: 2, 0: 1, 1: 1}).priors, [0.25, 0.25, 0.5])


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ((X, y[:-1]), {}),
        ((X, np.zeros(178)), {}),
        ((X,), {}),
        ((None, None), {}),
        (("",), {}),
        (("wine", y), {}),
        ((ldaviz.load("wine"), y), {}),
        ((X, y), {"regularization": 0.5}),
        ((X, y), {"classifier": "svm"}),
        ((X, y), {"pca_components": "2"}),
        ((X, y), {"pca_components": 0}),
        ((X, y), {"priors": {0: 1, 1: 1}}),
        ((X, y), {"priors": {0: 1, 1: 1, 2: "much"}}),
    ],
)
def test_bad_input_is_a_data_error(data, options):
    with pytest.raises(ldaviz.DataError):
        ldaviz.analyze(*data, **options)


@pytest.mark.parametrize(
    "source", [None, b"iris", 3, ["iris"], "a\0.csv", "a\0.ldaviz", "a\0.toml", "a" * 5000]
)
def test_load_refuses_what_names_no_source(source):
    with pytest.raises(ldaviz.DataError):
        ldaviz.load(source)


@pytest.mark.parametrize("value", [1.5, True, b"a", [None], [[1]], object()])
@pytest.mark.parametrize("option", ["label", "features", "drop", "drop_classes", "sheet"])
def test_load_refuses_what_names_no_column(option, value):
    with pytest.raises(ldaviz.DataError):
        ldaviz.load("iris", **{option: value})


def test_load_takes_none_and_numpy_positions():
    assert ldaviz.load("iris", drop=None, drop_classes=None).X.shape == (150, 4)
    assert ldaviz.load("iris", drop=np.int64(1), features=np.arange(1, 4)).X.shape == (150, 2)
