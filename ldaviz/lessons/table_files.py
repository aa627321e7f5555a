"""The tables that a lesson names by path: reading them, and writing a lesson out beside them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path, PureWindowsPath

import numpy as np

from ldaviz.data import tables
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.export import workspace
from ldaviz.export.files import replacing, tables_behind
from ldaviz.lessons.drafts import as_text, document_of
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import LessonPlace, LessonTable, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


def read_table(folder: Path, name: str, label: str) -> LessonTable:
    """The lesson may be someone else's, so it can name only a table, and no drive, server or device."""
    relative = PureWindowsPath(name)  # takes either slash
    if relative.anchor or "\0" in name:
        raise DataError(tr("Give a table’s path relative to the lesson, not “{name}”.", name=name))
    if relative.suffix.lower() not in (*tables.SUFFIXES, workspace.SUFFIX):
        suffixes = ", ".join((*tables.SUFFIXES, workspace.SUFFIX))
        raise DataError(tr("A table’s name must end in one of {suffixes}.", suffixes=suffixes))
    path = folder.joinpath(*relative.parts)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        raise DataError(tr("The table “{path}” is missing.", path=path))
    if relative.suffix.lower() != workspace.SUFFIX:
        return LessonTable(name, tables.open_table(path, choices=tables.Choices(label or None)), label)
    if label:
        raise DataError(tr("Only a table has a label to choose."))
    state = workspace.load(path)
    return LessonTable(name, source_of(state), new_rows=state.new_rows)


def write_toml(place: LessonPlace, path: Path, sources: Iterable[Path] = ()) -> list[Path]:
    """Returns the files beside it that hold, as workspaces, the data that no table gives."""
    document, copies = document_of(place), []
    entries = [(each, (each.get("dataset"), each.get("label", ""))) for each in (document, *document["step"])]
    with replacing(path, sources) as temporary:
        for table in place.tables:
            if (keys := _original(table, path.parent)) is None:
                copies.append(_copy(table, path))
                keys = {"dataset": copies[-1].name}
            for entry in (entry for entry, named in entries if named == (table.name, table.label)):
                entry.pop("label", None)
                entry |= keys
        temporary.write_text(as_text(document), encoding="utf-8", errors="replace")
    return copies


def _original(table: LessonTable, folder: Path) -> dict[str, str] | None:
    """The keys that name the table's own file, if reading it that way still gives these data."""
    for path in tables_behind(table.dataset):
        for label in ("", table.dataset.label):
            with suppress(DataError, ValueError):  # no relative path leads to another drive
                name = Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
                if _are_alike(read_table(folder, name, label), table):
                    return {"dataset": name} | ({"label": label} if label else {})
    return None


def _copy(table: LessonTable, lesson: Path) -> Path:
    """It replaces no file, and is not written again if an earlier export has it."""
    stem = "-".join(re.findall(r"\w+", f"{lesson.stem[:60]} {PureWindowsPath(table.name).stem[:60]}"))
    for number in count(1):
        path = lesson.with_name(f"{stem}{f'-{number}' if number > 1 else ''}{workspace.SUFFIX}")
        if not os.path.lexists(path):
            workspace.save(State(table.dataset, new_rows=table.new_rows), path)
            break
        with suppress(DataError):
            if _are_alike(read_table(path.parent, path.name, ""), table):
                break
    return path


def _are_alike(a: LessonTable, b: LessonTable) -> bool:
    def names(dataset: Dataset) -> object:
        return dataset.label, dataset.features, dataset.classes, dataset.key

    def rows(table: LessonTable) -> tuple[Rows | None, ...]:
        dataset = table.dataset
        return dataset.rows, dataset.unknown, dataset.test, dataset.incomplete, table.new_rows

    return names(a.dataset) == names(b.dataset) and all(map(_are_same_rows, rows(a), rows(b)))


def _are_same_rows(a: Rows | None, b: Rows | None) -> bool:
    if not a or not b:
        return not a and not b
    return a.arrays.keys() == b.arrays.keys() and all(
        np.array_equal(array, b.arrays[name], equal_nan=name == "X") for name, array in a.arrays.items()
    )
