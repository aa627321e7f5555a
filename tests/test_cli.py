import contextlib
import csv
import errno
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ldaviz import cli
from ldaviz.text.i18n import language

TABLE = "id,x,y,z,kind\n" + "".join(
    f"{i + 1},{i * 7 % 11 + i % 3 * 20}.5,{i * 5 % 13}.25,{i * i % 7}.1,{'abc'[i % 3]}\n" for i in range(30)
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(TABLE)

    def command(line):
        try:
            status = cli.main(shlex.split(line))
        except SystemExit as ending:
            status = ending.code
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def report(run):
    return lambda line: json.loads(run(f"report {line} --json")[1])


def test_the_report_has_the_reference_figures(run, report):
    data = report("bands")
    assert data["angle_degrees"] == pytest.approx(89.5, abs=0.05)
    assert data["lda"]["eigenvalues"][0] == pytest.approx(5.5160, abs=5e-5)
    assert [round(data["nearest_neighbor"][key], 3) for key in ("all_features", "pc1", "ld1")] == [
        0.83,
        0.333,
        0.857,
    ]
    status, out, err = run("report iris-uci")
    assert (status, err) == (0, "") and "32.272" in out


@pytest.mark.parametrize(
    ("options", "features", "rows"),
    [
        ("t.csv", ["x", "y", "z"], 30),
        ("t.csv --label 5 --features x,3", ["x", "y"], 30),
        ("t.csv --drop x --drop z --drop-class c", ["y"], 20),
        (
            "iris --features 1,2,3 --drop 'sepal width' --drop-class setosa",
            ["sepal length", "petal length"],
            100,
        ),
        ("bands --set per_class=7 --set seed=1", ["x", "y"], 21),
    ],
)
def test_options_choose_the_data(report, options, features, rows):
    data = report(options)
    assert (data["features"], data["n_samples"]) == (features, rows)


def test_options_choose_the_method(report):
    data = report("wine --standardize --regularization shrinkage:0.2")
    assert data["method"]["regularization"] == "shrinkage:0.2"
    assert sum(data["pca"]["eigenvalues"]) == pytest.approx(13, rel=0.01)


def test_predict_with_scores(run):
    Path("new.csv").write_text("z,y,x\n1.1,4.25,45.5\n2.1,3.25,5.5\n")
    assert run("report t.csv --predict new.csv --scores s.csv")[0] == 0
    rows = list(csv.DictReader(Path("s.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 32 and [row["predicted"] for row in rows if row["set"] == "new"] == ["c", "a"]
    assert run("report t.csv --predict new.csv --scores new.csv")[0] == 2


def test_everything_listed_can_be_reported(run, report):
    listed = json.loads(run("list --json")[1])
    assert {"bands", "iris"} <= set(listed["datasets"]) and listed["lessons"]
    assert all(name in run("list")[1] for names in listed.values() for name in names)
    assert report(f"{listed['lessons'][0]} --step 2")["n_samples"] > 0


@pytest.mark.parametrize("line", ["--lang zh list", "list --lang=zh", "report --lang zh iris --json"])
def test_lang_goes_anywhere(run, line):
    assert run(line)[0] == 0 and language() == "zh"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("report", "SOURCE"),
        ("report ''", "empty"),
        ("''", "empty"),
        ("report irs", "ldaviz list"),
        ("report gone.csv", "no such file"),
        ("report bands --set sep", "KEY=VALUE"),
        ("report bands --set sep=nan", "sep"),
        ("report iris --set sep=1", "no setting"),
        ("report iris --step 2", "lesson"),
        ("report iris --label 2", "Only a table"),
        ("report iris --drop 1,2,3,4", "one feature"),
        ("report iris --drop-class setosa,virginica", "two classes"),
        ("report iris --lang fr", "fr"),
        ("report t.csv --label colour", "colour"),
        ("report t.csv --features ,", "empty"),
        ("report t.csv --regularization ridge:-1", "ridge"),
        ("report t.csv --scores ''", "empty"),
        ("report t.csv --scores t.csv", "came from"),
        ("report t.csv --scores nowhere/s.csv", "cannot be written"),
        ("report iris --predict t.csv", "missing"),
        ("render iris -o f.jpg", ".png"),
        ("render iris -o f.png --size big", "1280x800"),
        ("render iris -o f.svg --window", "PNG"),
        ("render iris -o f.png --animation sweep", "GIF"),
        ("render iris -o f.html --dark", "HTML"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "") and cause in err and len(err.splitlines()) == 1
    assert list(Path().iterdir()) == [Path("t.csv")] and Path("t.csv").read_text() == TABLE


def test_report_list_and_analyze_never_import_qt():
    code = """import sys, ldaviz, ldaviz.cli
for line in (["list"], ["report", "iris"], ["report", "best-angle", "--json"]):
    assert ldaviz.cli.main(line) == 0
ldaviz.analyze("iris").notices
sys.exit(any(name.startswith(("PySide6", "pyqtgraph", "ldaviz.gui")) for name in sys.modules))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_names_the_cure():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    main = Path(__file__).parent.parent / "main.py"
    done = subprocess.run([sys.executable, main], env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 2 and "no display" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["sepal length", "花萼长度"])
def test_in_chinese_a_built_in_feature_answers_to_both_its_names(capsys, name):
    assert cli.main(["report", "iris", "--drop", name, "--json", "--lang", "zh"]) == 0
    assert json.loads(capsys.readouterr().out)["features"] == ["花萼宽度", "花瓣长度", "花瓣宽度"]


def test_a_closed_pipe_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, Path(__file__).parent.parent / "main.py", "list"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("code", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_closed_pipe_on_windows_is_told_from_a_full_disk(tmp_path, monkeypatch, code, status):
    def fail(text):
        raise OSError(code, os.strerror(code))

    with (tmp_path / "output").open("w") as output, contextlib.redirect_stdout(output):
        monkeypatch.setattr(output, "write", fail)
        assert cli.main(["list"]) == status
