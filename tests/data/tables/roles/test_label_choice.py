import json

import numpy as np
import pytest

import ldaviz
from ldaviz.cli import main
from ldaviz.data.tables import read_new_rows

STEP = np.arange(30)
SEX = np.array(["f", "m"])[STEP % 2]


def test_candidates_begin_with_the_label(flowers, load):
    text = (
        flowers.add("sex", SEX).add("bed", STEP % 3, 2).add("id", STEP).add("is_test", STEP % 5 == 0).text()
    )
    assert load(text).label_candidates == ("kind", "bed", "sex")
    assert load(text, label="sex").label_candidates == ("sex", "kind", "bed")


@pytest.mark.parametrize(
    ("last", "other", "is_told"),
    [("a", "b", True), ("type", "group", True), ("species", "group", False), ("soil type", "b", False)],
)
def test_a_choice_that_no_name_decides_is_told_first(last, other, is_told, flowers, load):
    flowers.header[-1] = last
    dataset = load(flowers.add(other, SEX).add("id", STEP).text())
    assert dataset.label == last
    assert (dataset.notices[0].code == "column-label") == is_told


def test_sex_is_the_label_where_nothing_else_stands_out(flowers, load):
    flowers.header[-1] = "tail"
    flowers.relabel(STEP / 7).add("spots", STEP % 4, 1).add("sex", SEX, 1)
    assert load(flowers.text()).label == "sex"


def test_crossed_label(flowers, save):
    path = save(flowers.add("sex", ["", *SEX[1:]]).text())
    dataset = ldaviz.load(path, label=["kind", 1])
    assert (dataset.label, dataset.label_candidates[1:]) == ("kind × sex", ("kind", "sex"))
    assert dataset.classes[:3] == ("rose × f", "rose × m", "tulip × f")
    assert dataset.y.tolist() == (2 * flowers.y + STEP % 2)[1:].tolist()
    assert dataset.unknown.numbers.tolist() == [1]
    assert ldaviz.load(path, label=dataset.label).classes == dataset.classes
    rows, _ = read_new_rows(save(["sex,kind,length,width,mass", "m,tulip,1,2,3"], "new.csv"), dataset)
    assert rows.y.tolist() == [3]


def test_the_command_line_tells_of_the_choice_and_crosses(flowers, save, capsys):
    flowers.header[-1] = "a"
    path = str(save(flowers.add("b", SEX).text()))
    main(["report", path, "--lang", "en"])
    report = capsys.readouterr().out
    assert "It could also be “b”" in report.splitlines()[2]
    main(["report", path, "--label", "b", "--label", "a", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["label_candidates"], len(report["classes"])) == (["b × a", "a", "b"], 6)
