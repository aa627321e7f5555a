"""Columns that tell which rows come from one subject, and so give the groups."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.data.dataset import UNKNOWN, Dataset
from ldaviz.data.tables.column_names import LABEL_HINTS, Hint
from ldaviz.data.tables.labels import Labels, encode
from ldaviz.data.tables.parse.cells import NO_LABEL
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.profile import Kind, profiles_of, sample_rows
from ldaviz.text.i18n import later, tr
from ldaviz.text.notices import DataError, Notice

FEWEST_CODES = 8  # values, for whole numbers in any order to be taken as codes
LEADING = 5  # columns, among which such codes are looked for
FEWEST_NAMED = 5  # values that must repeat where the name alone speaks for a column
# What follows S01 in S01_2, S01-rep2, S01b, S01R2, S01 (2), S01 #2 and S01_2.wav.
_COUNTER = re.compile(
    r"(?:(?<=\w)[-_. #/(]+(?:[a-z]{1,9}|rep[a-z]*[-_ ])?\d+\)?|(?<=\d)[-_. ]?[a-z]|(?<=\d)[a-z]{1,9}\d+)"
    r"(?:\.[a-z]{3,4})?$",
    re.IGNORECASE,
)
_REPLICATE = re.compile(r"(?i)(tech\w*\W?)?(rep|replicate|repeat|repetition|scan|重复)[\W_]?(no|nr|id)?")
_CLUSTER = re.compile(r"group|grp|cluster", re.IGNORECASE)


def find_groups(table: Table, labels: Labels, columns: Iterable[int]) -> dict[int, Ints]:
    """Each row's group, by each of these columns that could give them, the likeliest first."""
    profiles = profiles_of(table)
    nested, crossing = {}, {}
    for j in sorted(columns, key=lambda j: profiles[j].hint is not Hint.SUBJECT):
        if (groups := _possible_groups(table, j, labels.codes)) is None:
            continue
        if _lie_within_classes(groups, labels.codes):
            nested[j] = groups
        elif _are_named_subjects(table, j, groups):
            crossing[j] = groups
    return nested | crossing


def groups_in(table: Table, j: int) -> Ints:
    """Each row's value in a column; or, where no id repeats, the id without its trailing counter.

    In a column that counts replicates, a group begins wherever the count starts again.
    """
    if _counts_replicates(table, j):
        return np.asarray(np.cumsum(table.grid.numbers[:, j] == 1) - 1)
    values = table.grid.labels(j)
    if values.counts.max(initial=0) == 1 and (stems := _without_counters(values.names)):
        return encode(np.array([*stems, None], object)).codes[values.codes]
    return values.codes


def group_notices(dataset: Dataset) -> Iterator[Notice]:
    """Refuses a single group, which cannot be held out."""
    if dataset.group is not None and (codes := dataset.rows.group_codes) is not None:
        if codes.max() == 0:
            raise DataError(tr("“{name}” puts all rows in one group.", name=dataset.group))
        text = later(
            "The rows come in {count:,} groups, by “{name}”. Each group is held out whole.",
            count=int(codes.max()) + 1,
            name=dataset.group,
        )
        yield Notice("column-group", text)


def _possible_groups(table: Table, j: int, classes: Ints) -> Ints | None:
    """Looks at all rows only if the column's name, its kind or a sample speaks for it."""
    profile = profiles_of(table)[j]
    is_subtype = profile.hint in LABEL_HINTS and not _CLUSTER.search(table.columns[j])
    if is_subtype or profile.hint is Hint.MEASURE:
        return None
    if profile.kind is Kind.NUMBER:
        is_named = profile.hint in (Hint.SUBJECT, Hint.LIKELY_ID)
        column = table.grid.numbers[:, j]
        is_possible = profile.whole and (
            is_named
            or _counts_in_blocks(column)
            or _counts_replicates(table, j)
            or (j < LEADING and _are_codes(table, j, classes))
        )
    elif profile.kind in (Kind.ID, Kind.TEXT, Kind.CATEGORY) and profile.distinct >= 4:
        is_named = profile.hint is Hint.SUBJECT or table.columns[j].casefold() == "id"
        is_possible = _sample_repeats(table, j, None if is_named else classes)
    else:
        is_possible = False
    return groups_in(table, j) if is_possible else None


def _counts_in_blocks(column: Floats) -> bool:
    """1, 1, 1, 2, 2, 2: never falling, and mostly rising by one."""
    if (np.diff(column[:20]) < 0).any():  # rules out nearly every measurement
        return False
    steps = np.diff(column)
    return bool((steps >= 0).all() and 2 * np.count_nonzero(steps == 1) > np.count_nonzero(steps))


def _counts_replicates(table: Table, j: int) -> bool:
    """1, 2, 3, 1, 2, 1, 2, 3 under a name such as rep."""
    if not _REPLICATE.fullmatch(table.columns[j]):
        return False
    column = table.grid.numbers[:, j]
    return bool(((column == 1) | (np.diff(column, prepend=0) == 1)).all() and column[0] == 1)


def _are_codes(table: Table, j: int, classes: Ints) -> bool:
    """Whole numbers in any order. A measurement that never shares a value between classes would give each
    class a range of its own, and its values would not be equally common."""
    if profiles_of(table)[j].distinct < FEWEST_CODES or not _sample_repeats(table, j, classes):
        return False
    _, first, counts = np.unique(table.grid.numbers[:, j], return_index=True, return_counts=True)
    take_turns = np.count_nonzero(np.diff(classes[first])) > classes.max() + 1
    return bool(np.mean(counts > 1) >= 0.8 and (take_turns or np.bincount(counts).max() >= 0.8 * len(counts)))


def _sample_repeats(table: Table, j: int, classes: Ints | None) -> bool:
    """Whether some values repeat, with or without a counter; and only within these classes, if given."""
    rows = np.union1d(sample_rows(table.grid), np.arange(min(table.n_rows, 200)))
    if classes is not None:
        rows = rows[classes[rows] != UNKNOWN]
    found = {
        row: text for row, text in zip(rows, table.grid.texts(j, rows), strict=True) if text not in NO_LABEL
    }
    texts = list(found.values())
    if len(set(texts)) == len(texts):
        texts = _without_counters(texts) or texts
    if classes is not None and len(set(zip(texts, classes[list(found)], strict=True))) > len(set(texts)):
        return False
    return len(set(texts)) < len(texts)


def _without_counters(ids: Sequence[str]) -> list[str] | None:
    """A counter starts again for each subject, so few endings differ. A serial number does not."""
    stems = [_COUNTER.sub("", name) for name in ids]
    endings = {name[len(stem) :] for name, stem in zip(ids, stems, strict=True)}
    return stems if 2 * len(endings) <= len(ids) and len(set(stems)) > 1 else None


def _sizes(groups: Ints) -> Ints:
    sizes = np.bincount(groups[groups != UNKNOWN])
    return sizes[sizes > 0]


def _most_repeat(groups: Ints) -> bool:
    sizes = _sizes(groups)
    return bool(2 * np.count_nonzero(sizes > 1) > len(sizes) and 2 * sizes.sum() > len(groups))


def _lie_within_classes(groups: Ints, classes: Ints) -> bool:
    """Most values repeat, each lies within one class, and every class has two or more."""
    labelled = classes != UNKNOWN
    groups, classes = groups[labelled], classes[labelled]
    if not _most_repeat(groups):
        return False
    known = groups != UNKNOWN
    class_of = np.full(groups.max() + 1, UNKNOWN)
    class_of[groups[known]] = classes[known]
    if (class_of[groups[known]] != classes[known]).any():
        return False
    in_each_class = np.bincount(class_of[class_of != UNKNOWN], minlength=classes.max() + 1)
    return bool((in_each_class[np.bincount(classes) > 0] >= 2).all())


def _are_named_subjects(table: Table, j: int, groups: Ints) -> bool:
    if np.count_nonzero(_sizes(groups) > 1) < FEWEST_NAMED:
        return False
    if table.columns[j].casefold() == "id":  # unless it starts again in each class, which is just counting
        return _most_repeat(groups) and int(np.count_nonzero(np.diff(groups))) < len(_sizes(groups))
    return profiles_of(table)[j].hint is Hint.SUBJECT
