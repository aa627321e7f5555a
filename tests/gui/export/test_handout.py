import re

import pytest

from ldaviz import lessons
from ldaviz.cli import main
from ldaviz.gui.export import handout
from ldaviz.gui.widgets.prose import Prose
from tests.gui.answers import pick

LESSON = """title = "Mine"
dataset = "iris"
[[step]]
title = { en = "Which?", zh = "哪个？" }
choices = ["One", "Other"]
correct = 2
answer = "It gets {accuracy}."
[[step]]
title = "Last"
formula = 'J = 1'
play = { whiten = 1 }
"""


@pytest.fixture
def lesson(tmp_path):
    (path := tmp_path / "mine.toml").write_text(LESSON, encoding="utf-8")
    return path


@pytest.fixture
def pages(monkeypatch):
    """The caption and the words of each page that is printed."""
    found, print_page = [], handout._Book.print

    def noted(book, caption):
        found.append((caption, book._pieces[0][0].findChild(Prose, "lesson_text").text()))
        print_page(book, caption)

    monkeypatch.setattr(handout._Book, "print", noted)
    return found


def is_three_pages_of_vectors(path):
    return (
        len(re.findall(rb"/Type /Page\b", data := path.read_bytes())) == 3 and b"/Subtype /Image" not in data
    )


def test_a_page_for_each_step_and_the_answers_last(app, lesson, pages, tmp_path):
    ui = app(lesson)
    ui.act("handout")
    pick(ui, tmp_path / "out.pdf")
    assert pages == [
        ("Step 1 of 2", "Which?"),
        ("Step 2 of 2", "Last"),
        ("Answer to step 1", "Which?\nIt gets 98.0\N{NO-BREAK SPACE}%."),
    ]
    assert is_three_pages_of_vectors(tmp_path / "out.pdf")
    ui.act("toml")
    pick(ui, tmp_path / "out.toml")
    assert len(lessons.lesson_at(lessons.open_lesson(tmp_path / "out.toml").lesson).steps) == 3


def test_the_command_line_prints_it_in_chinese(lesson, pages, tmp_path, monkeypatch):
    monkeypatch.setattr("ldaviz.gui.chinese_font.is_missing_for_language", lambda code: False)
    assert main(["render", str(lesson), "--handout", "--lang", "zh", "-o", str(tmp_path / "out.pdf")]) == 0
    assert pages[0] == ("第 1 步，共 2 步", "哪个？") and is_three_pages_of_vectors(tmp_path / "out.pdf")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("iris -o h.pdf", "Only a lesson"),
        ("units -o h.png", "needs a PDF"),
        ("units --step 2 -o h.pdf", "no other"),
    ],
)
def test_what_has_no_handout_is_refused(arguments, reason, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["render", "--handout", *arguments.split()]) == 2
    assert reason in capsys.readouterr().err and not list(tmp_path.glob("h.*"))
