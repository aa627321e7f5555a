"""What one cell says: a number as people write it, a gap, or a word."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from numbers import Number

from ldaviz.data.tables.labels import value_name

# A formula's error, as Excel and LibreOffice spell it in the commoner languages.
_ERRORS = """
    #NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #SPILL! #CALC! #FIELD! #BLOCKED! #ERROR! #NV #WERT! #BEZUG!
    #ZAHL! #ÜBERLAUF! #VALEUR! #NOM? #NOMBRE! #N/D #¡DIV/0! #¡VALOR! #¡REF! #¡NUM! #¿NOMBRE? #VALOR!
    #NOME? #NÚM! #VALORE! #RIF! #N/B #WAARDE! #DEEL/0! #VERW! #NAAM? #GETAL! #N/D! #DZIEL/0! #ARG! #ADR!
    #SAKNAS! #Н/Д #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! #ИМЯ? #ЧИСЛО! Err:502 Err:504
"""
ERRORS = frozenset(_ERRORS.split())
BLANK = frozenset(
    {"", "?", ".", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "\\N"}
)
NO_LABEL = BLANK | ERRORS
# Among numbers these are gaps too, but each can be the name of a class.
NO_NUMBER = NO_LABEL | {"None", "none", "na", "n.a.", "missing", "-", "--", "---", "–", "—", "..", "*"}
NO_NUMBER |= {"inf", "-inf", "Inf", "-Inf"}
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
_LIMIT = re.compile(
    r"(?:[<>]=?|[≤≥＜＞]) ?(?:-?[\d.,]+(?:e[-+]?\d+)?|L?LO[DQ]|M?DL)|BDL|BLQ|N\.?D\.?", re.IGNORECASE
)
_PADDED = re.compile(r"0\d+")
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
    scale = 100 if text.endswith("%") else 1
    text = match[1] + match[2]
    try:
        return {
            mark: float(text.translate(_BARE[mark])) / scale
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
        digits = usual[1].replace(",", "") if decimal == "." else usual[1].replace(".", "").replace(",", ".")
        return float(digits + "e-2" if cell.endswith("%") else digits)
    if readings := _readings(cell):
        return readings.get(decimal, next(iter(readings.values())))
    return TRUTH.get(cell.strip().lower(), math.nan)


def is_number(cell: object) -> bool:
    return not math.isnan(number_in(cell))


def is_limit(text: str) -> bool:
    """Whether it says only that the value is beyond what could be measured, as <0.1 and <LOD do."""
    return bool(_LIMIT.fullmatch(text))


def is_padded(text: str) -> bool:
    """Whether it is a code with leading zeros, such as 007."""
    return bool(_PADDED.fullmatch(text))


def is_long_code(text: str) -> bool:
    """Whether it has more digits than a float can hold. Such a number names something."""
    return len(text) > 15 and text.isdecimal() and float(text) >= 2**53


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


def _is_ambiguous(cell: object) -> bool:
    return isinstance(cell, str) and len(set(_readings(cell).values())) == 2


def find_decimal(columns: dict[int, list[object]], separator: str | None) -> tuple[str, dict[int, str]]:
    """The decimal mark of these columns, and for each column that stays unclear a cell such as 1,234."""
    if mark := decimal_mark(cell for cells in columns.values() for cell in cells):
        return mark, {}
    decimal, doubts = ".", {}
    for j, cells in columns.items():
        if separator == "," or not (unclear := [str(cell) for cell in cells if _is_ambiguous(cell)]):
            continue
        # Three decimals in every cell are usual. Beside plain 987, the mark may well group thousands.
        is_mixed = any(len(text) > 1 and text.isdigit() for text in map(text_of, cells))
        if "," in unclear[0] and separator == ";" and not is_mixed:
            decimal = ","
        elif "," in unclear[0] or is_mixed:
            doubts[j] = unclear[0].strip()
    return decimal, doubts
