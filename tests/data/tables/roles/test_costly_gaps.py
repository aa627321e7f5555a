import numpy as np
import pandas as pd
import pytest

import ldaviz
from ldaviz.text.notices import DataError

STEP = np.arange(30)


def test_a_column_goes_before_a_class_does(flowers, load, told):
    text = flowers.add("lead", [i / 7 if i >= 10 else "" for i in STEP], 1).text()
    flowers.check(dataset := load(text))
    assert "“lead”" in told(dataset)["column-empty"]
    assert "lead" in load(text, drop_classes=("rose",)).features
    with pytest.raises(DataError, match=r"class “rose” has a missing value\. Leave out “lead”"):
        load(text, features=("lead", "mass"))


def test_an_array_does_not_lose_a_class_unnamed(flowers):
    X = flowers.X.copy()
    X[:10, 1] = np.nan
    with pytest.raises(DataError, match=r"class “0” has a missing value\. Leave out “x2”"):
        ldaviz.analyze(X, flowers.y)
    X[:10] = np.nan
    assert "Class “0” is left out." in [notice.message for notice in ldaviz.analyze(X, flowers.y).notices]


@pytest.mark.parametrize(
    ("n", "d", "gappy", "shape"),
    [
        (30, 200, 30, (30, 170)),  # a gap in each row costs its column
        (30, 63, 60, (24, 15)),  # few columns are whole, so some rows go too
        (30, 200, 3, (27, 200)),  # a few rows are no great loss
        (300, 20, 20, (280, 20)),
    ],
)
def test_scattered_gaps(n, d, gappy, shape):
    X = np.random.default_rng(0).normal(size=(n, d))
    X[np.arange(gappy) % n, np.arange(gappy)] = np.nan
    frame = pd.DataFrame(X).assign(kind=np.arange(n) % 3)
    assert ldaviz.analyze(frame).dataset.X.shape == shape
