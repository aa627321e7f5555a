"""What holds of every lesson and every live value."""

import re

import pytest

from ldaviz import lessons
from ldaviz.lessons.lesson import fields
from ldaviz.lessons.live_values import VALUES, shown
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import derive
from tests.lessons.scene import lesson


@pytest.mark.parametrize("name", lessons.names())
def test_both_languages_are_there_and_quote_the_same_values(name):
    steps = lesson(name).steps
    texts = [lesson(name).title, *(words for s in steps for words in (s.title, s.text, *s.choices))]
    for words in texts + [step.task for step in steps if step.task.versions]:
        english, chinese = words.versions["en"], words.versions["zh"]
        assert sorted(fields(english)) == sorted(fields(chinese))
        assert re.search("[一-鿿]", chinese) or chinese in ("LDA", "QDA")


@pytest.mark.parametrize("name", lessons.names())
def test_a_lesson_ends_with_a_question_and_writes_out_no_result(name):
    *_, question, answer = steps = lesson(name).steps
    assert question.asks and answer.correct is not None
    for step in steps:
        for text in step.text.versions.values():
            assert not re.search(r"\d\.\d|\d ?[%°]", text)


@pytest.mark.parametrize(
    "state",
    [
        drawing.empty_canvas(),
        edits.start("crossed"),
        edits.start("glyphs", {"flip": 0, "per_class": 2}),
        edits.with_hidden_features(edits.start("iris"), frozenset({0, 1, 2})),
        edits.with_hidden_classes(edits.start("iris"), frozenset({0, 1})),
    ],
    ids=["no rows", "equal means", "no scatter", "one feature", "one class"],
)
def test_every_value_can_be_shown_whatever_the_user_does_to_the_scene(state):
    snapshot = derive(state)
    for name in (*VALUES, "sx"):
        assert not re.search(r"^$|nan|None", shown(name, snapshot))
