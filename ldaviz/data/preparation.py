"""Preparing features before the fit: logarithms, size removed, or squares and products added."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from ldaviz.core.fit.method import Transform
from ldaviz.core.support.arrays import Floats, Mask
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

MOST_SQUARED = 10  # features; they make 65
LARGEST_SQUARED = 1e150


def indicators_in(dataset: Dataset, transform: Transform) -> tuple[str, ...]:
    """The features that hold only 0 and 1, if the transform takes logarithms: it leaves those as they are."""
    if transform not in ("log", "size") or not len(X := dataset.X):
        return ()
    suspects = np.flatnonzero(np.isin(X[:20], (0, 1)).all(axis=0)).tolist()
    return tuple(dataset.features[j] for j in suspects if np.isin(X[:, j], (0, 1)).all())


def prepared_names(
    features: Sequence[str], transform: Transform, indicators: Collection[str] = ()
) -> tuple[str, ...]:
    """The given features come first, in their order."""
    if transform == "size" and len(set(features).difference(indicators)) < 2:
        raise DataError(tr("Size can be removed from two features or more."))
    if transform == "squares" and len(features) > MOST_SQUARED:
        raise DataError(
            tr(
                "Squares and products can be added for up to {most} features, but {count:,} are in use.",
                most=MOST_SQUARED,
                count=len(features),
            )
        )
    if transform == "squares":
        pairs = combinations_with_replacement(features, 2)
        return (*features, *(f"{a}²" if a == b else f"{a} × {b}" for a, b in pairs))
    pattern = {"none": "{}", "log": "ln {}", "size": "ln {} − size"}[transform]
    return tuple(name if name in indicators else pattern.format(name) for name in features)


def prepared_rows(
    rows: Rows, features: Sequence[str], transform: Transform, indicators: Collection[str]
) -> Rows:
    """Rows without gaps, prepared. Raises DataError at the first value that cannot be."""
    if transform == "none":
        return rows
    X, measured = rows.X, np.isin(features, list(indicators), invert=True)
    if (refused := np.abs(X) > LARGEST_SQUARED if transform == "squares" else (X <= 0) & measured).any():
        row, column = np.unravel_index(np.argmax(refused), X.shape)
        where = {"row": rows.name(int(row)), "name": features[int(column)], "value": f"{X[row, column]:.6g}"}
        if transform == "squares":
            raise DataError(tr("“{name}” is {value} in row {row}, which is too large to square.", **where))
        raise DataError(
            tr(
                "Logarithms need values above zero, but “{name}” is {value} in row {row}. Leave out that "
                "feature or row.",
                **where,
            )
        )
    return replace(
        rows, X=_with_squares(X) if transform == "squares" else _logarithms(X, measured, transform == "size")
    )


def _with_squares(X: Floats) -> Floats:
    first, second = np.triu_indices(X.shape[1])
    return np.hstack([X, X[:, first] * X[:, second]])


def _logarithms(X: Floats, measured: Mask, without_size: bool) -> Floats:
    logs: Floats = np.log(X, out=X.copy(), where=measured)
    if without_size:
        np.subtract(logs, logs.mean(axis=1, keepdims=True, where=measured), out=logs, where=measured)
    return logs


def prepared(dataset: Dataset, transform: Transform) -> Dataset:
    if transform == "none":
        return dataset
    indicators = indicators_in(dataset, transform)

    def of(rows: Rows | None) -> Rows | None:
        return prepared_rows(rows, dataset.features, transform, indicators) if rows else None

    features = prepared_names(dataset.features, transform, indicators)
    if left_out := dataset.left_out:  # they are only listed, and may hold what cannot be prepared
        left_out = replace(left_out, X=np.full((len(left_out), len(features)), np.nan))
    return replace(
        dataset,
        features=features,
        left_out=left_out,
        rows=prepared_rows(dataset.rows, dataset.features, transform, indicators),
        unknown=of(dataset.unknown),
        test=of(dataset.test),
        incomplete=None,
        same_units=transform != "squares" and not indicators,
    )
