from dataclasses import replace

import numpy as np
import pytest

from ldaviz.core.fit.method import Regularization, Subset
from ldaviz.core.geometry import planes, raster
from ldaviz.data.built_in import catalog
from ldaviz.data.in_memory import dataset_from
from ldaviz.model.changes import edits
from ldaviz.model.derive.axes import offered_planes
from ldaviz.model.derive.feature_profile import FeatureProfile
from ldaviz.model.derive.regions import decision_regions
from ldaviz.model.derive.snapshot import derive, new_row_notices
from ldaviz.model.state import Frozen, Plane


def shown(name, **fields):
    return derive(edits.start(name).updated(**fields))


def plain_j(X, y, w):
    values = X @ w
    within = sum(((values[y == c] - values[y == c].mean()) ** 2).sum() for c in np.unique(y))
    return (((values - values.mean()) ** 2).sum() - within) / within


def noise(seed=0):
    return dataset_from(np.random.default_rng(seed).standard_normal((60, 40)), np.arange(60) % 3)


def test_a_drag_reuses_the_fit_and_the_frame():
    first = shown("wine")
    turned = derive(replace(first.state, angle=10, orientation=first.orientation), first)
    assert turned.projection is first.projection and turned.direction is not first.direction
    other = derive(first.state.updated(regularization=Regularization("ridge", 1)), first)
    assert other.dataset is first.dataset and other.analysis is not first.analysis


@pytest.mark.parametrize("name", catalog.CATALOG)
@pytest.mark.parametrize("standardize", [False, True])
def test_in_every_plane_j_is_that_of_the_points_drawn(name, standardize):
    first = shown(name, standardize=standardize)
    for kind in offered_planes(first.analysis):
        snapshot = derive(replace(first.state, plane=Plane(kind), angle=37), first)
        projection, direction = snapshot.projection, snapshot.direction
        drawn = plain_j(projection.points.T.astype(float), projection.order.labels, direction.unit)
        full = plain_j(snapshot.dataset.X / snapshot.analysis.scale, snapshot.dataset.y, direction.vector)
        assert direction.criterion.j == pytest.approx(drawn, rel=1e-4, abs=1e-9)
        assert direction.criterion.j == pytest.approx(full, rel=1e-8, abs=1e-12)
        assert direction.histogram[1].sum(axis=1).tolist() == projection.counts.tolist()


def test_the_default_plane():
    kinds = [shown(name).projection.axes.kind for name in ("bands", "iris", "breast-cancer")]
    assert kinds == ["features", "lda", "both"]


def test_the_plane_through_both_shows_their_true_angle():
    snapshot = shown("iris", plane=Plane("both"))
    lda, pca = snapshot.projection.lda_arrow, snapshot.projection.pca_arrow
    assert (lda.cosine, pca.cosine) == pytest.approx((1, 1))
    assert np.degrees(np.arccos(abs(lda.vector @ pca.vector))) == pytest.approx(
        snapshot.analysis.angle_degrees
    )


def test_an_arrow_that_leaves_the_plane_is_short():
    assert shown("wine").projection.pca_arrow.cosine < 0.01


def test_a_plane_that_one_feature_flattens_is_drawn_flat():
    projection = shown("wine", plane=Plane("pca")).projection
    across, up = projection.points.std(axis=1)
    assert projection.axes.titles == ("PC1", "PC2") and across > 20 * up


def test_widely_different_units_are_drawn_standardized():
    projection = shown("penguins", plane=Plane("features", (1, 3))).projection
    assert projection.axes.rescaled and projection.points.std(axis=1, ddof=1) == pytest.approx(
        [1, 1], rel=1e-4
    )
    assert not derive(edits.start("bands", {"sy": 0.05, "sep": 0})).projection.axes.rescaled


def test_no_axis_flips_under_a_slider():
    snapshot = shown("blobs")
    for correlation in np.linspace(0.6, -0.9, 60):
        state = replace(
            edits.with_values(snapshot.state, {"correlation": correlation}), orientation=snapshot.orientation
        )
        following = derive(state, snapshot)
        assert ((following.projection.points * snapshot.projection.points).sum(axis=1) > 0).all()
        assert derive(state).direction.criterion.j == pytest.approx(following.direction.criterion.j)
        snapshot = following


def test_a_mirrored_axis_says_so():
    first = shown("iris")
    mirrored = derive(replace(first.state, orientation=Frozen(first.orientation.array * [1, -1])), first)
    assert mirrored.projection.axes.titles == ("LD1", "LD2") and mirrored.projection.axes.mirrored == {1}


def test_whitening_rounds_the_classes_and_keeps_j():
    plain = shown("two-clusters", angle=20)
    for amount in (0.3, 1):
        white = derive(replace(plain.state, whiten=amount), plain)
        assert white.direction.criterion.j == pytest.approx(plain.direction.criterion.j)
        assert white.plain_angle(white.direction.angle) == pytest.approx(20)
        assert (np.abs(white.projection.bounds) <= np.abs(plain.projection.box) * 1.0001).all()
    assert white.projection.within / white.projection.within[0, 0] == pytest.approx(np.eye(2), abs=1e-9)
    assert abs(
        white.projection.lda_arrow.vector @ planes.unit(white.projection.centers_angle)
    ) == pytest.approx(1)


def test_the_curve_reaches_a_narrow_peak():
    snapshot = derive(edits.start("bands", {"sy": 0.05, "sx": 6}))
    assert snapshot.projection.curve[1].max() == pytest.approx(snapshot.analysis.lda.eigenvalues[0])


def test_one_feature_is_a_line():
    snapshot = shown("iris", hidden_features=frozenset({0, 1, 3}))
    assert snapshot.projection.is_line and snapshot.direction.angle == 0
    assert snapshot.direction.criterion.j == pytest.approx(snapshot.analysis.lda.eigenvalues[0])


def test_cuts_and_regions_agree_with_the_classifier():
    snapshot = shown("two-clusters", angle=-47)
    cuts, winners = snapshot.direction.cuts
    assert cuts == pytest.approx([snapshot.direction.means.mean()], abs=1e-6) and sorted(winners) == [0, 1]
    projection = shown("crossed", classifier="qda").projection
    regions = decision_regions(projection, *projection.box)
    ring = regions[0][0].T
    edge = ring[
        (np.abs(ring - projection.box[0]) > 1e-9).all(axis=1)
        & (np.abs(ring - projection.box[1]) > 1e-9).all(axis=1)
    ]
    assert np.median(
        projection.analysis.posteriors(edge + projection.analysis.stats.mean)[:, 0]
    ) == pytest.approx(0.5, abs=0.01)


def test_held_out_points_of_noise_form_no_clusters():
    projection = derive(edits.start(noise()).updated(fitted=True)).projection
    labels, along = projection.order.labels, np.array([1.0, 0])
    assert (
        plain_j(projection.points.T, labels, along)
        > 2
        > 0.3
        > plain_j(projection.held_out_points.T, labels, along)
    )


def test_a_proposed_subset_of_noise_is_still_validated_honestly():
    state = edits.start(noise(1))
    proposed = derive(state.updated(subset=Subset("forward", 6))).analysis
    kept = proposed.chosen.tolist()
    by_hand = derive(edits.with_hidden_features(state, frozenset(range(40)) - set(kept))).analysis
    assert proposed.features == by_hand.features
    assert proposed.cross_validation.accuracy < 0.45 < by_hand.cross_validation.accuracy


def test_density_counts_every_point_in_view_in_its_class_color():
    points = np.array([[0.5, 0.5, 1.5, 9.0], [0.5, 0.5, 0.5, 0.5]], np.float32)
    colors = np.array([[10, 0, 0], [0, 20, 6.0]])
    occupied, counts, mixed = raster.density(points, np.array([0, 1, 4]), np.eye(2, 3), (1, 3), colors)
    assert occupied.tolist() == [[True, True, False]] and counts.tolist() == [2, 1]
    assert mixed.T.tolist() == [[5, 10, 3], [0, 20, 6]]


def test_features_are_ranked_by_f_and_whole_numbers_get_a_bin_each():
    assert FeatureProfile(catalog.load("iris"), edits.start("iris")).ranking.tolist() == [2, 3, 0, 1]
    edges, counts = FeatureProfile(catalog.load("digits"), edits.start("digits")).histogram(20)
    assert np.diff(edges) == pytest.approx(np.ones(17)) and counts.sum() == 1797


def test_rows_from_a_workspace_do_not_outlast_it():
    state = edits.start("iris")
    stored = replace(catalog.load("iris"), classes=("a", "b", "c"))
    opened = derive(replace(state, source=replace(state.source, stored=stored)), derive(state))
    assert opened.dataset.classes == ("a", "b", "c")
    assert derive(state, opened).dataset.classes == derive(state).dataset.classes


def test_a_histogram_of_counts_is_labelled_with_counts():
    profile = FeatureProfile(catalog.load("digits"), edits.start("digits"))
    assert profile.histogram(20)[0][0] == -0.5 and profile.ends[20] == (0, 16)


def test_new_rows_that_were_read_without_a_feature_say_so():
    iris = catalog.load("iris")
    state = edits.start(iris.without([3])).updated(new_rows=iris.without([3]).rows)
    (notice,) = new_row_notices(edits.with_table(state, state.source, iris), iris)
    assert notice.message.startswith("The new rows have no values for “petal width”. If their file")
