"""A scene as a step writes it down: the settings of `--set`, and what only the hand chooses in the window."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from ldaviz.data.preparation import prepared_names
from ldaviz.data.tables.options import Finder
from ldaviz.model.changes import edits
from ldaviz.model.changes.settings import settings_of, with_settings
from ldaviz.model.derive.axes import total_scatter
from ldaviz.model.derive.snapshot import Snapshot, analysis_of, source_of
from ldaviz.model.state import BuiltIn, Frozen, LessonTable, Plane, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, name_list

Source = str | LessonTable  # a built-in data set by name, or a table
Scene = Mapping[str, Any]

# Each takes a list; an empty one undoes it.
LIST_KEYS = (
    "drop_features", "drop_classes", "drop_rows", "free_plane", "pinned", "selected", "signs", "zoom",
)  # fmt: skip
_SIGN_CANDIDATES = 5


def first_state(source: Source, scene: Scene) -> State:
    """The scene, on top of how the data open."""
    return _first_state(source, json.dumps(scene))


@lru_cache(maxsize=128)
def _first_state(source: Source, scene: str) -> State:
    """Some scenes take a fit, and a lesson that is being written is read anew after every key."""
    if scene != "{}":
        return with_scene(first_state(source, {}), json.loads(scene))
    if isinstance(source, str):
        return edits.start(source)
    return replace(edits.start(source.dataset), new_rows=source.new_rows)


def is_on(state: State, source: Source) -> bool:
    if isinstance(source, str):
        return isinstance(state.source, BuiltIn) and state.source.name == source
    return state.source is source.dataset and state.new_rows is source.new_rows


def with_scene(state: State, scene: Scene) -> State:
    """The data come first, since the rest counts their features and rows. A turn comes last."""
    rest = {key: value for key, value in scene.items() if key not in LIST_KEYS}
    if len(rest) == len(scene) and not isinstance(scene.get("priors"), list):
        return with_settings(state, scene)
    from ldaviz.export.workspace.checks import first_misfit

    parameters = dict(state.source.values) if isinstance(state.source, BuiltIn) else {}
    state = with_settings(state, {key: rest.pop(key) for key in parameters if key in rest})
    turn = {"turn_to": rest.pop("turn_to")} if "turn_to" in rest else {}
    state = _with_view(with_settings(_with_data(state, scene), rest), scene)
    if first_misfit(state):
        raise DataError(tr("The list does not suit these data."))
    if signs := _numbers(scene.get("signs", []), int):
        state = replace(state, orientation=_orientation(state, signs))
    return with_settings(state, turn)


def _with_data(state: State, scene: Scene) -> State:
    if "drop_features" in scene:
        hidden = _found(scene["drop_features"], source_of(state).features)
        state = state if hidden == state.hidden_features else edits.with_hidden_features(state, hidden)
    if "drop_classes" in scene:
        state = edits.with_hidden_classes(state, _found(scene["drop_classes"], source_of(state).classes))
    if "drop_rows" in scene:
        numbers, state = _numbers(scene["drop_rows"], int), edits.with_all_rows(state)
        state = edits.with_rows_left_out(state, np.array(numbers)) if numbers else state
    return state


def _with_view(state: State, scene: Scene) -> State:
    if axes := scene.get("free_plane"):
        if not isinstance(axes, list) or len(axes) != 2 or len({len(_numbers(a, float)) for a in axes}) > 1:
            raise DataError(tr("Write two lists, each with a number for every feature."))
        state = replace(state, plane=Plane("free", axes=Frozen(np.array(axes, float).T)))
    if "pinned" in scene:
        state = replace(state, pinned_feature=next((j - 1 for j in _numbers(scene["pinned"], int)), None))
    if "selected" in scene:
        state = edits.with_selection(state, np.unique(np.array(_numbers(scene["selected"], int), int)) - 1)
    zoom = _numbers(scene.get("zoom", []), float)
    if zoom and (len(zoom) != 4 or not all(high - low > 1e-150 for low, high in (zoom[::2], zoom[1::2]))):
        raise DataError(tr("Write four numbers: left, bottom, right and top."))
    return state


def _numbers(given: object, kind: type) -> list[Any]:
    most = 2**53 if kind is int else 1e150
    if not isinstance(given, list) or not all(type(x) in (int, kind) and abs(x) < most for x in given):
        raise DataError(
            tr("Write a list of whole numbers.") if kind is int else tr("Write a list of numbers.")
        )
    return given


def _found(given: object, names: Sequence[str]) -> frozenset[int]:
    if not isinstance(given, list) or not all(type(each) in (str, int) for each in given):
        raise DataError(tr("Write a list of names in quotes, or of positions from 1."))
    finder, found = Finder(names), set()
    for each in given:
        index = finder.named(each) if isinstance(each, str) else each - 1
        if index is None or not 0 <= index < len(names):
            raise DataError(tr("There is no “{name}” among {names}.", name=each, names=name_list(names, 12)))
        found.add(index)
    if len(found) == len(names):
        raise DataError(tr("At least one must stay in use."))
    return frozenset(found)


def _orientation(state: State, signs: list[int]) -> Frozen | None:
    """Each axis points the way that a feature grows or, for a negative number, falls."""
    if len(signs) not in (2, 3) or 0 in signs:
        raise DataError(tr("Write a feature’s position for each axis, with or without a minus."))
    if state.method.subset.rule == "all":
        names = source_of(state).features[len(state.hidden_features) :]
        count = len(prepared_names(names, state.method.transform))
    else:
        count = len(analysis_of(state).features)
    if max(map(abs, signs)) > count:  # a later experiment has left fewer features
        return None
    axes = np.zeros((count, len(signs)))
    axes[np.abs(signs) - 1, range(len(signs))] = np.sign(signs)
    return Frozen(axes)


def _signs(snapshot: Snapshot) -> list[int]:
    """For each axis, the one of its heaviest features that follows it most closely."""
    axes = snapshot.plain.axes if snapshot.wall is None else snapshot.wall.space.axes
    if axes.kind in ("features", "free"):
        return []
    signs = []
    for axis in axes.basis.T:
        heaviest = np.argsort(-np.abs(axis * snapshot.plain.feature_spreads.ravel()))[:_SIGN_CANDIDATES]
        units = (np.arange(len(axis))[:, None] == heaviest).astype(float)
        scatter = total_scatter(snapshot.analysis, np.column_stack([axis, units]))
        closeness = scatter[0, 1:] / np.sqrt(np.maximum(np.diag(scatter)[1:], np.finfo(float).tiny))
        best = np.abs(closeness).argmax()
        signs.append(int(heaviest[best] + 1) * (-1 if closeness[best] < 0 else 1))
    return signs


def _lists(state: State) -> dict[str, list[Any]]:
    def named(hidden: frozenset[int], kind: str) -> list[Any]:
        """The names of built-in data follow the language."""
        names = None if isinstance(state.source, BuiltIn) else getattr(state.source, kind)
        is_unique = names is not None and len(set(names)) == len(names)
        return [names[index] if names and is_unique else int(index) + 1 for index in sorted(hidden)]

    axes = state.plane.axes if state.plane.kind == "free" else None
    return {
        "drop_features": named(state.hidden_features, "features"),
        "drop_classes": named(state.hidden_classes, "classes"),
        "drop_rows": [] if state.left_out is None else state.left_out.array.tolist(),
        "free_plane": [] if axes is None else axes.array.T.tolist(),
        "pinned": [] if state.pinned_feature is None else [int(state.pinned_feature) + 1],
        "selected": [] if state.selection is None else (state.selection.array + 1).tolist(),
    }


def differences(state: State, since: State) -> dict[str, Any]:
    """The values in which a state differs from another on the same data. The tool in hand is no part."""
    before = _lists(since)
    found = settings_of(replace(state, tool=since.tool), since)
    found = {key: 0 if value is None else list(value) if isinstance(value, tuple) else value
             for key, value in found.items()}  # fmt: skip
    if "x_feature" in found and since.plane.kind in ("space", "free"):
        found["plane"] = "features"
    return found | {key: value for key, value in _lists(state).items() if value != before[key]}


def scene_of(snapshot: Snapshot, zoom: Sequence[float], source: Source, before: Scene) -> dict[str, Any]:
    """What to set, on top of `before`, to get this picture."""
    since = first_state(source, before)
    scene = differences(snapshot.state, since)
    for _ in range(2):  # one value may reset another, as hiding a feature resets the plane
        scene |= differences(snapshot.state, with_scene(since, scene))
    if "turn_to" in before and scene:  # or it would turn again, to where the new fit has it
        scene["angle"] = snapshot.state.angle
    framing = {"signs": _signs(snapshot), "zoom": list(zoom)}
    return scene | {key: value for key, value in framing.items() if value != before.get(key, [])}
