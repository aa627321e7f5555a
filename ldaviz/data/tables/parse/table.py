"""A parsed table, before its columns have roles."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ldaviz.core.support.lazy import lazy
from ldaviz.data.tables.column_names import distinct_names
from ldaviz.data.tables.options import DETECT, Finder, Format
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError, Notice


@dataclass(frozen=True, eq=False)
class Table:
    grid: Grid
    headings: tuple[str, ...]  # as in the file: some may be blank or repeated
    format: Format = DETECT  # as detected
    options: tuple[str, ...] = ()  # the fields of a Format that apply to this source
    title: str = ""
    path: Path | None = None
    pasted: str | None = field(default=None, repr=False)
    sheets: tuple[str, ...] = ()
    # What the source declares: column → its categories in order (if it has one), and the columns of dates.
    nominal: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    dates: frozenset[int] = frozenset()
    doubts: Mapping[int, str] = field(default_factory=dict)  # column → a cell with an unclear decimal mark
    ends_abruptly: bool = False  # a file whose last line has no line end
    notices: tuple[Notice, ...] = ()

    @lazy
    def columns(self) -> tuple[str, ...]:
        """A distinct name for each column."""
        return distinct_names(self.headings)

    @lazy
    def finder(self) -> Finder:
        return Finder(self.columns)

    @property
    def n_rows(self) -> int:
        return len(self.grid.numbers)

    @property
    def other_sheets(self) -> str:
        """A sentence that offers the workbook's other tables, if it has any and none was chosen."""
        return next((notice.message for notice in self.notices if notice.code == "column-sheet"), "")

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows, as they were understood."""
        first = np.arange(min(rows, self.n_rows))
        columns = [self.grid.texts(j, first) for j in range(len(self.headings))]
        return [list(row) for row in zip(*columns, strict=True)]

    def position(self, column: str) -> int:
        """The index of a column that the user gave by name or by position."""
        return self.finder.position(column, mark("There is no column “{name}”. The columns are {names}."))

    def decimal_doubt(self, columns: Iterable[int]) -> str | None:
        """A request to choose the decimal mark, if it is unclear in any of these columns."""
        if (j := min(self.doubts.keys() & columns, default=None)) is None:
            return None
        return tr(
            "The mark in {cell} (in “{column}”) could mean decimals or thousands. Choose the decimal mark.",
            column=self.columns[j],
            cell=self.doubts[j],
        )


@contextmanager
def naming(title: str, remark: str = "") -> Iterator[None]:
    """Errors inside begin with the name of the file, and end with the remark."""
    try:
        yield
    except DataError as error:
        if title:
            error.args = (tr("{file}: {cause}", file=title, cause=f"{error} {remark}".rstrip()),)
        raise
