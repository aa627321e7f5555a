"""How far a sheet's cells lie apart. calamine holds the whole rectangle, so this is checked first."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.limits import MAX_SHEET_CELLS, MAX_SPARSE_CELLS
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_CHUNK = 1 << 20
# A cell that has only a style is an element with nothing in it.
_XLSX_CELL = re.compile(rb""" r=["']([A-Z]{1,7})(\d{1,12})["'][^>]*+(?<!/)>(?!</)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")


def too_wide_a_span(limit: int = MAX_SHEET_CELLS) -> DataError:
    return DataError(tr("A sheet spans more than {limit:,} cells, which is the limit.", limit=limit))


def _check(span: int, filled: int) -> None:
    limit = MAX_SPARSE_CELLS if 10 * filled < span else MAX_SHEET_CELLS
    if span > limit:
        raise too_wide_a_span(limit)


def _chunks(archive: ZipFile, name: str, boundary: bytes) -> Iterator[bytes]:
    """Pieces of a member, cut before a boundary."""
    rest = b""
    with archive.open(name) as member:
        while chunk := member.read(_CHUNK):
            checkpoint()
            chunk = rest + chunk
            cut = chunk.rfind(boundary)
            cut = cut if cut > 0 else len(chunk)
            yield chunk[:cut]
            rest = chunk[cut:]
    yield rest


def check_xlsx_sheet(archive: ZipFile, sheet: str) -> None:
    height = filled = 0
    columns = {b"A"}
    for name in _xlsx_members(archive, sheet):
        for chunk in _chunks(archive, name, b" r="):
            if cells := _XLSX_CELL.findall(chunk):
                columns.update([cell[0] for cell in cells])
                height = max(height, *map(int, {cell[1] for cell in cells}))
                filled += len(cells)
    width = max(sum((letter - 64) * 26**k for k, letter in enumerate(name[::-1])) for name in columns)
    _check(height * width, filled)


def _xlsx_members(archive: ZipFile, sheet: str) -> list[str]:
    """The sheet's own member, or all that could be it in a workbook with unusual names for its parts."""
    names = archive.namelist()
    try:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    except (KeyError, ElementTree.ParseError):
        return [name for name in names if name.endswith(".xml")]
    entries = (entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    ids = {value for entry in entries for key, value in entry.items() if key.endswith("}id")}
    targets = tuple(link.get("Target", "").lstrip("./").lower() for link in links if link.get("Id") in ids)
    return [name for name in names if name.lower().endswith(targets)]


def check_ods(archive: ZipFile) -> None:
    """All sheets count together, since calamine reads them at once."""
    earlier = filled = height = width = row = column = 0
    for chunk in _chunks(archive, "content.xml", b"<"):
        for tag, attributes in _ODS_TAG.findall(chunk):
            count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                earlier += height * width
                height = width = row = 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    height, width, filled = row, max(width, column), filled + 1
    _check(earlier + height * width, filled)
