import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from ldaviz.data.built_in.catalog import load
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.in_memory import dataset_from
from ldaviz.export.report.content import report_data
from ldaviz.export.report.parts import Section, report_text
from ldaviz.export.report.sections import EXTRAS, report_sections
from ldaviz.model.results import held_out_results
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import ResultTable

IRIS = load("iris")


def both(dataset, extras=()):
    result = Analysis(dataset)
    data = json.loads(json.dumps(report_data(result, extras), allow_nan=False))
    return data, report_text(report_sections(result, extras))


def test_iris():
    data, text = both(IRIS)
    assert (data["n_samples"], data["label"], data["features"]) == (150, IRIS.label, list(IRIS.features))
    assert data["classes"] == {"setosa": 50, "versicolor": 50, "virginica": 50}
    assert data["lda"]["eigenvalues"] == approx([32.191929, 0.285391], abs=1e-6)
    assert np.linalg.norm(data["pca"]["directions"], axis=1) == approx(np.ones(4))
    assert data["nearest_neighbor"]["all_features"] == approx(0.96)
    assert (data["cross_validation"]["correct"], data["classifier_comparison"]["qda"]["correct"]) == (
        147,
        146,
    )
    assert data["tests"]["box_m"]["df"] == 20 and data["notices"] == []
    for shown in (
        "32.192",
        "99.12 %",
        "147 / 150",
        "146 / 150",
        "1180.2",
        "0.0234",
        "146.66",
        "Fisher (1936)",
    ):
        assert shown in text


def test_costly_parts_come_only_on_request(monkeypatch):
    monkeypatch.setattr(held_out_results, "QUICK", 0)
    data, text = both(IRIS)
    assert not {"forward_selection", "shuffle_test", "dimension_curve", "shrinkage_curve"} & set(data)
    assert data["classifier_comparison"] is None and "146 / 150" not in text
    data, text = both(IRIS, EXTRAS)
    assert data["forward_selection"]["steps"][0]["feature"] == "petal length"
    assert data["shuffle_test"]["p_value"] == 0.005 and "p = 0.0050" in text
    assert data["dimension_curve"]["lda"][2:] == [None, None] and "146 / 150" in text


def test_unlabelled_rows_are_classified():
    data, text = both(
        replace(IRIS, unknown=Rows(IRIS.X[[70]], np.array([-1]), np.array([151]), np.array(["new"])))
    )
    (row,) = data["predictions"]
    assert 0.1 < row.pop("typicality") < 0.5 and row.pop("assigned") == "virginica"
    assert row == {"row": "new", "predicted": "virginica", "posterior": approx(0.746772)}
    assert text.split("Methods")[0].split()[-6:] == ["new", "virginica", "74.7", "%", "28.7", "%"]


@pytest.mark.parametrize("n", [0, 1, 50])
def test_without_lda(n):
    data, text = both(Dataset("few", IRIS.rows.take(np.arange(n)), IRIS.features, IRIS.classes), EXTRAS)
    assert data["lda"] is None and data["notices"][0]["code"] == "no-lda"
    assert "There is no LDA" in text and "PC1" in text and "LD1" not in text


def test_infinite_figures_stay_valid_json():
    data, text = both(dataset_from(np.column_stack([IRIS.X, IRIS.y]), IRIS.y))
    assert data["f_statistics"][4] is None and data["f_p_values"][4] == 0 and "∞" in text


def test_many_classes_and_features_stay_readable():
    _, text = both(dataset_from(np.random.default_rng(0).normal(size=(80, 100)), np.arange(80) % 20))
    assert "The first 30 of 100 are listed." in text and "Most often taken for" in text
    assert max(map(len, text.splitlines())) <= 102


def test_columns_line_up_whatever_the_names():
    table = ResultTable.of_rows(
        {"name": str, "n": str}, [("好瓜", "1"), ("e\u0301\n\x1b", "22"), ("{x}", "3")]
    )
    assert report_text([Section("key", "西瓜", tables=[table])]).splitlines() == [
        "西瓜",
        "====",
        "  name   n",
        "  ----  --",
        "  好瓜   1",
        "  e\u0301     22",
        "  {x}    3",
    ]
