"""Whatever comes in, the outcome is a sound data set or a DataError."""

import io
import os
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ldaviz.data.tables import Format, Role, assign_roles, read_new_rows, read_table
from ldaviz.text.notices import DataError

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)),
    derandomize="FUZZ_EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
ODD = [
    *(
        "",
        " ",
        "NA",
        "?",
        "a",
        "A",
        "b",
        "class",
        "id",
        "Total",
        "TRUE",
        "false",
        "inf",
        "-inf",
        "1e308",
        "1e999",
    ),
    *("0", "1", "2", "1,234", "1.234", "2,5", "5%", "$", "(1.5)", "9" * 400, "²", "٣", "2024-01-02", "{x}"),
    *('"', "'", "#", "# ", "%", "\\", ",", ";", "\t", "\n", "\r", "\0", "\ufeff", "é", "sep=;", "@data"),
]
odd = st.sampled_from(ODD) | st.text(max_size=4) | st.floats().map(str)
formats = st.just(Format()) | st.builds(
    Format,
    header=st.none() | st.integers(0, 4),
    separator=st.sampled_from([None, ",", ";", "tab", "space", ".", "#", "'", "\\", "1"]),
    decimal=st.sampled_from([None, ".", ","]),
    transpose=st.sampled_from([None, True, False]),
    encoding=st.sampled_from([None, "utf-16", "latin-1", "gbk"]),
)


def attempt(path, format):
    with suppress(DataError):
        table = read_table(path, format)
        assert len(table.preview(3)) == min(3, table.n_rows)
        guessed = assign_roles(table)
        for reading in (guessed, guessed.with_roles({len(table.columns) - 1: Role.ID, 0: Role.LABEL})):
            with suppress(DataError):
                dataset = reading.dataset()
                assert np.isfinite(dataset.X).all()
                assert dataset.X.shape == (len(dataset.y), len(set(dataset.features)))
                assert set(dataset.y) == set(range(len(set(dataset.classes))))
                assert all(notice.message for notice in dataset.notices)
                read_new_rows(path, dataset, format)


def spliced(data, content, pieces):
    for _ in range(data.draw(st.integers(0, 5))):
        at = data.draw(st.integers(0, len(content)))
        content = (
            content[:at] + data.draw(pieces) + content[at + data.draw(st.sampled_from([0, 1, 5, 10**6])) :]
        )
    return content


@fuzz
@given(st.binary(max_size=200), formats)
def test_bytes(save, content, format):
    attempt(save(content), format)


@fuzz
@given(st.lists(st.lists(odd, min_size=1, max_size=4), max_size=8), st.sampled_from(",;\t "), formats)
def test_odd_cells(save, rows, separator, format):
    attempt(save([separator.join(row) for row in rows]), format)


@fuzz
@given(st.data(), st.sampled_from(",;\t "), st.booleans(), formats)
def test_damaged_text(flowers, save, data, separator, is_arff, format):
    head = "@relation r\n" + "@attribute x real\n" * 3 + "@attribute c {a}\n@data\n"
    text = head * is_arff + flowers.text(separator, header=not is_arff)
    attempt(save(spliced(data, text, odd)), format)


@fuzz
@given(st.data(), formats)
def test_damaged_samples_in_columns(flowers, save, data, format):
    *features, classes = zip(flowers.header, *flowers.rows[::4], strict=True)
    text = "".join(",".join(map(str, row)) + "\n" for row in (classes, *features))
    attempt(save(spliced(data, text, odd)), format)


@fuzz
@given(
    st.data(),
    st.lists(
        st.lists(
            st.none() | st.booleans() | st.floats(-9, 9) | st.dates() | st.sampled_from(ODD[:20]), max_size=4
        ),
        max_size=6,
    ),
)
def test_damaged_workbook(flowers, save, data, rows):
    book, packed, damaged = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows + flowers.rows[::3] * data.draw(st.booleans()):
        book.active.append(row)
    book.save(packed)
    with zipfile.ZipFile(packed) as source, zipfile.ZipFile(damaged, "w") as target:
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, spliced(data, xml, odd.map(str.encode)) if "sheet1" in name else xml)
    attempt(save(damaged.getvalue(), "book.xlsx"), Format())
