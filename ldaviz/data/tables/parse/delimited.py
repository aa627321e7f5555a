"""Delimited text. The first lines settle its dialect; pandas then parses it in blocks, on several threads."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TextIO

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.limits import MAX_LINE, THREADS, check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.block_parser import BlockParser, line_ends
from ldaviz.data.tables.parse.dialect import find_separator, split_rows, without_stray_quotes
from ldaviz.data.tables.parse.first_rows import SAMPLE_ROWS, usual_width
from ldaviz.data.tables.parse.grid import Grid, stack
from ldaviz.data.tables.parse.layout import find_layout
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.parse.tidy import tidy_table
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

OPTIONS = ("header", "separator", "decimal", "encoding", "transpose")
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


def read_delimited(source: Source, format: Format, lines: list[str]) -> Table:
    """`lines` are the first ones, already taken from the source."""
    format.allow_only(OPTIONS, tr("delimited text"))
    separator = format.separator or find_separator(lines)
    format = replace(format, separator=separator)
    rows, ends = split_rows(without_stray_quotes(lines, separator), separator)
    width = usual_width([row for row in rows if row and not row[0].startswith("#")])
    # Of the comments, only one with a name for each column can be the header.
    for row in rows:
        if row and row[0].startswith(("#", "sep=")) and len(row) - (row[0] == "#") not in (width, width - 1):
            row.clear()
    layout = find_layout(rows, format)
    skipped = ends[layout.start - 1] if layout.start else 0
    grid = read_body(source, lines[skipped:], skipped, BlockParser(separator, layout))
    return tidy_table(grid, layout, format, OPTIONS)


def read_body(source: Source, taken: list[str], skipped: int, parser: BlockParser) -> Grid:
    """The rows of data: the lines already `taken`, and the rest. `skipped` lines came before them."""
    from concurrent.futures import Future, ThreadPoolExecutor

    width = parser.width
    check_size(source.lines - skipped - 1, width)
    # pandas has a fixed cost for each column of each block.
    size = BLOCK_CHARACTERS * min(40, 1 + width // 160)

    def parts() -> Iterator[Grid]:
        waiting: deque[Future[Grid]] = deque()
        line = skipped + 1
        # pandas' own chunked reading uses one core, and took a quarter longer for a million rows on two.
        with ThreadPoolExecutor(THREADS) as pool:
            for block in _blocks(source.stream, "".join(taken), size):
                checkpoint(line / (source.lines + 1))
                waiting.append(pool.submit(parser.parse, block, line))
                line += line_ends(block)
                if len(waiting) > THREADS:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    return stack(parts(), source.most_lines + 1, width)


def _blocks(stream: TextIO, start: str, size: int) -> Iterator[str]:
    """Whole lines, not cut inside a quoted cell."""
    while block := start + stream.read(size) + read_line(stream):
        start = ""
        if '"' in block and block.count('"') % 2:
            more: list[str] = []
            while len(more) < 1000 and (line := read_line(stream)):
                more.append(line)
                if line.count('"') % 2:
                    break
            block += "".join(more)
        yield block
