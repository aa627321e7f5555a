"""The names, order and colors that the user has given the classes. The source keeps its own."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ldaviz.data.dataset import UNKNOWN, Dataset, Rows


@dataclass(frozen=True)
class ClassStyle:
    index: int  # among the source's classes
    name: str = ""  # empty for the source's
    color: str = ""  # "#rrggbb"; empty for the theme's


Styles = tuple[ClassStyle, ...]  # in the order shown


def completed(styles: Styles, count: int) -> Styles:
    """One for each of so many classes. Those without a style come last."""
    styled = {style.index for style in styles}
    return (*styles, *(ClassStyle(index) for index in range(count) if index not in styled))


def simplified(styles: Styles) -> Styles:
    """None at all, if they change nothing."""
    return () if styles == completed((), len(styles)) else styles


def shown_order(styles: Styles, count: int, hidden: Collection[int]) -> list[int]:
    """The source's indices of the classes in use."""
    return [style.index for style in completed(styles, count) if style.index not in hidden]


def shown_names(styles: Styles, classes: Sequence[str]) -> tuple[str, ...]:
    """In the source's order."""
    given = {style.index: style.name for style in styles}
    return tuple(given.get(index) or name for index, name in enumerate(classes))


def are_sound(styles: Styles, classes: Sequence[str]) -> bool:
    indices = {style.index for style in styles}
    return not styles or (
        len(indices) == len(styles)
        and indices <= set(range(len(classes)))
        and len(set(shown_names(styles, classes))) == len(classes)
        and all(re.fullmatch("(#[0-9a-f]{6})?", style.color) for style in styles)
    )


def styled(
    source: Dataset, styles: Styles, hidden_features: Collection[int], hidden_classes: Collection[int]
) -> Dataset:
    """`source` less what is hidden, with its classes named and ordered as they are shown."""
    if (names := shown_names(styles, source.classes)) != source.classes:
        source = replace(source, classes=names, class_values=None)
    dataset = source.without(hidden_features, hidden_classes)
    if (order := shown_order(styles, len(names), hidden_classes)) == sorted(order):
        return dataset
    places = np.append(np.argsort(order), UNKNOWN)  # the extra entry maps UNKNOWN to itself
    every = {each.name: getattr(dataset, each.name) for each in fields(dataset)}
    moved: dict[str, Any] = {
        key: replace(rows, y=places[rows.y]) for key, rows in every.items() if isinstance(rows, Rows)
    }
    return replace(dataset, classes=tuple(names[index] for index in order), class_values=None, **moved)
