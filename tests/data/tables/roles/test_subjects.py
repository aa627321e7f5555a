import numpy as np
import pandas as pd
import pytest

import ldaviz
from ldaviz.data.tables import Role, assign_roles, read_pasted
from ldaviz.text.notices import DataError

STEP = np.arange(30)
PAIRS, TURNS = STEP // 2, STEP % 5  # within the three classes of ten rows, and across them


def assert_grouped_as(dataset, expected):
    codes = dataset.rows.group_codes
    assert ((codes[:, None] == codes) == (expected[:, None] == expected)).all()


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("k", [f"leaf {chr(97 + k)}" for k in PAIRS], PAIRS),
        ("k", PAIRS + 101, PAIRS),
        ("tree", PAIRS * 37 % 101 + 300, PAIRS),
        ("tree", PAIRS * 5, PAIRS),
        ("Rep", STEP % 2 + 1, PAIRS),
        ("file", [f"oil {i // 2} ({i % 2 + 1}).spc" for i in STEP], PAIRS),
        ("name", [f"S{i // 2}_rep_{i % 2}" for i in STEP], PAIRS),
        ("group", STEP // 5, STEP // 5),
        ("order id", PAIRS * 37 % 101, PAIRS),
        ("sample", PAIRS * 37 % 101, PAIRS),
        ("Speaker", TURNS, TURNS),
        ("PATIENTID", TURNS * 31, TURNS),
        ("donor_no", [f"D{k}" for k in TURNS], TURNS),
        ("受试者", TURNS, TURNS),
        ("ID", STEP // 3, STEP // 3),
        ("name", [f"phon_S{i // 2:02}_{i % 2 + 1}" for i in STEP], PAIRS),
        ("name", [f"S{i // 2}{'ab'[i % 2]}" for i in STEP], PAIRS),
        ("file", [f"S{i // 2}-rep{i % 2}.wav" for i in STEP], PAIRS),
    ],
)
@pytest.mark.parametrize("at", [0, 2])
def test_groups_are_found(name, values, expected, at, flowers, load, told):
    dataset = load(flowers.add(name, values, at).text())
    flowers.check(dataset)
    assert dataset.group == name
    assert_grouped_as(dataset, expected)
    assert f"{expected.max() + 1} groups, by “{name}”" in told(dataset)["column-group"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("age", PAIRS + 20),
        ("k", np.tile([0, 0, 2, 2, 2, 2, 2, 4, 4, 4], 3) + STEP // 10 * 9),  # a range for each class
        ("k", STEP % 2 + 1),
        ("rep", STEP % 10 + 1),  # counts within each class
        ("k", [f"site {k}" for k in TURNS]),  # across the classes
        ("k", [f"site {k}" for k in np.minimum(PAIRS, 10)]),  # the last class is all at one site
        ("subtype", [f"t{k}" for k in STEP // 5]),
        ("batch", STEP % 4),
        ("patient age", TURNS + 30),
        ("subject", STEP),
        ("id", STEP % 10),  # counts within each class
        ("name", [f"{'abc'[i // 10]}_{i % 10}" for i in STEP]),
        ("name", [f"lot{i // 5}-{i}" for i in STEP]),  # a serial number, not a counter
    ],
)
def test_no_groups(name, values, flowers, load):
    dataset = load(flowers.add(name, values).text())
    assert (dataset.label, dataset.group, dataset.rows.groups) == ("kind", None, None)


def test_choices(flowers, load):
    text = flowers.add("k", PAIRS).add("site", [f"s{k}" for k in TURNS]).text()
    assert load(text, drop=("k",)).group == load(text, features=("mass",)).group == "k"
    assert load(text, features=("k", "mass")).group is None
    assert_grouped_as(load(text, group="site"), TURNS)
    flowers.check(ungrouped := load(text, group="none"))
    assert ungrouped.group is None
    with pytest.raises(DataError, match="two roles: group and label"):
        load(text, label="kind", group="kind")


def test_one_group_is_refused(flowers, load):
    with pytest.raises(DataError, match="all rows in one group"):
        load(flowers.add("lab", ["ours"] * 30).text(), group="lab")


def test_leaving_the_column_out_in_the_columns_view_ends_the_groups(flowers):
    without = assign_roles(read_pasted(flowers.add("k", PAIRS).text())).with_roles({0: Role.IGNORED})
    assert without.dataset().group is without.with_roles({1: Role.IGNORED}).dataset().group is None
    assert without.with_roles({0: Role.GROUP}).dataset().group == "k"


def test_a_row_that_comes_into_use_keeps_its_group(flowers, load):
    flowers.rows[4][0] = ""
    assert_grouped_as(load(flowers.add("k", PAIRS).text()).without([0]), PAIRS)


def test_groups_through_the_api(flowers, save):
    frame = pd.DataFrame(flowers.X, columns=flowers.names).assign(k=TURNS * 7)
    path, gappy = save(flowers.add("k", TURNS * 7).text()), flowers.X.copy()
    for given in [
        (flowers.X, flowers.y, TURNS),
        (frame, flowers.y, "k"),
        (frame.set_index("k"), flowers.y, "k"),
        (frame.assign(kind=flowers.y), "kind", "k"),
        (frame[list(flowers.names)], flowers.y, frame.k),
        (path, None, "k"),
        (ldaviz.load(path, drop="k"), None, list(TURNS)),
    ]:
        dataset = ldaviz.analyze(*given[:2], groups=given[2]).dataset
        assert len(dataset.features) == 3
        assert_grouped_as(dataset, TURNS)
    gappy[3, 0] = np.nan
    assert_grouped_as(ldaviz.analyze(gappy, flowers.y, groups=TURNS).dataset, np.delete(TURNS, 3))
    assert ldaviz.analyze(ldaviz.load(path, group="k"), groups="none").dataset.rows.groups is None
    for groups, cause in [(TURNS[1:], "each of the 30 rows"), ("k", "no column names")]:
        with pytest.raises(DataError, match=cause):
            ldaviz.analyze(flowers.X, flowers.y, groups=groups)


def test_codes_of_subjects_are_not_taken_for_the_label(flowers, load):
    flowers.header[-1] = "ill"
    dataset = load(flowers.relabel(flowers.y).add("k", [f"P{k}" for k in PAIRS]).text())
    assert (dataset.label, dataset.group) == ("ill", "k")
