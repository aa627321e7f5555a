"""Every page, section, plot and readout, declared once for the window, lessons and export.

A row names its builder instead of importing it, so that lessons and settings are checked without Qt.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ldaviz.text.i18n import mark

Condition = Callable[[Any], bool]  # of a Snapshot
Place = tuple[float, float, float, float]  # left, top, width and height, as shares of a figure


def has_plane(snapshot: Any) -> bool:
    return not snapshot.projection.is_line


def has_many_features(snapshot: Any) -> bool:
    return len(snapshot.dataset.features) > 2


def is_in_space(snapshot: Any) -> bool:
    return snapshot.wall is not None


def has_lda(snapshot: Any) -> bool:
    return snapshot.analysis.lda is not None


def is_flat_plane(snapshot: Any) -> bool:
    return has_plane(snapshot) and not is_in_space(snapshot)


def has_two_classes(snapshot: Any) -> bool:
    return has_lda(snapshot) and is_flat_plane(snapshot) and snapshot.analysis.stats.n_present == 2


def has_threshold(snapshot: Any) -> bool:
    return has_lda(snapshot) and len(snapshot.dataset.classes) == 2


def has_test_set(snapshot: Any) -> bool:
    return has_lda(snapshot) and bool(snapshot.dataset.test)


def has_pictures(snapshot: Any) -> bool:
    return snapshot.source.image_shape is not None


@dataclass(frozen=True)
class ViewEntry:
    """Its key is its name in lessons and pages, and a plot's object name."""

    builder: str = ""  # "module:name" within ldaviz.gui; called with the context, then `arguments`
    title: str = ""
    # In a lesson's `plots`. A bar goes above them. A chart replaces the page outside a presentation too.
    role: Literal["bar", "plot", "chart", None] = None
    readout: bool = False  # whether a lesson's `readouts` can name it
    arguments: tuple[object, ...] = ()
    share: int = 50  # of the width below the scatter plot
    shown_if: Condition = lambda snapshot: True  # in a page's `rows`
    figure: str = ""  # its name for `--figure`; without one it is not exported
    size: tuple[int, int] = (560, 360)  # of the figure, at which the type is as large as on screen
    exported_if: Condition = lambda snapshot: True
    moves: bool = False  # whether the figure can be animated
    parts: tuple[tuple[str, Place], ...] = ()  # of a figure that is made of other plots


@dataclass(frozen=True)
class PageEntry:
    title: str
    tip: str
    figure: str  # the one that Export suggests
    builder: str = ""
    # In place of a builder: each row's share of the height, and its views with their shares of the width.
    # A row with a share of 0 is text, which a presentation leaves out.
    rows: tuple[tuple[int, Mapping[str, int]], ...] = ()
    shown_if: Condition = lambda snapshot: True
    has_switches: bool = False  # whether the left panel offers the switches under "Show"
    has_headline: bool = False  # for built-in data too; a user's own table has it on every page
    hint: str = ""  # in the status line
    side: tuple[str, ...] = ()  # the GROUPS and SECTIONS of the right panel; without any there is none


@dataclass(frozen=True)
class SectionEntry:
    """A part of the right panel. A section opens to show the readout of the same name.

    It is there on the pages that list it, and wherever a lesson's step needs it.
    """

    title: str
    tip: str
    holds: tuple[str, ...] = ()  # other readouts and controls in it, for which a lesson's step opens it
    shown_if: Condition = lambda snapshot: True


# fmt: off
VIEWS = {
    "paper": ViewEntry(  # its printed size is a setting; this one only lays it out finely
        "plots.paper_plot:PaperPlot", mark("Figure for a paper"), figure="paper", size=(1700, 1400)),
    "explorer": ViewEntry(
        "", mark("Scatter plot with histogram"), figure="explorer", size=(800, 640), moves=True,
        parts=(("scatter", (0, 0, 1, 0.72)), ("histogram", (0, 0.73, 1, 0.27)))),
    "scatter": ViewEntry(
        "plots.space_plot:scatter_figure", mark("Scatter plot"), "plot",
        figure="scatter", size=(720, 540), moves=True),
    "space": ViewEntry("plots.space_plot:SpacePlot", mark("Cloud in 3-D")),  # stands in for "scatter"
    "wall_shadow": ViewEntry(
        "plots.wall_plot:WallPlot", mark("The shadow, seen head-on"), "plot", readout=True),
    "histogram": ViewEntry(
        "plots.histogram:Histogram", mark("Shadows along your direction"), "plot", readout=True, share=62,
        figure="histogram", size=(720, 300), moves=True),
    "j_by_angle": ViewEntry(
        "plots.angle_curve:AngleCurve", mark("Separation J by angle"), "plot", readout=True, share=38,
        figure="curve", size=(560, 320), exported_if=has_plane, moves=True),
    "compare": ViewEntry(
        "", mark("LDA beside PCA"), figure="compare", size=(920, 440), exported_if=has_plane,
        parts=(("lda_plane", (0, 0, 0.48, 1)), ("pca_plane", (0.52, 0, 0.48, 1)))),
    "lda_plane": ViewEntry("plots.method_plane:MethodPlane", mark("LDA’s plane"), arguments=("lda",)),
    "pca_plane": ViewEntry("plots.method_plane:MethodPlane", mark("PCA’s plane"), arguments=("pca",)),
    "feature_tiles": ViewEntry(
        "plots.feature_tiles:FeatureTiles", mark("Each feature alone, best first"),
        figure="features", size=(860, 560)),
    "loadings_plot": ViewEntry(
        "plots.loadings_plot:LoadingsPlot", mark("Standardized coefficients"),
        figure="loadings", size=(720, 380), exported_if=has_lda),
    "held_out_plane": ViewEntry(
        "plots.method_plane:MethodPlane", mark("Held-out points"), arguments=("lda", True),
        shown_if=has_many_features, figure="held-out", size=(720, 540), exported_if=has_plane),
    "confusion": ViewEntry(
        "plots.confusion_plot:ConfusionPlot", mark("Held-out predictions"), readout=True,
        figure="confusion", size=(480, 360), exported_if=has_lda),
    "test_confusion": ViewEntry("plots.confusion_plot:ConfusionPlot", mark("Test set"), arguments=(True,)),
    "roc": ViewEntry(
        "plots.roc_plot:RocPlot", mark("ROC curve"), figure="roc", size=(440, 440), exported_if=has_lda),
    "posteriors": ViewEntry("plots.posterior_plot:PosteriorPlot", mark("Held-out posteriors")),
    "shuffle_plot": ViewEntry(
        "plots.held_out_charts:ShufflePlot", mark("Shuffled labels"), figure="shuffle", exported_if=has_lda),
    "accuracy_by_dimensions": ViewEntry(
        "plots.held_out_charts:DimensionChart", mark("Accuracy by dimensions"), "chart",
        figure="dimensions", exported_if=has_lda),
    "accuracy_by_shrinkage": ViewEntry(
        "plots.held_out_charts:ShrinkageChart", mark("Accuracy by shrinkage"), "chart",
        figure="shrinkage", exported_if=has_lda),
    "j_by_size": ViewEntry(
        "plots.size_chart:SizeChart", mark("J on the training rows"), "chart", arguments=(True,)),
    "accuracy_by_size": ViewEntry("plots.size_chart:SizeChart", mark("Accuracy on the test set"), "chart"),
    "scree": ViewEntry(
        "", mark("Eigenvalues"), figure="eigenvalues", size=(860, 340),
        parts=(("lda_scree", (0, 0, 0.42, 1)), ("pca_scree", (0.45, 0, 0.55, 1)))),
    "lda_scree": ViewEntry(
        "plots.scree_plot:ScreePlot", mark("Share of separation"), "chart", arguments=("lda",)),
    "pca_scree": ViewEntry(
        "plots.scree_plot:ScreePlot", mark("Share of variance"), "chart", arguments=("pca",)),
    "board": ViewEntry("plots.board:Board", mark("LDA’s workings"), "chart"),
    "heat_maps": ViewEntry(
        "panels.matrices:HeatMaps", mark("Scatter matrices"), figure="matrices", size=(600, 230)),
    "formula": ViewEntry(
        "plots.formula:Formula", mark("The formula of J"), readout=True, figure="formula", size=(560, 120)),
    "pictures": ViewEntry(
        "plots.gallery:Gallery", mark("Pictures"), "plot", readout=True,
        figure="pictures", size=(720, 540), exported_if=has_pictures),
    "picture_cloud": ViewEntry("plots.picture_cloud:PictureCloud", mark("Rows as their pictures"), "chart"),
    "turn_buttons": ViewEntry("pages.explore:turn_bar", role="bar"),
    "plane_choice": ViewEntry("pages.plane_bar:plane_bar", role="bar"),
    "separation": ViewEntry("panels.separation:Separation", readout=True),
    "comparison": ViewEntry("panels.separation:Comparison", readout=True),
    "eigenvalues": ViewEntry("panels.eigenvalues:Eigenvalues", readout=True),
    "means": ViewEntry("panels.matrices:Means", readout=True),
    "within": ViewEntry("panels.matrices:Matrices", readout=True, arguments=((0,),)),
    "between": ViewEntry("panels.matrices:Matrices", readout=True, arguments=((1,),)),
    "total": ViewEntry("panels.matrices:Matrices", readout=True, arguments=((2,),)),
    "matrices": ViewEntry("panels.matrices:means_and_matrices", readout=True),
    "accuracy": ViewEntry("panels.classification:Accuracy", readout=True),
    "threshold_panel": ViewEntry("panels.threshold_panel:ThresholdPanel"),
    "classifier_controls": ViewEntry("panels.classification:classifier_controls"),
    "classification": ViewEntry("panels.classification:classification", readout=True),
    "tests": ViewEntry("panels.declared_tables:DeclaredTables", readout=True, arguments=("tests",)),
}

_PLANE_HINT = mark("Shift-drag selects points; the wheel zooms")
PAGES = {
    "explore": PageEntry(
        mark("Explore"), mark("Drag a direction through the data."), "explorer", "pages.step_plots:Explore",
        has_switches=True,
        side=("separation", "eigenvalues", "pictures", "formula", "matrices", "tests")),
    "compare": PageEntry(
        mark("LDA beside PCA"), mark("The planes of both methods, side by side."), "compare",
        "pages.compare:ComparePage", shown_if=has_many_features, has_switches=True, hint=_PLANE_HINT,
        side=("eigenvalues", "pictures", "matrices")),
    "features": PageEntry(
        mark("Features"), mark("Which features separate the classes, and their loadings."), "features",
        "pages.features_page:features_page", hint=mark("Click a feature to leave it out or bring it back")),
    "trust": PageEntry(
        mark("Is it real?"), mark("Checks the picture against rows that the fit has not seen."), "held-out",
        rows=((56, {"held_out_plane": 60, "shuffle_plot": 40}),
              (44, {"accuracy_by_dimensions": 1, "accuracy_by_shrinkage": 1})), hint=_PLANE_HINT,
        has_headline=True, side=("accuracy", "tests")),
    "classification": PageEntry(
        mark("Classification"), mark("Accuracy, confusion matrix, priors, QDA and new rows."), "confusion",
        "pages.classification_page:ClassificationPage", hint=mark("Click a cell to list its rows"),
        has_headline=True, side=("accuracy", "classifier_controls", "threshold_panel")),
}

# Always open, above the sections. Each shows the readout of its name, then those that it holds.
GROUPS = {
    "separation": SectionEntry(mark("Separation"), "", ("comparison",)),
    "eigenvalues": SectionEntry(mark("Eigenvalues"), ""),
    "accuracy": SectionEntry(mark("Accuracy"), ""),
    "threshold_panel": SectionEntry(mark("Threshold"), "", shown_if=has_threshold),
    "classifier_controls": SectionEntry("", ""),
}

SECTIONS = {
    "pictures": SectionEntry(
        mark("Pictures"), mark("Directions and class means, drawn as pictures."), shown_if=has_pictures),
    "formula": SectionEntry(mark("The formula"), mark("How J is computed, with the live numbers.")),
    "matrices": SectionEntry(
        mark("Scatter matrices"), mark("Sw, Sb and St, from which both methods are computed."),
        ("means", "within", "between", "total")),
    "classification": SectionEntry(  # for lessons, which keep their own page
        mark("Classification"), mark("Accuracy, confusion matrix, priors, QDA and new rows."),
        ("confusion", "classifier", "priors")),
    "tests": SectionEntry(mark("Statistical tests"), mark("Wilks’ Λ, canonical correlations and Box’s M.")),
}
# fmt: on

FIGURES = {entry.figure: entry for entry in VIEWS.values() if entry.figure}
