"""Every control by name. The side panels and lesson steps choose from these."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels import data_controls, idea_controls, model_controls, view_controls
from ldaviz.gui.panels.setting_controls import setting_control
from ldaviz.gui.runtime.session import Session
from ldaviz.model.state import CONTROLLED

CONTROLS: dict[str, Callable[[Session], QWidget]] = {
    **{name: partial(setting_control, key=each.key) for name, each in CONTROLLED.items()},
    # Actions, and controls that replace a setting's default one
    "new_sample": data_controls.new_sample,
    "edit_points": data_controls.edit_points,
    "regularization": model_controls.regularization,
    "transform": model_controls.transform,
    "subset": model_controls.subset,
    "pca_first": model_controls.PcaFirst,
    "priors": model_controls.Priors,
    "feature_arrows": view_controls.feature_arrows,
    "held_out": view_controls.held_out,
    "mistakes": view_controls.mistakes,
    **{key: partial(view_controls.playable, key=key) for key in view_controls.PLAYABLE},
    **{key: partial(idea_controls.gliding_switch, key=key) for key in ("aside", "colorless", "pooled")},
    "between_within": idea_controls.between_within,
    "prior": idea_controls.Prior,
    "sweep": view_controls.sweep,
    "reveal": view_controls.Reveal,
}
