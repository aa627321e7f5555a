from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLabel, QScrollArea, QTableView

from ldaviz import lessons
from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.plots.plane_picture import PlanePicture
from ldaviz.gui.widgets.prose import Prose, height_of
from ldaviz.lessons import lesson
from ldaviz.model.state import LessonPlace

Key = Qt.Key
SMALL = (1024, 768)


def words(window):
    return window["lesson_text"].text().replace("\N{NO-BREAK SPACE}", " ")


def started(app, name, step=1, presenting=False, size=SMALL):
    window = app(name, size=size)
    window.session.animator.glide_speed = 1000
    window.session.load(lessons.open_lesson(name, step))
    window.window.show_slides(presenting)
    window.wait()
    return window


def in_sight(widget):
    """Whether no parent cuts it off above or below."""
    parent = widget
    while (parent := parent.parentWidget()) is not None:
        if not 0 <= widget.mapTo(parent, QPoint()).y() <= parent.height() - widget.height():
            return False
    return True


def test_lessons_can_name_all_that_the_window_has():
    assert set(lesson.CONTROLS) == set(CONTROLS)


def check_the_picture_comes_first(window):
    """It has half the screen, and what it must show reaches across it one way or the other."""
    subject, screen, where = window["slide_body"].subject, window.window.size(), window.state.lesson
    assert subject.width() * subject.height() >= 0.5 * screen.width() * screen.height(), where
    for plot in filter(PlanePicture.isVisible, subject.findChildren(PlanePicture)):
        pixels, area = plot.scale.pixels(np.hstack(plot.extent())), plot.scale.area
        least = 0.5 if plot.zoomed else 0.8  # a step may leave room for its cloud to grow
        assert least < (np.ptp(pixels, axis=1) / area.size().toTuple()).max() <= 1, where


@pytest.mark.parametrize(("language", "size"), [("en", SMALL), ("zh", SMALL), ("en", (1920, 1080))])
def test_a_clicker_gets_through_every_step_and_each_fills_the_screen(app, language, size):
    window = started(app, "best-angle", presenting=True, size=size)
    window.window.set_language(language)
    window.wait()
    for name in lessons.names():
        for index, step in enumerate(lessons.lesson_at(LessonPlace(name)).steps):
            where = window.state.lesson
            assert where == LessonPlace(name, index) and window.session.messages.current is None
            assert words(window).startswith(step.title.versions[language])
            assert not set(words(window)) & set("{}…–"), where
            assert window.window.size().toTuple() == window.window.centralWidget().size().toTuple() == size
            for widget in window.window.findChildren(QScrollArea) + window.window.findChildren(QTableView):
                bars = (widget.verticalScrollBar(), widget.horizontalScrollBar())
                assert not widget.isVisible() or [bar.maximum() for bar in bars] == [0, 0], where
            for prose in filter(Prose.isVisible, window.window.findChildren(Prose)):
                assert height_of(window.session.theme, prose.paragraphs, prose.width()) <= prose.height(), (
                    where
                )
            for control in step.controls:
                assert window.shows(control) or window.shows(f"param_{control}"), (where, control)
            check_the_picture_comes_first(window)
            for _ in range(len(step.plays) + 1):
                window.key(Key.Key_PageDown)
    assert replace(window.state.lesson, played=0) == where and not window["next_step"].isEnabled()


def test_outside_a_presentation_each_step_s_controls_and_readouts_come_into_sight(app):
    window, missed = started(app, "best-angle"), []
    for name in lessons.names():
        for index, step in enumerate(lessons.lesson_at(LessonPlace(name)).steps):
            for wanted in (*step.controls, *step.readouts):
                known = (
                    f"param_{wanted}",
                    {"classification": "accuracy", "tests": "section_tests"}.get(wanted, wanted),
                )
                if not any(window.shows(each) and in_sight(window[each]) for each in known):
                    missed.append((name, index + 1, wanted))
            for _ in range(len(step.plays) + 1):
                window.key(Key.Key_PageDown)
    assert not missed, str(missed)
    window.click("leave_lesson")
    assert not window.shows("lesson_card") and window.session.layout.open_sections == {"pictures"}


def test_the_prose_follows_a_drag_and_the_card_holds_still(app):
    window = started(app, "best-angle", 2)
    scatter = window["scatter"]
    window.drag("scatter", scatter.handle(), scatter.scale.point(3, -3))
    angle = window.state.angle
    window.session.set(lesson=replace(window.state.lesson, played=1))
    window.click("next_step")
    card, before = QRect(window["lesson_card"].geometry()), words(window)
    assert window.state.angle == angle and f"is {abs(angle + 47):.1f}° from it" in before
    window.drag("scatter", scatter.handle(), scatter.scale.point(3, 1))
    assert words(window) != before and f"{window.snapshot.direction.degrees_from_best:.1f}°" in words(window)
    assert window["lesson_card"].geometry() == card
    window.act("undo")
    window.act("undo")
    assert window.text("lesson_progress").strip() == "2 / 9"


def test_a_costly_value_waits_for_the_worker(app):
    window = started(app, "pca-vs-lda", 5)
    window["param_per_class"].setValue(2000)
    assert "In the plane … match" in words(window)
    window.wait()
    assert f"{100 * window.snapshot.analysis.nearest_neighbor.all_features:.1f} % match" in words(window)


def test_a_choice_is_marked_and_explained(app):
    window = started(app, "five-steps", 10)
    window.click("choice_1")
    assert [window[f"choice_{k}"].accessibleName()[0] for k in (1, 2, 3)] == ["✗", "②", "✓"]
    assert (
        "λ₁ is still 32.272" in words(window)
        and window.state.method.standardize
        and not window.shows("choice_4")
    )
    window.click("choice_2")
    assert [window[f"choice_{k}"].isChecked() for k in (1, 2, 3)] == [False, False, True]


def test_an_own_lesson_is_text_and_can_end_with_a_reveal(app, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'title = "<b>Mine</b>"\ndataset = "iris"\n[[step]]\ntitle = "<i>A & B</i> 😀"\n'
        f'text = "{"Long words. " * 50}"\nanswer = "It is {{lambda1}}."\nplots = ["j_by_size"]\n',
        "utf-8",
    )
    window = app(path, size=SMALL)
    assert words(window).startswith("<i>A & B</i> 😀\n") and window["lesson_card"].height() < 300
    assert window.window.findChild(QLabel, "lesson_title").textFormat() == Qt.TextFormat.PlainText
    assert "needs generated data" in window["j_by_size"].shown
    window.click("choice_1")
    assert words(window).endswith("It is 32.192.") and not window.shows("choice_1")


@pytest.mark.parametrize("presenting", [False, True])
def test_a_damaged_place_gives_a_message(app, presenting):
    window = started(app, "units", presenting=presenting)
    for place, reason in [
        (LessonPlace("gone"), "There is no lesson “gone”"),
        (LessonPlace("units", 40), "has no step 41"),
        (LessonPlace("mine", 0, "= ="), "not valid TOML"),
    ]:
        window.session.load(replace(window.state, lesson=place))
        window.key(Key.Key_PageDown)
        assert reason in words(window) and reason in window.text("message") and window.shows("scatter")
    window.click("leave_lesson")
    assert window.state.lesson is None


def test_a_step_survives_editing_its_points(app):
    window = started(app, "best-angle", 4, presenting=True)
    window.key(Key.Key_E)
    scatter = window["scatter"]
    center = scatter.scale.point(*window.snapshot.projection.means[0])
    window.drag("scatter", center, center + QPoint(30, 0))
    assert window.state.is_drawing and "10.0°" not in words(window)
    window.key(Key.Key_PageDown)
    window.key(Key.Key_PageDown)
    assert window.state.within_spokes == 1 and not window.state.is_drawing


def test_a_hidden_line_cannot_be_grabbed(app):
    window = started(app, "how-many", 7, presenting=True)
    scatter = window["scatter"]
    window.drag("scatter", scatter.handle(), scatter.handle() + QPoint(0, 60))
    assert window.state.angle == 0


def test_a_click_on_the_curve_takes_its_training_size(app):
    window = started(app, "small-samples", 7, presenting=True)
    chart = window["accuracy_by_size"]
    assert [series.name for series in chart.shown.series] == ["No remedy", "With the remedy"]
    window.drag("accuracy_by_size", QPoint(chart.width() - 20, 90))
    assert window.snapshot.analysis.n_samples == 240


def test_an_experiment_leaves_the_picture_in_its_place_and_the_board_follows(app):
    window = started(app, "units", 2, presenting=True)
    place = QRect(window["slide_body"].subject.geometry())
    before = window["board"].shown[0].values
    window.key(Key.Key_PageDown)
    window.wait()
    assert window["slide_body"].subject.geometry() == place
    assert window["board"].shown[0].values / before == pytest.approx([1] * 25 + [0.1 / 40])


def test_a_new_unit_moves_nothing_in_ldas_plane(app):
    window = started(app, "units", 4, presenting=True)
    before = window["lda_plane"].projection.points
    window["param_ink_unit"].setValue(40)
    window.wait()
    assert window["pca_plane"].projection.radius > 100
    assert np.abs(window["lda_plane"].projection.points - before).max() < 1e-3


def test_best_angle_headlines_one_j_outside_a_presentation_too(app):
    window = started(app, "best-angle", 4, size=(1366, 768))
    assert window.text("fisher_j") == f"J = {window['formula'].number}" == "J = 74.000"
    assert window.text("textbook_j").endswith("37.000")


def test_the_board_keeps_a_hidden_answer(app):
    window = started(app, "five-steps", 10, presenting=True)
    assert len(window["board"].shown) == 2
    window.key(Key.Key_R)
    assert [each.caption for each in window["board"].shown] == ["Each feature’s spread"]


def test_a_section_that_a_step_opened_can_be_closed_and_is_not_remembered(app, tmp_path):
    path, step = tmp_path / "mine.toml", '[[step]]\ntitle = "A"\ntext = "B"\nreadouts = ["means"]\n'
    path.write_text(f'title = "Mine"\ndataset = "iris"\n{step}{step}', "utf-8")
    window = app(path, size=SMALL)
    assert window.shows("matrices") and "matrices" not in window.session.layout.open_sections
    window.click("section_matrices")
    assert not window.shows("matrices")
    window.click("next_step")
    assert window.shows("matrices")
