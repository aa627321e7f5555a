"""The role of each column, given the label, and the reason for it."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.gaps import costly_columns
from ldaviz.data.tables.roles.profile import Kind, profiles_of, sample_rows
from ldaviz.text.i18n import Text, later, mark
from ldaviz.text.notices import Notice, name_list


class Role(Enum):
    LABEL = "label"
    FEATURE = "feature"
    ID = "id"
    GROUP = "group"
    SPLIT = "split"
    IGNORED = "ignored"


# One column at most has each of these roles. The field of Choices that names it is called as the role is.
OPTIONAL_ROLES = (Role.GROUP, Role.SPLIT)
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
    code: str = ""  # of the notice that tells of it, if it is left out unasked
    can_be_feature: bool = True


_CHOSEN = later("Your choice")
_BY_KIND = {
    Kind.NUMBER: ColumnRole(Role.FEATURE, later("Numbers")),
    Kind.TRUTH: ColumnRole(Role.FEATURE, later("True and false, read as 1 and 0")),
    Kind.CATEGORY: ColumnRole(Role.IGNORED, later("Categories, not numbers"), "column-text"),
    Kind.TEXT: ColumnRole(Role.IGNORED, later("Free text"), "column-text"),
    Kind.DATE: ColumnRole(Role.IGNORED, later("Dates or times"), "column-date"),
    Kind.ID: ColumnRole(Role.ID, later("Names the rows"), "column-id"),
    Kind.COUNTER: ColumnRole(Role.ID, later("Counts the rows"), "column-id"),
    Kind.CONSTANT: ColumnRole(Role.IGNORED, later("Has only one value"), "column-constant"),
    Kind.EMPTY: ColumnRole(Role.IGNORED, later("Empty"), "column-empty"),
}
_FOUND = {
    Role.LABEL: ColumnRole(Role.LABEL, later("The likeliest label")),
    Role.FEATURE: ColumnRole(Role.FEATURE, later("Given as a feature")),
    Role.GROUP: ColumnRole(Role.GROUP, later("Tells which rows belong together")),
    Role.SPLIT: ColumnRole(Role.SPLIT, later("Marks the test rows")),
    Role.ID: ColumnRole(Role.ID, later("Names the rows"), "column-id"),
    Role.IGNORED: ColumnRole(Role.IGNORED, later("Marks the test rows")),
}
_COPY = ColumnRole(Role.IGNORED, later("A copy of the label"), "column-label-copy")
_SPARSE = ColumnRole(Role.IGNORED, later("Its gaps would cost most rows"), "column-empty")
_EMPTYING = ColumnRole(Role.IGNORED, later("Its gaps would cost a class"), "column-empty")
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
    """The roles that the user has `chosen` and that were `found`, and for the rest those of their kind.

    `labels` are unknown in the rows that will not be fitted.
    """
    profiles = profiles_of(table)
    columns = [_BY_KIND[profile.kind] for profile in profiles]
    for j, role in chosen.items():
        columns[j] = ColumnRole(role, _CHOSEN)
    for j, role in found.items():
        columns[j] = _FOUND[role]

    def features() -> list[int]:
        return [j for j, column in enumerate(columns) if column.role is Role.FEATURE]

    if labels is not None:
        for j in _copies(table, [j for j in features() if j not in chosen and j not in found], labels):
            columns[j] = _COPY
    if not features():  # a source that declares all its columns to be categories means them to be used
        for j in table.nominal.keys() - chosen.keys() - found.keys():
            if profiles[j].kind is Kind.CATEGORY:
                columns[j] = _FOUND[Role.FEATURE]
    y = np.zeros(table.n_rows, np.intp) if labels is None else labels.codes
    for j, column in _costly(table, numbers, y, features(), chosen).items():
        columns[j] = column
    return tuple(
        column if profile.can_be_feature else column._replace(can_be_feature=False)
        for column, profile in zip(columns, profiles, strict=True)
    )


def _costly(
    table: Table, numbers: Floats, y: Ints, features: Sequence[int], chosen: Collection[int]
) -> dict[int, ColumnRole]:
    """The features that were not chosen and whose gaps cost too many rows, and those that cost a class."""
    profiles = profiles_of(table)

    def gaps_in(j: int) -> Mask:
        if profiles[j].kind is Kind.CATEGORY:
            return np.asarray(table.grid.labels(j).codes == UNKNOWN)
        return ~np.isfinite(numbers[:, j])

    has_codes = numbers is not table.grid.numbers
    suspects = (j for j in features if has_codes or profiles[j].numbers < table.n_rows)
    gaps = {j: mask for j in suspects if (mask := gaps_in(j)).any()}
    if not (optional := [j for j in gaps if j not in chosen]):
        return {}
    rows = np.logical_and.reduce([y != UNKNOWN, *(~gaps[j] for j in gaps if j in chosen)])
    matrix = np.array([gaps[j][rows] for j in optional]).T
    sparse, emptying = costly_columns(matrix, len(features) - len(optional), y[rows])
    return {optional[k]: _SPARSE for k in sparse} | {optional[k]: _EMPTYING for k in emptying}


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


def role_notices(table: Table, roles: Sequence[ColumnRole]) -> tuple[Notice, ...]:
    """One notice for each reason to leave columns out."""
    names: dict[str, list[str]] = {code: [] for code in _NOTICES}
    for j, role in enumerate(roles):
        if role.code and (table.headings[j] or profiles_of(table)[j].kind is not Kind.EMPTY):
            names[role.code].append(table.columns[j])
    return tuple(
        Notice(code, later(_NOTICES[code], names=name_list(found))) for code, found in names.items() if found
    )
