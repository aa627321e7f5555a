import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from ldaviz import cli
from ldaviz.gui.export.figures import FIGURES
from ldaviz.model.changes import animations
from tests.gui.answers import TABLE

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")  # so that the command's own setting is undone

    def run(source, name, *options):
        assert cli.main(["render", str(source), "-o", str(tmp_path / name), *options]) == 0
        return tmp_path / name

    return run


def texts(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_in_each_format(render, name):
    source, (width, height) = "glyphs" if name == "pictures" else "iris", FIGURES[name].size
    png = Image.open(render(source, "f.png", "--figure", name))
    assert png.size == (2 * width, 2 * height) and round(png.info["dpi"][0]) == 192
    assert 0.005 < (np.array(png.convert("L")) < 250).mean() < 0.9
    svg = render(source, "f.svg", "--figure", name)
    assert len(texts(svg)) >= 3 and b"<image" not in svg.read_bytes()
    pdf = render(source, "f.pdf", "--figure", name).read_bytes()
    assert b"/FontFile" in pdf and not re.search(rb"/Subtype\s*/Image", pdf)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert [float(side) for side in box.groups()] == pytest.approx([0.75 * width, 0.75 * height], abs=0.6)


def test_only_a_density_is_an_image(render):
    assert render("bands", "f.svg", "--set", "per_class=20000").read_bytes().count(b"<image") == 1


def test_names_stay_text(render, tmp_path):
    table = TABLE.replace("x,y", "<b>x</b>,a&b").replace(",a\n", ",好瓜\n").replace(",b\n", ",b\x01\n")
    (tmp_path / "t.csv").write_text(table, encoding="utf-8")
    assert {"<b>x</b>", "a&b", "好瓜"} <= set(texts(render(tmp_path / "t.csv", "f.svg")))


def test_a_tool_leaves_no_grips(render):
    plain = render("bands", "a.png").read_bytes()
    assert render("bands", "b.png", "--set", "tool=move").read_bytes() == plain


@pytest.mark.parametrize("name", animations.TITLES)
def test_an_animation_moves_and_its_colors_hold_still(render, name):
    source = "iris" if name == "rotate" else "two-clusters"
    gif = Image.open(render(source, "a.gif", "--animation", name, "--figure", "scatter", "--size", "440x330"))
    frames = [
        (np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)
    ]
    pixels = np.array([frame for frame, _ in frames])
    assert len(frames) > 60 and sum(ms for _, ms in frames) == animations.FRAMES * animations.FRAME_MS
    legend = pixels[:, :28, :200]
    assert (legend == legend[0]).all() and legend.min() < 99 and (pixels[:, 0, 0] == 255).all()


def test_a_rotation_keeps_its_points_in_view(render):
    gif = Image.open(render("breast-cancer", "a.gif", "--animation", "rotate", "--size", "300x240"))
    for frame in ImageSequence.Iterator(gif):
        red, _, blue = np.array(frame.convert("RGB"), int)[30:150].T
        assert (blue - red > 80).sum() > 50


@pytest.mark.parametrize(("options", "paper"), [([], 255), (["--dark", "--present"], 24)])
def test_the_whole_window(render, options, paper):
    image = Image.open(render("bands", "w.png", "--window", "--size", "1024x768", *options))
    assert image.size == (1024, 768) and np.median(np.array(image.convert("L"))) == pytest.approx(
        paper, abs=2
    )


@pytest.mark.parametrize(
    "options",
    [
        "-o f.png --figure pie",
        "-o f.gif --figure matrices",
        "-o f.gif --animation rotate",
        "-o f.png --size 0x9",
        "-o f.gif --size 4000x400",
        "-o f.png --window --size 200x200",
        "-o nowhere/f.png",
    ],
)
def test_a_refusal_leaves_no_file(render, tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["render", "bands", *options.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1 and list(tmp_path.iterdir()) == []
