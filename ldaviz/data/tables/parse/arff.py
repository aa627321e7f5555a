"""Weka's ARFF: declarations of the columns, and then delimited text."""

import re
from dataclasses import replace
from itertools import chain

from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.blocks import Dialect
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.delimited import Source, find_separator, first_lines, read_body, read_line
from ldaviz.data.tables.parse.layout import Layout
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

OPTIONS = ("separator", "encoding")
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'((?:\\.|[^'\\])*)'|"([^"]*)"|([^\s{]+))\s*(.*)""", re.IGNORECASE)


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read_arff(source: Source, format: Format, lines: list[str]) -> Table:
    """`lines` are the first ones, already taken from the source."""
    format.allow_only(OPTIONS, tr("an ARFF file"))
    names, kinds = [], []
    taken = iter(lines)
    skipped = 0
    for line in chain(taken, iter(lambda: read_line(source.stream), "")):
        skipped += 1
        if line.strip().lower().startswith("@data"):
            break
        if match := _ATTRIBUTE.match(line.strip()):
            names.append(text_of((match[1] or match[2] or match[3] or "").replace("\\'", "'")))
            kinds.append(match[4].lower())
            check_size(0, len(names))
    body = [*taken, *first_lines(source.stream)]
    data = [line for line in body if line.strip() and not line.lstrip().startswith("%")]
    if not names or not data:
        raise DataError(tr("It has no rows of data."))
    if data[0].lstrip().startswith("{") or any(kind.startswith("relational") for kind in kinds):
        raise DataError(tr("Sparse and relational ARFF files cannot be read. Save the table as CSV."))
    declared = "".join(kinds + data)
    quote = '"' if declared.count('"') > declared.count("'") else "'"
    dialect = Dialect(format.separator or find_separator(data, quote), quote, escape="\\", comment="%")
    numeric = frozenset(j for j, kind in enumerate(kinds) if kind.startswith(("numeric", "real", "integer")))
    textual = frozenset(range(len(names))) - numeric
    layout = Layout(0, 0, tuple(names), numeric, textual, frozenset({"", "?"}), ".", {})
    return Table(
        read_body(source, body, skipped, dialect, layout),
        layout.headings,
        replace(format, separator=dialect.separator),
        OPTIONS,
        nominal={j: () for j, kind in enumerate(kinds) if kind.startswith("{")},
    )
