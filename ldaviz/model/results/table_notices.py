"""What users should know about single rows and features of their own table, in words."""

from collections.abc import Iterator, Sequence

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.typicality import Outlier
from ldaviz.data.dataset import Dataset
from ldaviz.text.i18n import later, later_n
from ldaviz.text.notices import Notice, name_list


def outlier_notices(dataset: Dataset, outliers: Sequence[Outlier]) -> Iterator[Notice]:
    if not outliers:
        return
    worst, rows = outliers[0], dataset.rows
    text = later_n(
        "Row {row} lies far outside its class: its “{feature}” is {value}. Check it for a slip.",
        "{n:,} rows lie far outside their classes. The worst is row {row}, whose “{feature}” is {value}.",
        len(outliers),
        row=rows.name(worst.row),
        feature=dataset.features[worst.feature],
        value=f"{rows.X[worst.row, worst.feature]:.6g}",
    )
    yield Notice("outliers", text)


def leak_notices(dataset: Dataset, features: Ints) -> Iterator[Notice]:
    if len(features):
        text = later_n(
            "The class can be read off {names} alone, in every row. If the label was made from that feature, "
            "leave it out.",
            "The class can be read off each of {names} alone, in every row. If the label was made from those "
            "features, leave them out.",
            len(features),
            names=name_list([dataset.features[j] for j in features]),
        )
        yield Notice("label-in-feature", text)


def rare_class_notices(dataset: Dataset, priors: Floats, recall: Floats) -> Iterator[Notice]:
    """Of unequal classes, with their sizes as priors."""
    if len(missed := np.flatnonzero((recall < 0.5) & (2 * priors < priors.max()))):
        text = later(
            "Most rows of {names} are missed. Equal priors would find more of a rare class, at the cost of "
            "false alarms.",
            names=name_list([dataset.classes[c] for c in missed], 3),
        )
        yield Notice("rare-class", text)
