"""Cells that a spreadsheet takes for what they are: numbers as numbers, and names as text."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from ldaviz.core.support.progress import checkpoint

MOST_HTML_ROWS = 100_000  # HTML takes ten times the memory of plain text
_PLAIN_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_FORMULA = re.compile(r"\s*[-+=@－＋＝＠].", re.DOTALL)
_SHOWN_NUMBER = re.compile(
    r"[-+−]?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?(e[-+−]?[0-9]+)?( ?%|°)?"
)
_TO_PLAIN = str.maketrans("−", "-", ", °")
# A spreadsheet would make a date of 1-5, a time of 2:1, and 7 of 007.
_MISTAKEN = re.compile(r"[0-9]+( ?[-/:] ?[0-9]+){1,2}|0[0-9]+")
_NEEDS_QUOTES = re.compile(r'["\r\n\t;,]')
_HTML_HEAD = (
    b'<html xmlns:x="urn:schemas-microsoft-com:office:excel"><head><meta charset="utf-8"/>'
    b'<style>.text {mso-number-format: "\\@"}</style></head><body><table>'
)


class Name(str):
    """A cell that is text even if it looks like a number, such as a class called 0.5."""


def as_text_cell(text: str) -> str:
    """A name for a CSV file or the clipboard. An apostrophe in front keeps it from running as a formula."""
    if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def as_clipboard_text(rows: Iterable[Sequence[str]], decimal: str = ".") -> str:
    """Tab-separated lines, from cells as they are displayed. Numbers get the given decimal mark."""
    return "".join("\t".join([_plain_cell(cell, decimal) for cell in row]) + "\n" for row in rows)


def clipboard_formats(rows: Iterable[Sequence[str]], count: int, decimal: str) -> dict[str, bytes]:
    """A table of `count` rows by MIME type: as text, and as HTML, whose typed cells spreadsheets prefer."""
    text, html = [], []
    for done, row in enumerate(rows):
        checkpoint(done / (count + 1))
        text.append(as_clipboard_text([row], decimal).encode(errors="replace"))
        if count <= MOST_HTML_ROWS:
            cells = "".join([_html_cell(cell, decimal) for cell in row])
            html.append(f"<tr>{cells}</tr>\n".encode(errors="replace"))
    formats = {"text/plain": b"".join(text)}
    if html:
        formats["text/html"] = b"".join([_HTML_HEAD, *html, b"</table></body></html>"])
    return formats


def _as_number(cell: str) -> str | None:
    return cell.translate(_TO_PLAIN) if not isinstance(cell, Name) and _SHOWN_NUMBER.fullmatch(cell) else None


def _plain_cell(cell: str, decimal: str) -> str:
    if number := _as_number(cell):
        return number.replace(".", decimal)
    return "'" + cell if _MISTAKEN.fullmatch(cell) else as_text_cell(cell)


def _html_cell(cell: str, decimal: str) -> str:
    """LibreOffice reads `sdval` and `sdnum`; Excel reads `x:num` and the style of class `text`."""
    if not (number := _as_number(cell)):
        return f'<td class="text" sdnum="1033;0;@">{escape(cell)}</td>'
    value, format = number, ""
    if number.endswith("%"):
        value, format = f"{float(number[:-1]) / 100:.12g}", "1033;0.00%"
    return f'<td sdval="{value}" sdnum="1033;{format}" x:num="{value}">{number.replace(".", decimal)}</td>'
