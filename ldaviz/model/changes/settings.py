"""Setting a State by name, as `--set` and lessons do. Values may be text, numbers or booleans."""

from collections.abc import Mapping
from typing import Any, get_args

from ldaviz.core.geometry.planes import wrapped
from ldaviz.core.support.declaration import Setting
from ldaviz.data.dataset import MAX_FEATURES
from ldaviz.data.preparation import prepared_names
from ldaviz.model.changes import edits, motion
from ldaviz.model.derive.axes import axis_counts, family_and_index
from ldaviz.model.derive.snapshot import analysis_of, derive, source_of
from ldaviz.model.state import SETTINGS, BuiltIn, Plane, PlaneKind, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# These keys name no field: they choose the plane, weigh the last class, and turn the direction.
_COMMANDS = (
    Setting("plane", "", "", "auto", options={kind: "" for kind in get_args(PlaneKind) if kind != "free"}),
    Setting("x_feature", "", "", 1, 1, MAX_FEATURES, "int"),
    Setting("y_feature", "", "", 2, 1, MAX_FEATURES, "int"),
    Setting("prior", "", "", 0.5, 0.001, 0.999, "float"),
    Setting("turn_to", "", "", None, options=dict.fromkeys(get_args(motion.Target), "")),
)
KEYS = SETTINGS | {each.key: each for each in _COMMANDS}


def with_settings(state: State, settings: Mapping[str, object]) -> State:
    """Keys are the generator's parameters and KEYS. `turn_to` is applied last, to the result of the rest."""
    parameters = [key for key, _ in state.source.values] if isinstance(state.source, BuiltIn) else []
    for key in settings:
        if key not in parameters and key not in KEYS:
            keys = ", ".join([*parameters, *KEYS])
            raise DataError(tr("There is no setting “{key}” here. Choose from: {keys}.", key=key, keys=keys))
    state = edits.with_values(state, {key: settings[key] for key in parameters if key in settings})
    values = {key: KEYS[key].checked(value) for key, value in settings.items() if key not in parameters}
    target, prior = values.pop("turn_to", None), values.pop("prior", None)
    if "angle" in values:
        values["angle"] = wrapped(values["angle"])
    if "plane" in values:
        values["plane"] = Plane(values["plane"])
    pair = [values.pop(key, 0) for key in ("x_feature", "y_feature")]
    if any(pair):
        names = source_of(state).features[len(state.hidden_features) :]
        if max(pair) > (count := len(prepared_names(names, values.get("transform", state.method.transform)))):
            raise DataError(tr("x_feature and y_feature must be from 1 to {count}.", count=count))
        x, y = (given - 1 if given else old for given, old in zip(pair, state.plane.features, strict=True))
        if values.get("plane", state.plane).kind == "space":
            values |= {"x_axis": f"F{x + 1}", "y_axis": f"F{y + 1}"}
        else:
            values["plane"] = Plane("features", (x, y))
    state = state.updated(**values)
    if prior is not None:
        state = edits.with_prior(state, source_of(state), prior)
    if any(key.endswith("_axis") for key in values):
        _check_axes(state)
    return state if target is None else motion.turned(derive(state), target, rightward=True)


def _check_axes(state: State) -> None:
    counts, names = axis_counts(analysis_of(state)), [name for name in state.plane.names if name != "auto"]
    for name in names:
        family, index = family_and_index(name)
        if index >= counts[family]:
            spans = (f"{key}1" if n == 1 else f"{key}1–{key}{n}" for key, n in counts.items() if n)
            raise DataError(
                tr("These data have no axis {name}. Choose from: {names}.", name=name, names=", ".join(spans))
            )
        if names.count(name) > 1:
            raise DataError(tr("{name} can only be one of the axes.", name=name))


def settings_of(state: State, since: State | None = None) -> dict[str, Any]:
    """The inverse of `with_settings`: what to set on `since`, or the data's first State, to get this one.

    What has no key is left out, such as a plane turned by hand, hidden features and the axes' signs.
    """
    first = since or edits.start(state.source.name if isinstance(state.source, BuiltIn) else state.source)
    defaults = _by_key(first)
    return {key: value for key, value in _by_key(state).items() if value != defaults.get(key)}


def _by_key(state: State) -> dict[str, Any]:
    values: dict[str, Any] = dict(state.source.values) if isinstance(state.source, BuiltIn) else {}
    if state.plane.kind == "features":
        values["x_feature"], values["y_feature"] = (index + 1 for index in state.plane.features)
    elif state.plane.kind != "free":
        values["plane"] = state.plane.kind
    return values | state.settings
