"""Which features, how well, and is it real."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QTest

from ldaviz.data.built_in import catalog
from ldaviz.gui.plots.canvas import annotations
from ldaviz.model.changes import edits


def click_cell(ui, name, row, column, inset=None):
    table = ui[name]
    box = table.visualRect(table.model().index(row, column))
    at = box.center() if inset is None else QPointF(box.left() + inset, box.center().y()).toPoint()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=at)
    ui.wait()


def noise():
    return np.random.default_rng(0).standard_normal((60, 40)), np.arange(60) % 3


def test_accuracy_and_the_confusion_matrix(app):
    ui = app("iris")
    assert not ui.shows("accuracy_held_out")
    ui.click("page_classification")
    shown = [ui.text(f"accuracy_{name}") for name in ("held_out", "training", "baseline", "rival")]
    assert shown == ["98.0 %", "98.0 %", "33.3 %", "97.3 %"]
    assert ui["confusion"].counts.tolist() == [[50, 0, 0], [0, 48, 2], [0, 1, 49]]
    ui.drag("confusion", ui["confusion"].cell(1, 2).center())
    assert [row[:3] for row in ui.table("rows")[1:]] == [
        ["71", "versicolor", "virginica"],
        ["84", "versicolor", "virginica"],
    ]
    ui.click("page_explore")
    assert ui["scatter"].marked.tolist() == [70, 83]


def test_show_mistakes_is_one_click(app):
    ui = app("iris")
    ui.click("mistakes")
    assert ui.text("marked_count") == "3 mistakes"
    assert [row[0] for row in ui.table("rows")[1:]] == ["71", "84", "134"]


def test_priors_move_the_boundary_and_not_the_axes(app):
    ui = app("iris")
    ui.click("page_classification")
    ui.choose("priors", "own")
    ui.set("prior_3", 0.001)
    assert ui["confusion"].counts[2, 1] > 1 and ui["confusion"].counts[1].tolist() == [0, 50, 0]
    ui.click("page_explore")
    assert ui.text("eigenvalue_ld1") == "32.192"


def test_brushing_either_plot_selects_in_both(app):
    iris = catalog.load("iris")
    order = np.random.default_rng(0).permutation(150)
    ui = app(iris.X[order], iris.y[order])
    scatter, setosa = ui["scatter"], np.flatnonzero(iris.y[order] == 0).tolist()
    x, y = scatter.projection.means[0]
    corners = scatter.scale.point(x - 3, y + 4), scatter.scale.point(x + 3, y - 4)
    ui.drag("scatter", *corners, modifiers=Qt.KeyboardModifier.ShiftModifier)
    assert ui.text("marked_count") == "50 rows selected" and scatter.marked.tolist() == setosa
    ui.click("clear_selection")
    assert not ui.shows("rows")
    ui.set("angle", 0)
    ui.drag("histogram", *(ui["histogram"].scale.point(x + side, 1) for side in (-3, 3)))
    assert scatter.marked.tolist() == setosa
    assert [row[0] for row in ui.table("rows")[1:]] == [str(row + 1) for row in setosa]


def test_ticking_features_changes_everything(app):
    ui = app("iris")
    ui.click("page_features")
    assert [row[1] for row in ui.table("loadings")[1:]] == ["1180.2", "960.01", "119.26", "49.160"]
    assert ui.table("loadings")[1][2].lstrip("−") == "0.9473"
    ui.choose("loading_kind", "raw_loadings")
    assert ui.table("loadings")[1][2].lstrip("−") == "2.2012"
    for _, box in ui["feature_tiles"].tiles()[1:3]:
        ui.drag("feature_tiles", box.center())
    click_cell(ui, "loadings", 3, 0, inset=10)
    assert ui.snapshot.dataset.features == ("petal length",) and "1 feature " in ui.text("data_size")
    click_cell(ui, "loadings", 0, 0, inset=10)
    assert "must stay" in ui.text("message")
    ui.click("all_features")
    ui.click("page_explore")
    assert ui.text("eigenvalue_ld1") == "32.192"


def test_a_proposed_subset_keeps_its_honest_accuracy(app):
    ui = app("wine")
    ui.click("page_features")
    ui.choose("subset", "Forward selection")
    words, analysis = ui.text("subset_words"), ui.snapshot.analysis
    assert words.startswith(f"Keeps {len(analysis.features)} of 13: ") and "“flavanoids”" in words
    assert words.endswith(f"{100 * analysis.forward_selection.cross_validation.accuracy:.1f} %.")
    ui.choose("subset", "The best by F")
    ui["subset_count"].setValue(2)
    ui.choose("transform", "Logarithms")
    assert ui.snapshot.analysis.features == ["ln flavanoids", "ln OD280/OD315"]
    header, best, *_, worst = ui.table("loadings")
    assert header[2:4] == ["False discoveries", "Chosen"] and (best[3], worst[3]) == ("100 %", "–")


def test_rows_are_left_out_and_brought_back(app):
    iris = catalog.load("iris")
    X = iris.X.copy()
    X[16, 0] *= 10
    ui = app(X, iris.y)
    ui.click("notice_outliers_1")
    assert ui.snapshot.analysis.n_samples == 149 and not ui.shows("notice_outliers")
    ui.session.change(edits.with_selection(ui.state, np.array([0, 16])))
    ui.click("leave_out")
    assert ui.text("notice_rows-left-out") == "3 rows are left out: “1”, “17”, “18”."
    ui.click("notice_rows-left-out_1")
    assert ui.snapshot.analysis.n_samples == 150


def test_a_feature_that_holds_the_label_is_left_out_in_one_click(app):
    X = np.random.default_rng(0).normal(size=(200, 3))
    ui = app(X, X[:, 1] > 0)
    ui.click("notice_label-in-feature_1")
    assert ui.snapshot.analysis.features == ["x1", "x3"]


def test_the_side_panel_follows_the_page(app):
    ui = app("iris")
    width = ui["pages"].width()
    ui.click("page_features")
    assert not ui.shows("fisher_j") and ui["pages"].width() > width + 250
    ui.click("page_trust")
    assert ui.shows("accuracy_held_out") and not ui.shows("fisher_j")
    ui.click("page_explore")
    assert ui.shows("fisher_j") and ui["pages"].width() == width


def test_noise_fools_nobody(app):
    ui = app(*noise())
    assert ui.shows("notice_overfit")
    ui.click("notice_overfit_1")
    assert ui.state.page == "trust" and ui["held_out_plane"].held_out is not None
    assert ui["shuffle_plot"].shown.p_value > 0.05
    assert np.nanmax(ui["accuracy_by_dimensions"].shown.series[0].values) < 0.5


def test_clicking_the_shrinkage_curve_uses_that_amount(app):
    ui = app("wine")
    ui.click("page_trust")
    chart = ui["accuracy_by_shrinkage"]
    ui.drag("accuracy_by_shrinkage", QPointF(chart.width() - 14, 80))
    assert ui["regularization"].currentData() == "shrinkage" and ui["shrinkage"].value() == 1


def test_pca_before_lda(app):
    ui = app("iris")
    ui.click("pca_first")
    ui.set("pca_components", 1)
    assert ui.text("angle_between") == "PCA and LDA are 0.0° apart." and not ui.shows("eigenvalue_ld2")


def test_side_by_side(app):
    ui = app("iris")
    ui.click("page_compare")
    assert ui["pca_plane"].projection.points.var(axis=1, ddof=1) == pytest.approx(
        [4.228242, 0.242671], rel=1e-4
    )
    assert np.abs(ui["lda_plane"].projection.points[:, 0]) == pytest.approx([8.0618, 0.300421], rel=1e-4)


def test_dragging_a_feature_arrow_turns_the_plane(app):
    ui = app("iris")
    ui.click("feature_arrows")
    center, radius = ui["scatter"].arrow_circle(ui["scatter"].scale)
    ui.drag("scatter", annotations.step(center, ui.snapshot.projection.feature_arrows[2], radius), center)
    assert ui["plane"].currentData() == "free" and ui.snapshot.direction.vector[2] == pytest.approx(
        0, abs=1e-9
    )


def test_the_statistical_tests(app):
    ui = app("iris")
    ui.click("section_tests")
    assert ui.table("wilks_table")[2][:2] == ["Wilks’ Λ", "0.0234"]
    assert "146.66" in ui.table("box_m_table")[0] + ui.table("box_m_table")[1]


def test_rows_without_a_label_are_classified(app):
    iris = catalog.load("iris")
    ui = app(iris.X, [None if row == 0 else iris.classes[c] for row, c in enumerate(iris.y)])
    ui.click("notice_rows-unlabeled_1")
    assert ui.table("unlabeled")[1] == ["1", "setosa", "100.0 %", "98.1 %"]


def test_tables_copy_into_a_spreadsheet_with_names_as_text(app):
    frame = pd.DataFrame({"a": [1.0, 2.5, 4, 7], "b": [2.0, 1.5, 5, 3.5], "kind": ["=1+1", "=1+1", "b", "b"]})
    ui = app(frame, "kind")
    ui.click("section_matrices")
    ui["class_means"].findChild(QAction, "copy_table").trigger()
    assert "'=1+1\t1.75000\t1.75000\n" in QGuiApplication.clipboard().text()
    ui["eigenvalue_table"].findChild(QAction, "copy_table").trigger()
    assert QGuiApplication.clipboard().text().splitlines()[1].endswith("\t100.00%\t100%")


def test_leaving_a_class_out(app):
    ui = app("iris")
    menu = ui["classes"].menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    ui.wait()
    assert (
        ui.text("data_size") == "100 points · 4 features · 2 classes · cross-validated accuracy 97.0 %"
        and ui.snapshot.class_ids == [1, 2]
    )


def test_a_far_stranger_is_counted_instead_of_shrinking_the_cloud(app):
    iris = catalog.load("iris")
    ui = app(np.vstack([iris.X, [[900, 3, 4, 1]]]), [*(iris.classes[c] for c in iris.y), None])
    plot = ui["scatter"]
    assert plot.scale.high[0] - plot.scale.low[0] < 40
    assert "1 point is out of view" in plot.footnotes(plot.scale)
