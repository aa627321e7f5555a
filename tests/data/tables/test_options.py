import pandas as pd
import pytest

import ldaviz
from ldaviz.data.tables import Format, read_pasted, read_table, reread
from ldaviz.text.notices import DataError


@pytest.fixture
def files(flowers, save, tmp_path):
    head = ["@relation r", *(f"@attribute {name} real" for name in flowers.names), "@attribute kind string"]
    pd.DataFrame(flowers.rows, columns=flowers.header).to_excel(tmp_path / "t.xlsx", index=False)
    arff = save([*head, "@data", *flowers.lines(header=False)], "t.arff")
    return {"csv": save(flowers.text()), "arff": arff, "xlsx": tmp_path / "t.xlsx"}


@pytest.mark.parametrize(
    ("kind", "option", "value"),
    [
        ("csv", "sheet", "1"),
        ("xlsx", "separator", ","),
        ("xlsx", "encoding", "gbk"),
        ("arff", "sheet", "1"),
        ("arff", "header", 0),
        ("arff", "decimal", ","),
    ],
)
def test_option_that_cannot_apply_is_refused(kind, option, value, files):
    with pytest.raises(DataError, match=f"“{option}” does not apply"):
        read_table(files[kind], Format(**{option: value}))


@pytest.mark.parametrize("option", ["sheet", "encoding"])
def test_pasted_text_has_no_sheet_or_encoding(option, flowers):
    with pytest.raises(DataError, match=f"“{option}” does not apply"):
        read_pasted(flowers.text(), Format(**{option: "gbk"}))


def test_detected_options_all_apply(files):
    for path in files.values():
        table = read_table(path)
        assert reread(table, table.format).preview(30) == table.preview(30)


@pytest.mark.parametrize(
    "options",
    [
        {"header": "1"},
        {"header": 1.5},
        {"header": True},
        {"separator": 9},
        {"decimal": b","},
        {"encoding": 1252},
        {"encoding": "a\0"},
    ],
)
def test_option_of_the_wrong_type_is_a_data_error(options, files):
    with pytest.raises(DataError, match=next(iter(options))):
        ldaviz.load(files["csv"], **options)
