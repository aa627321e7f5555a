import numpy as np
import pytest
from PySide6.QtCore import Qt

from ldaviz.gui.panels.notice_lines import remedy
from ldaviz.model.derive.threshold import log_odds_of
from ldaviz.model.state import Plane


@pytest.fixture
def ui(app):
    y = np.arange(400) < 40
    ui = app(np.random.default_rng(0).standard_normal((400, 3)) + y[:, None], np.where(y, "Yes", "No"))
    ui.click("page_classification")
    return ui


def test_the_headline_the_panel_and_the_status_line_agree(ui):
    figure = ui.text("accuracy_held_out")
    assert figure == f"{100 * ui.snapshot.analysis.cross_validation.balanced_accuracy:.1f} %"
    assert figure in ui["headline"].text() and figure in ui.text("data_size")


def test_dragging_the_threshold_is_one_step_that_can_be_undone(ui):
    plot, before = ui["posteriors"], ui.text("sensitivity")
    result = ui.snapshot.analysis.cross_validation
    scale = plot.scale_for(result.curves[1])
    ui.drag("posteriors", scale.point(0, 0), scale.point(-1, 0), scale.point(log_odds_of(0.1), 0))
    assert ui.state.threshold == pytest.approx(0.1, abs=0.005)
    found = result.posteriors[result.labels == 1, 1] >= ui.state.threshold
    assert ui.text("sensitivity") == f"{100 * found.mean():.1f} %" != before
    assert ui["confusion"].counts[1, 1] == found.sum()
    ui.act("undo")
    assert ui.state.threshold == 0.5 and ui.text("sensitivity") == before


def test_a_point_of_the_curve_can_become_the_classifier(ui):
    ui.drag("roc", ui["roc"].scale.point(0.5, 1))
    counts = ui["confusion"].counts.tolist()
    assert counts[1][1] >= 38
    ui.click("adopt_threshold")
    assert ui.state.threshold == 0.5 and ui.snapshot.analysis.cross_validation.confusion.tolist() == counts


def test_the_keys_move_the_threshold(ui, qtbot):
    qtbot.keyClick(ui["roc"], Qt.Key.Key_Left)
    assert ui.state.threshold == 0.4502


def test_an_outlier_is_ringed_and_the_headline_moves_nothing(app):
    y = np.arange(90) % 3
    X = np.random.default_rng(0).standard_normal((90, 4)) + y[:, None]
    X[16, 2] = 90
    ui = app(X, y)
    assert ui["scatter"].outliers.tolist() == [16]
    place = ui["headline_band"].geometry()
    ui.session.set(standardize=True)
    assert ui["headline"].text().startswith("Checking") and ui["headline_band"].geometry() == place
    ui.wait()
    assert "predicted correctly" in ui["headline"].text() and ui["headline_band"].geometry() == place


def test_a_missed_rare_class_is_offered_equal_priors(app):
    y = (np.arange(300) % 20 == 0) * 1
    ui = app(np.random.default_rng(0).standard_normal((300, 2)) + 0.8 * y[:, None], y)
    assert [notice.code for notice in ui.session.snapshot.analysis.notices] == ["rare-class"]
    remedy(ui.session, "rare-class")[1]()
    ui.wait()
    analysis = ui.session.snapshot.analysis
    assert analysis.cross_validation.recall[1] > 0.5 and not analysis.notices


def test_an_outlier_is_ringed_in_three_dimensions(app):
    y = np.arange(90) % 3
    X = np.random.default_rng(0).standard_normal((90, 4)) + y[:, None]
    X[16, 2] = 90
    ui = app(X, y)
    ui.session.set(plane=Plane("space"))
    ui.wait()
    image, alert = ui["space"].grab().toImage(), ui["space"].theme.colors.alert
    pixels = np.frombuffer(image.constBits(), np.uint32)
    assert ui["space"].outliers.tolist() == [16] and (pixels == int("ff" + alert[1:], 16)).any()


def test_the_bottom_line_says_how_the_features_are_prepared(app):
    ui = app("iris")
    ui.session.set(transform="log")
    ui.wait()
    assert "4 features · Logarithms · 3 classes" in ui["data_size"].text()
