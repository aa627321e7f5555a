import pytest

from ldaviz.data.tables import read_table
from ldaviz.text.notices import DataError

HEAD = [
    "% Flowers, it's a test",
    "@RELATION flowers",
    "@attribute length REAL",
    "@attribute\t'width' numeric",
    '@ATTRIBUTE "mass" real [0, 9000]',
    "@attribute kind{rose, tulip, violet}",
    "",
    "@data",
]


@pytest.mark.parametrize("separator", [",", ", ", "\t", " "])
def test_arff(separator, flowers, load):
    flowers.check(load([*HEAD, "% first", *flowers.lines(separator, header=False), "%", "% it's over"]))


def test_quotes_and_gaps(load):
    head = ["@relation r", "@attribute 'größe x' real", "@attribute c {'a, b','it\\'s',NA}", "@data"]
    dataset = load([*head, "1.5,'a, b'", "2,'it\\'s'", "?,'a, b'", "3,?", "4,'a, b'", "5,'it\\'s'"])
    assert (dataset.features, dataset.classes) == (("größe x",), ("a, b", "it's"))
    assert (dataset.X[:, 0].tolist(), dataset.unknown.X.tolist()) == ([1.5, 2, 4, 5], [[3]])


def test_syntax_of_the_specification(save):
    lines = [
        "@relation r",
        "@attribute x real % it's in mm",
        """@attribute c {NA, "it's", 'say "50%"', '?', total} % {not, these}""",
        "@attribute seen date 'yyyy-MM-dd HH:mm'",
        "@data",
        "1, NA, '2024-01-02 10:00' % the gardener's, not mine",
        """2,"it's","2024-01-03 10:00",{5}""",
        """3,'say "50%"',?""",
        "4,'?',?",
        "5,?,?%",
        "15,total,?",
    ]
    table = read_table(save(lines))
    classes = ("NA", "it's", 'say "50%"', "?", "total")
    assert (table.nominal, table.dates) == ({1: classes}, {2})
    labels = table.grid.labels(1)
    assert (labels.names, labels.codes.tolist()) == (classes, [0, 1, 2, 3, -1, 4])
    assert table.grid.numbers[:, 0].tolist() == [1, 2, 3, 4, 5, 15]


def test_declared_categories_make_the_label(load):
    head = ["@relation r", "@attribute a {0,1}", "@attribute b real", "@attribute c integer", "@data"]
    assert load([*head, *(f"{i % 2},{i / 7},{i % 3}" for i in range(30))]).label == "a"


@pytest.mark.parametrize(("body", "cause"), [([], "no rows"), (["{0 1.5, 3 rose}"], "Sparse")])
def test_refusals(body, cause, load):
    with pytest.raises(DataError, match=cause):
        load([*HEAD, *body])
