"""From the user's choices to the roles of columns, and back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ldaviz.data.tables.labels import CROSS, Labels
from ldaviz.data.tables.options import NONE, Choices, Finder
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.categories import label_columns
from ldaviz.data.tables.roles.column_roles import OPTIONAL_ROLES, ROLE_NAMES, ColumnRole, Role
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

SINGLE_ROLES = (Role.LABEL, *OPTIONAL_ROLES)  # only a crossed label takes several columns


def chosen_roles(table: Table, choices: Choices) -> dict[int, Role]:
    chosen = {}
    for j in map(table.position, (choices.features or ()) + choices.keep):
        if not profiles_of(table)[j].can_be_feature:
            raise DataError(
                tr(
                    "“{name}” holds neither numbers nor categories, so it cannot be a feature.",
                    name=table.columns[j],
                )
            )
        chosen[j] = Role.FEATURE
    chosen |= dict.fromkeys(map(table.position, choices.ids), Role.ID)
    chosen |= dict.fromkeys(map(table.position, choices.drop), Role.IGNORED)
    for j, role in _single_roles(table, choices):
        if j in chosen and not (role in OPTIONAL_ROLES and chosen[j] is Role.IGNORED):
            message = tr(
                "“{name}” cannot have two roles: {first} and {second}.",
                name=table.columns[j],
                first=tr(ROLE_NAMES[role]).lower(),
                second=tr(ROLE_NAMES[chosen[j]]).lower(),
            )
            raise DataError(message)
        chosen[j] = role
    return chosen


def _single_roles(table: Table, choices: Choices) -> Iterator[tuple[int, Role]]:
    if (label := choices.label) is not None:
        columns = label_columns(table, label) or map(table.position, label.split(CROSS))
        yield from dict.fromkeys(columns, Role.LABEL).items()
    for role in OPTIONAL_ROLES:
        if (name := getattr(choices, role.value)) not in (None, NONE):
            yield table.position(name), role


def unlisted_roles(table: Table) -> dict[int, Role]:
    """The roles of columns that a list of features passes over."""
    return {
        j: Role.ID if p.kind in (Kind.ID, Kind.COUNTER) else Role.IGNORED
        for j, p in enumerate(profiles_of(table))
    }


def dropped_classes(labels: Labels, names: Sequence[str]) -> list[int]:
    """The codes of the classes with these names."""
    if not names:
        return []
    classes, refusal = labels.in_order().names, mark("There is no class “{name}”. The classes are {names}.")
    finder = Finder(classes)
    dropped = {finder.position(name, refusal, by_number=False) for name in names}
    if len(classes) - len(dropped) < 2:
        raise DataError(tr("At least two classes must be left."))
    return [labels.names.index(classes[c]) for c in sorted(dropped)]


def changed_choices(
    table: Table, choices: Choices, roles: Sequence[ColumnRole], changes: Mapping[int, Role]
) -> Choices:
    """The choices that gave these `roles`, with other roles for some columns."""
    chosen = chosen_roles(table, choices)
    if choices.features is not None:
        chosen = {j: column.role for j, column in enumerate(roles)}
    taken = set(SINGLE_ROLES).intersection(changes.values())
    chosen = {j: role for j, role in chosen.items() if role not in taken}
    declined = {role for role in OPTIONAL_ROLES if getattr(choices, role.value) == NONE}
    for j, role in changes.items():
        is_label_among_many = roles[j].role is Role.LABEL and len(changes) > 1
        if role is not Role.FEATURE or (roles[j].can_be_feature and not is_label_among_many):
            chosen.pop(j, None)  # crossed columns come in the order of the changes
            chosen[j] = role
            if roles[j].role in OPTIONAL_ROLES and role not in SINGLE_ROLES:  # or it would be found again
                declined.add(roles[j].role)
    names = {role: tuple(table.columns[j] for j in chosen if chosen[j] is role) for role in Role}
    single: dict[str, Any] = {
        role.value: CROSS.join(names[role]) or (NONE if role in declined else None) for role in SINGLE_ROLES
    }
    return replace(
        choices,
        features=None,
        drop=names[Role.IGNORED],
        keep=names[Role.FEATURE],
        ids=names[Role.ID],
        **single,
    )
