"""What users should know about single rows and features of their own table, in words."""

from collections.abc import Iterator, Sequence

from ldaviz.core.support.arrays import Ints
from ldaviz.core.validation.typicality import Outlier
from ldaviz.data.dataset import Dataset
from ldaviz.text.i18n import later_n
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
