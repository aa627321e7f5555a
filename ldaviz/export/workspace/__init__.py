"""A State and its data in one file. docs/workspace-format.md describes it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ldaviz.core.fit.method import Method
from ldaviz.export.files import cause_of, replacing, sources_of
from ldaviz.export.workspace import archive, checks, values
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import BuiltIn, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

SUFFIX = ".ldaviz"
FORMAT = "ldaviz workspace"
VERSION = 1


def save(state: State, path: Path, sources: Iterable[Path] = ()) -> None:
    """Write atomically. Neither the state's own table nor any of `sources` is overwritten."""
    with replacing(path, [*sources, *sources_of(state)]) as temporary:
        if isinstance(state.source, BuiltIn):
            state = replace(state, source=replace(state.source, stored=source_of(state)))
        # A stale setting must not make the file that holds someone's points one that will not open.
        blank = State(state.source)
        while stale := checks.first_misfit(state):
            state = state.updated(**{stale: (vars(blank) | vars(blank.method))[stale]})
        arrays: values.Arrays = {}
        flat = {name: value for name, value in vars(state).items() if name != "method"} | vars(state.method)
        document = {"format": FORMAT, "version": VERSION, "state": values.encoded(flat, "", arrays)}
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
    state: State = values.decoded(document.get("state"), State, "", reader.array)
    state = replace(state, method=values.decoded(document["state"], Method, "", reader.array))
    checks.check_source(state)
    if misfit := checks.first_misfit(state):
        raise archive.Damaged(misfit)
    return state
