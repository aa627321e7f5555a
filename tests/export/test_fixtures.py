"""Files of format version 1. They must keep opening, so never write them anew.

The expected numbers are those that ldaviz 0.1.0 gave.
"""

from pathlib import Path

import numpy as np
import pytest

from ldaviz import lessons
from ldaviz.core.fit.method import Method, Regularization
from ldaviz.data.built_in import catalog
from ldaviz.export import workspace
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import Frozen, LessonPlace, Plane


def opened(name):
    snapshot = derive(workspace.load(Path(__file__).parent / "fixtures" / f"v1-{name}.ldaviz"))
    return snapshot.state, snapshot


def test_built_in():
    state, snapshot = opened("built-in")
    assert (state.source.name, dict(state.source.values)["sx"]) == ("bands", 0.4)
    assert (state.angle, state.whiten, state.regions) == (75.5, 0.5, True)
    assert state.lesson == LessonPlace("mine", 1, "# My lesson\n")
    assert state.selection.array.tolist() == [0, 100, 299]
    assert snapshot.source is state.source.stored
    assert snapshot.analysis.lda.eigenvalues[0] == pytest.approx(5.5160, abs=5e-5)
    assert snapshot.analysis.angle_degrees == pytest.approx(2.27, abs=5e-3)


def test_a_generator_that_has_gained_a_parameter():
    state, snapshot = opened("glyphs")
    values = dict(state.source.values)
    assert (values["ink"], values["ink_unit"]) == (1, 40)
    assert np.array_equal(catalog.load("glyphs", **values).X, snapshot.dataset.X)


def test_table():
    state, snapshot = opened("table")
    dataset = snapshot.dataset
    assert (dataset.title, dataset.label, dataset.classes) == ("flowers.csv", "kind", ("=b", "甲"))
    assert snapshot.source.features == ("length", "width", "重量", "age") == (*dataset.features, "age")
    assert dataset.X[[0, -1]].tolist() == [[1.5, 2.25, 10], [7, 7.5, 12]]
    assert dataset.y.tolist() == [1, 1, 1, 1, 0, 0, 0]
    assert (dataset.rows.name(6), dataset.unknown.name(0), dataset.unknown.numbers[0]) == ("A-7", "A-9", 9)
    assert dataset.notices[1].message == "1 of 9 rows is left out for a missing value in “length”: row 8."
    assert (state.method.standardize, state.method.regularization) == (
        True,
        Regularization("shrinkage", 0.25),
    )
    assert snapshot.analysis.priors.tolist() == [0.75, 0.25]
    assert snapshot.analysis.predict(np.vstack([dataset.unknown.X, snapshot.new_rows.X])).tolist() == [
        "=b",
        "甲",
    ]
    # The saved picture shows PC1 mirrored.
    assert snapshot.plain.axes.basis[:, 0] == pytest.approx([-0.668120, -0.635526, -0.386940], abs=1e-6)


def test_drawing():
    state, snapshot = opened("drawing")
    assert (state.is_drawing, state.tool, state.paint_class) == (True, "paint", 2)
    assert snapshot.dataset.X.tolist() == [[0, 0], [2, 0], [1, 3], [4, 0], [6, 0], [5, 3]]
    assert snapshot.analysis.classes == {"Class A": 3, "Class B": 3, "Class C": 0}
    assert snapshot.analysis.lda.eigenvalues == pytest.approx([24 / 4])  # Sb and Sw along x


def test_every_field():
    state, snapshot = opened("every-field")
    method = Method(True, Regularization("ridge", 0.5), 2, (0.2, 0.3, 0.5), "qda")
    assert (state.method, state.hidden_features, state.hidden_classes) == (method, {1}, {2})
    assert state.plane == Plane("free", (2, 0), Frozen([[1, 0], [0.5, 0.5], [0, -1]]))
    assert state.orientation == Frozen([[1, 0], [0, 1], [0, 0]])
    assert (state.angle, state.whiten, state.collapse) == (-12.5, 0.25, 0.5)
    assert (state.page, state.answer, state.tool) == ("trust", "revealed", "select")
    assert not (state.shadows or state.ellipses)
    assert state.regions and state.feature_arrows and state.held_out and state.mistakes
    assert (state.pinned_feature, state.paint_class, state.selection) == (2, 1, Frozen([0, 5, 11]))
    assert (state.lesson.name, state.lesson.step) == ("mine.toml", 1)
    assert str(lessons.step_at(state.lesson).text) == "Second."
    np.testing.assert_array_equal(state.new_rows.X, [[2, 2, 2, 2], [1, 1, np.nan, 1]])
    assert (state.new_rows.y.tolist(), state.new_rows.name(1)) == ([-1, 1], "样本 2")

    source = snapshot.source
    assert (source.title, source.label, source.credit) == ("花.csv", "种类", "CC0")
    assert (source.features, source.classes) == (("a", "=b", "长度", "d"), ("10", "20", "30"))
    assert (source.image_shape, source.same_units, list(source.class_values)) == ((2, 2), True, [10, 20, 30])
    np.testing.assert_array_equal(source.incomplete.X, [[1, np.nan, 3, 4], [np.nan, 2, 3, 4]])
    assert (source.incomplete.y.tolist(), source.incomplete.numbers.tolist()) == ([1, 0], [21, 22])
    assert (source.unknown.name(0), source.test.X.tolist()) == ("样本 19", [[0, 1, 2, 3], [4, 3, 2, 1]])
    assert source.notices[0].message.endswith("missing values in “a”, “=b”: rows 21, 22.")

    analysis = snapshot.analysis
    assert (analysis.n_samples, analysis.priors.tolist()) == (13, [0.4, 0.6])
    assert analysis.lda.eigenvalues == pytest.approx([0.44812482])
    assert analysis.posteriors(snapshot.dataset.X[:1])[0] == pytest.approx([0.83184035, 0.16815965])
    assert snapshot.direction.criterion.j == pytest.approx(0.13160766)


def test_forward_selection_keeps_its_features_and_is_repeated_in_each_fold():
    state, snapshot = opened("proposed")
    assert (snapshot.feature_ids, str(state.method.subset)) == ([0, 1, 2, 3, 6, 9, 10, 11, 12], "forward:9")
    assert snapshot.analysis.lda.eigenvalues == pytest.approx([8.59750636, 3.95832982])
    assert snapshot.analysis.pca.eigenvalues[0] == pytest.approx(99170.0383661174)


def test_two_classes_keep_the_plane_that_they_were_shown_in():
    assert opened("two-classes")[1].direction.criterion.j == pytest.approx(1.83703547)


def test_selected_features_that_forward_selection_would_not_choose_now():
    state, snapshot = opened("selected")
    assert (snapshot.feature_ids, state.hidden_features, str(state.method.subset)) == (
        [2, 3],
        {0, 1},
        "all",
    )
    assert (state.method.regularization, state.method.priors) == (Regularization("none"), "equal")
    assert (state.plane, state.answer, state.page) == (Plane("features", (1, 0)), "hidden", "features")
    assert snapshot.analysis.lda.eigenvalues == pytest.approx([19.67730417, 0.10474616])


@pytest.mark.parametrize("name", ["built-in", "table", "drawing", "every-field", "selected"])
def test_saving_in_the_present_version_loses_nothing(name, tmp_path, contents):
    state = opened(name)[0]
    workspace.save(state, tmp_path / "work.ldaviz")
    assert contents(workspace.load(tmp_path / "work.ldaviz")) == contents(state)


@pytest.mark.parametrize("name", ["built-in", "every-field"])
def test_the_manuals_example_reads_the_present_version(name, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "workspace-format.md").read_text("utf-8")
    state, snapshot = opened(name)
    workspace.save(state, tmp_path / "work.ldaviz")
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python")[1].split("```")[0], names := {})
    assert np.array_equal(names["X"], snapshot.source.X) and np.array_equal(names["y"], snapshot.source.y)
