"""The first view: the scatter plot with its direction, the histogram, and J by angle."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QWidget

from ldaviz.gui.panels.separation import j_in_words, j_tip
from ldaviz.gui.plots.scatter_plot import ARROW_KEYS, ScatterPlot
from ldaviz.gui.plots.space_plot import SpacePlot
from ldaviz.gui.runtime.session import GLIDE_SECONDS, Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import RIGHT, button, label, row
from ldaviz.gui.widgets.bound import About, Button, Choice, Control, Options, Range, number_box
from ldaviz.gui.widgets.section import Lazy
from ldaviz.model.changes import drawing, motion
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import (
    has_plane,
    is_in_space,
)
from ldaviz.model.state import EDIT_TOOLS, Tool
from ldaviz.text.i18n import tr


def turn_to(session: Session, target: motion.Target) -> None:
    if target != "lda" or session.state.answer != "hidden":
        session.edit(lambda snapshot: motion.turned(snapshot, target), glide=GLIDE_SECONDS)


def turn_by(session: Session, degrees: float) -> None:
    snapshot = session.settled
    if not snapshot.projection.is_line and snapshot.state.page == "explore":
        session.set("keys", angle=snapshot.plain_angle(snapshot.direction.angle + degrees))
        session.end_gesture_soon()


def turn_in_space(session: Session, event: QKeyEvent) -> None:
    """An arrow key turns the cloud or, with Alt, the wall."""
    modifiers = event.modifiers()
    step = 15 if modifiers & Qt.KeyboardModifier.ShiftModifier else 3
    right, up = (step * each for each in ARROW_KEYS[Qt.Key(event.key())])
    if session.state.page == "explore":
        if modifiers & Qt.KeyboardModifier.AltModifier:
            session.edit(lambda now: motion.tilted(now, up, -right), "keys")
        else:
            session.change(motion.orbited(session.state, right, up), "keys")
        session.end_gesture_soon()


class AngleBox(Control):
    def __init__(self, session: Session) -> None:
        about = About("angle", tr("Angle"), tr("Your direction, in degrees from the horizontal axis."))
        super().__init__(session, about, lambda snapshot: snapshot.direction.angle)
        box = number_box(
            about, Range(-360, 360, 1, suffix="°"), self.theme.text_width("-180.0°") + self.theme.px(14)
        )
        assert isinstance(box, QDoubleSpinBox)
        box.setSingleStep(1)
        box.valueChanged.connect(self._write)
        self._box = box
        self.add(box)

    def _write(self, drawn: float) -> None:
        self.outdate()
        self.session.set("angle", angle=self.session.settled.plain_angle(drawn))
        self.session.end_gesture_soon()

    def display(self, value: float) -> None:
        with QSignalBlocker(self._box):
            self._box.setValue(value)


class BriefJ(Panel):
    """J, while the panel that shows it is folded away."""

    follows_every_frame = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._j = label("", "heading", tip=j_tip(), name="brief_j")
        self._j.setAlignment(RIGHT)
        self._j.setMinimumWidth(self.theme.text_width(" J = 00.0000", 14, bold=True))
        self.add(self._j)

    def applies(self, snapshot: Snapshot) -> bool:
        return "results" not in self.session.layout.folding.open_sides

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction

    def refresh(self, snapshot: Snapshot) -> None:
        self._j.setText(j_in_words(snapshot))


def _turn_button(session: Session, target: motion.Target, text: str, tip: str) -> QWidget:
    def why_not(snapshot: Snapshot) -> str | None:
        if target == "lda" and snapshot.state.answer == "hidden":
            return tr("Hidden until you reveal it")
        if motion.can_turn(snapshot, target):
            return None
        return str(snapshot.analysis.no_lda or tr("No direction separates the class centers"))

    result = Button(
        session, About(f"turn_{target}", text, tip, why_not=why_not), lambda: turn_to(session, target)
    )
    result.button.setProperty("tone", target)
    return result


def turn_bar(session: Session) -> QWidget:
    bar = When(session, has_plane, across=True)
    bar.box.setSpacing(session.theme.px(4))
    if not session.presenting:
        bar.add(label(tr("Turn to"), "small", "muted"))
    bar.add(
        _turn_button(session, "lda", "LDA", tr("The direction that separates the classes best.")),
        _turn_button(session, "pca", "PCA", tr("The direction of most variance.")),
        _turn_button(
            session, "centers", tr("Class centers"), tr("The line through the class centers, in this plane.")
        ),
        _turn_button(
            session, "worst", tr("Worst"), tr("The direction of this plane that separates the classes least.")
        ),
    )
    bar.box.addStretch(1)
    if not session.presenting:
        bar.add(label(tr("Angle"), "small", "muted"))
    bar.add(AngleBox(session))
    if not session.presenting:
        bar.add(BriefJ(session))
    return bar


def _tool_button(session: Session, tool: Tool, text: str, tip: str) -> Button:
    def choose() -> None:
        session.set(tool="turn" if session.state.tool == tool == "select" else tool)

    return Button(session, About(f"tool_{tool}", text, tip), choose, lambda _: session.state.tool == tool)


def edit_bar(session: Session) -> QWidget:
    def classes(snapshot: Snapshot) -> tuple[Options, int]:
        options = [(name, c) for c, name in enumerate(snapshot.dataset.classes)]
        more = [(tr("Add a class"), -1)] if len(options) < drawing.MAX_CLASSES else []
        return options + more, snapshot.state.paint_class

    def choose(c: int) -> None:
        session.edit(
            lambda now: (
                drawing.with_new_class(now) if c < 0 else replace(now.state, paint_class=c, tool="paint")
            )
        )

    bar = When(
        session, lambda now: now.state.tool in EDIT_TOOLS and not drawing.why_not_editable(now), across=True
    )
    bar.box.setSpacing(session.theme.px(4))
    choice = Choice(
        session, About("paint_class", tr("Class to paint"), tr("Class to paint")), classes, choose, False
    )
    choice.setMaximumWidth(session.theme.px(150))
    bar.add(
        _tool_button(
            session, "move", tr("Move"), tr("Drag a point, a class’s mean, or a grip on its ellipse")
        ),
        _tool_button(session, "erase", tr("Erase"), tr("Drag over points to erase them")),
        _tool_button(session, "paint", tr("Paint"), tr("Drag to paint points")),
    )
    bar.add(choice, stretch=50)
    bar.box.addStretch(1)
    bar.add(
        button(
            "done_editing", tr("Done"), tr("Back to turning the direction."), lambda: session.set(tool="turn")
        )
    )
    return bar


def _add_corner_buttons(session: Session, plot: ScatterPlot) -> None:
    select = _tool_button(
        session,
        "select",
        tr("Select"),
        tr("Drag a box around points to list them. Shift-drag does this at any time."),
    )
    fit = button(
        "fit_view",
        tr("Fit"),
        tr("Shows all points again after zooming or panning; so does a double click."),
        lambda: plot.fit(glide=True),
    )
    px = session.theme.px
    corner = row(select, fit, spacing=px(4))
    corner.setStyleSheet(
        f"QPushButton {{ padding: 0 {px(7)}px; min-height: {px(20)}px; font-size: {px(12)}px; }}"
    )
    corner.setCursor(Qt.CursorShape.ArrowCursor)
    layout = QHBoxLayout(plot)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(corner, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
    plot.corner_width = sum(session.theme.text_width(text, 12) + px(22) for text in (tr("Select"), tr("Fit")))


def flat_or_in_space(session: Session) -> QWidget:
    """The scatter plot, or in its place the cloud in 3-D."""
    both, flat = Panel(session, spacing=0), When(session, lambda snapshot: not is_in_space(snapshot))
    flat.add(scatter := ScatterPlot(session))
    if not session.presenting:
        _add_corner_buttons(session, scatter)
    both.add(flat, Lazy(session, is_in_space, SpacePlot), stretch=1)
    return both
