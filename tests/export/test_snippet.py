from dataclasses import replace
from inspect import signature

import numpy as np
import pytest

import ldaviz
from ldaviz.core.fit.method import Regularization, Subset
from ldaviz.data.built_in.catalog import CATALOG
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.tables import Choices, Format, Role, assign_roles, open_table, read_pasted
from ldaviz.export import workspace
from ldaviz.export.snippet import as_python
from ldaviz.model.changes import drawing
from ldaviz.model.changes.edits import start, with_rows_left_out, with_values
from ldaviz.model.derive.snapshot import analysis_of, derive, source_of
from ldaviz.text.i18n import set_language
from ldaviz.text.notices import DataError

METHOD = {
    "standardize": True,
    "regularization": Regularization("shrinkage", 0.1 + 0.2),
    "pca_components": 2,
    "classifier": "qda",
    "priors": (0.1, 0.2, 0.7),
}


def checked(state, path=None, run_in="en"):
    """The code, once it has given the figures of the state."""
    wanted, code, names = analysis_of(state), as_python(state, source_of(state), path), {}
    set_language(run_in)
    exec(code, names)
    result = names["result"]
    assert result.n_samples == wanted.n_samples
    np.testing.assert_array_equal(result.dataset.rows.group_codes, wanted.dataset.rows.group_codes)
    np.testing.assert_allclose(result.lda.directions, wanted.lda.directions, atol=1e-9)
    np.testing.assert_allclose(result.pca.eigenvalues, wanted.pca.eigenvalues)
    found, expected = (np.sort(each.posteriors(wanted.dataset.X)) for each in (result, wanted))
    np.testing.assert_allclose(found[:, -2:], expected[:, -2:], atol=1e-9)
    return code


def table_text(separator=","):
    rng = np.random.default_rng(0)
    lines = [["id", "a", "it's b", "长度", "d", "batch", "kind"]]
    for i in range(30):
        numbers = [f"{x:.3f}" for x in rng.normal(i % 3, 1, 4)]
        lines.append([str(i + 1), *numbers, "pq"[i % 2], ("甲", "b\\", "=c")[i % 3]])
    lines[5][1] = ""
    return "\n".join(separator.join(line) for line in lines) + "\n"


def test_plain_settings_give_plain_code():
    assert "data = ldaviz.load('iris')\nresult = ldaviz.analyze(data)\n" in checked(start("iris"))


@pytest.mark.parametrize("features", [2, 9])
def test_the_number_of_features_to_generate_is_not_taken_for_a_column(features):
    checked(with_values(start("blobs"), {"features": features}))


def test_no_other_parameter_shares_its_name_with_an_option_of_load():
    keys = {(name, each.key) for name, entry in CATALOG.items() for each in entry.parameters}
    assert [each for each in keys if each[1] in signature(ldaviz.load).parameters] == [("blobs", "features")]
    assert ldaviz.load("blobs", features=[2]).features == ("x2",)


@pytest.mark.parametrize(("copied_in", "run_in"), [("en", "en"), ("zh", "en"), ("en", "zh")])
def test_built_in_data_with_every_setting(copied_in, run_in):
    set_language(copied_in)
    state = start("iris").updated(hidden_features=frozenset({1}), hidden_classes=frozenset({0}), **METHOD)
    assert len(checked(state, run_in=run_in).splitlines()) < 20


def test_selected_features_get_no_flattering_accuracy():
    assert "accuracy" in checked(start("iris"))
    assert "subset='best:2'" in checked(start("iris").updated(subset=Subset("best", 2), transform="log"))
    checked(with_rows_left_out(start("iris"), np.array([3, 70])))


def test_a_generator_gets_the_parameters_that_were_changed():
    state = start("bands", {"sep": 2.5, "seed": 0}).updated(priors="equal")
    assert "('bands', sep=2.5, seed=0)" in checked(state)


def test_a_table_with_its_overrides(tmp_path):
    path = tmp_path / "it's.csv"
    path.write_text(table_text(";").replace(".", ","), "gbk")
    dataset = open_table(path, Format(encoding="gbk"), Choices("7", drop=("5",), drop_classes=("=c",)))
    code = checked(replace(start(dataset), hidden_features=frozenset({0})))
    assert "drop=['d']" in code and "without(features=[0])  # 'a'" in code


def test_a_table_with_roles_from_the_columns_view(tmp_path):
    (path := tmp_path / "t.csv").write_text(table_text(), "utf-8")
    reading = open_table(path).origin.with_roles({0: Role.FEATURE, 4: Role.ID, 5: Role.LABEL})
    assert "features=['id', 'a'" in checked(start(reading.dataset()))


def test_pasted_data_is_written_out():
    dataset = assign_roles(read_pasted(table_text("\t")), Choices("kind")).dataset()
    assert "X = [" in checked(start(dataset).updated(**METHOD))


def test_a_drawing_with_an_empty_class():
    state = drawing.with_new_class(derive(start("two-clusters")))
    code = checked(state.updated(priors=(0.1, 0.5, 0.4)))
    assert max(map(len, code.splitlines())) <= 100


def test_names_cannot_break_out_of_the_code():
    names = ("a\nraise SystemExit", "'''\r\0\udc80")
    rows = Rows.numbered(np.random.default_rng(0).normal(size=(8, 2)), np.arange(8) % 2)
    assert checked(start(Dataset("", rows, names, names))).encode()


def test_large_data_needs_a_workspace_that_is_up_to_date(tmp_path):
    path = tmp_path / "work.ldaviz"
    state = replace(start(source_of(start("blobs", {"per_class": 1000}))), hidden_features=frozenset({0}))
    for missing in (None, path):
        with pytest.raises(DataError, match="Save a workspace first"):
            checked(state, missing)
    workspace.save(state, path)
    assert "without" not in checked(state, path)
    assert "without(features=[1])" in checked(replace(state, hidden_features=frozenset({0, 2})), path)
    moved = replace(state.source, rows=replace(state.source.rows, X=state.source.X + 1))
    for changed in ({"hidden_features": frozenset()}, {"source": moved}):
        with pytest.raises(DataError, match="Save a workspace first"):
            checked(replace(state, **changed), path)


def test_stored_rows_that_the_generator_no_longer_gives(tmp_path):
    state, path = start("bands"), tmp_path / "work.ldaviz"
    state = replace(state, source=replace(state.source, stored=source_of(start("bands", {"seed": 9}))))
    workspace.save(state, path)
    assert "work.ldaviz" in checked(state, path)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("1.", "7."),
        lambda text: text.rsplit("\n", 2)[0],
        lambda text: text.replace("甲", "乙"),
        lambda text: text.replace("kind", "sort"),
        lambda text: text.replace("id,a,it's b,长度,d", "id,v,w,x,y"),
        lambda text: "",
        None,
    ],
    ids=["values", "rows", "classes", "label", "features", "emptied", "deleted"],
)
def test_a_table_that_changed_since_it_was_opened_is_not_read(tmp_path, change):
    (path := tmp_path / "t.csv").write_text(table_text(), "utf-8")
    state = start(open_table(path, choices=Choices("kind")))
    assert "t.csv" in checked(state)
    if change:
        path.write_text(change(table_text()), "utf-8")
    else:
        path.unlink()
    assert "t.csv" not in checked(state)


@pytest.mark.parametrize(
    ("choices", "says"),
    [
        (Choices(), "group='subject'"),
        (Choices(group="none", keep_codes=True), "keep_codes=True"),
        (Choices(group="batch", drop=("is_test",)), "split='none'"),
    ],
)
def test_groups_the_split_and_codes_follow(choices, says, tmp_path):
    header, *lines = table_text().splitlines()
    lines = [f"{line},{i % 7},{i % 5 == 0},{-999 if i == 8 else i * i % 11}" for i, line in enumerate(lines)]
    (path := tmp_path / "t.csv").write_text("\n".join([f"{header},subject,is_test,e", *lines]), "utf-8")
    state = start(open_table(path, Format(), choices))
    assert says in checked(state)
    path.unlink()
    workspace.save(state, saved := tmp_path / "t.ldaviz")
    assert "t.ldaviz" in checked(workspace.load(saved), saved)
    assert ("groups=groups" in checked(state)) == (choices.group != "none")


def test_shuffled_labels_are_named_and_the_real_ones_used():
    state = start("iris")
    note, code = as_python(state.updated(shuffled=1.0), source_of(state)).split("\n", 1)
    assert note.startswith("# The labels are shuffled") and code == checked(state)
