import numpy as np
import pytest

import ldaviz
from ldaviz.data.tables import read_new_rows

STEP = np.arange(30)


def with_two(code, others):
    return np.concatenate([[code, code], others[2:]])


@pytest.mark.parametrize(
    ("code", "others"),
    [
        (-999, STEP / 3 - 5),
        (-999, STEP * 900.5),
        (999, STEP * 7.5),
        (9999.9, STEP / 3),
        (99, STEP % 5),
        (-9, STEP / 2),
    ],
)
def test_a_code_is_a_gap(code, others, flowers, load, told):
    text = flowers.add("k", with_two(code, others), 1).text()
    dataset = load(text)
    assert dataset.incomplete.numbers.tolist() == [1, 2]
    assert f"{abs(code)} lies far from the other values in “k”" in told(dataset)["cell-missing-code"]
    assert load(text, keep_codes=True).X[0, 1] == code
    flowers.check(load(text, drop=("k",)))


@pytest.mark.parametrize(
    "values",
    [
        with_two(99, STEP * 2 + 20),
        with_two(999, STEP * 20),
        with_two(-99, STEP * 5 - 70),
        with_two(-9, STEP / 30 - 0.5),
        with_two(998, STEP / 3),
        with_two(999, STEP * 0),
        np.concatenate([[99], STEP[1:] % 9]),
    ],
)
def test_ordinary_values_stay(values, flowers, load):
    assert load(flowers.add("k", values, 1).text()).X[:, 1].tolist() == values.tolist()


def test_codes_in_arrays_and_in_new_rows(flowers, load, save):
    X = flowers.X.copy()
    X[3, 0], X[7, 0] = -999, 9999
    assert ldaviz.analyze(X, flowers.y).dataset.incomplete.numbers.tolist() == [4, 8]
    assert X[3, 0] == -999
    rows, notices = read_new_rows(
        save(["length,width,mass", "5,3,999", "999,3,2000"], "new.csv"), load(flowers.text())
    )
    assert (rows.complete.tolist(), notices[0].code) == ([True, False], "cell-missing-code")
