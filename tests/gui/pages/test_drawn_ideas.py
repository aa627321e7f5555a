"""The ideas that “See the idea” draws, worked in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from ldaviz.data.in_memory import dataset_from
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.histogram import Histogram
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import derive
from tests.gui.monkey import awkward_data


def pixels_of(widget):
    image = widget.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def has_color(widget, color):
    return bool((pixels_of(widget) == QColor(color).rgb()).any())


@pytest.fixture
def ui(app):
    driver = app("two-clusters", size=(1280, 1400))
    driver.session.animator.glide_speed = 100
    assert not driver.shows("aside")
    driver.click("section_idea")
    return driver


@pytest.mark.parametrize("name", ["between_within", "legs"])
def test_between_and_within_are_drawn_in_their_colors(ui, name):
    colors, scatter = ui.session.theme.colors, ui["scatter"]
    assert not has_color(scatter, colors.between) and not has_color(scatter, colors.within)
    ui.click(name)
    assert has_color(scatter, colors.between) and has_color(scatter, colors.within)


def test_the_line_aside_is_in_view_and_turns_by_its_handle(ui):
    ui.click("aside")
    scatter, before = ui["scatter"], ui.state.angle
    center, handle = scatter.scale.point(0, 0), scatter.handle()
    away = handle - center
    ui.drag("scatter", handle, center + QPointF(away.y(), -away.x()))
    assert (ui.state.angle - before) % 360 == pytest.approx(90, abs=0.01)
    corners = scatter.baseline.corners(False).T
    assert scatter.baseline.offset > 0 and np.all(
        (scatter.scale.low < corners) & (corners < scatter.scale.high)
    )


def test_hidden_classes_leave_no_color_behind(ui):
    ui.session.set(regions=True, bells=True, posterior=True, between_within=True, aside=1.0)
    ui.click("colorless")
    for name in ("scatter", "histogram"):
        blue, green, red, _ = pixels_of(ui[name]).view(np.uint8).reshape(-1, 4).T.astype(int)
        assert not np.any((green > blue + 60) | (blue > red + 110))  # neither orange nor blue


def test_the_prior_moves_the_cut_and_is_offered_only_with_it(ui):
    assert not ui.shows("prior")
    ui.click("turn_lda")
    ui.click("bells")
    direction = ui.snapshot.direction
    ui.set("prior", 20)
    gap, variance = np.diff(direction.means)[0], direction.criterion.within / 158
    assert ui.snapshot.direction.cuts[0][0] == pytest.approx(variance / gap * np.log(4), rel=1e-3)


def test_logistic_regression_brings_the_outlier_and_needs_two_classes(ui):
    assert not ui.shows("param_outlier_x")
    ui.click("logistic")
    before = ui.snapshot.dataset.X
    ui.set("param_outlier_x", 9)
    assert (ui.snapshot.dataset.X - before)[-2:] == pytest.approx(np.array([[0, 0], [9, 0]]))
    ui.choose("dataset", "bands")
    assert not ui.shows("logistic")


def test_every_idea_can_be_drawn_over_awkward_data(qapp):
    flags = ("between_within", "legs", "grid", "bells", "posterior", "logistic", "wrong_neighbors")
    ideas = dict.fromkeys(flags, True)
    sources = [dataset_from(X, y) for X, y in awkward_data()]
    for state in (drawing.empty_canvas(), *map(edits.start, sources)):
        for amount in (0.0, 0.4):
            amounts = dict.fromkeys(("aside", "colorless", "pooled", "whiten"), amount)
            for classes in (frozenset(), frozenset({2}) & frozenset(range(len(state.source.classes)))):
                context = ViewContext(
                    derive(state.updated(hidden_classes=classes, **ideas, **amounts)), Theme(), True
                )
                plots = [ScatterPlot(context), Histogram(context)]
                context.refresh()
                for plot in plots:
                    image = QImage(plot.size(), QImage.Format.Format_RGB32)
                    with QPainter(image) as painter:
                        plot.draw_figure(painter)
                    assert np.isfinite(plot.scale.affine).all()


def test_the_plot_itself_says_that_labels_are_shuffled(ui):
    scatter = ui["scatter"]
    assert scatter.footnotes(scatter.scale) == []
    ui.click("play_shuffled")
    assert ui.state.shuffled == 1 and scatter.footnotes(scatter.scale) == ["The labels are shuffled"]


def test_spokes_grow_and_ldas_arrow_points_as_the_gap_does(app):
    ui = app("two-clusters")
    colors, scatter = ui.session.theme.colors, ui["scatter"]
    bare = pixels_of(scatter)
    ui.session.set(within_spokes=1.0)
    assert (pixels_of(scatter) != bare).any() and not has_color(scatter, colors.between)
    ui.session.change(edits.with_values(ui.state, {"turn": -30}).updated(between_spokes=1.0))
    ui.wait()
    assert has_color(scatter, colors.between)
    rows = np.nonzero(pixels_of(scatter) == QColor(colors.lda).rgb())[0]
    assert rows.mean() > scatter.scale.point(0, 0).y()  # down, toward the second class
