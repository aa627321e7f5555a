import csv
import runpy
import threading

import numpy as np
import openpyxl
import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ldaviz.core.support.lazy import lazy
from ldaviz.gui.export import figures
from ldaviz.model.results.analysis import Analysis
from tests.gui.answers import TABLE, Answer, answer, open_file, pick
from tests.gui.driver import LEFT


def export(ui, path, figure=None, size=None, wait=True):
    ui.act("figure")
    ui.choose("format", path.suffix)
    if figure:
        ui.choose("figure", figure)
    for name, value in zip(("figure_width", "figure_height"), size or (), strict=False):
        ui[name].setValue(value)
    ui.click("save_figure")
    pick(ui, path, wait)
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_png_has_the_chosen_size_and_shows_the_zoomed_view(app, folder):
    ui = app("bands")
    whole = Image.open(export(ui, folder / "a.png", "scatter", (900, 500)))
    assert whole.size == (900, 500) and ui.text("message") == "Saved a.png."
    assert "out of view" not in export(ui, folder / "a.svg", "scatter").read_text(encoding="utf-8")
    ui.window.zoom(4)
    assert "out of view" in export(ui, folder / "b.svg", "scatter").read_text(encoding="utf-8")


def test_costly_values_are_computed_off_the_window_thread_before_drawing(app, folder, monkeypatch):
    threads, compute = [], Analysis.shuffle_test.compute

    def shuffle_test(analysis):
        threads.append(threading.current_thread())
        return compute(analysis)

    monkeypatch.setattr(Analysis, "shuffle_test", lazy(shuffle_test))
    text = export(app("wine"), folder / "a.svg", "shuffle").read_text(encoding="utf-8")
    assert "199 shuffles" in text and threads and threading.main_thread() not in threads


def test_the_clipboard_gets_the_figure_and_no_widget_is_left(app):
    ui = app("iris")
    before = len(QApplication.allWidgets())
    ui.act("copy_figure")
    assert QApplication.clipboard().image().size().toTuple() == (1600, 1280)
    ui.session.messages.tell(None)
    ui.qtbot.waitUntil(lambda: len(QApplication.allWidgets()) <= before)


def test_a_gif_is_drawn_beside_the_window(app, folder):
    assert Image.open(export(app("bands"), folder / "a.gif", "curve", (200, 150))).n_frames == 90


@pytest.mark.parametrize("end", ["cancel", "close", "failure"])
def test_an_unfinished_gif_leaves_the_earlier_file(app, folder, monkeypatch, end):
    ui, path = app("bands"), folder / "a.gif"
    path.write_text("earlier")
    export(ui, path, wait=False)
    ui.qtbot.waitUntil(lambda: ui.shows("cancel") and ui["progress"].value() > 10, timeout=30_000)
    if end == "cancel":
        QTest.mouseClick(ui["cancel"], LEFT)
    elif end == "close":
        ui.window.close()
        answer(ui, Answer.Discard, "export_question")
    else:
        monkeypatch.setattr(figures.Figure, "_draw", lambda *_: 1 / 0)
    ui.wait()
    assert list(folder.iterdir()) == [path] and path.read_text() == "earlier"
    assert (
        "ZeroDivisionError" in ui.session.messages.current.details
        if end == "failure"
        else not ui.session.messages.current
    )


def test_scores_and_the_report_read_back(app, folder):
    ui = app("iris")
    ui.act("scores")
    pick(ui, folder / "s")
    rows = list(csv.DictReader((folder / "s.csv").read_text(encoding="utf-8-sig").splitlines()))
    expected = ui.snapshot.analysis.transform(ui.snapshot.dataset.X)[:, 0]
    assert np.allclose([float(row["LD1"]) for row in rows], expected, rtol=1e-12)
    ui.act("report")
    pick(ui, folder / "r")
    page = (folder / "r.html").read_text(encoding="utf-8")
    assert page.count("data:image/svg+xml") == 3 and "32.192" in page


def test_the_tables_read_back(app, folder):
    ui = app("iris")
    ui.act("tables")
    pick(ui, folder / "t")
    assert openpyxl.load_workbook(folder / "t.xlsx")["centroids"]["B2"].value == pytest.approx(-7.6076)


def test_the_homework_script_runs(app, folder):
    ui = app("iris")
    ui.act("homework")
    pick(ui, folder / "h")
    assert runpy.run_path(str(folder / "h.py"))["eigenvalues"][0] == pytest.approx(32.191929)


def test_no_table_that_was_opened_is_overwritten(app, folder):
    ui = app("bands")
    path = open_file(ui, folder / "t.csv", TABLE)
    ui.choose("dataset", "iris")
    ui.act("scores")
    pick(ui, path)
    assert path.read_text() == TABLE and "where the data came from" in ui.text("message")


def test_the_copied_python_repeats_the_analysis(app, folder):
    ui, names = app("bands"), {}
    open_file(ui, folder / "t.csv", TABLE)
    ui.act("python")
    exec(QApplication.clipboard().text(), names)
    assert np.allclose(names["result"].lda.eigenvalues, ui.snapshot.analysis.lda.eigenvalues)
