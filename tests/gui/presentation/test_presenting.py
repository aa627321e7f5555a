import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea

from ldaviz import lessons
from ldaviz.data.built_in.catalog import CATALOG
from ldaviz.gui.appearance.theme import DARK, LIGHT
from ldaviz.gui.presentation import strip
from ldaviz.model.changes import edits
from ldaviz.model.registry import PAGES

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
    assert (window.state.lesson.played, window.state.angle) == (1, 26)
    window.key(Key.Key_PageUp)
    assert window.state.lesson.played == 0
    window.key(Key.Key_B)
    assert window.window.grab().toImage().pixelColor(200, 30) == QColor("black")
    window.key(Key.Key_Escape)
    assert window.session.presenting and not window.shows("blank")
    window.key(Key.Key_Escape)
    assert (
        not window.window.isFullScreen() and not window.shows("slide_strip") and window.shows("lesson_card")
    )
    window.key(Key.Key_Question)
    assert window.shows("keys_dialog")


def test_the_clicker_works_from_inside_a_control(app):
    window = on_stage(app, "units")
    window.session.load(lessons.open_lesson("units", 2))
    window["param_ink_unit"].setFocus()
    window.key(Key.Key_PageDown)
    window.key(Key.Key_B)
    assert window.state.lesson.played == 1 and window.shows("blank")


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
        *(lessons.open_lesson(*at) for at in (("five-steps", 3), ("best-angle", 9))),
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


def test_without_a_lesson_no_data_set_needs_scrolling(app):
    window = on_stage(app, "bands")
    for name in CATALOG:
        window.session.load(edits.start(name))
        window.wait()
        assert window.shows("fisher_j") and window.window.size().toTuple() == SMALL
        areas = [area for area in window.window.findChildren(QScrollArea) if area.isVisible()]
        assert [area.verticalScrollBar().maximum() for area in areas] == [0], name


def test_the_drawer_offers_the_controls_that_a_step_does_not(app):
    window = on_stage(app, "best-angle")
    assert not window.shows("param_sep")
    window.click("slide_controls")
    assert all(map(window.shows, ("param_sep", "standardize", "classifier", "regions", "whiten")))
    window.set("param_sep", 2)
    assert dict(window.state.source.values)["sep"] == 2 and window.state.lesson is not None
    window.click("close_drawer")
    assert not window.shows("drawer")


def test_the_strip_is_out_of_sight_until_the_pointer_comes(app, qtbot, monkeypatch):
    monkeypatch.setattr(strip, "GREETING_MS", 1)
    window = on_stage(app, "bands")

    def top():
        return window["lessons"].mapTo(window.window, QPoint()).y()

    qtbot.waitUntil(lambda: top() >= SMALL[1])
    QApplication.sendEvent(window["slide_strip"], QEnterEvent(QPointF(), QPointF(), QPointF()))
    assert top() + window["lessons"].height() < SMALL[1]


def test_an_excursion_leads_back_to_the_lesson_as_it_was_left(app):
    window = on_stage(app, "best-angle")
    window.key(Key.Key_Left)
    left = window.state
    for name in ("iris", "wine"):
        window.session.requested.emit(edits.start(name))
        window.wait()
    window.click("back_to_lesson")
    assert window.state == left and not window.shows("back_to_lesson")
    window.click("leave_lesson")
    window.session.requested.emit(edits.start("iris"))
    window.wait()
    assert not window.shows("back_to_lesson")


def test_the_offer_of_a_lesson_does_not_outlive_an_undo(app):
    window = on_stage(app, "best-angle")
    window.click("leave_lesson")
    window.key(Key.Key_PageDown)
    assert "No lesson is open" in window.text("message")
    window.act("undo")
    assert window.state.lesson is not None and not window.shows("message")


def test_lessons_data_and_pages_are_chosen_from_the_keyboard(app, qtbot):
    window = on_stage(app, "bands")

    def choose(letter, downs):
        QTest.keyClick(window.window, letter, Modifier.AltModifier)
        qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
        menu = QApplication.activePopupWidget()
        for key in [Key.Key_Down] * downs + [Key.Key_Return]:
            QTest.keyClick(menu, key)
        window.window.activateWindow()  # as a window manager would
        window.wait()

    choose(Key.Key_L, 2)
    assert window.state.lesson.name == lessons.names()[2]
    choose(Key.Key_D, list(CATALOG).index("crossed"))
    assert (window.state.source.name, window.state.lesson) == ("crossed", None)
    choose(Key.Key_P, list(PAGES).index("features"))
    assert window.state.page == "features"
    assert not any(window[name].isDown() for name in ("lessons", "slide_data", "slide_page"))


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
    window.session.load(lessons.open_lesson("best-angle", 8))
    window.wait()
    window.key(Key.Key_3)
    window.qtbot.waitUntil(lambda: window["choice_3"].accessibleName().startswith("✗"))
