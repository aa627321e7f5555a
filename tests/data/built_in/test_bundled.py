import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets

from ldaviz.data.built_in import bundled
from ldaviz.data.built_in.catalog import CATALOG, load

BUNDLED = [name for name, entry in CATALOG.items() if not entry.parameters]


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("iris", ["setosa", "versicolor", "virginica"]),
        ("wine", ["Cultivar 1", "Cultivar 2", "Cultivar 3"]),
        ("breast-cancer", ["malignant", "benign"]),
        ("digits", list("0123456789")),
    ],
)
def test_the_numbers_are_those_of_scikit_learn(name, classes):
    X, y = getattr(datasets, f"load_{name.replace('-', '_')}")(return_X_y=True)
    data = load(name)
    assert_array_equal(data.X, X)
    assert_array_equal(np.array(data.classes)[data.y], np.array(classes)[y])


def test_the_uci_iris_differs_in_two_rows():
    uci = load("iris-uci")
    assert uci.rows.numbers[(load("iris").X != uci.X).any(axis=1)].tolist() == [35, 38]
    assert_allclose(uci.X[:50].mean(axis=0), [5.006, 3.418, 1.464, 0.244])


def test_incomplete_penguins_are_counted_and_the_rest_keep_their_numbers():
    data = load("penguins")
    assert set(range(1, 345)) - set(data.rows.numbers) == {4, 272}
    assert np.bincount(data.y).tolist() == [151, 68, 123]
    assert data.X[3].tolist() == [36.7, 19.3, 193, 3450]
    assert [notice.message[:13] for notice in data.notices] == ["2 of 344 rows"]


def test_digits_are_pictures():
    data = load("digits")
    assert (data.image_shape, data.same_units, data.features[10]) == ((8, 8), True, "pixel 2-3")


def test_every_marked_name_occurs_and_is_translated(monkeypatch):
    monkeypatch.setattr(bundled, "tr", lambda message: f"<{message}>")
    shown = {name for data in map(load, BUNDLED) for name in (*data.features, *data.classes, data.label)}
    assert {f"<{name}>" for name in bundled.TRANSLATED} <= shown


def test_loading_needs_no_heavy_library():
    script = (
        "import sys; from ldaviz.data.built_in.catalog import CATALOG, load;"
        "[load(name) for name in CATALOG];"
        "print({'pandas', 'scipy', 'sklearn', 'PySide6'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
