"""A table whose columns have roles, and the data set that follows from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.data.dataset import MAX_FEATURES, UNKNOWN, Dataset
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import GUESS, NONE, Choices, Finder
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.roles.assemble import Selection, assemble
from ldaviz.data.tables.roles.choices import changed_choices, chosen_roles
from ldaviz.data.tables.roles.column_roles import ColumnRole, Role, column_roles, role_notices, stray_notices
from ldaviz.data.tables.roles.label_choice import Guess, guess_label
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.spelling import join_spellings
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
    given_labels: Labels | None = None  # for a table that has no column of them

    @lazy
    def _chosen(self) -> dict[int, Role]:
        return chosen_roles(self.table, self.choices)

    def _chosen_as(self, *roles: Role) -> list[int]:
        return [j for j, role in self._chosen.items() if role in roles]

    def _free(self, *taken: int | None) -> list[int]:
        return [j for j in range(len(self.table.columns)) if j not in self._chosen and j not in taken]

    @lazy
    def _found_split(self) -> int | None:
        return None if self._chosen_as(Role.SPLIT) else find_split(self.table, self._free())

    @lazy
    def _guess(self) -> Guess:
        if self.given_labels is not None or self._chosen_as(Role.LABEL):
            return Guess(None)
        return guess_label(self.table, {*self._chosen, self._found_split} - {None})  # type: ignore[arg-type]

    @lazy
    def label(self) -> int | None:
        """The index of the label's column."""
        return next(iter(self._chosen_as(Role.LABEL)), self._guess.label)

    @lazy
    def _labels(self) -> tuple[Labels | None, tuple[Notice, ...]]:
        if self.label is None:
            return self.given_labels, ()
        return join_spellings(self.table.grid.labels(self.label))

    @lazy
    def _subjects(self) -> dict[int, Ints]:
        """The columns that could give the groups, of which the first does. It may be one that is dropped."""
        if (labels := self._labels[0]) is None:
            return {}
        spare = self._free(self._found_split, self.label) + self._chosen_as(Role.IGNORED, Role.ID)
        return find_groups(self.table, labels, sorted(spare))

    @lazy
    def _found(self) -> dict[int, Role]:
        profiles = profiles_of(self.table)
        found = {j: Role.ID for j in self._free() if j in self._subjects and profiles[j].kind is Kind.NUMBER}
        if self._subjects and self.choices.group is None:
            found[next(iter(self._subjects))] = Role.GROUP
        if self._found_split is not None:
            found[self._found_split] = Role.IGNORED if self.choices.split == NONE else Role.SPLIT
        if self._guess.label is not None:
            found[self._guess.label] = Role.LABEL
        return found

    @lazy
    def _numbers(self) -> tuple[Floats, tuple[Notice, ...]]:
        """The table's, with gaps for the missing codes in the columns that may be features."""
        profiles, columns = profiles_of(self.table), self._chosen_as(Role.FEATURE)
        if self.choices.features is None:
            columns += [j for j in self._free(*self._found) if profiles[j].kind is Kind.NUMBER]
        if self.choices.keep_codes:
            return self.table.grid.numbers, ()
        return without_codes(self.table.grid.numbers, columns, self.table.columns)

    @property
    def has_codes(self) -> bool:
        """Whether any cell counts as a gap for holding a missing code."""
        return bool(self._numbers[1])

    @lazy
    def roles(self) -> tuple[ColumnRole, ...]:
        chosen = self._chosen if self.choices.features is None else _unlisted(self.table) | self._chosen
        return column_roles(self.table, self._numbers[0], self._labels[0], chosen, self._found)

    def having(self, role: Role) -> list[int]:
        return [j for j, column in enumerate(self.roles) if column.role is role]

    def name_of(self, role: Role) -> str | None:
        """The name of the first column with this role."""
        return next((self.table.columns[j] for j in self.having(role)), None)

    def with_roles(self, changes: Mapping[int, Role]) -> "Reading":
        """A column that loses its role to another gets one guessed anew."""
        choices = changed_choices(self.table, self.choices, self.roles, changes)
        if Reading(self.table, choices).label != self.label:
            choices = replace(choices, drop_classes=())
        return assign_roles(self.table, choices)

    def dataset(self) -> Dataset:
        table, labels = self.table, self._labels[0]
        with naming(table.title):
            if not any(role.can_be_feature for role in self.roles):
                if len(self.roles) == 1 and table.format.separator:
                    raise DataError(tr("It has only one column. Choose the separator."))
                raise DataError(tr("It has no column of numbers."))
            if self.label is None or labels is None:
                raise NoLabelError(self._why_no_label(), self)
            if table.ends_abruptly and self.label == len(self.roles) - 1:
                _check_last_label(labels)
            dataset = self.labeled_by(labels, table.columns[self.label])
            return _without_classes(replace(dataset, class_values=None), self.choices.drop_classes)

    def labeled_by(self, labels: Labels, label: str) -> Dataset:
        table, features = self.table, self.having(Role.FEATURE)
        left_out = role_notices(table, self.roles)
        if not features:
            reasons = [notice.message for notice in left_out]
            raise DataError(" ".join([tr("No column of numbers is left to be a feature."), *reasons]))
        check_size(table.n_rows, len(features), MAX_FEATURES)
        if doubt := decimal_doubt(table, features):
            raise UnclearDecimalError(doubt, self)
        numbers, coded = self._numbers
        selection = Selection(numbers, features, tuple(table.columns[j] for j in features), self._carried())
        dataset = assemble(table.title, selection, labels, label)
        dataset = replace(dataset, group=self.name_of(Role.GROUP), origin=self)
        notices = (
            *self._label_notices(),
            *group_notices(dataset),
            *split_notices(dataset, self.name_of(Role.SPLIT)),
            *table.notices,
            *self._labels[1],
            *left_out,
            *stray_notices(table, features),
            *coded,
            *dataset.notices,
        )
        return replace(dataset, notices=notices)

    def _carried(self) -> dict[str, NDArray[Any]]:
        """What travels with the rows: the optional fields of Rows."""
        carried: dict[str, NDArray[Any]] = {}
        for j in (self.having(Role.ID) or self.having(Role.GROUP))[:1]:
            carried["ids"] = self.table.grid.ids(j)
        for j in self.having(Role.GROUP):
            carried["groups"] = self._subjects[j] if j in self._subjects else groups_in(self.table, j)
        for j in self.having(Role.SPLIT):
            carried["is_test"] = held_out_rows(self.table, j)
        return carried

    def _label_notices(self) -> Iterator[Notice]:
        guessed, rivals = self._guess
        rivals = tuple(
            j for j in rivals if self.roles[j].code != "column-label-copy" and j not in self._subjects
        )
        if guessed is not None and rivals:
            text = later(
                "“{label}” is taken as the label. It could also be {names}.",
                label=self.table.columns[guessed],
                names=name_list([self.table.columns[j] for j in rivals], 3),
            )
            yield Notice("column-label", text)

    def _why_no_label(self) -> str:
        for j in self._guess.rivals:
            try:
                self.table.grid.labels(j).class_order(self.table.columns[j])
            except DataError as error:
                return tr("{cause} Choose another column as the label.", cause=error)
        return tr("No column is clearly the label. Choose the column that holds the classes.")


def assign_roles(table: Table, choices: Choices = GUESS, labels: Labels | None = None) -> Reading:
    """A reading with its roles worked out. Choices that name no column, or contradict each other, raise."""
    reading = Reading(table, choices, labels)
    with naming(table.title):
        reading.roles  # noqa: B018
    return reading


def _unlisted(table: Table) -> dict[int, Role]:
    """The roles of columns that a list of features passes over."""
    return {
        j: Role.ID if p.kind in (Kind.ID, Kind.COUNTER) else Role.IGNORED
        for j, p in enumerate(profiles_of(table))
    }


def decimal_doubt(table: Table, features: Sequence[int]) -> str | None:
    for j in sorted(set(table.doubts).intersection(features)):
        return tr(
            "The mark in {cell} (in “{column}”) could mean decimals or thousands. Choose the decimal mark.",
            column=table.columns[j],
            cell=table.doubts[j],
        )
    return None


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


def _without_classes(dataset: Dataset, names: Sequence[str]) -> Dataset:
    finder = Finder(dataset.classes)
    dropped = set()
    for name in names:
        if (found := finder.named(name)) is None:
            known = name_list(dataset.classes, 12)
            raise DataError(
                tr("There is no class “{name}”. The classes are {names}.", name=name, names=known)
            )
        dropped.add(found)
    if len(dataset.classes) - len(dropped) < 2:
        raise DataError(tr("At least two classes must be left."))
    return dataset.without(classes=dropped)
