"""The real data sets in resources/datasets: CSV files with a header, and the class in the last column."""

import csv
from functools import cache

import numpy as np

from ldaviz.data.built_in.pixels import pixel_names
from ldaviz.data.dataset import Dataset, Rows, gap_notice
from ldaviz.text.i18n import mark, tr
from ldaviz.text.resources import RESOURCES

# The names in the files that have a translation.
TRANSLATED = frozenset(
    {
        mark("species"),
        mark("sepal length"),
        mark("sepal width"),
        mark("petal length"),
        mark("petal width"),
        mark("setosa"),
        mark("versicolor"),
        mark("virginica"),
        mark("bill length (mm)"),
        mark("bill depth (mm)"),
        mark("flipper length (mm)"),
        mark("body mass (g)"),
        mark("Adelie"),
        mark("Chinstrap"),
        mark("Gentoo"),
        mark("cultivar"),
        mark("alcohol"),
        mark("malic acid"),
        mark("ash"),
        mark("alkalinity of ash"),
        mark("magnesium"),
        mark("total phenols"),
        mark("flavanoids"),
        mark("nonflavanoid phenols"),
        mark("proanthocyanins"),
        mark("color intensity"),
        mark("hue"),
        mark("proline"),
        mark("Cultivar 1"),
        mark("Cultivar 2"),
        mark("Cultivar 3"),
        mark("diagnosis"),
        mark("benign"),
        mark("malignant"),
        mark("digit"),
    }
)


def read(name: str, credit: str, image_shape: tuple[int, int] | None = None) -> Dataset:
    """The bundled file `name`, in the current language. `credit` is a marked message."""
    header, classes, rows = _parsed(name)
    features = pixel_names(*image_shape) if image_shape else tuple(map(_shown, header[:-1]))
    complete = rows.complete
    notices = () if complete.all() else (gap_notice(rows.take(~complete), features, len(rows)),)
    return Dataset(
        "",
        rows.take(complete),
        features,
        tuple(map(_shown, classes)),
        label=_shown(header[-1]),
        notices=notices,
        credit=tr(credit),
        image_shape=image_shape,
        same_units=image_shape is not None,
    )


def _shown(name: str) -> str:
    return tr(name) if name in TRANSLATED else name


@cache
def _parsed(name: str) -> tuple[list[str], list[str], Rows]:
    """The header, the class names, and the rows, with NaN in empty cells."""
    with (RESOURCES / "datasets" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *records = csv.reader(file)
    X = np.array([[float(cell or "nan") for cell in record[:-1]] for record in records])
    classes, y = np.unique([record[-1] for record in records], return_inverse=True)
    return header, classes.tolist(), Rows.numbered(X, y)
