"""pyqtgraph must draw with PySide6, whatever else the caller's program has loaded."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pyqtgraph
from packaging.requirements import Requirement

import ldaviz


def output_of(code, **variables):
    command = [sys.executable, "-c", f"import os, sys, types, ldaviz\n{code}"]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | variables
    ).stdout


def test_an_imported_pyqt_is_not_used_and_the_caller_s_variable_is_kept():
    code = """
sys.modules["PyQt6"] = types.ModuleType("PyQt6")
import ldaviz.gui.plots
print(sys.modules["pyqtgraph"].Qt.QT_LIB, repr(os.environ.get("PYQTGRAPH_QT_LIB")))"""
    assert output_of(code).split() == ["PySide6", "None"]
    assert output_of(code, PYQTGRAPH_QT_LIB="PyQt6").split() == ["PySide6", "'PyQt6'"]


def test_a_pyqtgraph_that_is_bound_to_pyqt_is_refused_by_name():
    code = """
sys.modules["pyqtgraph.Qt"] = types.SimpleNamespace(QT_LIB="PyQt6")
try:
    ldaviz.create_window()
except ldaviz.DataError as error:
    print(error)"""
    assert "already uses PyQt6" in output_of(code)


def test_only_the_pyqtgraph_whose_internals_are_tested_is_allowed():
    project = tomllib.loads((Path(ldaviz.__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    allowed = next(Requirement(line) for line in project["dependencies"] if line.startswith("pyqtgraph"))
    major, minor = map(int, pyqtgraph.__version__.split(".")[:2])
    assert pyqtgraph.__version__ in allowed.specifier and f"{major}.{minor + 1}" not in allowed.specifier
