from dataclasses import fields, replace

import numpy as np
import pytest

from ldaviz import DataError, load
from ldaviz.data.dataset import UNKNOWN, Rows


def rows_numbered(*numbers):
    """Every column follows from the row's number, so that a mix-up shows."""
    n = np.array(numbers)
    return Rows(
        np.column_stack([n, -n]) * 1.0, n % 2, n, np.array([f"r{k}" for k in n], object), n // 2 * 10, n > 5
    )


def assert_same(found, expected):
    for field in fields(Rows):
        assert getattr(found, field.name).tolist() == getattr(expected, field.name).tolist()


def test_every_column_travels_with_its_row():
    assert_same(rows_numbered(1, 4, 6).take(np.array([2, 0])), rows_numbered(6, 1))
    assert_same(rows_numbered(1, 4, 6).merged(rows_numbered(2, 9)), rows_numbered(1, 2, 4, 6, 9))
    assert_same(rows_numbered(4, 6).appended(rows_numbered(2)), rows_numbered(4, 6, 2))


def test_rows_that_lack_a_column_get_its_stand_in():
    bare = replace(rows_numbered(7, 8), ids=None, groups=None)
    both = rows_numbered(2, 3).appended(bare)
    assert [both.name(i) for i in range(4)] == ["r2", "r3", "7", "8"]
    assert both.groups.tolist() == [10, 10, UNKNOWN, UNKNOWN]
    assert bare.appended(bare).ids is None


def test_group_codes_are_dense_and_a_row_without_a_group_is_alone():
    rows = replace(rows_numbered(1, 2, 3, 4, 5), groups=np.array([40, UNKNOWN, 7, 40, UNKNOWN]))
    assert rows.group_codes.tolist() == [1, 2, 0, 1, 3]
    assert replace(rows, groups=None).group_codes is None


@pytest.mark.parametrize("key", ["features", "classes"])
@pytest.mark.parametrize("bad", [[4], [-1], ["sepal width"], [1.0], [True], "ab", 1, None])
def test_without_refuses_what_is_no_index(key, bad):
    with pytest.raises(DataError, match=r"from 0 to [23]"):
        load("iris").without(**{key: bad})


def test_without_takes_an_array_with_repeats():
    dataset = load("iris").without(np.array([0, 3, 0]), np.array([0]))
    assert (dataset.X.shape, dataset.classes) == ((100, 2), ("versicolor", "virginica"))


def test_rows_cannot_be_changed_in_place():
    dataset = load("iris")
    for array in (dataset.X, dataset.y, dataset.without([0]).X):
        with pytest.raises(ValueError, match="read-only"):
            array *= 2
