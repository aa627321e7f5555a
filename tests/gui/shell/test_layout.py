"""Nothing is clipped from a small laptop to 4K, in either language."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel

from ldaviz import lessons
from ldaviz.core.fit.method import Subset
from ldaviz.gui.appearance.theme import SIDE_WIDTH, Theme
from ldaviz.gui.plots.canvas.legend import Entry, Legend
from ldaviz.gui.plots.plane_picture import PlanePicture
from ldaviz.gui.presentation.step_guide import LAYOUT_ROUNDS
from ldaviz.gui.widgets.bound import ComboBox
from ldaviz.model.changes import edits
from ldaviz.model.registry import PAGES
from ldaviz.model.state import Plane
from ldaviz.text.i18n import set_language

SMALLEST = (1024, 768)  # with both side panels
LAPTOP = (900, 460)  # a screen of 900 × 500, less the window's frame
SIZES = (LAPTOP, SMALLEST, (1280, 800), (3840, 2160))
LEAST_CLOUD = 100  # the height within a plot's axes
SECTIONS = {"idea", "formula", "matrices", "tests"}


def clipped(ui):
    """The labels, buttons and drop-down lists that do not show all their text."""
    found = [
        box.currentText()
        for box in ui.window.findChildren(ComboBox)
        if box.isVisible() and box.shown_text != box.currentText()
    ]
    for widget in (*ui.window.findChildren(QLabel), *ui.window.findChildren(QAbstractButton)):
        if not widget.isVisible() or not getattr(widget, "full_text", widget.text()):
            continue
        parent, needed = widget.parentWidget(), widget.sizeHint().width()
        if isinstance(widget, QLabel) and widget.wordWrap():
            fits = widget.heightForWidth(widget.width()) <= widget.height()
        else:
            fits = (
                needed <= widget.width() + 1 and getattr(widget, "full_text", widget.text()) == widget.text()
            )
            fits &= widget.fontMetrics().tightBoundingRect(widget.text()).height() <= widget.height()
        while parent is not None and fits:
            fits = widget.mapTo(parent, QPoint(widget.width(), 0)).x() <= parent.width()
            parent = parent.parentWidget()
        if not fits:
            found.append(getattr(widget, "full_text", widget.text()))
    return found


def vowels():
    """Eleven classes with long names, a headline and several notices."""
    rng, y = np.random.default_rng(0), np.arange(110) % 11
    X = rng.normal(size=(110, 6)) + rng.normal(size=(11, 6))[y]
    X[:, 0] *= 1000
    X[:, 5] = 1
    X[3, 2] = np.nan
    frame = pd.DataFrame(X, columns=[f"Formant {j} in hertz" for j in range(6)])
    return frame, [f"Vowel {c} as in heed" for c in y]


def settle(ui):
    ui.wait()
    for _ in range(LAYOUT_ROUNDS):
        QApplication.processEvents()


def faults(ui):
    """What is clipped with the sides as they are, and with each folded one brought back."""
    settle(ui)
    found = clipped(ui)
    found += [
        plot.objectName()
        for plot in ui.window.findChildren(PlanePicture)
        if plot.isVisible() and plot.scale.area.height() < LEAST_CLOUD
    ]
    folded = [side for side in ("controls", "results") if side not in ui.session.layout.folding.open_sides]
    for side in filter(lambda side: ui.shows(f"fold_{side}"), folded):
        ui.click(f"fold_{side}")
        settle(ui)
        found += clipped(ui)
        ui.session.layout.folding.suggest(None)
        ui.session.refresh()
    return found


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["two-clusters", "glyphs", "breast-cancer", "vowels"])
def test_no_page_is_clipped(app, name, language):
    set_language(language)
    ui = app(*(vowels() if name == "vowels" else [name]))
    ui.session.layout.open_sections |= SECTIONS
    scenes = {page: {"page": page} for page, entry in PAGES.items() if entry.shown_if(ui.snapshot)}
    scenes["painting"] = {"page": "explore", "mistakes": True, "tool": "paint"}
    if name != "two-clusters":
        scenes["space"] = {"tool": "turn", "plane": Plane("space", x_axis="LD1")}
        scenes["subset"] = {"page": "features", "subset": Subset("best", 3)}
    found = {}
    for scene, settings in scenes.items():
        ui.session.set(**settings)
        for size in SIZES if name == "vowels" else SIZES[:2]:
            ui.window.resize(*size)
            found[scene, size] = faults(ui)
            assert ui.window.size().toTuple() == size
    assert {where: texts for where, texts in found.items() if texts} == {}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_lesson_or_dialog_is_clipped(app, language):
    set_language(language)
    ui = app(size=LAPTOP)
    ui.window.documents.load(lessons.open_lesson("five-steps"))
    for _ in range(4):
        ui.act("next_step")
        assert faults(ui) == []
    for command in ("keys", "figure"):
        ui.act(command)
        (dialog,) = (each for each in ui.window.findChildren(QDialog) if each.isVisible())
        assert clipped(ui) == [] and dialog.size().boundedTo(QSize(*LAPTOP)) == dialog.size()
        dialog.reject()


def test_the_sides_fold_away_and_come_back(app):
    def shown():
        settle(ui)
        return [name for name in ("standardize", "fisher_j", "brief_j", "fold_controls") if ui.shows(name)]

    ui = app(size=SMALLEST)
    assert shown() == ["standardize", "fisher_j"]
    ui.window.resize(900, 768)
    assert shown() == ["fisher_j", "fold_controls"]
    ui.window.resize(*LAPTOP)
    assert shown() == ["brief_j", "fold_controls"]
    ui.click("turn_lda")
    assert ui.text("brief_j") == "J = 5.5160"
    ui.click("fold_controls")
    assert shown() == ["standardize", "brief_j", "fold_controls"]
    ui.click("fold_results")
    assert shown() == ["fisher_j", "fold_controls"] and ui.text("fisher_j") == "J = 5.5160"
    ui.window.resize(*SMALLEST)
    assert shown() == ["standardize", "fisher_j"]


def test_more_tiles_are_offered_only_when_some_are_out_of_view(app):
    ui = app("wine", size=(1920, 1080))
    ui.act("page_features")
    settle(ui)
    assert len(ui["feature_tiles"].tiles()) == 13 and not ui.shows("next_features")
    ui.window.resize(*LAPTOP)
    settle(ui)
    assert not ui["previous_features"].isEnabled()
    ui.click("next_features")
    assert ui["previous_features"].isEnabled()
    ui.window.resize(1920, 1080)
    settle(ui)
    assert len(ui["feature_tiles"].tiles()) == 13 and not ui.shows("next_features")


def test_long_names_and_thirty_classes_leave_the_plot_its_room(app):
    names = [f"<b>Species</b> & co number {c}, with a long name" for c in range(30)]
    frame = pd.DataFrame(
        np.random.default_rng(0).normal(size=(300, 3)), columns=["w" * 200, "<i>y</i>", "a&b"]
    )
    ui = app(frame, names * 10, size=SMALLEST)
    ui.choose("plane", "features")
    scatter = ui["scatter"]
    assert ui.window.size().toTuple() == SMALLEST and scatter.scale.area.height() > 200
    assert sorted(entry.text for entry, _ in scatter.legend.placed) == sorted(f"…{c}…" for c in range(30))
    assert ui["y_feature"].currentText() == "<i>y</i>"


def test_a_legend_counts_what_it_cannot_show(qapp):
    legend = Legend(Theme(), [Entry(str(c), c) for c in range(256)], 0, 400)
    assert legend.placed[-1][0].text == f"and {257 - len(legend.placed)} more"


def test_tab_follows_the_layout_and_shows_where_it_is(app):
    ui = app("iris")
    ui["standardize"].setFocus()
    for name in ("pca_first", "regularization", "shadows"):
        before = ui[name].grab().toImage()
        ui.key(Qt.Key.Key_Tab)
        assert ui[name].hasFocus() and ui[name].grab().toImage() != before


def test_the_figures_can_be_widened_and_stay_so(app):
    ui = app("iris")
    splitter = ui["side_splitter"]
    assert splitter.sizes()[1] == SIDE_WIDTH
    splitter.moveSplitter(splitter.sizes()[0] - 100, 1)
    ui.act("dark")
    assert ui["side_splitter"].sizes()[1] == SIDE_WIDTH + 100


def test_a_side_that_unfolds_shows_what_changed_while_it_was_folded(app):
    ui = app("glyphs", size=LAPTOP)
    ui.click("fold_controls")
    ui.click("fold_controls")
    ui.session.load(edits.start("iris"))
    ui.wait()
    ui["fold_controls"].click()
    assert ui["dataset"].currentData() == "iris" and not ui.shows("param_flip")
