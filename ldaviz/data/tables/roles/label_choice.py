"""Which columns could be the label, and which of them is the likeliest."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ldaviz.core.support.arrays import Ints
from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.data.tables.column_names import LABEL_HINTS, Hint
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.profile import Kind, Profile, profiles_of, sample_rows
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

FEW = 12  # values
MOST_NUMBERED = 50  # classes, if they are numbered without gaps
_NOT_DATA = (Kind.ID, Kind.COUNTER, Kind.DATE, Kind.TEXT, Kind.EMPTY)


class _Merits(NamedTuple):
    """What speaks for a candidate. Of two candidates, the first merit that only one has decides."""

    is_named: bool  # "species"
    is_no_aside: bool  # neither "sex" nor "subject", and filled in for most rows
    is_likely_named: bool  # "group"
    is_final_answer: bool  # a last column of two values, after two or more columns of categories
    is_suggested: bool  # "soil type", or the only column of categories, with few, and first or last
    has_few_values: bool
    is_text: bool
    is_first_and_sorted: bool  # class after class
    is_last: bool
    is_sorted: bool
    is_first: bool


def label_candidates(table: Table) -> list[int]:
    """The columns that could be the label, the likeliest first."""
    profiles = profiles_of(table)
    edges = _edges(profiles)
    categories = {j for j, profile in enumerate(profiles) if profile.kind is Kind.CATEGORY}
    rows = sample_rows(table.grid)

    def merits(j: int) -> _Merits:
        profile = profiles[j]
        is_aside = (
            profile.hint in (Hint.COVARIATE, Hint.SUBJECT, Hint.ID) or 2 * profile.filled < table.n_rows
        )
        is_sorted = not categories and _is_sorted(table, j, rows)
        is_only_text = categories == {j} and j in edges
        return _Merits(
            is_named=profile.hint is Hint.LABEL,
            is_no_aside=not is_aside,
            is_likely_named=profile.hint is Hint.LIKELY_LABEL,
            is_final_answer=j == edges[1] and profile.distinct == 2 and len(categories - {j}) >= 2,
            is_suggested=profile.hint is Hint.POSSIBLE_LABEL or (is_only_text and profile.distinct <= FEW),
            has_few_values=profile.distinct <= FEW,
            is_text=j in categories or j in table.nominal,
            is_first_and_sorted=j == edges[0] and is_sorted,
            is_last=j == edges[1],
            is_sorted=is_sorted,
            is_first=j == edges[0],
        )

    possible = [j for j in range(len(profiles)) if _may_be_label(table, j, profiles[j].distinct, j in edges)]
    return sorted(possible, key=merits, reverse=True)


def guess_label(table: Table, candidates: Sequence[int], free: Collection[int]) -> int | None:
    """The likeliest of the `free` columns, or None if the user must choose."""
    profiles = profiles_of(table)
    edges = _edges(profiles)
    rows = sample_rows(table.grid)

    def stands_out(j: int) -> bool:
        is_text = profiles[j].kind is Kind.CATEGORY
        return is_text or profiles[j].hint in LABEL_HINTS or j in edges or _is_sorted(table, j, rows)

    left = [j for j in candidates if j in free]
    for j in islice(filter(stands_out, left) if len(left) > 1 else left, 20):
        counts = table.grid.labels(j).counts  # the profile knows only a sample
        if counts.max(initial=0) > 1 and _may_be_label(table, j, len(counts), j in edges):
            break
    else:
        return None
    is_convincing = profiles[j].hint in LABEL_HINTS or (profiles[j].kind is Kind.CATEGORY and j in edges)
    if not is_convincing and any(profiles[k].hint is Hint.LABEL for k in free):
        return None  # the column that is called the label cannot be one
    return _in_words(table, j, left)


def is_decided_by_name(table: Table, label: int, others: Sequence[int]) -> bool:
    """Whether the label's name speaks for it more than any other candidate's does."""
    profiles = profiles_of(table)
    if profiles[label].hint not in LABEL_HINTS:
        return False
    as_strong = LABEL_HINTS[: LABEL_HINTS.index(profiles[label].hint) + 1]
    return not any(profiles[j].hint in as_strong for j in others)


def why_no_label(table: Table, free: Sequence[int]) -> str:
    """Names what is wrong with a column that is called the label, or else with a last column of words."""
    profiles = profiles_of(table)
    named = [j for j in free if profiles[j].hint is Hint.LABEL]
    worded = [j for j in free[-1:] if not profiles[j].numbers and profiles[j].kind is not Kind.DATE]
    if suspects := named + worded:
        try:
            table.grid.labels(suspects[0]).class_order(table.columns[suspects[0]])
        except DataError as error:
            return tr("{cause} Choose another column as the label.", cause=error)
    return tr("No column is clearly the label. Choose the column that holds the classes.")


def is_copy_of(table: Table, j: int, labels: Labels) -> bool:
    """Whether a column divides the labelled rows just as the labels do."""
    if profiles_of(table)[j].distinct != np.count_nonzero(labels.counts):
        return False
    known = labels.codes != UNKNOWN
    classes, values = labels.codes[known], table.grid.labels(j).codes[known]
    value_of = np.full(len(labels.values), UNKNOWN)
    value_of[classes] = values
    used = value_of[labels.counts > 0].tolist()
    return bool((value_of[classes] == values).all()) and UNKNOWN not in used and len(set(used)) == len(used)


def _edges(profiles: Sequence[Profile]) -> tuple[int, int]:
    """The first and the last column, apart from ids, dates and notes."""
    inner = [j for j, profile in enumerate(profiles) if profile.kind not in _NOT_DATA] or [0]
    return inner[0], inner[-1]


def _is_sorted(table: Table, j: int, rows: Ints) -> bool:
    """Whether each value comes in one run of three rows or more."""
    numbers = table.grid.numbers
    if len(rows) < 3 or not numbers[rows[0], j] == numbers[rows[1], j] == numbers[rows[2], j]:
        return False
    starts = np.flatnonzero(np.diff(numbers[rows, j])) + 1
    runs = np.diff([0, *starts[: MAX_CLASSES + 1].tolist(), len(rows)])
    return len(runs) == profiles_of(table)[j].distinct and bool(runs.min() > 2)


def _in_words(table: Table, label: int, candidates: Sequence[int]) -> int:
    """A column that spells out the label's numbers, or else the label."""
    profiles = profiles_of(table)
    if profiles[label].kind is Kind.NUMBER:
        labels = table.grid.labels(label)
        for j in candidates:
            if profiles[j].kind is Kind.CATEGORY and is_copy_of(table, j, labels):
                return j
    return label


def _may_be_label(table: Table, j: int, distinct: int, at_edge: bool) -> bool:
    profile = profiles_of(table)[j]
    if profile.kind in (Kind.CATEGORY, Kind.TRUTH) or (profile.kind is Kind.NUMBER and j in table.nominal):
        return True
    if profile.hint is Hint.LABEL and profile.kind in (Kind.NUMBER, Kind.TEXT):
        return distinct <= (MAX_CLASSES if profile.whole or profile.kind is Kind.TEXT else FEW)
    if profile.kind not in (Kind.NUMBER, Kind.ID) or profile.hint is Hint.MEASURE or not profile.whole:
        return False
    is_named = profile.hint in LABEL_HINTS
    column = table.grid.numbers[:, j]
    if distinct <= min(3, profile.numbers / 2):
        return True
    if distinct <= min(FEW, profile.numbers / 4):  # small codes, or any that repeat often
        return is_named or 15 * distinct <= profile.numbers or not (np.abs(column[:1000]) > 2 * FEW).any()
    if distinct > min(MOST_NUMBERED, profile.numbers / 3) or not (at_edge or is_named):
        return False
    return bool(np.fmin.reduce(column) in (0, 1) and np.fmax.reduce(column) <= distinct)
