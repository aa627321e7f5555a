"""From the cells of a text file or a sheet to a table, without what people put around their data."""

from dataclasses import replace

import numpy as np

from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.cells import is_number, number_in
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.data.tables.parse.layout import Layout
from ldaviz.data.tables.parse.margins import trimmed
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.parse.transposed import ends_with_classes, transposed
from ldaviz.data.tables.parse.units import MOST_LEVELS, without_units
from ldaviz.text.i18n import later
from ldaviz.text.notices import Notice


def tidy_table(grid: Grid, layout: Layout, format: Format, options: tuple[str, ...]) -> Table:
    """`format` has the user's choices; the table's own adds what the layout detected."""
    is_guess = format.transpose is None and format.header is None
    if is_guess and layout.top is None and ends_with_classes(grid):
        layout = replace(layout, header=1, top=[layout.headings] if layout.header else [])
    decimal = None if layout.doubts else layout.decimal
    detected = replace(format, header=layout.header, decimal=decimal, transpose=layout.top is not None)
    table = Table(grid, layout.headings, detected, options, doubts=layout.doubts)
    if layout.top is not None:
        grid, headings = transposed(layout.top, grid, layout.header, layout.decimal)
        doubts = {j: cell for cell in layout.doubts.values() for j in range(len(headings))}
        notice = Notice(
            "column-transposed", later("Each column is read as a sample, and each row as a feature.")
        )
        table = replace(table, grid=grid, headings=headings, doubts=doubts, notices=(notice,))
    table = trimmed(without_units(table, format.decimal))
    return replace(table, nominal={j: () for j in table.grid.words if _holds_codes(table, j)})


def _holds_codes(table: Table, j: int) -> bool:
    """Whether a few numbers are typed as names: 1.1 beside 1.10, or 5% and 10% in an outer column."""
    column = table.grid.numbers[:, j]
    head = np.unique(column[:1000])
    if len(head) > MOST_LEVELS or np.isnan(head).all():
        return False
    labels = table.grid.labels(j)
    names = labels.names
    if not all(map(is_number, names)) or len(names) > min(MOST_LEVELS, len(column) / 3):
        return False
    is_outer = j in (0, len(table.headings) - 1)
    repeated = [name for name, count in zip(names, labels.counts, strict=True) if count > 1]  # no slips
    return len(set(map(number_in, repeated))) < len(repeated) or (
        is_outer and all("%" in name for name in names)
    )
