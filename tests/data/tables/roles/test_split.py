import numpy as np
import pytest

from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import derive
from ldaviz.sources import with_new_rows
from ldaviz.text.notices import DataError

STEP = np.arange(30)
TEST = STEP % 5 == 0


@pytest.mark.parametrize(
    ("name", "training", "test"),
    [
        ("is_train", 1, 0),
        ("isTest", False, True),
        ("train", "T", "F"),
        ("test set", "no", "yes"),
        ("k", "Training", "Testing"),
        ("holdout", 0, 1),
        ("cohort", "Discovery", "Validation"),
        ("type", "calibration", "validation"),
    ],
)
def test_split_is_found(name, training, test, flowers, load, told):
    dataset = load(flowers.add(name, np.where(TEST, test, training), 4).text())
    assert (dataset.label, dataset.features) == ("kind", flowers.names)
    np.testing.assert_array_equal(dataset.X, flowers.X[~TEST])
    np.testing.assert_array_equal(dataset.test.X, flowers.X[TEST])
    assert told(dataset) == {"column-split": f"“{name}” sets 6 rows aside as the test set."}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("test", TEST * 1),
        ("train", TEST * 1),
        ("is_trained", ~TEST * 1),
        ("k", np.where(TEST, "test", "control")),
        ("k", np.where(TEST, "bus", "train")),
    ],
)
def test_no_split(name, values, flowers, load):
    assert load(flowers.add(name, values).text(), label="kind").test is None


def test_choices(flowers, load):
    text = flowers.add("is_train", STEP % 2).add("wave", np.where(TEST, "late", "early")).text()
    assert load(text, split="wave", drop=("is_train",)).test.numbers.tolist() == [1, 6, 11, 16, 21, 26]
    flowers.check(load(text, split="none"))
    flowers.check(load(text, drop=("is_train",)))
    with pytest.raises(DataError, match="“mass” does not tell training rows from test rows"):
        load(text, split="mass")


def test_a_test_row_that_comes_into_use_is_not_fitted(flowers, load):
    flowers.rows[5][0] = flowers.rows[6][0] = ""
    dataset = load(flowers.add("is_test", TEST).text()).without([0])
    assert (dataset.test.numbers - 1).tolist() == STEP[TEST].tolist()
    assert (dataset.rows.numbers - 1).tolist() == STEP[~TEST].tolist()


def test_a_class_that_is_only_tested_is_named(flowers, load, told):
    dataset = load(flowers.add("is_test", TEST | (STEP >= 20)).text())
    assert (dataset.classes, len(dataset.unknown)) == (("rose", "tulip"), 10)
    assert "“violet”" in told(dataset)["label-unseen"]


def test_labelled_new_rows_are_the_test_set(flowers, load, save):
    first = derive(edits.start(load(flowers.text())))
    lines = ["length,width,mass,kind", "4,2,2000,rose", "4,2,2000,violet", "4,2,2000,", "4,,2000,rose"]
    state, _ = with_new_rows(first.state, first.source, save(lines, "new.csv"))
    second = derive(state, first)
    assert (second.dataset.test.numbers.tolist(), second.analysis.test_accuracy) == ([1, 2], 0.5)
    assert len(derive(edits.with_hidden_features(state, frozenset({1})), second).dataset.test) == 3
    assert derive(first.state, second).dataset.test is None
