"""Weka's ARFF: declarations of the columns, and then delimited text."""

import re
from dataclasses import replace
from itertools import chain

from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.block_parser import BlockParser
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.delimited import Source, first_lines, read_body, read_line
from ldaviz.data.tables.parse.dialect import find_separator
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.data.tables.parse.layout import Layout
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

OPTIONS = ("separator", "encoding")
_QUOTED = r"""'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+" """.strip()
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_CATEGORY = re.compile(rf"{_QUOTED}|[^\s,{{}}%][^,{{}}%]*|(?=[}}%]).*")
# A quoted value, a comment, or a row's weight.
_SPECIAL = re.compile(rf"(?<![^\s,])(?P<quoted>{_QUOTED})|%.*|,[ \t]*\{{[\d.eE+ -]*\}}")


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(source: Source, format: Format, lines: list[str]) -> Table:
    """`lines` are the first ones, already taken from the source."""
    format.allow_only(OPTIONS, tr("an ARFF file"))
    names, types = [], []
    taken = iter(lines)
    skipped = 0
    for line in chain(taken, iter(lambda: read_line(source.stream), "")):
        skipped += 1
        if line.strip().lower().startswith("@data"):
            break
        if match := _ATTRIBUTE.match(line.strip()):
            names.append(text_of(_unquoted(match[1])))
            types.append(match[2])
            check_size(0, len(names))

    def declared(*words: str) -> frozenset[int]:
        return frozenset(j for j, text in enumerate(types) if text.lower().startswith(words))

    body = [*taken, *first_lines(source.stream)]
    data = [line for line in map(_as_csv, body) if line.strip()]
    if not names or not data:
        raise DataError(tr("It has no rows of data."))
    if data[0].lstrip().startswith("{") or declared("relational"):
        raise DataError(tr("Sparse and relational ARFF files cannot be read. Save the table as CSV."))
    separator = format.separator or find_separator(data)
    numeric = declared("numeric", "real", "integer")
    textual = frozenset(range(len(names))) - numeric
    layout = Layout(0, 0, tuple(names), numeric, textual, frozenset({"", "?"}), ".", {})
    grid = read_body(source, body, skipped, _ArffParser(separator, layout))
    if len(grid.numbers) == 0:
        raise DataError(tr("It has no rows of data."))
    return Table(
        replace(grid, gaps=frozenset({""})),
        layout.headings,
        replace(format, separator=separator),
        OPTIONS,
        nominal={j: _categories(types[j]) for j in declared("{")},
        dates=declared("date"),
    )


class _ArffParser(BlockParser):
    def parse(self, block: str, first_line: int) -> Grid:
        return super().parse(_as_csv(block), first_line)


def _as_csv(text: str) -> str:
    """The rows without comments and weights, and with the quotation marks of CSV."""

    def rewritten(match: re.Match[str]) -> str:
        if not match["quoted"]:
            return ""
        # Only a bare ? is missing. The space, which is stripped later, keeps a quoted one.
        return '"' + _unquoted(match[0]).replace('"', '""') + ' "'

    return _SPECIAL.sub(rewritten, text) if any(mark in text for mark in "'\"%{") else text


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], text[1:-1])


def _categories(declaration: str) -> tuple[str, ...]:
    """The values of {a, 'b c'}, in order."""
    values = (value for value in _CATEGORY.findall(declaration) if not value.startswith(("}", "%")))
    return tuple(text_of(_unquoted(value)) for value in values)
