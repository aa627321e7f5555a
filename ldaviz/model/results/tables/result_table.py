"""What a table of results is, and the list of those that an analysis has."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Ints
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr

Format = Callable[[Any], str]
Maker = TypeVar("Maker", bound=Callable[[Analysis], "ResultTable | None"])
SidePanel = Literal["matrices", "tests"]


@dataclass(frozen=True, eq=False)
class Column:
    title: str
    values: Sequence[Any] | NDArray[Any]
    format: Format = str  # called only for the cells that are shown
    tip: str = ""
    short: str = ""  # the title in the window, if it differs


@dataclass(frozen=True, eq=False)
class ResultTable:
    """Columns of equal length. The first `names` hold names, whose values may be codes that their format
    spells out. The rest hold numbers, at full precision."""

    columns: Sequence[Column] = ()
    names: int = 1
    caption: str = ""
    printed_rows: int | None = None  # the most that a report lists
    printed_columns: int | None = None
    ranking: Callable[[], Ints] | None = None  # the order of the rows in a report

    @staticmethod
    def of_rows(
        formats: Mapping[str, Format], rows: Sequence[Sequence[Any]], names: int = 1
    ) -> "ResultTable":
        """`formats` has each column's title and format."""
        columns = [Column(title, [row[j] for row in rows], formats[title]) for j, title in enumerate(formats)]
        return ResultTable(columns, names)

    @property
    def count(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @property
    def header(self) -> list[str]:
        return [column.title for column in self.columns]

    def cell(self, row: int, column: int) -> str:
        return self.columns[column].format(self.columns[column].values[row])

    def rows(self, which: Iterable[int] | None = None) -> Iterator[list[str]]:
        """The header, and then the formatted cells of all rows, or of those given."""
        yield self.header
        for row in range(self.count) if which is None else which:
            yield [column.format(column.values[row]) for column in self.columns]

    def plain_values(self, column: int) -> list[Any]:
        """A column for a program: names spelled out, numbers as they are, and NaN where there is none."""
        values, format = self.columns[column].values, self.columns[column].format
        if column < self.names and format is not str:
            return list(map(format, values))
        values = values.tolist() if isinstance(values, np.ndarray) else values
        return [math.nan if value is None else value for value in values]

    def as_html(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            opening = (f'<{tag} class="name">' if j < self.names else f"<{tag}>" for j in range(len(cells)))
            inner = "".join(
                f"{start}{escape(cell)}</{tag}>" for start, cell in zip(opening, cells, strict=True)
            )
            return f"<tr>{inner}</tr>\n"

        caption = f"<caption>{escape(self.caption)}</caption>" if self.caption else ""
        header, *rows = self.rows()
        body = "".join(line("td", row) for row in rows)
        return f"<table>{caption}\n<thead>{line('th', header)}</thead>\n<tbody>{body}</tbody></table>"

    def printed(self) -> "ResultTable":
        """The part that a report lists."""
        listed = (self.ranking() if self.ranking else range(self.count))[: self.printed_rows]
        columns = [
            replace(each, values=[each.values[row] for row in listed])
            for each in self.columns[: self.printed_columns]
        ]
        return ResultTable(columns, self.names, self.caption)


@dataclass
class DeclaredTable:
    """As a decorator, enters a function that makes a table (or None, where it does not apply) in TABLES."""

    name: str  # stable, for programs
    title: str  # untranslated, as is the caption
    caption: str = ""
    section: str | None = None  # of the report
    panel: SidePanel | None = None  # lists it in the window; None if it has a view of its own, or none
    needs_lda: bool = True
    notes: Callable[[Analysis], list[str]] = lambda analysis: []  # how to read it, or why it is withheld

    def __call__(self, make: Maker) -> Maker:
        self._make, TABLES[self.name] = make, self
        return make

    def of(self, analysis: Analysis) -> ResultTable | None:
        table = None if self.needs_lda and analysis.lda is None else self._make(analysis)
        return replace(table, caption=tr(self.caption)) if table and self.caption else table


TABLES: dict[str, DeclaredTable] = {}  # by name, in the order in which they are shown


def notes_on(analysis: Analysis, tables: Iterable[DeclaredTable]) -> list[str]:
    """The notes of several tables, each said once."""
    known = (each for each in tables if analysis.lda or not each.needs_lda)
    return list(dict.fromkeys(note for each in known for note in each.notes(analysis)))
