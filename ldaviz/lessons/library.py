"""Finding lessons, and the State at each of their steps."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from ldaviz.lessons.from_toml import MAX_BYTES, missing_table, read, too_large
from ldaviz.lessons.lesson import ROWS, Lesson, Step
from ldaviz.lessons.scenes import differences, first_state, is_on, with_scene
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import BuiltIn, LessonPlace, LessonTable, State
from ldaviz.text.file_errors import cause_of
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError
from ldaviz.text.resources import RESOURCES

SUFFIX = ".toml"
_COURSE = (
    "best-angle",
    "pca-vs-lda",
    "shadows",
    "five-steps",
    "bells",
    "how-many",
    "pixels",
    "units",
    "small-samples",
    "when-lda-fails",
)


def names() -> list[str]:
    """The built-in lessons, in teaching order."""
    return list(_COURSE)


def titles() -> dict[str, str]:
    return {name: str(_lesson(name, None).title) for name in _COURSE}


@cache
def _built_in(name: str) -> Lesson:
    return read(text_at(LessonPlace(name)), name, try_formulas=False)


@lru_cache(maxsize=16)
def _lesson(name: str, text: str | None, tables: tuple[LessonTable, ...] = ()) -> Lesson:
    """It reads no table's file: a text from a workspace has only the tables that came with it."""
    if text is None:
        return _built_in(name)
    held = {(table.name, table.label): table for table in tables}
    return read(text, name, lambda *key: held.get(key) or missing_table(*key))


def text_at(place: LessonPlace) -> str:
    if place.text is not None:
        return place.text
    if place.name not in _COURSE:
        known = ", ".join(_COURSE)
        raise DataError(
            tr("There is no lesson “{name}”. Choose from: {names}.", name=place.name, names=known)
        )
    return _text_of(RESOURCES / "lessons" / f"{place.name}{SUFFIX}")


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(
            tr("“{path}” cannot be opened: {cause}.", path=path, cause=cause_of(error))
        ) from error
    if len(data) > MAX_BYTES:
        raise too_large(path.name)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(tr("“{name}” is not UTF-8 text. Save it as UTF-8.", name=path.name)) from None


def lesson_at(place: LessonPlace) -> Lesson:
    """A place may come from a damaged workspace, so this can raise DataError."""
    lesson = _lesson(place.name, place.text, place.tables)
    if not 0 <= place.step < len(lesson.steps):
        raise DataError(
            tr(
                "“{name}” has no step {step}. Its steps go from 1 to {count}.",
                name=place.name,
                step=place.step + 1,
                count=len(lesson.steps),
            )
        )
    return lesson


@lru_cache(maxsize=16)
def _is_sound(place: LessonPlace) -> bool:
    """Views ask in every frame, and a faulty file would be read anew each time."""
    return fault_at(place) is None


def fault_at(place: LessonPlace) -> str | None:
    try:
        lesson_at(place)
    except DataError as error:
        return str(error)
    return None


def step_at(place: LessonPlace | None) -> Step | None:
    """None outside a lesson, and at a place with a fault."""
    return lesson_at(place).steps[place.step] if place is not None and _is_sound(place) else None


def state_at(place: LessonPlace) -> State:
    step = lesson_at(place).steps[place.step]
    return replace(first_state(step.dataset, step.settings_after(place.played)), lesson=place)


def open_lesson(source: str | Path, step: int = 1) -> State:
    """A built-in lesson by name, or a file by its Path. `step` counts from 1."""
    if not isinstance(source, Path):
        return state_at(LessonPlace(source, step - 1))
    from ldaviz.lessons.table_files import read_table

    text, tables = _text_of(source), dict[tuple[str, str], LessonTable]()

    def find_table(name: str, label: str) -> LessonTable:
        if (name, label) not in tables:
            tables[name, label] = read_table(source.parent, name, label)
        return tables[name, label]

    read(text, source.name, find_table)
    return state_at(LessonPlace(source.name, step - 1, text, tables=tuple(tables.values())))


def has_strayed(state: State) -> bool:
    """Whether the scene is no longer the one that the lesson sets here."""
    if state.lesson is None or (step := step_at(state.lesson)) is None:
        return False
    return not is_on(state, step.dataset) or bool(differences(state, state_at(state.lesson)))


def zoom_at(state: State) -> list[float]:
    """The part of the plane that the step shows. Empty if that is all, or if the plane is another by now."""
    if (place := state.lesson) is None or (step := step_at(place)) is None:
        return []
    if not (zoom := step.settings_after(place.played).get("zoom")) or not isinstance(zoom, list):
        return []
    own = state_at(place)
    fields = ("source", "hidden_features", "hidden_classes", "method", "plane", "whiten")
    return zoom if all(getattr(own, name) == getattr(state, name) for name in fields) else []


def neighbor(place: LessonPlace, steps: int) -> LessonPlace | None:
    """One click on (1) or back (−1): through a step's experiments, and then to the next step.

    Built-in lessons lead into each other; None is the end.
    """
    lesson = lesson_at(place)
    if 0 <= place.played + steps <= len(lesson.steps[place.step].plays):
        return replace(place, played=place.played + steps)
    if 0 <= place.step + steps < len(lesson.steps):
        place = replace(place, step=place.step + steps)
    elif place.text is None and 0 <= (index := _COURSE.index(place.name) + steps) < len(_COURSE):
        lesson = _lesson(_COURSE[index], None)
        place = LessonPlace(_COURSE[index], 0 if steps > 0 else len(lesson.steps) - 1)
    else:
        return None
    return replace(place, played=0 if steps > 0 else len(lesson.steps[place.step].plays))


def moved(state: State, steps: int) -> State | None:
    """The state one click on or back, or None at either end."""
    if state.lesson is None or (place := neighbor(state.lesson, steps)) is None:
        return None
    step = lesson_at(place).steps[place.step]
    changes = step.plays[place.played - 1] if place.played else step.changes
    changes = {} if isinstance(changes, str) else changes
    if steps > 0 and changes is not None and (is_on(state, step.dataset) or not changes):
        return replace(with_scene(state, changes), lesson=place)
    return state_at(place)


def rows_at(place: LessonPlace | None, readout: str) -> tuple[str, ...]:
    """The rows that a readout has on a slide."""
    step = step_at(place)
    usual = tuple(row for row, is_usual in ROWS[readout].items() if is_usual)
    return usual if step is None else step.rows.get(readout, usual)


def hidden_marks(snapshot: Snapshot) -> tuple[str, ...]:
    """Those of MARKS that a slide leaves out. Names that a generator made up say nothing to a room."""
    if (step := step_at(snapshot.state.lesson)) is None:
        return ()
    source, unasked = snapshot.source, ["ticks", "label"]
    if isinstance(snapshot.state.source, BuiltIn) and source.same_units and source.image_shape is None:
        unasked += ["legend", "axes"] if snapshot.plain.axes.titles == source.features else ["legend"]
    return (*step.hide, *(mark for mark in unasked if mark not in step.show))
