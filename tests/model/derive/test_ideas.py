"""The mathematics of what is drawn to show an idea."""

import numpy as np
import pytest
from scipy.stats import norm

from ldaviz.model.changes import drawing, morph, motion
from ldaviz.model.changes.edits import start
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.baseline import Baseline
from ldaviz.model.derive.bells import LogisticBoundary, bells, ellipse_axes, posterior_curves, total_ellipse
from ldaviz.model.derive.legs import clearest_row, legs_of
from ldaviz.model.derive.regions import certainty, decision_regions, shows_full_model, straight_boundary
from ldaviz.model.derive.snapshot import derive


def scene(name, **settings):
    return derive(with_settings(start(name), settings))


def overlapping(**settings):
    return scene("blobs", classes=2, features=2, off_line=0.1, imbalance=0.4, turn_to="lda", **settings)


@pytest.mark.parametrize("angle", [0, 50, 135, -100])
def test_the_line_aside_is_clear_of_every_point_and_keeps_their_shadows(angle):
    direction = scene("iris", angle=angle).direction
    baseline, points = Baseline(direction, 1.0), direction.projection.points
    feet = baseline.places(direction.unit @ points)
    assert (baseline.outward @ (feet - points)).min() > 0
    assert direction.unit @ (feet - points) == pytest.approx(0, abs=1e-5)
    assert Baseline(direction, 0.0).offset == Baseline(direction, 1.0, collapse=1.0).offset == 0


def test_the_bars_and_the_bracket_are_the_parts_of_j():
    direction = scene("iris", plane="pca", angle=20).direction
    counts = direction.projection.counts
    assert (counts - 1) @ direction.deviations**2 == pytest.approx(direction.criterion.within, rel=1e-5)
    assert counts @ direction.means**2 == pytest.approx(direction.criterion.between)


def test_the_legs_go_from_a_row_to_its_center_and_the_mean():
    snapshot = scene("penguins", x_feature=1, y_feature=2)
    X, y, row = snapshot.dataset.X[:, :2], snapshot.dataset.y, clearest_row(snapshot.projection)
    expected = np.column_stack([X[row], X[y == y[row]].mean(axis=0), X.mean(axis=0)])
    assert legs_of(snapshot.projection, row) == pytest.approx(expected - X.mean(axis=0)[:, None], abs=1e-4)


def test_shuffling_ruins_lda_and_leaves_pca():
    true, half, whole = (scene("iris", shuffled=share) for share in (0, 0.5, 1))
    assert true.analysis.classes == whole.analysis.classes
    assert 35 < np.count_nonzero(half.dataset.y != true.dataset.y) <= 75
    assert whole.analysis.lda.eigenvalues[0] < 0.15 < half.analysis.lda.eigenvalues[0] < 1
    assert whole.analysis.pca.leading(2) == pytest.approx(true.analysis.pca.leading(2))
    assert "150 of 150 rows are shuffled" in str(whole.dataset.notices[0].text)
    assert np.array_equal(derive(true.state, whole).dataset.y, true.dataset.y)
    assert drawing.why_not_editable(scene("bands", shuffled=0.5))


def test_pooled_ellipses_have_the_pooled_covariance_and_the_total_one_that_of_all_rows():
    snapshot = scene("crossed", sep=2)
    X, y = snapshot.dataset.X, snapshot.dataset.y
    pooled = (np.cov(X[y == 0].T) + np.cov(X[y == 1].T)) / 2
    for axes in ellipse_axes(snapshot.projection, 1.0):
        assert axes @ axes.T / 4 == pytest.approx(pooled, abs=1e-5)
    total = total_ellipse(snapshot.projection)
    assert total @ total.T / 4 == pytest.approx(np.cov(X.T))


@pytest.mark.parametrize("classifier", ["lda", "qda"])
@pytest.mark.parametrize("prior", [0.1, 0.5, 0.8])
def test_the_bells_cross_at_the_cut_where_the_posterior_is_a_half(prior, classifier):
    direction = overlapping(prior=prior, classifier=classifier).direction
    cut, (first, second) = min(direction.cuts[0], key=abs), bells(direction).values()
    assert np.interp(cut, *first) == pytest.approx(np.interp(cut, *second), rel=0.01)
    assert np.trapezoid(second[1], second[0]) / np.trapezoid(first[1], first[0]) == pytest.approx(
        prior / (1 - prior)
    )
    places, posteriors = posterior_curves(direction, -4, 4)
    assert np.interp(cut, places, posteriors[:, 1]) == pytest.approx(0.5, abs=1e-3)


def test_along_ldas_direction_the_cut_and_the_shading_are_the_classifiers():
    snapshot = overlapping(prior=0.25)
    direction, analysis = snapshot.direction, snapshot.analysis
    on_cut = analysis.file_mean + direction.cuts[0][0] * direction.unit
    assert analysis.predict_proba([on_cut])[0] == pytest.approx([0.5, 0.5], abs=1e-4)
    weights, intercept = straight_boundary(snapshot.projection)
    assert -intercept / (weights @ direction.unit) == pytest.approx(direction.cuts[0][0], rel=1e-3)
    places, heights = bells(direction)[1]
    spread, width = np.sqrt(direction.criterion.within / 158), np.diff(direction.histogram[0])[0]
    assert heights == pytest.approx(0.25 * 160 * width * norm.pdf(places, direction.means[1], spread))
    winners, lead = certainty(snapshot.projection, np.array([-1.0, 0.9]), np.array([0.3]))
    posteriors = analysis.predict_proba(analysis.file_mean + np.array([[-1.0, 0.3], [0.9, 0.3]]))
    assert winners.tolist() == [[0, 1]] and lead[0] == pytest.approx(np.ptp(posteriors, axis=1), abs=1e-4)


def test_the_other_classes_share_what_a_prior_leaves():
    assert scene("wine", prior=0.35).analysis.priors == pytest.approx([0.295, 0.355, 0.35])


def test_an_outlier_on_its_own_side_turns_lda_and_hardly_logistic_regression():
    def angles(**outlier):
        projection = scene("two-clusters", per_class=25, width=8, sep=3, **outlier).projection
        normals = (projection.lda_arrow.vector, LogisticBoundary(projection).line[0])
        return np.degrees([np.arctan(y / x) for x, y in normals])

    lda, logistic = np.abs(angles(outlier_x=14) - angles())
    assert lda > 12 and logistic < 1


def test_qdas_boundary_bends_once_one_crossed_class_is_wider():
    def nearest_to_center(wider):
        projection = scene("crossed", classifier="qda", wider=wider).projection
        rings = decision_regions(projection, np.array([-4.0, -4]), np.array([4.0, 4]))[0]
        return np.hypot(*np.hstack(rings)).min()

    assert nearest_to_center(1) < 0.06 and nearest_to_center(2.5) > 0.35


@pytest.mark.parametrize(
    ("name", "settings", "is_full"),
    [
        ("iris", {}, True),
        ("wine", {"prior": 0.1, "whiten": 0.5, "standardize": True}, True),
        ("breast-cancer", {}, True),
        ("iris", {"plane": "pca"}, False),
        ("iris", {"classifier": "qda"}, False),
        ("iris", {"regularization": "shrinkage:0.5"}, False),
        ("digits", {}, False),
    ],
)
def test_it_is_known_whether_the_regions_are_the_full_models(name, settings, is_full):
    assert shows_full_model(scene(name, **settings).projection) is is_full


def test_the_amounts_the_shuffle_and_the_prior_glide():
    first = scene("two-clusters", prior=0.5)
    drawn = derive(with_settings(first.state, {"aside": 1, "colorless": 1, "pooled": 1}), first)
    halfway = motion.blend(first, drawn, 0.5).state
    assert motion.can_blend(first, drawn) and halfway.aside == halfway.colorless == halfway.pooled == 0.5
    assert morph.can_morph(first, scene("two-clusters", prior=0.5, shuffled=1))
    assert morph.can_morph(first, last := scene("two-clusters", prior=0.1))
    assert morph.morphed(first.state, last.state, 0.5).method.priors == pytest.approx((0.7, 0.3))
