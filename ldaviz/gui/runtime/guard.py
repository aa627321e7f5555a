"""Keeps an exception in a method that Qt calls from crashing the process.

Python 3.11 leaves an error that C code raised, such as an IndexError, without an object until some handler
catches it. If Python code is waiting on the call into Qt, PySide 6.12 reads that object all the same.
"""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def overrides(kind: type) -> list[str]:
    """The names of Qt's methods that this class defines anew."""
    inherited = [base for base in kind.__mro__ if base.__module__.startswith("PySide6")]
    own = (name for name, member in vars(kind).items() if isfunction(member) and not name.startswith("_"))
    return [name for name in own if any(name in vars(base) for base in inherited)]


def guarded(kind: Class) -> Class:
    for name in overrides(kind):
        setattr(kind, name, _caught_once(vars(kind)[name]))
    return kind


def _caught_once(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception:
            raise

    return call
