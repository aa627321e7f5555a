import openpyxl
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtTest import QTest

from tests.gui.answers import TABLE, dialog, open_file, pick

ROWS = [line.split(",") for line in TABLE.splitlines()]


def columns_of(app, tmp_path, text):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", text)
    ui.act("columns")
    return ui


def give(ui, role, first, last=None):
    table = ui["column_roles"]
    span = QItemSelection(table.model().index(first, 0), table.model().index(last or first, 0))
    flags = QItemSelectionModel.SelectionFlag
    table.selectionModel().select(span, flags.ClearAndSelect | flags.Rows)
    ui.click(f"role_{role}")


def roles(ui):
    return [row[1] for row in ui.table("column_roles")[1:]]


def test_roles_change_singly_and_many_at_a_time(app, tmp_path):
    text = "".join(
        f"{x},{y},{'z' if i == 0 else i * i % 17 / 3},{kind},{'site' if i == 0 else 'pqr'[i % 3]}\n"
        for i, (x, y, kind) in enumerate(ROWS)
    )
    ui = columns_of(app, tmp_path, text)
    ui.session.set(standardize=True)
    give(ui, "label", 4)
    give(ui, "ignored", 0, 1)
    assert roles(ui) == ["Left out", "Left out", "Feature", "Left out", "Label"]
    give(ui, "feature", 1)
    ui.click("use_columns")
    assert (ui.snapshot.dataset.label, ui.snapshot.dataset.features) == ("site", ("y", "z"))
    assert ui.state.method.standardize
    ui.act("undo")
    assert ui.snapshot.dataset.features == ("x", "y", "z")


def test_roles_that_leave_no_feature_cannot_be_used_and_cancel_changes_nothing(app, tmp_path):
    ui = columns_of(app, tmp_path, TABLE)
    before = ui.state
    give(ui, "ignored", 0, 1)
    assert not ui["use_columns"].isEnabled() and "feature" in ui.text("columns_outcome")
    ui.click("cancel_columns")
    assert ui.state is before and dialog(ui, "columns_dialog") is None


def test_it_shows_at_once_only_without_a_label(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", TABLE)
    assert dialog(ui, "columns_dialog") is None
    open_file(
        ui, tmp_path / "u.csv", "<b>x</b>,a&b\n" + "".join(f"{i * 7 % 31}.1,{i}.7\n" for i in range(30))
    )
    assert [row[0] for row in ui.table("column_roles")[1:]] == ["<b>x</b>", "a&b"]
    assert "label" in ui.text("columns_outcome") and not ui["use_columns"].isEnabled()
    assert ui.snapshot.source.title == "t.csv"


def test_an_unreadable_table_reaches_the_overrides(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", TABLE.replace(",", "~"))
    ui.click("message_1")
    assert not ui["use_columns"].isEnabled()
    box = ui["format_separator"]
    box.setEditText("~")
    QTest.keyClick(box, Qt.Key.Key_Return)
    ui.wait()
    ui.click("use_columns")
    assert ui.snapshot.dataset.features == ("x", "y")


def test_each_override_takes_effect_and_a_wrong_one_can_be_taken_back(app, tmp_path):
    ui = app("bands")
    (tmp_path / "t.csv").write_bytes(TABLE.replace("x,", "длина,").encode("cp1251"))
    open_file(ui, tmp_path / "t.csv")
    ui.act("columns")
    ui.choose("format_encoding", "utf-8")
    assert "encoding" in ui.text("columns_outcome") and roles(ui) == []
    ui.choose("format_encoding", "cp1251")
    assert ui.table("column_roles")[1][0] == "длина"
    ui.choose("format_separator", ";")
    assert not ui["use_columns"].isEnabled()
    ui.choose("format_separator", "Automatic")
    assert ui.text("columns_outcome").startswith("Rows: 24. Features: 2.")
    ui.choose("format_header", "3")
    assert ui.text("columns_outcome").startswith("Rows: 22.")


def test_an_unclear_decimal_mark_is_asked_about(app, tmp_path):
    ui = app("bands")
    lines = (f"{1 + i * 7 % 5},{101 + i * 37 % 800}\t{'ab'[i % 2]}\n" for i in range(24))
    open_file(ui, tmp_path / "t.txt", "x\tkind\n" + "".join(lines))
    assert "decimal mark" in ui.text("columns_outcome")
    ui.choose("format_decimal", ",")
    ui.click("use_columns")
    assert ui.snapshot.dataset.X[0, 0] == 1.101


def test_a_workbook_offers_its_sheets(app, tmp_path):
    book = openpyxl.Workbook()
    for sheet, count in ((book.active, 24), (book.create_sheet("R&D"), 12)):
        sheet.append(ROWS[0])
        for x, y, kind in ROWS[1 : count + 1]:
            sheet.append([float(x), float(y), kind])
    book.create_sheet("Empty")
    book.save(tmp_path / "t.xlsx")
    ui = app("bands")
    open_file(ui, tmp_path / "t.xlsx")
    ui.act("columns")
    assert not ui.shows("format_separator")
    ui.choose("format_sheet", "Empty")
    assert not ui["use_columns"].isEnabled()
    ui.choose("format_sheet", "R&D")
    ui.click("use_columns")
    assert ui.snapshot.analysis.n_samples == 12


def test_other_roles_keep_the_workspace_and_what_was_unticked(app, tmp_path):
    text = "".join(
        f"{x},{y},{'z' if i == 0 else i * i % 17 / 3},{kind}\n" for i, (x, y, kind) in enumerate(ROWS)
    )
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", text)
    ui.session.set(hidden_features=frozenset({2}))
    ui.act("save")
    pick(ui, tmp_path / "work.ldaviz")
    ui.act("columns")
    give(ui, "ignored", 0)
    ui.click("use_columns")
    assert (ui.snapshot.source.features, ui.snapshot.dataset.features) == (("y", "z"), ("y",))
    assert ui.window.windowHandle().title().startswith("work.ldaviz*")


def test_groups_the_split_and_codes_can_be_changed(app, tmp_path):
    lines = (
        f"{i % 6},{'ab'[i % 5 == 0]},{-999 if i == 3 else x},{y},{kind}\n"
        for i, (x, y, kind) in enumerate(ROWS[1:])
    )
    ui = columns_of(app, tmp_path, "subject,wave,x,y,class\n" + "".join(lines))
    assert roles(ui)[:2] == ["Group", "Left out"] and "6 groups" in ui.text("columns_outcome")
    give(ui, "ignored", 0)
    give(ui, "split", 1)
    ui.click("missing_codes")
    ui.click("use_columns")
    dataset = ui.snapshot.dataset
    assert (dataset.group, len(dataset.test), dataset.X.min()) == (None, 5, -999)


def test_samples_can_be_in_columns(app, tmp_path):
    ui = columns_of(app, tmp_path, "".join(",".join(cells) + "\n" for cells in zip(*ROWS, strict=True)))
    assert ui["format_transpose"].currentText() == "In columns"
    ui.choose("format_transpose", "In rows")
    assert not ui["use_columns"].isEnabled()
    ui.choose("format_transpose", "In columns")
    assert roles(ui) == ["Feature", "Feature", "Label"]
