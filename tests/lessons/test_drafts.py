import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ldaviz import lessons, sources
from ldaviz.export import workspace
from ldaviz.lessons import drafts
from ldaviz.lessons.live_values import VALUES
from ldaviz.lessons.scenes import LIST_KEYS
from ldaviz.lessons.table_files import write_toml
from ldaviz.lessons.value_titles import VALUE_TITLES
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import BuiltIn, Frozen, LessonPlace, Plane
from ldaviz.text import i18n
from ldaviz.text.notices import DataError
from tests.export.test_roundtrip import EDITS, assert_same_picture
from tests.export.test_workspace import packed, slots, unpacked

TOP = 'title = "Mine"\n'


def fuzz(count):
    return settings(
        max_examples=count,
        deadline=None,
        database=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )


@pytest.fixture
def table(tmp_path):
    rng, y = np.random.default_rng(1), np.arange(45) % 3
    X = rng.normal(size=(45, 4)) + y[:, None] * [1, -2, 0.5, 0]
    rows = (f"{','.join(f'{x:.3f}' for x in row)},{'uv'[i % 2]},{'abc'[y[i]]}\n" for i, row in enumerate(X))
    (path := tmp_path / "data" / "t.csv").parent.mkdir()
    path.write_text("w,x,y,z,site,class\n" + "".join(rows))
    return path


def added(state, place=None):
    return drafts.with_step(derive(replace(state, lesson=place)), [], {})


def scenes_of(place):
    """The state after every click."""
    states = [lessons.state_at(replace(place, step=0, played=0))]
    while (state := lessons.moved(states[-1], 1)) and state.lesson.name == place.name:
        states.append(state)
    return states


def mirrored(draw, snapshot):
    return replace(snapshot.state, orientation=Frozen(-snapshot.orientation.array))


def leave_out(draw, snapshot):
    return edits.with_rows_left_out(snapshot.state, snapshot.dataset.rows.numbers[:2])


def in_space(draw, snapshot):
    return replace(snapshot.state, plane=Plane("space"))


@fuzz(40)
@given(data=st.data())
def test_steps_and_experiments_show_what_was_on_screen(table, tmp_path, data):
    starts = [sources.open_source(table), drawing.empty_canvas(), *map(edits.start, ("blobs", "iris"))]
    shown, place, wanted = derive(starts[data.draw(st.integers(0, 3))]), None, []
    for _ in range(3):
        for edit in data.draw(
            st.lists(st.sampled_from([*EDITS, *[mirrored, leave_out, in_space] * 2]), max_size=4)
        ):
            state = edit(data.draw, shown)
            shown = derive(
                state if edit is mirrored else replace(state, orientation=shown.orientation), shown
            )
        rows = None if isinstance(shown.state.source, BuiltIn) else shown.state.new_rows
        shown = derive(replace(shown.state, lesson=place, new_rows=rows), shown)
        try:
            place = drafts.with_experiment(shown, []) if place else drafts.with_step(shown, [], {})
        except DataError:  # other points, or no change
            place = drafts.with_step(shown, [], {})
        wanted.append(shown)
        assert not lessons.has_strayed(replace(shown.state, lesson=place))
    workspace.save(lessons.state_at(place), tmp_path / "l.ldaviz")
    for state, snapshot in zip(scenes_of(workspace.load(tmp_path / "l.ldaviz").lesson), wanted, strict=True):
        assert_same_picture(derive(state), snapshot)
        assert_same_picture(derive(lessons.state_at(state.lesson)), snapshot)  # as PageUp comes to it
        assert state.selection == snapshot.state.selection


@pytest.mark.parametrize("name", lessons.names())
def test_a_copy_keeps_its_scenes_when_its_steps_change_places(name):
    def entries(place):
        steps = lessons.lesson_at(place).steps
        return [
            (steps[k].text.versions, steps[k].dataset, steps[k].settings) for k in drafts.first_steps(place)
        ]

    first, *rest = entries(LessonPlace(name))
    assert entries(drafts.moved_to(drafts.copy_of(LessonPlace(name)), len(rest))) == [*rest, first]
    assert entries(drafts.without_step(drafts.copy_of(LessonPlace(name)))) == rest


def test_words_in_a_second_language_join_the_first():
    i18n.set_language("zh")
    assert drafts.with_words("One", " 一 ") == {"en": "One", "zh": "一"}
    assert drafts.with_words("One", " ") is None


def test_the_listed_values_exist():
    assert {name for titles in VALUE_TITLES.values() for name in titles} <= VALUES.keys()


def test_a_shared_table_is_stored_once_and_one_that_no_step_uses_not_at_all(table, tmp_path):
    state = sources.open_source(table)
    place = added(replace(state, angle=40.0), added(state))
    place = drafts.without_step(added(sources.open_source(table), place))
    workspace.save(lessons.state_at(place), path := tmp_path / "l.ldaviz")
    assert [name for name in zipfile.ZipFile(path).namelist() if name.endswith(".X.npy")] == [
        "source.rows.X.npy"
    ]
    opened = sources.open_source(path, step=1)
    assert opened.angle == 0 and len(added(opened, opened.lesson).tables) == 1


def test_toml_names_a_table_by_its_path_and_brings_other_data_along(table, tmp_path):
    by_site = sources.open_source(table, choices=sources.tables.Choices("site"))
    points = drawing.painted(derive(drawing.empty_canvas()), 0, np.array([[1.0, 2.0], [3.0, 1.0]]))
    place = added(points, added(by_site, added(sources.open_source(table))))
    (folder := tmp_path / "lessons").mkdir()
    for _ in range(2):
        (copy,) = write_toml(place, folder / "mine.toml")
    assert {*folder.iterdir()} == {copy, folder / "mine.toml"}
    opened = lessons.open_lesson(folder / "mine.toml").lesson
    assert [(each.name, each.label) for each in opened.tables] == [
        ("../data/t.csv", ""),
        ("../data/t.csv", "site"),
        (copy.name, ""),
    ]
    for found, wanted in zip(scenes_of(opened), scenes_of(place), strict=True):
        assert_same_picture(derive(found), derive(wanted))
    table.write_text(table.read_text().replace("0.", "7."))
    assert len(write_toml(place, folder / "mine.toml")) == 3


@pytest.mark.parametrize(
    ("lines", "key", "reason"),
    [
        ('dataset = "gone.csv"', "dataset", "gone.csv” is missing"),
        ('dataset = "folder.csv"', "dataset", "is missing"),
        ('dataset = "empty.csv"', "dataset", "empty"),
        ('dataset = "mine.toml"', "dataset", "must end in"),
        ('dataset = "/data/t.csv"', "dataset", "relative to the lesson"),
        ("dataset = 'C:\\data\\t.csv'", "dataset", "relative to the lesson"),
        ('dataset = "data/t.csv"\nlabel = "kind"', "dataset", "kind"),
        ('set.drop_features = ["v"]', "set.drop_features", "no “v” among"),
        ("set.drop_classes = [1, 2, 3]", "set.drop_classes", "must stay"),
        ("set.selected = [46]", "set.selected", "does not suit"),
        ("set.priors = [1, 1]", "set.priors", "does not suit"),
        ("play.zoom = [1, 1, 0, 2]", "play.zoom", "four numbers"),
    ],
)
def test_a_fault_of_a_table_names_the_step_and_the_cause(table, tmp_path, lines, key, reason):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "empty.csv").touch()
    (path := tmp_path / "mine.toml").write_text(f'{TOP}dataset = "data/t.csv"\n[[step]]\n[[step]]\n{lines}')
    with pytest.raises(DataError) as caught:
        lessons.open_lesson(path)
    assert str(caught.value).startswith(f"“mine.toml”, step 2, key “{key}”") and reason in str(caught.value)


def test_a_missing_table_of_the_whole_lesson_names_the_first_step_on_it(tmp_path):
    steps = '[[step]]\ndataset = "iris"\nanswer = "So."\n[[step]]'
    (path := tmp_path / "mine.toml").write_text(f'{TOP}dataset = "gone.csv"\n{steps}')
    with pytest.raises(DataError, match=r"step 3.*gone\.csv” is missing"):
        lessons.open_lesson(path)


def test_a_lesson_in_a_workspace_reads_no_file(table, monkeypatch):
    monkeypatch.chdir(table.parent)
    place = LessonPlace("mine", 0, f'{TOP}dataset = "iris"\n[[step]]\n[[step]]\ndataset = "t.csv"')
    assert "step 2" in lessons.fault_at(place) and "“t.csv” is missing" in lessons.fault_at(place)


NUMBERS = st.integers(-2, 6) | st.integers() | st.floats() | st.floats(-2, 2)
LISTS = st.recursive(
    NUMBERS | st.booleans() | st.sampled_from(["w", "a", "F3", "space", "best:2", "squares"]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=8,
)
PLANES = st.lists(st.lists(NUMBERS, min_size=4, max_size=4), min_size=2, max_size=2)
KEYS = st.sampled_from([*LIST_KEYS, "priors", "plane", "x_axis", "x_feature", "subset", "transform"])
SCENES = st.dictionaries(KEYS, LISTS | st.lists(st.integers(-4, 4), max_size=4) | PLANES, max_size=2)


@fuzz(80)
@given(scene=SCENES, play=SCENES)
def test_any_scene_is_shown_or_refused_when_it_is_read(table, tmp_path, scene, play):
    document = {"title": "t", "dataset": "data/t.csv", "step": [{"set": scene, "play": play}]}
    (path := tmp_path / "mine.toml").write_text(drafts.as_text(document))
    try:
        place = lessons.open_lesson(path).lesson
    except DataError as error:
        assert "step 1" in str(error)
        return
    for state in scenes_of(place):
        assert np.isfinite(derive(state).projection.points).all()


@fuzz(40)
@given(data=st.data())
def test_any_lesson_in_a_workspace_is_shown_or_refused(table, tmp_path, data):
    state, path = sources.open_source(table), tmp_path / "l.ldaviz"
    place = added(sources.open_source(table), added(replace(state, new_rows=state.source.rows)))
    members = unpacked(lessons.state_at(place), path)
    places = list(slots(members["workspace.json"]["state"]["lesson"]))
    node, key = places[data.draw(st.integers(0, len(places) - 1))]
    names = st.sampled_from([*members, "source", "source.rows", "lesson.tables.0.dataset", "t.csv", "iris"])
    node[key] = data.draw(st.none() | names | st.fixed_dictionaries({"same_as": names | LISTS}) | LISTS)
    try:
        opened = workspace.load(packed(members, path))
    except DataError:
        return
    if opened.lesson is not None and lessons.fault_at(opened.lesson) is None:
        assert all(len(derive(state).dataset.rows) for state in scenes_of(opened.lesson))
