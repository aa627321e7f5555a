import subprocess
import sys

import numpy as np
import pytest

from ldaviz.core.support.progress import Cancelled, Progress, watched
from ldaviz.data.tables import (
    Format,
    NoLabelError,
    assign_roles,
    limits,
    open_table,
    read_pasted,
    read_table,
    reread,
)
from ldaviz.data.tables.parse import delimited
from ldaviz.text.notices import DataError


def grouped(thousands, decimal):
    return lambda value: f"{value:,.2f}".translate(str.maketrans({",": thousands, ".": decimal}))


def doubled_tabs(flowers):
    lines = flowers.lines("\t")
    for i in (1, 7, 30):
        lines[i] = lines[i].replace("\t", "\t\t", 1)
    return lines


def with_header(line):
    return lambda f: [line, *f.lines(header=False)]


SAME = {
    "clean": lambda f: f.text(),
    "semicolons": lambda f: f.text(";"),
    "tabs": lambda f: f.text("\t"),
    "pipes": lambda f: f.text("|"),
    "runs of blanks": lambda f: [
        "  " + line + " " for line in f.lines(number="{:>10}".format, separator=" ")
    ],
    "blanks and tabs": lambda f: f.text(" \t "),
    "doubled tabs": doubled_tabs,
    "space after comma": lambda f: f.text(", "),
    "spaces around comma": lambda f: f.text(" , "),
    "all quoted": lambda f: [f'"{line}"' for line in f.lines('","')],
    "decimal commas": lambda f: f.text(";", grouped("", ",")),
    "decimal commas and blanks": lambda f: f.text(" ", grouped("", ",")),
    "quoted decimal commas": lambda f: f.text(",", lambda v: f'"{grouped("", ",")(v)}"'),
    "thousands commas": lambda f: f.text(",", '"{:,}"'.format),
    "thousands points": lambda f: f.text(";", grouped(".", ",")),
    "thousands spaces": lambda f: f.text("\t", grouped("\u202f", ",")),
    "thousands apostrophes": lambda f: f.text(";", grouped("’", ".")),
    "exponents": lambda f: f.text(number="{:.8E}".format),
    "percent signs": lambda f: f.text(number=lambda x: f"{100 * x:.0f}%"),
    "dollars": lambda f: f.text("\t", " ${:,.2f} ".format),
    "euros": lambda f: f.text(";", lambda v: grouped(".", ",")(v) + " €"),
    "full-width digits": lambda f: f.text().replace("5", "５"),
    "crlf": lambda f: f.text().replace("\n", "\r\n"),
    "cr": lambda f: f.text().replace("\n", "\r"),
    "mixed line ends": lambda f: f.text().replace("\n", "\r", 9).replace("\n", "\r\n", 9),
    "no final line end": lambda f: f.text().rstrip(),
    "end-of-file mark": lambda f: f.text() + "\x1a",
    "title": lambda f: ["Flowers of 2024, by kind", "", *f.lines()],
    "title as wide as the table": lambda f: ["Flowers, by Ann, in Leeds, in May", *f.lines()],
    "title wider than the table": lambda f: ["Some flowers of the past year", *f.lines(" ")],
    "units for all": lambda f: [f.lines()[0], "cm,mm,(g),name", *f.lines(header=False)],
    "subtotals": lambda f: [
        *f.lines()[:11],
        "50,30,20000,rose Total",
        *f.lines()[11:21],
        "60,40,20000,tulip Total",
        *f.lines()[21:],
    ],
    "padded title": lambda f: ["Flowers,,,", ",,,", *f.lines()],
    "export details": lambda f: ["Device,A3", "Rows,30", "Date,2024-01-02", "", *f.lines()],
    "group names": lambda f: ["size,size,other,", *f.lines()],
    "units": lambda f: [f.lines()[0], "cm,mm,g,-", *f.lines(header=False)],
    "types and roles": lambda f: [f.lines()[0], "c,c,c,d", ",,,class", *f.lines(header=False)],
    "one unit": lambda f: [f.lines()[0], ",,(g),", *f.lines(header=False)],
    "dashes for units": lambda f: [f.lines()[0], "-,-,-,", *f.lines(header=False)],
    "header of two rows": lambda f: ["size,,,kind", "length,width,mass,", *f.lines(header=False)],
    "separator line": lambda f: ["sep=;", *f.lines(";")],
    "comments": lambda f: ["# a, b, c, d, e, f"] * 300 + f.lines()[:9] + ["# it's 5\" long"] + f.lines()[9:],
    "commented header": with_header("# length,width,mass,kind"),
    "single-quoted header": with_header("'length','width','mass','kind'"),
    "code fence": lambda f: ["```csv", *f.lines(), "```"],
    "empty rows": lambda f: ["", *f.lines()[:5], "", ",,,", "   ", " , , , ", *f.lines()[5:], ",,,", ""],
    "empty columns": lambda f: [f",{line.replace(',', ',,', 1)},," for line in f.lines()],
    "separator ends the rows": lambda f: [f.lines()[0], *(line + "," for line in f.lines(header=False))],
    "separator ends the header": with_header("length,width,mass,kind,"),
    "separator ends one row": lambda f: f.text().replace("tulip", "tulip,,", 1),
    "row names": lambda f: f.add('""', [f'"{i + 7}"' for i in range(30)]).text(),
    "row names, short header": lambda f: (
        ["length width mass kind", *f.add("", [f'"plant {i}"' for i in range(30)]).lines(" ", header=False)]
    ),
    "total": lambda f: [*f.lines(), "170,120,60000,Total"],
    "mean and deviation": lambda f: [*f.lines(), "", "5.6,4,2000,Mean", "1,1,300,SD"],
    "unnamed total": lambda f: [*f.lines(), ",".join(map(str, f.X.sum(axis=0).round(2))) + ","],
    "footnote": lambda f: [*f.lines(), "", "Source: the garden"],
    "spaces around labels": lambda f: f.text().replace("rose", " rose\u00a0", 3),
    "quoted line breaks": lambda f: f.add("memo", [f'"one, ""{i}""\n\n# two"' for i in range(30)], 1).text(),
    "one stray quote": lambda f: f.text().replace("tulip", '"tulip', 1),
    "two stray quotes": lambda f: f.add("memo", ['"big' if i % 15 == 4 else "ok" for i in range(30)], 3).text(
        "\t"
    ),
    "stray quotes in header and row": lambda f: (
        f.text().replace("width", '"width').replace("tulip", '"tulip', 1)
    ),
    "stray quotes after short rows": lambda f: [
        f.lines()[0] + ",memo",
        *(line + (',"big' if i % 15 == 4 else "") for i, line in enumerate(f.lines(header=False))),
    ],
    "ditto marks": lambda f: f.add("memo", ["same", *'"' * (len(f.rows) - 2), "other"], 1).text(),
    "cell that ends in a line break": lambda f: f.add("memo", [f'"no. {i}\n"' for i in range(30)]).text(),
    "inch marks": lambda f: f.add("memo", [f'pot {i}"' for i in range(30)], 1).text(),
}


@pytest.mark.parametrize("kind", SAME)
def test_reads_like_the_clean_file(kind, flowers, load, told):
    dataset = load(SAME[kind](flowers))
    flowers.check(dataset)
    assert not {"rows-missing", "cell-not-number"} & set(told(dataset))


@pytest.mark.parametrize("kind", ["clean", "quoted line breaks", "inch marks", "euros", "empty rows"])
def test_blocks_join_up(kind, many_flowers, load, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 3000)
    memo = {"quoted line breaks": '"a\n{}\nb"', "inch marks": 'pot {}"'}.get(kind)
    text = (
        many_flowers.add("memo", map(memo.format, range(900)), 1).text() if memo else SAME[kind](many_flowers)
    )
    many_flowers.check(load(text))


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("above", [[], ["Flowers", ""]])
def test_no_header(separator, above, flowers, load):
    dataset = load(above + flowers.lines(separator, header=False))
    flowers.check(dataset, names=False)
    assert (dataset.features[0], dataset.label) == ("Column 1", "Column 4")


def test_first_row_with_gaps_is_no_header(flowers, load, told):
    flowers.rows[0][:2] = ["?", "broken"]
    assert "1 of 30" in told(load(flowers.text(header=False)))["rows-missing"]


@pytest.mark.parametrize("header", ["0,1,2,3", "400,410,420,plant", "1990,2000,2010,class"])
def test_numbers_as_names(header, flowers, load):
    flowers.X[:, 2] = np.arange(30) % 7 + 0.5
    lines = [f"{a},{b},{c},{flowers.classes[k]}" for (a, b, c), k in zip(flowers.X, flowers.y, strict=True)]
    dataset = load([header, *lines])
    flowers.check(dataset, names=False)
    assert dataset.features == tuple(header.split(",")[:3])


@pytest.mark.parametrize(("width", "level"), [(2, 5), (3, 5), (5, 404), (40, 420)])
def test_wavelengths_over_an_empty_corner(width, level, load):
    names = [str(400 + 2 * j) for j in range(width)]
    X = np.random.default_rng(0).normal(level, level / 10, (12, width)).round(2)
    dataset = load(
        [",".join(["", *names]), *(",".join(["ab"[i % 2], *map(str, x)]) for i, x in enumerate(X))]
    )
    assert dataset.features == tuple(names)
    np.testing.assert_array_equal(dataset.X, X)


def test_header_that_is_also_a_class(load):
    rows = [f"{'yn'[i % 2]},{'ab'[i % 3 > 0]},{'uv'[i > 4]},{i * 1.5}" for i in range(12)]
    assert load(["y,drug,site,week", *rows]).features == ("week",)


def test_repeated_names(flowers, load):
    assert load(["a,a,a (2),kind", *flowers.lines(header=False)]).features == ("a", "a (3)", "a (2)")


def test_markup_stays_text(flowers, load):
    dataset = load(flowers.text().replace("rose", "<b>x</b>").replace("mass", "a&b {0}"))
    assert (dataset.classes[0], dataset.features[2]) == ("<b>x</b>", "a&b {0}")


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        ("utf-8", "玫瑰"),
        ("utf-8-sig", "rosé"),
        ("utf-16", "玫瑰"),
        ("utf-16-le", "rosé"),
        ("utf-16-be", "rose"),
        ("gbk", "红玫瑰"),
        ("gbk", "男"),
        ("cp1252", "°C"),
        ("cp1252", "rosé"),
        ("cp1252", "Größe"),
        ("cp949", "장미꽃 품종"),
        ("cp1251", "красная роза"),
    ],
)
def test_encodings(encoding, word, flowers, save):
    path = save(flowers.text().replace("rose", word), "données 数据 (2).CSV", encoding)
    dataset = open_table(path)
    assert word in dataset.classes
    assert (dataset.features, dataset.title) == (flowers.names, path.name)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_first_accent_comes_late(encoding, save):
    text = "x,kind\n" + "1.5,plain\n2.5,plain\n" * 30_000 + "3.5,café crème\n" * 5
    assert open_table(save(text, encoding=encoding)).classes == ("café crème", "plain")


@pytest.mark.parametrize("gap", ["", "NA", "?", "NaN", "n/a", "#N/A", "-", ".", "None", "inf", " NA "])
def test_gaps_cost_their_row(gap, flowers, load, told):
    flowers.rows[4][0] = gap
    dataset = load(flowers.text())
    assert dataset.rows.numbers.tolist() == [n for n in range(1, 31) if n != 5]
    assert told(dataset) == {
        "rows-missing": "1 of 30 rows is left out for a missing value in “length”: row 5."
    }


@pytest.mark.parametrize(("mark", "other"), [(",", "."), (".", ",")])
def test_unclear_decimal_mark_is_asked_for(mark, other, load):
    lines = ["x;kind", f"1{mark}234;a", "987;a", f"2{mark}500;b", "12;b"]
    with pytest.raises(NoLabelError, match=rf"table.csv: .*1\{mark}234.*Choose the decimal mark") as caught:
        load(lines)
    assert caught.value.reading.table.format.decimal is None
    assert load(lines, Format(decimal=mark)).X[:, 0].tolist() == [1.234, 987, 2.5, 12]
    assert load(lines, Format(decimal=other)).X[:, 0].tolist() == [1234, 987, 2500, 12]


def test_another_column_settles_the_decimal_mark(load):
    lines = ["x;z;kind", "1.234;0,5;a", "987;1,5;a", "2.500;−2;b", "12;(3,5);b"]
    assert load(lines).X.T.tolist() == [[1234, 987, 2500, 12], [0.5, 1.5, -2, -3.5]]


def test_overrides(flowers, save):
    path = save(["a:b:c:d", *flowers.lines(":")], encoding="utf-16-le")
    flowers.check(open_table(path, Format(header=2, separator=":", decimal="point", encoding="utf-16-le")))
    flowers.check(open_table(save(flowers.text("\t")), Format(separator="tab")))
    assert read_table(save(["0,1,2,3", *flowers.lines(header=False)]), Format(header=0)).n_rows == 31


@pytest.mark.parametrize("kind", ["title", "units", "euros", "runs of blanks", "comments"])
def test_detected_format_reads_the_same(kind, flowers, save):
    table = read_table(save(SAME[kind](flowers)))
    flowers.check(assign_roles(reread(table, table.format)).dataset())


def test_paste(flowers):
    table = read_pasted(flowers.text("\t", grouped("", ",")).replace("\n", "\r\n"))
    assert (table.path, table.n_rows, table.format) == (None, 30, Format(None, 1, "\t", ",", None, False))
    assert table.preview(1) == [[str(cell) for cell in flowers.rows[0]]]
    flowers.check(assign_roles(reread(table, Format(header=1))).dataset())


BAD = {
    "empty": lambda f: b"",
    "is empty": lambda f: "\n ,, \n",
    "no rows of data": lambda f: f.lines()[:1],
    "neither text nor a workbook": lambda f: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9,
    "cut short: line 31, the last, has 2 of 4": lambda f: f.text().rsplit(",", 2)[0],
    "line 31 is never closed": lambda f: f.text()[:-7] + '"viol',
    "Line 12 has 5 cells": lambda f: f.text().replace("tulip", "tulip,red", 1),
    "Line 2 has 5 cells": lambda f: f.text().replace("rose", "rose,red", 1),
    "header has 4 names, but the rows have 7": lambda f: f.text(",", grouped("", ",")),
    "no column of numbers": lambda f: ["a,b", "x,y", "x,z", "w,y"],
    "only one column": lambda f: f.text(":"),
    "“kind” has only one value, “rose”": lambda f: f.relabel(["rose"] * 30).text(),
    "“kind” has a different value in each row": lambda f: f.relabel([f"p{i}" for i in range(30)]).text(),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_names_file_and_cause(cause, flowers, load):
    with pytest.raises(DataError, match=f"^table.csv: .*{cause}"):
        load(BAD[cause](flowers))


def test_file_cut_inside_its_last_label(flowers, load):
    with pytest.raises(DataError, match=r"cut short.*“viol”"):
        load(flowers.text()[:-3])


def test_bad_line_in_a_later_block(many_flowers, load, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 3000)
    many_flowers.rows[800].append("more")
    with pytest.raises(DataError, match="Line 804 has 5"):
        load(["Title", "", *many_flowers.lines()])


@pytest.mark.parametrize(
    ("format", "cause"),
    [
        (Format(separator="::"), "one character"),
        (Format(decimal=";"), "point or a comma"),
        (Format(encoding="rot13"), "no encoding"),
        (Format(encoding="ascii"), "Choose the encoding"),
        (Format(header=99), "Row 99"),
        (Format(header=-1), "counts from 1"),
    ],
)
def test_bad_overrides(format, cause, flowers, load):
    with pytest.raises(DataError, match=cause):
        load(flowers.text().replace("rose", "rosé"), format)


def test_unreadable(tmp_path):
    with pytest.raises(DataError, match=r"gone\.csv: There is no such file"):
        open_table(tmp_path / "gone.csv")
    with pytest.raises(DataError, match="not a file"):
        open_table(tmp_path)


def test_limits(flowers, load, monkeypatch):
    with pytest.raises(DataError, match="10,000,000 rows"):
        load(b"1,2\n" * 10_002_000)
    with pytest.raises(DataError, match="50,000 features"):
        load([",".join(["1.5"] * 60_000)] * 3)
    with pytest.raises(DataError, match="300 different values"):
        load(["x,class", *(f"{i / 7},c{i % 300}" for i in range(900))])
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(DataError, match="100 cells"):
        load(flowers.text())


def test_progress_and_cancellation(many_flowers, save, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 1000)
    path, progress = save(many_flowers.text()), Progress()
    with watched(progress):
        open_table(path)
    assert 0.5 < progress.fraction <= 1
    parse = delimited.BlockParser.parse

    def cancel(parser, block, line):
        progress.cancelled = True
        return parse(parser, block, line)

    monkeypatch.setattr(delimited.BlockParser, "parse", cancel)
    with watched(progress), pytest.raises(Cancelled):
        open_table(path)


def test_wide_table(load):
    X = np.random.default_rng(0).normal(size=(12, 600)).round(3)
    rows = [",".join(map(str, [*x[:300], "ab"[i % 2], *x[300:]])) for i, x in enumerate(X)]
    dataset = load([",".join(f"g{j}" for j in range(601)), *rows])
    assert dataset.label == "g300"
    np.testing.assert_array_equal(dataset.X, X)


def test_heavy_libraries_wait_until_needed():
    code = (
        "import sys, ldaviz.data.tables, ldaviz.data.in_memory as f; f.dataset_from([1, 2, 3], list('aab'));"
        "print({'pandas', 'chardet', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_digit_is_read(flowers, load):
    small = np.random.default_rng(0).uniform(size=30) * 1e-9
    dataset = load(flowers.add("trace", [f"{x:.30f}" for x in small], 1).text())
    assert dataset.X[:, 1].tolist() == small.tolist()
