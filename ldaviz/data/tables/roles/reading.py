"""A table whose columns have roles, and the data set that follows from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.lazy import lazy
from ldaviz.data.dataset import UNKNOWN, Dataset
from ldaviz.data.tables.column_names import Hint
from ldaviz.data.tables.labels import CROSS, Labels
from ldaviz.data.tables.options import GUESS, NONE, Choices
from ldaviz.data.tables.parse.strays import stray_notices
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.roles.assemble import assemble
from ldaviz.data.tables.roles.categories import labels_in, selected
from ldaviz.data.tables.roles.choices import changed_choices, chosen_roles, dropped_classes, unlisted_roles
from ldaviz.data.tables.roles.column_roles import ColumnRole, Role, column_roles, role_notices
from ldaviz.data.tables.roles.label_choice import (
    FEW,
    guess_label,
    is_copy_of,
    is_decided_by_name,
    label_candidates,
    why_no_label,
)
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.split import find_split, held_out_rows, split_notices
from ldaviz.data.tables.roles.subjects import find_groups, group_notices, groups_in
from ldaviz.text.i18n import later, tr
from ldaviz.text.notices import DataError, Notice, name_list


class NoLabelError(DataError):
    """The table is readable, but the user must make a choice in the columns view."""

    def __init__(self, message: str, reading: "Reading") -> None:
        super().__init__(message)
        self.reading = reading


class UnclearDecimalError(NoLabelError):
    """The choice to make is the decimal mark."""


@dataclass(frozen=True, eq=False)
class Reading:
    """The user's choices come first. Among the other columns, the split is sought, then the label, then the
    groups; each that is left gets the role of its kind."""

    table: Table
    choices: Choices = GUESS
    given: tuple[str, Labels] | None = None  # the name and the values of a label that is none of the columns

    @lazy
    def _chosen(self) -> dict[int, Role]:
        return chosen_roles(self.table, self.choices)

    def _chosen_as(self, *roles: Role) -> list[int]:
        return [j for j, role in self._chosen.items() if role in roles]

    def _free(self, *taken: int | None) -> list[int]:
        others = {*self._chosen, *taken}
        return [j for j in range(len(self.table.columns)) if j not in others]

    @lazy
    def _found_split(self) -> int | None:
        return None if self.given or self._chosen_as(Role.SPLIT) else find_split(self.table, self._free())

    @lazy
    def candidates(self) -> list[int]:
        """The columns that could be the label, the likeliest first."""
        return [] if self.given else [j for j in label_candidates(self.table) if j != self._found_split]

    @lazy
    def label_columns(self) -> list[int]:
        """The label's column, or those that are crossed into it. Empty if there is none."""
        if self.given or self.choices.label is not None:
            return self._chosen_as(Role.LABEL)
        guess = guess_label(self.table, self.candidates, set(self._free()))
        return [] if guess is None else [guess]

    @property
    def label(self) -> str:
        return self.given[0] if self.given else CROSS.join(self.table.columns[j] for j in self.label_columns)

    @lazy
    def _labels(self) -> tuple[Labels | None, tuple[Notice, ...]]:
        if self.given:
            return self.given[1], ()
        return labels_in(self.table, self.label_columns) if self.label_columns else (None, ())

    @lazy
    def _subjects(self) -> dict[int, Ints]:
        """The columns that could give the groups, of which the first does. It may be one that is dropped."""
        if (labels := self._labels[0]) is None:
            return {}
        spare = self._free(self._found_split, *self.label_columns) + self._chosen_as(Role.IGNORED, Role.ID)
        if self.given:
            profiles = profiles_of(self.table)
            spare = [j for j in spare if not profiles[j].numbers or profiles[j].hint is Hint.SUBJECT]
        return find_groups(self.table, labels, sorted(spare))

    @lazy
    def _found(self) -> dict[int, Role]:
        profiles = profiles_of(self.table)
        found = {j: Role.ID for j in self._free() if j in self._subjects and profiles[j].kind is Kind.NUMBER}
        if self.given:
            found |= dict.fromkeys(
                _passed_features(self.table, self._free(*self._subjects), *self.given), Role.FEATURE
            )
        if self._subjects and self.choices.group is None:
            found[next(iter(self._subjects))] = Role.GROUP
        if self._found_split is not None:
            found[self._found_split] = Role.IGNORED if self.choices.split == NONE else Role.SPLIT
        if self.choices.label is None:
            found |= dict.fromkeys(self.label_columns, Role.LABEL)
        return found

    @lazy
    def _test_rows(self) -> Mask | None:
        splits = [j for j, role in (self._chosen | self._found).items() if role is Role.SPLIT]
        return held_out_rows(self.table, splits[0]) if splits else None

    @lazy
    def _dropped_classes(self) -> list[int]:
        labels = self._labels[0]
        return dropped_classes(labels, self.choices.drop_classes) if labels else []

    @lazy
    def _numbers(self) -> tuple[Floats, tuple[Notice, ...]]:
        """The table's, with gaps for the missing codes in the columns that may be features."""
        if self.choices.keep_codes:
            return self.table.grid.numbers, ()
        profiles, roles = profiles_of(self.table), self._chosen | self._found
        columns = [
            j for j, role in roles.items() if role is Role.FEATURE and profiles[j].kind is not Kind.CATEGORY
        ]
        if self.choices.features is None:
            columns += [j for j in self._free(*roles) if profiles[j].kind is Kind.NUMBER]
        return without_codes(self.table.grid.numbers, columns, self.table.columns)

    @property
    def has_codes(self) -> bool:
        """Whether any cell counts as a gap for holding a missing code."""
        return bool(self._numbers[1])

    @lazy
    def roles(self) -> tuple[ColumnRole, ...]:
        chosen = self._chosen if self.choices.features is None else unlisted_roles(self.table) | self._chosen
        if (labels := self._labels[0]) is not None:
            is_unfitted = np.isin(labels.codes, self._dropped_classes)
            if self._test_rows is not None:
                is_unfitted |= self._test_rows
            labels = replace(labels, codes=np.where(is_unfitted, UNKNOWN, labels.codes))
        return column_roles(self.table, self._numbers[0], labels, chosen, self._found)

    def having(self, role: Role) -> list[int]:
        return [j for j, column in enumerate(self.roles) if column.role is role]

    def name_of(self, role: Role) -> str | None:
        """The name of the first column with this role."""
        return next((self.table.columns[j] for j in self.having(role)), None)

    @lazy
    def other_labels(self) -> list[int]:
        """The candidates that divide the rows otherwise than the label, and are no subjects."""
        labels, profiles = self._labels[0], profiles_of(self.table)

        def is_copy(j: int) -> bool:
            if labels is None or profiles[j].kind is not Kind.CATEGORY:
                return self.roles[j].code == "column-label-copy"
            return is_copy_of(self.table, j, labels)

        taken = {*self.label_columns, *self._subjects, *self._chosen_as(Role.GROUP, Role.SPLIT)}
        return [j for j in self.candidates if j not in taken and not is_copy(j)]

    @property
    def unused_categories(self) -> list[int]:
        """The columns of a few categories that are left out unasked."""
        profiles = profiles_of(self.table)
        unused = (j for j in self.other_labels if self.roles[j].code == "column-text")
        return [j for j in unused if profiles[j].kind is Kind.CATEGORY and profiles[j].distinct <= FEW]

    def with_roles(self, changes: Mapping[int, Role]) -> "Reading":
        """A column that loses its role to another gets one guessed anew. Several labels are crossed."""
        choices = changed_choices(self.table, self.choices, self.roles, changes)
        if Reading(self.table, choices).label != self.label:
            choices = replace(choices, drop_classes=())
        return assign_roles(self.table, choices)

    def dataset(self) -> Dataset:
        with naming(self.table.title, self.table.other_sheets):
            labels, features = self._checked_labels(), self._checked_features()
            selection, categories = selected(self.table, self._numbers[0], features, self._carried())
            dataset = assemble(self.table.title, selection, labels, self.label, self._dropped_classes)
            others = (self.table.columns[j] for j in self.candidates if [j] != self.label_columns)
            dataset = replace(
                dataset,
                group=self.name_of(Role.GROUP),
                label_candidates=(self.label, *others),
                categories=categories,
                class_values=dataset.class_values if self.given else None,
                origin=self,
            )
            numeric = [j for j in features if self.table.columns[j] not in categories]
            gappy = [j for j, role in enumerate(self.roles) if role.code == "column-empty"]
            notices = (
                *self._label_notices(),
                *group_notices(dataset),
                *split_notices(dataset, self.name_of(Role.SPLIT)),
                *self.table.notices,
                *self._labels[1],
                *role_notices(self.table, self.roles),
                *stray_notices(self.table, numeric + gappy),
                *self._numbers[1],
                *dataset.notices,
            )
            return replace(dataset, notices=notices)

    def _checked_labels(self) -> Labels:
        table, labels = self.table, self._labels[0]
        if not any(profile.numbers for profile in profiles_of(table)) and not self.having(Role.FEATURE):
            if len(self.roles) == 1 and table.format.separator:
                raise DataError(tr("It has only one column. Choose the separator."))
            raise DataError(tr("It has no column of numbers."))
        if labels is None:
            raise NoLabelError(why_no_label(table, self._free()), self)
        if table.ends_abruptly and self.label_columns == [len(self.roles) - 1]:
            _check_last_label(labels)
        return labels

    def _checked_features(self) -> list[int]:
        if not (features := self.having(Role.FEATURE)):
            reasons = [notice.message for notice in role_notices(self.table, self.roles)]
            raise DataError(" ".join([tr("No column of numbers is left to be a feature."), *reasons]))
        if doubt := self.table.decimal_doubt(features):
            raise UnclearDecimalError(doubt, self)
        return features

    def _carried(self) -> dict[str, NDArray[Any]]:
        """What travels with the rows: the optional fields of Rows."""
        carried: dict[str, NDArray[Any]] = {}
        if naming_rows := self.having(Role.ID) or self.having(Role.GROUP):
            carried["ids"] = self.table.grid.ids(naming_rows[0])
        for j in self.having(Role.GROUP):
            carried["groups"] = self._subjects[j] if j in self._subjects else groups_in(self.table, j)
        if self._test_rows is not None:
            carried["is_test"] = self._test_rows
        return carried

    def _label_notices(self) -> Iterator[Notice]:
        if self.choices.label is not None:
            return
        others = [j for j in self.other_labels if j not in self._chosen]
        # A column in words stands for the named column of numbers that it spells out.
        named = [j for j in self.candidates[:1] if j not in others] + self.label_columns
        if others and not any(is_decided_by_name(self.table, j, others) for j in named):
            text = later(
                "“{label}” is taken as the label. It could also be {names}.",
                label=self.label,
                names=name_list([self.table.columns[j] for j in others], 3),
            )
            yield Notice("column-label", text)


def assign_roles(table: Table, choices: Choices = GUESS) -> Reading:
    """A reading with its roles worked out. Choices that name no column, or contradict each other, raise."""
    reading = Reading(table, choices)
    with naming(table.title, table.other_sheets):
        reading.roles  # noqa: B018
    return reading


def _passed_features(table: Table, columns: Sequence[int], label: str, labels: Labels) -> Iterator[int]:
    """Columns that are passed apart from the label are all features, unless they are the label once more."""
    profiles = profiles_of(table)
    for j in columns:
        if profiles[j].kind is Kind.CATEGORY:
            if not is_copy_of(table, j, labels):
                yield j
        elif profiles[j].numbers and profiles[j].kind is not Kind.TEXT and table.columns[j] != label:
            yield j


def _check_last_label(labels: Labels) -> None:
    """A file cut inside its last cell would gain a class."""
    last = labels.codes[-1]
    if last == UNKNOWN or labels.values.dtype != object or labels.counts[last] > 1:
        return
    stump = labels.names[last]
    for name, count in zip(labels.names, labels.counts, strict=True):
        if count > 1 and len(name) > 3 and name.startswith(stump) and stump[-1].isalpha():
            message = tr(
                "The file is cut short: it ends with “{stump}” instead of “{name}”.", stump=stump, name=name
            )
            raise DataError(message)
