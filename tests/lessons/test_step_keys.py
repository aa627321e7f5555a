import pytest

from ldaviz import lessons
from ldaviz.lessons.from_toml import read
from ldaviz.lessons.live_values import SUMMED, shown
from ldaviz.lessons.typeset import typeset
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import LessonPlace
from ldaviz.text.notices import DataError
from ldaviz.text.numbers import number, percent, significant, three_digits

TOP = 'title = "Mine"\ndataset = "bands"\n'
STEP = '[[step]]\ntitle = "One"\ntext = "J is {j}."\n'


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (r"formula = '\frac{a}'", "cannot be read as LaTeX"),
        (r"formula = '\frac{a}{b'", "do not pair up"),
        (r"formula = ['a', '\fraq{a}{b}']", r"cannot hold “\fraq”"),
        (r"formula = '\text{类间}'", "cannot hold “类间”"),
        (r'formula = "\frac{a}{b}"', "single quotes"),
        ('number = "jay"', "“jay” is not known"),
        ('play = "dance"', "table of settings"),
        ("play = { sx = 99 }", "must be a number"),
        ("seconds = true", "from 0 to 30"),
        ('rows = { comparison = ["lda"] }', "“lda” is not known"),
        ('show = ["frame"]', "“frame” is not known"),
    ],
)
def test_a_fault_names_its_step_and_key(line, reason):
    with pytest.raises(DataError) as error:
        read(TOP + STEP + STEP + line, "mine")
    assert f"step 2, key “{line.split()[0]}" in str(error.value) and reason in str(error.value)


@pytest.mark.parametrize("name", lessons.names())
def test_the_built_in_lessons_formulas_can_be_typeset(name):
    steps = lessons.lesson_at(LessonPlace(name)).steps
    assert all(typeset(line).width > 0 for step in steps for line in step.formula)


def test_a_step_that_keeps_the_scene_starts_where_the_experiments_ended():
    text = TOP + STEP + "play = [{ sx = 1 }, { whiten = 1 }]\n" + STEP + "keep = true\n"
    state = lessons.state_at(LessonPlace("mine", 0, text))
    for _ in range(3):
        state = lessons.moved(state, 1)
    assert state == lessons.state_at(LessonPlace("mine", 1, text)) and state.whiten == 1
    back = lessons.moved(state, -1)
    assert (back.lesson.step, back.lesson.played, back.whiten) == (0, 2, 1)


@pytest.mark.parametrize("brief", [False, True])
def test_a_total_is_the_sum_of_its_parts_as_written(brief):
    for angle in range(0, 180, 9):
        scene = derive(lessons.open_lesson("how-many").updated(angle=angle))
        with three_digits(brief):
            between, within, total = (float(shown(name, scene, SUMMED)) for name in SUMMED)
        assert between + within == pytest.approx(total, abs=1e-9)


def test_three_digits():
    with three_digits():
        values = (5.516, 0.27761, 0.0004, 99.96, 15783.2, 0)
        assert [number(value) for value in values] == ["5.52", "0.278", "0.0004", "100", "15783", "0.00"]
        assert significant(0.012345) == "0.0123"
        assert [percent(share, 2) for share in (0.88223, 0.9997, 1)] == ["88.2 %", "99.97 %", "100 %"]
    assert number(5.516) == "5.5160"


def test_an_axis_is_checked_against_the_rest_of_its_scene():
    lifted = 'title = "Mine"\ndataset = "rings"\nset = { transform = "squares" }\n' + STEP
    assert read(lifted + 'play = { y_axis = "F5" }', "mine").steps[0].plays == ({"y_axis": "F5"},)
    with pytest.raises(DataError, match=r"set\.y_axis.*no axis F6"):
        read(lifted + 'set = { y_axis = "F6" }', "mine")
