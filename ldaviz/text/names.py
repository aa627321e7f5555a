"""Long names, shortened so that they can still be told apart."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

_WORD = re.compile(r"[a-zA-Z]+|\d+|.", re.DOTALL)


def _shared(lists: Iterable[list[str]]) -> int:
    """How many leading items all the lists have in common, short of the last."""
    columns = zip(*(each[:-1] for each in lists), strict=False)
    return len(list(takewhile(lambda items: len(set(items)) == 1, columns)))


def told_apart(names: Sequence[str], room: int) -> list[str]:
    """Names that are longer than `room` characters, and begin alike, lose the words that they share."""
    alike: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if len(name) > room:
            alike.setdefault(name[: room // 2], []).append(index)
    result = list(names)
    for group in alike.values():
        words = [_WORD.findall(names[index]) for index in group]
        if len(group) > 1 and (head := _shared(words)):
            tail = _shared(each[head:][::-1] for each in words)
            rests = told_apart(["".join(each[head : len(each) - tail]) for each in words], room)
            for index, rest in zip(group, rests, strict=True):
                result[index] = "…" + rest.strip("… ") + ("…" if tail else "")
    return result
