import numpy as np
import pytest
from scipy import stats

from ldaviz.data.in_memory import dataset_from
from ldaviz.model.changes.edits import start
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.outlines import density, outline
from ldaviz.model.derive.paper_content import PaperContent
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.results.tables.result_table import TABLES
from ldaviz.model.state import Frozen
from ldaviz.text.notices import DataError


def content(source="iris", **settings):
    return PaperContent(derive(with_settings(start(source), settings)))


def shells():
    """As with crabs, size dominates five measurements, and the classes differ in their proportions."""
    random, y = np.random.default_rng(0), np.arange(200) % 4
    shapes = random.normal(0, 0.06, (4, 5))[y] + random.normal(0, 0.02, (200, 5))
    return dataset_from(np.exp(3 + random.normal(0, 0.2, (200, 1)) + shapes), y)


def noise():
    return dataset_from(np.random.default_rng(0).normal(size=(45, 40)), np.arange(45) % 3)


@pytest.mark.parametrize(
    ("source", "settings", "titles"),
    [
        ("iris", {}, ("LD1 (99.1 %)", "LD2 (0.9 %)")),
        ("iris", {"plane": "pca"}, ("PC1 (92.5 %)", "PC2 (5.3 %)")),
        ("iris", {"x_axis": "F3", "y_axis": "LD2"}, ("petal length", "LD2 (0.9 %)")),
        ("breast-cancer", {}, ("LD1", "Density")),
    ],
)
def test_axes_are_titled_with_their_shares(source, settings, titles):
    assert content(source, **settings).titles == titles


def test_points_are_the_scores_whatever_the_window_has_flipped():
    state = start("iris")
    flipped = derive(state.updated(orientation=Frozen(-derive(state).orientation.array)))
    scores = flipped.analysis.transform(flipped.dataset.X).T
    assert np.allclose(PaperContent(flipped).projection.points, scores, atol=1e-4)
    assert np.allclose(content(mirror_y=1).projection.points, scores * [[1], [-1]], atol=1e-4)


def test_arrows_are_the_structure_coefficients_of_the_table():
    shown = content(shells(), transform="log", biplot=1, x_axis="LD3", y_axis="LD1", mirror_y=1)
    analysis, biplot = shown.analysis, shown.biplot
    columns = {each.title: each.values for each in TABLES["structure_loadings"].of(analysis).columns}
    places = [analysis.features.index(name) for name in biplot.names]
    assert np.allclose(biplot.tips, np.array([columns["LD3"], -columns["LD1"]])[:, places])

    X, y = analysis.dataset.X, analysis.dataset.y
    both = np.hstack([X, analysis.transform(analysis.given.X)])
    within = both - np.array([both[y == c].mean(axis=0) for c in range(4)])[y]
    assert np.allclose(biplot.tips[0], np.corrcoef(within.T)[5 + 2, places])


def test_only_axes_of_one_table_have_arrows():
    assert content(biplot=1, x_axis="LD1", y_axis="PC1").biplot is None
    shown = content("wine", biplot=1, plane="pca", standardize=1)
    places = [shown.analysis.features.index(name) for name in shown.biplot.names]
    assert np.allclose(shown.biplot.tips, shown.analysis.loadings.pca[:2, places])
    assert "10 longest of 13" in shown.caption


def test_a_flattering_fit_is_shown_held_out_and_says_so():
    honest, fitted = content(noise()), content(noise(), fitted=1)
    assert honest.projection.j(np.eye(2)).sum() < 0.5 < fitted.projection.j(np.eye(2)).sum()
    assert "Held-out" in honest.notes[0] and "has not seen" in honest.caption
    assert "overstate" in fitted.notes[0] and content().notes == []


def test_ellipses_are_at_their_quantiles():
    points = np.random.default_rng(0).normal(size=(2, 12)) * [[3], [1]]

    def squared_distances(kind):
        offsets = outline(kind, points, None) - points.mean(axis=1, keepdims=True)
        return np.sum(offsets * np.linalg.solve(np.cov(points), offsets), axis=0)

    assert np.allclose(squared_distances("points"), stats.chi2.ppf(0.95, 2))
    assert np.allclose(squared_distances("means"), 2 * 11 / (12 * 10) * stats.f.ppf(0.95, 2, 10))
    repeated = outline("means", np.repeat(points, 5, axis=1), np.repeat(np.arange(12), 5))
    assert np.allclose(np.ptp(repeated, axis=1), np.ptp(outline("means", points, None), axis=1))


def test_a_hull_has_the_corners_and_a_line_has_none():
    square = np.array([[0, 2, 2, 0, 1.0], [0, 0, 2, 2, 1]])
    assert {tuple(corner) for corner in outline("hulls", square, None).T} == {(0, 0), (2, 0), (2, 2), (0, 2)}
    assert outline("hulls", np.array([[0, 1, 2.0], [0, 1, 2]]), None) is None


def test_a_density_agrees_with_scipy():
    scores = np.random.default_rng(1).uniform(size=80)
    x, heights = density(scores)
    assert np.allclose(heights, stats.gaussian_kde(scores, 0.9 * 80**-0.2)(x), atol=0.01)
    assert density(np.ones(5)) is None


def test_rows_are_labelled_by_name_and_an_unknown_one_is_refused():
    assert content(point_labels="rows:3, 150").labelled_rows.tolist() == [2, 149]
    assert content(point_labels="mistakes").labelled_rows.tolist() == [70, 83, 133]
    with pytest.raises(DataError, match="151"):
        content(point_labels="rows:151").check()


def test_numbers_that_a_cloud_cannot_hold_are_rescaled():
    table = noise()
    shown = content(dataset_from(table.X[:, :3] * 1e25, table.y), x_axis="F1", y_axis="F2")
    assert "standard deviations" in shown.titles[0]
    assert shown.projection.points.std(axis=1, ddof=1) == pytest.approx([1, 1], rel=1e-4)


def test_the_caption_says_that_a_test_set_is_not_drawn():
    assert "not drawn" in content("glyphs").caption and "not drawn" not in content().caption


def test_the_caption_says_how_the_features_were_prepared():
    assert "logarithms" in content(transform="log").caption and "logarithms" not in content().caption
