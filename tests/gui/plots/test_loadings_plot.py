import numpy as np
from pytest import approx

from ldaviz.gui.plots.loadings_plot import MOST_CURVE_POINTS, _thinned


def test_the_plot_follows_the_kind_of_loadings(app):
    ui = app("iris")
    ui.act("page_features")
    shown = ui["loadings_plot"].shown
    assert shown.values[0, 2] == approx(0.947257) and shown.bounds[0, 0, 2] < 0.947 < shown.bounds[1, 0, 2]
    ui.choose("loading_kind", "raw_loadings")
    shown = ui["loadings_plot"].shown
    assert shown.values[0, 2] == approx(2.201212) and shown.bounds[0, 0, 2] < 2.2 < shown.bounds[1, 0, 2]
    ui.choose("loading_kind", "pca_loadings")
    shown = ui["loadings_plot"].shown
    assert shown.titles[0] == "PC1 (92.5 %)" and shown.bounds is None


def test_a_long_curve_keeps_its_peaks():
    y = np.zeros(10_001)
    y[[17, 10_000]] = 5, -3
    points = _thinned(np.arange(10_001.0), y)
    assert points.shape[1] <= MOST_CURVE_POINTS and points[:, points[1] != 0].tolist() == [
        [17, 10_000],
        [5, -3],
    ]


def test_the_kind_of_loadings_outlasts_a_change_of_theme(app):
    ui = app("iris")
    ui.act("page_features")
    ui.choose("loading_kind", "pca_loadings")
    ui.act("dark")
    assert ui["loading_kind"].currentData() == "pca_loadings"
    assert ui["loadings_plot"].shown.titles[0] == "PC1 (92.5 %)"
