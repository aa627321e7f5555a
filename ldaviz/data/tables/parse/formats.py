"""Opening a file or pasted text, whatever its format."""

import io
import os
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import DETECT, Format
from ldaviz.data.tables.parse.arff import is_arff, read_arff
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.delimited import Source, first_lines, read_delimited
from ldaviz.data.tables.parse.foreign import refuse_foreign
from ldaviz.data.tables.parse.packages import SIGNATURE, read_package_file
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.parse.workbook import SIGNATURES, read_workbook
from ldaviz.text.file_errors import cause_of
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# For the Open dialog. A file's content decides how it is read.
SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".arff", ".xlsx", ".xlsm", ".xls", ".ods"),
    *(".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt"),
)
_CHUNK = 1 << 18
_CELL = re.compile(rb'[^,;\t\r\n"]+')


def read_table(path: str | os.PathLike[str], format: Format = DETECT) -> Table:
    path = Path(path)
    # Under an ASCII locale a name's other letters arrive as escapes, which cannot be shown.
    title = text_of(path.name.encode(errors="surrogateescape")) or str(path)
    with naming(title):
        format = format.checked()
        try:
            if not path.is_file():
                raise DataError(tr("It is not a file.") if path.exists() else tr("There is no such file."))
            return replace(_read_file(path, format), title=title, path=path)
        except OSError as error:
            raise DataError(tr("It cannot be opened: {cause}.", cause=cause_of(error))) from error


def read_pasted(text: str, format: Format = DETECT) -> Table:
    title = tr("Pasted table")
    with naming(title):
        lines = text.count("\n"), text.count("\r")
        stream = io.StringIO(text.removeprefix("\ufeff"), newline=None)
        format = format.checked()
        table = _read_text(Source(stream, max(lines), sum(lines)), format)
        options = tuple(option for option in table.options if option != "encoding")
        format.allow_only(options, tr("pasted text"))
        return replace(table, options=options, title=title, pasted=text)


def reread(table: Table, format: Format) -> Table:
    """The same file or text, in another format."""
    return read_table(table.path, format) if table.path else read_pasted(table.pasted or "", format)


def _read_file(path: Path, format: Format) -> Table:
    with path.open("rb") as file:
        head = file.read(512)
    if package := SIGNATURE.match(head):
        return read_package_file(path, str(package.lastgroup), format)
    refuse_foreign(head, path.suffix)
    return read_workbook(path, format) if head.startswith(SIGNATURES) else _read_text_file(path, format)


def _read_text(source: Source, format: Format) -> Table:
    lines = first_lines(source.stream, format.header or 0)
    return (read_arff if is_arff(lines) else read_delimited)(source, format, lines)


def _read_text_file(path: Path, format: Format) -> Table:
    import chardet

    feeds = returns = 0
    words = last = b""
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK) + file.readline(_CHUNK):
            checkpoint()
            if not last and b"\0" in chunk:  # UTF-16, or no text at all
                words = chunk
            elif not words and not chunk.isascii():
                # Given the numbers too, chardet misread 38 of 69 trial tables instead of 3.
                words = b",".join(dict.fromkeys(cell for cell in _CELL.findall(chunk) if not cell.isascii()))
            codes, last = np.frombuffer(chunk, np.uint8), chunk
            feeds += int(np.count_nonzero(codes == ord("\n")))
            returns += int(np.count_nonzero(codes == ord("\r"))) if b"\r" in chunk else 0
            check_size(max(feeds, returns) - 1000, 1)
    era = chardet.EncodingEra.MODERN_WEB
    encoding = format.encoding or chardet.detect(words, encoding_era=era, prefer_superset=True)["encoding"]
    if encoding is None:
        raise DataError(tr("It is neither text nor a workbook."))
    try:
        with path.open(encoding=encoding) as stream:
            if stream.read(1) != "\ufeff":
                stream.seek(0)
            table = _read_text(
                Source(stream, max(feeds, returns), feeds + returns), replace(format, encoding=encoding)
            )
            return replace(table, ends_abruptly=not last.rstrip(b"\0").endswith((b"\n", b"\r")))
    except UnicodeError:
        raise DataError(
            tr("It is not all {encoding} text. Choose the encoding.", encoding=encoding)
        ) from None
