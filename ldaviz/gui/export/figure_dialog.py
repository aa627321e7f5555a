"""Choosing a figure to export, beside its preview."""

import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.dialogs.class_dialog import ClassDialog
from ldaviz.gui.dialogs.dialog import Dialog, combo
from ldaviz.gui.export.exporter import Request, natural_size, sides
from ldaviz.gui.export.figures import DPI, offered_figures
from ldaviz.gui.export.paper_controls import paper_control, paper_controls
from ldaviz.gui.export.preview import Preview
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, discard
from ldaviz.gui.widgets.basic import Scrolled, button, label, named, paragraph, row
from ldaviz.gui.widgets.bound import About, Range, number_box
from ldaviz.model.changes import animations
from ldaviz.model.derive.paper_content import PaperContent
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.paper_settings import LONGEST, MILLIMETERS, SHORTEST, PrintSize
from ldaviz.model.registry import FIGURES
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr

Act = Callable[[Request], object]
PIXELS = "pixels"
DECIMALS = {PIXELS: 0, "mm": 1, "cm": 2, "in": 2}


class SizeRow(Panel):
    """A size on paper is the State's. One in pixels is the dialog's own."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, across=True, spacing=4)
        self.pixels: tuple[int, int] | None = None
        self._suffix, self._figure = ".png", "paper"
        self._boxes: list[QDoubleSpinBox] = []
        for name, text in (("figure_width", tr("Width")), ("figure_height", tr("Height"))):
            box = number_box(
                About(name, text, tr(SETTINGS["figure_size"].tip)), Range(0, 30, 1), self.theme.px(58)
            )
            assert isinstance(box, QDoubleSpinBox)
            box.valueChanged.connect(self._typed)
            self._boxes.append(box)
        self._unit = combo("figure_unit", tr("Unit"), [])
        self._unit.currentIndexChanged.connect(self._unit_chosen)
        self.add(self._boxes[0], label("×"), self._boxes[1])
        self.add(self._unit, stretch=1)

    @property
    def chosen(self) -> tuple[int, int] | PrintSize:
        return self.pixels or self.session.state.paper.size

    def suggest(self, figure: str, suffix: str) -> None:
        self._suffix, self._figure = suffix, figure
        self.pixels = None if figure == "paper" else natural_size(figure, suffix)

    def key(self, snapshot: Snapshot) -> object:
        return self.chosen, self._suffix, self._figure

    def refresh(self, snapshot: Snapshot) -> None:
        size = self.session.state.paper.size
        unit, values = (PIXELS, self.pixels) if self.pixels else (size.unit, (size.width, size.height))
        units = {"mm": tr("mm"), "cm": tr("cm"), "in": tr("inches")} if self._suffix != ".gif" else {}
        units |= {} if self._figure == "paper" else {PIXELS: tr("pixels")}
        with QSignalBlocker(self._unit):
            self._unit.clear()
            for word, text in units.items():
                self._unit.addItem(text, word)
            self._unit.setCurrentIndex(self._unit.findData(unit))
        for box, value in zip(self._boxes, values, strict=True):
            with QSignalBlocker(box):
                box.setDecimals(DECIMALS[unit])
                box.setSingleStep(10 if self.pixels else 10.0 ** (1 - DECIMALS[unit]))
                box.setRange(*sides(self._suffix) if self.pixels else _range_in(unit))
                box.setValue(value)

    def _typed(self) -> None:
        width, height = (box.value() for box in self._boxes)
        if self.pixels:
            self.pixels = (int(width), int(height))
            self.session.refresh()
        else:
            self.session.set(figure_size=str(PrintSize(width, height, self._unit.currentData())))

    def _unit_chosen(self) -> None:
        if (unit := self._unit.currentData()) == PIXELS:
            self.pixels = natural_size(self._figure, self._suffix)
            self.session.refresh()
            return
        self.pixels, (least, most) = None, _range_in(unit)
        width, height = (
            min(max(round(side / MILLIMETERS[unit], DECIMALS[unit]), least), most)
            for side in self.session.state.paper.size.millimeters
        )
        self.session.set(figure_size=str(PrintSize(width, height, unit)))


def _range_in(unit: str) -> tuple[float, float]:
    """Rounded inward, so that each end is allowed."""
    return math.ceil(10 * SHORTEST / MILLIMETERS[unit]) / 10, math.floor(
        10 * LONGEST / MILLIMETERS[unit]
    ) / 10


class Caption(Panel):
    """The paper figure in words, to copy."""

    def __init__(self, session: Session, is_shown: Callable[[Snapshot], bool]) -> None:
        super().__init__(session)
        self._is_shown, self._content = is_shown, PaperContent(session.settled)
        self._text = paragraph(name="figure_caption")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._text.setMinimumHeight(self.theme.px(52))  # so that the preview holds still
        self.add(self._text)

    def applies(self, snapshot: Snapshot) -> bool:
        return self._is_shown(snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return self.session.settled

    def refresh(self, snapshot: Snapshot) -> None:
        if self._content.snapshot is not self.session.settled:
            self._content = PaperContent(self.session.settled)
        if self.ready(self._content, PaperContent.is_complete):
            self._text.setText(self._content.caption)


class FigureDialog(Dialog):
    def __init__(
        self, window: QWidget, session: Session, view: Floats | None, suffix: str, save: Act, copy: Act
    ) -> None:
        """`view` is the part of the plane that the user has zoomed to."""
        super().__init__(window, "figure_dialog", tr("Export a figure"))
        self._session, px = session, session.theme.px
        formats = [
            (tr("PNG picture"), ".png"),
            (tr("SVG vectors"), ".svg"),
            (tr("PDF vectors"), ".pdf"),
            (tr("GIF animation"), ".gif"),
        ]
        moves = [(tr(animations.TITLES[name]), name) for name in animations.offered(session.settled)]
        self._format = combo("format", tr("Format"), formats)
        self._format.setCurrentIndex(self._format.findData(suffix))
        self._figure = combo("figure", tr("Figure"), [])
        self._animation = combo("animation", tr("Animation"), moves)
        self._size = SizeRow(session)
        self._dark = named(QCheckBox(tr("Dark background")), "figure_dark", tr("Dark background"))
        self._form = QFormLayout()
        self._form.addRow(tr("Figure"), self._figure)
        self._form.addRow(tr("Format"), self._format)
        self._form.addRow(tr("Animation"), self._animation)
        self._form.addRow(tr("Size"), self._size)
        self._form.addRow("", self._dark)
        options = QVBoxLayout(content := QWidget())
        options.setContentsMargins(0, 0, px(4), 0)
        options.addLayout(self._form)
        options.addWidget(paper_control(session, "dpi", self._has_dpi))
        options.addWidget(paper_controls(session, self._is_paper))
        tip = tr("Names, order and colors of the classes")
        classes = button("figure_classes", tr("Classes…"), tip, lambda: ClassDialog(self, session).open())
        options.addWidget(row(classes, None))
        options.addStretch(1)
        (side := Scrolled(content)).setFixedWidth(px(300))
        self._preview = Preview(session, lambda: replace(self._request(), dpi=DPI), view)
        (shown := QVBoxLayout()).addWidget(self._preview, 1)
        shown.addWidget(Caption(session, self._is_paper))
        (both := QHBoxLayout()).addLayout(shown, 1)
        both.addWidget(side)
        both.setSpacing(px(16))
        tip = tr("Puts the picture on the clipboard.")
        self._copy = button("copy_figure", tr("Copy"), tip, lambda: self._finish(copy))
        close = button("cancel_figure", tr("Close"), "", self.reject)
        accept = button("save_figure", tr("Save…"), "", lambda: self._finish(save), "primary")
        self.box.addLayout(both, 1)
        self.box.addWidget(row(self._copy, None, close, accept))
        self.resize(QSize(px(940), px(620)).boundedTo(window.size()))
        self._format.currentIndexChanged.connect(self._format_changed)
        self._figure.currentIndexChanged.connect(self._figure_changed)
        self._dark.toggled.connect(lambda: session.refresh())
        self.finished.connect(self._leave)
        self._format_changed()

    def _is_paper(self, _: object = None) -> bool:
        return bool(self._figure.currentData() == "paper")

    def _has_dpi(self, _: Snapshot) -> bool:
        return self._size.pixels is None and self._format.currentData() == ".png"

    def _format_changed(self) -> None:
        suffix, chosen = self._format.currentData(), self._figure.currentData()
        self._form.setRowVisible(self._animation, suffix == ".gif")
        self._copy.setVisible(suffix == ".png")
        with QSignalBlocker(self._figure):
            self._figure.clear()
            for name in offered_figures(self._session.settled, moving=suffix == ".gif"):
                self._figure.addItem(tr(FIGURES[name].title), name)
            self._figure.setCurrentIndex(max(0, self._figure.findData(chosen)))
        self._figure_changed()

    def _figure_changed(self) -> None:
        self._form.setRowVisible(self._dark, not self._is_paper())
        self._size.suggest(self._figure.currentData(), self._format.currentData())
        self._session.refresh()

    def _request(self) -> Request:
        suffix = self._format.currentData()
        animation = self._animation.currentData() if suffix == ".gif" else None
        theme = Theme(self._dark.isChecked() and not self._is_paper())
        return Request(suffix, self._figure.currentData(), self._size.chosen, animation, theme)

    def _finish(self, act: Act) -> None:
        for box in self.findChildren(QAbstractSpinBox):
            box.interpretText()
        request = self._request()
        self.accept()
        act(request)

    def _leave(self) -> None:
        self._preview.close_figure()
        discard(self)
