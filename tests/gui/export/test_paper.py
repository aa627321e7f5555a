import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import ldaviz
from ldaviz import cli
from ldaviz.export import workspace
from tests.gui.answers import TABLE, open_file, pick
from tests.gui.export.test_render import SVG, render, texts  # noqa: F401


@pytest.mark.parametrize("figure", ["paper", "roc"])
@pytest.mark.parametrize(("size", "millimeters"), [("85x70mm", (85, 70)), ("3.3x2.5in", (83.82, 63.5))])
def test_a_size_on_paper_is_exact_in_each_format(render, figure, size, millimeters):  # noqa: F811
    options = ["--figure", figure, "--size", size, "--dpi", "300"]
    png = Image.open(render("iris", "f.png", *options))
    assert round(png.info["dpi"][0]) == 300
    assert np.array(png.size) / 300 * 25.4 == pytest.approx(millimeters, abs=0.05)
    svg = ElementTree.parse(render("iris", "f.svg", *options)).getroot()
    assert [float(svg.get(side).removesuffix("mm")) for side in ("width", "height")] == list(millimeters)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", render("iris", "f.pdf", *options).read_bytes())
    assert [float(side) / 72 * 25.4 for side in box.groups()] == pytest.approx(millimeters, abs=0.001)


@pytest.mark.parametrize(("size", "points"), [("85x70mm", 8), ("175x120mm", 10.5)])
def test_type_is_in_true_points(render, size, points):  # noqa: F811
    path = render("iris", "f.svg", "--figure", "paper", "--size", size, "--set", f"type_size={points}")
    svg = ElementTree.parse(path).getroot()
    group, text = next(
        (group, text) for group in svg.iter(f"{SVG}g") for text in group if text.text == "LD1 (99.1 %)"
    )
    zoom = float(re.match(r"matrix\(([^,]+)", group.get("transform"))[1])
    unit = float(svg.get("width").removesuffix("mm")) / float(svg.get("viewBox").split()[2]) * 72 / 25.4
    assert float(text.get("font-size")) * zoom * unit == pytest.approx(points, abs=0.01)


def test_it_is_the_default_and_leads_the_report_of_an_own_table(render, tmp_path):  # noqa: F811
    (table := tmp_path / "t.csv").write_text(TABLE)
    written = texts(render(table, "f.svg"))
    assert {"LD1", "Density", "a", "b"} <= set(written) and not {"Your direction", "LDA"} & set(written)
    assert Image.open(render(table, "f.png", "--size", "900x500")).size == (900, 500)
    assert "Your direction" in texts(render(table, "f.svg", "--dark"))
    page = render(table, "r.html").read_text(encoding="utf-8")
    assert "kernel densities" in page.split("<figcaption>")[1].split("<")[0]


def test_a_mirrored_axis_counts_down_and_grayscale_has_no_color(render):  # noqa: F811
    written = texts(render("iris", "f.svg", "--figure", "paper", "--set", "mirror_x=1"))
    assert written.index("5") < written.index("0") < written.index("−5")
    options = ["--figure", "paper", "--dpi", "100", "--set", "grayscale=1", "--set", "biplot=1"]
    assert not np.ptp(np.array(Image.open(render("iris", "f.png", *options))), axis=2).any()


@pytest.mark.parametrize(
    "options",
    [
        "-o f.png --size 10x70mm",
        "-o f.png --dpi 5",
        "-o f.png --dpi 300 --size 800x600",
        "-o f.gif --size 85x70mm",
        "-o f.png --size 400x400mm --dpi 2400",
        "-o f.png --figure paper --dark",
        "-o f.png --figure paper --size 40x40mm --set type_size=20",
        "-o f.png --figure paper --set point_labels=rows:none",
    ],
)
def test_a_refusal_is_one_line(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert cli.main(["render", "iris", *options.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1 and list(tmp_path.iterdir()) == []


def test_the_preview_follows_the_options_and_the_workspace_keeps_them(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", TABLE)
    ui.act("figure")
    before = ui["figure_preview"].image
    assert ui["figure"].currentData() == "paper" and not ui.shows("figure_outlines")
    ui.click("figure_grayscale")
    assert ui["figure_preview"].image.allGray() and not before.allGray()
    ui.choose("figure_unit", "in")
    ui.set("figure_width", 4)
    ui.set("figure_dpi", 150)
    ui.click("save_figure")
    pick(ui, tmp_path / "f.png")
    assert Image.open(tmp_path / "f.png").size == (600, 414)
    workspace.save(ui.state, tmp_path / "w.ldaviz")
    paper = workspace.load(tmp_path / "w.ldaviz").paper
    assert (paper.figure_size, paper.dpi, paper.grayscale) == ("4x2.76in", 150, True)


def test_a_result_draws_its_figure(qapp, tmp_path):
    figure = ldaviz.analyze("iris").figure(size="3x3in", biplot=True, point_labels=[71], x_axis="LD2")
    figure.save(tmp_path / "f.svg")
    assert (tmp_path / "f.svg").read_text(encoding="utf-8").endswith(figure._repr_svg_()[-500:])
    assert {"LD2 (0.9 %)", "petal length", "71"} <= set(texts(tmp_path / "f.svg"))
    assert "within-class correlations" in figure.caption
    with pytest.raises(TypeError, match="colour"):
        ldaviz.analyze("iris").figure(colour="red")
    with pytest.raises(ldaviz.DataError, match="pdf"):
        figure.save(tmp_path / "f.jpg")


def test_a_script_needs_no_display(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    code = "import ldaviz, sys; ldaviz.analyze('iris').figure().save(sys.argv[1])"
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    subprocess.run([sys.executable, "-c", code, tmp_path / "f.pdf"], env=environment, check=True)
    assert (tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")


def test_long_names_stay_whole_and_long_numbers_keep_apart(qapp, tmp_path):
    iris = ldaviz.load("iris")
    names = [f"Iris {name} L., from Gaspé" for name in iris.classes]
    figure = ldaviz.analyze(iris.X * 1e5, np.array(names)[iris.y]).figure(
        x_axis="F3", y_axis="F4", size="60x60mm"
    )
    figure.save(tmp_path / "f.svg")
    written = texts(tmp_path / "f.svg")
    assert set(names) <= set(written) and "400000" in written and "300000" not in written
