"""From a lesson's TOML to a Lesson. Everything is checked here, so that no step fails in a lecture."""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, get_args

from ldaviz.data.built_in import catalog
from ldaviz.lessons.lesson import (
    CONTROLS,
    MARKS,
    MAX_CHOICES,
    PLAY_SECONDS,
    ROWS,
    SWEEP,
    Lesson,
    Step,
    Words,
    fields,
    merged,
)
from ldaviz.lessons.live_values import VALUES
from ldaviz.lessons.scenes import LIST_KEYS, Source, first_state
from ldaviz.lessons.typeset import typeset
from ldaviz.model.changes.motion import Target
from ldaviz.model.registry import (
    VIEWS,
)
from ldaviz.model.state import LessonTable
from ldaviz.text.i18n import LANGUAGES, tr
from ldaviz.text.notices import DataError

MAX_BYTES = 500_000
MAX_STEPS = 100
MAX_PLAYS = MAX_FORMULA_LINES = 6
MAX_SECONDS = 30
MAX_LINE, MAX_TEXT = 120, 600  # characters of a title or a choice, and of the rest: what a card can show

_LESSON_KEYS = ("title", "dataset", "label", "set", "step")
_QUESTION_KEYS = ("choices", "correct", "answer", "answer_set")
STEP_KEYS = (
    "title", "text", "try", "dataset", "label", "set", "keep", "controls", "readouts", "plots", "hide",
    "show", "rows", "formula", "number", "play", "seconds", *_QUESTION_KEYS,
)  # fmt: skip
# What these can be depends on the rest of the scene, and on those before them.
_DEPENDENT = (
    *LIST_KEYS[:3],
    "priors",
    "x_feature",
    "y_feature",
    "x_axis",
    "y_axis",
    "z_axis",
    *LIST_KEYS[3:],
)
_NO_WORDS = Words({})


FindTable = Callable[[str, str], LessonTable]  # by its name and its label


class Fault(DataError):
    """Its message names the file, the step and the key; `reason` is the rest."""

    reason = ""


def missing_table(name: str, label: str) -> LessonTable:
    raise DataError(tr("The table “{path}” is missing.", path=name))


def read(text: str, name: str, find_table: FindTable = missing_table, try_formulas: bool = True) -> Lesson:
    """`name` is what errors call the file. Trying its formulas loads the typesetter."""
    if len(text) > MAX_BYTES:
        raise too_large(name)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DataError(tr("“{name}” is not valid TOML: {reason}", name=name, reason=error)) from None
    top = _Table(document, _LESSON_KEYS, name)
    title = top.words("title", MAX_LINE)
    names_table = "." in str(document.get("dataset"))  # then a fault is told with the step that it stops
    dataset = _Table(document, _LESSON_KEYS, name, _first_user(document) if names_table else 0).dataset(
        find_table
    )
    shared = top.settings("set", dataset, {})
    tables = document.get("step")
    with top.about("step"):
        if not isinstance(tables, list) or not tables or not all(isinstance(t, dict) for t in tables):
            raise DataError(tr("Begin each step with a line that reads [[step]]."))
        if len(tables) > MAX_STEPS:
            raise DataError(tr("A lesson can have at most {count} steps.", count=MAX_STEPS))
    steps: list[Step] = []
    for table in tables:
        # Numbered as the card numbers them, where an answer is a step too.
        entry = _Table(table, STEP_KEYS, name, len(steps) + 1)
        own = entry.dataset(find_table) if table.keys() & {"dataset", "label"} else dataset
        step = _step(entry, own, shared if own == dataset else {}, steps[-1] if steps else None)
        with entry.about("formula"):
            for line in step.formula if try_formulas else ():
                typeset(line)
        steps += _question(entry, step) if table.keys() & _QUESTION_KEYS else [step]
    return Lesson(title, tuple(steps))


def _first_user(document: Mapping[str, Any]) -> int:
    """The number of the first step on the lesson's own data set, or 0."""
    number, tables = 1, document.get("step")
    for table in tables if isinstance(tables, list) else ():
        if not isinstance(table, dict):
            break
        if not table.keys() & {"dataset", "keep"}:
            return number
        number += 2 if table.keys() & _QUESTION_KEYS else 1
    return 0


def too_large(name: str) -> DataError:
    return DataError(
        tr("“{name}” is too large for a lesson: the limit is {size} kB.", name=name, size=MAX_BYTES // 1000)
    )


def _step(entry: "_Table", dataset: Source, shared: Mapping[str, object], before: Step | None) -> Step:
    keep = entry.table.get("keep", False)
    with entry.about("keep"):
        if not isinstance(keep, bool):
            raise DataError(tr("Write true or false."))
        if keep and (before is None or "dataset" in entry.table):
            raise DataError(tr("Only a later step on the same data set can keep the scene."))
    if keep and before is not None:
        dataset, shared = before.dataset, before.settings_after(len(before.plays))
    settings = entry.settings("set", dataset, shared)
    parameters = _parameters(dataset)
    live = (*VALUES, *parameters)
    formula, number = entry.formula(), entry.table.get("number", "")
    with entry.about("number"):
        _one_of(number, live if "number" in entry.table else [""])
    readouts = entry.names("readouts", [name for name, view in VIEWS.items() if view.readout])
    return Step(
        dataset,
        settings,
        entry.table.get("set", {}) if keep else None,
        entry.words("title", MAX_LINE, live, _NO_WORDS),
        entry.words("text", MAX_TEXT, live, _NO_WORDS),
        entry.words("try", MAX_TEXT, live, _NO_WORDS),
        entry.names("controls", (*parameters, *CONTROLS)),
        ("formula", *readouts) if (formula or number) and "formula" not in readouts else readouts,
        entry.names("plots", [name for name, view in VIEWS.items() if view.role]),
        entry.names("hide", MARKS),
        entry.names("show", MARKS),
        entry.rows(),
        formula,
        number,
        entry.plays(dataset, settings),
        entry.seconds(),
    )


def _question(entry: "_Table", step: Step) -> list[Step]:
    live = (*VALUES, *_parameters(step.dataset))
    given, correct = entry.table.get("choices", []), entry.table.get("correct")
    with entry.about("choices"):
        if not isinstance(given, list) or len(given) == 1 or len(given) > MAX_CHOICES:
            raise DataError(tr("Write a list of 2 to {count} choices.", count=MAX_CHOICES))
        choices = tuple(_words(choice, MAX_LINE, live) for choice in given)
    with entry.about("correct"):
        if not choices and correct is not None:
            raise DataError(tr("This step has no choices."))
        if choices and (type(correct) is not int or not 1 <= correct <= len(choices)):
            raise DataError(tr("Give the number of the right choice, from 1 to {count}.", count=len(choices)))
    answer = replace(
        step,
        settings=entry.settings("answer_set", step.dataset, step.settings),
        changes=None if "answer_set" in entry.table else {},
        text=entry.words("answer", MAX_TEXT, live, step.text if choices else None),
        task=_NO_WORDS,
        choices=choices,
        correct=None if correct is None else correct - 1,
    )
    return [replace(step, choices=choices, asks=True, plays=()), answer]  # the experiment would give it away


def _parameters(dataset: Source) -> list[str]:
    return [each.key for each in catalog.CATALOG[dataset].parameters] if isinstance(dataset, str) else []


def _one_of(name: object, known: Collection[str]) -> None:
    if name not in known:
        raise DataError(tr("“{name}” is not known. Choose from: {names}.", name=name, names=", ".join(known)))


def _names(given: object, known: Collection[str]) -> tuple[str, ...]:
    if not isinstance(given, list) or not all(isinstance(name, str) for name in given):
        raise DataError(tr("Write a list of names, each in quotes."))
    for name in given:
        _one_of(name, known)
    return tuple(dict.fromkeys(given))


def _words(given: object, most: int, live: Collection[str] | None) -> Words:
    """Without `live`, braces are only braces."""
    versions = {"en": given} if isinstance(given, str) else given
    if not isinstance(versions, dict) or not all(isinstance(text, str) for text in versions.values()):
        raise DataError(tr("Write text in quotes, or a table with a text for each language."))
    versions = {code: " ".join(text.split()) for code, text in versions.items()}
    if not versions or not all(versions.values()):
        raise DataError(tr("The text is empty."))
    for code, text in versions.items():
        _one_of(code, LANGUAGES)
        if len(text) > most:
            raise DataError(
                tr("The text has {count:,} characters; {most} is the most.", count=len(text), most=most)
            )
        if live is not None and (unknown := [name for name in fields(text) if name not in live]):
            raise DataError(
                tr("There is no live value “{name}”. For a brace itself, write it twice.", name=unknown[0])
            )
    return Words(versions)


class _Table:
    """The top of the file or one step, which knows how to say where a fault is."""

    def __init__(self, table: dict[str, Any], keys: Collection[str], name: str, step: int = 0) -> None:
        self.table, self._name, self._step = table, name, step
        for key in table:
            with self.about(key):
                _one_of(key, keys)

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        try:
            yield
        except DataError as error:
            where = {"name": self._name, "step": self._step, "key": key, "reason": error}
            fault = Fault(
                tr("“{name}”, step {step}, key “{key}”: {reason}", **where)
                if self._step
                else tr("“{name}”, key “{key}”: {reason}", **where)
            )
            fault.reason = str(error)
            raise fault from None

    def _required(self, key: str) -> Any:
        if key not in self.table:
            raise DataError(tr("It is missing."))
        return self.table[key]

    def words(
        self, key: str, most: int, live: Collection[str] | None = None, default: Words | None = None
    ) -> Words:
        with self.about(key):
            return default if default and key not in self.table else _words(self._required(key), most, live)

    def dataset(self, find_table: FindTable) -> Source:
        """A name with a dot may be a table's path; those that the window gives need none."""
        with self.about("label"):
            if not isinstance(label := self.table.get("label", ""), str):
                raise DataError(tr("Write a name in quotes."))
        with self.about("dataset"):
            if not isinstance(name := self._required("dataset"), str):
                raise DataError(tr("Write a name in quotes."))
            if name in catalog.CATALOG and label:
                raise DataError(tr("Only a table has a label to choose."))
            if "." in name:
                return find_table(name, label)
            with suppress(DataError):
                return name if name in catalog.CATALOG else find_table(name, label)
            catalog.checked(name, {})  # it names those that there are
            return name

    def names(self, key: str, known: Collection[str]) -> tuple[str, ...]:
        with self.about(key):
            return _names(self.table.get(key, []), known)

    def rows(self) -> dict[str, tuple[str, ...]]:
        with self.about("rows"):
            if not isinstance(given := self.table.get("rows", {}), dict):
                raise DataError(tr("Write a table with a list of rows for each readout."))
            for readout in given:
                _one_of(readout, ROWS)
            return {readout: _names(names, ROWS[readout]) for readout, names in given.items()}

    def _one_or_list(self, key: str, most: int) -> list[Any]:
        given = self.table.get(key, [])
        if isinstance(given, list) and len(given) > most:
            raise DataError(tr("The list can have at most {count} entries.", count=most))
        return given if isinstance(given, list) else [given]

    def formula(self) -> tuple[str, ...]:
        with self.about("formula"):
            lines = self._one_or_list("formula", MAX_FORMULA_LINES)
            # In double quotes, TOML reads the start of \frac or \times as a control character.
            if not all(isinstance(line, str) and line.replace("\n", "").isprintable() for line in lines):
                raise DataError(tr("Write LaTeX in single quotes, which keep its backslashes."))
            return tuple(str(_words(line, MAX_TEXT, None)) for line in lines)

    def plays(self, dataset: Source, before: Mapping[str, object]) -> tuple[Mapping[str, object] | str, ...]:
        with self.about("play"):
            plays = self._one_or_list("play", MAX_PLAYS)
        return tuple(
            play if play == SWEEP else self._checked("play", play, dataset, before) for play in plays
        )

    def seconds(self) -> float:
        with self.about("seconds"):
            given = self.table.get("seconds", PLAY_SECONDS)
            if type(given) not in (int, float) or not 0 <= given <= MAX_SECONDS:
                raise DataError(tr("Write a number from 0 to {most}.", most=MAX_SECONDS))
            return float(given)

    def settings(self, key: str, dataset: Source, before: Mapping[str, object]) -> Mapping[str, object]:
        """Those under `key`, on top of `before`."""
        return merged(before, self._checked(key, self.table.get(key, {}), dataset, before))

    def _checked(
        self, key: str, given: object, dataset: Source, before: Mapping[str, object]
    ) -> Mapping[str, object]:
        with self.about(key):
            if not isinstance(given, dict):
                raise DataError(tr("Write a table of settings, with a value for each name."))
        for name, value in given.items():
            with self.about(f"{key}.{name}"):
                if not _is_plain(value, depth=2 if name in (*LIST_KEYS, "priors") else 0):
                    raise DataError(tr("Write a number, true, false or a word in quotes."))
                if name == "turn_to":  # trying it out would take a fit
                    _one_of(value, get_args(Target))
                elif name not in _DEPENDENT:
                    first_state(dataset, {name: value})
        if not given.keys().isdisjoint(_DEPENDENT):
            self._check_together(key, dataset, merged(before, given))
        return given

    def _check_together(self, key: str, dataset: Source, whole: Mapping[str, object]) -> None:
        whole = {name: value for name, value in whole.items() if name != "turn_to"}
        with suppress(DataError):
            first_state(dataset, whole)
            return
        scene = {name: value for name, value in whole.items() if name not in _DEPENDENT}
        for name in (name for name in _DEPENDENT if name in whole):
            with self.about(f"{key}.{name}"):
                first_state(dataset, scene := scene | {name: whole[name]})


def _is_plain(value: object, depth: int) -> bool:
    """A word or a number, or lists of them to this depth. Python refuses to print thousands of digits."""
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(each, depth - 1) for each in value)
    return isinstance(value, str | float) or (isinstance(value, int) and abs(value) <= 2**63)
