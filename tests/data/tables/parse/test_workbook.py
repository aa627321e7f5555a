import datetime
import re

import odf.table
import openpyxl
import pandas as pd
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet

from ldaviz.data.tables import Choices, Format, open_table, read_table
from ldaviz.data.tables.parse import workbook
from ldaviz.text.notices import DataError


@pytest.fixture
def book(tmp_path):
    def book(edit=None, **sheets):
        made = openpyxl.Workbook()
        made.remove(made.active)
        for name, rows in sheets.items():
            sheet = made.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(sheet)
        made.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return book


def test_xls(flowers, tmp_path):
    made = xlwt.Workbook()
    sheet = made.add_sheet("data")
    for i, row in enumerate([flowers.header, *flowers.rows]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    made.save(tmp_path / "old.xls")
    flowers.check(open_table(tmp_path / "old.xls"))


def test_ods(flowers, tmp_path):
    pd.DataFrame(flowers.rows, columns=flowers.header).to_excel(tmp_path / "open.ods", engine="odf")
    flowers.check(open_table(tmp_path / "open.ods"))


def test_content_decides_the_format(flowers, book, save):
    flowers.check(open_table(save(book(data=[flowers.header, *flowers.rows]).read_bytes(), "book.csv")))
    flowers.check(open_table(save(flowers.text("\t"), "export.xls")))


def test_table_away_from_the_corner(flowers, book):
    rows = [[], ["Flowers"], [], flowers.header, ["cm", "cm", "g"], *flowers.rows[:9], [], *flowers.rows[9:]]
    path = book(data=[[None, *row] for row in [*rows, [170, 120, 60000, "Total"]]])
    flowers.check(open_table(path))
    assert read_table(path).format.header == 4
    flowers.check(open_table(path, Format(header=4)))


def test_sheets(flowers, book, told):
    data = [flowers.header, *flowers.rows]
    path = book(empty=[], notes=[["Year", 2024], ["Rows", 30]], data=data, part=data[:21])
    assert read_table(path).sheets == ("empty", "notes", "data", "part")
    flowers.check(open_table(path))
    assert re.search("“data” is read.*“part”", told(open_table(path))["column-sheet"])
    assert [read_table(path, Format(sheet=sheet)).n_rows for sheet in ("part", "3")] == [20, 30]
    with pytest.raises(DataError, match="no sheet “5”"):
        read_table(path, Format(sheet="5"))
    with pytest.raises(DataError, match="empty"):
        read_table(path, Format(sheet="1"))


@pytest.mark.parametrize("label", [None, "kind"])
def test_other_sheets_are_named_when_the_label_is_missing(label, flowers, book):
    path = book(raw=[flowers.names, *flowers.X.tolist()], sorted=[flowers.header, *flowers.rows[::6]])
    with pytest.raises(DataError, match=r"Sheet “raw” is read.*“sorted”") as refusal:
        open_table(path, choices=Choices(label))
    assert str(refusal.value).count("several tables") == 1


def test_cells_of_every_type(flowers, book, told):
    flowers.rows[2][0] = str(flowers.rows[2][0]).replace(".", ",")
    flowers.rows[3][2] = f"{flowers.rows[3][2]:,}"
    flowers.add("when", [datetime.datetime(2024, 1, i + 1, i % 2) for i in range(30)])
    flowers.add("clock", [datetime.time(i % 24) for i in range(30)])
    dataset = open_table(book(data=[flowers.header, *flowers.rows]))
    flowers.check(dataset)
    assert told(dataset) == {"column-date": "Left out as dates or times: “clock”, “when”."}


def test_error_cell_is_a_gap(flowers, book, told):
    flowers.rows[2][0] = "#DIV/0!"
    dataset = open_table(book(data=[flowers.header, *flowers.rows]))
    assert 3 not in dataset.rows.numbers
    assert "“#DIV/0!” in row 3" in told(dataset)["cell-error"]


def test_error_cell_leaves_the_other_numbers_alone(book):
    rows = [["x", "y"], ["#REF!", "0,5"], [1.234, "1,5"], [2.345, "2,5"], [3.456, "3,5"]]
    assert read_table(book(data=rows)).grid.numbers[1:, 0].tolist() == [1.234, 2.345, 3.456]


def test_merged_labels_fill_their_rows(flowers, book):
    def merge(sheet):
        for top in (2, 12, 22):
            sheet.merge_cells(f"D{top}:D{top + 9}")

    flowers.check(open_table(book(merge, data=[flowers.header, *flowers.rows])))


def test_cut_short(flowers, book, save):
    with pytest.raises(DataError, match=r"^cut.xlsx: It is damaged, cut short"):
        open_table(save(book(data=flowers.rows).read_bytes()[:2000], "cut.xlsx"))


def test_stray_cell_far_below(flowers, book):
    flowers.check(
        open_table(book(lambda sheet: sheet.cell(30_000, 2, " "), data=[flowers.header, *flowers.rows]))
    )


def test_vast_ods_sheet_is_refused(tmp_path):
    document, table, row = OpenDocumentSpreadsheet(), odf.table.Table(name="far"), odf.table.TableRow()
    corner = odf.table.TableRow()
    corner.addElement(odf.table.TableCell(valuetype="float", value=1))
    table.addElement(corner)
    row.addElement(odf.table.TableCell(numbercolumnsrepeated=999))
    row.addElement(odf.table.TableCell(valuetype="float", value=1))
    table.addElement(odf.table.TableRow(numberrowsrepeated=300_000))
    table.addElement(row)
    document.spreadsheet.addElement(table)
    document.save(tmp_path / "far.ods")
    with pytest.raises(DataError, match="spans more than 100,000,000 cells"):
        open_table(tmp_path / "far.ods")


def test_limits(flowers, book, monkeypatch):
    def color_far_cell(sheet):
        sheet["XFD1048576"].font = openpyxl.styles.Font(bold=True)

    data = [flowers.header, *flowers.rows]
    flowers.check(open_table(book(color_far_cell, data=data)))
    with pytest.raises(DataError, match="spans more than"):
        open_table(book(lambda sheet: sheet.cell(1_000_000, 16_000, "x"), data=data))
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 1000)
    with pytest.raises(DataError, match="unpacks to more than"):
        open_table(book(data=data))
