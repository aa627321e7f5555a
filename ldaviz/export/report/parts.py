"""A section of a report, and the layout of sections as plain text."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ldaviz.model.results.tables.result_table import ResultTable

LINE_WIDTH = 100


@dataclass(frozen=True)
class Section:
    key: str  # stable, for programs
    title: str
    sentences: Sequence[str] = ()
    tables: Sequence[ResultTable] = ()


def report_text(sections: Iterable[Section]) -> str:
    """Aligned for a terminal, where a Chinese character is two columns wide."""
    blocks = []
    for section in sections:
        title = _printable(section.title)
        lines = [title, "=" * min(LINE_WIDTH, text_width(title))]
        for sentence in section.sentences:
            lines += _wrapped(sentence)
        for table in section.tables:
            if len(lines) > 2:
                lines.append("")
            lines += [*_wrapped(table.caption), *_aligned(table)]
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def _printable(text: str) -> str:
    """A line break or an escape code in a user's name must not act on the terminal."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Zl", "Zp") else char for char in text)


def text_width(text: str) -> int:
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _wrapped(sentence: str) -> list[str]:
    lines: list[str] = []
    for word in _printable(sentence).split(" ") if sentence else ():
        if lines and (word.startswith("%") or text_width(f"{lines[-1]} {word}") <= LINE_WIDTH):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _aligned(table: ResultTable) -> Iterator[str]:
    header, *rows = ([_printable(cell) for cell in row] for row in table.rows())
    widths = [max(map(text_width, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, ["-" * width for width in widths], *rows):
        cells = []
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - text_width(cell))
            cells.append(cell + padding if column < table.names else padding + cell)
        yield ("  " + "  ".join(cells)).rstrip()
