"""Files of format version 1. They must keep opening, so never write them anew."""

from pathlib import Path

import numpy as np
import pytest

from ldaviz.core.fit.method import Regularization
from ldaviz.export import workspace
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import LessonPlace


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
