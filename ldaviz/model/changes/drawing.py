"""Editing points by hand. Each edit makes a new data set in memory; no file is touched.

Positions are in file units, so an edit means the same however the plot is scaled or whitened.
"""

from dataclasses import replace

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.changes.edits import without_prior_weights
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import DRAWING, Plane, State
from ldaviz.text.i18n import tr

MAX_POINTS = 20_000  # each frame of an edit refits and redraws everything
MAX_CLASSES = 10


def why_not_editable(snapshot: Snapshot) -> str | None:
    if len(snapshot.dataset.features) != 2:
        return tr("Points can be edited when there are exactly two features.")
    if snapshot.analysis.n_samples > MAX_POINTS:
        return tr("Up to {most:,} points can be edited.", most=MAX_POINTS)
    return None


def empty_canvas() -> State:
    rows = Rows.numbered(np.zeros((0, 2)), np.zeros(0, np.intp))
    classes = (_class_name(0), _class_name(1))
    return State(
        Dataset(tr("Drawing"), rows, ("x", "y"), classes, key=DRAWING, same_units=True), tool="paint"
    )


def _class_name(index: int) -> str:
    return tr("Class {letter}", letter=chr(ord("A") + index))


def to_file_units(snapshot: Snapshot, positions: Floats) -> Floats:
    """From (m, 2) coordinates of the projection."""
    analysis = snapshot.analysis
    return np.asarray(
        (positions @ np.linalg.inv(snapshot.projection.axes.basis) + analysis.stats.mean) * analysis.scale
    )


def _edited(snapshot: Snapshot, rows: Rows, classes: tuple[str, ...] | None = None) -> State:
    dataset, state = snapshot.dataset, snapshot.state
    classes = classes or dataset.classes
    title = dataset.title if state.is_drawing else tr("{title}, edited", title=dataset.title)
    same_classes = len(classes) == len(snapshot.source.classes) and not state.hidden_classes
    return replace(
        state if same_classes else without_prior_weights(state),
        source=replace(
            dataset,
            title=title,
            rows=rows,
            classes=classes,
            key=DRAWING,
            notices=(),
            origin=None,
            class_values=None,
            incomplete=None,
        ),
        hidden_features=frozenset(),
        hidden_classes=frozenset(),
        hidden_from_selection=None,
        new_rows=snapshot.new_rows,
        plane=Plane(),
        selection=None,
    )


def moved(snapshot: Snapshot, rows: Ints, offset: Floats) -> State:
    X = snapshot.dataset.X.copy()
    X[rows] += offset
    return _edited(snapshot, replace(snapshot.dataset.rows, X=X))


def reshaped(snapshot: Snapshot, label: int, grip: Floats, to: Floats) -> State:
    """Turn and stretch a class about its mean, so that `grip` lands on `to`; both are in the plane."""
    mean = snapshot.projection.means[label]
    old, new = grip - mean, to - mean
    old_length, new_length = np.linalg.norm(old), np.linalg.norm(new)
    if min(old_length, new_length) == 0:
        return snapshot.state
    before = np.array([old, old[::-1] * [-1, 1] / old_length])
    after = np.array([new, new[::-1] * [-1, 1] / new_length])
    X, own = snapshot.dataset.X.copy(), snapshot.dataset.y == label
    positions = snapshot.analysis.project(X[own], snapshot.projection.axes.basis)
    X[own] = to_file_units(snapshot, (positions - mean) @ np.linalg.solve(before, after) + mean)
    return _edited(snapshot, replace(snapshot.dataset.rows, X=X))


def painted(snapshot: Snapshot, label: int, points: Floats) -> State:
    old = snapshot.dataset.rows
    points = points[: max(0, MAX_POINTS - len(old))]
    last = max(rows.numbers.max(initial=0) for rows in (old, snapshot.dataset.unknown or old))
    numbers = last + 1 + np.arange(len(points))
    return _edited(snapshot, old.appended(Rows(points, np.full(len(points), label), numbers)))


def erased(snapshot: Snapshot, rows: Ints) -> State:
    if not len(rows):
        return snapshot.state
    old = snapshot.dataset.rows
    return _edited(snapshot, old.take(np.delete(np.arange(len(old)), rows)))


def with_new_class(snapshot: Snapshot) -> State:
    classes = snapshot.dataset.classes
    name = next(name for index in range(26) if (name := _class_name(index)) not in classes)
    state = _edited(snapshot, snapshot.dataset.rows, (*classes, name))
    return replace(state, paint_class=len(classes), tool="paint")
