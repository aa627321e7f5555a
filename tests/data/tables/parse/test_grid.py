import pandas as pd
import pytest

import ldaviz
from ldaviz.data.in_memory import dataset_from
from ldaviz.data.tables import open_table, read_table
from ldaviz.data.tables.parse import delimited


@pytest.mark.parametrize(
    "classes", [("1.1", "1.10", "1.2"), ("01", "1", "2"), ("1.0", "1.1", "1.10"), ("0.50", "1.50", "2.50")]
)
def test_classes_stay_as_typed(classes, many_flowers, load, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 3000)
    dataset = load(many_flowers.relabel([classes[c] for c in many_flowers.y]).text(), label="kind")
    assert (dataset.classes, dataset.y.tolist()) == (classes, many_flowers.y.tolist())


@pytest.mark.parametrize("spelling", ["{:.1f}", "{:.18e}"])
def test_whole_numbers_lose_their_decimals(spelling, flowers, load):
    labels = [spelling.format(c) if i % 2 else c for i, c in enumerate(flowers.y)]
    assert load(flowers.relabel(labels).text()).classes == ("0", "1", "2")


@pytest.mark.parametrize("spelling", ["{:05}", "1234567890123456{:03}"])
def test_ids_stay_as_typed(spelling, many_flowers, load):
    ids = [spelling.format(i) for i in range(900)]
    dataset = load(many_flowers.add("id", ids).text())
    many_flowers.check(dataset)
    assert [dataset.rows.name(i) for i in range(900)] == ids


def test_two_classes_that_are_one_number(flowers, load):
    assert load(flowers.relabel(["1.1", "1.10"] * 15).text()).classes == ("1.1", "1.10")


def test_codes_need_no_telling_name(flowers, load):
    flowers.header[-1] = "stage"
    assert load(flowers.relabel([("1.1", "1.10", "1.2")[c] for c in flowers.y]).text()).label == "stage"


def test_long_ids_of_a_data_frame(flowers):
    flowers.add("id", [10**18 + i for i in range(30)])
    dataset = dataset_from(pd.DataFrame(flowers.rows, columns=flowers.header))
    flowers.check(dataset)
    assert dataset.rows.name(3) == "1000000000000000003"


def test_text_cells_of_a_workbook(flowers, tmp_path):
    flowers.relabel([("1.1", "1.10", "1.2")[c] for c in flowers.y]).add("id", [f"{i:05}" for i in range(30)])
    pd.DataFrame(flowers.rows, columns=["id", *flowers.names, "class"]).to_excel(
        tmp_path / "t.xlsx", index=False
    )
    dataset = open_table(tmp_path / "t.xlsx")
    assert (dataset.classes, dataset.rows.name(3)) == (("1.1", "1.10", "1.2"), "00003")


def test_classes_of_a_wide_table(load):
    rows = [
        ",".join([("1.1", "1.10", "1.2")[i % 3], *(str(i * j % 97 / 8) for j in range(1, 300))])
        for i in range(12)
    ]
    assert load([",".join(["class", *(f"g{j}" for j in range(299))]), *rows]).classes == (
        "1.1",
        "1.10",
        "1.2",
    )


def test_percentages_are_hundredths(save):
    table = read_table(save(["a;b", "8,7%;1", "-12 %;2", "0;3", "1.200,5%;4", "9,1;5"]))
    assert table.grid.numbers[:4, 0].tolist() == [0.087, -0.12, 0, 12.005]
    assert table.grid.strays(0).tolist() == [4]  # it may have lost its sign


def test_one_stray_zero_does_not_make_a_column_the_label(tmp_path):
    lines = [
        f"{i * 0.37:.2f},{'000000' if i == 4 else '00000' if i % 9 else '02209'},{i % 2 + 1}"
        for i in range(40)
    ]
    (path := tmp_path / "codes.csv").write_text("\n".join(lines))
    assert ldaviz.load(path).label == "Column 3"
