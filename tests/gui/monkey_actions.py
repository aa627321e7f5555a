"""What the monkey can do. `WEIGHTS` says how often it does each action, task and check."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSlider,
    QTableView,
)

from ldaviz import lessons
from ldaviz.data.built_in import catalog
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.model.changes import drawing, edits
from ldaviz.model.registry import PAGES
from tests.gui.driver import send_mouse

SIZES = [(1024, 768), (1280, 800), (640, 400), (900, 460), (1920, 1080), (900, 1100)]
KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Tab]
MODIFIERS = [Qt.KeyboardModifier.NoModifier] * 4 + [
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.AltModifier,
]
WORDS = ["J is {j}", "{accuracy}", "{", "}", "{lda:方向}", "<b>&", r"\frac{a}{b}", "long " * 30, " "]
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease
WEIGHTS = {
    "click": 28,
    "choose": 12,
    "slide": 6,
    "type_number": 4,
    "type_text": 0.5,
    "command": 10,
    "open_menu": 1,
    "turn_page": 3,
    "show_space": 1.5,
    "open_dialog": 2,
    "undo": 5,
    "next_step": 4,
    "drag": 14,
    "hover": 4,
    "double_click": 1,
    "wheel": 2,
    "press_key": 4,
    "click_cell": 3,
    "resize": 1,
    "load": 2.5,
    "bring_table": 2,
    "write_lesson": 4,
    "erase_a_class": 1,
    "compare_with_rebuilt": 2,
    "compare_with_redrawn": 8,
    "compare_with_saved": 2,
    "compare_with_python": 2,
    "move_threshold": 1.5,
    "leave_rows_out": 1.5,
    "prepare_features": 2,
    "classify_new_rows": 1,
    "reopen": 0.3,
}


class Actions:
    """The part of the Monkey that works the window."""

    def rarest(self, choices, name=lambda each: each.objectName()):
        """Favors what has been tried least, so that a control that seldom shows is used when it does."""
        if not choices:
            return None
        [chosen] = self.random.choices(choices, [(1 + self.tried[name(each)]) ** -2 for each in choices])
        self.tried[name(chosen)] += 1
        return chosen

    def pick(self, kind, within=None):
        found = [
            each
            for each in (within or self.window).findChildren(kind)
            if each.isVisible() and each.isEnabled()
        ]
        widget = self.rarest(found)
        self.log.append(f"  {widget and widget.objectName()}")
        return widget

    def somewhere(self, widget):
        return QPointF(
            self.random.uniform(-0.05, 1.05) * widget.width(),
            self.random.uniform(-0.05, 1.05) * widget.height(),
        )

    def share(self):
        return self.random.choice(
            [0, 1, self.random.random(), self.random.random() / 2, self.random.random() / 2]
        )

    def click(self, within=None):
        widget = self.pick(QAbstractButton, within)
        if menu := getattr(widget, "menu", lambda: None)():
            self.choose_from(menu)
        elif widget is not None:
            widget.click()
            if menu := QApplication.activePopupWidget():  # a menu of the slide's strip
                menu.close()
                self.random.choice(menu.actions()).trigger()

    def choose_from(self, menu):
        menu.aboutToShow.emit()
        offered = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
        menu.aboutToHide.emit()
        if action := self.rarest(offered, lambda each: each.text()):
            self.log.append(f"  {action.text()}")
            self.choose_from(action.menu()) if action.menu() else action.trigger()

    def open_menu(self):
        """The menus whose entries are not commands."""
        self.choose_from(self.window.menus.menus[self.random.choice(["lessons", "recent", "screens"])])

    def choose(self, within=None):
        if (combo := self.pick(QComboBox, within)) and combo.count():
            combo.setCurrentIndex(self.random.randrange(combo.count()))

    def slide(self, within=None):
        if slider := self.pick(QSlider, within):
            slider.setSliderDown(True)
            for _ in range(2):
                slider.setValue(round(self.share() * slider.maximum()))
            slider.setSliderDown(False)

    def type_number(self, within=None):
        if box := self.pick(QAbstractSpinBox, within):
            value = box.minimum() + self.share() ** 4 * (box.maximum() - box.minimum())
            box.setValue(value if isinstance(box, QDoubleSpinBox) else round(value))

    def command(self):
        name = self.rarest([name for name in self.window.menus.actions if name != "quit"], "action_{}".format)
        self.log.append(f"  {name}")
        self.window.menus.run(name)

    def type_text(self, within=None):
        box = self.pick(QLineEdit, within)
        if box is not None and not isinstance(box.parent(), QAbstractSpinBox):
            box.selectAll()
            box.insert(self.random.choice([*WORDS, "", "Class B", "好瓜"]))
            box.editingFinished.emit()

    def turn_page(self):
        self.window.menus.run(f"page_{self.random.choice(list(PAGES))}")

    def undo(self):
        self.window.menus.run(self.random.choice(["undo", "undo", "redo"]))

    def next_step(self):
        self.window.menus.run("next_step")

    def drag(self):
        """Sometimes the button stays down, so that the next steps happen in mid-drag."""
        if self.held is None or self.held[0] not in self.window.findChildren(Plot):
            if not (
                plot := self.window.findChild(
                    Plot, "scatter" if self.window.session.snapshot.wall is None else "space"
                )
                if self.random.random() < 0.5
                else self.pick(Plot)
            ):
                return
            at = self.somewhere(plot)
            if plot.objectName() == "scatter" and len(plot.projection.means):
                at = self.random.choice(
                    [at, plot.handle(), plot.scale.point(*self.random.choice(plot.projection.means))]
                )
            elif plot.objectName() == "space" and plot.snapshot.wall is not None:
                at = self.random.choice([at, plot.grip(), plot.eye.point(plot.line_ends()[:, 1])])
            send_mouse(plot.viewport(), PRESS, at, self.random.choice(MODIFIERS))
            self.held = (plot, plot.viewport())
        plot, viewport = self.held
        for _ in range(self.random.randrange(3)):
            send_mouse(viewport, MOVE, self.somewhere(plot))
        if self.random.random() < 0.85:
            send_mouse(viewport, RELEASE, self.somewhere(plot), down=False)
            self.held = None

    def hover(self):
        if plot := self.pick(Plot):
            send_mouse(plot.viewport(), MOVE, self.somewhere(plot), down=False)

    def double_click(self):
        if self.held is None and (plot := self.pick(Plot)):
            at, viewport = self.somewhere(plot), plot.viewport()
            for kind in (PRESS, RELEASE, QEvent.Type.MouseButtonDblClick, RELEASE):
                send_mouse(viewport, kind, at, down=kind != RELEASE)

    def wheel(self):
        if plot := self.pick(Plot):
            at, turn = self.somewhere(plot), QPoint(0, self.random.choice([120, -120, 3000, -3000]))
            event = QWheelEvent(
                at,
                at,
                QPoint(),
                turn,
                Qt.MouseButton.NoButton,
                MODIFIERS[0],
                Qt.ScrollPhase.NoScrollPhase,
                False,
            )
            QApplication.sendEvent(plot.viewport(), event)

    def press_key(self):
        QTest.keyClick(
            self.pick(Plot) or self.window, self.random.choice(KEYS), self.random.choice(MODIFIERS)
        )

    def click_cell(self, within=None):
        if table := self.pick(QTableView, within):
            QTest.mouseClick(
                table.viewport(),
                Qt.MouseButton.LeftButton,
                pos=(self.somewhere(table.viewport()) * 0.5).toPoint(),
            )

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(*self.random.choice(SIZES))

    def load(self):
        lesson = self.random.choice(lessons.names())
        states = [
            lambda: edits.start(self.random.choice(list(catalog.CATALOG))),
            lambda: edits.start(self.random.choice(self.awkward)),
            lambda: edits.start(self.random.choice(self.awkward)),
            lambda: lessons.open_lesson(lesson),
            drawing.empty_canvas,
        ]
        self.window.documents.load(self.random.choice(states)())

    def bring_table(self):
        """By dropping its file, or by pasting its text."""
        path, data = self.rarest(self.tables, lambda each: each.name), QMimeData()
        self.log.append(f"  {path.name}")
        if self.random.random() < 0.25:
            QApplication.clipboard().setText(path.read_text())
            self.window.menus.run("paste")
        else:
            data.setUrls([QUrl.fromLocalFile(path)])
            left = Qt.MouseButton.LeftButton
            self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, left, MODIFIERS[0]))
