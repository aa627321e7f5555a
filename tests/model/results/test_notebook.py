import base64
import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import ldaviz
from ldaviz.model.results.headline import headline
from ldaviz.model.results.tables.result_table import TABLES
from ldaviz.text.i18n import set_language

IRIS = ldaviz.analyze("iris")


def test_a_table_is_a_data_frame_of_numbers_with_english_titles():
    set_language("zh")
    frame = IRIS.table("loadings")
    assert (frame.index.name, list(frame)) == ("Feature", ["LD1", "LD2"])
    assert frame.loc["petal length", "LD1"] == approx(0.947257, abs=1e-6)
    assert IRIS.table("directions").dtypes.tolist() == [np.float64] * 3
    assert IRIS.table("box_m")["df"].tolist() == [20]


def test_a_class_may_have_the_name_of_a_column():
    frame = ldaviz.analyze(IRIS.dataset.X, np.array(["Class", "Correct", "c"])[IRIS.dataset.y]).table(
        "confusion"
    )
    assert frame.shape == (3, 4) and frame.loc["Class", "Class"] == 50


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ldaviz.DataError, match="no table “loading”") as error:
        IRIS.table("loading")
    assert all(name in str(error.value) for name in TABLES)


def test_a_result_from_a_file_is_pickled_after_its_results_were_computed(tmp_path):
    frame = pd.DataFrame(IRIS.dataset.X, columns=list("abcd"))
    frame = frame.assign(subject=np.arange(150) // 10, kind=np.array(list("xyz"))[IRIS.dataset.y])
    frame.loc[3, "a"] = np.nan
    frame.to_csv(tmp_path / "t.csv", index=False)
    result = ldaviz.analyze(tmp_path / "t.csv", transform="log", subset="best:3", priors="equal")
    names = ["accuracy", "classification_functions", "distances", "features", "pca_loadings"]
    tables, notices = [result.table(name) for name in names], result.notices
    (tmp_path / "t.csv").unlink()
    again = pickle.loads(pickle.dumps(result))
    assert all(again.table(name).equals(table) for name, table in zip(names, tables, strict=True))
    assert again.notices == notices and again.cross_validation.n_groups == 15
    assert again.predict(frame[4:]).tolist() == result.predict(frame[4:]).tolist()


def test_labels_keep_their_type_through_a_pickle():
    again = pickle.loads(pickle.dumps(ldaviz.analyze(IRIS.dataset.X, IRIS.dataset.y * 10)))
    assert again.predict(IRIS.dataset.X[[0, 149]]).tolist() == [0, 20]


def test_reprs_are_short_and_say_something():
    names = "dataset lda pca loadings tests stats classifier forward_selection shuffle_test cross_validation"
    result = ldaviz.analyze("wine")
    shown = [result, result.cross_validation.roc(0), result.dataset.rows, result.tests.removal]
    for text in map(repr, [*shown, *(getattr(result, name) for name in names.split()), *result.notices]):
        assert len(text) < 400 and "\n" not in text and "object at" not in text and "Text(" not in text
    assert (
        repr(IRIS.lda) == "Components(eigenvalues=[32.1919, 0.285391], explained_ratio=[0.991213, 0.0087874])"
    )


def test_the_summary_needs_no_qt():
    code = (
        "import sys; sys.modules['PySide6'] = None; import ldaviz; "
        "print(ascii(ldaviz.analyze('iris')._repr_html_()))"
    )
    page = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "98.0 %" in page and "There is no figure" in page and "<img" not in page


def test_the_summary_has_the_headline_and_the_figure_and_keeps_names_text(qapp):
    result = ldaviz.analyze(IRIS.dataset.X, np.array(["<script>", "b", "c"])[IRIS.dataset.y])
    page = result._repr_html_()
    assert headline(result).lead in page and "32.192" in page
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert "LD1 (99.1 %)" in base64.b64decode(re.search('base64,(.*?)"', page)[1]).decode()
