import csv
from dataclasses import replace

import numpy as np
import pytest

from ldaviz.core.support.progress import Cancelled, Progress, watched
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.tables import open_table
from ldaviz.export.scores import write_scores
from ldaviz.model.changes import drawing
from ldaviz.model.changes.edits import start
from ldaviz.model.derive.snapshot import analysis_of, derive
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.notices import DataError


@pytest.fixture
def written(tmp_path):
    def write(analysis, new_rows=None):
        write_scores(analysis, path := tmp_path / "scores.csv", new_rows)
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        return {name: [row[j] for row in rows] for j, name in enumerate(header)}

    return write


def numbers(columns, prefix):
    return np.array([cells for name, cells in columns.items() if name.startswith(prefix)], float).T


def test_iris_matches_r(written):
    columns = written(analysis_of(start("iris")))
    assert " ".join(columns) == (
        "row class LD1 LD2 PC1 PC2 PC3 PC4 predicted "
        "posterior_setosa posterior_versicolor posterior_virginica set assigned typicality "
        "held_out_predicted "
        "held_out_posterior_setosa held_out_posterior_versicolor held_out_posterior_virginica"
    )
    assert sum(map(str.__eq__, columns["class"], columns["held_out_predicted"])) == 147
    assert numbers(columns, "held_out_posterior")[70] == pytest.approx([0, 0.177273, 0.822727], abs=1e-5)
    assert abs(numbers(columns, "LD")[0]) == pytest.approx([8.061800, 0.300421], abs=1e-6)
    variances = numbers(columns, "PC").var(axis=0, ddof=1)
    assert variances == pytest.approx([4.228242, 0.242671, 0.078210, 0.023835], abs=1e-6)
    assert numbers(columns, "posterior")[70] == pytest.approx([0, 0.253228, 0.746772], abs=1e-6)
    assert [columns[name][70] for name in ("row", "class", "predicted")] == ["71", "versicolor", "virginica"]


def test_every_digit_is_kept_across_blocks(written):
    analysis = analysis_of(start("blobs", {"per_class": 4000}).updated(standardize=True, classifier="qda"))
    columns, X = written(analysis), analysis.dataset.X
    assert columns["row"] == [str(i + 1) for i in range(12_000)]
    np.testing.assert_allclose(numbers(columns, "LD"), analysis.transform(X), rtol=0, atol=1e-14)
    np.testing.assert_allclose(numbers(columns, "posterior"), analysis.predict_proba(X), rtol=0, atol=1e-14)
    assert columns["predicted"] == analysis.predict(X).tolist()


def test_every_kind_of_row_and_name(written, full_state):
    snapshot = derive(replace(full_state, hidden_classes=frozenset()))
    columns = written(snapshot.analysis, replace(snapshot.new_rows, ids=np.array(["@a\n", "-5"], object)))
    assert columns["set"] == ["unlabeled"] * 2 + ["fitted"] * 19 + ["test"] * 3 + ["new"] * 2
    assert columns["row"][:20] == [str(i + 1) for i in range(20)]
    assert columns["id"][-3:] == ["样本 3", "'@a\n", "-5"]
    assert columns["class"][:5] == ["", "", "'=1+1", "<新>", 'a "b", <c>']
    assert "posterior_=1+1" in columns
    assert numbers(columns, "LD")[-2:] == pytest.approx(snapshot.analysis.transform(snapshot.new_rows.X))


def test_a_table_keeps_its_order_and_is_not_overwritten(written, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(text := "x,y,kind\n1.5,2,a\n2.5,1,\n,4,a\n1.1,3,a\n5.2,9,b\n6.1,7,b\n")
    analysis = Analysis(open_table(path))
    columns = written(analysis)
    assert (columns["row"], columns["class"]) == (["1", "2", "4", "5", "6"], ["a", "", "a", "b", "b"])
    with pytest.raises(DataError, match="came from"):
        write_scores(analysis, path)
    assert path.read_text() == text


def test_wide_data_gets_fifty_components(written):
    rows = Rows.numbered(np.random.default_rng(0).normal(size=(80, 300)), np.arange(80) % 2)
    columns = written(Analysis(Dataset("", rows, tuple(map(str, range(300))), ("a", "b"))))
    assert numbers(columns, "PC").shape == (80, 50)


def test_without_lda_there_are_still_components(written):
    state = drawing.empty_canvas()
    assert written(analysis_of(state))["row"] == []
    state = drawing.painted(derive(state), 0, np.array([[0.0, 0.0], [2.0, 0.0]]))
    columns = written(analysis_of(state))
    assert (list(columns), columns["PC1"]) == (["row", "class", "PC1", "PC2", "set"], ["-1.0", "1.0"])


def test_it_reports_progress_and_can_be_cancelled(tmp_path):
    class Impatient(Progress):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            vars(self)["cancelled"] = self.fraction > 0.5

    analysis = analysis_of(start("bands", {"per_class": 10_000}))
    with pytest.raises(Cancelled), watched(progress := Impatient()):
        write_scores(analysis, tmp_path / "scores.csv")
    assert progress.fraction < 0.9 and not list(tmp_path.iterdir())


def test_shuffled_rows_say_so(written):
    assert set(written(analysis_of(start("iris").updated(shuffled=1.0)))["set"]) == {"shuffled"}
