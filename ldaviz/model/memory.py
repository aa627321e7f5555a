"""Estimating the memory that a value keeps alive."""

import sys
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.model.state import Frozen

_SAMPLES = 20


def memory_blocks(value: object) -> Iterator[tuple[int, int]]:
    """The id and the bytes of each array and text inside a value. A block that is shared has one id."""
    if isinstance(value, np.ndarray):
        while isinstance(value.base, np.ndarray):  # a view keeps the whole array alive
            value = value.base
        yield id(value), _array_bytes(value)
    elif isinstance(value, str):
        yield id(value), sys.getsizeof(value)
    elif isinstance(value, dict):
        for item in list(value.values()):  # a worker may add a lazy result meanwhile
            yield from memory_blocks(item)
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):  # such as a lesson's tables
        for item in value:
            yield from memory_blocks(item)
    elif is_dataclass(value) or isinstance(value, Frozen):
        yield from memory_blocks(getattr(value, "__dict__", None))


def _array_bytes(array: NDArray[Any]) -> int:
    """Objects and strings of any length lie outside the array, and are estimated from a sample."""
    if array.dtype.kind not in "OT" or not array.size:
        return array.nbytes
    places = np.unravel_index(np.linspace(0, array.size - 1, _SAMPLES, dtype=int), array.shape)
    return array.nbytes + array.size * sum(map(sys.getsizeof, array[places])) // _SAMPLES
