"""Where a turn ends, and the frames on the way. The window and GIF export share them."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ldaviz.core.geometry import camera, planes
from ldaviz.core.support.arrays import Floats
from ldaviz.model.derive.axes import Axes, chosen_axes, total_scatter
from ldaviz.model.derive.point_cloud import Terms
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot, snapshot_of
from ldaviz.model.derive.space import Space, Wall
from ldaviz.model.state import Frozen, Plane, State

Target = Literal["lda", "pca", "centers", "worst"]

IN_PLANE = 1 - 1e-9
TURN_SHARE = 0.2
# These glide at an even pace.
_EVEN = ("collapse", "elevation", "aside", "colorless", "pooled", "within_spokes", "between_spokes")
_GLIDING = ("angle", "whiten", "azimuth", *_EVEN)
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
        if cosine < IN_PLANE and (wall := snapshot.wall) is not None:
            walled = replace(state, wall=target)
            basis = wall.space.axes.basis @ camera.wall_axes(wall.space.normal_of(walled))
            vector, cosine = planes.seen_in(basis, goal)
            state = walled if cosine >= IN_PLANE else state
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


def orbited(state: State, right: float, up: float) -> State:
    """The near side of the cloud, turned by so many degrees."""
    elevation = min(90.0, max(-90.0, state.elevation - up))
    return replace(state, azimuth=planes.wrapped(state.azimuth - right), elevation=elevation)


def tilted(snapshot: Snapshot, tilt: float, roll: float) -> State:
    """The wall, turned from where it stands by so many degrees."""
    if snapshot.wall is None:
        return snapshot.state
    old_tilt, old_roll = camera.angles_of(snapshot.wall.normal)
    tilt, roll = planes.wrapped(old_tilt + tilt), min(90.0, max(-90.0, old_roll + roll))
    return replace(snapshot.state, wall="free", wall_tilt=tilt, wall_roll=roll)


def can_blend(start: Snapshot, end: Snapshot) -> bool:
    """Whether the two show the same fit, differently."""
    a, b = start.state, end.state
    moved = start.plain is not end.plain or any(a.value_of(key) != b.value_of(key) for key in _GLIDING)
    return moved and start.analysis is end.analysis


def blend(start: Snapshot, end: Snapshot, t: float, previous: Snapshot | None = None) -> Snapshot:
    """The view a share `t` of the way. Each one is a true projection, with true figures."""
    a, b = start.state, end.state
    if (start.wall is None) != (end.wall is None) and t < 1:  # a plane is a collapsed cloud, seen from above
        a, b = (
            each.state if each.wall else replace(each.state, azimuth=0.0, elevation=90.0, collapse=1.0)
            for each in (start, end)
        )
    turn, turning, whitening = planes.wrapped(b.angle - a.angle), t, t
    if turn and a.whiten != b.whiten:  # one after the other, so that J is seen to hold while space deforms
        turning, whitening = min(1.0, t / TURN_SHARE), max(0.0, (t - TURN_SHARE) / (1 - TURN_SHARE))
    state = replace(
        b,
        angle=planes.wrapped(a.angle + turning * turn),
        whiten=a.whiten + whitening * (b.whiten - a.whiten),
        azimuth=planes.wrapped(a.azimuth + t * planes.wrapped(b.azimuth - a.azimuth)),
    ).updated(**{key: a.value_of(key) + t * (b.value_of(key) - a.value_of(key)) for key in _EVEN})
    plain = end.plain if start.plain is end.plain or t >= 1 else _rotated(start.plain, end.plain, t)
    return snapshot_of(state, end.source, end.new_rows, plain, previous)


def _rotated(start: Projection, end: Projection, t: float) -> Projection:
    if isinstance(start, Wall) and isinstance(end, Wall):
        space = end.space
        if start.space is not space:
            basis, terms = _mixed(start.space, space, t)
            axes = Axes("space", basis, ("",) * 3, (0.0,) * 3)
            space = Space(end.analysis, axes, end.order, terms, np.union1d(start.space.rim, space.rim))
        return Wall(space, camera.between(start.normal, end.normal, t))
    if isinstance(start, Wall) or isinstance(end, Wall):
        return start if isinstance(start, Wall) else end
    basis, terms = _mixed(start, end, t)
    return type(end)(end.analysis, Axes("free", basis, ("", "")), end.order, terms)


def _mixed(start: Projection | Space, end: Projection | Space, t: float) -> tuple[Floats, Terms]:
    old, new = start.axes.basis, end.axes.basis
    a, b = planes.rotation_weights(total_scatter(end.analysis, np.hstack([old, new])), t)
    return old * a + new * b, [(np.diag(a), start), (np.diag(b), end)]


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)
