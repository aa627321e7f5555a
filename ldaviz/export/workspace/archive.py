"""The zip file: one JSON document, arrays of numbers as .npy, and other arrays as lines of JSON."""

import json
import math
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import MAX_CELLS, MAX_FEATURES
from ldaviz.data.tables.labels import value_name
from ldaviz.data.tables.limits import check_size
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

DOCUMENT = "workspace.json"
NUMBER_KINDS = "biuf"
VALUES_A_LINE = 2000
MAX_JSON_BYTES = 32_000_000  # of the document, or of one line
MAX_BYTES = 25 * MAX_CELLS  # the largest table and as many new rows, with their labels and ids
_SCALARS = {str, int, float, bool, type(None)}


class Foreign(Exception):
    """Some other kind of file."""


class Damaged(Exception):
    """Its argument names the part, if that is known."""


class Oversized(Exception):
    """Its argument is a sentence that names the limit."""


def member_name(place: str, array: NDArray[Any]) -> str:
    return place + (".npy" if array.dtype.kind in NUMBER_KINDS else ".jsonl")


class _Meter:
    """Passes bytes to or from `file`, with a checkpoint each time."""

    file: IO[bytes]

    def __init__(self, total: int) -> None:
        self._done, self._total = 0, max(total, 1)

    def advance(self, count: int) -> None:
        self._done += count
        checkpoint(min(1.0, self._done / self._total))

    def read(self, count: int = -1, /) -> bytes:
        self.advance(count)
        return self.file.read(count)

    def write(self, data: bytes) -> None:
        self.advance(len(data))
        self.file.write(data)


def write(path: Path, document: object, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Members carry no date, so the same state always gives the same bytes."""
    meter = _Meter(sum(array.nbytes for array in arrays.values()))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(zipfile.ZipInfo(DOCUMENT), _json(document, indent=1))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as meter.file:
                if name.endswith(".npy"):
                    npy.write_array(meter, array, (1, 0), allow_pickle=False)
                    continue
                for start in range(0, len(array), VALUES_A_LINE):
                    meter.write(_json(_scalars(array[start : start + VALUES_A_LINE])))
        _check_written(archive)


def _check_written(archive: zipfile.ZipFile) -> None:
    try:
        _check_bytes(archive.getinfo(DOCUMENT).file_size, MAX_JSON_BYTES)
        _check_bytes(sum(info.file_size for info in archive.infolist()), MAX_BYTES)
    except Oversized as error:
        raise DataError(tr("This workspace is too large to save. {limit}", limit=error)) from error


def _check_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise Oversized(tr("It holds {size:,} bytes where {limit:,} are allowed.", size=size, limit=limit))


def _json(value: object, indent: int | None = None) -> bytes:
    # A file's name may hold a lone surrogate, for which this error handler writes the JSON escape.
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)
    return (text + "\n").encode(errors="backslashreplace")


def _scalars(array: NDArray[Any]) -> list[object]:
    items = array.tolist() if array.dtype.kind in "OTU" else array
    return [item if type(item) is str else _scalar(item) for item in items]


def _scalar(item: object) -> object:
    if isinstance(item, np.generic) and item.dtype.kind in NUMBER_KINDS:
        item = item.item()
    fits = type(item) in _SCALARS and (not isinstance(item, float) or math.isfinite(item))
    return item if fits else value_name(item)


@contextmanager
def _parsing(part: str) -> Iterator[None]:
    """zipfile, zlib, json and NumPy's header parser raise a dozen kinds of error on bad bytes."""
    try:
        yield
    except (Oversized, MemoryError):
        raise
    except Exception as error:
        raise Damaged(part) from error


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        if not (start := file.read(4)) or not b"PK\x03\x04".startswith(start):
            raise Foreign if start else Damaged("")
        with _parsing(""):
            self._zip = zipfile.ZipFile(file)
        self._unread = {info.filename: info for info in self._zip.infolist()}
        self._size = sum(info.file_size for info in self._unread.values())
        self._meter = _Meter(self._size)

    def _open(self, info: zipfile.ZipInfo) -> IO[bytes]:
        # zipfile unpacks the other methods without a bound on memory.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(info.compress_type)
        return self._zip.open(info)

    def document(self) -> object:
        if (info := self._unread.pop(DOCUMENT, None)) is None:
            raise Foreign
        _check_bytes(info.file_size, MAX_JSON_BYTES)
        with _parsing(DOCUMENT), self._open(info) as file:
            return json.loads(file.read(info.file_size))

    def check_sizes(self) -> None:
        """From the headers alone."""
        for name, info in self._unread.items():
            if name.endswith(".npy") and "/" not in name:
                with _parsing(name), self._open(info) as file:
                    _check_header(file, info.file_size)
        _check_bytes(self._size, MAX_BYTES)

    def array(self, name: str) -> NDArray[Any]:
        """Each member can be read once, so that the limits bound the memory."""
        with _parsing(name[:80]), self._open(self._unread.pop(name)) as self._meter.file:
            if name.endswith(".npy") and "/" not in name:
                return npy.read_array(self._meter, allow_pickle=False)
            return self._lines()

    def _lines(self) -> NDArray[Any]:
        parts, count = [np.empty(0, object)], 0
        while line := self._meter.file.readline(MAX_JSON_BYTES + 1):
            self._meter.advance(len(line))
            _check_bytes(len(line), MAX_JSON_BYTES)
            items = json.loads(line)
            if type(items) is not list or not _SCALARS.issuperset(map(type, items)):
                raise ValueError("not a list of plain values")
            _check_shape(count := count + len(items))
            parts.append(np.array(items, object))
        return np.concatenate(parts)


def _check_header(file: IO[bytes], size: int) -> None:
    if npy.read_magic(file) != (1, 0):
        raise ValueError("not .npy version 1.0")
    shape, _, dtype = npy.read_array_header_1_0(file)
    if dtype.kind not in NUMBER_KINDS or len(shape) not in (1, 2) or min(shape) < 0:
        raise ValueError("not a vector or matrix of numbers")
    _check_shape(*shape)
    if file.tell() + math.prod(shape) * dtype.itemsize != size:
        raise ValueError("the shape and the size disagree")


def _check_shape(rows: int, columns: int = 1) -> None:
    try:
        check_size(rows, columns, MAX_FEATURES)
    except DataError as error:
        raise Oversized(error) from error
