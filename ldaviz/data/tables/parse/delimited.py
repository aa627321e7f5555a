"""Delimited text. The first lines settle its dialect; pandas then parses it in blocks, on several threads."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TextIO

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.limits import MAX_LINE, THREADS, check_size
from ldaviz.data.tables.options import BLANKS, SEPARATORS, Format
from ldaviz.data.tables.parse.blocks import BlockParser, Dialect, split_rows
from ldaviz.data.tables.parse.cells import NO_NUMBER, is_number, unit_of
from ldaviz.data.tables.parse.grid import Grid, stack
from ldaviz.data.tables.parse.layout import SAMPLE_ROWS, Layout, find_layout, probed, usual_width
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

OPTIONS = ("header", "separator", "decimal", "encoding")
BLOCK_CHARACTERS = 2_500_000


@dataclass(frozen=True)
class Source:
    stream: TextIO  # with every line end turned into \n
    lines: int  # about how many it has
    most_lines: int  # an upper bound


def read_line(stream: TextIO) -> str:
    line = stream.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise DataError(tr("A line has more than {limit:,} characters, which is the limit.", limit=MAX_LINE))
    return line


def first_lines(stream: TextIO, at_least: int = 0) -> list[str]:
    """Enough lines to judge the file by, however many comments come first."""
    lines: list[str] = []
    count = size = 0
    while (count < SAMPLE_ROWS and (size < 500_000 or count < 8)) and (line := read_line(stream)):
        lines.append(line)
        if len(lines) > at_least and (len(lines) > 10_000 or (line.strip() and line[0] not in "#%")):
            count, size = count + 1, size + len(line)
    return lines


def find_separator(lines: list[str], quote: str = '"') -> str:
    """The one that gives rows of equal length, with numbers in them."""
    if lines and (declared := re.fullmatch(r'"?sep=([,;|\t: ])"?\s*', lines[0])):  # a line for Excel
        return declared[1]
    lines = [line for line in lines if line.strip() and line[0] != "#"] or lines

    def score(separator: str) -> float:
        if not any(separator in line or (separator == BLANKS and "\t" in line) for line in lines):
            return 0
        try:
            rows = list(Dialect(separator, quote).reader(lines))
        except csv.Error:
            return 0
        if (width := usual_width(rows)) < 2:
            return 0
        full = [row for row in rows if len(row) == width]
        columns = probed(width)
        cells = [row[j] for row in full[-20:] for j in columns if row[j].strip() not in NO_NUMBER]
        numeric = sum(is_number(cell) or bool(unit_of(cell)) for cell in cells) / max(1, len(cells))
        # Blanks also stand inside names, so they must fit clearly better.
        return len(full) / len(lines) * (0.3 + numeric) * (0.8 if separator == BLANKS else 1)

    scores = {separator: score(separator) for separator in SEPARATORS.values()}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def read_delimited(source: Source, format: Format, lines: list[str]) -> Table:
    """`lines` are the first ones, already taken from the source."""
    format.allow_only(OPTIONS, tr("delimited text"))
    dialect = Dialect(format.separator or find_separator(lines))
    format = replace(format, separator=dialect.separator)
    rows, ends = split_rows(lines, dialect)
    width = usual_width([row for row in rows if row and not row[0].startswith("#")])
    # Of the comments, only one with a name for each column can be the header.
    for row in rows:
        if row and row[0].startswith(("#", "sep=")) and len(row) - (row[0] == "#") not in (width, width - 1):
            row.clear()
    layout = find_layout(rows, format)
    skipped = ends[layout.start - 1] if layout.start else 0
    grid = read_body(source, lines[skipped:], skipped, dialect, layout)
    format = replace(format, header=layout.header, decimal=None if layout.doubts else layout.decimal)
    return Table(grid, layout.headings, format, OPTIONS, doubts=layout.doubts)


def read_body(source: Source, taken: list[str], skipped: int, dialect: Dialect, layout: Layout) -> Grid:
    """The rows of data: the lines already `taken`, and the rest. `skipped` lines came before them."""
    from concurrent.futures import Future, ThreadPoolExecutor

    width = len(layout.headings)
    check_size(source.lines - skipped - 1, width)
    parser = BlockParser(dialect, layout)
    # pandas has a fixed cost for each column of each block.
    size = BLOCK_CHARACTERS * min(40, 1 + width // 160)

    def parts() -> Iterator[Grid]:
        waiting: deque[Future[Grid]] = deque()
        line = skipped + 1
        # pandas' own chunked reading uses one core, and took a quarter longer for a million rows on two.
        with ThreadPoolExecutor(THREADS) as pool:
            for block in _blocks(source.stream, "".join(taken), size, dialect.quote):
                checkpoint(line / (source.lines + 1))
                waiting.append(pool.submit(parser.parse, block, line))
                line += block.count("\n")
                if len(waiting) > THREADS:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    return stack(parts(), source.most_lines + 1, width)


def _blocks(stream: TextIO, start: str, size: int, quote: str) -> Iterator[str]:
    """Whole lines, not cut inside a quoted cell."""
    while block := start + stream.read(size) + read_line(stream):
        start = ""
        if quote in block and block.count(quote) % 2:
            more: list[str] = []
            while len(more) < 1000 and (line := read_line(stream)):
                more.append(line)
                if line.count(quote) % 2:
                    break
            block += "".join(more)
        yield block
