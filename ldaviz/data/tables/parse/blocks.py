"""One block of delimited lines, parsed by pandas."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ldaviz.data.tables.options import BLANKS
from ldaviz.data.tables.parse.cells import is_number
from ldaviz.data.tables.parse.grid import Grid, grid_of, without_blank_rows
from ldaviz.data.tables.parse.layout import Layout
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    escape: str | None = None
    comment: str = "#"

    def reader(self, lines: Iterable[str]) -> Any:
        if self.separator == BLANKS:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )


def split_rows(lines: Iterable[str], dialect: Dialect) -> tuple[list[list[str]], list[int]]:
    """The rows, and the number of the line on which each ends."""
    reader = dialect.reader(line.replace('"', "") if line.startswith("# ") else line for line in lines)
    rows, ends = [], []
    try:
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        raise DataError(tr("A cell is too long. A quotation mark may be missing.")) from None
    return rows, ends


class BlockParser:
    """Parses whole lines into a grid. Errors count lines from `first_line`, the block's place in the file."""

    def __init__(self, dialect: Dialect, layout: Layout) -> None:
        self.dialect, self.layout = dialect, layout
        self.width = len(layout.headings)
        self.comments = re.compile(rf"^[ \t]*{dialect.comment}.*", re.MULTILINE)
        # pandas takes the width from the first row, and refuses longer rows only after it.
        self.ruler = dialect.separator.join([2 * dialect.quote] * self.width) + "\n"

    def parse(self, block: str, first_line: int) -> Grid:
        from pandas.errors import ParserError

        for padding in "\0\x1a":
            if padding in block:
                block = block.replace(padding, "")
        if self.dialect.comment in block:
            block = self.comments.sub(self._unless_comment, block)
        if not block.endswith("\n"):
            self._check_last_line(block, first_line)
        try:
            return self._parse(block)
        except ParserError:
            pass
        try:
            return self._parse(self._mended(block, first_line))
        except ParserError:
            raise DataError(tr("Its rows cannot be split into cells. Choose the separator.")) from None

    def _unless_comment(self, line: re.Match[str]) -> str:
        """A row may begin with #1 or #N/A, and so may a line of a quoted cell."""
        text = line[0].strip()
        is_row = (
            text[0] == "#" and text[1:2] != " " and len(split_rows([text], self.dialect)[0][0]) >= self.width
        )
        closes_quote = text.count('"') % 2 and text.rpartition('"')[2][:1] in (self.dialect.separator, "")
        return line[0] if is_row or closes_quote else ""

    def _check_last_line(self, block: str, first_line: int) -> None:
        """Refuse a last line that is shorter than the twenty before it."""
        *before, last = block.rsplit("\n", 21)[-21:]
        if any(line.count(self.dialect.quote) % 2 for line in (*before, last)):
            return
        *rows, row = split_rows([*before, last], self.dialect)[0] or [[]]
        shortest = min((len(other) for other in rows if other), default=0)
        if len(row) < min(shortest, self.width) and any(map(is_number, row)):
            message = tr(
                "The file is cut short: line {line}, the last, has {found} of {width} cells.",
                line=first_line + block.count("\n"),
                found=len(row),
                width=self.width,
            )
            raise DataError(message)

    def _parse(self, block: str) -> Grid:
        import pandas as pd

        dialect, textual = self.dialect, self.layout.textual
        options: dict[str, Any] = {
            "sep": r"\s+" if dialect.separator == BLANKS else dialect.separator,
            "quotechar": dialect.quote,
            "escapechar": dialect.escape,
            "decimal": self.layout.decimal,
            "header": None,
            "skipinitialspace": True,
            "low_memory": False,
            "keep_default_na": False,
            "na_values": sorted(self.layout.gaps),
            # This keeps 007 and TRUE as they are written, at a cost for every column.
            "dtype": dict.fromkeys(textual, object) if self.width < 200 else None,
        }
        data_frame = pd.read_csv(io.BytesIO((self.ruler + block).encode(errors="replace")), **options)
        return without_blank_rows(grid_of(data_frame, self.layout.decimal).take(slice(1, None)))

    def _mended(self, block: str, first_line: int) -> str:
        """The block without the spare separators that make rows too long."""
        dialect = self.dialect
        rows, ends = split_rows(io.StringIO(block + "\n\0"), dialect)
        if rows.pop() != ["\0"]:  # the end mark was swallowed
            line = first_line + (ends[-2] if rows else 0)
            raise DataError(
                tr("A quotation mark on line {line} is never closed. The file may be cut short.", line=line)
            )
        for row, end in zip(rows, ends, strict=False):
            while len(row) > self.width and not row[-1].strip():
                row.pop()
            if len(row) > self.width:
                filled = [cell for cell in row if cell.strip()]
                if dialect.separator != "\t" or len(filled) != self.width:
                    message = tr(
                        "Line {line} has {found} cells, but the table has {width} columns. "
                        "Mend that line, or choose the separator or the header row.",
                        line=first_line + end - 1,
                        found=len(row),
                        width=self.width,
                    )
                    raise DataError(message)
                row[:] = filled
        out = io.StringIO()
        csv.writer(
            out,
            delimiter=dialect.separator,
            quotechar=dialect.quote,
            escapechar=dialect.escape,
            quoting=csv.QUOTE_ALL,
            lineterminator="\n",
        ).writerows(rows)
        return out.getvalue()
