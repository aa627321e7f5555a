"""Whitening, collapsing, sweeping, guessing, and editing points."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from ldaviz.gui.plots.point_tools import ellipse_grips


def test_whitening_keeps_j_and_puts_the_best_direction_on_the_centers(app):
    ui = app("two-clusters")
    j, angle = ui.text("fisher_j"), ui["angle"].value()
    ui.set("whiten", 100)
    assert ui.text("fisher_j") == j and ui["angle"].value() != angle
    ui.click("turn_centers")
    assert ui.text("textbook_j") == "Two-class form: 240.00"


def test_collapse_puts_every_point_on_the_line(app):
    ui = app()
    ui.click("section_idea")
    ui.set("collapse", 100)
    x, y = ui["scatter"].linear_map @ ui.snapshot.projection.points
    assert y == pytest.approx(np.tan(np.radians(68)) * x)


def test_a_sweep_runs_until_the_user_takes_hold_and_undoes_as_one(app, qtbot):
    ui = app()
    ui.act("sweep")
    qtbot.waitUntil(lambda: ui["angle"].value() > 72)
    ui.drag("scatter", ui["scatter"].handle())
    assert not ui.session.animator.sweeping
    ui.act("undo")
    assert ui["angle"].value() == 68 and not ui.session.store.can_undo


def test_try_then_reveal(app):
    ui = app()
    ui.click("section_idea")
    ui.click("reveal")
    assert (
        not any("5.516" in text or "89.5" in text for text in ui.texts()) and not ui["turn_lda"].isEnabled()
    )
    ui.set("angle", 85)
    ui.click("reveal")
    assert ui.text("closeness") == "You are 5.3° from the best direction."


def test_dragging_a_point_a_mean_and_an_ellipse(app):
    ui = app()
    ui.click("edit_points")
    scatter, before = ui["scatter"], ui.snapshot.dataset.X
    unit = scatter.scale.affine[0, 0]
    leftmost = int(before[:, 0].argmin())
    at = scatter.scale.point(*scatter.projection.points[:, leftmost])
    ui.drag("scatter", at, at + QPointF(0, -unit), at + QPointF(0, -2 * unit))
    assert (ui.snapshot.dataset.X - before)[leftmost] == pytest.approx([0, 2])
    assert np.count_nonzero(ui.snapshot.dataset.X - before) == 1 and ui.text("eigenvalue_ld1") != "5.5160"
    at = scatter.scale.point(*scatter.projection.means[2])
    ui.drag("scatter", at, at + QPointF(unit, 0))
    assert (ui.snapshot.dataset.X - before)[200:] == pytest.approx(np.tile([1, 0], (100, 1)))
    label, grip = ellipse_grips(ui.snapshot)[-1]
    ui.drag(
        "scatter", scatter.scale.point(*grip), scatter.scale.point(*scatter.projection.means[label] + [0, 2])
    )
    assert np.abs(ui.snapshot.projection.ellipses[label][:, 1]) == pytest.approx([0, 2], abs=1e-4)
    for _ in range(3):
        ui.act("undo")
    assert ui.text("eigenvalue_ld1") == "5.5160"


def test_painting_and_erasing_on_an_empty_canvas(app):
    ui = app()
    ui.choose("dataset", "canvas")
    scale = ui["scatter"].scale
    ui.drag("scatter", *(scale.point(x, 2) for x in range(-4, 5)))
    assert ui.text("fisher_j") == "J = –" and ui.shows("notice_no-lda")
    assert ui.snapshot.analysis.stats.mean == pytest.approx([0, 2], abs=0.3)
    ui.choose("paint_class", "Class B")
    origin = np.array(ui.snapshot.projection.axes.origin)
    stroke = [ui["scatter"].scale.point(*[x, -2] - origin) for x in np.arange(-4, 4.1, 0.25)]
    ui.drag("scatter", *stroke)
    assert float(ui.text("eigenvalue_ld1")) > 10 and not ui.shows("notice_no-lda")
    ui.click("tool_erase")
    painted = ui.snapshot.analysis.classes
    origin = np.array(ui.snapshot.projection.axes.origin)
    ui.drag("scatter", *(ui["scatter"].scale.point(*[x, -2] - origin) for x in np.arange(-4, 4.1, 0.25)))
    assert ui.snapshot.analysis.classes["Class A"] == painted["Class A"]
    assert ui.snapshot.analysis.classes["Class B"] < painted["Class B"] / 4


def test_the_tools_work_from_the_keyboard(app):
    ui = app()
    ui.choose("dataset", "canvas")
    ui["scatter"].setFocus()
    for key in (Qt.Key.Key_Space, *[Qt.Key.Key_Right] * 6, Qt.Key.Key_Space):
        ui.key(key)
    assert ui.snapshot.analysis.classes["Class A"] >= 4


def test_hiding_the_answer_leaves_the_plane_whose_axis_it_is(app):
    ui = app("iris")
    ui.act("reveal")
    assert ui.snapshot.plain.axes.titles[0] == "PC1"
    ui.act("reveal")
    ui.act("turn_lda")
    assert ui.snapshot.direction.share_of_best == 1


def test_undoing_an_edit_holds_the_view_still(app):
    ui = app("bands")
    ui.act("edit_points")
    scale = ui["scatter"].scale
    ui.drag("scatter", scale.point(*ui.snapshot.projection.means[0]), scale.point(-3, -3))
    ui["scatter"].zoom(1.5)
    zoomed = ui["scatter"].view.value.tolist()
    ui.act("undo")
    assert not ui.state.is_drawing and ui["scatter"].view.value.tolist() == zoomed


def test_an_arrow_does_not_remember_the_last_data_set(app):
    ui = app("bands")
    ui.session.set(angle=-90.0, answer="revealed")
    ui["scatter"].grab()
    ui.choose("dataset", "wine")
    assert ui["scatter"].grab().toImage() == app("wine")["scatter"].grab().toImage()


def test_a_picture_of_other_rows_erases_nothing(app):
    ui = app("bands")
    ui.session.set(tool="erase")
    middle = ui["scatter"].scale.area.center()
    ui.session.set(page="trust")
    ui.set("param_per_class", 10)
    ui.drag("scatter", middle)
    assert not ui.state.is_drawing
