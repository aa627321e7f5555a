"""The Python API. Only `show` and `create_window` import Qt."""

import math
import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ldaviz import sources
from ldaviz.core.fit.method import Method, Priors
from ldaviz.core.support.declaration import declared
from ldaviz.data import tables
from ldaviz.data.dataset import Dataset
from ldaviz.data.in_memory import dataset_from, names_a_column, with_groups
from ldaviz.data.tables.labels import CROSS
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import dataset_of, source_of
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, name_list

if TYPE_CHECKING:
    from ldaviz.gui.shell.window import MainWindow

Columns = Iterable[str | int] | str | int


def load(
    source: str | os.PathLike[str],
    *,
    label: Columns | None = None,
    features: Columns | None = None,
    drop: Columns | None = (),
    drop_classes: Columns | None = (),
    group: str | int | None = None,
    split: str | int | None = None,
    keep_codes: bool = False,
    sheet: str | int | None = None,
    header: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    transpose: bool | None = None,
    **parameters: object,
) -> Dataset:
    """Read a built-in data set, a table, or a workspace's data. A column is a name, or a position from 1.

    Parameters
    ----------
    source : name or path
    label, features, drop : columns
        The label, the only features to use, and columns to leave out. What is not given is guessed.
        Several labels are crossed into one. A feature may be a column of categories.
    drop_classes : names of classes to leave out
    group, split : a column, or "none"
        The column of subjects, whose rows are held out together, and the one that marks the test rows.
        What is not given is detected.
    keep_codes : bool
        Read missing codes such as -999 as numbers.
    sheet, header, separator, decimal, encoding
        How to read a table; `header` is its row's number. What is not given is detected.
    transpose : bool
        Whether the table has a column for each sample. If not given, that is detected.
    **parameters
        A generator's parameters, such as `per_class` and `seed`. For "blobs", a number as `features` is
        how many to generate; a list chooses among them.

    Returns
    -------
    Dataset
        `X` has shape (n, d). `y` has shape (n,) and holds indices into `classes`.
    """
    if isinstance(source, str) and source == "blobs" and isinstance(features, numbers.Number):
        parameters["features"], features = features, None
    format = tables.Format(_text(sheet), header, separator, decimal, encoding, transpose)
    choices = tables.Choices(
        CROSS.join(_texts(label)) or _text(label),
        None if features is None else _texts(features),
        _texts(drop),
        _texts(drop_classes),
        group=_text(group),
        split=_text(split),
        keep_codes=bool(keep_codes),
    )
    state = sources.open_source(source, format, choices, parameters)
    return dataset_of(state, source_of(state))


def _text(column: object) -> str | None:
    return None if column is None else str(column)


def _texts(columns: Columns | None) -> tuple[str, ...]:
    if isinstance(columns, Iterable) and not isinstance(columns, str | bytes):
        return tuple(map(str, columns))
    return () if columns is None else (str(columns),)


def _label_column(y: object) -> str | None:
    if y is not None and not isinstance(y, str | numbers.Integral):
        raise DataError(tr("With a file, y is the name or position of the label’s column."))
    return None if y is None else str(y)


def _dataset(X: Any, y: Any, groups: Any = None, keep_codes: bool = False) -> Dataset:
    if isinstance(X, str | os.PathLike):
        group = groups if names_a_column(groups) else None
        dataset = load(X, label=_label_column(y), group=group, keep_codes=keep_codes)
    elif not isinstance(X, Dataset):
        return dataset_from(X, y, groups, keep_codes)
    elif y is not None:
        raise DataError(tr("A data set has its own labels, so give no y."))
    else:
        dataset = sources.with_group(X, _text(groups)) if names_a_column(groups) else X
    return dataset if names_a_column(groups) else with_groups(dataset, groups)


def analyze(
    X: Any,
    y: Any = None,
    standardize: bool = False,
    regularization: str = "auto",
    *,
    groups: Any = None,
    keep_codes: bool = False,
    priors: Literal["proportional", "equal"] | Mapping[Any, float] = "proportional",
    **settings: object,
) -> Analysis:
    """Fit LDA and PCA. Costly results are computed on first use.

    Parameters
    ----------
    X : array of shape (n, d), pandas or polars data frame, Dataset, or a name or path that `load` takes
    y : array of shape (n,), or a column's name
        The labels. With a data frame or a file, leave it out to have the label's column guessed.
    standardize : bool
        Divide each feature by its standard deviation.
    regularization : "auto", "none", "shrinkage:G" with G from 0 to 1, or "ridge:A"
    groups : array of shape (n,), a column's name, or "none"
        Each row's subject. A subject's rows are held out together. A table's are detected unless given.
    keep_codes : bool
        Read missing codes such as -999 as numbers.
    priors : "proportional", "equal", or a mapping from each label to its weight
    **settings
        The other settings of the fit, by their keys in `--set`, such as `pca_components=5` (LDA sees only
        that many principal components) and `classifier="qda"`.

    Raises
    ------
    DataError
        If the data or a setting's value cannot be used.
    """
    known = declared(Method)
    if unknown := sorted(settings.keys() - known.keys()):
        raise TypeError(f"analyze() got an unexpected keyword argument {unknown[0]!r}")
    settings |= {"standardize": standardize, "regularization": regularization}
    values = {key: known[key].exact(value) for key, value in settings.items()}
    dataset = _dataset(X, y, groups, bool(keep_codes))
    method = Method(priors=_priors(priors, dataset), **values)
    analysis = Analysis(dataset, method)
    if analysis.no_lda is not None:
        raise DataError(str(analysis.no_lda))
    return analysis


def _priors(priors: object, dataset: Dataset) -> Priors:
    if isinstance(priors, str) and priors in ("proportional", "equal"):
        return "equal" if priors == "equal" else "proportional"
    given = priors if isinstance(priors, Mapping) else {}
    values = dataset.classes if dataset.class_values is None else dataset.class_values.tolist()
    found = (given.get(value, given.get(name)) for value, name in zip(values, dataset.classes, strict=True))
    weights = [float(weight) if isinstance(weight, numbers.Real) else math.nan for weight in found]
    if (
        len(given) != len(weights)
        or not all(0 <= weight < math.inf for weight in weights)
        or not any(weights)
    ):
        raise DataError(
            tr(
                "The priors must be “proportional”, “equal”, or a weight for each of {names}.",
                names=name_list(dataset.classes, 12),
            )
        )
    return tuple(weights)


def _state(X: Any, y: Any) -> State:
    if isinstance(X, str | os.PathLike):
        return sources.open_source(X, choices=tables.Choices(_label_column(y)))
    return edits.start(_dataset(X, y))


def _file(X: object) -> Path | None:
    return Path(X) if isinstance(X, str | os.PathLike) and not sources.is_built_in(X) else None


def _check_qt() -> None:
    from ldaviz.gui import preflight

    widgets = sys.modules.get("PySide6.QtWidgets")
    if widgets is None or widgets.QApplication.instance() is None:
        preflight.check(needs_display=True)


def create_window(X: Any = "bands", y: Any = None) -> "MainWindow":
    """The window on this data, not shown and with no event loop. It neither reads nor stores preferences."""
    state = _state(X, y)
    _check_qt()
    from ldaviz.gui.shell import app

    return app.new_window(state, _file(X), persistent=False)


def show(X: Any = "bands", y: Any = None) -> "MainWindow | None":
    """Open the window and wait until it is closed; or, where a Qt event loop is already running, as in
    IPython after `%gui qt`, return it at once."""
    state = _state(X, y)
    _check_qt()
    from ldaviz.gui.shell import app

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    has_loop = str(getattr(shell, "active_eventloop", "")).startswith("qt")
    if not has_loop and not app.application().thread().loopLevel():
        app.run(state, _file(X))
        return None
    return app.open_window(state, _file(X))
