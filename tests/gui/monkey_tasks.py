"""What the monkey does in several moves, since chance would seldom get there."""

import numpy as np
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QDialog,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

import ldaviz
from ldaviz.model.changes import drawing, edits
from tests.gui.driver import send_mouse
from tests.gui.monkey_actions import MOVE, PRESS, RELEASE, WORDS


def is_open(dialog):
    return isValid(dialog) and dialog.isVisible()


class Tasks:
    def show_space(self):
        self.window.menus.run("page_explore")
        self.pump()
        combo = self.window.findChild(QComboBox, "plane")
        if combo is not None and combo.isVisible():
            combo.setCurrentIndex(max(0, combo.findData(self.random.choice(["LD", "PC", "F"]))))

    def shown(self, name):
        self.wait()
        found = [each for each in self.window.findChildren(QWidget, name) if each.isVisible()]
        return found[0] if found else None

    def stroke(self, plot):
        if self.held is None and plot is not None:
            for kind in (PRESS, MOVE, MOVE, MOVE, RELEASE):
                send_mouse(plot.viewport(), kind, self.somewhere(plot), down=kind != RELEASE)

    def move_threshold(self):
        self.window.menus.run("page_classification")
        self.stroke(self.shown(self.random.choice(["roc", "posteriors"])))
        for act in self.random.sample([self.type_number, self.choose, self.click], 2):
            if panel := self.shown("threshold_panel"):
                act(panel)

    def prepare_features(self):
        self.window.menus.run("page_features")
        for act in (self.choose, self.choose, self.type_number):
            if page := self.shown("features_page"):
                act(page)

    def classify_new_rows(self):
        """Mostly with the columns of the study, since few other files would be accepted."""
        self.next_path = self.folder / self.random.choice(["new.csv", "study.csv", "faulty.csv"])
        if self.random.random() < 0.5:
            self.window.documents.load(edits.start(ldaviz.load(self.folder / "study.csv", features=[*"uvw"])))
            self.answer_dialogs()
            self.wait()
        self.window.menus.run("predict")

    def leave_rows_out(self):
        self.window.menus.run("page_explore")
        if tool := self.shown("tool_select"):
            tool.click()
            self.stroke(self.shown("scatter") or self.shown("space"))
        if button := self.shown("leave_out"):
            self.tried["leave_out"] += 1
            button.click()

    def open_dialog(self):
        self.window.menus.run(self.random.choice(["columns", "columns", "figure", "figure", "class_styles"]))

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

    def work_dialog(self, dialog):
        """A few changes, some while the last is still being computed. Then its main button, or Esc."""
        acts = [self.choose, self.choose, self.click, self.click, self.type_number, self.type_text]
        for _ in range(self.random.randrange(7)):
            if not is_open(dialog):
                return
            if dialog.objectName() == "columns_dialog":
                self.click_cell(dialog)
                self.click(dialog.findChild(QWidget, "role_label").parent())
            self.random.choice(acts)(dialog)
            for inner in dialog.findChildren(QDialog):
                self.answer(inner)
            self.wait() if self.random.random() < 0.6 else self.pump()
        if is_open(dialog):
            main = [each for each in dialog.findChildren(QPushButton) if each.property("kind") == "primary"]
            main[0].click() if main and self.random.random() < 0.7 else None

    def answer(self, dialog, answer=None):
        if not is_open(dialog):
            return
        if isinstance(dialog, QMessageBox):
            ((answer and dialog.button(answer)) or self.random.choice(dialog.buttons())).click()
        elif isinstance(dialog, QColorDialog):
            dialog.setCurrentColor(f"#{self.random.randrange(2**24):06x}")
            dialog.accept()
        elif answer is None:
            self.work_dialog(dialog)
        if is_open(dialog):
            dialog.reject()

    def answer_dialogs(self, answer=None):
        for dialog in self.window.findChildren(QDialog):
            self.answer(dialog, answer)
