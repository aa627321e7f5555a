import gzip
import pickle

import polars as pl
import pytest

from ldaviz.data.tables import open_table
from ldaviz.text.notices import DataError


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("t.RData", gzip.compress(b"RDX3\nX\n"), "R data.*write.csv"),
        ("t.rda", b"RDX2\nX\n\0\0", "R data"),
        ("t.csv.gz", gzip.compress(b"a,b\n"), "gzip archive. Unpack"),
        ("t.zip", b"PK\x03\x04\x14\0", "ZIP archive"),
        ("t.bin", pickle.dumps(list(range(9))), "pickle"),
        ("t.mat", b"MATLAB 5.0 MAT-file", "MATLAB.*CSV"),
        ("t.jmp", b"\xff\xff\0\0", "JMP"),
        ("t.json", b'[\n {"a": 1, "b": 2}]', "JSON"),
        ("t.csv", b"\n\n<!DOCTYPE html>", "web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_known_formats_are_refused_by_name(name, content, advice, save):
    with pytest.raises(DataError, match=advice):
        open_table(save(content, name))


@pytest.mark.parametrize(("write", "name"), [("write_parquet", "Parquet"), ("write_ipc", "Arrow")])
def test_columnar_files_are_known_by_their_content(write, name, tmp_path):
    getattr(pl.DataFrame({"a": [1]}), write)(tmp_path / "t")
    with pytest.raises(DataError, match=name):
        open_table(tmp_path / "t")


def test_text_is_read_whatever_its_suffix(flowers, save):
    flowers.check(open_table(save(flowers.text(), "matrix.mat")))
