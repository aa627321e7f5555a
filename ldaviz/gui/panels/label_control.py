"""Choosing a table's label, and other changes of its columns' roles that take one click."""

from collections.abc import Mapping

from ldaviz.data.dataset import Dataset
from ldaviz.data.tables import Reading, Role
from ldaviz.data.tables.labels import CROSS
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.widgets.bound import About, Choice, Options
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

MOST_LISTED = 30  # the columns view has the rest
MOST_CROSSED = 4


def change_roles(session: Session, changes: Mapping[int, Role]) -> None:
    """Give some columns of the open table other roles, off the window's thread."""
    source = session.settled.source
    if not isinstance(reading := source.origin, Reading):
        return

    def done(dataset: Dataset) -> None:
        if session.state.source is source:
            session.change(edits.with_table(session.state, source, dataset))

    session.scheduler.run_task(tr("Reading the table"), lambda: reading.with_roles(changes).dataset(), done)


def label_control(session: Session) -> Choice:
    """A list of the columns that could be the label, and of the label crossed with a few of them."""

    def options(snapshot: Snapshot) -> tuple[Options, object]:
        source = snapshot.source
        if not isinstance(reading := source.origin, Reading):
            return [(source.label, ())], ()
        current = tuple(reading.label_columns)
        single = [(j,) for j in reading.candidates[:MOST_LISTED]]
        crossed = [(*current, j) for j in reading.other_labels[:MOST_CROSSED]]
        listed = [*single, *crossed] if current in single else [current, *single, *crossed]
        return [(CROSS.join(reading.table.columns[j] for j in each), each) for each in listed], current

    def why_not(snapshot: Snapshot) -> str | None:
        return (
            tr("Open the table itself to choose another label.") if snapshot.source.origin is None else None
        )

    about = About(
        "label",
        tr("Label"),
        tr("The column that holds the classes. With ×, each combination of values is a class."),
        lambda snapshot: bool(snapshot.source.label_candidates),
        why_not,
    )
    return Choice(
        session, about, options, lambda columns: change_roles(session, dict.fromkeys(columns, Role.LABEL))
    )
