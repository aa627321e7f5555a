import datetime

import pandas as pd
import pyreadstat
import pytest

from ldaviz.data.tables import Format, open_table, read_table
from ldaviz.text.notices import DataError


@pytest.fixture
def coded(flowers):
    return pd.DataFrame(flowers.X, columns=flowers.names).assign(kind=flowers.y + 1)


@pytest.mark.parametrize(
    ("write", "options"),
    [("sav", {}), ("sav", {"compress": True}), ("dta", {}), ("dta", {"version": 8})],
)
def test_value_labels_name_the_classes(write, options, flowers, coded, tmp_path):
    labels = {"kind": dict(enumerate(flowers.classes, 1))}
    path = tmp_path / "données.bin"
    getattr(pyreadstat, f"write_{write}")(coded, path, variable_value_labels=labels, **options)
    flowers.check(open_table(path))
    assert read_table(path).nominal == {3: flowers.classes}


@pytest.mark.parametrize("write", ["xport", "por"])
def test_transport_files(write, flowers, tmp_path):
    getattr(pyreadstat, f"write_{write}")(pd.DataFrame(flowers.rows, columns=flowers.header), tmp_path / "t")
    flowers.check(open_table(tmp_path / "t"), names=False)


def test_declared_missing_values_and_dates(coded, tmp_path, told):
    coded.loc[1, "mass"], coded.loc[2, "kind"] = -1, 9
    coded["seen"] = [datetime.date(2024, 1, 1 + i % 3) for i in range(30)]
    pyreadstat.write_sav(coded, tmp_path / "t.sav", missing_ranges={"mass": [-1], "kind": [9]})
    dataset = open_table(tmp_path / "t.sav")
    assert (dataset.classes, len(dataset.rows), len(dataset.unknown)) == (("1", "2", "3"), 28, 1)
    assert "“seen”" in told(dataset)["column-date"]


def test_labelled_ratings_stay_numbers(coded, tmp_path):
    coded["liking"] = coded["trust"] = [1 + i % 5 for i in range(30)]
    labels = {"liking": dict(enumerate("abcde", 1)), "trust": {1: "none", 5: "full"}}
    path = tmp_path / "t.sav"
    pyreadstat.write_sav(coded, path, variable_value_labels=labels, variable_measure={"liking": "ordinal"})
    table = read_table(path)
    assert (table.nominal, table.grid.numbers[1, 4:].tolist()) == ({}, [2, 2])
    assert table.grid.labels(5).names == ("none", "2", "3", "4", "full")


def test_refusals(coded, tmp_path, save):
    pyreadstat.write_sav(coded, tmp_path / "t.sav")
    with pytest.raises(DataError, match="“header” does not apply"):
        read_table(tmp_path / "t.sav", Format(header=1))
    sas = bytes(12) + bytes.fromhex("c2ea8160b31411cfbd92080009c7318c181f1011") + bytes(2000)
    for content in ((tmp_path / "t.sav").read_bytes()[:-100], sas, sas[:100]):
        with pytest.raises(DataError, match="damaged, cut short"):
            read_table(save(content))
