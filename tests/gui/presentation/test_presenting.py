import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea

from ldaviz import lessons
from ldaviz.data.built_in.catalog import CATALOG
from ldaviz.gui.appearance.theme import DARK, LIGHT
from ldaviz.model.changes import edits

Key, Modifier = Qt.Key, Qt.KeyboardModifier
SMALL = (1024, 768)

# The offscreen platform has no window manager for menus and dialogs.
pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)


def on_stage(app, source):
    window = app(source, size=SMALL)
    window.session.animator.glide_speed = 1000
    window.window.show_slides(True)
    window.wait()
    return window


def test_the_keys_of_a_lecture(app):
    window = app("best-angle")
    window.session.animator.glide_speed = 1000
    window.key(Key.Key_F5)
    assert window.window.isFullScreen() and window.shows("slide_strip") and not window.shows("dataset")
    window.key(Key.Key_PageDown)
    window.key(Key.Key_Left)
    assert (window.state.lesson.step, window.state.angle) == (1, 101)
    window.key(Key.Key_PageUp)
    assert window.state.lesson.step == 0
    window.key(Key.Key_B)
    assert window.window.grab().toImage().pixelColor(200, 30) == QColor("black")
    window.key(Key.Key_Escape)
    assert window.session.presenting and not window.shows("blank")
    window.key(Key.Key_Escape)
    assert not window.window.isFullScreen() and window.shows("dataset") and window.shows("lesson_card")
    window.key(Key.Key_Question)
    assert window.shows("keys_dialog")


def test_the_clicker_works_from_inside_a_control(app):
    window = on_stage(app, "units")
    window.session.load(lessons.open_lesson("best-angle", 4))
    window["param_turn"].setFocus()
    window.key(Key.Key_PageDown)
    window.key(Key.Key_B)
    assert window.state.lesson.step == 4 and window.shows("blank")


def test_every_type_size_fits_the_smallest_screen(app):
    window = on_stage(app, "bands")
    usual = window.session.theme.scale
    window.click("slide_smaller")
    assert window.session.theme.scale < usual
    for _ in range(5):
        window.key(Key.Key_Plus, Modifier.ControlModifier)
    assert window.session.theme.scale > 1.15 * usual
    for state in (
        edits.start("iris"),
        *(lessons.open_lesson(*at) for at in (("five-steps", 3), ("best-angle", 8))),
    ):
        window.session.load(state)
        window.wait()
        assert window.window.size().toTuple() == SMALL
        assert min(window["scatter"].size().toTuple()) > 300
        for button in window["slide_strip"].findChildren(QPushButton):
            assert not button.isVisible() or button.width() >= button.sizeHint().width()


def test_the_strip_lists_the_keys_and_leaves(app):
    window = on_stage(app, "bands")
    window.click("slide_keys")
    assert window.shows("keys_dialog")
    window["keys_dialog"].close()
    window.click("slide_present")
    assert not window.session.presenting


def test_without_a_lesson_each_data_set_has_its_sliders_and_needs_no_scrolling(app):
    window = on_stage(app, "bands")
    for name, entry in CATALOG.items():
        window.session.load(edits.start(name))
        window.wait()
        assert all(window.shows(f"param_{each.key}") for each in entry.parameters if each.key != "seed")
        assert window.shows("fisher_j") and window.shows("whiten") and window.window.size().toTuple() == SMALL
        areas = [area for area in window.window.findChildren(QScrollArea) if area.isVisible()]
        assert [area.verticalScrollBar().maximum() for area in areas] == [0], name


def test_lessons_data_and_pages_are_chosen_from_the_keyboard(app, qtbot):
    window = on_stage(app, "bands")

    def choose(letter, downs):
        QTest.keyClick(window.window, letter, Modifier.AltModifier)
        chosen = []

        def press():
            if menu := QApplication.activePopupWidget():
                for key in [Key.Key_Down] * downs + [Key.Key_Return]:
                    QTest.keyClick(menu, key)
                chosen.append(menu)

        timer = QTimer(interval=10, timeout=press)  # an open menu runs its own event loop
        timer.start()
        qtbot.waitUntil(lambda: bool(chosen))
        timer.stop()
        window.wait()

    choose(Key.Key_L, 2)
    assert window.state.lesson.name == "five-steps"
    choose(Key.Key_D, 3)
    assert (window.state.source.name, window.state.lesson) == ("crossed", None)
    choose(Key.Key_P, 2)
    assert window.state.page == "features"


def contrast(*colors):
    """As WCAG 2 defines it."""

    def luminance(color):
        channels = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(color).getRgbF()[:3]
        ]
        return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]

    dark, light = sorted(map(luminance, colors))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("colors", [LIGHT, DARK], ids=["light", "dark"])
def test_text_stands_out_from_every_surface(colors):
    assert contrast("black", "white") == pytest.approx(21)
    pairs = [
        (text, ground)
        for text in ("ink", "muted", "lda", "pca", "alert")
        for ground in ("paper", "panel", "notice")
    ]
    # Selected, pressed and hovered things, and a button that is down.
    pairs += [("ink", "track"), ("ink", "rule"), ("paper", "ink")]
    assert [pair for pair in pairs if contrast(*(getattr(colors, name) for name in pair)) < 4.5] == []


def test_a_clicker_starts_the_course_at_its_second_press(app):
    window = on_stage(app, "iris")
    window.key(Key.Key_PageDown)
    assert window.state.lesson is None and "PageDown again" in window.text("message")
    window.key(Key.Key_PageDown)
    assert (window.state.lesson.name, window.state.lesson.step) == ("best-angle", 0)


def test_a_choice_is_made_by_its_number(app):
    window = on_stage(app, "iris")
    window.session.load(lessons.open_lesson("best-angle", 7))
    window.wait()
    window.key(Key.Key_3)
    window.qtbot.waitUntil(lambda: window["choice_3"].accessibleName().startswith("✗"))
