"""Changes to a State that involve more than one of its fields."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ldaviz.core.support.arrays import Ints
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import UNKNOWN, Dataset
from ldaviz.model.changes import motion
from ldaviz.model.class_styles import Styles, are_sound, shown_order, simplified
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.derive.threshold import positive_class
from ldaviz.model.state import BuiltIn, Frozen, Plane, State


def start(source: str | Dataset, values: Mapping[str, object] | None = None) -> State:
    """The first State of a data set, or of a built-in one by name."""
    if isinstance(source, Dataset):
        return _on_ld1(source)
    checked = catalog.checked(source, values or {})
    return State(BuiltIn(source, tuple(checked.items())), angle=catalog.CATALOG[source].start_angle)


def _on_ld1(table: Dataset) -> State:
    if len(table.features) != 2:
        return State(table, plane=Plane("lda"), angle=0.0)
    return motion.turned(derive(State(table)), "lda", rightward=True)  # two features are their own plane


def with_values(state: State, values: Mapping[str, object]) -> State:
    """Set some parameters of the generator."""
    if not isinstance(state.source, BuiltIn):
        return state
    before = dict(state.source.values)
    after = catalog.checked(state.source.name, {**before, **values})
    changed = {key for key in after if after[key] != before[key]}
    if not changed:
        return state
    state = replace(
        state, source=BuiltIn(state.source.name, tuple(after.items())), selection=None, left_out=None
    )
    if changed & {"features", "ink"}:
        state = replace(with_hidden_features(state, frozenset()), new_rows=None)
    if changed & {"classes", "lookalike"}:
        state = replace(
            without_prior_weights(state), hidden_classes=frozenset(), class_styles=(), new_rows=None
        )
    return state


def without_prior_weights(state: State) -> State:
    """For when the classes change, so that their weights no longer apply."""
    return state if isinstance(state.method.priors, str) else state.updated(priors="proportional")


def with_prior(state: State, source: Dataset, share: float) -> State:
    """Give the last class in use this prior. The others share the rest as they did before."""
    priors, count = state.method.priors, len(source.classes)
    if isinstance(priors, str) or len(priors) != count:
        weights = (
            np.ones(count) if priors == "equal" else np.bincount(source.y, minlength=count).astype(float)
        )
    else:
        weights = np.array(priors)
    *others, last = shown_order(state.class_styles, count, state.hidden_classes)
    weights *= (1 - share) / (weights[others].sum() or 1.0)
    weights[last] = share
    return state.updated(priors=tuple(weights.tolist()))


def with_hidden_features(state: State, hidden: frozenset[int]) -> State:
    """Hide these features. A plane that names features by position is reset."""
    by_position = state.plane.kind in ("features", "free") or any(
        n.startswith("F") for n in state.plane.names
    )
    plane = Plane() if by_position else state.plane
    if isinstance(state.source, Dataset) and state.source.incomplete:  # other rows may come into use
        state = replace(state, selection=None)
    return replace(state, hidden_features=hidden, plane=plane, pinned_feature=None)


def with_hidden_classes(state: State, hidden: frozenset[int]) -> State:
    return replace(state, hidden_classes=hidden, selection=None, paint_class=0)


def with_class_styles(state: State, shown: Snapshot, styles: Styles) -> State:
    """The brush and the threshold stay with their classes, whose names and places may change."""
    count, positive = len(shown.source.classes), state.positive
    old, new = (shown_order(each, count, state.hidden_classes) for each in (state.class_styles, styles))
    if len(old) == 2:
        positive = 1 + new.index(old[positive_class(shown.analysis, positive)])
    paint_class = new.index(old[min(state.paint_class, len(old) - 1)])
    return replace(state, class_styles=simplified(styles), paint_class=paint_class, positive=positive)


def with_selection(state: State, rows: Ints) -> State:
    return replace(
        state, selection=Frozen(rows) if len(rows) else None, mistakes=state.mistakes and not len(rows)
    )


def with_features_changed(state: State, **settings: object) -> State:
    """Set the transform or the subset, after which other features are in use."""
    return with_hidden_features(state.updated(**settings), state.hidden_features)


def with_rows_left_out(state: State, numbers: Ints) -> State:
    """Leave out the rows with these numbers as well."""
    before = numbers[:0] if state.left_out is None else state.left_out.array
    return replace(state, left_out=Frozen(np.union1d(before, numbers)), selection=None)


def with_all_rows(state: State) -> State:
    return replace(state, left_out=None, selection=None)


def with_table(state: State, old: Dataset, new: Dataset) -> State:
    """The same table with other roles. What was chosen of its features and classes carries over by name."""
    features = _places(old.features, new.features)
    classes = _places(old.classes, new.classes if new.label == old.label else ())
    hidden_features = frozenset(features[sorted(state.hidden_features)].tolist()) - {UNKNOWN}
    hidden_classes = frozenset(classes[sorted(state.hidden_classes)].tolist()) - {UNKNOWN}
    if rows := state.new_rows:
        X = np.full((len(rows), len(new.features)), np.nan)
        X[:, features[features >= 0]] = rows.X[:, features >= 0]
        rows = replace(rows, X=X, y=np.append(classes, UNKNOWN)[rows.y])
    if (new.label, new.classes) != (old.label, old.classes):
        state = without_prior_weights(state)
    kept = (style for style in state.class_styles if classes[style.index] != UNKNOWN)
    styles = tuple(replace(style, index=int(classes[style.index])) for style in kept)
    styles = styles if are_sound(styles, new.classes) else ()
    state = replace(state, source=new, new_rows=rows, tool="turn", class_styles=styles)
    if len(hidden_features) == len(new.features):
        hidden_features = frozenset()
    if len(hidden_classes) >= len(new.classes) - 1:
        hidden_classes = frozenset()
    return with_hidden_classes(with_hidden_features(state, hidden_features), hidden_classes)


def _places(names: Sequence[str], among: Sequence[str]) -> Ints:
    index = {name: place for place, name in enumerate(among)}
    return np.array([index.get(name, UNKNOWN) for name in names])
