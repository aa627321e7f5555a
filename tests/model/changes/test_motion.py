from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from ldaviz.model.changes import edits, motion
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import Plane


def after(snapshot, target):
    return derive(motion.turned(snapshot, target), snapshot)


@pytest.mark.parametrize("name", ["bands", "iris", "wine", "breast-cancer"])
@pytest.mark.parametrize("plane", ["auto", "pca", "features"])
def test_turning_reaches_the_true_direction_from_any_plane(name, plane):
    snapshot = derive(replace(edits.start(name), plane=Plane(plane), whiten=0.5))
    for target in ("lda", "pca"):
        wanted = getattr(snapshot.analysis, target).directions[0]
        assert abs(after(snapshot, target).direction.vector @ wanted) == pytest.approx(1, abs=1e-9)


def test_the_line_through_the_centers_loses():
    snapshot = derive(replace(edits.start("two-clusters"), angle=0))
    found = [after(snapshot, target).direction for target in ("centers", "lda", "worst")]
    assert [each.angle for each in found[:2]] == pytest.approx([-37, -47], abs=0.01)
    assert [each.criterion.textbook for each in found] == pytest.approx([74, 240, 0], abs=0.01)


def test_a_change_of_plane_is_a_smooth_rotation_through_true_projections():
    start = derive(edits.start("iris"))
    end = derive(replace(start.state, plane=Plane("pca"), orientation=start.orientation), start)
    frames = [motion.blend(start, end, t).projection for t in np.linspace(0, 1, 41)]
    assert (
        frames[0].points == pytest.approx(start.projection.points, abs=1e-4) and frames[-1] is end.projection
    )
    assert max(np.abs(b.points - a.points).max() for a, b in pairwise(frames)) < 0.5
    middle = frames[20]
    assert (
        pytest.approx(start.analysis.project(start.dataset.X, middle.axes.basis), abs=1e-4) == middle.points.T
    )


@pytest.mark.parametrize("plane", ["lda", "features"])
def test_a_manual_tour_puts_the_arrow_where_it_is_dragged(plane):
    snapshot = derive(replace(edits.start("wine"), plane=Plane(plane)))
    for feature, tip in ((0, [0.3, 0.4]), (7, [-0.6, 0.1]), (7, [0, 0])):
        snapshot = derive(motion.toured(snapshot, feature, np.array(tip, float)), snapshot)
        arrows = snapshot.projection.feature_arrows
        assert arrows[feature] == pytest.approx(tip, abs=1e-9)
        assert arrows.T @ arrows == pytest.approx(np.eye(2))


def test_a_turn_ends_before_whitening_begins():
    start = derive(edits.start("two-clusters"))
    end = derive(replace(motion.turned(start, "lda"), whiten=1.0), start)
    frames = [motion.blend(start, end, t) for t in np.linspace(0, 1, 21)]
    deformed = [frame.direction.criterion.j for frame in frames if frame.state.whiten > 0]
    assert len(deformed) > 10 and deformed == pytest.approx([end.direction.criterion.j] * len(deformed))
