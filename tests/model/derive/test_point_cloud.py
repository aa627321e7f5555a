"""The sample that stands for a large cloud while it moves."""

from dataclasses import replace

import numpy as np
import pytest

import ldaviz
from ldaviz.model.changes import edits, motion
from ldaviz.model.derive.point_cloud import Cloud
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import Plane


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr("ldaviz.model.derive.point_cloud.MOVING_POINTS", 5000)


@pytest.fixture
def snapshot():
    """Shuffled rows of two large classes, one skewed and one with a wild row, and a class of seven."""
    random = np.random.default_rng(1)
    X = np.vstack([random.exponential(1, (40_000, 3)), random.normal(3, 1, (20_007, 3))])
    y = np.repeat([0, 1, 2], [40_000, 20_000, 7])
    X[50_000] = 40, -30, 20
    order = random.permutation(len(y))
    return derive(edits.start(ldaviz.analyze(X[order], y[order]).dataset))


def test_the_sample_keeps_a_rare_class_and_the_outermost_points_and_each_class_its_count(snapshot):
    projection = snapshot.projection
    points, labels, weights = projection.drawn(moving=True)
    assert len(labels) < 6500 and np.count_nonzero(labels == 2) == 7
    assert np.bincount(labels, weights) == pytest.approx([40_000, 20_000, 7])
    reached = np.array([points.min(axis=1), points.max(axis=1)])
    assert reached == pytest.approx(projection.bounds, abs=0.2)


def test_the_histogram_of_the_sample_is_close_to_the_exact_one(snapshot):
    estimate, exact = snapshot.direction.sampled.histogram, snapshot.direction.histogram
    assert np.array_equal(estimate[0], exact[0])
    assert 0 < np.abs(estimate[1] - exact[1]).max() < 0.08 * exact[1].max()


def test_a_moving_frame_computes_no_more_than_the_sample(snapshot):
    other = derive(replace(snapshot.state, plane=Plane("pca")), snapshot)
    space = derive(replace(snapshot.state, plane=Plane("space")), snapshot)
    for frame in (
        derive(replace(snapshot.state, whiten=0.5), snapshot),
        motion.blend(snapshot, other, 0.5),
        derive(replace(space.state, wall="free", wall_tilt=30.0), space),
    ):
        projection = frame.projection
        assert frame.direction.sampled.histogram[1].sum() == pytest.approx(60_007, rel=1e-3)
        assert projection.ellipses.any() and projection.box.any()
        assert not Cloud.points.is_ready(projection)


@pytest.mark.parametrize("fields", [{"whiten": 1.0}, {"plane": Plane("space"), "wall": "pca"}])
def test_the_results_of_a_cloud_made_of_another_are_those_of_all_the_rows(snapshot, fields):
    shown = derive(replace(snapshot.state, angle=25.0, **fields), snapshot)
    projection, dataset = shown.projection, shown.dataset
    points = (dataset.X - dataset.X.mean(axis=0)) @ projection.axes.basis
    edges, counts = shown.direction.histogram
    for c in range(3):
        own = points[dataset.y == c]
        expected = np.histogram(own @ shown.direction.unit, edges)[0]
        assert expected.sum() == len(own) and np.abs(counts[c] - expected).max() <= 1  # rounding at an edge
        scatter = np.cov(own.T) * (len(own) - 1)
        assert projection.class_scatters[c] == pytest.approx(scatter, abs=1e-4 * scatter.max())
