import csv

import numpy as np
import pytest

import ldaviz
from ldaviz.data.dataset import Rows
from ldaviz.export.report.content import report_data
from ldaviz.export.scores import write_scores
from ldaviz.model.results.tables.classifier_tables import outliers, predictions


@pytest.fixture
def table():
    y = np.arange(90) % 3
    return np.random.default_rng(0).normal(10, 1, (90, 4)) + 4 * np.eye(4)[y], np.array(list("abc"))[y]


def messages(result, code):
    return [notice.message for notice in result.notices if notice.code == code]


def test_a_stranger_is_none_of_these_everywhere(table, tmp_path):
    result = ldaviz.analyze(*table)
    rows = Rows.numbered(np.array([[14.0, 10, 10, 10], [900, 10, 10, 10]]), np.array([-1, -1]))
    member, stranger = result.typicality(rows.X)
    assert member > 0.9 and stranger < 1e-12
    assert [
        (each["predicted"], each["assigned"]) for each in report_data(result, (), rows)["predictions"]
    ] == [
        ("a", "a"),
        ("a", None),
    ]
    assert list(predictions(result, rows).rows())[2] == ["2", "None of these", "a", "–", "< 0.1 %"]
    write_scores(result, tmp_path / "scores.csv", rows)
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        *_, first, second = csv.DictReader(file)
    assert (first["assigned"], second["assigned"], second["held_out_posterior_c"]) == ("a", "", "")
    assert float(second["typicality"]) == pytest.approx(stranger)


def test_a_slipped_decimal_point_is_named(table):
    X, y = table
    assert not ldaviz.analyze(X, y).outliers
    X[16, 3] = 98.5
    result = ldaviz.analyze(X, y)
    assert messages(result, "outliers") == [
        "Row 17 lies far outside its class: its “x4” is 98.5. Check it for a slip."
    ]
    assert list(outliers(result).rows())[1:] == [["17", "b", "x4", "98.500", "< 0.1 %"]]
    X[16, 3] = 985
    assert not messages(ldaviz.analyze(X, y), "dominant-feature")
    assert [(each["row"], each["feature"]) for each in report_data(result)["outliers"]] == [("17", "x4")]


@pytest.mark.parametrize("decimals", [9, 2])
@pytest.mark.parametrize("cuts", [[0], [-0.5, 0.7]])
def test_a_label_cut_from_a_feature_names_it(decimals, cuts):
    X = np.random.default_rng(0).normal(size=(1000, 5))
    result = ldaviz.analyze(X.round(decimals), np.digitize(X[:, 2], cuts))
    assert result.leaking_features.tolist() == [2] and "“x3”" in messages(result, "label-in-feature")[0]


def test_chance_and_rare_flags_are_no_leaks(table):
    X, y = table
    flag = (y == "a") & (np.arange(90) < 30)
    assert not len(ldaviz.analyze(np.column_stack([X, flag]), y).leaking_features)
    assert not len(ldaviz.analyze(np.random.default_rng(0).normal(size=(8, 60)), [0, 1] * 4).leaking_features)
