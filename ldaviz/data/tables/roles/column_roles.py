"""The role of each column, given the label, and the reason for it."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.profile import Kind, profiles_of, sample_rows
from ldaviz.text.i18n import Text, later, later_n, mark
from ldaviz.text.notices import Notice, name_list


class Role(Enum):
    LABEL = "label"
    FEATURE = "feature"
    ID = "id"
    GROUP = "group"
    SPLIT = "split"
    IGNORED = "ignored"


ROLE_NAMES = {
    Role.LABEL: mark("Label"),
    Role.FEATURE: mark("Feature"),
    Role.ID: mark("Row id"),
    Role.GROUP: mark("Group"),
    Role.SPLIT: mark("Train or test"),
    Role.IGNORED: mark("Left out"),
}


class ColumnRole(NamedTuple):
    role: Role
    reason: Text
    can_be_feature: bool
    can_be_label: bool
    code: str = ""  # of the notice that tells of it, if it is left out unasked


_CHOSEN = mark("Your choice")
_BY_KIND = {
    Kind.NUMBER: (Role.FEATURE, mark("Numbers"), ""),
    Kind.TRUTH: (Role.FEATURE, mark("True and false, read as 1 and 0"), ""),
    Kind.CATEGORY: (Role.IGNORED, mark("Categories, not numbers"), "column-text"),
    Kind.TEXT: (Role.IGNORED, mark("Free text"), "column-text"),
    Kind.DATE: (Role.IGNORED, mark("Dates or times"), "column-date"),
    Kind.ID: (Role.ID, mark("Names the rows"), "column-id"),
    Kind.COUNTER: (Role.ID, mark("Counts the rows"), "column-id"),
    Kind.CONSTANT: (Role.IGNORED, mark("Has only one value"), "column-constant"),
    Kind.EMPTY: (Role.IGNORED, mark("Empty"), "column-empty"),
}
_FOUND = {
    Role.LABEL: (Role.LABEL, mark("The likeliest label"), ""),
    Role.GROUP: (Role.GROUP, mark("Tells which rows belong together"), ""),
    Role.SPLIT: (Role.SPLIT, mark("Marks the test rows"), ""),
    Role.ID: (Role.ID, mark("Names the rows"), "column-id"),
    Role.IGNORED: (Role.IGNORED, mark("Marks the test rows"), ""),
}
_COPY = (Role.IGNORED, mark("A copy of the label"), "column-label-copy")
_SPARSE = (Role.IGNORED, mark("Its gaps would cost most rows"), "column-empty")
_NOTICES = {
    "column-id": mark("Left out as an id or row counter: {names}."),
    "column-label-copy": mark("Left out as a copy of the label: {names}."),
    "column-text": mark("Left out as text: {names}."),
    "column-date": mark("Left out as dates or times: {names}."),
    "column-constant": mark("Left out as constant: {names}."),
    "column-empty": mark("Left out for too many gaps: {names}."),
}


def column_roles(
    table: Table,
    numbers: Floats,
    labels: Labels | None,
    chosen: Mapping[int, Role],
    found: Mapping[int, Role],
) -> tuple[ColumnRole, ...]:
    """The roles that the user has `chosen` and that were `found`, and for the rest those of their kind."""
    profiles = profiles_of(table)
    verdicts = [_BY_KIND[profile.kind] for profile in profiles]
    for j, role in chosen.items():
        verdicts[j] = (role, _CHOSEN, "")
    for j, role in found.items():
        verdicts[j] = _FOUND[role]

    def guessed_features() -> list[int]:
        return [j for j, verdict in enumerate(verdicts) if verdict[0] is Role.FEATURE and j not in chosen]

    if labels is not None:
        for j in _copies(table, guessed_features(), labels):
            verdicts[j] = _COPY
    for j in _too_sparse(numbers, guessed_features()):
        verdicts[j] = _SPARSE

    @cache  # a wide table has thousands alike
    def described(role: Role, reason: str, code: str, can_be_feature: bool, can_be_label: bool) -> ColumnRole:
        return ColumnRole(role, later(reason), can_be_feature, can_be_label, code)

    most = min(MAX_CLASSES, table.n_rows - 1)
    return tuple(
        described(*verdict, p.numbers > 0, p.distinct <= most and p.kind not in (Kind.CONSTANT, Kind.EMPTY))
        for verdict, p in zip(verdicts, profiles, strict=True)
    )


def _copies(table: Table, columns: Sequence[int], labels: Labels) -> list[int]:
    """Columns with a value of its own for each class, and full sets of columns that each mark one class."""
    count = len(labels.values)
    if not 2 <= count <= min(MAX_CLASSES, table.n_rows / 2):
        return []
    rows, numbers = sample_rows(table.grid), table.grid.numbers
    copies, markers = [], {}
    for j in columns:
        if (
            profiles_of(table)[j].distinct <= count
            and _values_by_class(numbers[rows, j], labels.codes[rows], count) is not None
            and (values := _values_by_class(numbers[:, j], labels.codes, count)) is not None
        ):
            if len(set(values)) == len(values) > 1:
                copies.append(j)
            elif np.count_nonzero(values) == 1:
                markers[j] = int(np.abs(values).argmax())
    mark_every_class = len(set(markers.values())) >= count - 1  # the last class is the rows without a mark
    return [*copies, *markers] if mark_every_class else copies


def _values_by_class(column: Floats, codes: Ints, count: int) -> Floats | None:
    known = (codes != UNKNOWN) & ~np.isnan(column)
    column, codes = column[known], codes[known]
    values = np.full(count, np.nan)
    values[codes] = column
    return values[~np.isnan(values)] if (values[codes] == column).all() else None


def _too_sparse(numbers: Floats, columns: Sequence[int]) -> list[int]:
    """The emptiest columns, as many as must go for half of the rows to be complete."""
    filled = {j: np.count_nonzero(np.isfinite(numbers[:, j])) for j in columns}
    fullest = max(filled.values(), default=0)
    gappy = sorted((j for j in columns if filled[j] < 0.8 * fullest), key=lambda j: -filled[j])
    complete = np.ones(len(numbers), bool)
    left_out = []
    for j in gappy:
        remaining = complete & np.isfinite(numbers[:, j])
        if 2 * np.count_nonzero(remaining) < fullest:
            left_out.append(j)
        else:
            complete = remaining
    return left_out


def role_notices(table: Table, roles: Sequence[ColumnRole]) -> tuple[Notice, ...]:
    """One notice for each reason to leave columns out."""
    names: dict[str, list[str]] = {code: [] for code in _NOTICES}
    for j, role in enumerate(roles):
        if role.code and (table.headings[j] or profiles_of(table)[j].kind is not Kind.EMPTY):
            names[role.code].append(table.columns[j])
    return tuple(
        Notice(code, later(_NOTICES[code], names=name_list(found))) for code, found in names.items() if found
    )


def stray_notices(table: Table, features: Sequence[int]) -> tuple[Notice, ...]:
    strays = [(rows, j) for j in features if j in table.grid.words and len(rows := table.grid.strays(j))]
    if not strays:
        return ()
    rows, j = min(strays, key=lambda stray: stray[0][0])
    text = later_n(
        "“{cell}” in row {row} of “{column}” is not a number, and counts as missing.",
        "{n:,} cells are not numbers and count as missing, such as “{cell}” in row {row} of “{column}”.",
        sum(len(rows) for rows, _ in strays),
        cell=table.grid.texts(j, rows[:1])[0][:40],
        row=int(rows[0]) + 1,
        column=table.columns[j],
    )
    return (Notice("cell-not-number", text),)
