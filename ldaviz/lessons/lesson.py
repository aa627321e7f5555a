"""What a lesson is made of."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from ldaviz.model.derive.workings import WORKINGS
from ldaviz.model.state import CONTROLLED, LessonTable
from ldaviz.text.i18n import language

# What a step can ask the window for. The generator's parameters are controls too.
CONTROLS = ("new_sample", "edit_points", *CONTROLLED, "prior", "sweep", "reveal")
# What a slide can hide or show. It hides the ticks and the line's label unless the step shows them.
MARKS = ("line", "lda", "pca", "means", "meter", "label", "legend", "axes", "ticks", "titles", "notes", "try")
# The rows of readouts, and whether a slide has each unless the step chooses.
ROWS = {
    "separation": {"j": True, "parts": False, "two_class": False, "share": True},
    "comparison": {"j": True, "variance": True, "neighbors": True, "all_features": False, "angle": False},
    "eigenvalues": {"lda": True, "pca": True, "sum": False, "bound": False},
    "board": {name: name in ("within", "between") for name in WORKINGS},
    "pictures": {"samples": False, "lda": True, "pca": True, "means": True, "first": False},
}
CONCEPTS = ("between", "within", "lda", "pca", *(f"class{k}" for k in range(1, 11)))  # each has a color
SWEEP = "sweep"
PLAY_SECONDS = 2.0
MAX_CHOICES = 4

_FIELD = re.compile(r"(\{\{|\}\}|\{[^{}]*\})")


class Run(NamedTuple):
    text: str
    is_live: bool = False
    concept: str = ""  # whose color it takes


def runs(template: str, value: Callable[[str], str]) -> list[Run]:
    """Fill `{name}` and color `{concept:words}`. `str.format` would let a file reach into objects."""
    found = []
    for index, piece in enumerate(_FIELD.split(template)):
        name, colon, words = piece[1:-1].partition(":")
        if index % 2 == 0:
            found.append(Run(piece))
        elif piece in ("{{", "}}"):
            found.append(Run(piece[0]))
        elif colon and name in CONCEPTS:
            found.append(Run(words, concept=name))
        else:
            found.append(Run(value(piece[1:-1]), True, name if name in CONCEPTS else ""))
    return found


def fields(template: str) -> list[str]:
    return [run.text for run in runs(template, str) if run.is_live]


def merged(before: Mapping[str, object], given: Mapping[str, object]) -> Mapping[str, object]:
    """Settings on top of others. A later angle or plane replaces what would otherwise win over it."""
    outdated = {"turn_to"} if "angle" in given else set()
    outdated |= {"x_feature", "y_feature"} if "plane" in given else set()
    return {**{name: value for name, value in before.items() if name not in outdated}, **given}


@dataclass(frozen=True, eq=False)
class Words:
    """One text, by language. A language that is missing gets the first that is there."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(language()) or next(iter(self.versions.values()), "")


@dataclass(frozen=True, eq=False)
class Step:
    """A question makes two steps: one that asks, and one that answers."""

    dataset: str | LessonTable  # a built-in one goes by its name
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
    show: tuple[str, ...] = ()
    rows: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of the readouts
    formula: tuple[str, ...] = ()  # lines of LaTeX
    number: str = ""  # the live value that is drawn large
    # The experiments, one for each click: the settings to glide to, or SWEEP.
    plays: tuple[Mapping[str, object] | str, ...] = ()
    seconds: float = PLAY_SECONDS  # that each takes
    choices: tuple[Words, ...] = ()
    asks: bool = False
    correct: int | None = None  # from 0, in the step that answers

    @property
    def needs(self) -> tuple[str, ...]:
        return (*self.controls, *self.readouts, *self.plots)

    def settings_after(self, played: int) -> Mapping[str, object]:
        return reduce(
            merged, (play for play in self.plays[:played] if not isinstance(play, str)), self.settings
        )


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Words
    steps: tuple[Step, ...]
