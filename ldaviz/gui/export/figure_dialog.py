"""Choosing a figure to export."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.dialogs.dialog import Dialog, combo
from ldaviz.gui.export.exporter import Request, natural_size, sides
from ldaviz.gui.export.figures import offered_figures
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.widgets.basic import button, label, named, row
from ldaviz.gui.widgets.bound import About, Range, number_box
from ldaviz.model.changes import animations
from ldaviz.model.registry import (
    FIGURES,
)
from ldaviz.text.i18n import tr

Act = Callable[[Request], object]


class FigureDialog(Dialog):
    def __init__(self, window: QWidget, session: Session, suffix: str, save: Act, copy: Act) -> None:
        super().__init__(window, "figure_dialog", tr("Export a figure"))
        self._snapshot, px = session.settled, session.theme.px
        formats = [
            (tr("PNG picture"), ".png"),
            (tr("SVG vectors"), ".svg"),
            (tr("PDF vectors"), ".pdf"),
            (tr("GIF animation"), ".gif"),
        ]
        moves = [(tr(animations.TITLES[name]), name) for name in animations.offered(self._snapshot)]
        self._format = combo("format", tr("Format"), formats)
        self._format.setCurrentIndex(self._format.findData(suffix))
        self._figure = combo("figure", tr("Figure"), [])
        self._animation = combo("animation", tr("Animation"), moves)
        self._sides = [
            number_box(About(name, text, ""), Range(*sides(".png")), px(70))
            for name, text in (("figure_width", tr("Width")), ("figure_height", tr("Height")))
        ]
        self._dark = named(QCheckBox(tr("Dark background")), "figure_dark", tr("Dark background"))
        self._form = QFormLayout()
        self._form.addRow(tr("Format"), self._format)
        self._form.addRow(tr("Figure"), self._figure)
        self._form.addRow(tr("Animation"), self._animation)
        self._form.addRow(
            tr("Size"), row(self._sides[0], label("×"), self._sides[1], label(tr("pixels")), None)
        )
        self._form.addRow("", self._dark)
        tip = tr("Puts the picture on the clipboard.")
        self._copy = button("copy_figure", tr("Copy"), tip, lambda: self._finish(copy))
        cancel = button("cancel_figure", tr("Cancel"), "", self.reject)
        accept = button("save_figure", tr("Save…"), "", lambda: self._finish(save), "primary")
        self.box.addLayout(self._form)
        self.box.addStretch(1)
        self.box.addWidget(row(self._copy, None, cancel, accept))
        accept.setDefault(True)
        self.setMinimumWidth(px(400))
        self._format.currentIndexChanged.connect(self._format_changed)
        self._figure.currentIndexChanged.connect(self._suggest_size)
        self._format_changed()

    def _format_changed(self) -> None:
        suffix, chosen = self._format.currentData(), self._figure.currentData()
        self._form.setRowVisible(self._animation, suffix == ".gif")
        self._copy.setVisible(suffix == ".png")
        with QSignalBlocker(self._figure):
            self._figure.clear()
            for name in offered_figures(self._snapshot, moving=suffix == ".gif"):
                self._figure.addItem(tr(FIGURES[name].title), name)
            self._figure.setCurrentIndex(max(0, self._figure.findData(chosen)))
        self._suggest_size()

    def _suggest_size(self) -> None:
        suffix = self._format.currentData()
        for box, value in zip(self._sides, natural_size(self._figure.currentData(), suffix), strict=True):
            box.setRange(*sides(suffix))
            box.setValue(value)

    def _finish(self, act: Act) -> None:
        for box in self._sides:
            box.interpretText()
        suffix, (width, height) = self._format.currentData(), (int(box.value()) for box in self._sides)
        animation = self._animation.currentData() if suffix == ".gif" else None
        theme = Theme(self._dark.isChecked())
        request = Request(suffix, self._figure.currentData(), (width, height), animation, theme)
        self.accept()
        act(request)
