"""Each declared setting, walked through all that follows from its declaration."""

import html
import json
from dataclasses import fields

import pytest

import ldaviz
from ldaviz import cli, lessons, sources
from ldaviz.core.fit.method import Method
from ldaviz.core.support.declaration import declared
from ldaviz.export import workspace
from ldaviz.export.report.html import write_html
from ldaviz.export.snippet import as_python
from ldaviz.model.changes.edits import start
from ldaviz.model.changes.settings import settings_of, with_settings
from ldaviz.model.derive.snapshot import analysis_of, source_of
from ldaviz.model.state import CONTROLLED, SETTINGS

PARSED = {
    "subset": "best:2",
    "regularization": "shrinkage:0.2",
}  # a value of each setting that has a syntax of its own


def other_value(setting):
    if setting.kind == "flag":
        return not setting.default
    if setting.kind == "choice":
        return PARSED.get(setting.key) or next(word for word in setting.options if word != setting.default)
    if setting.kind == "float":
        return setting.low + 0.625 * (setting.high - setting.low)
    return next(number for number in (setting.low + 1, setting.low) if number != setting.default)


def changed(key):
    """A value that is not the default, and iris with that value."""
    value = other_value(SETTINGS[key])
    state = with_settings(start("iris"), {key: str(value)})  # as text, as `--set` gives it
    assert state.settings == start("iris").settings | {key: value} and state != start("iris")
    return value, state


def test_every_field_of_the_method_is_a_setting_with_a_label_and_a_tip():
    assert list(declared(Method)) == [field.name for field in fields(Method)]
    assert all(each.label and each.tip for each in (*declared(Method).values(), *CONTROLLED.values()))


@pytest.mark.parametrize("key", SETTINGS)
def test_lessons_and_workspaces_take_it(key, tmp_path):
    value, state = changed(key)
    assert settings_of(state) == {key: value}

    step = f'[[step]]\ntitle = "a"\ntext = "b"\nset = {{ {key} = {json.dumps(value)} }}\n'
    (lesson := tmp_path / "mine.toml").write_text(f'title = "t"\ndataset = "iris"\n{step}')
    assert lessons.open_lesson(lesson, 1).settings == state.settings

    workspace.save(state, path := tmp_path / "work.ldaviz")
    assert workspace.load(path) == state

    with pytest.raises(ldaviz.DataError, match=f"(?i){key}"):
        sources.open_source("iris", settings={key: "?"})


@pytest.mark.parametrize("key", declared(Method))
def test_the_api_the_snippet_and_the_reports_follow_the_fit(key, tmp_path, capsys):
    value, state = changed(key)
    assert ldaviz.analyze("iris", **{key: value}).method == analysis_of(state).method == state.method

    exec(as_python(state, source_of(state)), names := {})
    assert names["result"].method == state.method

    def report(*arguments):
        capsys.readouterr()
        assert cli.main(["report", "iris", *arguments]) == 0
        return capsys.readouterr().out

    method = json.loads(report("--json", "--set", f"{key}={value}"))["method"]
    assert method[key] == value or key == "priors"  # which are given as the numbers used
    assert report("--set", f"{key}={value}").split("\n\n")[:2] != report().split("\n\n")[:2]

    write_html(state, analysis_of(state), [], tmp_path / "r.html")
    row = (tmp_path / "r.html").read_text("utf-8").rpartition(f">{state.method.described()[key][0]}<")[2]
    assert f">{html.escape(state.method.described()[key][1])}<" in row.partition("</tr>")[0]
