"""A seeded monkey that works the real window at random, and checks what it shows.

The tests run it briefly. For a long run:  python -m tests.gui.monkey STEPS [SEED]
"""

import ctypes
import gc
import os
import random
import sys
import tempfile
import threading
import time
from collections import deque
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QSlider,
    QTabBar,
    QTableView,
    QWidget,
)

import ldaviz
from ldaviz import lessons
from ldaviz.data.built_in import catalog
from ldaviz.data.in_memory import dataset_from
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import BuiltIn
from ldaviz.text.numbers import number, three_digits
from tests.gui.driver import send_mouse

LARGE_CELLS = 150_000  # the monkey works such data while it is busy, and moves on before it is done
SIZES = [(1024, 768), (1280, 800), (640, 400), (900, 460), (1920, 1080), (900, 1100)]
KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Tab]
MODIFIERS = [Qt.KeyboardModifier.NoModifier] * 4 + [
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.AltModifier,
]
WORDS = ["J is {j}", "{accuracy}", "{", "}", "{lda:方向}", "<b>&", r"\frac{a}{b}", "long " * 30, " "]
PRESS, MOVE, RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease


def awkward_data():
    normal = np.random.default_rng(0).standard_normal
    y = np.arange(60) % 3
    X = normal((60, 4)) + y[:, None]
    return [
        (normal((60, 40)), y),
        (normal((12, 300)), y[:12]),
        (X[:, 0], y),
        (X * [1e-9, 1e9, 1, 1], y),
        (X[:, :2] * 1e-40, y),
        (X[:, :2] * [1e160, 1], y),
        (X[:, :2] + 1e12, y),
        (np.column_stack([X[:, 0], np.ones(60)]), y),
        (np.column_stack([y, X[:, :2], X[:, 0]]), y),
        (np.column_stack([X[:, 0], 2 * X[:, 0]]), y),
        (np.column_stack([y, y % 2]), y),
        (X[:4, :2], [0, 0, 1, 2]),
        (np.where(normal(X.shape) > 1.3, np.nan, X), y),
        (
            X,
            [
                None if row % 7 == 0 else f"<b>{c}</b> & a long name, {'very ' * 12}long"
                for row, c in enumerate(y)
            ],
        ),
        (normal((300, 5)) + (np.arange(300) % 30)[:, None], np.arange(300) % 30),
    ]


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), Path(folder)
        self.log, self.problems = deque(maxlen=25), []
        self.awkward = [dataset_from(X, y) for X, y in awkward_data()]
        self.held = None
        self.checks = 0
        table = self.folder / "table.csv"
        rows = (
            f"{i},{i % 5},{i * i % 7 if i % 9 else ''},{i % 3 + i % 2},{'ab'[i % 2]},{'pqr'[i % 3]},{i % 7}\n"
            for i in range(40)
        )
        table.write_text("id,u,v,w,kind,site,subject\n" + "".join(rows))
        self.open_window()

    def open_window(self):
        self.window = window = ldaviz.create_window()
        self.session = window.session
        window.session.animator.glide_speed = 30
        window.session.easing_seconds = 0.004
        window.documents.places.ask_path, window.documents.places.ask_new_path = (
            self.ask_path,
            self.ask_new_path,
        )
        window.show()

    def ask_path(self, title, kind, suffixes, then):
        then(self.random.choice(sorted(self.folder.glob("[!.]*"))))

    def ask_new_path(self, title, source, ending, suffix, then):
        if suffix != ".gif":  # it takes seconds
            then(self.folder / f"out{suffix}")

    def close_window(self):
        self.held = None
        deadline = time.monotonic() + 10
        while self.window.isVisible() and time.monotonic() < deadline:
            self.window.close()  # again if need be: under a modal dialog, unsaved work keeps it open
            self.answer_dialogs(QMessageBox.StandardButton.Discard)
            self.pump()
        assert not self.window.isVisible(), "the window did not close"
        assert not any(thread.name == "ldaviz worker" for thread in threading.enumerate())
        self.window.deleteLater()

    def pump(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def pick(self, kind, within=None):
        found = [
            each
            for each in (within or self.window).findChildren(kind)
            if each.isVisible() and each.isEnabled()
        ]
        widget = self.random.choice(found) if found else None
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
        if widget is not None and not getattr(widget, "menu", lambda: None)():
            widget.click()
            if menu := QApplication.activePopupWidget():  # a menu of the slide's strip
                menu.close()
                self.random.choice(menu.actions()).trigger()

    def choose(self, within=None):
        if (combo := self.pick(QComboBox, within)) and combo.count():
            combo.setCurrentIndex(self.random.randrange(combo.count()))

    def slide(self):
        if slider := self.pick(QSlider):
            slider.setSliderDown(True)
            for _ in range(2):
                slider.setValue(round(self.share() * slider.maximum()))
            slider.setSliderDown(False)

    def type_number(self):
        if box := self.pick(QAbstractSpinBox):
            value = box.minimum() + self.share() ** 4 * (box.maximum() - box.minimum())
            box.setValue(value if isinstance(box, QDoubleSpinBox) else round(value))

    def command(self):
        name = self.random.choice([name for name in self.window.menus.actions if name != "quit"])
        self.log.append(f"  {name}")
        self.window.menus.run(name)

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
            lambda: edits.start(ldaviz.load(self.folder / "table.csv")),
            lambda: lessons.open_lesson(lesson),
            drawing.empty_canvas,
        ]
        self.window.documents.load(self.random.choice(states)())

    def write_lesson(self):
        """Works the editor's fields, menus and tabs, or else opens it."""
        editor = self.window.findChild(QWidget, "lesson_editor")
        if editor is None or not editor.isVisible():
            self.window.menus.run(self.random.choice(["add_step", "edit_lesson"]))
        elif (kind := self.random.random()) < 0.35:
            self.pick(QPlainTextEdit, editor).insertPlainText(self.random.choice(WORDS))
        elif kind < 0.8:
            menu = self.random.choice(
                [each for each in editor.findChildren(QPushButton) if each.menu()]
            ).menu()
            menu.aboutToShow.emit()
            action = self.random.choice(menu.actions())
            action = self.random.choice(action.menu().actions() or [action]) if action.menu() else action
            self.log.append(f"  {action.objectName()}")
            action.trigger()
        else:
            tabs = editor.findChild(QTabBar)
            tabs.tabBarClicked.emit(self.random.randrange(tabs.count()))

    def erase_a_class(self):
        def erase(now):
            if drawing.why_not_editable(now):
                return now.state
            return drawing.erased(
                now, np.flatnonzero(now.dataset.y == self.random.randrange(len(now.class_ids)))
            )

        self.session.edit(erase)

    def toggle_a_class(self):
        if (button := self.window.findChild(QAbstractButton, "classes")) and button.isVisible():
            button.menu().aboutToShow.emit()
            self.random.choice(button.menu().actions()).trigger()

    def reopen(self):
        self.close_window()
        self.open_window()

    def restyle_a_class(self):
        self.window.menus.run("class_styles")
        if (dialog := self.window.findChild(QDialog, "class_dialog")) is not None:
            box = self.random.choice(dialog.findChildren(QLineEdit))
            box.setText(self.random.choice(["", "Class B", "<b>&", "好瓜"]))
            box.editingFinished.emit()
            dialog.findChild(QWidget, box.objectName().replace("name", "up")).click()

    def answer_dialogs(self, answer=None):
        for dialog in self.window.findChildren(QDialog):
            if not dialog.isVisible():
                continue
            if isinstance(dialog, QMessageBox):
                ((answer and dialog.button(answer)) or self.random.choice(dialog.buttons())).click()
                continue
            for act in (self.choose, self.click_cell, self.click):
                if dialog.isVisible() and answer is None:
                    act(dialog)
            dialog.reject()

    def is_large(self):
        source = self.session.state.source
        if not isinstance(source, BuiltIn):
            return False
        return catalog.CATALOG[source.name].cells(dict(source.values)) > LARGE_CELLS

    def step(self):
        weights = {
            self.click: 22,
            self.choose: 8,
            self.slide: 8,
            self.type_number: 4,
            self.command: 16,
            self.undo: 5,
            self.next_step: 3,
            self.drag: 16,
            self.hover: 4,
            self.wheel: 2,
            self.press_key: 4,
            self.click_cell: 3,
            self.resize: 1,
            self.load: 4,
            self.write_lesson: 6,
            self.erase_a_class: 1,
            self.toggle_a_class: 1,
            self.restyle_a_class: 2,
            self.reopen: 0.3,
        }
        act = self.random.choices(list(weights), list(weights.values()))[0]
        self.log.append(act.__name__)
        act()
        self.answer_dialogs()
        self.pump()
        if self.is_large():
            if self.random.random() < 0.4:
                self.session.change(edits.with_values(self.session.state, {"per_class": 30}))
        elif self.random.random() < 0.75:  # otherwise the next step finds the window busy
            self.check()
        message = self.session.messages.current
        assert not (message and message.details), message.details
        assert not self.problems

    def check(self):
        """Once idle, what is shown equals a fresh computation from the state."""
        self.session.set_sweeping(False) if self.session.animator.sweeping else None
        deadline = time.monotonic() + 120
        while not self.window.is_idle():
            assert time.monotonic() < deadline, "the window never became idle"
            time.sleep(0.002)
            self.answer_dialogs()
            self.pump()
            if self.is_large():
                return
        self.pump()
        shown, fresh = self.session.snapshot, derive(replace(self.session.state))
        assert shown.state == fresh.state and shown.dataset.classes == fresh.dataset.classes
        assert np.allclose(
            shown.projection.points, fresh.projection.points, atol=1e-4 * fresh.projection.radius
        )
        with three_digits(self.session.presenting):
            expected = {"eigenvalue_pc1": number(fresh.analysis.pca.eigenvalues[0])}
            if fresh.analysis.lda is not None:
                expected["fisher_j"] = f"J = {number(fresh.direction.criterion.j)}"
                expected["eigenvalue_ld1"] = number(fresh.analysis.lda.eigenvalues[0])
        for name, text in expected.items():
            label = self.window.findChild(QLabel, name)
            assert label is None or not label.isVisible() or label.text() == text, (name, label.text(), text)
        values = dict(fresh.state.source.values) if isinstance(fresh.state.source, BuiltIn) else {}
        for name, value in {
            "angle": fresh.direction.angle,
            **{f"param_{k}": v for k, v in values.items()},
        }.items():
            box = self.window.findChild(QWidget, name)
            if isinstance(box, QAbstractSpinBox) and box.isVisible():
                assert abs(box.value() - value) <= 0.051, (name, box.value(), value)
        for plot in self.window.findChildren(Plot):
            assert not plot.isVisible() or not plot.isEnabled() or plot.snapshot.analysis is shown.analysis, (
                plot
            )
        self.checks += 1

    def run(self, steps, report=None):
        for step in range(steps):
            try:
                self.step()
            except BaseException as error:
                error.add_note(
                    f"Step {step}, after:\n"
                    + "\n".join(self.log)
                    + f"\n{self.session.snapshot.analysis}"
                    + f"\n{replace(self.session.state, source=None)}"
                )
                self.session.close()
                raise
            if report and (step + 1) % 2500 == 0:
                report(step + 1)
        self.close_window()


def main(steps, seed=0):
    import traceback
    import warnings

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.filterwarnings("error", category=RuntimeWarning, module="ldaviz")
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(seed, folder)
        sys.excepthook = lambda *error: monkey.problems.append("".join(traceback.format_exception(*error)))
        qInstallMessageHandler(
            lambda kind, context, text: (
                monkey.problems.append(text) if "plugin does not support" not in text else None
            )
        )

        def report(step):
            gc.collect()
            ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would look like a leak
            megabytes = (
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
            )
            widgets, objects = len(QApplication.allWidgets()), len(gc.get_objects())
            print(
                f"{step} steps, {monkey.checks} checks, {megabytes:.0f} MB, "
                f"{widgets} widgets, {objects} objects"
            )

        try:
            monkey.run(steps, report)
        finally:
            sys.excepthook = sys.__excepthook__
            print(*monkey.problems, sep="\n", end="")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
