import ast
import runpy
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

import ldaviz
from ldaviz.cli import main
from ldaviz.export.homework import numpy_script, write_script

IRIS = ldaviz.load("iris")
RANDOM = np.random.default_rng(0)


def check(result, path, signed=True):
    write_script(result, path)
    found = runpy.run_path(str(path))
    assert found["eigenvalues"][: len(result.lda.eigenvalues)] == approx(result.lda.eigenvalues, rel=1e-6)
    scores, k = result.transform(result.given.X), int(np.count_nonzero(result.lda.cumulative < 0.95)) + 1
    same = np.asarray if signed else np.abs
    assert same(found["Y"]) == approx(same(scores[:, :k]), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("name", ["iris-uci", "bands", "breast-cancer", "digits"])
def test_the_script_repeats_built_in_data(name, tmp_path):
    check(ldaviz.analyze(name), tmp_path / "h.py")


@pytest.mark.parametrize(
    "settings",
    [
        {"standardize": True, "regularization": "ridge:30"},
        {"regularization": "shrinkage:0.4"},
        {"transform": "log", "subset": "best:3"},
        {"transform": "size"},
        {"standardize": True, "pca_components": 3},
    ],
    ids=str,
)
def test_the_script_follows_the_settings(settings, tmp_path):
    check(ldaviz.analyze("wine", **settings), tmp_path / "h.py", signed="pca_components" not in settings)


@pytest.mark.parametrize(
    ("X", "settings"),
    [
        (IRIS.X, {"transform": "squares"}),
        (IRIS.X * [1e-9, 1, 1e9, 1], {}),
        (np.column_stack([IRIS.X, np.full(150, 0.1), IRIS.X[:, 0] - IRIS.X[:, 1]]), {"standardize": True}),
        (np.column_stack([IRIS.X, 0.1 * (IRIS.y == 1)]), {}),
        (RANDOM.normal(size=(150, 200)), {}),
        (RANDOM.normal(size=(150, 200)), {"regularization": "none"}),
        (IRIS.X[:, :1], {}),
    ],
)
def test_the_script_meets_hard_inputs(X, settings, tmp_path):
    check(ldaviz.analyze(X, IRIS.y, **settings), tmp_path / "h.py")


def test_a_users_table_gives_a_script_that_needs_only_numpy(tmp_path, capsys):
    names = ["花", "it's #1", "c\\"]
    lines = [f"{a};{b};{names[c]}".replace(".", ",") for (a, b), c in zip(IRIS.X[:, :2], IRIS.y, strict=True)]
    table, script = tmp_path / "t.csv", tmp_path / "h.py"
    table.write_text("\n".join(['"two\nlines";wide;kind', *lines, "5;;花"]), encoding="utf-8")
    assert (
        main(["report", str(table), "--numpy", str(script), "--set", "classifier=qda", "--lang", "zh"]) == 0
    )
    assert "QDA" in capsys.readouterr().err
    expected = ldaviz.analyze(table).lda.eigenvalues
    table.unlink()
    tree = ast.parse(script.read_bytes())
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == ["import numpy as np"]
    output = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout
    assert ast.literal_eval(output.split("Eigenvalues:")[1].splitlines()[0].strip()) == approx(expected)


def test_the_script_says_what_it_does_not_do():
    assert "does not" not in numpy_script(ldaviz.analyze(IRIS))
    script = numpy_script(ldaviz.analyze(IRIS, subset="forward", groups=np.arange(150) // 10))
    assert "does not choose the features" in script and "no use for the groups" in script
    with pytest.raises(ldaviz.DataError, match="2,000 features"):
        numpy_script(ldaviz.analyze(RANDOM.normal(size=(6, 2001)), [0, 1] * 3))


def test_a_script_that_was_worked_on_is_not_replaced(tmp_path):
    path, result = tmp_path / "h.py", ldaviz.analyze(IRIS)
    write_script(result, path)
    write_script(result, path)
    path.write_bytes(edited := path.read_bytes().replace(b"0.95", b"0.99"))
    with pytest.raises(ldaviz.DataError, match="has been changed"):
        write_script(result, path)
    assert path.read_bytes() == edited
