"""Results computed on first use."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

T = TypeVar("T")


class lazy(Generic[T]):
    """A cached property without a lock: in Python 3.11 `cached_property` would block the window's
    thread while a worker computes the same result for another object."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.name = compute.__name__
        self.__doc__ = compute.__doc__

    @overload
    def __get__(self, owner: None, kind: type | None = None) -> Self: ...
    @overload
    def __get__(self, owner: object, kind: type | None = None) -> T: ...
    def __get__(self, owner: object, kind: type | None = None) -> Self | T:
        if owner is None:
            return self
        if not self.is_ready(owner):
            vars(owner)[self.name] = self.compute(owner)
        value: T = vars(owner)[self.name]
        return value

    def is_ready(self, owner: object) -> bool:
        return self.name in vars(owner)


class LazyResult(NamedTuple):
    """One lazy member of one object, which can be handed to a worker to compute."""

    owner: object
    member: lazy[Any]

    def is_ready(self) -> bool:
        return self.member.name in vars(self.owner)

    def compute(self) -> None:
        getattr(self.owner, self.member.name)


class LazyCall:
    """A call of a function, which a view can wait for as it does for any lazy result."""

    def __init__(self, function: Callable[..., Any], *arguments: object) -> None:
        self.function, self.arguments = function, arguments

    @lazy
    def result(self) -> Any:
        return self.function(*self.arguments)
