import numpy as np
import openpyxl
import pandas as pd
import pytest

import ldaviz
from ldaviz.cli import main
from ldaviz.export import table_book
from ldaviz.export.table_book import write_tables
from ldaviz.model.results.methods import methods_paragraph
from ldaviz.model.results.tables.result_table import TABLES

IRIS = ldaviz.analyze("iris")


def cells(sheet):
    return [cell.value for row in sheet.iter_rows() for cell in row]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(table_book, "MOST_CELLS_FOR_COSTLY", 0)


def test_every_table_reads_back_as_its_data_frame(tmp_path):
    write_tables(IRIS, tmp_path / "t.xlsx")
    sheets = pd.read_excel(tmp_path / "t.xlsx", sheet_name=None, engine="openpyxl")
    names = [name for name, declared in TABLES.items() if declared.of(IRIS)]
    assert list(sheets)[:3] == ["Methods", "Contents", "classes"] and set(list(sheets)[2:]) == set(names)
    assert sheets["Contents"]["Sheet"].tolist() == list(sheets)[2:]
    assert methods_paragraph(IRIS) in sheets["Methods"].iloc[:, 0].tolist()
    for name in names:
        expected = IRIS.table(name)
        found = sheets[name].iloc[:, -expected.shape[1] :].set_axis(expected.index)
        pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-14, atol=0)


def test_names_stay_text(tmp_path, quick):
    classes, features = ["=1+1", "007", "1-5"], ["@SUM(A1)", "http://a.example", "1e3", "{=A1}"]
    frame = pd.DataFrame(IRIS.dataset.X, columns=features)
    write_tables(ldaviz.analyze(frame, np.array(classes)[IRIS.dataset.y]), tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert {cell.value for cell in book["means"][1][1:]} == set(classes)
    assert [cell.value for cell in book["means"]["A"][1:]] == features
    for sheet in book.worksheets[2:]:
        assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet.iter_rows() for cell in row)


def test_the_contents_say_why_a_table_is_missing(tmp_path, quick):
    write_tables(ldaviz.analyze("iris", classifier="qda"), tmp_path / "t.xlsx", ["selection"])
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert "classification_functions" not in book and "shrinkage_curve" not in book and "selection" in book
    assert "QDA has no linear classification functions." in cells(book["Contents"])
    assert any("--extra curves" in text for text in filter(None, cells(book["Contents"])))


def test_infinite_values_are_written_as_text(tmp_path, quick):
    result = ldaviz.analyze("iris", priors={"setosa": 0, "versicolor": 1, "virginica": 1})
    write_tables(result, tmp_path / "t.xlsx")
    assert openpyxl.load_workbook(tmp_path / "t.xlsx")["classification_functions"]["B6"].value == "−∞"


def test_only_an_unchanged_workbook_of_tables_is_replaced(tmp_path, quick):
    path = tmp_path / "t.xlsx"
    write_tables(IRIS, path)
    write_tables(IRIS, path)
    book = openpyxl.load_workbook(path)
    book.create_sheet("my notes")
    book.save(path)
    (tmp_path / "text.xlsx").write_text("no workbook")
    for kept in (path, tmp_path / "text.xlsx"):
        before = kept.read_bytes()
        with pytest.raises(ldaviz.DataError, match="Choose another name"):
            write_tables(IRIS, kept)
        assert kept.read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 2


def test_the_command_writes_new_rows_and_spares_its_source(tmp_path, capsys, quick):
    frame = pd.DataFrame(IRIS.dataset.X, columns=list("abcd"))
    frame.assign(kind=np.array(list("xyz"))[IRIS.dataset.y]).to_excel(tmp_path / "data.xlsx", index=False)
    frame[:2].to_csv(tmp_path / "new.csv", index=False)
    command = ["report", str(tmp_path / "data.xlsx"), "--predict", str(tmp_path / "new.csv"), "--tables"]
    assert main([*command, str(tmp_path / "t.xlsx")]) == 0
    assert pd.read_excel(tmp_path / "t.xlsx", "new_rows", engine="openpyxl")["Predicted class"].tolist() == [
        "x",
        "x",
    ]
    assert main([*command, str(tmp_path / "data.xlsx")]) == 2
    assert "where the data came from" in capsys.readouterr().err
    assert main([*command, str(tmp_path / "t.csv")]) == 2
    assert ".xlsx" in capsys.readouterr().err
