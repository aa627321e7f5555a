import os
import shutil
import subprocess
import sys

import pytest

import main
from ldaviz import cli
from ldaviz.gui import chinese_font
from tests.gui.answers import TABLE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems come with these fonts")


@pytest.fixture
def no_font(fonts_are_installed, monkeypatch):
    monkeypatch.setattr(chinese_font, "_some_font_has", lambda character: False)
    monkeypatch.setattr(shutil, "which", lambda program: program in ("apt-get", "sudo"))


@pytest.fixture
def melons(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE.replace(",a\n", ",好瓜\n"), encoding="utf-8")
    return tmp_path / "t.csv"


def test_fontconfig_is_asked(tmp_path):
    def answers(**variables):
        code = (
            "from ldaviz.gui.chinese_font import _some_font_has as has; print(has('a'), has(chr(0x10FFF0)))"
        )
        return subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables).split()

    (tmp_path / "none.conf").write_text("<fontconfig/>")
    assert answers() == [b"True", b"False"]
    assert answers(FONTCONFIG_FILE=str(tmp_path / "none.conf")) == [b"False", b"False"]


@pytest.mark.parametrize(
    ("name", "language", "is_written", "is_told"),
    [
        ("f.png", "zh", False, True),
        ("f.pdf", "zh", False, True),
        ("f.svg", "zh", True, False),
        ("f.png", "en", True, False),
    ],
)
def test_a_figure_of_boxes_is_refused(no_font, tmp_path, capsys, name, language, is_written, is_told):
    status = cli.main(["render", "bands", "--lang", language, "-o", str(tmp_path / name)])
    assert (status, (tmp_path / name).exists()) == (0 if is_written else 2, is_written)
    assert ("fonts-noto-cjk" in capsys.readouterr().err) == is_told


def test_chinese_names_need_the_font_too(no_font, melons, capsys):
    assert cli.main(["render", str(melons), "-o", str(melons.with_suffix(".png"))]) == 0
    assert "fonts-noto-cjk" in capsys.readouterr().err


def test_the_window_says_once_and_in_english_what_to_install(no_font, app, melons):
    ui = app("bands")
    assert not ui.shows("message")
    ui.act("language_zh")
    assert ui.text("message").startswith("No font") and "fonts-noto-cjk" in ui.text("message")
    ui.session.messages.tell(None)
    ui.act("dark")
    assert not ui.shows("message")
    ui.act("language_en")
    assert app(melons).shows("message")


@pytest.mark.parametrize(
    ("system", "arguments", "is_installed"),
    [
        ("en", "iris", False),
        ("en", "--lang zh", True),
        ("en", "--lang=zh", True),
        ("zh_CN", "", True),
        ("zh_CN", "--lang en", False),
    ],
)
def test_the_setup_installs_it_when_chinese_is_wanted(no_font, monkeypatch, system, arguments, is_installed):
    installed = []
    monkeypatch.setenv("LANGUAGE", system)
    monkeypatch.setattr(main, "run", lambda command: installed.append(command[-1]))
    main.install_font(["--setup", *arguments.split()])
    assert ("fonts-noto-cjk" in installed) == is_installed
