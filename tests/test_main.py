import shutil
import subprocess
import sys

import pytest

import main


@pytest.fixture
def launch(tmp_path):
    """Runs a copy of main.py beside a stand-in for the command line."""

    def launch(cli, *arguments):
        shutil.copy(main.__file__, tmp_path)
        (tmp_path / "ldaviz").mkdir()
        (tmp_path / "ldaviz/__init__.py").touch()
        (tmp_path / "ldaviz/cli.py").write_text(cli)
        command = [sys.executable, "-S", tmp_path / "main.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    return launch


def test_arguments_and_exit_status_pass_through(launch):
    done = launch("import sys\ndef main():\n print(sys.argv)\n return 7", "report", "my table.csv")
    assert (done.returncode, done.stdout.strip()) == (7, "['ldaviz', 'report', 'my table.csv']")


def test_a_missing_package_is_named_with_the_command_that_installs_it(launch):
    done = launch("def main():\n import numpy.linalg", "iris")
    assert done.returncode == 2
    assert "package numpy," in done.stderr
    assert done.stderr.endswith(" --setup iris\n")
    assert "Traceback" not in done.stderr


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("first")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/python").touch()
    monkeypatch.setattr(main, "ROOT", tmp_path)
    monkeypatch.setattr(main, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(main, "VENV_PYTHON", tmp_path / ".venv/python")
    return tmp_path


def test_packages_are_installed_again_only_when_the_needs_change(checkout, monkeypatch):
    installed = []
    monkeypatch.setattr(main, "run", lambda command: installed.append(command[-1]))
    for requirement in (".", ".", ".[test]", ".[test]"):
        main.install_packages(requirement)
    (checkout / "pyproject.toml").write_text("second")
    main.install_packages(".")
    assert installed == [".", ".[test]", "."]


def test_a_failed_install_is_reported_and_not_remembered(checkout, monkeypatch, capsys):
    def fail(command):
        raise subprocess.CalledProcessError(1, command)

    monkeypatch.setattr(main, "run", fail)
    assert main.main(["--setup"]) == 2
    assert "-m pip" in capsys.readouterr().err
    assert list(main.VENV.iterdir()) == [main.VENV_PYTHON]


@pytest.mark.parametrize(
    ("on_windows", "typed"),
    [
        (True, r'py C:\数据\main.py "my table.csv" "R&D.csv" ".[test]"'),
        (False, r"py 'C:\数据\main.py' 'my table.csv' 'R&D.csv' '.[test]'"),
    ],
)
def test_a_command_is_quoted_for_the_system_s_shell(monkeypatch, on_windows, typed):
    monkeypatch.setattr(main, "ON_WINDOWS", on_windows)
    assert main.as_typed(["py", r"C:\数据\main.py", "my table.csv", "R&D.csv", ".[test]"]) == typed
