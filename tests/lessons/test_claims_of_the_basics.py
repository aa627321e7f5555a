"""What the lessons on J, the scatters, the bells and units say, checked on their scenes."""

import numpy as np
from pytest import approx

from ldaviz.core.geometry.planes import angle_of
from ldaviz.gui.plots.canvas.wrong_neighbors import wrong_pairs
from ldaviz.lessons.live_values import shown
from ldaviz.model.derive.bells import LogisticBoundary, bells, ellipse_axes
from ldaviz.model.derive.regions import straight_boundary
from ldaviz.model.derive.workings import WORKINGS
from tests.lessons.scene import Scene, lesson, right_choice


def board(scene, name):
    return WORKINGS[name](scene.analysis).values


def turn(a, b):
    """The angle between two lines, in degrees."""
    return abs((angle_of(a) - angle_of(b) + 90) % 180 - 90)


def cut(scene):
    return scene.snapshot.direction.cuts[0].item()


def test_best_angle_has_one_j_and_the_centers_lose():
    name = "best-angle"
    assert {step.number for step in lesson(name).steps} == {"", "j_two_class"}
    assert Scene(name, 1).j_two_class < 1 and Scene(name, 1, played=3).j_two_class > 8
    start, better = Scene(name, 2), Scene(name, 2, played=1)
    assert better.between > start.between and better.within < start.within
    assert shown("j_ld1", better.snapshot) == "?"
    top = Scene(name, 3, played=1)
    assert top.j_two_class == approx(240) and top.j == approx(top.snapshot.projection.curve[1].max())
    assert top.analysis.criterion(-2 * top.snapshot.direction.vector).j == approx(top.j)
    centers, best = Scene(name, 4), Scene(name, 4, played=1)
    assert (centers.j_two_class, best.j_two_class, centers.centers_to_best) == approx((74, 240, 10))
    assert 0.98 < np.ptp(best.snapshot.direction.means) / np.ptp(centers.snapshot.direction.means) < 1
    assert best.snapshot.direction.deviations / centers.snapshot.direction.deviations == approx(
        0.55, abs=0.01
    )


def test_best_angle_derives_the_direction():
    name = "best-angle"
    before, after = Scene(name, 5), Scene(name, 5, played=1)
    gap, Sw = np.diff(before.analysis.stats.means, axis=0)[0], board(before, "within")
    assert np.diff(after.analysis.stats.means, axis=0)[0] == approx(gap) and turn(before.ld1, after.ld1) > 30
    assert turn(before.ld1, np.linalg.solve(Sw, gap)) == approx(0, abs=1e-6)
    w = np.array([0.3, -0.8])
    slope = [
        before.analysis.criterion(w + h).j - before.analysis.criterion(w - h).j for h in 1e-6 * np.eye(2)
    ]
    assert turn(np.array(slope), gap - (w @ gap) / (w @ Sw @ w) * Sw @ w) == approx(0, abs=1e-4)
    assert Scene(name, 6).centers_to_best > 10
    assert Scene(name, 6, played=1).centers_to_best == approx(0, abs=1e-6)


def test_best_angle_cuts_and_asks():
    name = "best-angle"
    apart, close = Scene(name, 7), Scene(name, 7, played=1)
    assert 0.85 < close.accuracy < apart.accuracy == 1 and cut(close) == approx(0, abs=1e-6)
    assert close.share_of_best == approx(1)
    assert right_choice(name) == "Round classes" and Scene(name, 9).centers_to_best < 0.05
    missed = Scene(name, 8).centers_to_best
    assert Scene(name, 8, sep=8).centers_to_best == approx(missed) and missed > 15
    assert Scene(name, 8, per_class=5000).centers_to_best == approx(missed)


def test_pca_vs_lda_splits_the_scatter():
    name = "pca-vs-lda"
    first = Scene(name, 1)
    assert first.j < 0.002 and first.pc1_share > 0.75
    split = Scene(name, 2, played=1)
    plane = split.snapshot.projection
    centers = plane.means[plane.order.labels].T
    squares = [((plane.points - centers) ** 2).sum(), (centers**2).sum()]
    assert board(split, "traces") == approx(squares, rel=1e-5) and squares == approx(
        [2812.95, 312.64], abs=0.01
    )
    assert board(Scene(name, 3), "between_eigenvalues") == approx([312.5131, 0.1301], abs=1e-4)
    large, tiny = board(Scene(name, 3, played=1), "between_eigenvalues")
    assert large > 1000 and tiny < 0.2
    found, widest = Scene(name, 4), Scene(name, 4, played=1)
    assert widest.j == approx(0.00044, abs=1e-5) and widest.variance_share > 0.88
    assert (found.ld1_to_pc1, found.j) == approx((89.549, 5.5160), abs=1e-3) and found.variance_share < 0.15


def test_pca_vs_lda_compares_them():
    name = "pca-vs-lda"
    plain, narrow = Scene(name, 4), Scene(name, 6, played=1)
    assert (plain.neighbors_all, plain.neighbors_ld1) == approx((0.83, 0.8567), abs=1e-4)
    assert (narrow.ld1_to_pc1, narrow.j_ld1) == approx((2.27, plain.j_ld1), abs=5e-3)
    assert turn(narrow.ld1, plain.ld1) < 2.5
    assert Scene(name, 7, played=1).j == approx(0.8828, abs=2e-3)
    before, after = Scene(name, 10), Scene(name, 11)
    assert after.pc1 == approx(before.pc1) and turn(before.ld1, after.ld1) > 25
    assert right_choice(name) == "Only LDA’s"


def test_one_dimension_beats_two_and_the_rings_count_the_mistakes():
    scene = Scene("pca-vs-lda", 5)
    plane, direction = scene.snapshot.projection, scene.snapshot.direction
    rings = [len(wrong_pairs(direction.collapsed(k) @ plane.points, plane.order.labels)) for k in (0, 1)]
    assert rings == [6, 0] and (scene.neighbors_all, scene.neighbors_ld1) == (1 - 6 / scene.rows, 1)
    draws = [Scene("pca-vs-lda", 5, seed=seed) for seed in range(10)]
    assert np.mean([each.neighbors_ld1 - each.neighbors_all for each in draws]) > 0.1


def test_a_ridge_mends_a_singular_sw():
    name = "pca-vs-lda"
    flat, mended = Scene(name, 8, played=1), Scene(name, 9, played=1)
    assert np.linalg.matrix_rank(board(flat, "within")) == 1
    assert np.abs(flat.ld1) == approx([1, 0]) and flat.j_ld1 < 0.001
    assert np.abs(Scene(name, 9).ld1) == approx([0, 1], abs=1e-3)
    assert board(mended, "within") == approx(board(flat, "within") + 10 * np.eye(2))
    assert np.abs(mended.ld1) == approx([0, 1], abs=1e-3)
    assert np.abs(np.linalg.det(ellipse_axes(mended.snapshot.projection, 1))).min() > 1


def test_five_steps_solve():
    name = "five-steps"
    first = Scene(name, 1)
    assert first.best_feature == "petal length"
    assert first.lambda1 > max(first.analysis.criterion(w).j for w in np.eye(4))
    X, y = first.snapshot.dataset.X, first.snapshot.dataset.y
    assert np.all(X[y == 1].max(axis=0) > X[y == 2].min(axis=0))
    assert board(first, "means")[:, 0] == approx([5.006, 3.418, 1.464, 0.244])
    Sw, Sb, product = (board(Scene(name, 3), each) for each in ("within", "between", "product"))
    assert np.diag(Sw) == approx([38.9562, 17.035, 27.22, 6.1756])
    assert np.diag(Sb) == approx([63.2121, 10.9776, 436.6437, 80.6041], abs=1e-4)
    assert product == approx(np.linalg.solve(Sw, Sb))
    values, W = board(first, "eigenvalues"), board(first, "weights")
    assert values == approx([32.2719577997, 0.27756686384, 0, 0])
    assert values == approx(np.sort(np.linalg.eigvals(product).real)[::-1], abs=1e-9)
    assert product @ W == approx(W * values[:2])
    assert [Scene(name, 5).j, Scene(name, 5, played=1).j] == approx(values[:2])
    kept = Scene(name, 6)
    assert kept.ld1_share == approx(0.9915, abs=1e-4) and kept.neighbors > kept.neighbors_all - 0.01


def test_five_steps_project():
    name = "five-steps"
    scene = Scene(name, 7, played=1)
    X, W, plane = scene.snapshot.dataset.X, board(scene, "weights"), scene.snapshot.projection
    assert np.abs(plane.points.T - (X - X.mean(axis=0)) @ W).max() < 1e-4
    scores = Scene(name, 8).snapshot.projection
    assert scores.points.mean(axis=1) == approx(0, abs=1e-5)
    assert scores.within / 147 == approx(np.eye(2), abs=1e-9)
    both = Scene(name, 9)
    assert 0.85 < both.neighbors_pc1 < both.neighbors_ld1 and 10 < both.j_pc1 < both.lambda1
    before, after = Scene(name, 10), Scene(name, 11)
    assert after.lambda1 == approx(before.lambda1) and right_choice(name) == "It stays the same"
    assert board(after, "spreads") == approx(1) and board(after, "weights") != approx(W)
    drawn = after.snapshot.projection
    assert drawn.points.std(axis=1, ddof=1) == approx(1) and not any(drawn.axes.origin)


def test_bells_give_the_posterior_and_a_prior_moves_the_cut():
    name = "bells"
    direction = Scene(name, 3).snapshot.direction
    curves, places = bells(direction), direction.cuts[0].item() + np.array([-1.0, 0, 0.5])
    a, b = (np.interp(places, *curves[c]) for c in (0, 1))
    posteriors = direction.classifier.posteriors(places[:, None])[:, 1]
    assert posteriors == approx(b / (a + b), abs=2e-3) and posteriors[1] == approx(0.5)
    plane = Scene(name, 2).snapshot.projection
    own, pooled = (axes @ axes.transpose(0, 2, 1) for axes in (plane.ellipses, ellipse_axes(plane, 1)))
    assert pooled[0] == approx(pooled[1]) and pooled[0] == approx(own.mean(axis=0), abs=1e-5)
    even, common, rare = (Scene(name, 4, played=k) for k in range(3))
    toward_b = np.sign(np.diff(even.snapshot.direction.means).item())
    assert toward_b * cut(common) < toward_b * cut(even) < toward_b * cut(rare)
    normals = [straight_boundary(each.snapshot.projection)[0] for each in (even, rare)]
    assert turn(*normals) == approx(0, abs=1e-6)
    narrow, wide = Scene(name, 7), Scene(name, 8)
    assert [cut(narrow), cut(wide)] == approx([0, 0], abs=1e-6) and right_choice(name) == "It stays"
    assert turn(narrow.ld1, wide.ld1) == approx(0, abs=1e-6)
    sure = [each.snapshot.direction.classifier.posteriors(np.array([[1.0]])).max() for each in (narrow, wide)]
    assert sure[0] > sure[1]


def test_equal_shapes_cancel_the_squares():
    x = np.array([0.4, 1.0])
    for played in (0, 1):
        plane = Scene("bells", 5, played=played).snapshot.projection
        odds = np.diff(plane.classifier(np.eye(2)).log_posteriors(np.array([-x, 0 * x, x])))[:, 0]
        a, b = np.linalg.inv(plane.class_scatters / (plane.counts[:, None, None] - 1))
        square = (odds[0] + odds[2]) / 2 - odds[1]
        assert square == approx(x @ (a - b) @ x / 2, abs=1e-4) and (abs(square) < 1e-4) == bool(played)


def test_an_outlier_swings_lda_and_not_logistic_regression():
    before, after = (Scene("bells", 6, played=k).snapshot.projection for k in (0, 1))
    assert turn(straight_boundary(before)[0], straight_boundary(after)[0]) > 30
    assert turn(LogisticBoundary(before).line[0], LogisticBoundary(after).line[0]) < 4
    assert [each.row for each in after.analysis.outliers] == [39]


def test_units():
    name = "units"
    even, raw, freed = Scene(name, 1), Scene(name, 2), Scene(name, 3)
    assert even.pc1_top_weight < 0.1 and even.neighbors_two_pcs == 1
    assert board(even, "spreads").max() < 2 * board(even, "spreads").min()
    assert Scene(name, 2, played=1).pc1_top_weight < 0.1
    assert raw.pc1_top_feature == "ink" and min(raw.pc1_share, raw.pc1_top_weight) > 0.999
    width, height = np.ptp(raw.snapshot.projection.points, axis=1)
    assert height < width / 50 and raw.neighbors_two_pcs < 0.8
    assert freed.pc1_top_weight < 0.1 and freed.neighbors_two_pcs == 1
    small, large = Scene(name, 4).analysis, Scene(name, 4, played=1).analysis
    assert small.transform(small.dataset.X) == approx(large.transform(large.dataset.X))
    assert Scene(name, 1, flip=0).analysis.stats.means[:, :25].sum(axis=1) == approx([9, 9, 16])
    plus, cross, frame = Scene(name, 6).snapshot.direction.means
    assert frame - max(plus, cross) > 5 * abs(plus - cross) and right_choice(name) == "It picks out one shape"
