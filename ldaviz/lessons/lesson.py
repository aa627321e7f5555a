"""What a lesson is made of."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ldaviz.model.state import CONTROLLED
from ldaviz.text.i18n import language

# What a step can ask the window for. The generator's parameters are controls too.
CONTROLS = ("new_sample", "edit_points", *CONTROLLED, "sweep", "reveal")
MARKS = ("line", "lda", "pca")  # in the scatter plot
MAX_CHOICES = 4

_FIELD = re.compile(r"(\{\{|\}\}|\{[^{}]*\})")

Run = tuple[str, bool]  # some text, and whether it is a live value


def runs(template: str, value: Callable[[str], str]) -> list[Run]:
    """Fill the `{name}` fields. `str.format` would let a file reach into objects."""
    found = []
    for index, piece in enumerate(_FIELD.split(template)):
        if index % 2 == 0:
            found.append((piece, False))
        elif piece in ("{{", "}}"):
            found.append((piece[0], False))
        else:
            found.append((value(piece[1:-1]), True))
    return found


def fields(template: str) -> list[str]:
    return [name for name, is_live in runs(template, str) if is_live]


@dataclass(frozen=True, eq=False)
class Words:
    """One text, by language. A language that is missing gets the first that is there."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(language()) or next(iter(self.versions.values()), "")


@dataclass(frozen=True, eq=False)
class Step:
    """A question makes two steps: one that asks, and one that answers."""

    dataset: str
    settings: Mapping[str, object]  # all of them, from the data set's defaults
    # If the step carries on with the scene as the one before was left: the settings that it changes.
    changes: Mapping[str, object] | None
    title: Words
    text: Words
    task: Words  # something to try
    controls: tuple[str, ...]
    readouts: tuple[str, ...]
    plots: tuple[str, ...]  # empty for the whole page
    hide: tuple[str, ...]
    choices: tuple[Words, ...] = ()
    asks: bool = False
    correct: int | None = None  # from 0, in the step that answers

    @property
    def needs(self) -> tuple[str, ...]:
        return (*self.controls, *self.readouts, *self.plots)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Words
    steps: tuple[Step, ...]
