"""Writing a file so that a failure loses nothing."""

import errno
import os
import platform
import re
import shutil
import time
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables import Reading
from ldaviz.model.state import State
from ldaviz.text.file_errors import cause_of
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

ABANDONED_SECONDS = 24 * 3600
_NOT_OURS = mark("“{path}” was not written by ldaviz, or has been changed since. Choose another name.")
_COMPUTER = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
_TEMPORARY = re.compile(r"\.ldaviz-[0-9a-f]{12}(-(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9}))?(\.[^.]*)?")


def sources_of(state: State) -> list[Path]:
    """The tables behind the state and its lesson."""
    datasets = [state.source, *(table.dataset for table in (state.lesson.tables if state.lesson else ()))]
    return [path for each in datasets if isinstance(each, Dataset) for path in tables_behind(each)]


def tables_behind(dataset: Dataset) -> list[Path]:
    reading = dataset.origin
    return [reading.table.path] if isinstance(reading, Reading) and reading.table.path else []


@contextmanager
def replacing(path: Path, sources: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a temporary file, with the same suffix, that takes the place of `path` once it is complete."""
    try:
        target = Path(os.path.realpath(path))
        exists = _check_target(path, target, sources)
        remove_leftovers(target.parent)
        temporary = target.with_name(f".ldaviz-{os.urandom(6).hex()}-{_COMPUTER}-{os.getpid()}{path.suffix}")
        temporary.touch(exist_ok=False)
        try:
            if exists:
                with suppress(OSError):  # a memory stick may have no permissions
                    shutil.copymode(target, temporary)
            yield temporary
            with temporary.open("r+b") as file:
                os.fsync(file.fileno())
            checkpoint(1.0)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(
            tr("“{path}” cannot be written: {cause}.", path=path, cause=cause_of(error))
        ) from error


def check_replaceable(path: Path, is_ours: Callable[[Path], bool], refusal: str = _NOT_OURS) -> None:
    """An export replaces only an empty file or an earlier one: any other may be someone's only copy."""
    if path.exists() and path.stat().st_size and not is_ours(path):
        raise DataError(tr(refusal, path=path))


def remove_leftovers(folder: Path) -> None:
    """Delete temporary files whose process was killed, or that have not changed for a day."""
    with suppress(OSError):
        for path in folder.glob(".ldaviz-*"):
            if name := _TEMPORARY.fullmatch(path.name):
                with suppress(OSError):
                    was_killed = name["computer"] == _COMPUTER and _has_ended(int(name["process"]))
                    if was_killed or time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                        path.unlink()


def _has_ended(process: int) -> bool:
    if os.name != "posix":  # on Windows, signal 0 is Ctrl-C
        return False
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def _check_target(path: Path, target: Path, sources: Iterable[Path]) -> bool:
    """Whether the file exists. Renaming would get past much that stops ordinary writing, hence the checks."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    for source in sources:
        with suppress(OSError):
            if _is_same_file(path, source):
                raise DataError(tr("“{path}” is where the data came from. Choose another name.", path=path))
    if not target.is_file():
        raise DataError(tr("“{path}” is a folder or a device. Give the name of a file.", path=path))
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return True


def fingerprint(path: Path) -> Hashable:
    """The checksums in a workspace's zip directory, or None if there is no such file.

    Unlike a file's date, they are not changed by a backup or a syncing program.
    """
    import zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            return tuple((member.filename, member.CRC) for member in archive.infolist())
    except FileNotFoundError:
        return None
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return "unreadable"


def _is_same_file(one: Path, other: Path) -> bool:
    # A network drive may give every file the number 0.
    return one.samefile(other) if one.stat().st_ino else one.resolve() == other.resolve()
