import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction, QGuiApplication

from ldaviz.gui.widgets import tables


@pytest.fixture
def copied(app, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    frame = pd.DataFrame(
        {"a": [1.0, 2.5, 4, 7], "0.5": [2, 1.5, 5, 3], "kind": ["=1+1", "=1+1", "007", "007"]}
    )
    ui = app(frame, "kind")
    ui.click("section_matrices")
    ui["class_means"].findChild(QAction, "copy_table").trigger()
    return QGuiApplication.clipboard().mimeData()


def test_numbers_have_the_decimal_mark_of_the_system_and_names_do_not(copied):
    header, *rows = copied.text().splitlines()
    assert header == "\ta\t0.5" and "'=1+1\t1,75000\t1,75000" in rows


def test_spreadsheets_get_names_as_text_without_an_apostrophe(copied):
    cells = {cell.text: cell.attrib for cell in ElementTree.fromstring(copied.html()).iter("td")}
    assert [cells[name]["sdnum"] for name in ("=1+1", "007", "0.5")] == ["1033;0;@"] * 3
    assert cells["1,75000"]["sdval"] == "1.75000"


def test_the_program_ends_cleanly_with_a_table_on_the_clipboard():
    code = (
        "from ldaviz.gui.widgets.tables import QGuiApplication, copy_rows;"
        "app = QGuiApplication([]); copy_rows([['a']]); print(app.clipboard().text())"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b"a"
    )


def test_a_long_table_is_copied_whole_in_the_background(app, monkeypatch):
    monkeypatch.setattr(tables, "QUICK_COPY_CELLS", 0)
    ui = app("iris")
    ui.session.set(mistakes=True)
    ui.wait()
    QGuiApplication.clipboard().clear()
    ui["rows"].copy()
    assert QGuiApplication.clipboard().text() == ""
    ui.wait()
    assert QGuiApplication.clipboard().text().splitlines()[3] == "134\tvirginica\tversicolor\t79%"
