"""Where a turn ends, and the frames on the way. The window and GIF export share them."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.axes import Axes, chosen_axes, total_scatter
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot, snapshot_of
from ldaviz.model.state import Frozen, Plane, State

Target = Literal["lda", "pca", "centers", "worst"]

IN_PLANE = 1 - 1e-9
TURN_SHARE = 0.2
RIGHTWARD = 40.0  # degrees; a direction that has no side of its own points within 90° of this


def can_turn(snapshot: Snapshot, target: Target) -> bool:
    projection = snapshot.projection
    if projection.is_line:
        return False
    if target == "pca":
        return projection.pca_arrow is not None
    return projection.lda_arrow is not None and (target != "centers" or projection.centers_angle is not None)


def turned(snapshot: Snapshot, target: Target, rightward: bool = False) -> State:
    """The state with the direction on `target`. LD1 or PC1 brings a plane that holds it.

    It turns the shorter way or else ends `rightward`, so that the histogram runs as the plot does.
    """
    state, projection = snapshot.state, snapshot.projection
    if not can_turn(snapshot, target):
        return state
    if target in ("centers", "worst"):
        drawn = projection.extreme_angles[0] if target == "worst" else projection.centers_angle or 0.0
        line = snapshot.plain_angle(drawn)
    else:
        analysis = snapshot.analysis
        goal = (analysis.lda if target == "lda" and analysis.lda else analysis.pca).leading(1)[0]
        vector, cosine = planes.seen_in(snapshot.plain.axes.basis, goal)
        if cosine < IN_PLANE:
            plane = Plane("both" if analysis.has_separation else "pca")
            state = replace(state, plane=plane, orientation=snapshot.orientation)
            vector = planes.seen_in(chosen_axes(analysis, plane, state.orientation).basis, goal)[0]
        line = planes.angle_of(vector)
    return replace(
        state, angle=planes.wrapped(planes.nearest_turn(RIGHTWARD if rightward else state.angle, line))
    )


def toured(snapshot: Snapshot, feature: int, tip: Floats) -> State:
    """The state whose plane has this feature's arrow at `tip`."""
    projection = snapshot.plain
    basis = (
        planes.with_arrow_at(projection.axes.basis * projection.feature_spreads, feature, tip)
        / projection.feature_spreads
    )
    plane = Plane("free", axes=Frozen(basis / snapshot.analysis.scale[:, None]))
    return replace(snapshot.state, plane=plane, pinned_feature=feature)


def can_blend(start: Snapshot, end: Snapshot) -> bool:
    """Whether the two show the same fit, differently."""
    a, b = start.state, end.state
    moved = start.plain is not end.plain or (a.angle, a.whiten, a.collapse) != (b.angle, b.whiten, b.collapse)
    return moved and start.analysis is end.analysis


def blend(start: Snapshot, end: Snapshot, t: float, previous: Snapshot | None = None) -> Snapshot:
    """The view a share `t` of the way. Each one is a true projection, with true figures."""
    a, b = start.state, end.state
    turn, turning, whitening = planes.wrapped(b.angle - a.angle), t, t
    if turn and a.whiten != b.whiten:  # one after the other, so that J is seen to hold while space deforms
        turning, whitening = min(1.0, t / TURN_SHARE), max(0.0, (t - TURN_SHARE) / (1 - TURN_SHARE))
    state = replace(
        b,
        angle=planes.wrapped(a.angle + turning * turn),
        whiten=a.whiten + whitening * (b.whiten - a.whiten),
        collapse=a.collapse + t * (b.collapse - a.collapse),
    )
    plain = end.plain if start.plain is end.plain or t >= 1 else _rotated(start.plain, end.plain, t)
    return snapshot_of(state, end.source, end.new_rows, plain, previous)


def _rotated(start: Projection, end: Projection, t: float) -> Projection:
    old, new = start.axes.basis, end.axes.basis
    a, b = planes.rotation_weights(total_scatter(end.analysis, np.hstack([old, new])), t)
    points = start.points * a[:, None].astype(np.float32)
    points += end.points * b[:, None].astype(np.float32)
    return Projection(end.analysis, Axes("free", old * a + new * b, ("", "")), end.order, points)


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)
