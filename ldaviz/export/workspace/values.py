"""Dataclasses to JSON and back. The type annotations say what to expect, so a new field needs no code here.

The file never names a type: what is built depends on the annotations alone. Settings are left out, since they
are stored by key, wherever the State holds them. Data that several parts share are stored once.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.declaration import declared
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.export.workspace.archive import Damaged, member_name
from ldaviz.model.state import Frozen

Arrays = dict[str, NDArray[Any]]
ReadArray = Callable[[str], NDArray[Any]]

UNSAVED = frozenset({"origin", "method"})
SHARED, SAME_AS = (Dataset, Rows), "same_as"
MAX_DEPTH = 24
_MAX_WHOLE = 2**53  # the whole numbers that every JSON reader keeps


def _saved_fields(kind: type) -> list[Field[Any]]:
    return [field for field in fields(kind) if field.name not in UNSAVED and field.name not in declared(kind)]


def _inside(place: str, key: object) -> str:
    return f"{place}.{key}" if place else str(key)


def encoded(value: Any, place: str, arrays: Arrays, places: dict[int, str]) -> Any:
    """`value` as JSON. Each array goes into `arrays`, under a name that tells its place.

    `places` tells, by id, where each of the SHARED values was first met.
    """
    if isinstance(value, SHARED) and places.setdefault(id(value), place) != place:
        return {SAME_AS: places[id(value)]}
    if isinstance(value, Frozen):
        value = value.array
    if isinstance(value, np.ndarray):
        arrays[name := member_name(place, value)] = value
        return name
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in _saved_fields(type(value))}
    if isinstance(value, Mapping):
        return {key: encoded(item, _inside(place, key), arrays, places) for key, item in value.items()}
    if isinstance(value, frozenset):
        value = sorted(value)
    if isinstance(value, tuple | list):
        return [encoded(item, _inside(place, index), arrays, places) for index, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


def decoded(value: Any, hint: Any, place: str, read: ReadArray, shared: dict[str, Any]) -> Any:
    """JSON as the type `hint`. A field that is missing takes its default; an unknown one is ignored."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    if type(value) is dict and SAME_AS in value and any(option in SHARED for option in options):
        if type(earlier := shared.get(str(value[SAME_AS]))) not in options or earlier is None:
            raise Damaged(place[:80])
        return earlier
    hint = next((option for option in options if _has_form(value, option)), None)
    if hint is None or place.count(".") > MAX_DEPTH:
        raise Damaged(place[:80] or "state")
    origin, arguments = get_origin(hint), get_args(hint)

    def inner(key: str | int, kind: Any) -> Any:
        return decoded(value[key], kind, _inside(place, key), read, shared)

    if hint is Frozen:
        return Frozen(read(value))
    if origin is get_origin(Floats):
        return _typed(read(value), hint, place)
    if isinstance(hint, type) and is_dataclass(hint):
        hints = {name: kind for name, kind in _hints(hint).items() if name in value}
        made = hint(**{name: inner(name, kind) for name, kind in hints.items()})
        return shared.setdefault(place, made) if hint in SHARED else made
    if origin is Mapping:
        return {key: inner(key, arguments[1]) for key in value}
    if origin in (tuple, frozenset):
        kinds = arguments if _is_fixed(hint) else arguments[:1] * len(value)
        return origin(inner(index, kind) for index, kind in enumerate(kinds))
    return value


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in _saved_fields(kind)}


def _is_fixed(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[-1] is not Ellipsis


def _has_form(value: Any, hint: Any) -> bool:
    """Whether the value has the outer form of this type, which is how the sides of a union are told apart."""
    origin, kind = get_origin(hint), type(value)
    if hint in (str, bool, NoneType):
        return kind is hint
    if hint in (int, float):
        return abs(value) <= _MAX_WHOLE if kind is int else kind is hint and math.isfinite(value)
    if origin is Literal:
        return any(type(choice) is kind and choice == value for choice in get_args(hint))
    if hint is Frozen or origin is get_origin(Floats):
        return kind is str
    if origin in (tuple, frozenset):
        return kind is list and (not _is_fixed(hint) or len(value) == len(get_args(hint)))
    if origin is Mapping:
        return kind is dict
    required = (field.name for field in fields(hint) if field.default is field.default_factory is MISSING)
    return kind is dict and all(name in value for name in required)


def _typed(array: NDArray[Any], hint: Any, place: str) -> NDArray[Any]:
    wanted = np.float64 if hint == Floats else np.intp if hint == Ints else array.dtype
    if not np.can_cast(array.dtype, wanted):
        raise Damaged(place)
    return array.astype(wanted, copy=False)
