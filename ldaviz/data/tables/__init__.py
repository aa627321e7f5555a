"""Users' tables: from a file, the clipboard or a data frame to a data set.

A `Table` holds the parsed cells, a `Reading` gives each column a role, and `Reading.dataset` applies them.
"""

import os

from ldaviz.core.support.progress import part
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables.new_rows import read_new_rows
from ldaviz.data.tables.options import DETECT, GUESS, SEPARATORS, Choices, Format
from ldaviz.data.tables.parse.formats import SUFFIXES, read_pasted, read_table, reread
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.column_roles import ColumnRole, Role
from ldaviz.data.tables.roles.reading import NoLabelError, Reading, assign_roles

__all__ = [
    "SEPARATORS",
    "SUFFIXES",
    "Choices",
    "ColumnRole",
    "Format",
    "NoLabelError",
    "Reading",
    "Role",
    "Table",
    "assign_roles",
    "open_table",
    "read_new_rows",
    "read_pasted",
    "read_table",
    "reread",
]


def open_table(path: str | os.PathLike[str], format: Format = DETECT, choices: Choices = GUESS) -> Dataset:
    with part(0, 1.1):
        table = read_table(path, format)
    return assign_roles(table, choices).dataset()
