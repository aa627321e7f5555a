"""The first rows of a file or sheet: which are titles, which is the header, and which are data."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from ldaviz.data.tables.column_names import Hint, hint
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.parse.cells import NO_NUMBER, is_number, number_in, text_of, unit_of
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

Row = Sequence[object]

SAMPLE_ROWS = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|\S*[/%°µμ²³]\S*|[kcmn](m|g|l|L|s|V|Pa|Hz)\d?|g|Hz|Pa|pp[mb]|px|min|sec|deg|years|days|lbs?|-"
)


def usual_width(rows: Sequence[Row]) -> int:
    """The length of the rows that hold most of the cells."""
    lengths = Counter(map(len, rows))
    return max(lengths, key=lambda n: (lengths[n] * min(n - 1, 3), n), default=0)


def probed(width: int) -> list[int]:
    """The columns to look at. Both ends of a wide table tell enough."""
    return [j for j in range(width) if j < 30 or j >= width - 10]


def are_units(texts: Collection[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(text)) for text in texts) > len(texts)


class FirstRows:
    """The rows that are not blank, each under its index in the file.

    Attributes
    ----------
    columns : the columns that are looked at
    text : each row's filled cells in those columns
    numeric : the columns that hold more numbers than words
    numbers, words : for each row, the numeric columns in which it has a number, or a word
    fill : how many filled cells a row of data usually has
    """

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
        own_count = 1 if self.numbers[i] else 0
        known = [self.seen[item] > own_count for item in self.text[i].items() if item[0] not in self.numeric]
        return 2 * sum(known) >= max(1, len(known))

    def is_wordy(self, i: int) -> bool:
        """Whether it has mostly words where other rows have numbers."""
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
        has_empty_corner = not texts and len(values) < len(self.columns)
        if len(values) < (2 if has_empty_corner else 3) or not self._is_ordered(i):
            return False
        if has_empty_corner and len(values) > 3 and len({round(b - a, 6) for a, b in pairwise(values)}) == 1:
            return True
        # Measurements can rise along a row too, but then they resemble those below them.
        if len(values) > 9 and not any(self._is_ordered(k) for k in self.rows if k != i and self.is_data(k)):
            return True
        strange = sum(self._is_outside(i, j) for j in self.numbers[i])
        return 2 * strange > len(values) and (bool(texts) or has_empty_corner or len(values) > 9)

    def _is_ordered(self, i: int) -> bool:
        """Whether its numbers only rise, or only fall."""
        steps = list(pairwise(number_in(self.rows[i][j]) for j in sorted(self.numbers[i])))
        return all(a < b for a, b in steps) or all(a > b for a, b in steps)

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
                has_more = count > most or (count == most and run == 0)
                is_better = best is None or (has_more and not are_units(cells.values()))
                if is_better and 2 * len(cells) > self.fill:
                    best, most = i, count
                run = 0
            elif self.is_data(i) and (run := run + 1) == 5:
                break
        return best

    def find_start(self, header: int | None) -> int:
        """Titles, and rows of units under the header, are passed over."""
        if header is None:
            return next((i for i in self.rows if self.is_data(i)), 0)
        below = [i for i in self.rows if i > header]
        if below and self._is_units(below[0]):  # more may follow, as Orange's row of roles does
            below = [i for i in below if self.numbers[i] or self.has_known_class(i)]
        return below[0] if below else header + 1

    def _is_units(self, i: int) -> bool:
        is_unit = bool(self.words[i]) or set(self.text[i].values()) <= {"-", "--", "---", "–"}
        return is_unit and not self.numbers[i] and not self.has_known_class(i)

    def headings(self, header: int, start: int, is_guess: bool) -> list[str]:
        """A name for each column, from the header's row. It is blank where the file gives none."""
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
