"""Choosing the data, and a generator's parameters."""

import random
from collections.abc import Hashable
from dataclasses import replace

from PySide6.QtWidgets import QMenu, QWidget

from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import catalog
from ldaviz.gui.panels.label_control import label_control
from ldaviz.gui.panels.setting_controls import control_for
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import as_caption, paragraph, row
from ldaviz.gui.widgets.bound import About, Button, Choice, Options
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import EDIT_TOOLS, BuiltIn, State
from ldaviz.text.i18n import tr

OWN = "own"


def _values(state: State) -> dict[str, float]:
    return dict(state.source.values) if isinstance(state.source, BuiltIn) else {}


def parameter_control(session: Session, parameter: Setting) -> QWidget:
    key = parameter.key

    def read() -> object:
        return _values(session.snapshot.state if session.gliding else session.state).get(
            key, parameter.default
        )

    def write(value: float, gesture: Hashable = None) -> None:
        session.change(edits.with_values(session.state, {key: value}), gesture)

    return control_for(session, parameter, read, write, f"param_{key}")


def draw_again(session: Session) -> None:
    if (seed := _values(session.state).get("seed")) is not None:
        session.change(
            edits.with_values(session.state, {"seed": (seed + random.randrange(1, 10_000)) % 10_000})
        )


def new_sample(session: Session) -> QWidget:
    tip = tr("Draws other random points with the same settings.")
    about = About("new_sample", tr("New sample"), tip, lambda snapshot: "seed" in _values(session.state))
    return Button(session, about, lambda: draw_again(session))


def toggle_editing(session: Session) -> None:
    if session.state.tool in EDIT_TOOLS:
        session.set(tool="turn")
    elif drawing.why_not_editable(session.settled) is None:
        session.set(tool="move", page="explore", whiten=0.0, collapse=0.0)


def edit_points(session: Session) -> QWidget:
    about = About(
        "edit_points",
        tr("Edit points"),
        tr("Move, paint and erase points by hand. Your file is never changed."),
        lambda snapshot: len(snapshot.dataset.features) == 2,
        drawing.why_not_editable,
    )
    return Button(session, about, lambda: toggle_editing(session), lambda _: session.state.tool in EDIT_TOOLS)


class ClassMenu(Button):
    def __init__(self, session: Session) -> None:
        tip = tr("Leave classes out of the analysis, or bring them back.")
        about = About(
            "classes",
            tr("Classes"),
            tip,
            lambda now: "seed" not in _values(now.state) and len(now.source.classes) > 2,
        )
        super().__init__(session, about, None, kind="menu")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.button.setMenu(self._menu)

    def _fill(self) -> None:
        snapshot = self.session.settled
        self._menu.clear()
        for c, name in enumerate(snapshot.source_names):
            action = self._menu.addAction(as_caption(name[:60]))
            action.setCheckable(True)
            action.setChecked(c in snapshot.class_ids)
            action.setEnabled(c not in snapshot.class_ids or len(snapshot.class_ids) > 2)
            action.triggered.connect(lambda _=False, c=c: self._toggle(snapshot, c))

    def _toggle(self, clicked_in: Snapshot, c: int) -> None:
        state = self.session.state
        if state.source == clicked_in.state.source:
            self.session.change(edits.with_hidden_classes(state, state.hidden_classes ^ {c}))


class DataControls(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        about = About(
            "dataset", tr("Data set"), tr("A built-in data set. Open, drop or paste a table to use your own.")
        )
        self._parameters = Panel(session, spacing=6)
        columns = About(
            "columns",
            tr("Columns…"),
            tr("See and change how the table was read, and the role of each column."),
            lambda snapshot: snapshot.source.origin is not None,
        )
        self.add(
            Choice(session, about, self._options, self._choose, labelled=False),
            label_control(session),
            self._parameters,
            row(Button(session, columns, lambda: session.commanded.emit("columns")), ClassMenu(session)),
            row(new_sample(session), edit_points(session)),
        )

    def _options(self, snapshot: Snapshot) -> tuple[Options, str]:
        source = self.session.state.source
        options = [(tr(entry.title), name) for name, entry in catalog.CATALOG.items()]
        options.append((tr("Empty canvas"), "canvas"))
        return (
            (options, source.name) if isinstance(source, BuiltIn) else ([*options, (source.title, OWN)], OWN)
        )

    def _choose(self, name: str) -> None:
        if name != OWN:
            state = drawing.empty_canvas() if name == "canvas" else edits.start(name)
            now = self.session.state
            self.session.requested.emit(replace(state, shadows=now.shadows, ellipses=now.ellipses))

    def key(self, snapshot: Snapshot) -> object:
        source = self.session.state.source
        return source.name if isinstance(source, BuiltIn) else self.session.state.is_drawing

    def refresh(self, snapshot: Snapshot) -> None:
        source = self.session.state.source
        self._parameters.clear()
        if not isinstance(source, BuiltIn):
            if self.session.state.is_drawing:
                self._parameters.add(
                    paragraph(tr("These points are placed by hand, so no slider moves them."))
                )
            return
        entry = catalog.CATALOG[source.name]
        for parameter in entry.parameters:
            self._parameters.add(parameter_control(self.session, parameter))
        if not entry.parameters:
            self._parameters.add(paragraph(tr(entry.summary)), paragraph(catalog.load(source.name).credit))
