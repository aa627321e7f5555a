import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

import ldaviz
from ldaviz import sources
from ldaviz.export import workspace
from ldaviz.export.snippet import as_python
from ldaviz.model.changes import edits
from ldaviz.model.class_styles import ClassStyle
from ldaviz.model.derive.snapshot import derive, source_of
from ldaviz.model.state import BuiltIn, State
from tests.gui.answers import pick

STYLES = (ClassStyle(2, "Last"), ClassStyle(0), ClassStyle(1, "Middle", "#123456"))


def rename(ui, place, text):
    (box := ui[f"class_name_{place}"]).selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)
    ui.wait()


def has_color(widget, color):
    image = widget.grab().toImage()
    return bool((np.frombuffer(image.constBits(), np.uint32) == QColor(color).rgb()).any())


def test_a_click_on_the_legend_restyles_the_window_and_its_exports(app, tmp_path):
    ui = app("iris")
    first = ui.state
    ui.drag("scatter", ui["scatter"].legend.placed[1][1].center())
    rename(ui, 1, "Iris & co")
    assert ui["class_name_2"].selectedText() == "virginica"
    rename(ui, 0, "virginica")
    assert "cannot share" in ui.text("class_problem") and ui.text("class_name_0") == "setosa"
    ui.click("class_up_1")
    ui.click("class_color_0")
    ui["class_color_dialog"].setCurrentColor(QColor("#123456"))
    ui["class_color_dialog"].accept()
    ui.click("close_classes")
    assert ui.snapshot.dataset.classes == ("Iris & co", "setosa", "virginica")
    assert has_color(ui["scatter"], "#123456") and has_color(ui["histogram"], "#123456")

    ui.act("figure")
    ui.choose("format", ".svg")
    ui.choose("figure", "paper")
    ui.click("save_figure")
    pick(ui, tmp_path / "f.svg")
    svg = (tmp_path / "f.svg").read_text(encoding="utf-8")
    assert svg.index("Iris &amp; co") < svg.index("setosa") and "#123456" in svg
    workspace.save(ui.state, tmp_path / "w.ldaviz")
    assert workspace.load(tmp_path / "w.ldaviz").class_styles == ui.state.class_styles
    for _ in range(3):
        ui.act("undo")
    assert ui.state == first and not has_color(ui["scatter"], "#123456")


@pytest.mark.parametrize("hidden", [frozenset(), frozenset({0})])
def test_no_result_changes_with_the_styles(hidden):
    state = edits.start("blobs", {"classes": 3, "per_class": 41, "features": 4, "spread": 3})
    state = state.updated(priors=(0.2, 0.3, 0.5), classifier="qda", pca_components=3, hidden_classes=hidden)
    plain, styled = derive(state), derive(state.updated(class_styles=STYLES))
    assert styled.class_ids == [c for c in (2, 0, 1) if c not in hidden]
    places = [plain.class_ids.index(c) for c in styled.class_ids]
    before, after = plain.analysis, styled.analysis
    assert np.allclose(after.priors, before.priors[places])
    assert np.allclose(after.lda.coefficients, before.lda.coefficients)
    assert after.cross_validation.method == "10-fold"
    assert np.allclose(after.cross_validation.posteriors, before.cross_validation.posteriors[:, places])


def test_new_rows_and_the_snippet_keep_the_names_of_the_table(tmp_path):
    iris = ldaviz.load("iris")
    path, new = tmp_path / "t.csv", tmp_path / "new.csv"
    for file, X in ((path, iris.X), (new, iris.X + 0.01)):
        rows = (",".join([*map(str, x), iris.classes[c]]) for x, c in zip(X, iris.y, strict=True))
        file.write_text("\n".join(["a,b,c,d,kind", *rows]))
    state = sources.open_source(path).updated(class_styles=STYLES, priors=(0.2, 0.3, 0.5))
    analysis = derive(sources.with_new_rows(state, source_of(state), new)[0]).analysis
    assert list(analysis.classes) == ["Last", "setosa", "Middle"] and analysis.test.accuracy > 0.95
    exec(as_python(state, source_of(state)), names := {})
    assert names["result"].priors.tolist() == pytest.approx([0.2, 0.3, 0.5])
    assert list(names["result"].classes) == list(iris.classes)


def test_other_classes_drop_the_styles():
    state = State(BuiltIn("blobs", edits.start("blobs", {"classes": 3}).source.values), class_styles=STYLES)
    assert edits.with_values(state, {"classes": 2}).class_styles == ()
    assert edits.with_values(state, {"seed": 5}).class_styles == STYLES
