import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ldaviz import lessons
from ldaviz.lessons import from_toml as reading
from ldaviz.lessons import lesson
from ldaviz.lessons.live_values import VALUES, shown
from ldaviz.model.changes import settings as scene
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.registry import (
    VIEWS,
)
from ldaviz.model.state import LessonPlace
from ldaviz.text import i18n
from ldaviz.text.notices import DataError
from ldaviz.text.resources import RESOURCES

MANUAL = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
TOP = 'title = "Mine"\ndataset = "bands"\n'
STEP = '[[step]]\ntitle = "One"\ntext = "J is {j}."\n'


@pytest.fixture
def opened(tmp_path):
    def run(content, step=1):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return lessons.open_lesson(path, step)

    return run


def test_an_own_lesson_travels_as_its_text(opened):
    text = TOP + "set = { sx = 1 }\n" + STEP + STEP + "set = { sy = 2, angle = 10 }\n"
    state = opened(text, 2)
    assert state.lesson == LessonPlace("mine.toml", 1, text)
    assert (dict(state.source.values)["sx"], dict(state.source.values)["sy"], state.angle) == (1, 2, 10)
    assert lessons.moved(state, 1) is None
    assert dict(lessons.moved(state, -1).source.values)["sy"] == 0.45


def test_a_file_as_notepad_saves_it(opened):
    text = (TOP + STEP).replace("Mine", "我的课")
    state = opened(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert str(lessons.lesson_at(state.lesson).title) == "我的课"
    with pytest.raises(DataError, match="Save it as UTF-8"):
        opened(text.encode("gbk"))


def test_a_missing_language_gets_the_other(opened):
    step = lessons.step_at(opened(TOP + '[[step]]\ntitle.zh = "一"\ntext = "Only"').lesson)
    assert str(step.title) == "一"
    i18n.set_language("zh")
    assert (str(step.text), lessons.titles()["units"]) == ("Only", "量纲不同时")


def test_keep_carries_on_with_what_the_user_did(opened):
    state = opened(TOP + 'set.turn_to = "pca"\n' + STEP + STEP + "keep = true\nset.whiten = 1\n" + STEP)
    kept = lessons.moved(replace(state, angle=12.0), 1)
    assert (kept.angle, kept.whiten) == (12, 1)
    assert (lessons.moved(kept, 1).angle, lessons.moved(kept, 1).whiten) == (state.angle, 0)


def test_a_step_s_angle_wins_over_the_lesson_s_turn(opened):
    assert opened(TOP + 'set.turn_to = "pca"\n' + STEP + "set.angle = 20").angle == 20


def test_the_built_in_lessons_lead_into_each_other():
    assert {path.stem for path in (RESOURCES / "lessons").iterdir()} == set(lessons.names())
    last = lessons.moved(lessons.open_lesson("pca-vs-lda"), -1)
    assert last.lesson == LessonPlace("best-angle", 8)
    assert lessons.moved(last, 1).lesson == LessonPlace("pca-vs-lda", 0)
    assert lessons.moved(lessons.open_lesson("best-angle"), -1) is None


@pytest.mark.parametrize(
    ("lines", "key", "reason"),
    [
        ('try = "{j.__class__}"', "try", "no live value “j.__class__”"),
        ('try = "{j:>999999}"', "try", "no live value"),
        ('try = "{flip}"', "try", "no live value “flip”"),
        ('try.fr = "Tournez"', "try", "“fr” is not known"),
        ('try = " "', "try", "empty"),
        ("try = 3", "try", "in quotes"),
        (f'try = "{"x" * 601}"', "try", "600 is the most"),
        ('tyr = "Turn"', "tyr", "Choose from: title"),
        ("set = { sx = 99 }", "set.sx", "from 0.05 to 6"),
        ("set = { sx = nan }", "set.sx", "from 0.05 to 6"),
        ("set = { sx = [1] }", "set.sx", "Write a number"),
        (f"set.seed = 0x{'f' * 5000}", "set.seed", "Write a number"),
        ("set = { flip = 0.1 }", "set.flip", "no setting"),
        ('set.turn_to = "up"', "set.turn_to", "lda, pca"),
        ("set = 1", "set", "table of settings"),
        ('dataset = "irises"', "dataset", "no data set"),
        ('controls = ["flip"]', "controls", "“flip” is not known"),
        ('readouts = "formula"', "readouts", "list of names"),
        ('plots = ["pie"]', "plots", "“pie” is not known"),
        ('keep = "yes"', "keep", "true or false"),
        ('keep = true\ndataset = "iris"', "keep", "same data set"),
        ('choices = ["a"]', "choices", "2 to 4"),
        ('choices = ["a", "b"]\ncorrect = 3', "correct", "from 1 to 2"),
        ("answer_set.sx = 1", "answer", "missing"),
        ('answer = "So."\ncorrect = 1', "correct", "no choices"),
        ('answer = "So."\nanswer_set.sx = -1', "answer_set.sx", "from 0.05"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_names_the_file_the_step_and_the_key(opened, lines, key, reason):
    with pytest.raises(DataError) as caught:
        opened(TOP + STEP + STEP + lines)
    assert str(caught.value).startswith(f"“mine.toml”, step 2, key “{key}”: ")
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "key “title”: It is missing"),
        (TOP, r"key “step”.*\[\[step\]\]"),
        (TOP + STEP * 101, "at most 100 steps"),
        (TOP + "[[step]\n", "not valid TOML.*line 3"),
        ("a = " + "[" * 100_000, "not valid TOML"),
        ("#" * 500_001, "too large"),
    ],
    ids=range(6),
)
def test_faults_of_the_whole_file(opened, text, reason):
    with pytest.raises(DataError, match=reason):
        opened(text)


def test_places_that_do_not_exist(tmp_path):
    with pytest.raises(DataError, match=r"no step 0\. Its steps go from 1 to 6"):
        lessons.open_lesson("units", 0)
    with pytest.raises(DataError, match="no such file"):
        lessons.open_lesson(tmp_path / "gone.toml")
    for place in (LessonPlace("../icon"), LessonPlace("units", 6), LessonPlace("mine", 0, "# Mine")):
        assert lessons.step_at(place) is None and place.name in lessons.fault_at(place)


def test_doubled_and_lone_braces_are_text():
    assert "".join(run.text for run in lesson.runs("{{j}} {j} }", str.upper)) == "{j} J }"


def test_the_manual_names_everything_and_its_example_opens(opened):
    views = [name for name, view in VIEWS.items() if view.role or view.readout]
    names = (*VALUES, *scene.KEYS, *lesson.CONTROLS, *views, *reading.STEP_KEYS)
    assert [name for name in (*names, *lessons.names()) if f"`{name}`" not in MANUAL] == []
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert lessons.step_at(opened(example, 3).lesson).correct is not None


def is_a_lesson_or_refused(text):
    try:
        steps = lessons.lesson_at(LessonPlace("fuzz", 0, text)).steps
    except DataError as error:
        assert "“fuzz”" in str(error)
        return
    state = lessons.state_at(LessonPlace("fuzz", 0, text))
    for step in steps:
        snapshot = derive(state)
        assert all(shown(name, snapshot) for name in lesson.fields(str(step.text)))
        for _ in range(len(step.plays) + 1):
            state = lessons.moved(state, 1)
    assert state is None


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


SOURCES = [(RESOURCES / "lessons" / f"{name}.toml").read_text("utf-8") for name in lessons.names()]
KEYS = st.sampled_from([*reading.STEP_KEYS, *scene.KEYS, "step", "en", "zh", "sep", "features", "seed"])
WORDS = st.sampled_from(
    ["iris", "lda", "qda", "trace", "worst", "trust", "{j}", "{", "ridge:inf", "none", "sep"]
)
ANYTHING = st.recursive(
    st.booleans() | st.integers(-1, 5) | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(SOURCES), st.data())
def test_fuzzed_values_give_a_lesson_or_a_data_error(source, data):
    document = tomllib.loads(source)
    steps = document["step"] = document["step"][-2:]
    table = data.draw(st.sampled_from([document, *steps, *(step.setdefault("set", {}) for step in steps)]))
    table[data.draw(KEYS)] = data.draw(ANYTHING)
    is_a_lesson_or_refused("\n".join(f"{key} = {as_toml(value)}" for key, value in document.items()))


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(SOURCES), st.integers(0, 4000), st.integers(0, 60), st.text(max_size=6))
def test_fuzzed_text_gives_a_lesson_or_a_data_error(source, start, length, inserted):
    is_a_lesson_or_refused(source[:start] + inserted + source[start + length :])
