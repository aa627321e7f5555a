"""How large a table may be."""

import os

from ldaviz.data.dataset import MAX_CELLS, MAX_FEATURES, MAX_ROWS
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

MAX_COLUMNS = MAX_FEATURES + 100  # room for the label, ids and notes
MAX_LINE = 20_000_000  # characters
MAX_UNPACKED = 1_000_000_000  # bytes of a workbook
MAX_SHEET_CELLS = 100_000_000  # set by calamine, which holds the whole rectangle
THREADS = min(4, os.cpu_count() or 1)


def check_size(rows: int, columns: int, most_columns: int = MAX_COLUMNS) -> None:
    if rows > MAX_ROWS:
        raise DataError(tr("The table has more than {limit:,} rows, which is the limit.", limit=MAX_ROWS))
    if columns > most_columns:
        raise DataError(
            tr("The table has more than {limit:,} features, which is the limit.", limit=MAX_FEATURES)
        )
    if rows * columns > MAX_CELLS:
        raise DataError(tr("The table has more than {limit:,} cells, which is the limit.", limit=MAX_CELLS))
