import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage

from ldaviz.gui.appearance.theme import LIGHT

Key = Qt.Key
TOP = 'title = "Mine"\ndataset = "two-clusters"\n'
STEP = '[[step]]\ntitle = "One"\ntext = "J is {j}."\nplots = ["scatter"]\n'


@pytest.fixture
def slide(app, tmp_path):
    def show(text, size=(1024, 768)):
        (path := tmp_path / "mine.toml").write_text(text, "utf-8")
        window = app(path, size=size)
        window.session.animator.glide_speed = 1000
        window.window.show_slides(True)
        window.wait()
        return window

    return show


def count(widget, color):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == QColor(color).rgb()).sum())


def test_a_clicker_plays_each_experiment_before_it_advances_and_page_up_returns(slide):
    window = slide(TOP + STEP + 'play = [{ width = 5 }, "sweep"]\n' + STEP)
    start = window.state
    window.key(Key.Key_PageDown)
    assert (window.state.lesson.step, dict(window.state.source.values)["width"]) == (0, 5)
    window.key(Key.Key_PageUp)
    assert window.state == start
    for _ in range(2):
        window.key(Key.Key_PageDown)
    window.qtbot.waitUntil(lambda: window.state.angle != start.angle)
    window.key(Key.Key_PageDown)
    assert window.state.lesson.step == 1 and not window.session.animator.sweeping


def test_an_experiment_glides_through_true_fits(slide):
    window = slide(TOP + STEP + 'play = { width = 5 }\ncontrols = ["width"]\nseconds = 0.4\n')
    window.session.animator.glide_speed, seen = 1, {}

    def note():
        seen[dict(window.snapshot.state.source.values)["width"]] = window.snapshot.analysis.lda.eigenvalues[0]

    window.session.refreshed.connect(note)
    window.key(Key.Key_PageDown)
    assert list(seen) == sorted(seen) and len(seen) > 2 and (min(seen), max(seen)) == (1, 5)
    assert list(seen.values()) == sorted(seen.values(), reverse=True) and window["param_width"].value() == 5


def test_a_formula_and_words_take_their_concepts_colors_and_the_number_is_live(slide):
    step = STEP.replace("J is", "{within:<b>Wide</b>} is")
    window = slide(TOP + step + "formula = 'J = \\frac{\\between{B}}{\\within{W}}'\nnumber = \"j\"\n")
    assert "<b>Wide</b> is 2.84." in window["lesson_text"].text()
    assert count(window["lesson_text"], LIGHT.within) > 50 > count(window["lesson_text"], LIGHT.between)
    formula = window["formula"]
    assert min(count(formula, LIGHT.between), count(formula, LIGHT.within)) > 50 and formula.number == "2.84"
    window.key(Key.Key_L)
    assert formula.number == "120"


def test_a_step_chooses_its_rows_and_marks(slide):
    readouts = 'readouts = ["comparison"]\n'
    window = slide(TOP + STEP + readouts + STEP + readouts + 'rows.comparison = ["j"]\nshow = ["ticks"]\n')
    assert window.shows("variance_lda") and window["scatter"].scale.area.left() == 0
    window.key(Key.Key_PageDown)
    assert window.text("j_pca") == "9.08" and not window.shows("variance_lda")
    assert window["scatter"].scale.area.left() > 0


@pytest.mark.parametrize(("dataset", "is_below"), [("bands", True), ("two-clusters", False)])
def test_a_flat_cloud_gets_the_whole_width_and_a_round_one_the_whole_height(slide, dataset, is_below):
    step = STEP.replace('"scatter"', '"scatter", "histogram"') + "set = { shadows = false }\n"
    window = slide(TOP.replace("two-clusters", dataset) + step, size=(1600, 900))
    body, scatter = window["slide_body"], window["scatter"]
    assert (scatter.width() == body.width(), scatter.height() == body.height()) == (is_below, not is_below)


def test_the_histogram_does_not_mirror_the_plot(app):
    window = app("two-clusters")
    for angle in (-47, 133, 30, -150):
        window.set("angle", angle)
        direction = window.snapshot.direction
        feet = window["scatter"].scale.pixels(np.outer(direction.unit, direction.means))[0]
        bars = window["histogram"].scale.pixels([direction.means, [0, 0]])[0]
        assert feet.argsort().tolist() == bars.argsort().tolist()


@pytest.mark.parametrize("dataset", ["bands", "iris", "wine", "crossed"])
def test_no_label_hides_a_point_and_no_ellipse_is_clipped(app, dataset):
    scatter = app(dataset)["scatter"]
    scatter.grab()
    names = scatter.labels.placed
    assert names and not any(scatter.labels.covered(box) for box, *_ in names)
    means, reach = scatter.projection.means, np.linalg.norm(scatter.projection.ellipses, axis=2)
    corners = scatter.scale.pixels(np.vstack([means - reach, means + reach]).T)
    assert all(scatter.scale.area.contains(x, y) for x, y in corners.T)


def test_j_stays_in_view_when_a_section_opens(app, qtbot):
    window = app("iris", size=(1024, 680))
    place = window["fisher_j"].mapTo(window.window, QPoint())
    window.click("section_matrices")
    qtbot.waitUntil(lambda: not window["matrices"].visibleRegion().isEmpty())
    assert window["fisher_j"].mapTo(window.window, QPoint()) == place
