"""Stored states of earlier versions, rewritten as the present one."""

from typing import Any

from ldaviz.core.fit.method import Subset
from ldaviz.data.built_in import catalog
from ldaviz.model.derive.snapshot import analysis_of, source_of
from ldaviz.model.state import Plane, State
from ldaviz.text.notices import DataError

_SETTINGS_OF_VERSION_1 = {
    "standardize", "regularization", "pca_components", "priors", "classifier", "angle", "whiten", "collapse",
    "page", "shadows", "ellipses", "regions", "feature_arrows", "held_out", "mistakes", "answer", "tool",
}  # fmt: skip


def from_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """Its settings stood among the other fields, and the regularization was an object."""
    settings = {key: value for key, value in state.items() if key in _SETTINGS_OF_VERSION_1}
    if isinstance(old := settings.get("regularization"), dict):
        mode, amount = old.get("mode", "auto"), old.get("amount", 0)
        settings["regularization"] = mode if mode in ("auto", "none") else f"{mode}:{amount}"
    rest = {key: value for key, value in state.items() if key not in settings}
    return rest | {"settings": settings, "source": _with_every_parameter(state.get("source"))}


def _with_every_parameter(source: Any) -> Any:
    """A generator's newer parameters take their defaults, which give the rows that it gave without them."""
    try:
        values = catalog.checked(source["name"], dict(source["values"]))
    except (DataError, KeyError, TypeError, ValueError):  # a table, or damage that the checks will name
        return source
    return source | {"values": [list(pair) for pair in values.items()]}


def as_in_version_1(state: State, stored: dict[str, Any]) -> State:
    """What can be rewritten only once the data are known."""
    if state.plane.kind == "lda" and len(source_of(state).classes) - len(state.hidden_classes) == 2:
        state = state.updated(plane=Plane())  # two classes had no such plane, and got the default
    return _with_selection(state, stored.get("hidden_from_selection"))


def _with_selection(state: State, hidden_before: object) -> State:
    """It hid the features that forward selection passed over, and listed those that were hidden before.
    They stay hidden if so many steps would now choose others, as after a class was left out."""
    if not isinstance(hidden_before, list) or not all(type(j) is int for j in hidden_before):
        return state
    if not state.hidden_features.issuperset(hidden_before):
        return state
    kept = [name for j, name in enumerate(source_of(state).features) if j not in state.hidden_features]
    selecting = state.updated(hidden_features=frozenset(hidden_before), subset=Subset("forward", len(kept)))
    return selecting if analysis_of(selecting).features == kept else state
