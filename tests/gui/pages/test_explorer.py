"""The first screen, worked with real mouse and key events."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QScrollBar,
)

import ldaviz
from ldaviz.data.built_in import catalog
from ldaviz.gui.plots.canvas.hover import card_lines

LEFT = Qt.MouseButton.LeftButton


def at_angle(scatter, degrees, radius=150):
    radians = math.radians(degrees)
    return scatter.scale.point(0, 0) + QPointF(math.cos(radians), -math.sin(radians)) * radius


def view_of(plot):
    return np.add([plot.scale.low, plot.scale.high], plot.projection.axes.origin).ravel()


def test_it_opens_on_bands_with_the_reference_figures(app):
    ui = app()
    assert ui["dataset"].currentData() == "bands" and ui["angle"].value() == 68
    assert (ui.text("fisher_j"), ui.text("fisher_parts")) == ("J = 0.5760", "between 255.7 ÷ within 443.9")
    assert ui.text("angle_between") == "PCA and LDA are 89.5° apart."
    assert (ui.text("j_lda"), ui.text("j_pca"), ui.text("eigenvalue_ld1")) == ("5.5160", "0.0004", "5.5160")
    assert (ui.text("neighbor_pca"), ui.text("neighbor_lda")) == ("33.3 %", "85.7 %")
    assert "83.0 %" in ui.text("neighbor_all")
    assert (ui.text("eigenvalue_ld2"), ui.text("eigenvalue_pc1")) == ("4.7e−5", "9.2225")
    assert ui.text("bound").startswith("3 classes allow 2 discriminants.")


def test_a_window_that_was_never_shown_has_its_figures(qtbot):
    window = ldaviz.create_window("iris-uci")
    qtbot.addWidget(window)
    qtbot.waitUntil(window.is_idle)
    assert window.findChild(object, "eigenvalue_ld1").text() == "32.272"
    assert window.findChild(object, "share_ld1").text() == "99.15 %"


def test_dragging_the_handle_turns_the_line_and_everything_follows(app):
    ui = app()
    scatter, histogram, analysis = ui["scatter"], ui["histogram"], ui.snapshot.analysis
    before, reach = histogram.grab().toImage(), histogram.scale.high[0]
    target = at_angle(scatter, 90.3).toPoint()
    QTest.mousePress(scatter.viewport(), LEFT, pos=scatter.handle().toPoint())
    QTest.mouseMove(scatter.viewport(), target)
    assert ui["angle"].value() == pytest.approx(90.3, abs=0.5)
    assert float(ui.text("fisher_j")[4:]) == pytest.approx(5.516, abs=0.03)
    assert histogram.grab().toImage() != before and histogram.scale.high[0] == reach
    QTest.mouseRelease(scatter.viewport(), LEFT, pos=target)
    ui.wait()
    assert ui.snapshot.analysis is analysis and 2 < histogram.scale.high[0] < 0.8 * reach
    ui.act("undo")
    assert ui["angle"].value() == 68


def test_the_line_can_be_held_by_its_far_end(app):
    ui = app()
    ui.drag("scatter", at_angle(ui["scatter"], 248), at_angle(ui["scatter"], 200))
    assert ui["angle"].value() == 20


def test_a_finger_turns_it_too(app):
    ui = app()
    scatter, finger = ui["scatter"], QTest.createTouchDevice()
    start, end = (scatter.mapTo(ui.window, at.toPoint()) for at in (scatter.handle(), at_angle(scatter, 120)))
    for step, at in (("press", start), ("move", end), ("release", end)):
        sequence = QTest.touchEvent(ui.window.windowHandle(), finger, False)
        getattr(sequence, step)(0, at)
        sequence.commit()
    assert ui["angle"].value() == pytest.approx(120, abs=0.5)


def test_keys_the_angle_box_and_the_curve_turn_it(app):
    ui = app()
    ui.key(Qt.Key.Key_Left)
    ui.key(Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert ui["angle"].value() == 59
    ui.set("angle", 0)
    assert ui.text("fisher_j") == "J = 0.0004"
    ui.drag("j_by_angle", ui["j_by_angle"].scale.point(30, 1), ui["j_by_angle"].scale.point(135, 1))
    assert ui["angle"].value() == 135


def test_turn_to_glides(app):
    ui = app()
    angles = []
    ui.session.refreshed.connect(lambda: angles.append(ui["angle"].value()))
    ui.click("turn_lda")
    assert ui.text("fisher_j") == "J = 5.5160" and ui.text("neighbor_yours") == "85.7 %"
    assert ui.text("share_of_best") == "100 % of the best"
    assert angles == sorted(angles) and any(68 < angle < 90 for angle in angles)


def test_sliders_reshape_the_data_and_the_view_fits_when_the_hand_lets_go(app):
    ui = app()
    view = view_of(ui["scatter"])
    ui.set("param_sx", 0.4)
    assert ui.text("angle_between") == "PCA and LDA are 2.3° apart." and ui.text("j_pca") == "5.5085"
    assert np.ptp(view_of(ui["scatter"])) < 0.7 * np.ptp(view)
    view = view_of(ui["scatter"])
    ui["param_sx_slider"].setSliderDown(True)
    ui["param_sx_slider"].setValue(1000)
    ui.wait()
    assert ui["param_sx"].value() == 6
    assert view_of(ui["scatter"]) == pytest.approx(view)
    assert "out of view" in ui["scatter"].footnotes(ui["scatter"].scale)[0]
    ui["param_sx_slider"].setSliderDown(False)
    ui.wait()
    assert np.ptp(view_of(ui["scatter"])) > 3 * np.ptp(view)
    assert ui["scatter"].footnotes(ui["scatter"].scale) == []


def test_zoom_pan_and_reset_keep_equal_scales(app):
    ui = app()
    scatter = ui["scatter"]
    view, at = view_of(scatter), at_angle(scatter, 0)
    under = scatter.scale.data(at)
    none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(at, at, QPoint(), QPoint(0, 480), none, plain, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(scatter.viewport(), wheel)
    assert scatter.scale.high[0] - scatter.scale.low[0] < 0.6 * (view[2] - view[0])
    ui.drag("scatter", at, at + QPointF(40, 25))
    assert scatter.scale.data(at + QPointF(40, 25)) == pytest.approx(under, abs=1e-6)
    assert scatter.scale.affine[0, 0] == pytest.approx(-scatter.scale.affine[1, 1])
    QTest.mouseDClick(scatter.viewport(), LEFT, pos=QPoint(80, 60))
    ui.wait()
    assert view_of(scatter) == pytest.approx(view) and ui["angle"].value() == 68


def test_hovering_names_the_row(app):
    ui = app(np.array([[0, 0], [5, 1], [1, 4], [9, 9], [2, 7.5]]), ["b", "a", "b", "a", "a"])
    scatter = ui["scatter"]
    ui.hover("scatter", scatter.scale.point(*np.array([2, 7.5]) - scatter.projection.axes.origin))
    assert card_lines(ui.snapshot, scatter.hovered) == [("Row 5", "a"), ("x1", "2"), ("x2", "7.5")]


def test_standardizing_turns_pca_and_leaves_lda(app):
    ui = app("wine")
    assert (ui.text("share_pc1"), ui.text("eigenvalue_ld1")) == ("99.81 %", "9.0817")
    ui.click("notice_dominant-feature_1")
    assert ui["standardize"].isChecked() and not ui.shows("notice_dominant-feature")
    assert (ui.text("share_pc1"), ui.text("eigenvalue_ld1")) == ("36.20 %", "9.0817")


def test_a_ridge_and_the_scatter_matrices(app):
    ui = app()
    ui.choose("regularization", "ridge")
    assert ui.text("eigenvalue_ld1") == "5.5159"
    ui.click("section_matrices")
    assert ui.table("within")[1:] == [["x", "2756.39", "12.2150"], ["y", "12.2150", "56.5606"]]
    ui.choose("dataset", "wine")
    assert ui.shows("heat_maps") and not ui.shows("within")


def test_planes(app):
    ui = app("iris")
    ui.choose("plane", "features")
    ui.choose("y_feature", ui.snapshot.dataset.features[2])
    ui.set("angle", 90)
    assert ui.text("fisher_j") == "J = 16.057"
    ui.click("turn_lda")
    assert ui.text("fisher_j") == "J = 32.192" and ui["plane"].currentData() == "both"
    ui.choose("dataset", "bands")
    assert not ui.shows("plane")


def test_equal_means_have_no_lda_to_turn_to_and_point_to_qda(app):
    ui = app("crossed")
    assert ui.text("eigenvalue_ld1") == "0.0000" and not ui["turn_lda"].isEnabled()
    ui.click("notice_equal-means_1")
    ui.click("page_classification")
    assert float(ui.text("accuracy_held_out")[:-2]) > 80


def test_a_million_points(app):
    ui = app()
    ui.set("param_per_class", 333_333)
    assert ui.text("data_size").startswith("999,999 points")
    ui.drag("scatter", ui["scatter"].handle(), at_angle(ui["scatter"], 90))
    assert float(ui.text("fisher_j")[4:]) == pytest.approx(2 / 3 * 1.2**2 / 0.45**2, rel=0.01)
    assert ui.snapshot.direction.histogram[1].sum() == 999_999
    image, scale = ui["scatter"].grab().toImage(), ui["scatter"].scale
    lower, upper = (image.pixelColor(scale.point(-3, y).toPoint()) for y in (-1.5, 1.5))
    assert lower.blue() > lower.green() > lower.red() and upper.green() > upper.blue() > upper.red()


@pytest.mark.parametrize("name", catalog.CATALOG)
def test_every_control_has_both_names(app, name):
    ui = app(name)
    ui.session.layout.open_sections |= {"idea", "matrices"}
    ui.session.refresh()
    kinds = (QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractSlider)
    controls = [each for kind in kinds for each in ui.window.findChildren(kind) if each.isVisible()]
    controls = [each for each in controls if not isinstance(each, QScrollBar)]
    assert len(controls) > 20
    assert [each for each in controls if not (each.objectName() and each.accessibleName())] == []
