import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from ldaviz import cli
from ldaviz.export import workspace
from ldaviz.gui.appearance.theme import LIGHT
from ldaviz.gui.plots.canvas.picture import NEGATIVE
from ldaviz.model.changes import animations
from ldaviz.model.changes.edits import start
from ldaviz.model.class_styles import ClassStyle
from ldaviz.model.registry import FIGURES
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


def marks(path):
    """How many shapes there are of each kind and color. A hollow one has its edge's color after "o"."""
    return Counter(
        (
            shape.tag.removeprefix(SVG).replace("polygon", "path"),  # older Qt writes no polygons
            f"o{group.get('stroke')}" if group.get("fill") == "none" else group.get("fill"),
        )
        for group in ElementTree.parse(path).iter(f"{SVG}g")
        for shape in group
    )


def per_class(shape, count, hollow=""):
    return {(shape, hollow + color.lower()): count for color in LIGHT.classes[:3]}


SPECIES, LDA, PCA = ["setosa", "versicolor", "virginica"], LIGHT.lda.lower(), LIGHT.pca.lower()
# Each figure's texts, in order, and its marks. A class has 50 rows, its mean, and a marker in the legend.
CONTENT = {
    "paper": ([*SPECIES, "LD1 (99.1 %)", "LD2 (0.9 %)"], per_class("path", 53)),
    "explorer": (
        [*SPECIES, "LD1", "LD2", "Your direction", "Shadows along your direction"],
        per_class("path", 54),
    ),
    "scatter": ([*SPECIES, "LD1", "LD2", "Your direction", "PCA", "LDA"], per_class("path", 52)),
    "histogram": (["Shadows along your direction", "−4", "0", "4"], per_class("path", 2)),
    "curve": (["Separation J by angle", "0°", "90°", "180°", "30"], {("circle", LDA): 1}),
    "compare": (["100 % of the separation", "LD1", "98 % of the variance", "PC1"], per_class("path", 104)),
    "features": (
        ["petal length", "F = 1180", "petal width", "F = 960", "sepal length", "F = 119", "F = 49.2"],
        per_class("path", 5),
    ),
    "loadings": (
        ["petal length", "petal width", "sepal width", "sepal length", "LD1 (99.1 %)", "LD2 (0.9 %)"],
        {("rect", LDA): 8},
    ),
    "held-out": ([*SPECIES, "Hollow: held out"], per_class("path", 52) | per_class("path", 50, "o")),
    "confusion": (["Held-out predictions", "50", "48", "2", "49", "Recall", "Precision", "96.0 %"], {}),
    "roc": (
        ["ROC curve", "1 − specificity", "Sensitivity", "Mean AUC 99.8 %"],
        per_class("polyline", 1, "o"),
    ),
    "shuffle": (["199 shuffles; p = 0.005", "Real: 92.6 %"], {("polyline", f"o{LDA}"): 1}),
    "dimensions": (["1", "2", "3", "4", "guessing"], {("circle", LDA): 2, ("circle", PCA): 4}),
    "eigenvalues": (
        ["99.1 %", "0.9 %", "92.5 %", "5.3 %"],
        {("rect", LDA): 2, ("rect", PCA): 4},
    ),
    "shrinkage": (["0", "0.1", "1", "guessing"], {("circle", LDA): 16}),
    # Three 4 × 4 matrices. In Sb and St, sepal width goes against the other three features.
    "matrices": (
        ["Sw", "Sb", "St = Sw + Sb"],
        {("rect", LIGHT.ink.lower()): 36, ("rect", NEGATIVE.lower()): 12},
    ),
    "formula": (["116.1", "8.617", "= 13.47"], {}),
    "pictures": (["Yours", "LD1", "LD2", "PC1", "Plus", "X", "Frame"], per_class("rect", 25)),
}


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_in_each_format(render, name):
    source, (width, height) = "glyphs" if name == "pictures" else "iris", FIGURES[name].size
    dpi = 192
    if name == "paper":
        width, height, dpi = 85 * 96 / 25.4, 70 * 96 / 25.4, 600
    png = Image.open(render(source, "f.png", "--figure", name))
    assert (
        png.size == (round(width * dpi / 96), round(height * dpi / 96)) and round(png.info["dpi"][0]) == dpi
    )
    assert 0.005 < (np.array(png.convert("L")) < 250).mean() < 0.9
    svg = render(source, "f.svg", "--figure", name)
    (words, shapes), written, drawn = CONTENT[name], iter(texts(svg)), marks(svg)
    assert [word for word in words if word not in written] == []  # an iterator, so the order counts
    assert {shape: drawn[shape] for shape in shapes} == shapes and b"<image" not in svg.read_bytes()
    pdf = render(source, "f.pdf", "--figure", name).read_bytes()
    assert b"/FontFile" in pdf and not re.search(rb"/Subtype\s*/Image", pdf)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert [float(side) for side in box.groups()] == pytest.approx([0.75 * width, 0.75 * height], abs=0.6)


def test_only_a_density_is_an_image(render):
    assert render("bands", "f.svg", "--set", "per_class=20000").read_bytes().count(b"<image") == 1


@pytest.mark.parametrize("options", [["--figure", "explorer"], ["--set", "x_axis=F1"]])
def test_names_stay_text(render, tmp_path, options):
    table = TABLE.replace("x,y", "<b>x</b>,a&b").replace(",a\n", ",好瓜\n").replace(",b\n", ",b\x01\n")
    (tmp_path / "t.csv").write_text(table, encoding="utf-8")
    assert {"<b>x</b>", "a&b", "好瓜"} <= set(texts(render(tmp_path / "t.csv", "f.svg", *options)))


def test_a_tool_leaves_no_grips(render):
    plain = render("bands", "a.png").read_bytes()
    assert render("bands", "b.png", "--set", "tool=move").read_bytes() == plain


@pytest.mark.parametrize("name", animations.TITLES)
def test_an_animation_moves_and_its_colors_hold_still(render, name):
    source = "iris" if name in ("rotate", "turn") else "two-clusters"
    options = ["--animation", name, "--figure", "scatter", "--size", "440x330"]
    gif = Image.open(render(source, "a.gif", *options, *(["--set", "plane=space"] if name == "turn" else [])))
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
        paper, abs=10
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


def test_small_figures_say_what_they_show(render):
    def words(source, figure):
        return texts(render(source, "f.svg", "--figure", figure, "--size", "85x70mm"))

    assert "Sensitivity for “malignant”" in words("breast-cancer", "roc")
    assert "95 % bootstrap intervals; pale if they include 0." in words("iris", "loadings")


def test_reordered_classes_keep_their_histograms(render, tmp_path):
    path = tmp_path / "reordered.ldaviz"
    workspace.save(start("iris").updated(class_styles=(ClassStyle(2), ClassStyle(0), ClassStyle(1))), path)
    below_the_legend = [
        np.array(Image.open(render(source, "f.png", "--figure", "features")))[160:]
        for source in ("iris", str(path))
    ]
    np.testing.assert_array_equal(*below_the_legend)
