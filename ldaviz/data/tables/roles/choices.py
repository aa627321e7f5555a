"""From the user's choices to the roles of columns, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ldaviz.data.tables.options import NONE, Choices
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.column_roles import ROLE_NAMES, ColumnRole, Role
from ldaviz.data.tables.roles.profile import profiles_of
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

# One column at most has each of these roles. The field of Choices that names it is called as the role is.
_OPTIONAL = (Role.GROUP, Role.SPLIT)
SINGLE_ROLES = (Role.LABEL, *_OPTIONAL)


def chosen_roles(table: Table, choices: Choices) -> dict[int, Role]:
    chosen = {}
    for j in map(table.position, (choices.features or ()) + choices.keep):
        if not profiles_of(table)[j].numbers:
            raise DataError(
                tr("“{name}” holds no numbers, so it cannot be a feature.", name=table.columns[j])
            )
        chosen[j] = Role.FEATURE
    chosen |= dict.fromkeys(map(table.position, choices.ids), Role.ID)
    chosen |= dict.fromkeys(map(table.position, choices.drop), Role.IGNORED)
    for role in SINGLE_ROLES:
        name = getattr(choices, role.value)
        if name is None or (name == NONE and role in _OPTIONAL):
            continue
        j = table.position(name)
        if j in chosen and not (role in _OPTIONAL and chosen[j] is Role.IGNORED):
            message = tr(
                "“{name}” cannot have two roles: {first} and {second}.",
                name=table.columns[j],
                first=tr(ROLE_NAMES[role]).lower(),
                second=tr(ROLE_NAMES[chosen[j]]).lower(),
            )
            raise DataError(message)
        chosen[j] = role
    return chosen


def changed_choices(
    table: Table, choices: Choices, roles: Sequence[ColumnRole], changes: Mapping[int, Role]
) -> Choices:
    """The choices that gave these `roles`, with other roles for some columns."""
    chosen = chosen_roles(table, choices)
    if choices.features is not None:
        chosen = {j: column.role for j, column in enumerate(roles)}
    declined = {role for role in _OPTIONAL if getattr(choices, role.value) == NONE}
    for j, role in changes.items():
        if role is Role.FEATURE and not roles[j].can_be_feature:
            continue
        if role in SINGLE_ROLES:
            chosen = {k: other for k, other in chosen.items() if other is not role}
        elif roles[j].role in _OPTIONAL:  # or it would be found again
            declined.add(roles[j].role)
        chosen[j] = role
    names = {role: tuple(table.columns[j] for j in chosen if chosen[j] is role) for role in Role}
    single: dict[str, Any] = {
        role.value: next(iter(names[role]), NONE if role in declined else None) for role in SINGLE_ROLES
    }
    return replace(
        choices,
        features=None,
        drop=names[Role.IGNORED],
        keep=names[Role.FEATURE],
        ids=names[Role.ID],
        **single,
    )
