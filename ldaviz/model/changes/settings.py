"""Setting a State by name, as `--set` and lessons do. Values may be text, numbers or booleans."""

from collections.abc import Mapping
from typing import Any, get_args

from ldaviz.core.fit.method import Regularization
from ldaviz.core.geometry.planes import wrapped
from ldaviz.data.dataset import MAX_FEATURES
from ldaviz.data.parameters import Parameter
from ldaviz.model.changes import edits, motion
from ldaviz.model.derive.snapshot import derive, source_of
from ldaviz.model.state import BuiltIn, Page, Plane, PlaneKind, State, Tool
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_FLAGS = ("standardize", "shadows", "ellipses", "regions", "feature_arrows", "held_out", "mistakes")
_NUMBERS = {
    "angle": (-360, 360, "float"),
    "whiten": (0, 1, "float"),
    "collapse": (0, 1, "float"),
    "pca_components": (0, MAX_FEATURES, "int"),
    "x_feature": (1, MAX_FEATURES, "int"),
    "y_feature": (1, MAX_FEATURES, "int"),
    **dict.fromkeys(_FLAGS, (0, 1, "flag")),
}
_WORDS: dict[str, tuple[str, ...]] = {
    "classifier": ("lda", "qda"),
    "priors": ("proportional", "equal"),
    "plane": tuple(kind for kind in get_args(PlaneKind) if kind != "free"),
    "page": get_args(Page),
    "tool": get_args(Tool),
    "answer": ("shown", "hidden", "revealed"),
    "turn_to": get_args(motion.Target),
}
KEYS = (*_NUMBERS, *_WORDS, "regularization")


def with_settings(state: State, settings: Mapping[str, object]) -> State:
    """Keys are the generator's parameters and KEYS. `turn_to` is applied last, to the result of the rest."""
    parameters = [key for key, _ in state.source.values] if isinstance(state.source, BuiltIn) else []
    for key in settings:
        if key not in parameters and key not in KEYS:
            keys = ", ".join([*parameters, *KEYS])
            raise DataError(tr("There is no setting “{key}” here. Choose from: {keys}.", key=key, keys=keys))
    state = edits.with_values(state, {key: settings[key] for key in parameters if key in settings})
    values = {key: _checked(key, value) for key, value in settings.items() if key not in parameters}
    target = values.pop("turn_to", None)
    pair = [values.pop(key, 0) for key in ("x_feature", "y_feature")]
    if any(pair):
        if max(pair) > (count := len(source_of(state).features) - len(state.hidden_features)):
            raise DataError(tr("x_feature and y_feature must be from 1 to {count}.", count=count))
        x, y = (given - 1 if given else old for given, old in zip(pair, state.plane.features, strict=True))
        values["plane"] = Plane("features", (x, y))
    state = state.updated(**values)
    return state if target is None else motion.turned(derive(state), target)


def _checked(key: str, value: object) -> Any:
    if key == "regularization":
        return Regularization.parse(str(value))
    if key in _WORDS:
        if value not in _WORDS[key]:
            words = ", ".join(_WORDS[key])
            raise DataError(
                tr("“{key}” must be one of {words}, not “{value}”.", key=key, words=words, value=value)
            )
        return Plane(value) if key == "plane" else value  # type: ignore[arg-type]
    low, high, kind = _NUMBERS[key]
    number = Parameter(key, "", "", low, low, high, kind).checked(value)  # type: ignore[arg-type]
    if key == "pca_components":
        return number or None
    return bool(number) if kind == "flag" else wrapped(number) if key == "angle" else number
