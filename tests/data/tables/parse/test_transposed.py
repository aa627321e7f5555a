import numpy as np
import pandas as pd
import pytest

import ldaviz
from ldaviz.cli import main
from ldaviz.data.tables import Format, assign_roles, open_table, read_new_rows, read_table, reread
from ldaviz.text.notices import DataError


@pytest.fixture
def rows(flowers):
    """Sample names, classes and three features, each in a row."""
    *features, classes = zip(flowers.header, *flowers.rows, strict=True)
    return [["sample", *(f"s{i}" for i in range(30))], list(classes), *map(list, features)]


def lines(rows):
    return [",".join(map(str, row)) for row in rows]


SAME = {
    "classes under the names": lambda rows: rows,
    "classes above the names": lambda rows: [rows[1], rows[0], *rows[2:]],
    "classes last": lambda rows: [rows[0], *rows[2:], rows[1]],
    "no names": lambda rows: rows[1:],
    "empty corner": lambda rows: [["", *rows[0][1:]], *rows[1:]],
    "short first row": lambda rows: [rows[0][1:], *rows[1:]],
    "numbered samples": lambda rows: [["sample", *range(1, 31)], *rows[1:]],
    "title": lambda rows: [["Peak table"], [], *rows],
    "retention times": lambda rows: [
        [row[0], time, *row[1:]] for row, time in zip(rows, ["RT (min)", "", 1.5, 2.5, 3.5], strict=True)
    ],
    "column of notes": lambda rows: [
        [row[0], note, *row[1:]] for row, note in zip(rows, ["note", "", "a", "b", "c"], strict=True)
    ],
}


@pytest.mark.parametrize("kind", SAME)
def test_samples_in_columns_are_detected(kind, flowers, rows, save, told):
    path = save(lines(SAME[kind](rows)))
    flowers.check(open_table(path))
    assert "column-transposed" in told(open_table(path))
    table = read_table(path)
    flowers.check(assign_roles(reread(table, table.format)).dataset())


def test_classes_below_many_features(flowers, rows, load):
    X = np.random.default_rng(0).normal(size=(300, 30)).round(3)
    dataset = load(lines([rows[0], *([f"g{j}", *x] for j, x in enumerate(X)), rows[1]]))
    assert (dataset.X.T.tolist(), dataset.y.tolist()) == (X.tolist(), flowers.y.tolist())


def test_workbook(flowers, rows, tmp_path):
    pd.DataFrame(rows).to_excel(tmp_path / "t.xlsx", header=False, index=False, startrow=2, startcol=1)
    dataset = open_table(tmp_path / "t.xlsx")
    flowers.check(dataset)
    assert dataset.rows.name(2) == "s2"


def test_classes_head_the_spectra(flowers, rows, load):
    for row, name in zip(rows[1:], ["nm", 400.5, 402, 404], strict=True):
        row[0] = name
    dataset = load(lines(rows[1:]))
    flowers.check(dataset, names=False)
    assert dataset.features == ("400.5", "402", "404")


def test_numbers_of_samples_and_groups_above_the_classes(flowers, rows, load):
    dataset = load(
        lines([["Sample number:", *range(1, 31)], ["Code:", *flowers.y], ["nm", *rows[1][1:]], *rows[2:]])
    )
    flowers.check(dataset, names=False)


def test_classes_that_are_numbers(flowers, rows, load):
    rows[1] = ["Label", *(f"0{c}" for c in flowers.y)]
    dataset = load(lines(rows))
    assert dataset.classes == ("00", "01", "02")
    np.testing.assert_array_equal(dataset.X, flowers.X)


def test_numbered_classes_above_counts(rows, load):
    counts = np.random.default_rng(0).poisson(1, (9, 30))
    dataset = load(
        lines([rows[0], ["Label", *[0, 1] * 15], *([f"otu{j}", *row] for j, row in enumerate(counts))])
    )
    assert (dataset.label, dataset.X.T.tolist()) == ("Label", counts.tolist())


def test_genotypes_are_no_units(flowers, rows, load):
    rows[1] = ["group", *(("+/+", "+/-", "-/-")[c] for c in flowers.y)]
    assert load(lines(rows)).classes == ("+/+", "+/-", "-/-")


def test_word_among_the_numbers(rows, load, told):
    rows[3][5] = "broken"
    assert "“broken” in row 5 of “width”" in told(load(lines(rows)))["cell-not-number"]


def test_new_samples_need_no_row_of_classes(flowers, rows, load, save):
    new, _ = read_new_rows(save(lines([rows[0], *rows[2:]]), "new.csv"), load(lines(rows)))
    np.testing.assert_array_equal(new.X, flowers.X)


def test_overrides(flowers, rows, save):
    assert read_table(save(lines(rows)), Format(transpose=False)).n_rows == 3
    numbered = save(lines([i, *row] for i, row in enumerate(rows)))
    flowers.check(open_table(numbered, Format(header=2, transpose=True)))
    with pytest.raises(DataError, match="transpose"):
        read_table(numbered, Format(transpose="no"))


@pytest.mark.parametrize(
    "top",
    [
        ["id,a,b,c,d,sick", ",cm,cm,mm,mm,"],
        [",left,left,right,right,", "id,a,b,c,d,class"],
        ["id,x,x,y,y,class"],
        ["name,a,b,c,d,sick", "Control group,1,1,2,2,1"],
    ],
)
def test_samples_in_rows_stay_there(top, save):
    ratings = np.random.default_rng(0).integers(1, 3, (20, 5))
    table = read_table(save(top + lines([f"p{i}", *row] for i, row in enumerate(ratings))))
    assert table.format.transpose is False


def test_command_line_and_api(flowers, rows, save, capsys):
    path = save(lines(rows))
    flowers.check(ldaviz.load(path, transpose=True))
    assert main(["report", str(path), "--transpose", "yes"]) == 0
    assert main(["report", str(path), "--transpose", "no"]) == 2
