"""Only a gap in a feature that is in use costs a row."""

import numpy as np
import pytest

from ldaviz import sources
from ldaviz.core.fit.method import Subset
from ldaviz.data.tables import Choices, open_table
from ldaviz.export import workspace
from ldaviz.export.report.html import write_html
from ldaviz.export.snippet import as_python
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import derive, new_row_notices


@pytest.fixture
def path(tmp_path):
    random, lines = np.random.default_rng(0), ["id,u,v,w,kind"]
    for i in range(60):
        u, v, w = random.normal(size=3).round(3) + np.array([4 * (i % 3), 0, 0])
        kind = "" if i in (5, 14) else "abc"[i % 3]
        lines.append(f"r{i},{u},{v if i % 7 else ''},{w if i != 21 else ''},{kind}")
    (tmp_path / "gaps.csv").write_text("\n".join(lines) + "\n")
    return tmp_path / "gaps.csv"


def without_v(path):
    return edits.with_hidden_features(edits.start(open_table(path)), frozenset({1}))


def test_unticking_a_feature_equals_dropping_its_column(path, tmp_path):
    workspace.save(without_v(path), tmp_path / "work.ldaviz")
    dropped = open_table(path, choices=Choices(drop=("v",)))
    for state in (without_v(path), workspace.load(tmp_path / "work.ldaviz")):
        unticked = derive(state).dataset
        assert (len(unticked.rows), len(unticked.unknown)) == (57, 2)
        for own, other in ((unticked.rows, dropped.rows), (unticked.unknown, dropped.unknown)):
            for field in ("X", "y", "numbers", "ids"):
                np.testing.assert_array_equal(getattr(own, field), getattr(other, field))
        assert [each.message for each in unticked.notices] == [each.message for each in dropped.notices]


def test_a_hidden_class_stays_out(path):
    dataset = derive(edits.with_hidden_classes(without_v(path), frozenset({1}))).dataset
    assert dataset.classes == ("a", "c")
    assert np.array_equal((dataset.rows.numbers - 1) % 3, 2 * dataset.y)


def test_selected_features_keep_the_rows_they_were_chosen_on(path):
    before = derive(without_v(path))
    after = derive(edits.start(before.source).updated(subset=Subset("best", 1)), before)
    assert len(after.dataset.rows) == after.analysis.cross_validation.total == len(after.source.rows) == 50
    names = {}
    exec(as_python(after.state, after.source), names)
    np.testing.assert_array_equal(names["result"].dataset.X, after.dataset.X)


def with_new_rows(path):
    (new := path.with_name("new.csv")).write_text("id,u,v,w\nfirst,0,0,0\nsecond,8,,0\n")
    dataset = open_table(path)
    return sources.with_new_rows(edits.start(dataset), dataset, new)[0]


def test_new_rows_follow_the_features_in_use(path):
    state = with_new_rows(path)
    (notice,) = new_row_notices(state, state.source)
    assert notice.message == "New rows: 1 of 2 rows is left out for a missing value in “v”: row 2."
    assert derive(state).new_rows.ids.tolist() == ["first"]
    state = edits.with_hidden_features(state, frozenset({1}))
    assert derive(state).new_rows.X.tolist() == [[0, 0], [8, 0]]
    assert new_row_notices(state, state.source) == ()


def test_html_report_has_the_new_rows(path):
    state = with_new_rows(path)
    write_html(state, derive(state).analysis, [], page := path.with_name("report.html"))
    assert ">first<" in page.read_text("utf-8") and "New rows: 1 of 2" in page.read_text("utf-8")


def test_other_roles_keep_what_was_chosen(path):
    state = edits.with_hidden_classes(with_new_rows(path), frozenset({1}))
    state = edits.with_hidden_features(state, frozenset({2})).updated(standardize=True)
    snapshot = derive(edits.with_table(state, state.source, open_table(path, choices=Choices(drop=("v",)))))
    assert (snapshot.dataset.features, snapshot.dataset.classes) == (("u",), ("a", "c"))
    assert snapshot.new_rows.X.tolist() == [[0], [8]]
    assert snapshot.state.method.standardize
