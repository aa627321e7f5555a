"""Reprs that stay short however large the data are."""

import reprlib
from collections.abc import Callable

import numpy as np

MOST_VALUES = 6


def showing(*names: str) -> Callable[[object], str]:
    """A `__repr__` that shows these attributes. A long array appears as its shape."""

    def describe(owner: object) -> str:
        parts = (f"{name}={_brief(getattr(owner, name))}" for name in names)
        return f"{type(owner).__name__}({', '.join(parts)})"

    return describe


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        if value.ndim > 1 or len(value) > MOST_VALUES:
            return f"<array of shape {value.shape}>"
        return f"[{', '.join(map(_brief, value.tolist()))}]"
    if isinstance(value, float):
        return f"{value:.6g}"
    return reprlib.repr(value) if isinstance(value, list | tuple) else repr(value)
