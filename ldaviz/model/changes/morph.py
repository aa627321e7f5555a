"""The frames between two fits of one generator: its parameters glide, and each frame is fitted anew."""

from dataclasses import replace
from typing import Any

from ldaviz.core.geometry.planes import wrapped
from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import catalog
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot, cost
from ldaviz.model.state import SETTINGS, BuiltIn, State

FRAME_SECONDS = 0.03  # the most that deriving one may take


def can_morph(start: Snapshot, end: Snapshot) -> bool:
    """Whether a number that the fit depends on differs, and fitting is quick enough for every frame."""
    a, b = start.state.source, end.state.source
    same_data = a == b or (isinstance(a, BuiltIn) and isinstance(b, BuiltIn) and a.name == b.name)
    if not same_data or max(cost(start.state, None), cost(end.state, None)) > FRAME_SECONDS:
        return False
    first = morphed(start.state, end.state, 0.0)
    return any(getattr(first, name) != getattr(end.state, name) for name in ("source", "method", "shuffled"))


def morphed(start: State, end: State, t: float) -> State:
    """The state a share `t` of the way. What is not a number has already changed."""
    values = {
        key: _between(setting, start.value_of(key), end.value_of(key), t) for key, setting in SETTINGS.items()
    }
    values["angle"] = wrapped(start.angle + t * wrapped(end.angle - start.angle))
    old, new = start.method.regularization, end.method.regularization
    if new.mode in ("shrinkage", "ridge"):
        amount = old.amount if old.mode == new.mode else 0.0
        values["regularization"] = replace(new, amount=_mixed(amount, new.amount, t, new.mode == "ridge"))
    before, after = start.method.priors, end.method.priors
    if (
        isinstance(before, tuple)
        and isinstance(after, tuple)
        and before != after
        and len(before) == len(after)
    ):
        values["priors"] = tuple(_mixed(a, b, t, False) for a, b in zip(before, after, strict=True))
    state = end.updated(**values)
    if isinstance(start.source, BuiltIn) and isinstance(end.source, BuiltIn):
        a, b = dict(start.source.values), dict(end.source.values)
        parameters = catalog.CATALOG[end.source.name].parameters
        state = edits.with_values(state, {p.key: _between(p, a[p.key], b[p.key], t) for p in parameters})
    return state


def _between(setting: Setting, a: Any, b: Any, t: float) -> Any:
    if a == b or setting.kind not in ("int", "float") or a is None or b is None:
        return b
    value = round(
        _mixed(a, b, t, setting.logarithmic), setting.decimals + 1 if setting.kind == "float" else None
    )
    return min(max(value, min(a, b)), max(a, b))


def _mixed(a: float, b: float, t: float, by_ratio: bool) -> float:
    return float(a * (b / a) ** t if by_ratio and a > 0 and b > 0 else a + t * (b - a))
