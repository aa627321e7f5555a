"""Editing points by hand. Each edit makes a new data set in memory; no file is touched.

Positions are in file units, so an edit means the same however the plot is scaled or whitened.
Edits are made to the source, so that hidden features and classes stay as they were.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.data import dataset
from ldaviz.data.dataset import Dataset, Rows, row_notices
from ldaviz.model.changes.edits import without_prior_weights
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import DRAWING, Plane, State
from ldaviz.text.i18n import tr

MAX_POINTS = 20_000  # each frame of an edit refits and redraws everything
MAX_CELLS = 2_000_000  # and copies the source, with all that is hidden
MAX_CLASSES = 10


def why_not_editable(snapshot: Snapshot) -> str | None:
    if snapshot.dataset is not snapshot.analysis.given:
        return tr("Points cannot be edited while the features are prepared or selected.")
    if len(snapshot.dataset.features) != 2:
        return tr("Points can be edited when there are exactly two features.")
    if snapshot.state.shuffled:
        return tr("Points cannot be edited while their labels are shuffled.")
    if snapshot.analysis.n_samples > MAX_POINTS:
        return tr("Up to {most:,} points can be edited.", most=MAX_POINTS)
    if sum(rows.X.size for rows in (snapshot.source.rows, snapshot.source.incomplete) if rows) > MAX_CELLS:
        return tr("Tables of up to {most:,} values can be edited, counting those left out.", most=MAX_CELLS)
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


def _edited(snapshot: Snapshot, source: Dataset) -> State:
    """The state with this changed copy of its source, which no longer stands for a file or a generator."""
    state = snapshot.state
    total = sum(len(rows) for rows in (source.rows, source.unknown, source.incomplete) if rows)
    source = replace(
        source,
        title=source.title if state.is_drawing else tr("{title}, edited", title=source.title),
        key=DRAWING,
        notices=tuple(row_notices(source.incomplete, source.unknown, source.features, total)),
        origin=None,
    )
    return replace(state, source=source, plane=Plane(), selection=None)


def _with_rows(snapshot: Snapshot, edit: Callable[[Rows], Rows]) -> State:
    """Edit all that may be fitted: a row with a gap is, while the feature with the gap is hidden."""
    source = snapshot.source
    incomplete = (edit(source.incomplete) or None) if source.incomplete else None
    return _edited(snapshot, replace(source, rows=edit(source.rows), incomplete=incomplete))


def _placed(snapshot: Snapshot, shown: Ints, points: Floats) -> State:
    """Give these of the fitted rows new values of the two features in use."""
    numbers = snapshot.dataset.rows.numbers[shown]

    def place(rows: Rows) -> Rows:
        _, here, there = np.intersect1d(rows.numbers, numbers, return_indices=True)
        X = rows.X.copy()
        X[here[:, None], snapshot.feature_ids] = points[there]
        return replace(rows, X=X)

    return _with_rows(snapshot, place)


def moved(snapshot: Snapshot, rows: Ints, offset: Floats) -> State:
    """Shift these of the fitted rows."""
    return _placed(snapshot, rows, snapshot.dataset.X[rows] + offset)


def reshaped(snapshot: Snapshot, label: int, grip: Floats, to: Floats) -> State:
    """Turn and stretch a class about its mean, so that `grip` lands on `to`; both are in the plane."""
    mean = snapshot.projection.means[label]
    old, new = grip - mean, to - mean
    old_length, new_length = np.linalg.norm(old), np.linalg.norm(new)
    if min(old_length, new_length) == 0:
        return snapshot.state
    before = np.array([old, old[::-1] * [-1, 1] / old_length])
    after = np.array([new, new[::-1] * [-1, 1] / new_length])
    own = np.flatnonzero(snapshot.dataset.y == label)
    positions = snapshot.analysis.project(snapshot.dataset.X[own], snapshot.projection.axes.basis)
    positions = (positions - mean) @ np.linalg.solve(before, after) + mean
    return _placed(snapshot, own, to_file_units(snapshot, positions))


def painted(snapshot: Snapshot, label: int, points: Floats) -> State:
    """Add points to one of the classes in use. They have a gap in each hidden feature."""
    source = snapshot.source
    points = points[: max(0, MAX_POINTS - len(snapshot.dataset.rows))]
    if not len(points):
        return snapshot.state
    X = np.full((len(points), len(source.features)), np.nan)
    X[:, snapshot.feature_ids] = points
    every = (source.rows, source.unknown, source.incomplete, source.test)
    last = max((rows.numbers.max() for rows in every if rows), default=0)
    new = Rows(X, np.full(len(X), snapshot.class_ids[label]), last + 1 + np.arange(len(X)))
    if not snapshot.state.hidden_features:
        return _edited(snapshot, replace(source, rows=source.rows.appended(new)))
    incomplete = source.incomplete or source.rows.take(np.arange(0))
    return _edited(snapshot, replace(source, incomplete=incomplete.appended(new)))


def erased(snapshot: Snapshot, rows: Ints) -> State:
    """Remove these of the fitted rows."""
    if not len(rows):
        return snapshot.state
    numbers = snapshot.dataset.rows.numbers[rows]
    return _with_rows(snapshot, lambda old: old.take(~np.isin(old.numbers, numbers)))


def with_new_class(snapshot: Snapshot) -> State:
    """Add an empty class, and take up the brush for it."""
    classes = snapshot.source.classes
    if len(classes) >= dataset.MAX_CLASSES:
        return snapshot.state
    name = next(name for name in map(_class_name, count()) if name not in (*classes, *snapshot.source_names))
    state = _edited(snapshot, replace(snapshot.source, classes=(*classes, name), class_values=None))
    return replace(without_prior_weights(state), paint_class=len(snapshot.class_ids), tool="paint")
