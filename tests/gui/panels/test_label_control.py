from tests.gui.answers import TABLE, open_file

LINES = TABLE.splitlines()[1:]
TEXT = "site,x,y,colour\n" + "".join(f"{'pqr'[i % 3]},{line}\n" for i, line in enumerate(LINES))


def test_the_label_is_chosen_or_crossed_in_the_data_panel(app, tmp_path):
    ui = app("bands")
    assert not ui.shows("label")
    open_file(ui, tmp_path / "t.csv", TEXT)
    box = ui["label"]
    assert [box.itemText(i) for i in range(box.count())] == ["colour", "site", "colour × site"]
    ui.choose("label", "site")
    assert (box.currentText(), ui.snapshot.dataset.classes) == ("site", ("p", "q", "r"))
    ui.choose("label", "site × colour")
    assert (box.currentText(), len(ui.snapshot.dataset.classes)) == ("site × colour", 6)
    ui.act("undo")
    assert box.currentText() == "site"


def test_the_choice_is_told_first_and_categories_take_one_click(app, tmp_path):
    ui = app("bands")
    open_file(ui, tmp_path / "t.csv", TEXT)
    assert "It could also be “site”" in ui.text("notice_column-label")
    if not ui.shows("notice_column-text"):
        ui["notices"]._toggle()
        ui.wait()
    ui.click("notice_column-text_1")
    assert ui.snapshot.dataset.features == ("site=q", "site=r", "x", "y")
