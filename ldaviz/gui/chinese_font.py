"""Whether Chinese can be drawn. Windows and macOS come with fonts for it; Linux may have none."""

import ctypes
import re
import sys
from functools import cache

from ldaviz.data.dataset import Dataset
from ldaviz.gui.preflight import Library, install_line
from ldaviz.text.i18n import LANGUAGES, language, tr

FONT = Library("Noto Sans CJK", "fonts-noto-cjk", "google-noto-sans-cjk-fonts")
_CHINESE_CHARACTER = re.compile("[\u4e00-\u9fff]")


def is_missing_for_language(code: str) -> bool:
    return _is_missing_for(LANGUAGES[code])


def is_missing(dataset: Dataset) -> bool:
    """Whether the current language, or the names in this data set, would be drawn as boxes."""
    names = "".join((dataset.title, dataset.label, *dataset.classes, *dataset.features))
    return is_missing_for_language(language()) or _is_missing_for(names)


def advice() -> str:
    if command := install_line([FONT]):
        return tr("No font can draw Chinese. Install one with: {command}", command=command)
    return tr("No font can draw Chinese. Install one, such as {name}.", name=FONT.file)


def _is_missing_for(text: str) -> bool:
    found = _CHINESE_CHARACTER.search(text)
    return sys.platform == "linux" and found is not None and not _some_font_has(found[0])


@cache
def _some_font_has(character: str) -> bool:
    """Ask fontconfig, as Qt does. This works before Qt has started."""
    try:
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
    except OSError:
        return False
    fontconfig.FcNameParse.restype = ctypes.c_void_p
    fontconfig.FcFontList.restype = ctypes.POINTER(ctypes.c_int)  # a font set begins with its length
    pattern = ctypes.c_void_p(fontconfig.FcNameParse(b":charset=%x" % ord(character)))
    fonts = fontconfig.FcFontList(None, pattern, None)
    found = bool(fonts and fonts[0])
    fontconfig.FcFontSetDestroy(fonts)
    fontconfig.FcPatternDestroy(pattern)
    return found
