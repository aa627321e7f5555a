"""Every control and readout by name. The side panels and lesson steps choose from these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels import data_controls, model_controls, view_controls
from ldaviz.gui.panels.classification import Accuracy, Confusion, classification
from ldaviz.gui.panels.declared_tables import DeclaredTables
from ldaviz.gui.panels.eigenvalues import Eigenvalues
from ldaviz.gui.panels.matrices import Matrices, Means, means_and_matrices
from ldaviz.gui.panels.separation import Comparison, Separation
from ldaviz.gui.panels.setting_controls import setting_control
from ldaviz.gui.plots.angle_curve import AngleCurve
from ldaviz.gui.plots.formula import Formula
from ldaviz.gui.plots.gallery import Gallery
from ldaviz.gui.plots.histogram import Histogram
from ldaviz.gui.runtime.session import Session
from ldaviz.model.state import CONTROLLED

Factory = Callable[[Session], QWidget]

SMALL_PLOT_HEIGHTS = (150, 250)


def _small_plot(build: Factory, session: Session) -> QWidget:
    """In the side panel, it leaves the scatter plot the page's whole height."""
    plot = build(session)
    least, most = map(session.theme.px, SMALL_PLOT_HEIGHTS)
    plot.setMinimumHeight(least)
    plot.setMaximumHeight(most)
    return plot


CONTROLS: dict[str, Factory] = {
    **{name: partial(setting_control, key=each.key) for name, each in CONTROLLED.items()},
    # Actions, and controls that replace a setting's default one
    "new_sample": data_controls.new_sample,
    "edit_points": data_controls.edit_points,
    "regularization": model_controls.regularization,
    "pca_first": model_controls.PcaFirst,
    "priors": model_controls.Priors,
    "feature_arrows": view_controls.feature_arrows,
    "held_out": view_controls.held_out,
    "mistakes": view_controls.mistakes,
    "whiten": view_controls.whiten,
    "collapse": view_controls.collapse,
    "sweep": view_controls.sweep,
    "reveal": view_controls.Reveal,
}

READOUTS: dict[str, Factory] = {
    "separation": Separation,
    "comparison": Comparison,
    "eigenvalues": Eigenvalues,
    "formula": Formula,
    "means": Means,
    "within": partial(Matrices, which=(0,)),
    "between": partial(Matrices, which=(1,)),
    "total": partial(Matrices, which=(2,)),
    "matrices": means_and_matrices,
    "pictures": Gallery,
    "accuracy": Accuracy,
    "confusion": Confusion,
    "classification": classification,
    "tests": partial(DeclaredTables, panel="tests"),
    "histogram": partial(_small_plot, Histogram),
    "j_by_angle": partial(_small_plot, AngleCurve),
}

# The section that must be open for each to show, and object names that differ from the keys.
SECTION_OF = {
    **dict.fromkeys(("collapse", "sweep", "reveal"), "idea"),
    **dict.fromkeys(("means", "within", "between", "total", "matrices"), "matrices"),
    **dict.fromkeys(("accuracy", "confusion", "classification", "classifier", "priors"), "classification"),
    **{name: name for name in ("formula", "pictures", "tests")},
}
WIDGET_OF = {
    "j_by_angle": "angle_curve",
    "pictures": "gallery",
    "classification": "accuracy",
    "tests": "section_tests",
}
