"""One block of delimited lines, parsed by pandas."""

import csv
import io
import re
from typing import Any

import numpy as np

from ldaviz.data.tables.options import BLANKS
from ldaviz.data.tables.parse.cells import is_number
from ldaviz.data.tables.parse.dialect import split_rows, without_stray_quotes
from ldaviz.data.tables.parse.grid import Grid, grid_of, without_blank_rows
from ldaviz.data.tables.parse.layout import Layout
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)


def line_ends(text: str) -> int:
    """Several times as quick as `text.count`."""
    return int(np.count_nonzero(np.frombuffer(text.encode(errors="replace"), np.uint8) == ord("\n")))


class BlockParser:
    """Parses whole lines into a grid. Errors count lines from `first_line`, the block's place in the file."""

    def __init__(self, separator: str, layout: Layout) -> None:
        self.separator, self.layout = separator, layout
        self.width = len(layout.headings)
        # pandas takes the width from the first row, and refuses longer rows only after it.
        self.ruler = separator.join(['""'] * self.width) + "\n"

    def parse(self, block: str, first_line: int) -> Grid:
        if "\0" in block or "\x1a" in block:  # padding, and the end mark of DOS
            block = block.replace("\0", "").replace("\x1a", "")
        if "#" in block:
            block = _COMMENT.sub(self._unless_comment, block)
        if not block.endswith("\n"):
            self._check_last_line(block, first_line)
        grid = self._parse(block)
        # With fewer rows than lines, a quotation mark may have swallowed some.
        if '"' in block and (grid is None or len(grid.numbers) <= line_ends(block[:-1])):
            cleaned = "\n".join(without_stray_quotes(block.split("\n"), self.separator))
            if cleaned != block:
                block, grid = cleaned, self._parse(cleaned)
        grid = grid or self._parse(self._mended(block, first_line))
        if grid is None:
            raise DataError(tr("Its rows cannot be split into cells. Choose the separator."))
        return without_blank_rows(grid)

    def _unless_comment(self, line: re.Match[str]) -> str:
        """A row may begin with #1 or #N/A, and so may a line of a quoted cell."""
        text = line[0].strip()
        is_row = text[1:2] != " " and len(split_rows([text], self.separator)[0][0]) >= self.width
        closes_quote = text.count('"') % 2 and text.rpartition('"')[2][:1] in (self.separator, "")
        return line[0] if is_row or closes_quote else ""

    def _check_last_line(self, block: str, first_line: int) -> None:
        """Refuse a last line that is shorter than the twenty before it."""
        *before, last = block.rsplit("\n", 21)[-21:]
        if any(line.count('"') % 2 for line in (*before, last)):
            return
        *rows, row = split_rows([*before, last], self.separator)[0] or [[]]
        shortest = min((len(other) for other in rows if other), default=0)
        if len(row) < min(shortest, self.width) and any(map(is_number, row)):
            message = tr(
                "The file is cut short: line {line}, the last, has {found} of {width} cells.",
                line=first_line + block.count("\n"),
                found=len(row),
                width=self.width,
            )
            raise DataError(message)

    def _parse(self, block: str) -> Grid | None:
        """None if a row is too long, or a quotation is never closed."""
        import pandas as pd

        options: dict[str, Any] = {
            "sep": r"\s+" if self.separator == BLANKS else self.separator,
            "decimal": self.layout.decimal,
            "header": None,
            "skipinitialspace": " " in block,  # it slows pandas by a fifth
            "low_memory": False,
            "keep_default_na": False,
            "na_values": sorted(self.layout.gaps),
        }
        # Both keep cells as text. `dtype` has a cost for every column, `converters` for every row.
        if self.width < 200:
            options["dtype"] = dict.fromkeys(self.layout.as_typed, object)
        else:
            options["converters"] = dict.fromkeys(self.layout.as_typed, str)
        try:
            data_frame = pd.read_csv(io.BytesIO((self.ruler + block).encode(errors="replace")), **options)
        except pd.errors.ParserError:
            return None
        return grid_of(data_frame, self.layout.decimal).take(slice(1, None))

    def _mended(self, block: str, first_line: int) -> str:
        """The block without the spare separators that make rows too long."""
        rows, ends = split_rows(io.StringIO(block + "\n\0"), self.separator)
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
                if self.separator != "\t" or len(filled) != self.width:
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
        csv.writer(out, delimiter=self.separator, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
        return out.getvalue()
