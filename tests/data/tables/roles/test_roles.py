import numpy as np
import pytest

from ldaviz.data.tables import Choices, NoLabelError, Role, assign_roles, read_pasted
from ldaviz.text.notices import DataError

STEP = np.arange(30)
SHUFFLED = STEP * 7 % 30


@pytest.mark.parametrize("at", range(4))
@pytest.mark.parametrize("labels", [("a", "b", "c"), (1, 2, 10), (-1.0, 0.0, 1.0)])
@pytest.mark.parametrize("header", [True, False])
def test_label_in_any_position(at, labels, header, flowers, load):
    for row in [flowers.header, *flowers.rows]:
        row.pop()
    dataset = load(flowers.add("q", [labels[c] for c in flowers.y], at).text(header=header))
    assert dataset.classes == tuple(str(label).removesuffix(".0") for label in labels)
    assert dataset.y.tolist() == flowers.y.tolist()
    np.testing.assert_array_equal(dataset.X, flowers.X)


COLUMNS = {
    "number": STEP * 0.37 % 5,
    "binary": STEP % 2,
    "codes": STEP % 3 + 1,
    "words": np.array(["north", "south", "east"])[STEP // 2 % 3],
    "truth": STEP % 4 == 0,
    "names": [f"Mr {i}" for i in STEP],
    "counter": STEP,
}


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        (
            "PassengerId:counter Survived:binary Pclass:codes Name:names Fare:number Embarked:words",
            "Survived",
        ),
        ("Geography:words Gender:words Balance:number Active:binary Exited:binary", "Exited"),
        ("Gender:words Salary:number Purchased:binary", "Purchased"),
        ("breed:words Salary:number Smoker:binary", "breed"),
        ("x:number y:codes color:words", "color"),
        ("x:number soil_type:codes z:number children:codes", "soil_type"),
        ("stroke:words x:number heart_disease:binary z:number", "stroke"),
        ("class_id:codes x:number", "class_id"),
        ("gender:words age:number work_type:words area:words stroke:binary", "stroke"),
        ("x:number passed:truth", "passed"),
        ("x:number a:codes b:binary name:names", "b"),
    ],
)
def test_label_guess(columns, label, load):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    rows = [",".join(str(COLUMNS[kind][i]) for kind in kinds) for i in STEP]
    assert load([",".join(names), *rows]).label == label


def test_close_guess_is_told(flowers, load, told):
    flowers.header[-1] = "b"
    assert "could also be “a”" in told(load(flowers.add("a", COLUMNS["words"]).text()))["column-label"]


def test_thirty_numbered_classes(many_flowers, load):
    dataset = load(many_flowers.relabel(np.arange(900) % 30).text(header=False))
    assert dataset.classes == tuple(map(str, range(30)))


def test_no_label_offers_the_reading(flowers, load):
    with pytest.raises(NoLabelError, match="Choose the column") as caught:
        load(flowers.relabel(STEP % 15 / 2).text(header=False))
    reading = caught.value.reading
    assert reading.label_columns == []
    assert reading.with_roles({3: Role.LABEL}).dataset().classes[:3] == ("0", "0.5", "1")


@pytest.mark.parametrize(
    ("name", "values", "at", "code"),
    [
        ("Id", SHUFFLED * 31 + 900, 2, "column-id"),
        ("orderID", STEP % 15 + 100, 0, "column-id"),
        ("Sample code number", STEP * 977 + 5, 0, "column-id"),
        ("Unnamed: 0", STEP * 3, 0, "column-id"),
        ("编号", STEP * 3, 0, "column-id"),
        ("FIRMCODE", SHUFFLED * 3, 0, "column-id"),
        ("FIRMNO", STEP * 3 + STEP % 2, 1, "column-id"),
        ("k", STEP // 2 * 3 + 45_350, 1, "column-date"),
        ("k", STEP + 1, 2, "column-id"),
        ("k", SHUFFLED, 0, "column-id"),
        ("index", STEP % 10 + 1, 2, "column-id"),
        ("k", STEP + 1001 + (STEP > 9), 0, "column-id"),
        ("plant", [f"P-{i}" for i in STEP], 0, "column-id"),
        ("k", STEP // 10 * 5 + 2, 4, "column-label-copy"),
        ("k", [7.5] * 30, 1, "column-constant"),
        ("k", ["same"] * 30, 1, "column-constant"),
        ("k", [f"2024-01-{i // 10 + 1:02}" for i in STEP], 1, "column-date"),
        ("k", [f"{i + 1}.03.2024 10:30" for i in STEP], 1, "column-date"),
        ("date", STEP + 20240101, 1, "column-date"),
        ("k", [f"looks like {i}" if i % 2 else "" for i in STEP], 4, "column-text"),
        ("k", [i / 3 if i % 4 == 0 else "" for i in STEP], 1, "column-empty"),
        ("k", [""] * 30, 1, "column-empty"),
    ],
)
def test_left_out_and_told(name, values, at, code, flowers, load, told):
    dataset = load(flowers.add(name, values, at).text())
    flowers.check(dataset)
    assert list(told(dataset)) == [code]
    assert f"“{name}”" in told(dataset)[code]


@pytest.mark.parametrize(
    ("name", "values", "at"),
    [
        ("age", STEP + 18, 0),
        ("k", STEP + 18, 0),
        ("k", STEP + 1990, 0),
        ("k", STEP**3 * 977 + 150_000, 0),
        ("k", SHUFFLED**3 * 977 + 150_000, 0),
        ("frequency", SHUFFLED * 1000 + 433_000_000, 0),
        ("k", np.sort(STEP**2 + 100), 0),
        ("k", STEP * 10 + 100, 0),
        ("k", STEP + 40, 2),
        ("k", SHUFFLED + 1, 2),
        ("k", STEP // 20, 1),
        ("refractive index", STEP * 3 + 130, 0),
        ("ID", STEP * 0.25 + 3, 0),
        ("NO", STEP % 7 + 20, 0),
        ("k", SHUFFLED * 9 + 45_350, 1),
        ("acid", SHUFFLED * 3, 0),
        ("k", STEP % 2 == 0, 1),
    ],
)
def test_measurements_stay(name, values, at, flowers, load):
    dataset = load(flowers.add(name, values, at).text())
    assert dataset.label == "kind"
    assert dataset.X[:, dataset.features.index(name)].tolist() == values.tolist()


def serial_numbers(pattern, n):
    random = np.random.default_rng(2)
    if pattern == "shared prefix":
        return 15_600_000 + random.permutation(200_000)[:n]
    if pattern == "sorted as text":
        return np.array(sorted(10 ** random.integers(5, 9, n) * random.uniform(8, 9.3, n) // 1, key=str), int)
    return np.concatenate([np.sort(random.integers(100_000, 1_400_000, 30)) for _ in range(n // 30)])


@pytest.mark.parametrize("pattern", ["shared prefix", "sorted as text", "batches"])
def test_serial_numbers_without_a_name(pattern, many_flowers, load, told):
    numbers = serial_numbers(pattern, 900)
    dataset = load(many_flowers.add("k", numbers).text(header=False))
    many_flowers.check(dataset, names=False)
    assert list(told(dataset)) == ["column-id"]
    assert dataset.rows.name(0) == str(numbers[0])


def test_large_values_sorted_within_groups_stay(many_flowers, load):
    many_flowers.add("site", [f"site {i // 30}" for i in range(900)])
    assert "k" in load(many_flowers.add("k", serial_numbers("batches", 900)).text()).features


def test_label_in_words_beats_its_code(flowers, load):
    flowers.header[-1] = "b"
    dataset = load(flowers.add("target", flowers.y, 4).text())
    assert (dataset.label, dataset.classes, dataset.features) == ("b", flowers.classes, flowers.names)


def test_rare_value_makes_a_column_vary(load):
    rows = [f"{i % 97 / 7},{int(i == 4001)},{'ab'[i % 2]}" for i in range(6000)]
    assert load(["x,pixel,kind", *rows]).features == ("x", "pixel")


def test_ids_name_the_rows(flowers, load):
    flowers.rows[0][0] = ""
    assert load(flowers.add("id", STEP + 500).text()).rows.name(0) == "501"


def test_stray_word(flowers, load, told):
    flowers.rows[6][1] = "about 3"
    dataset = load(flowers.text())
    assert (dataset.features, len(dataset.y)) == (flowers.names, 29)
    assert "“about 3” in row 7 of “width”" in told(dataset)["cell-not-number"]


def test_values_below_a_limit_do_not_make_a_column_text(flowers, load):
    cells = [f"<0.{i + 1}" if i % 3 == 0 else i / 7 for i in STEP]
    assert load(flowers.add("lead", cells).text()).X.shape == (20, 4)


def test_gaps_in_unused_columns_cost_nothing(flowers, load):
    flowers.check(load(flowers.add("k", ["", *STEP[1:] / 3], 1).text(), drop=("k",)))


def test_gappy_columns_together_cannot_cost_most_rows(flowers, load):
    flowers.add("a", [i / 3 if i % 5 > 1 else "" for i in STEP], 1)
    dataset = load(flowers.add("b", [i / 7 if i % 5 < 3 else "" for i in STEP], 1).text())
    assert dataset.X.shape == (18, 4)


@pytest.mark.parametrize("stray", ["Rose", "ROSE", "rose.", "ｒose"])
def test_stray_spelling_joins_its_class(stray, flowers, load, told):
    dataset = load(flowers.text().replace("rose", stray, 1))
    flowers.check(dataset)
    assert told(dataset) == {"label-spelling": f"The spelling “{stray}” is read as “rose”."}


@pytest.mark.parametrize(
    "classes",
    [
        ("AA", "Aa", "aa"),
        ("AABB", "AaBb", "aabb"),
        ("A", "a", "B"),
        ("A", "A+", "A-"),
        ("AS", "EU", "NA"),
        ("Mild", "None", "Severe"),
        ("+", "-", "0"),
        ("2", "3", "4+"),
        ("5%", "10%", "20%"),
        ("dose 2", "dose 10", "Dose 30"),
    ],
)
def test_classes_stay_apart_and_sort_naturally(classes, flowers, load):
    dataset = load(flowers.relabel([classes[2 - c] for c in flowers.y]).text())
    assert dataset.classes == (classes if classes[0] != "+" else ("0", "+", "-"))
    assert np.bincount(dataset.y).tolist() == [10, 10, 10]


def test_rare_genotype_stays_apart(flowers, load):
    assert load(flowers.relabel(["AA"] * 27 + ["Aa", "aa", "NA"]).text()).classes == ("AA", "Aa", "aa")


@pytest.mark.parametrize("gap", ["", "NA", "?"])
@pytest.mark.parametrize("classes", [("F", "M"), (0, 1)])
def test_rows_without_a_label_are_unknown(gap, classes, flowers, load, told):
    dataset = load(flowers.relabel([gap, *classes * 14, gap]).text())
    assert dataset.classes == tuple(map(str, classes))
    assert dataset.unknown.numbers.tolist() == [1, 30]
    np.testing.assert_array_equal(dataset.unknown.X, flowers.X[[0, 29]])
    assert list(told(dataset)) == ["rows-unlabeled"]


def test_choices_by_name_or_position(flowers, load):
    text = flowers.add("id", STEP).add("bed", STEP % 2).text()
    assert load(text, label="1").label == "bed"
    assert load(text, drop=("Width", "1")).features == ("length", "mass")
    dataset = load(text, features=("id", "5"), drop_classes=("tulip",))
    assert (dataset.features, dataset.classes, len(dataset.y)) == (("id", "mass"), ("rose", "violet"), 20)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"label": "height"}, "no column “height”. The columns are “length”"),
        ({"label": "0"}, "no column “0”"),
        ({"label": "mass"}, "different value in each row"),
        ({"label": "kind", "drop": ("4",)}, "two roles: label and left out"),
        ({"drop": ("1", "2", "3")}, "No column of numbers is left"),
        ({"drop_classes": ("lily",)}, "no class “lily”"),
        ({"drop_classes": ("rose", "tulip")}, "two classes"),
    ],
)
def test_bad_choices(choices, cause, flowers, load):
    with pytest.raises(DataError, match=f"^table.csv: .*{cause}"):
        load(flowers.text(), **choices)


def test_changing_roles(flowers):
    reading = assign_roles(read_pasted(flowers.add("bed", STEP % 2).add("id", STEP).text()))
    assert [column.role for column in reading.roles] == [Role.ID, *[Role.FEATURE] * 4, Role.LABEL]
    assert [column.can_be_feature for column in reading.roles] == [True] * 6
    assert str(reading.roles[0].reason) == "Names the rows"
    changed = reading.with_roles({1: Role.LABEL, 0: Role.FEATURE}).with_roles({2: Role.IGNORED, 3: Role.ID})
    dataset = changed.dataset()
    assert (dataset.label, dataset.features, dataset.origin) == ("bed", ("id", "mass"), changed)
    assert dataset.rows.name(0) == str(flowers.X[0, 1])
    assert changed.with_roles({5: Role.LABEL}).dataset().features == ("id", "bed", "mass")
    assert assign_roles(reading.table, changed.choices).roles == changed.roles


def test_changing_roles_keeps_earlier_choices(flowers):
    reading = assign_roles(read_pasted(flowers.text()), Choices(features=("mass",), drop_classes=("rose",)))
    dataset = reading.with_roles({0: Role.FEATURE, 3: Role.FEATURE}).dataset()
    assert (dataset.features, dataset.classes) == (("length", "mass"), ("tulip", "violet"))


def test_classes_in_runs_outweigh_the_last_column(load):
    assert load([f"{i // 10},{i / 7},{i % 3}" for i in STEP]).label == "Column 1"


def test_tiny_table_keeps_one_two_three(load):
    assert load(["x,z,kind", *(f"{i},{i * i},{'ab'[i > 3]}" for i in range(1, 7))]).features == ("x", "z")


def test_columns_that_mark_every_class_are_copies(flowers, load):
    assert "thorns" in load(flowers.add("thorns", flowers.y == 0).text()).features
    flowers.check(load(flowers.add("b", 1 * (flowers.y == 1)).add("c", 1 * (flowers.y == 2)).text()))


def test_class_named_total(flowers, load):
    assert len(load(flowers.relabel(["Partial"] * 28 + ["Total"] * 2).text()).y) == 30
