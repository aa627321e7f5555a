import numpy as np
import pandas as pd
import pytest

import ldaviz
from ldaviz.data.tables import read_new_rows
from ldaviz.export import workspace
from ldaviz.model.changes import edits
from ldaviz.text.notices import DataError

STEP = np.arange(30)
SOIL = np.array(["clay", "loam", "sand"])[STEP % 3]


def test_categories_stay_out_until_they_are_chosen(flowers, load):
    text = flowers.add("soil", ["", *SOIL[1:]], 1).text()
    flowers.check(load(text))
    dataset = load(text, features=("length", "soil"))
    assert dataset.features == ("length", "soil=loam", "soil=sand")
    assert dataset.X[:3, 1:].tolist() == [[1, 0], [0, 1], [0, 0]]
    assert dataset.incomplete.numbers.tolist() == [1]


def test_free_text_is_no_feature(flowers, load):
    with pytest.raises(DataError, match="neither numbers nor categories"):
        load(flowers.add("memo", [f"a{i}b" for i in STEP], 1).text(), features=("memo",))


def test_new_rows_follow_also_after_saving(flowers, load, save, tmp_path):
    dataset = load(flowers.add("soil", SOIL).text(), features=("soil", "mass"))
    workspace.save(edits.start(dataset), path := tmp_path / "w.ldaviz")
    new = save(["mass,soil", "1,Sand", "2,peat", "3,clay"], "new.csv")
    rows, (notice,) = read_new_rows(new, ldaviz.load(path))
    np.testing.assert_array_equal(rows.X, [[0, 1, 1], [np.nan, np.nan, 2], [0, 0, 3]])
    assert notice.message == "The fitted rows have no “peat” in “soil”, only “clay”, “loam”, “sand”."
    assert read_new_rows(new, dataset, unused={0, 1})[1] == ()
    assert ldaviz.load(path, features="soil").features == ("soil=loam", "soil=sand")
    with pytest.raises(DataError, match="no “peat” in “soil”"):
        read_new_rows(save(["mass,soil", "2,peat"], "new.csv"), dataset)


def test_pandas_categories_keep_their_order(flowers):
    order = ["violet", "lily", "rose", "tulip"]
    frame = pd.DataFrame({"length": flowers.X[:, 0], "width": flowers.X[:, 1]})
    frame["plot"] = pd.Categorical(STEP % 3, [2, 0, 1])
    kinds = pd.Categorical(np.array(flowers.classes)[flowers.y], order, ordered=True)
    named, apart = ldaviz.analyze(frame.assign(kind=kinds)), ldaviz.analyze(frame, kinds)
    assert list(named.classes) == list(apart.classes) == ["violet", "rose", "tulip"]
    assert (named.features, apart.features[2:]) == (["length", "width"], ["plot=0", "plot=1"])
    np.testing.assert_array_equal(apart.transform(frame[4:5]), apart.transform(apart.dataset.X[4:5]))
    assert apart.predict(frame.iloc[4]) == apart.predict(frame)[4]
    with pytest.raises(DataError, match="no “7” in “plot”"):
        apart.predict(frame.assign(plot=7))


@pytest.mark.parametrize(("values", "features"), [("0,1,2", ("a", "b", "c", "d")), ("u,v", ("a=v", "b=v"))])
def test_declared_categories_are_used_where_they_are_the_data(values, features, load):
    names, values_ = [name[0] for name in features], values.split(",")
    header = [f"@attribute {name} {{{values}}}" for name in names] + ["@attribute class {p,q}"]
    cells = np.random.default_rng(0).choice(values_, (30, len(names)))
    rows = [",".join([*row, "pq"[i % 2]]) for i, row in enumerate(cells)]
    assert load(["@relation r", *header, "@data", *rows]).features == features
