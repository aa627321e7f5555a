"""The tables of results as pandas data frames."""

import pandas as pd

from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import TABLES, notes_on
from ldaviz.text.i18n import tr, untranslated
from ldaviz.text.notices import DataError


def data_frame(analysis: Analysis, name: str) -> pd.DataFrame:
    """The titles are English in every language, so that a script can rely on them."""
    if not isinstance(name, str) or name not in TABLES:
        raise DataError(
            tr(
                "There is no table “{name}”. Choose from: {names}.",
                name=name,
                names=", ".join(sorted(TABLES)),
            )
        )
    with untranslated():
        table = TABLES[name].of(analysis)
    notes = notes_on(analysis, [TABLES[name]])
    if table is None:
        raise DataError(" ".join([tr("This analysis has no table “{name}”.", name=name), *notes]))
    cells = pd.DataFrame({j: table.plain_values(j) for j in range(len(table.columns))})
    if table.names:
        cells = cells.set_index(0).rename_axis(table.header[0] or None)
    cells.columns = pd.Index(table.header[min(table.names, 1) :])  # two may be alike
    cells.attrs["notes"] = notes
    return cells
