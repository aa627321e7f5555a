import os
import sys

import pytest

from ldaviz.gui import chinese_font
from ldaviz.text.i18n import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # there the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))


@pytest.fixture(autouse=True)
def fonts_are_installed(monkeypatch):
    monkeypatch.setattr(chinese_font, "_some_font_has", lambda character: True)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    yield
    set_language("en")
