"""The registry names its builders in strings, which no type checker reads."""

from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.view import build_view
from ldaviz.model.registry import FIGURES, PAGES, SECTIONS, VIEWS


def test_every_view_can_be_built_and_a_plot_knows_its_own_row(app):
    ui = app("iris")
    for name, entry in VIEWS.items():
        if not entry.parts:
            widget = build_view(name, ui.session)
            widget.setParent(ui.window)
            assert not isinstance(widget, Plot) or widget.objectName() == name
    ui.session.refresh()


def test_every_page_opens_with_its_views(app):
    ui = app("iris")
    for name, entry in PAGES.items():
        ui.click(f"page_{name}")
        assert ui.shows(f"{name}_page") and entry.figure in FIGURES
        assert all(ui.shows(view) for _, views in entry.rows for view in views)


def test_a_section_shows_a_readout():
    assert all(VIEWS[name].readout for name in SECTIONS)
