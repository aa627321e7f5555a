"""Nothing is clipped on the smallest screen, in either language."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from ldaviz.gui.appearance.theme import SIDE_WIDTH, Theme
from ldaviz.gui.plots.canvas.legend import Entry, Legend
from ldaviz.gui.widgets.bound import ComboBox
from ldaviz.text.i18n import set_language

SMALLEST = (1024, 768)  # with both side panels
LAPTOP = (900, 460)  # a screen of 900 × 500, less the window's frame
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


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", ["two-clusters", "blobs", "glyphs", "breast-cancer"])
def test_no_text_is_clipped(app, name, language):
    set_language(language)
    ui = app(name, size=SMALLEST)
    ui.session.layout.open_sections |= {"idea", "formula", "matrices", "tests"}
    for page in ("explore", "features", "classification"):
        ui.session.set(page=page, mistakes=True, tool="paint")
        ui.wait()
        ui.qtbot.wait(20)
        assert ui.window.size().toTuple() == SMALLEST and clipped(ui) == []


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
