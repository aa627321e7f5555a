import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse

from ldaviz.data.in_memory import dataset_from, feature_matrix
from ldaviz.text.notices import DataError

X = np.random.default_rng(0).normal(size=(12, 2))
KINDS = ["b", "a"] * 6
frames = pytest.mark.parametrize("frame_of", [pd.DataFrame, pl.DataFrame])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda X, y: (X, y),
        lambda X, y: (np.ma.array(X), y),
        lambda X, y: (pd.DataFrame(X, copy=False), pd.Series(y, copy=False)),
        lambda X, y: (pd.DataFrame(X[:, :1], copy=False), y),
        lambda X, y: (pd.DataFrame({"u": X[:, 0], "kind": y}, copy=False), "kind"),
        lambda X, y: (pl.DataFrame({"u": X[:, 0]}), y),
    ],
)
def test_later_changes_by_the_caller_do_not_reach_the_data_set(wrap):
    own_X, own_y = X.copy(order="F"), np.array([0.0, 1.0] * 6)
    dataset = dataset_from(*wrap(own_X, own_y))
    own_X *= 10
    own_y += 5
    np.testing.assert_array_equal(dataset.X[:, 0], X[:, 0])
    assert dataset.class_values[dataset.y].tolist() == [0, 1] * 6


def test_array_gets_default_names():
    dataset = dataset_from(X, KINDS)
    assert (dataset.features, dataset.classes, dataset.notices) == (("x1", "x2"), ("a", "b"), ())
    assert dataset.y.tolist() == [1, 0] * 6


@pytest.mark.parametrize("same", [X.tolist(), X.astype(object), scipy.sparse.csr_array(X), np.ma.array(X)])
def test_other_containers(same):
    np.testing.assert_array_equal(dataset_from(same, KINDS).X, X)


def test_named_index_of_words_is_a_column():
    frame = pd.DataFrame(X, columns=["u", "v"], index=pd.Index(KINDS, name="kind"))
    for dataset in (dataset_from(frame), dataset_from(frame, "kind")):
        assert (dataset.label, dataset.features, dataset.y.tolist()) == ("kind", ("u", "v"), [1, 0] * 6)


def test_lazy_frame():
    frame = pl.LazyFrame({"u": X[:, 0], "v": X[:, 1], "kind": KINDS})
    np.testing.assert_array_equal(dataset_from(frame, "kind").X, X)


def test_one_feature():
    assert dataset_from(pd.Series([1, 2, 3]), [[0], [0], [1]]).X.tolist() == [[1], [2], [3]]


@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pl.Series, pd.Categorical])
@pytest.mark.parametrize(
    ("pair", "names"),
    [
        ([10, 2], ("2", "10")),
        ([1.0, 0.5], ("0.5", "1")),
        ([True, False], ("False", "True")),
        (["a", "A"], ("A", "a")),
    ],
)
def test_labels_of_any_type(wrap, pair, names):
    dataset = dataset_from(X, wrap(pair * 6))
    assert dataset.classes == names
    assert dataset.class_values[dataset.y].tolist() == pair * 6


def test_rare_class_among_many_rows():
    y = np.zeros(50_000, int)
    y[12_345] = -7
    dataset = dataset_from(np.arange(50_000), y)
    assert (dataset.classes, dataset.y[12_345], dataset.y.sum()) == (("-7", "0"), 0, 49_999)


@pytest.mark.parametrize(
    "y",
    [
        [None, *KINDS[1:]],
        [np.nan, *KINDS[1:]],
        [np.nan, *[0, 1] * 5, 0],
        pd.array([None, *[0, 1] * 5, 0], "Int64"),
        pd.Series([None, *KINDS[1:]], dtype="string"),
        pl.Series([None, *KINDS[1:]]),
    ],
)
def test_missing_labels_are_unknown(y):
    dataset = dataset_from(X, y)
    assert (len(dataset.classes), len(dataset.y), dataset.unknown.numbers.tolist()) == (2, 11, [1])


def test_rows_with_gaps_are_counted():
    gappy = X.copy()
    gappy[[1, 4], [0, 1]] = np.nan, np.inf
    gappy[7] = 1e308  # finite, though its sum is not
    dataset = dataset_from(gappy, KINDS)
    assert dataset.rows.numbers.tolist() == [1, 3, 4, 6, 7, 8, 9, 10, 11, 12]
    assert dataset.notices[0].message.startswith("2 of 12 rows")


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (X, None, "needs its labels"),
        (X, KINDS[1:], "each of the 12 rows"),
        (X, [{}] * 12, "one word or number"),
        (X, ["a"] * 12, "only one value"),
        (X, range(12), "different value in each row"),
        (X, [None] * 12, "No complete row"),
        (X * np.nan, KINDS, "Every row"),
        (X * 1j, KINDS, "real numbers"),
        ([[1, 2], [3]], [0, 1], "equal length"),
        (np.zeros((2, 2, 2)), [0, 1], "shape"),
        ([], [], "empty"),
        (pd.DataFrame(), None, "empty"),
        (np.zeros((2, 50_001)), [0, 1], "50,000 features"),
        (np.arange(600), np.arange(600) // 2, "256 classes"),
    ],
)
def test_bad_input(X, y, cause):
    with pytest.raises(DataError, match=cause):
        dataset_from(X, y)


@frames
@pytest.mark.parametrize("y", [None, "species"])
def test_frames_get_roles(frame_of, y):
    days = np.arange(12).astype("datetime64[D]").astype("datetime64[ms]")
    columns = {"id": range(12), "u": X[:, 0], "day": days, "v": X[:, 1], "memo": list("abcdefghijkl")}
    frame = frame_of(columns | {"species": KINDS})
    before = repr(frame)
    dataset = dataset_from(frame, y)
    np.testing.assert_array_equal(dataset.X, X)
    assert (dataset.features, dataset.label) == (("u", "v"), "species")
    assert dataset.class_values[dataset.y].tolist() == KINDS
    assert {notice.code for notice in dataset.notices} == {"column-id", "column-date", "column-text"}
    assert repr(frame) == before


@frames
def test_columns_beside_a_separate_y_are_all_features(frame_of):
    columns = {"Id_uA": np.arange(12) * 3, "rank": range(12), "leak": [1, 0] * 6, "hairy": list("nny") * 4}
    frame = frame_of(columns | {"memo": list("abcdefghijkl"), "kind": KINDS})
    dataset = dataset_from(frame, frame["kind"])
    assert (dataset.label, dataset.features) == ("kind", ("Id_uA", "rank", "leak", "hairy=y"))
    assert dataset_from(frame, frame["leak"]).features == ("Id_uA", "rank", "hairy=y")


def test_y_is_aligned_by_its_index_or_refused():
    frame, y = pd.DataFrame(X, index=range(100, 112)), pd.Series(KINDS, index=range(100, 112))
    assert dataset_from(frame, y[::-1]).y.tolist() == [1, 0] * 6
    for unclear in (y.reset_index(drop=True), y.set_axis(range(101, 113))):
        with pytest.raises(DataError, match="different indexes"):
            dataset_from(frame, unclear)


@frames
@pytest.mark.parametrize("labels", [[3, 1] * 6, [True, False] * 6])
def test_frame_labels_keep_their_type(frame_of, labels):
    dataset = dataset_from(frame_of({"u": [None, *X[1:, 0]], "target": labels}))
    predicted = dataset.class_values[dataset.y].tolist()
    assert (predicted, type(predicted[0])) == (labels[1:], type(labels[0]))


def test_frame_with_numbered_columns_and_stray_spelling():
    frame = pd.DataFrame(X).assign(k=["rose", "lily"] * 5 + ["rose", "Lily"]).rename(columns={"k": 2})
    dataset = dataset_from(frame, 2)
    assert (dataset.features, dataset.class_values.tolist()) == (("0", "1"), ["lily", "rose"])


@frames
def test_feature_matrix_by_name(frame_of):
    frame = frame_of({"v": [1.0, None], "memo": ["a", "b"], "u": [3, 4]})
    np.testing.assert_array_equal(feature_matrix(frame, ["u", "v"]), [[3, 1], [4, np.nan]])
    with pytest.raises(DataError, match="missing: “w”"):
        feature_matrix(frame, ["u", "w"])
    assert feature_matrix(frame_of({"b": [1], "a": [2]}), ["x1", "x2"]).tolist() == [[1, 2]]


def test_feature_matrix_by_position():
    assert feature_matrix([1, 2], ["u", "v"]).tolist() == [[1, 2]]
    assert feature_matrix([1, 2], ["u"]).tolist() == [[1], [2]]
    assert feature_matrix(pd.Series({"v": 1, "u": 2}), ["u", "v"]).tolist() == [[2, 1]]
    assert feature_matrix(pl.Series([1, 2]), ["u"]).tolist() == [[1], [2]]
    with pytest.raises(DataError, match="but it has 3"):
        feature_matrix([[1, 2, 3]], ["u", "v"])
