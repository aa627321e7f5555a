from dataclasses import replace

import numpy as np
import pytest

from ldaviz.core.geometry import camera
from ldaviz.data.built_in import catalog
from ldaviz.export import workspace
from ldaviz.lessons.live_values import VALUES, shown
from ldaviz.model.changes import animations, edits, motion
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.cut import cut_of, surface_of
from ldaviz.model.derive.snapshot import derive

FEATURES = {"x_axis": "F1", "y_axis": "F2", "z_axis": "F3"}


def in_space(source, **settings):
    return derive(with_settings(edits.start(source), {"plane": "space"} | settings))


def test_the_cloud_is_the_first_three_discriminant_scores():
    snapshot = in_space("blobs", classes=5)
    space = snapshot.wall.space
    assert space.axes.titles == ("LD1", "LD2", "LD3")
    assert pytest.approx(snapshot.analysis.transform(snapshot.dataset.X)[:, :3], abs=1e-4) == space.points.T
    assert pytest.approx(snapshot.analysis.held_out_scores[:, :3], abs=1e-4) == space.held_out_points.T


@pytest.mark.parametrize("name", ["iris", "breast-cancer"])
def test_axes_beyond_the_discriminants_are_uncorrelated_spread_that_separates_nothing(name):
    wall = in_space(name).wall
    assert np.corrcoef(wall.space.points) == pytest.approx(np.eye(3), abs=1e-4)
    assert wall.separation == pytest.approx(wall.analysis.lda.eigenvalues.sum())


def test_the_best_wall_keeps_all_the_separation_and_pcas_the_most_variance():
    best, widest, yours = (
        in_space("blobs", features=3, wall=wall, wall_tilt=50, **FEATURES).wall
        for wall in ("lda", "pca", "free")
    )
    analysis = best.analysis
    assert best.separation == pytest.approx(analysis.lda.eigenvalues.sum()) and best.share_of_best == 1
    assert widest.points.var(axis=1, ddof=1).sum() == pytest.approx(
        analysis.pca.eigenvalues[:2].sum(), rel=1e-4
    )
    assert yours.separation == pytest.approx(np.trace(np.linalg.solve(yours.within, yours.between)))
    assert yours.share_of_best < 1


def test_turning_to_lda_stays_in_space_and_brings_the_best_wall():
    snapshot = in_space("blobs", features=3, turn_to="lda", **FEATURES)
    assert snapshot.state.wall == "lda" and snapshot.wall is not None
    assert snapshot.direction.criterion.j == pytest.approx(snapshot.analysis.lda.eigenvalues[0])


def test_turning_the_cloud_computes_nothing_and_tilting_the_wall_keeps_the_cloud():
    first = in_space("iris")
    assert derive(motion.orbited(first.state, 30, 10), first).direction is first.direction
    tilted = derive(motion.tilted(first, 20, -10), first)
    assert tilted.wall.space is first.wall.space
    assert camera.angles_of(tilted.wall.normal) == pytest.approx((20, -10))


@pytest.mark.parametrize("change", [{"wall": "pca"}, {"z_axis": "PC1"}, {"plane": "pca"}])
def test_each_frame_of_a_glide_is_a_true_shadow(change):
    start = in_space("wine")
    end = derive(with_settings(start.state, change), start)
    for first, last in ((start, end), (end, start)):
        wall = motion.blend(first, last, 0.4).wall
        expected = wall.analysis.project(start.dataset.X, wall.axes.basis)
        assert pytest.approx(expected, abs=1e-3) == wall.points.T
        assert motion.blend(first, last, 1).plain is last.plain


def test_the_cut_of_rings_lifted_by_squares_is_a_circle_between_them():
    rings = catalog.load("rings")
    x, y = rings.X.T
    rows = replace(rings.rows, X=np.column_stack([x, y, x * x, x * y, y * y]))
    squared = replace(rings, key=None, rows=rows, features=tuple("abcde"))
    wall = in_space(squared, x_axis="F1", y_axis="F2", z_axis="LD1").wall
    cut = cut_of(wall.space)
    assert np.array_equal(cut.normal @ wall.space.points > cut.level, rings.y == 1)
    (curve,), _ = surface_of(wall.space).sides(cut, wall.edges)
    assert np.hypot(*curve) == pytest.approx(np.sqrt((1.2**2 + 3**2) / 2), rel=0.04)
    assert surface_of(in_space("iris").wall.space) is None


def test_a_workspace_keeps_the_scene(tmp_path):
    snapshot = in_space("iris", azimuth=-70, elevation=40, wall_tilt=30, z_axis="PC2")
    workspace.save(replace(snapshot.state, orientation=snapshot.orientation), path := tmp_path / "a.ldaviz")
    assert workspace.load(path) == snapshot.state
    assert np.array_equal(derive(workspace.load(path)).wall.points, snapshot.wall.points)


def test_pcas_wall_merges_two_rods_and_the_best_wall_parts_all_three():
    def gaps(wall):
        found = in_space("rods", x_axis="F1", wall=wall).wall
        return sorted(np.linalg.norm(found.means - np.roll(found.means, 1, axis=0), axis=1))

    assert gaps("pca")[0] < 0.3 and gaps("lda")[0] > 2.5


def test_the_turning_animation_goes_once_round():
    at = animations.loop(in_space("iris"))
    assert [at(time).state.azimuth for time in (0, 0.25, 0.5, 1)] == pytest.approx([25, -65, -155, 25])


def test_a_lesson_can_quote_the_wall():
    assert shown("wall_share", in_space("rods", x_axis="F1", wall="lda")).startswith("100")
    assert VALUES["wall_j"].read(in_space("iris")) == pytest.approx(32.1919 + 0.2854, abs=1e-3)
    assert VALUES["wall_j"].read(derive(edits.start("iris"))) is None
