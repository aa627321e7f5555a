import numpy as np
import pytest

from ldaviz.data.dataset import UNKNOWN
from ldaviz.data.tables import read_new_rows
from ldaviz.text.notices import DataError


def test_matched_by_name(flowers, load, save):
    new = ["id;Mass;kind;width;length", "7;1;Tulip;2,5;3", "8;4;;5;6", "9;;rose;1;1", "10;7;lily;8;9"]
    rows, notices = read_new_rows(save(new, "new.csv"), load(flowers.text()))
    np.testing.assert_array_equal(rows.X, [[3, 2.5, 1], [6, 5, 4], [1, 1, np.nan], [9, 8, 7]])
    assert rows.y.tolist() == [1, UNKNOWN, 0, UNKNOWN]
    assert (rows.numbers.tolist(), rows.name(3)) == ([1, 2, 3, 4], "10")
    assert [notice.code for notice in notices] == ["label-unseen"]


def test_unused_columns_may_be_absent(flowers, load, save):
    rows, _ = read_new_rows(save(["width,note", "2,x"], "new.csv"), load(flowers.text()), unused={0, 2})
    np.testing.assert_array_equal(rows.X, [[np.nan, 2, np.nan]])


def test_one_row(flowers, load, save):
    rows, notices = read_new_rows(save(["length,width,mass", "1,2,3"], "new.csv"), load(flowers.text()))
    assert (rows.X.tolist(), rows.y.tolist(), notices) == ([[1, 2, 3]], [UNKNOWN], ())


@pytest.mark.parametrize(
    ("line", "y"), [("9,1,2,3,rose", 0), ("9,1,2,3,", -1), ("9,1,2,3", -1), ("1,2,3", -1)]
)
def test_matched_by_position(line, y, flowers, load, save):
    dataset = load(flowers.add("", range(30)).text(header=False))
    rows, _ = read_new_rows(save([line], "new.csv"), dataset)
    assert (rows.X.tolist(), rows.y.tolist()) == ([[1, 2, 3]], [y])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["length,x", "1,2"], "“width”, “mass”"),
        (["1,2,3"], "a header"),
        (["length,width,mass", "1,2,"], "Every row has a missing value"),
    ],
)
def test_missing_columns(lines, cause, flowers, load, save):
    with pytest.raises(DataError, match=f"^new.csv: .*{cause}"):
        read_new_rows(save(lines, "new.csv"), load(flowers.text()))


def test_the_fitted_rows_are_no_test_set(flowers, load, save):
    whole = load(flowers.text())
    rows, (notice,) = read_new_rows(save(flowers.text().splitlines(), "new.csv"), whole.without_rows([1, 2]))
    assert rows.y.tolist() == [0, 0] + [UNKNOWN] * 28 and "28 of the 30" in notice.message


def test_rows_that_coincide_by_chance_are_a_test_set(load, save):
    lines = ["a,b,kind", *(f"{i % 2},{i % 3},{'xy'[i % 5 > 1]}" for i in range(60))]
    rows, notices = read_new_rows(save(lines, "new.csv"), load("\n".join(lines)))
    assert (rows.y != UNKNOWN).all() and not notices
