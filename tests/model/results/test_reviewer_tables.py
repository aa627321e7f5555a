"""The iris values are those of R 4.2 with MASS 7.3."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import ldaviz
from ldaviz.export.report.parts import report_text
from ldaviz.export.report.sections import report_sections
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.methods import methods_paragraph

IRIS, WINE = ldaviz.analyze("iris"), ldaviz.load("wine")
SETTINGS = [
    {},
    {"standardize": True, "priors": "equal"},
    {"regularization": "shrinkage:0.3", "standardize": True},
    {"regularization": "ridge:20"},
    {"transform": "log"},
    {"transform": "size"},
    {"subset": "best:4"},
    {"subset": "forward", "pca_components": 3, "standardize": True},
]


def text_of(analysis):
    return " ".join(report_text(report_sections(analysis)).split())


def test_iris_agrees_with_r():
    assert IRIS.table("centroids")["LD1"].tolist() == approx([-7.6075999, 1.8250495, 5.7825504])
    assert IRIS.table("equations").loc["(Constant)"].tolist() == approx([-2.1051065, -6.6614725])
    functions = IRIS.table("classification_functions")
    assert functions["setosa"].tolist() == approx([23.544167, 23.587870, -16.430639, -17.398411, -86.308470])
    closest = IRIS.table("distances").iloc[0]
    assert [closest.name, *closest[:5]] == [
        "versicolor",
        "virginica",
        approx(17.201066),
        approx(105.31265),
        4,
        144,
    ]
    assert [closest["p"], closest["Holm’s p"]] == approx([9.5147213e-42] * 2, rel=1e-6, abs=0)
    removal = IRIS.table("f_to_remove")
    assert removal["F to remove"].tolist() == approx([4.7211521, 21.935928, 35.590175, 24.904333])
    assert removal["p"].iloc[0] == approx(0.010328837)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_the_tables_redo_the_fit_by_hand(settings):
    result = ldaviz.analyze(WINE, **settings)
    X, y = result.dataset.X, WINE.y
    with_one = np.column_stack([X, np.ones(len(X))])
    scores = with_one @ result.table("equations").to_numpy()
    assert scores == approx(result.transform(WINE.X), abs=1e-8)
    values = with_one @ result.table("classification_functions").to_numpy()
    odds = np.exp(values - values.max(axis=1, keepdims=True))
    assert odds / odds.sum(axis=1, keepdims=True) == approx(result.predict_proba(WINE.X), abs=1e-8)
    centroids = result.table("centroids")
    for c, name in enumerate(WINE.classes):
        assert result.table("means")[name].to_numpy() == approx(X[y == c].mean(axis=0))
        assert result.table("deviations")[name].to_numpy() == approx(X[y == c].std(axis=0, ddof=1))
        assert centroids.loc[name].to_numpy() == approx(scores[y == c].mean(axis=0))
    for name, row in result.table("distances").iterrows():
        assert row["D²"] == approx(((centroids.loc[name] - centroids.loc[row["Other class"]]) ** 2).sum())


def test_the_classification_functions_hold_far_from_zero():
    X = IRIS.dataset.X + 1e9
    functions = ldaviz.analyze(X, IRIS.dataset.y).table("classification_functions").to_numpy()
    assert np.count_nonzero((X @ functions[:-1] + functions[-1]).argmax(axis=1) == IRIS.dataset.y) == 147


def f_to_remove_by_regression(X, y, j):
    def fitted(*columns):
        design = np.column_stack([np.ones(len(X)), np.delete(X, j, axis=1), *columns])
        rest = X[:, j] - design @ np.linalg.lstsq(design, X[:, j])[0]
        return rest @ rest, len(X) - np.linalg.matrix_rank(design)

    (without, more), (within, freedom) = fitted(), fitted(np.eye(y.max() + 1)[y])
    return (without - within) / (more - freedom) / (within / freedom)


@pytest.mark.parametrize("settings", [*SETTINGS[:5], SETTINGS[6]], ids=str)
def test_f_to_remove_is_that_of_an_analysis_of_covariance(settings):
    result = ldaviz.analyze(WINE, **settings)
    expected = [f_to_remove_by_regression(result.dataset.X, WINE.y, j) for j in range(len(result.features))]
    assert result.table("f_to_remove")["F to remove"].tolist() == approx(expected)


def test_a_feature_that_others_give_has_no_f_to_remove():
    X, y = IRIS.dataset.X, IRIS.dataset.y
    table = ldaviz.analyze(np.column_stack([X, X[:, 0] + X[:, 1]]), y).table("f_to_remove")
    assert table["F to remove"].tolist() == approx(
        [np.nan, np.nan, 35.590175, 24.904333, np.nan], nan_ok=True
    )
    assert table["Tolerance"].tolist() == approx([0, 0, 0.3651, 0.6493, 0], abs=1e-4)


def test_with_groups_the_tests_are_those_of_the_group_means():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(12), 10)
    X = (random.normal(size=(12, 1)) + np.arange(12)[:, None] % 2)[groups] + random.normal(size=(120, 1))
    result, means = ldaviz.analyze(X, groups % 2, groups=groups), X.reshape(12, 10).mean(axis=1)
    expected = stats.ttest_ind(means[::2], means[1::2]).pvalue
    assert [result.table(name)["p"].iloc[0] for name in ("distances", "f_to_remove")] == approx(
        [expected] * 2
    )
    assert "the 12 means of each group" in " ".join(result.table("distances").attrs["notes"])


@pytest.mark.parametrize(
    ("settings", "name", "cause"),
    [
        ({"classifier": "qda"}, "classification_functions", "QDA has no linear"),
        ({"pca_components": 2}, "f_to_remove", "LDA sees principal components"),
        ({"transform": "size"}, "f_to_remove", "that the others give exactly"),
    ],
)
def test_a_withheld_table_says_why(settings, name, cause):
    result = ldaviz.analyze("iris", **settings)
    with pytest.raises(ldaviz.DataError, match=cause):
        result.table(name)
    assert cause in text_of(result)


def test_a_wide_table_has_distances_without_tests_and_a_short_report():
    result = ldaviz.analyze(np.random.default_rng(0).normal(size=(30, 200)), np.arange(30) % 3)
    assert list(result.table("distances")) == ["Other class", "D²"]
    assert len(result.table("classification_functions")) == 201
    text = text_of(result)
    assert "plain LDA cannot be fitted" in text and "D² includes the regularization" in text
    assert "too large to list here" in text and "(Constant)" not in text


def test_a_class_without_rows_is_in_no_pair():
    dataset = IRIS.dataset.without_rows(range(1, 51))
    result = Analysis(dataset)
    assert result.table("distances").index.tolist() == ["versicolor"]
    assert result.table("classification_functions")["setosa"].isna().all()


@pytest.mark.parametrize(
    ("settings", "said", "unsaid"),
    [
        (
            {},
            ["“setosa” n = 50", "not regularized", "class proportions", "leave-one-out", ldaviz.__version__],
            ["anew"],
        ),
        ({"transform": "log", "priors": "equal"}, ["natural logarithms", "were equal"], ["proportions"]),
        ({"subset": "best:2"}, ["2 in all: “petal length”, “petal width”", "10-fold", "anew"], []),
        ({"regularization": "shrinkage:0.25"}, ["γ = 0.25."], ["held-out", "not regularized"]),
        ({"regularization": "none"}, ["not regularized"], ["pseudo-inverse"]),
        ({"classifier": "qda", "standardize": True}, ["(QDA)", "divided by its standard deviation"], []),
        ({"priors": {"setosa": 2, "versicolor": 1, "virginica": 1}}, ["“setosa” 50.0 %"], []),
        ({"groups": np.arange(150) // 10}, ["each of the 15 groups in turn", "mean of each group"], []),
    ],
)
def test_the_methods_say_what_was_really_used(settings, said, unsaid):
    text = methods_paragraph(ldaviz.analyze("iris", **settings))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_the_methods_say_which_rows_were_left_out_and_why(tmp_path):
    lines = [f"{x[0]},{x[1]},{'abc'[c]}" for x, c in zip(IRIS.dataset.X, IRIS.dataset.y, strict=True)]
    (tmp_path / "t.csv").write_text("\n".join(["long,wide,kind", *lines, "5,,a", "5,,b", "5,3,"]))
    result = ldaviz.analyze(ldaviz.load(tmp_path / "t.csv", drop_classes="c").without_rows([7]))
    text = methods_paragraph(result)
    assert "2 rows were left out for missing values in “wide”" in text and "by hand (7)" in text
    assert "1 row had no label" in text and "Class “c” is left out" in text and "99 rows in all" in text
    assert text in text_of(result)
