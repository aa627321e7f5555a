"""A table whose columns have roles, and the data set that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ldaviz.data.dataset import MAX_FEATURES, UNKNOWN, Dataset
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.limits import check_size
from ldaviz.data.tables.options import GUESS, Choices, Finder
from ldaviz.data.tables.parse.table import Table, naming
from ldaviz.data.tables.roles.assemble import Selection, assemble
from ldaviz.data.tables.roles.column_roles import ColumnRole, Role, column_roles, role_notices, stray_notices
from ldaviz.data.tables.roles.label_choice import Guess, guess_label
from ldaviz.data.tables.roles.profile import Kind, profiles_of
from ldaviz.data.tables.roles.spelling import join_spellings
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
    table: Table
    choices: Choices
    roles: tuple[ColumnRole, ...]
    label: int | None  # the index of the label's column
    labels: Labels | None  # each row's class
    notices: tuple[Notice, ...] = ()  # about the label
    rivals: tuple[int, ...] = ()  # other columns that the guess considered

    def having(self, role: Role) -> list[int]:
        return [j for j, column in enumerate(self.roles) if column.role is role]

    def with_roles(self, changes: Mapping[int, Role]) -> "Reading":
        """A column without numbers does not become a feature. A former label gets its role guessed anew."""
        chosen = _chosen_roles(self.table, self.choices)
        if self.choices.features is not None:
            chosen = {j: column.role for j, column in enumerate(self.roles)}
        for j, role in changes.items():
            if role is Role.LABEL:
                chosen = {k: other for k, other in chosen.items() if other is not Role.LABEL}
            if role is not Role.FEATURE or self.roles[j].can_be_feature:
                chosen[j] = role
        names = {role: tuple(self.table.columns[j] for j in chosen if chosen[j] is role) for role in Role}
        label = next(iter(names[Role.LABEL]), None)
        choices = Choices(label, drop=names[Role.IGNORED], keep=names[Role.FEATURE], ids=names[Role.ID])
        reading = assign_roles(self.table, choices)
        if reading.label == self.label:
            return replace(reading, choices=replace(choices, drop_classes=self.choices.drop_classes))
        return reading

    def dataset(self) -> Dataset:
        table = self.table
        with naming(table.title):
            if not any(role.can_be_feature for role in self.roles):
                if len(self.roles) == 1 and table.format.separator:
                    raise DataError(tr("It has only one column. Choose the separator."))
                raise DataError(tr("It has no column of numbers."))
            if self.label is None or self.labels is None:
                raise NoLabelError(self._why_no_label(), self)
            if table.ends_abruptly and self.label == len(self.roles) - 1:
                _check_last_label(self.labels)
            dataset = self.labeled_by(self.labels, table.columns[self.label])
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
        selection = select(table, features, next(iter(self.having(Role.ID)), None))
        notices = table.notices + self.notices + left_out + stray_notices(table, features)
        return replace(assemble(table.title, selection, labels, label, notices), origin=self)

    def _why_no_label(self) -> str:
        for j in self.rivals:
            try:
                self.table.grid.labels(j).as_classes(self.table.columns[j])
            except DataError as error:
                return tr("{cause} Choose another column as the label.", cause=error)
        return tr("No column is clearly the label. Choose the column that holds the classes.")


def assign_roles(table: Table, choices: Choices = GUESS) -> Reading:
    with naming(table.title):
        chosen = _chosen_roles(table, choices)
    label = next((j for j, role in chosen.items() if role is Role.LABEL), None)
    guessed, rivals = guess_label(table, chosen) if label is None else Guess(None)
    label = guessed if label is None else label
    if choices.features is not None:
        chosen = _unlisted(table) | chosen
    labels, notices = (None, ()) if label is None else join_spellings(table.grid.labels(label))
    roles = column_roles(table, labels, chosen, guessed)
    others = [table.columns[j] for j in rivals if roles[j].code != "column-label-copy"]
    if guessed is not None and others:
        text = later(
            "“{label}” is taken as the label. It could also be {names}.",
            label=table.columns[guessed],
            names=name_list(others, 3),
        )
        notices = (Notice("column-label", text), *notices)
    return Reading(table, choices, roles, label, labels, notices, rivals)


def _chosen_roles(table: Table, choices: Choices) -> dict[int, Role]:
    chosen = {}
    for j in map(table.position, (choices.features or ()) + choices.keep):
        if not profiles_of(table)[j].numbers:
            raise DataError(
                tr("“{name}” holds no numbers, so it cannot be a feature.", name=table.columns[j])
            )
        chosen[j] = Role.FEATURE
    chosen |= dict.fromkeys(map(table.position, choices.ids), Role.ID)
    chosen |= dict.fromkeys(map(table.position, choices.drop), Role.IGNORED)
    if choices.label is not None:
        j = table.position(choices.label)
        if j in chosen:
            raise DataError(
                tr("“{name}” cannot be the label and have another role too.", name=table.columns[j])
            )
        chosen[j] = Role.LABEL
    return chosen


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


def select(table: Table, features: Sequence[int], id_column: int | None) -> Selection:
    ids = None if id_column is None else table.grid.ids(id_column)
    return Selection(table.grid.numbers, features, tuple(table.columns[j] for j in features), ids)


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
