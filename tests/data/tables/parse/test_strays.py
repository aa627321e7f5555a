import pytest


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("<0.1", "cell-limit"),
        ("> 5000", "cell-limit"),
        ("<LOD", "cell-limit"),
        ("#NV", "cell-error"),
        ("#SPILL!", "cell-error"),
        ("broken", "cell-not-number"),
    ],
)
def test_stray_cells_are_explained(cell, code, flowers, load, told):
    flowers.rows[4][0] = flowers.rows[14][1] = cell
    notices = told(load(flowers.text()))
    assert set(notices) == {code, "rows-missing"}
    assert notices[code].startswith("2 cells") and f"“{cell}” in row 5 of “length”" in notices[code]


def test_column_of_limits_is_no_text(flowers, load, told):
    dataset = load(flowers.add("lead", [f"<0.{1 + i % 5}" if i % 5 else i / 7 for i in range(30)], 1).text())
    flowers.check(dataset)
    assert set(told(dataset)) == {"column-empty", "cell-limit"}


def test_error_is_no_class(flowers, load):
    flowers.rows[4][3] = "#NV"
    assert load(flowers.text()).classes == flowers.classes
