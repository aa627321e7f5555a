import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from ldaviz import cli
from ldaviz.gui.plots.canvas.ticks import mirrored_ticks
from ldaviz.model.changes import edits
from ldaviz.model.changes.settings import with_settings


@pytest.fixture
def ui(app):
    ui = app("iris")
    ui.choose("plane", "LD")
    return ui


def test_the_plane_list_leads_into_space_and_out_again(ui):
    assert ui.shows("space") and not ui.shows("scatter") and ui.shows("histogram")
    ui.choose("y_axis", "LD1")
    assert ui.snapshot.wall.space.axes.names[:2] == ("LD2", "LD1")
    ui.choose("plane", "pca")
    assert ui.shows("scatter") and not ui.shows("space")
    assert ui["scatter"].projection.axes.titles == ("PC1", "PC2")


def test_a_drag_turns_the_cloud_without_rescaling_and_undoes_as_one(ui):
    plot, start = ui["space"], QPointF(30, 60)
    before = plot.view.value.copy()
    ui.drag("space", start, start + QPointF(50, 0), start + QPointF(100, 25), release=False)
    assert (ui.state.azimuth, ui.state.elevation) == pytest.approx((-15, 32))
    assert np.array_equal(plot.view.value, before)
    plot.release()
    ui.act("undo")
    assert (ui.state.azimuth, ui.state.elevation) == (25, 22) and ui.shows("space")


def test_keys_turn_the_cloud_and_with_alt_the_wall(ui):
    ui.key(Qt.Key.Key_Right)
    ui.key(Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert (ui.state.azimuth, ui.state.wall_tilt, ui.state.angle) == (22, 3, 50)


def test_the_corner_tilts_the_wall_and_the_handle_turns_the_direction(ui):
    plot = ui["space"]
    goal = plot.eye.point(plot.wall.lifted(np.array([[-2.0], [2.0]]))[:, 0])
    ui.drag("space", plot.eye.point(plot.line_ends()[:, 1]), goal)
    assert ui.state.angle == pytest.approx(135, abs=3)
    ui.drag("space", plot.grip(), plot.grip() - QPointF(0, 80))
    assert ui.snapshot.wall.share_of_best < 1 and ui.state.azimuth == 25


def test_a_click_selects_the_row_under_the_pointer(ui):
    plot = ui["space"]
    ui.drag("space", plot.eye.point(plot.wall.space.points[:, 118].astype(float)))
    assert ui.state.selection.array.tolist() == [118]


@pytest.mark.parametrize("suffix", [".svg", ".pdf", ".png"])
def test_the_default_figure_is_the_cloud(qapp, tmp_path, suffix):
    path = tmp_path / f"cloud{suffix}"
    assert cli.main(["render", "rods", "--set", "plane=space", "--set", "wall=lda", "-o", str(path)]) == 0
    assert path.stat().st_size > 5000
    if suffix == ".svg":
        text = path.read_text(encoding="utf-8")
        assert "The best wall" in text and "100 % of the best" in text.replace("\u202f", " ").replace(
            "\xa0", " "
        )
        assert text.count("<path") >= 2 * 270  # each point, and its shadow


def test_hiding_the_answer_leaves_the_discriminants_but_not_space(ui):
    ui.act("reveal")
    assert ui.snapshot.wall.space.axes.names == ("PC1", "PC2", "PC3")


def test_a_mirrored_axis_keeps_its_name_and_runs_its_numbers_backward():
    assert mirrored_ticks(-1, 4.5, 3) == [(0, "0"), (2, "−2"), (4, "−4")]


def test_ldas_arrow_keeps_its_side_through_a_lesson(app):
    ui = app("two-clusters")
    sides = []
    for settings in ({"angle": 130, "answer": "revealed"}, {"turn_to": "centers"}, {"angle": -60}):
        ui.window.session.load(with_settings(edits.start("two-clusters"), settings))
        ui.wait()
        ui["scatter"].grab()
        sides.append(np.sign(ui["scatter"]._arrow_sides["LDA"]).tolist())
    assert sides == [[1, -1]] * 3
