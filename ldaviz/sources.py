"""From what the user names (a data set, a lesson, a table or a workspace) to a State."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from ldaviz import lessons
from ldaviz.data import tables
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import Dataset
from ldaviz.data.in_memory import with_groups
from ldaviz.data.tables.new_rows import source_columns
from ldaviz.data.tables.options import DETECT, GUESS, NONE, Finder
from ldaviz.model.changes import edits
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.snapshot import dataset_of, source_of
from ldaviz.model.state import BuiltIn, State
from ldaviz.text.i18n import language, mark, tr, untranslated
from ldaviz.text.notices import DataError, Notice, name_list

WORKSPACE_SUFFIX = ".ldaviz"
_NOT_TEXT = (WORKSPACE_SUFFIX, lessons.SUFFIX, ".xlsx", ".xlsm", ".xls", ".ods", ".sav", ".dta", ".sas7bdat")

T = TypeVar("T")


def is_workspace(path: Path) -> bool:
    return path.suffix.lower() == WORKSPACE_SUFFIX


def is_text(path: Path) -> bool:
    """Whether this is a table that another separator, header row or encoding might make readable."""
    with suppress(OSError):
        return path.suffix.lower() not in _NOT_TEXT and path.is_file() and path.stat().st_size > 0
    return False


def is_built_in(source: object) -> bool:
    """A name wins over a file called the same; write ./iris for the file."""
    return isinstance(source, str) and (source in catalog.CATALOG or source in lessons.names())


def open_source(
    source: str | os.PathLike[str],
    format: tables.Format = DETECT,
    choices: tables.Choices = GUESS,
    settings: Mapping[str, object] | None = None,
    step: int | None = None,
) -> State:
    """`step` counts from 1."""
    if (
        not isinstance(source, str | os.PathLike)
        or not isinstance(os.fspath(source), str)
        or "\0" in str(source)
    ):
        raise DataError(tr("“{name}” is neither a name nor a path.", name=repr(source)[:80]))
    if source == "":
        raise DataError(tr("The name is empty. Give a data set, a lesson or a file."))
    path = Path(source)
    is_lesson = path.suffix.lower() == lessons.SUFFIX or (
        is_built_in(source) and source not in catalog.CATALOG
    )
    if step is not None and not is_lesson and not is_workspace(path):
        raise DataError(tr("Only a lesson has steps."))
    if is_lesson:
        state = lessons.open_lesson(str(source) if is_built_in(source) else path, 1 if step is None else step)
    elif is_built_in(source):
        state = edits.start(str(source))
    elif is_workspace(path):
        from ldaviz.export import workspace

        state = workspace.load(path)
        lessons.step_at(state.lesson)  # so that its formulas are typeset in this thread
        if step is not None:
            if state.lesson is None:
                raise DataError(tr("Only a lesson has steps."))
            state = lessons.state_at(replace(state.lesson, step=step - 1, played=0))
    elif path.suffix or path.name != str(source) or os.path.lexists(path):
        return with_settings(edits.start(tables.open_table(path, format, choices)), settings or {})
    else:
        raise DataError(
            tr("“{name}” is not a data set, a lesson or a file. “ldaviz list” gives the names.", name=source)
        )
    if format != DETECT or not (choices.label is None or choices.label == source_of(state).label):
        raise DataError(
            tr("Only a table has a label to choose, a sheet, a header row, a separator or an encoding.")
        )
    if choices.split is not None or choices.keep_codes:
        raise DataError(tr("Only a table has a split column or missing codes."))
    if choices.group is not None:
        regrouped = with_group(source_of(state), choices.group)
        if isinstance(state.source, Dataset):
            state = replace(state, source=regrouped)
    settings = dict(settings or {})
    # The generator's parameters decide which features exist, and a turn depends on which are used.
    turn = {"turn_to": settings.pop("turn_to")} if "turn_to" in settings else {}
    return with_settings(_with_choices(with_settings(state, settings), choices), turn)


def with_group(dataset: Dataset, group: str | None) -> Dataset:
    """A data set that is no longer a table can only keep its groups or lose them."""
    if group not in (None, NONE, dataset.group):
        raise DataError(tr("Only a table has a column of groups to choose."))
    return with_groups(dataset, None) if group == NONE and dataset.group else dataset


def _with_choices(state: State, choices: tables.Choices) -> State:
    if choices == GUESS:
        return state
    return _in_either_language(state, source_of(state), lambda source: _chosen(state, source, choices))


def _in_either_language(state: State, source: Dataset, match: Callable[[Dataset], T]) -> T:
    """A built-in set's names are translated, but a script that uses the English ones must work anywhere."""
    if isinstance(state.source, BuiltIn) and language() != "en":
        with untranslated():
            english = source_of(state)
        with suppress(DataError):
            return match(english)
    return match(source)


def _chosen(state: State, source: Dataset, choices: tables.Choices) -> State:
    hidden = state.hidden_features
    if choices.features is not None:
        hidden = frozenset(range(len(source.features))) - _found_features(choices.features, source)
    hidden |= _found_features(choices.drop, source)
    classes = state.hidden_classes | _found(choices.drop_classes, source.classes)
    if len(hidden) == len(source.features):
        raise DataError(tr("At least one feature must stay in use."))
    if classes != state.hidden_classes:
        if len(source.classes) - len(classes) < 2:
            raise DataError(tr("At least two classes must be left."))
        state = edits.with_hidden_classes(state, classes)
    return state if hidden == state.hidden_features else edits.with_hidden_features(state, hidden)


def _found_features(wanted: Sequence[str], source: Dataset) -> frozenset[int]:
    """A column of categories stands for all its indicators."""
    columns = source_columns(source.features, source.categories)
    coded = {j for j, column in enumerate(columns) if column in source.categories and column in wanted}
    return _found([name for name in wanted if name not in source.categories], source.features) | coded


def _found(wanted: Sequence[str], names: Sequence[str]) -> frozenset[int]:
    finder = Finder(names)
    return frozenset(finder.position(name, mark("There is no “{name}” among {names}.")) for name in wanted)


def without_rows(state: State, names: Sequence[str]) -> State:
    """Each name is a row's id or, failing that, its number."""
    rows = dataset_of(state, source_of(state)).rows
    numbers = {str(number): number for number in rows.numbers.tolist()}
    numbers |= {rows.name(index): number for index, number in enumerate(rows.numbers.tolist())}
    if missing := [name for name in names if name not in numbers]:
        raise DataError(tr("There is no row {names} among those that are fitted.", names=name_list(missing)))
    return edits.with_rows_left_out(state, np.array([numbers[name] for name in names]))


def with_new_rows(state: State, source: Dataset, path: Path) -> tuple[State, tuple[Notice, ...]]:
    """The state with a second file's rows to classify, and what there is to say about reading them."""
    read = partial(tables.read_new_rows, path, unused=state.hidden_features)
    rows, notices = _in_either_language(state, source, read)
    return replace(state, new_rows=rows), notices
