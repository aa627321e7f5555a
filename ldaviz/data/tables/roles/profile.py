"""What kind of values each column holds. A sample rules most things out; all rows confirm the rest."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.progress import checkpoint
from ldaviz.data.dataset import MAX_CLASSES
from ldaviz.data.tables.column_names import Hint, hint
from ldaviz.data.tables.parse.cells import NO_LABEL, NO_NUMBER, TRUTH, is_limit
from ldaviz.data.tables.parse.grid import Grid
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.ids import are_day_numbers, counts_rows, starts_with_serial_numbers

_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d|\d{4}-\d\d$"
    r"|(\d\d?[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]\d+(, \d{4})?)($|[ T:].*)",
    re.IGNORECASE,
)


_NAMING = (Hint.ID, Hint.LIKELY_ID, Hint.SUBJECT)


class Kind(Enum):
    NUMBER = auto()
    TRUTH = auto()  # true and false
    CATEGORY = auto()
    TEXT = auto()
    DATE = auto()
    ID = auto()
    COUNTER = auto()
    CONSTANT = auto()
    EMPTY = auto()


class Profile(NamedTuple):
    kind: Kind
    hint: Hint
    numbers: int  # how many rows have a number, if the column can serve as a feature; else 0
    distinct: int  # how many values the sample shows
    whole: bool  # the sample shows only whole numbers
    filled: int  # about how many rows have a value

    @property
    def can_be_feature(self) -> bool:
        return self.numbers > 0 or self.kind is Kind.CATEGORY


def sample_rows(grid: Grid) -> Ints:
    n, width = grid.numbers.shape
    size = max(100, min(2000, 2_000_000 // width))
    # Not evenly spaced, since classes may take turns.
    return np.arange(n) if n <= size else np.unique((np.arange(size) * 0.6180339887 % 1 * n).astype(np.intp))


_known: WeakKeyDictionary[Table, tuple[Profile, ...]] = WeakKeyDictionary()


def profiles_of(table: Table) -> tuple[Profile, ...]:
    """A profile for each column, computed once for a table."""
    if table not in _known:
        _known[table] = _profiles(table)
    return _known[table]


def _hints(headings: Sequence[str]) -> list[Hint]:
    hints = [hint(heading) for heading in headings]
    if any(headings) and not headings[0]:  # R's row names
        hints[0] = Hint.ID
    if "x" in headings and "y" in headings:  # coordinates
        hints[headings.index("y")] = Hint.NONE
    return hints


def _scales(table: Table, rows: Ints) -> set[int]:
    """Declared categories that are coded as numbers are read as numbers if they are over three quarters of
    the columns of numbers, as the items of a questionnaire are."""
    if not table.nominal:
        return set()
    numeric = set(np.flatnonzero(np.isfinite(table.grid.numbers[rows]).mean(axis=0) > 0.5).tolist())
    coded = numeric.intersection(table.nominal)
    return coded if 4 * len(coded) > 3 * len(numeric) else set()


def _profiles(table: Table) -> tuple[Profile, ...]:
    grid, headings = table.grid, table.headings
    rows, hints = sample_rows(grid), _hints(headings)
    nominal = table.nominal.keys() - _scales(table, rows)
    found = []
    step = max(1, 2_000_000 // len(grid.numbers))
    for start in range(0, len(headings), step):
        checkpoint()
        block = grid.numbers[:, start : start + step].T
        counts = [int(np.count_nonzero(column)) for column in np.isfinite(block)]
        sample = np.sort(block.take(rows, axis=1) if block.flags.c_contiguous else block[:, rows], axis=1)
        distinct = ((sample[:, 1:] > sample[:, :-1]).sum(axis=1) + ~np.isnan(sample[:, 0])).tolist()
        whole = (np.count_nonzero(np.floor(sample) < sample, axis=1) == 0).tolist()
        for k, count in enumerate(counts):
            j = start + k
            profile = Profile(Kind.NUMBER, hints[j], count, distinct[k], whole[k], count)
            if j in table.dates:
                profile = profile._replace(kind=Kind.DATE)
            elif j in nominal:
                profile = _as_declared(profile, grid, j)
            elif j in grid.words:
                profile = _with_words(profile, grid, j, rows)
            if profile.kind in (Kind.NUMBER, Kind.TRUTH):
                profile = _with_numbers(profile, block[k], j == 0, j == len(headings) - 1)
            found.append(profile)
    first = found[0]
    if first.kind is Kind.CATEGORY and not headings[0]:  # row names do not repeat
        found[0] = first._replace(hint=Hint.NONE)
    elif first.kind is Kind.NUMBER and first.whole and first.hint in (Hint.NONE, Hint.POSSIBLE_ID):
        words = (column.codes[:1000] for j, column in grid.words.items() if j < 40)
        if starts_with_serial_numbers(grid.numbers[:1000, :40], words):
            found[0] = first._replace(kind=Kind.ID)
    return tuple(found)


def _as_declared(profile: Profile, grid: Grid, j: int) -> Profile:
    counts = grid.labels(j).counts
    distinct = int(np.count_nonzero(counts))
    if distinct < 2:
        kind = Kind.CONSTANT if distinct else Kind.EMPTY
    elif distinct > MAX_CLASSES or counts.max() == 1:
        kind = Kind.ID if j == 0 or profile.hint in _NAMING else Kind.TEXT
    else:
        kind = Kind.CATEGORY
    return profile._replace(kind=kind, distinct=distinct, filled=int(counts.sum()))


def _with_words(profile: Profile, grid: Grid, j: int, rows: Ints) -> Profile:
    texts = grid.texts(j, rows)
    is_number = (~np.isnan(grid.numbers[rows, j])).tolist()
    words = [text for text, number in zip(texts, is_number, strict=True) if not (number or text in NO_NUMBER)]
    if profile.distinct > 10 or not profile.whole:  # among measurements, "<0.1" is a gap
        words = [word for word in words if not is_limit(word)]
    numbers = sum(is_number)
    if profile.numbers and len(words) <= numbers:
        few_strays = len(words) <= max(min(2, numbers - 1), numbers / (20 if profile.whole else 4))
        if few_strays or (len(set(words)) <= 3 and profile.distinct > 10):  # such as "trace"
            is_truth = any(text.lower() in TRUTH for text in texts) and profile.distinct <= 2
            return profile._replace(kind=Kind.TRUTH) if is_truth else profile
    filled = [text for text in texts if text not in NO_LABEL]
    distinct, count = len(set(filled)), len(filled)
    if (distinct <= MAX_CLASSES and len(rows) < len(grid.numbers)) or distinct < 3:
        counts = grid.labels(j).counts
        distinct, count = int(np.count_nonzero(counts)), int(counts.sum())
    if distinct < 2:
        kind = Kind.CONSTANT if distinct else Kind.EMPTY
    elif 2 * sum(bool(_DATE.match(text)) for text in filled[:100]) > len(filled[:100]):
        kind = Kind.DATE
    elif distinct <= min(MAX_CLASSES, max(count / 2, min(count - 1, 4))):
        kind = Kind.CATEGORY
    elif distinct == count >= len(rows) and (j == 0 or profile.hint in _NAMING):
        kind = Kind.ID if sum(map(len, filled)) < 50 * len(filled) else Kind.TEXT
    else:
        kind = Kind.TEXT
    # Numbers among many words can still be a feature, if the user says so.
    share = len(filled) / len(rows)
    return profile._replace(
        kind=kind, distinct=distinct, whole=False, filled=round(share * len(grid.numbers))
    )


def _with_numbers(profile: Profile, column: Floats, is_first: bool, is_last: bool) -> Profile:
    if profile.numbers == 0:
        return profile._replace(kind=Kind.EMPTY)
    if profile.distinct < 2 and np.fmin.reduce(column) == np.fmax.reduce(column):
        return profile._replace(kind=Kind.CONSTANT)
    if not profile.whole or profile.kind is Kind.TRUTH:
        return profile
    if profile.hint is Hint.DATE and np.fmin.reduce(column) > 10_000:
        return profile._replace(kind=Kind.DATE)
    if profile.hint is Hint.ID or (profile.hint is Hint.SUBJECT and profile.distinct >= 5):
        return profile._replace(kind=Kind.ID)
    if profile.hint is not Hint.MEASURE and are_day_numbers(column):
        return profile._replace(kind=Kind.DATE)
    if profile.hint is Hint.MEASURE or profile.distinct < min(profile.numbers, 10):
        return profile
    is_first = is_first or profile.hint is Hint.LIKELY_ID  # such a name says as much as the first place
    if not is_first and profile.distinct < 0.9 * min(profile.numbers, 100):
        return profile
    head = column[:5000][np.isfinite(column[:5000])]
    unique = len(np.unique(head)) / max(1, len(head))
    rises = len(head) >= 10 and (np.diff(head) > 0).all()
    if (profile.hint is Hint.LIKELY_ID and unique > 0.9) or (profile.hint is Hint.POSSIBLE_ID and rises):
        return profile._replace(kind=Kind.ID)
    if (is_first or unique == 1) and counts_rows(column[np.isfinite(column)], is_first, is_last):
        return profile._replace(kind=Kind.COUNTER)
    return profile
