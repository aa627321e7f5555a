"""What the lessons on many dimensions and on LDA's limits say, checked on their scenes."""

import numpy as np
from pytest import approx

from ldaviz import lessons
from ldaviz.core.geometry import camera
from ldaviz.model.training_size import SIZES, size_curves
from tests.lessons.scene import Scene, right_choice

PEAK = SIZES.index(9)


def gaps(means):
    """From each center to the one before it: A to the last, B to A, and so on."""
    return np.linalg.norm(means - np.roll(means, 1, axis=0), axis=1)


def seen_from_the_eye(scene):
    """The least gap between two centers on screen, and the classes' spread there."""
    state, space = scene.snapshot.state, scene.snapshot.wall.space
    screen = camera.view_axes(state.azimuth, state.elevation)[:2]
    return gaps(space.means @ screen.T).min(), np.sqrt(
        np.trace(screen @ space.within @ screen.T) / scene.rows
    )


def test_shadows_depend_on_the_eye_and_on_the_wall():
    name = "shadows"
    (near, long), (far, tight) = (seen_from_the_eye(Scene(name, 1, played)) for played in (0, 1))
    assert near < long and far > 4 * tight
    floor, worse, better = (Scene(name, 3, played) for played in (0, 1, 2))
    assert worse.wall_share < floor.wall_share < 0.5 < 0.75 < better.wall_share
    assert np.array_equal(worse.snapshot.wall.space.points, better.snapshot.wall.space.points)


def test_shadows_pca_takes_the_largest_and_lda_the_clearest():
    pca, lda = (Scene("shadows", step).snapshot.wall for step in (4, 5))
    normals = np.random.default_rng(0).standard_normal((30, 3))
    others = [pca.at(normal / np.linalg.norm(normal)) for normal in normals]
    assert pca.points.var(axis=1).sum() > max(wall.points.var(axis=1).sum() for wall in others)
    assert lda.separation > max(wall.separation for wall in (pca, *others))
    assert gaps(pca.means)[2] < 0.3 and gaps(lda.means).min() > 2.5
    assert lda.points.var(axis=1).sum() < 0.7 * pca.points.var(axis=1).sum()
    assert abs(lda.normal @ np.linalg.eigh(lda.space.within)[1][:, -1]) == approx(1)


def test_shadows_each_center_adds_a_direction():
    name = "shadows"
    assert [Scene(name, 6, played).discriminants for played in (0, 1)] == [1, 2]
    three, four = Scene(name, 7), Scene(name, 9)
    assert three.features == 20 and three.snapshot.wall.is_floor
    assert three.snapshot.wall.space.means[:, 2] == approx([0, 0, 0], abs=1e-9)
    assert three.wall_j == approx(three.lambda1 + three.lambda2)
    assert four.discriminants == 3 and four.wall_share == 1
    assert four.wall_j < 0.95 * four.analysis.lda.eigenvalues.sum() and right_choice(name) == "No wall can"


def test_how_many_scatter_splits_in_two():
    name = "how-many"
    legs = Scene(name, 1)
    centered, stats = legs.snapshot.dataset.X - legs.snapshot.dataset.X.mean(axis=0), legs.analysis.stats
    assert stats.within_on(np.eye(2)) + stats.between_on(np.eye(2)) == approx(centered.T @ centered)
    first, best = Scene(name, 2), Scene(name, 2, 1)
    for scene in (first, best):
        assert scene.total == approx(((centered @ scene.snapshot.direction.vector) ** 2).sum())
    assert best.between / best.total > first.between / first.total and best.j == approx(best.lambda1)


def test_how_many_directions():
    name = "how-many"
    counts = [Scene(name, 3, played) for played in (0, 1, 2)]
    assert [(each.features, each.discriminants) for each in counts] == [(3, 2), (12, 2), (12, 5)]
    falling = [Scene(name, 4, off_line=amount).lambda2 for amount in (1, 0.6, 0.2)]
    assert falling[0] > falling[1] > falling[2] > Scene(name, 4, 1).lambda2 == 0
    plane = Scene(name, 5)
    along_ld1, along_ld2 = np.abs(np.subtract(*plane.snapshot.projection.means[:2]))
    assert along_ld1 < 1 and along_ld2 > 3.5 and Scene(name, 5, 1).j == approx(plane.lambda2)
    assert Scene(name, 9).analysis.lda.rank == 3 and right_choice(name) == "Three"


def test_how_many_angles_and_the_trace_ratio():
    name = "how-many"
    oblique = Scene(name, 6)
    within = oblique.analysis.stats.within_on(oblique.analysis.lda.leading(2).T)
    assert oblique.ld1_to_ld2 == approx(66.6, abs=0.05) and within[0, 1] == approx(0, abs=1e-9)
    white = Scene(name, 6, 1, turn_to="worst").snapshot
    assert white.direction.unit @ white.projection.lda_arrow.vector == approx(0, abs=1e-9)

    def first_two_apart(scene):
        projection = scene.snapshot.projection
        gap = np.subtract(*projection.means[:2])
        return gap @ np.linalg.solve(projection.within, gap)

    lda, trace = Scene(name, 7), Scene(name, 7, 1)
    assert (lda.trace_ratio, trace.trace_ratio) == (lda.trace_ratio_ld, lda.trace_ratio_best)
    assert lda.trace_ratio_best > 1.1 * lda.trace_ratio_ld
    assert first_two_apart(trace) < 0.7 * first_two_apart(lda)


def test_pixels_two_components_hold_the_shapes():
    name = "pixels"
    assert [len(np.unique(Scene(name, 1, k).snapshot.dataset.X, axis=0)) > 3 for k in (0, 1)] == [False, True]
    for clean in (Scene(name, 3), Scene(name, 3, 1)):
        shapes = np.linalg.svd(clean.analysis.stats.offsets)[2][:2]
        in_the_shapes = np.linalg.norm(clean.analysis.pca.leading(3) @ shapes.T, axis=1)
        assert in_the_shapes[:2].min() > 0.99 and in_the_shapes[2] < 0.1
    shares = Scene(name, 4)
    assert len(shares.analysis.pca.eigenvalues) == 25 and shares.pc3_share < 0.05 < 0.25 < shares.pc2_share
    assert Scene(name, 5).two_pcs_share == approx(0.58, abs=0.01) and Scene(name, 5).neighbors_two_pcs == 1
    noisy = Scene(name, 5, 1)
    assert noisy.two_pcs_share < 0.35 and noisy.neighbors_two_pcs > noisy.neighbors_all
    assert Scene(name, 10).two_pcs_share == approx(1) and right_choice(name) == "The random flips"


def test_pixels_noise_leads_pc1_further_astray_than_ld1():
    name = "pixels"
    differ = np.ptp(Scene(name, 6, flip=0).analysis.stats.means, axis=0) > 0
    assert differ.sum() == 6 and (Scene(name, 6).pc1[differ] ** 2).sum() > 0.95
    draws = [Scene(name, 6, 1, seed=seed) for seed in range(48, 57)]
    on_them = np.array([[(w[differ] ** 2).sum() for w in (each.pc1, each.ld1)] for each in draws])
    assert on_them[0, 0] < 0.55 < 0.7 < on_them[0, 1] and np.diff(on_them).mean() > 0.05
    pca, lda = Scene(name, 7), Scene(name, 8)
    _, eight, six = pca.analysis.stats.means @ pca.pc1
    assert abs(eight - six) < 0.1 * np.sqrt(pca.within / pca.rows)
    assert (pca.j, lda.j) == approx((pca.j_pc1, pca.j_ld1)) and lda.j > 3 * pca.j
    assert lda.neighbors_ld1 > lda.neighbors_pc1


def test_small_samples_overfit():
    name = "small-samples"
    many, few = Scene(name, 1), Scene(name, 3)
    assert few.j_ld1 == Scene(name, 2, 1).j_ld1 > 10 * many.j_ld1 and few.training_accuracy == 1
    assert few.test_accuracy < 0.8 < 0.95 < many.test_accuracy
    assert few.freedom == few.features - 1
    plain, own = size_curves(lessons.open_lesson(name, 4))
    j, accuracy = plain.j_and_accuracy
    assert own is plain and j.argmax() == PEAK
    assert accuracy[PEAK] < min(accuracy[PEAK - 1], accuracy[PEAK + 1])
    assert j[SIZES.index(3)] < 7 and accuracy[SIZES.index(3)] < 0.8


def test_small_samples_remedies():
    name = "small-samples"
    before, shrunk = Scene(name, 5), Scene(name, 5, 1)
    assert Scene(name, 3).test_accuracy < before.test_accuracy < 0.85 < 0.95 < shrunk.test_accuracy
    automatic = Scene(name, 6)
    assert automatic.snapshot.state.method == lessons.open_lesson("pixels").method  # the default
    assert automatic.regularization_amount > 0 == Scene(name, 6, per_class=40).regularization_amount
    for scene in (automatic, Scene(name, 7)):
        plain, own = (curve.j_and_accuracy[1] for curve in size_curves(scene.snapshot.state))
        assert own[PEAK] > plain[PEAK] + 0.2


def test_small_samples_sort_shuffled_labels():
    name = "small-samples"
    true, shuffled = Scene(name, 8), Scene(name, 8, 1)
    assert np.mean(true.snapshot.dataset.y == shuffled.snapshot.dataset.y) < 0.45
    assert shuffled.lambda1 < 0.25 < 5 < true.lambda1 and Scene(name, 9).lambda1 == shuffled.lambda1
    few = Scene(name, 10)
    assert few.lambda2 > 20 and few.test_accuracy == approx(1 / 3, abs=0.05)
    draws = [Scene(name, 10, seed=seed) for seed in range(10)]
    assert np.mean([each.training_accuracy for each in draws]) > 0.95
    assert np.mean([each.test_accuracy for each in draws]) < 0.4
    assert right_choice(name) == "Three clean classes"


def test_when_lda_fails_on_shapes():
    name = "when-lda-fails"
    assert [Scene(name, 1, angle=angle).j for angle in (0, 35, 90)] == approx([0, 0, 0], abs=1e-12)
    assert Scene(name, 1).lambda1 == 0 < Scene(name, 2).lambda1
    alike, opening, unlike = Scene(name, 3, wider=1), Scene(name, 3), Scene(name, 3, 1)
    assert opening.lda_accuracy < opening.qda_accuracy < unlike.qda_accuracy
    assert alike.qda_accuracy == approx(alike.lda_accuracy, abs=0.01)
    assert unlike.qda_accuracy > unlike.lda_accuracy + 0.07
    assert Scene(name, 3, 1, sep=0).qda_accuracy > 0.75
    draws = [Scene(name, 8, seed=seed) for seed in range(1, 16)]
    lead = [each.lda_accuracy - each.qda_accuracy for each in draws]
    assert lead[0] > 0.1 and np.mean(lead) > 0.05 and right_choice(name) == "LDA"


def test_when_lda_fails_on_rings_until_they_are_lifted():
    name = "when-lda-fails"
    flat = Scene(name, 4).snapshot.dataset
    for angle in np.radians(range(0, 180, 15)):
        shadows = flat.X @ [np.cos(angle), np.sin(angle)]
        inner, outer = (shadows[flat.y == c] for c in (0, 1))
        assert outer.min() < inner.min() < inner.max() < outer.max()
    lifted = Scene(name, 5, 1)
    space = lifted.snapshot.wall.space
    x, y, height = space.points
    assert np.corrcoef(x**2 + y**2, height)[0, 1] > 0.99
    assert height[space.order.labels == 0].max() < height[space.order.labels == 1].min()
    assert Scene(name, 6).accuracy == 1
