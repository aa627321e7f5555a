from dataclasses import replace

import numpy as np
import pytest

from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.export import workspace
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import cost, derive


def test_an_edit_leaves_the_source_alone():
    snapshot = derive(edits.start("bands"))
    before = snapshot.dataset.X.copy()
    edited = derive(drawing.moved(snapshot, np.array([3]), np.array([1.0, 2.0])))
    assert edited.state.is_drawing and np.array_equal(snapshot.dataset.X, before)
    assert (edited.dataset.X - before).sum(axis=0) == pytest.approx([1, 2])


@pytest.mark.parametrize("fields", [{}, {"standardize": True}, {"whiten": 0.7}])
def test_positions_convert_to_file_units(fields):
    snapshot = derive(edits.start("bands").updated(**fields))
    assert drawing.to_file_units(snapshot, snapshot.projection.points.T) == pytest.approx(
        snapshot.dataset.X, abs=1e-5
    )


def test_reshaping_turns_and_stretches_one_class_about_its_mean():
    snapshot = derive(edits.start("bands"))
    mean, (short, long) = snapshot.projection.means[0], snapshot.projection.ellipses[0].T
    projection = derive(drawing.reshaped(snapshot, 0, mean + long, mean + np.array([0, 3.0]))).projection
    assert projection.means == pytest.approx(snapshot.projection.means)
    assert np.abs(projection.ellipses[0]) == pytest.approx(np.diag([np.linalg.norm(short), 3]), abs=1e-4)
    assert projection.ellipses[1] == pytest.approx(snapshot.projection.ellipses[1], abs=1e-5)


def test_a_canvas_gains_lda_with_its_second_class_and_loses_it_again():
    snapshot, random = derive(drawing.empty_canvas()), np.random.default_rng(0)
    snapshot = derive(drawing.painted(snapshot, 0, random.normal(0, 1, (9, 2))))
    assert snapshot.analysis.lda is None and snapshot.projection.pca_arrow is not None
    snapshot = derive(
        drawing.painted(derive(drawing.with_new_class(snapshot)), 2, random.normal(4, 1, (9, 2)))
    )
    assert snapshot.analysis.classes == {"Class A": 9, "Class B": 0, "Class C": 9}
    assert snapshot.direction.criterion.j > 1
    snapshot = derive(drawing.erased(snapshot, np.arange(9)))
    assert snapshot.analysis.lda is None and snapshot.dataset.rows.numbers.tolist() == list(range(10, 19))


@pytest.fixture
def narrowed():
    """Iris with two features and a class hidden. Its last row has a gap in a hidden feature."""
    iris = catalog.load("iris")
    gappy = Rows(np.array([[np.nan, 3.0, 5.0, 2.0]]), np.array([2]), np.array([151]))
    state = replace(edits.start(replace(iris, incomplete=gappy)), new_rows=iris.rows.take(np.arange(3)))
    return derive(replace(state, hidden_features=frozenset({0, 2}), hidden_classes=frozenset({0})))


EDITS = {
    "move": lambda now: drawing.moved(now, np.array([0, 100]), np.array([1.0, 2.0])),
    "reshape": lambda now: drawing.reshaped(now, 1, *now.projection.means[1] + np.array([[1, 0], [0, 2]])),
    "paint": lambda now: drawing.painted(now, 0, np.array([[3.0, 1.0]])),
    "erase": lambda now: drawing.erased(now, np.array([0])),
    "add a class": drawing.with_new_class,
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_keeps_all_that_is_hidden(narrowed, edit, tmp_path):
    workspace.save(EDITS[edit](narrowed), tmp_path / "w.ldaviz")
    state, before = workspace.load(tmp_path / "w.ldaviz"), narrowed.source
    after, kept = state.source, state.source.rows.numbers - 1
    assert (state.hidden_features, state.hidden_classes) == ({0, 2}, {0})
    assert (after.features, after.classes[:3]) == (before.features, before.classes)
    assert len(kept) == (149 if edit == "erase" else 150) and after.incomplete.X[0, 2] == 5
    assert np.array_equal(after.X[:, [0, 2]], before.X[kept][:, [0, 2]])
    assert np.array_equal(after.X[:50], before.X[:50]) and np.array_equal(state.new_rows.X, before.X[:3])


def test_an_edit_reaches_the_rows_that_are_shown(narrowed):
    change = derive(EDITS["move"](narrowed)).dataset.X - narrowed.dataset.X
    assert change[[0, 100]] == pytest.approx(np.array([[1, 2], [1, 2]])) and not change[1:100].any()
    erased = derive(drawing.erased(narrowed, np.array([0, 100])))
    assert erased.dataset.rows.numbers.tolist() == list(range(52, 151)) and not erased.source.incomplete


def test_a_painted_point_has_no_value_for_a_hidden_feature_and_that_is_said(narrowed):
    painted = derive(EDITS["paint"](narrowed))
    rows = painted.dataset.rows
    assert (rows.X[-1].tolist(), rows.y[-1], rows.numbers[-1]) == ([3, 1], 0, 152)
    assert not [notice for notice in painted.dataset.notices if notice.code == "rows-missing"]
    whole = derive(edits.with_hidden_features(painted.state, frozenset()))
    assert len(whole.dataset.rows) == 100 and "rows 151, 152" in whole.dataset.notices[0].message


def test_two_features_of_a_wide_table_cost_no_more_to_edit_than_a_narrow_one():
    """An edit that is thought slow goes to a worker, and lags behind the hand."""
    costs = []
    for d in (2, 2000):
        rows = Rows.numbered(np.random.default_rng(0).normal(size=(50, d)), np.arange(50) % 2)
        state = edits.start(Dataset("", rows, tuple(map(str, range(d))), ("a", "b")))
        snapshot = derive(edits.with_hidden_features(state, frozenset(range(2, d))))
        costs.append(cost(drawing.erased(snapshot, np.array([0])), snapshot))
    assert costs[0] == costs[1]


def test_what_is_hidden_counts_toward_the_size_that_can_be_edited(narrowed, monkeypatch):
    assert drawing.why_not_editable(narrowed) is None
    monkeypatch.setattr(drawing, "MAX_CELLS", 500)
    assert "500 values" in drawing.why_not_editable(narrowed)
