"""The data files of SPSS, Stata and SAS, read by pyreadstat."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ldaviz.core.support.progress import checkpoint
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.cells import text_of
from ldaviz.data.tables.parse.grid import grid_of
from ldaviz.data.tables.parse.table import Table
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

if TYPE_CHECKING:
    import pandas as pd

OPTIONS = ("encoding",)
# How a file begins, under the name of its reader in pyreadstat.
SIGNATURE = re.compile(
    rb"(?P<read_sav>\$FL[23][@ ])"
    rb"|(?P<read_dta><stata_dta>|[\x66-\x73][\x01\x02]\x01)"
    rb"|(?P<read_sas7bdat>\0{12}\xc2\xea\x81\x60)"
    rb"|(?P<read_xport>HEADER RECORD\*{7}LIB)"
    rb"|(?P<read_por>.{40}ASCII SPSS PORT FILE)",
    re.DOTALL,
)
_RATING_LEVELS = 5  # a scale with so many steps, as from “disagree” to “agree”, is used as numbers


def read_package_file(path: Path, reader: str, format: Format) -> Table:
    """Value labels become a column's text, and declared missing values its gaps."""
    format.allow_only(() if reader == "read_por" else OPTIONS, tr("an SPSS, Stata or SAS file"))
    try:
        data_frame, about = _read(path, reader, format.encoding)
        value_labels = about.variable_value_labels or _catalog_labels(path, about.variable_to_label)
    except (DataError, MemoryError):
        raise
    except Exception as error:  # damage shows as errors of many kinds
        raise DataError(tr("It is damaged, cut short, or in another encoding.")) from error
    check_size(*data_frame.shape)
    if data_frame.empty:
        raise DataError(tr("It has no rows of data."))
    names = list(data_frame.columns)
    texts, nominal = {}, {}
    for j, name in enumerate(names):
        labels = {code: text_of(text) for code, text in value_labels.get(name, {}).items() if text_of(text)}
        if labels and (column := data_frame[name]).isin(labels).any():
            texts[j] = _labelled(column, labels)
            is_rating = (
                about.variable_measure.get(name) in ("scale", "ordinal") and len(labels) >= _RATING_LEVELS
            )
            if column.dropna().isin(labels).all() and not is_rating:
                nominal[j] = tuple(labels[code] for code in sorted(column.dropna().unique()))
    grid = grid_of(data_frame, ".")
    grid = replace(grid, words=grid.words | texts)
    return Table(grid, tuple(map(text_of, names)), format, OPTIONS, nominal=nominal)


def _read(path: Path, reader: str, encoding: str | None) -> tuple["pd.DataFrame", Any]:
    """The cells, and what the file says about them."""
    import pandas as pd
    import pyreadstat

    read = partial(getattr(pyreadstat, reader), **({"encoding": encoding} if encoding else {}))
    with path.open("rb") as file:
        try:
            _, about = read(file, metadataonly=True)
            check_size(about.number_rows or 0, about.number_columns)
            checkpoint()
            file.seek(0)
            data_frame, about = read(file)
        except pyreadstat.ReadstatError:
            if reader != "read_sas7bdat":
                raise
            # pyreadstat refuses sound files from old versions of SAS, 8 of 151 in a trial.
            file.seek(0)
            return pd.read_sas(
                file, format="sas7bdat", encoding=encoding or "infer"
            ), pyreadstat.metadata_container()
    return data_frame, about


def _labelled(column: "pd.Series[Any]", labels: Mapping[Any, str]) -> Labels:
    codes, values = column.factorize()
    return Labels(codes, np.array([labels.get(value, text_of(value)) for value in values], object))


def _catalog_labels(path: Path, formats: Mapping[str, str]) -> dict[str, Mapping[Any, str]]:
    """SAS keeps value labels in a catalog beside the data."""
    import pyreadstat

    for catalog in (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")):
        if formats and catalog.is_file():
            with catalog.open("rb") as file:
                labels = pyreadstat.read_sas7bcat(file)[1].value_labels
            return {name: labels.get(format, {}) for name, format in formats.items()}
    return {}
