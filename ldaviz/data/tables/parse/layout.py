"""Where the header and the data begin, judged from the first rows of a file or sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ldaviz.data.tables.column_names import Hint, hint
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import Format
from ldaviz.data.tables.parse.cells import (
    NO_LABEL,
    NO_NUMBER,
    decimal_mark,
    is_ambiguous,
    is_number,
    is_region,
    number_in,
    text_of,
    unit_of,
)
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

Row = Sequence[object]

SAMPLE_ROWS = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|\S*[/%°µμ²³]\S*|[kcmn](m|g|l|L|s|V|Pa|Hz)\d?|g|Hz|Pa|pp[mb]|px|min|sec|deg|years|days|lbs?|-"
)


@dataclass(frozen=True)
class Layout:
    header: int  # from 1; 0 if there is none
    start: int  # the index of the first row of data
    headings: tuple[str, ...]  # one a column, blank where the file gives none
    numeric: frozenset[int]  # columns seen to hold numbers
    textual: frozenset[int]  # columns seen to hold none; in a wide table most columns are in neither
    gaps: frozenset[str]  # cells that are surely missing, whichever column they are in
    decimal: str
    doubts: dict[int, str]  # column → a cell such as 1,234 that nothing in the file settles


def usual_width(rows: Sequence[Row]) -> int:
    """The length of the rows that hold most of the cells."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda n: (lengths[n] * min(n - 1, 3), n), default=0)


def probed(width: int) -> list[int]:
    """Both ends of a wide table tell enough."""
    return [j for j in range(width) if j < 30 or j >= width - 10]


class _Sample:
    """The rows that are not blank, with what each holds in the columns of numbers."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = {i: row for i, row in enumerate(rows) if any(map(text_of, row))}
        self.width = usual_width(list(self.rows.values()))
        check_size(0, self.width)
        used = {j for row in self.rows.values() for j, cell in enumerate(row[:500]) if cell not in ("", None)}
        ends = sorted(used | set(range(500, self.width)))
        self.columns = [ends[k] for k in probed(len(ends))]
        self.text = {
            i: {j: text for j in self.columns if j < len(row) and (text := text_of(row[j]))}
            for i, row in self.rows.items()
        }
        numbers = {i: {j for j in cells if is_number(rows[i][j])} for i, cells in self.text.items()}
        words = {
            i: {j for j, text in cells.items() if text not in NO_NUMBER} - numbers[i]
            for i, cells in self.text.items()
        }
        body = [i for i in self.rows if numbers[i]]
        body = body[len(body) // 3 :]
        self.numeric = {j for j in self.columns if sum((j in numbers[i]) - (j in words[i]) for i in body) > 0}
        self.numbers = {i: found & self.numeric for i, found in numbers.items()}
        self.words = {i: found & self.numeric for i, found in words.items()}
        fills = sorted(len(self.text[i]) for i in body or self.rows)
        self.fill = fills[len(fills) // 2] if fills else 0
        self.seen = Counter(item for i in self.rows if self.numbers[i] for item in self.text[i].items())

    def has_known_class(self, i: int) -> bool:
        """Whether half of its words come again in other rows of numbers."""
        own = bool(self.numbers[i])
        known = [self.seen[item] > own for item in self.text[i].items() if item[0] not in self.numeric]
        return 2 * sum(known) >= max(1, len(known))

    def is_wordy(self, i: int) -> bool:
        words = len(self.words[i])
        return words >= max(1, len(self.numbers[i])) and (words > 1 or not self.has_known_class(i))

    def is_data(self, i: int) -> bool:
        if self.is_wordy(i):
            return False
        return self.has_known_class(i) or (bool(self.numbers[i]) and 2 * len(self.text[i]) > self.fill)

    def has_numbers_as_names(self, i: int) -> bool:
        """Wavelengths, years, or the 0, 1, 2 that pandas writes."""
        texts = [text for j, text in self.text[i].items() if j not in self.numbers[i]]
        if any(hint(text) is Hint.LABEL and text.isalpha() for text in texts) and not self.has_known_class(i):
            return True
        values = [number_in(self.rows[i][j]) for j in sorted(self.numbers[i])]
        if len(values) < 2 or self.has_known_class(i):
            return False
        if values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values[:20])):
            return len(values) > 3 or not all(
                number_in(cells[j]).is_integer() for k, cells in self.rows.items() for j in self.numbers[k]
            )
        if len(values) < 3 or not (values == sorted(set(values)) or values == sorted(set(values))[::-1]):
            return False
        # Measurements can rise along a row too, but then they resemble those below them.
        strange = sum(self._is_outside(i, j) for j in self.numbers[i])
        is_named = bool(self.words[i]) or any(j not in self.numeric for j in self.text[i])
        return 2 * strange > len(values) and (is_named or len(values) > 9)

    def _is_outside(self, i: int, j: int) -> bool:
        others = [number_in(row[j]) for k, row in self.rows.items() if k != i and j in self.numbers[k]]
        if len(others) < 3:
            return False
        low, high = min(others), max(others)
        return not 2 * low - high <= number_in(self.rows[i][j]) <= 2 * high - low

    def find_header(self) -> int | None:
        """The row with the most names, above the first run of data."""
        if not self.numeric:
            first, cells = next(item for item in self.text.items() if len(item[1]) >= self.fill - 1)
            holds_quantities = 2 * sum(bool(unit_of(text)) for text in cells.values()) >= max(1, len(cells))
            return None if holds_quantities else first
        best, most, run = None, 0, 0
        for i, cells in self.text.items():
            if self.is_wordy(i) or (run == 0 and best is None and self.has_numbers_as_names(i)):
                # A title may split into more cells than there are columns.
                count = len(set(cells.values())) - 2 * sum(map(bool, self.rows[i][self.width :]))
                is_units = 2 * sum(bool(_UNIT.fullmatch(text)) for text in cells.values()) > len(cells)
                wins_tie = count == most and not run
                if best is None or (not is_units and (count > most or wins_tie)):
                    best, most = (i, count) if 2 * len(cells) > self.fill else (best, most)
                run = 0
            elif self.is_data(i) and (run := run + 1) == 5:
                break
        return best

    def find_start(self, header: int | None) -> int:
        """Titles, and rows of units under the header, are passed over."""
        if header is None:
            return next((i for i in self.rows if self.is_data(i)), 0)
        below = (i for i in self.rows if i > header)
        return next((i for i in below if not self._is_units(i)), header + 1)

    def _is_units(self, i: int) -> bool:
        is_unit = bool(self.words[i]) or set(self.text[i].values()) <= {"-", "--", "---", "–"}
        return is_unit and not self.numbers[i] and not self.has_known_class(i)

    def headings(self, header: int, start: int, is_guess: bool) -> list[str]:
        names = [text_of(cell) for cell in self.rows.get(header, ())]
        data = [row for i, row in self.rows.items() if i >= start]
        width = usual_width(data)
        if names and names[0].startswith("#") and names[0] != "#":  # as NumPy writes it
            names[0] = names[0].removeprefix("# ")
        elif names[:1] == ["#"] and len(names) == width + 1:
            del names[0]
        if all(len(name) > 2 and name[0] == name[-1] == "'" for name in names if name):
            names = [name[1:-1] for name in names]
        filled = [name for name in names if name]
        if len(names) > len(filled) == width and "" in names[1 : names.index(filled[-1])]:
            names = filled  # tabs doubled to line the names up
        if len(names) == width - 1 and _starts_with_row_names(data, names):
            names.insert(0, "")
        above = [text_of(cell) for cell in self.rows.get(header - 1, ())]
        if sum(map(bool, above)) > 1 and len(above) == len(names):  # a header of two rows
            names = [name or upper for name, upper in zip(names, above, strict=True)]
        if is_guess and 2 * sum(any(map(text_of, row[len(names) :])) for row in data) > len(data):
            message = tr(
                "The header has {names} names, but the rows have {cells} cells. If the separator also "
                "stands inside cells, they need quotation marks; otherwise choose the header row.",
                names=len(names),
                cells=width,
            )
            raise DataError(message)
        return names + [""] * (width - len(names))


def _starts_with_row_names(data: Sequence[Row], names: Sequence[str]) -> bool:
    """R leaves their heading out, and some leave out the class's.

    Other reasons for a short header are a separator that ends each row, and one inside a number.
    """
    full = [row for row in data if len(row) == len(names) + 1]
    first = [text_of(row[0]) for row in full]
    are_names = len(set(first)) == len(first) and all(text.isdigit() or not is_number(text) for text in first)
    are_classes = (
        not any(map(is_number, first))
        and all(hint(name) in (Hint.NONE, Hint.MEASURE) for name in names)
        and all(is_number(row[1]) and any("." in str(cell) for cell in row[1:]) for row in full)
        and not any(_are_thousands([text_of(row[j]) for row in full]) for j in probed(len(names) + 1))
    )
    return (are_names or are_classes) and any(text_of(row[-1]) for row in full)


def _are_thousands(texts: Sequence[str]) -> bool:
    """What is left of 1,034.5 once it is split at the comma. Whole measurements do not begin with 0."""
    digits = [text.partition(".")[0] for text in texts]
    return all(len(text) == 3 for text in digits) and (len(digits) < 50 or min(digits) < "1")


def find_decimal(columns: dict[int, list[object]], separator: str | None) -> tuple[str, dict[int, str]]:
    if mark := decimal_mark(cell for cells in columns.values() for cell in cells):
        return mark, {}
    decimal, doubts = ".", {}
    for j, cells in columns.items():
        if separator == "," or not (unclear := [str(cell) for cell in cells if is_ambiguous(cell)]):
            continue
        # Three decimals in every cell are usual. Beside plain 987, the mark may well group thousands.
        is_mixed = any(len(text) > 1 and text.isdigit() for text in map(text_of, cells))
        if "," in unclear[0] and separator == ";" and not is_mixed:
            decimal = ","
        elif "," in unclear[0] or is_mixed:
            doubts[j] = unclear[0].strip()
    return decimal, doubts


def find_layout(rows: Sequence[Row], format: Format) -> Layout:
    sample = _Sample(rows)
    if not sample.rows:
        raise DataError(tr("It is empty."))
    if format.header is None:
        header = sample.find_header()
    else:
        header = format.header - 1 if format.header else None
        if header is not None and header not in sample.rows:
            raise DataError(tr("Row {row} is empty, so it cannot be the header.", row=format.header))
    start = sample.find_start(header)
    headings = [""] * sample.width if header is None else sample.headings(header, start, not format.header)
    check_size(0, len(headings))
    cells = {
        j: [row[j] for i, row in sample.rows.items() if i >= start and j in sample.numbers[i]]
        for j in sample.numeric
    }
    decimal, doubts = (format.decimal, {}) if format.decimal else find_decimal(cells, format.separator)
    textual = frozenset(j for j in sample.columns if j < len(headings)) - sample.numeric
    texts = ({row[j] for i, row in sample.text.items() if i >= start and j in row} for j in textual)
    has_regions = any(column and all(map(is_region, column)) for column in texts)
    return Layout(
        0 if header is None else header + 1,
        start,
        tuple(headings),
        frozenset(sample.numeric),
        textual,
        NO_LABEL - {"NA"} if has_regions else NO_LABEL,
        decimal,
        doubts,
    )
