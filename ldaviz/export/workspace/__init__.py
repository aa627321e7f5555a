"""A State and its data in one file. docs/workspace-format.md describes it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ldaviz.export.files import replacing, sources_of
from ldaviz.export.workspace import archive, checks, migration, values
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import SETTINGS, BuiltIn, State
from ldaviz.text.file_errors import cause_of
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

SUFFIX = ".ldaviz"
FORMAT = "ldaviz workspace"
VERSION = 2


def save(state: State, path: Path, sources: Iterable[Path] = ()) -> None:
    """Write atomically. Neither the state's own table nor any of `sources` is overwritten."""
    with replacing(path, [*sources, *sources_of(state)]) as temporary:
        if isinstance(state.source, BuiltIn):
            state = replace(state, source=replace(state.source, stored=source_of(state)))
        # A stale setting must not make the file that holds someone's points one that will not open.
        blank = State(state.source)
        while stale := checks.first_misfit(state):
            default = SETTINGS[stale].default if stale in SETTINGS else getattr(blank, stale)
            state = state.updated(**{stale: default})
        arrays: values.Arrays = {}
        stored = values.encoded(state, "", arrays, {}) | {"settings": state.settings}
        document = {"format": FORMAT, "version": VERSION, "state": stored}
        archive.write(temporary, document, arrays)


def load(path: Path) -> State:
    """A State that can be derived, or a DataError."""
    try:
        with path.open("rb") as file:
            return _state(archive.Reader(file), path.name)
    except OSError as error:
        raise DataError(
            tr("“{path}” cannot be opened: {cause}.", path=path, cause=cause_of(error))
        ) from error
    except archive.Foreign as error:
        raise DataError(tr("“{name}” is not an ldaviz workspace.", name=path.name)) from error
    except archive.Damaged as error:
        message = tr("The workspace “{name}” is damaged, at “{part}”.", name=path.name, part=error)
        raise DataError(message if str(error) else _incomplete(path.name)) from error
    except archive.Oversized as error:
        message = tr("The workspace “{name}” is too large. {limit}", name=path.name, limit=error)
        raise DataError(message) from error
    except MemoryError as error:
        raise DataError(tr("There is not enough memory to open “{name}”.", name=path.name)) from error


def _incomplete(name: str) -> str:
    return tr("The workspace “{name}” is damaged. Perhaps it was not copied in full.", name=name)


def _state(reader: archive.Reader, name: str) -> State:
    document = reader.document()
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise archive.Foreign
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise archive.Damaged("version")
    if version > VERSION:
        raise DataError(tr("“{name}” was saved by a newer ldaviz. Update ldaviz to open it.", name=name))
    reader.check_sizes()
    stored = document.get("state")
    if not isinstance(stored, dict):
        raise archive.Damaged("state")
    if version == 1:
        stored = migration.from_version_1(stored)
    state: State = values.decoded(stored, State, "", reader.array, {})
    state = state.updated(**checks.checked_settings(stored.get("settings", {})))
    checks.check_source(state)
    if misfit := checks.first_misfit(state):
        raise archive.Damaged(misfit)
    if version == 1:
        return migration.as_in_version_1(state, stored)
    return state
