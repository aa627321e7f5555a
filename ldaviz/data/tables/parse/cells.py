"""What one cell says: a number as people write it, a gap, or a word."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from numbers import Number

from ldaviz.data.tables.labels import value_name

NO_LABEL = frozenset(
    {"", "?", ".", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "\\N"}
    | {"#N/A", "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"}
)
# Among numbers these are gaps too, but each can be the name of a class.
NO_NUMBER = NO_LABEL | {"None", "none", "na", "n.a.", "missing", "-", "--", "---", "–", "—", "..", "*"}
TRUTH = {"true": 1.0, "false": 0.0}

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺])"
_DRESSED = re.compile(rf"([-+]?) ?{_CURRENCY}? ?([-+]?[\d.,][\d.,' ]*?(?:[eE][-+]?\d+)?) ?(?:%|{_CURRENCY})?")
_WRITTEN_WITH = {
    decimal: re.compile(
        rf"[-+]?(?:\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
        rf"(?:{mark}\d*)?(?<![-+])(?:[eE][-+]?\d+)?"
    )
    for decimal, mark, group in ((".", r"\.", ","), (",", ",", r"\."))
}
_USUAL = {  # a shortcut for the usual ways
    decimal: re.compile(rf"[$£€]?(-?(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)(?:[{decimal}]\d+)?) ?[%€]?")
    for decimal, group in ((".", ","), (",", "."))
}
_QUANTITY = re.compile(
    r"[-+−]?\d[\d.,' ]*?((?:[kcdmnµμ]?(?:m|g|l|L|s|V|W|Pa|Hz|mol)[²³23]?|[°º][CF]?|[℃℉]|mmHg|k?cal|pp[mb]"
    r"|bpm|rpm|mph|px|min|sec|h|hours|days|years|yrs|in|ft|lbs?|oz|[毫厘千]?[米克]|公[斤里]|岁|元)(?:/\w+)?)"
)
_BARE = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_SIGNS = str.maketrans("−–’", "--'")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")


def text_of(cell: object) -> str:
    """The cell on one line, without the spaces around it."""
    text = "" if cell is None else value_name(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def _readings(text: str) -> dict[str, float]:
    """The number that the text stands for with each decimal mark that fits it."""
    if len(text) > 100:
        return {}
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = text.strip(" \t\n\0'")
    if text.startswith("(") and text.endswith(")") and not text[1:-1].isdigit():
        text = "-" + text[1:-1]  # an accountant's minus
    if not (match := _DRESSED.fullmatch(text)):
        return {}
    text = match[1] + match[2]
    try:
        return {
            mark: float(text.translate(_BARE[mark]))
            for mark, pattern in _WRITTEN_WITH.items()
            if pattern.fullmatch(text)
        }
    except ValueError:  # a mark with no digit
        return {}


def number_in(cell: object, decimal: str = ".") -> float:
    """The cell's number, or NaN. The decimal mark decides only where both would fit, as in 1,234."""
    if not isinstance(cell, str):
        try:
            return float(cell) if isinstance(cell, Number) else TRUTH.get(str(cell).lower(), math.nan)  # type: ignore[arg-type]
        except (TypeError, OverflowError):
            return math.nan
    if usual := _USUAL[decimal].fullmatch(cell):
        return float(
            usual[1].replace(",", "") if decimal == "." else usual[1].replace(".", "").replace(",", ".")
        )
    if readings := _readings(cell):
        return readings.get(decimal, next(iter(readings.values())))
    return TRUTH.get(cell.strip().lower(), math.nan)


def is_number(cell: object) -> bool:
    return not math.isnan(number_in(cell))


def unit_of(text: str) -> str | None:
    """The mm of 39.1 mm."""
    return match[1] if len(text) < 100 and (match := _QUANTITY.fullmatch(text.strip())) else None


def decimal_mark(cells: Iterable[object]) -> str | None:
    """The mark of most cells that fit only one, if there are any."""
    readings = (_readings(cell) for cell in cells if isinstance(cell, str))
    votes = Counter(mark for found in readings if len(found) == 1 for mark in found)
    return max(votes, key=lambda mark: (votes[mark], mark == "."), default=None)


def is_region(text: str) -> bool:
    """Beside codes such as EU and AS, but not genotypes such as AA, NA is North America and no gap."""
    return len(text) == 2 and text.isupper() and text.isalpha() and text[0] != text[1]


def is_ambiguous(cell: object) -> bool:
    return isinstance(cell, str) and len(set(_readings(cell).values())) == 2
