"""A step's words as fields to type in, with a row for each of its formula, question and experiments."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QGridLayout, QMenu, QWidget

from ldaviz import lessons
from ldaviz.gui.presentation import authoring
from ldaviz.gui.presentation.step_menus import add_item, list_values
from ldaviz.gui.runtime.session import KEY_PAUSE_MS, Session
from ldaviz.gui.runtime.view import Panel, release_focus
from ldaviz.gui.widgets.basic import button, label, named, paragraph, row
from ldaviz.gui.widgets.text_field import TextField
from ldaviz.lessons import drafts
from ldaviz.lessons.drafts import Entry
from ldaviz.lessons.from_toml import Fault
from ldaviz.lessons.lesson import MAX_CHOICES, SWEEP, Words
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import LessonPlace
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

_QUESTION_KEYS = ("choices", "correct", "answer", "answer_set")


def words_of(given: object) -> str:
    return str(Words(given)) if isinstance(given, dict) else str(given or "")


class StepForm(Panel):
    """Each key that is typed goes into the lesson, unless it leaves a fault: then the form says which."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "step_form", spacing=4)
        self._shown: tuple[str | None, int] | None = None  # the lesson's text, and the entry in the fields
        self._entry: Entry = {}
        self._choices_before: list[object] = []  # as the fields were filled, for their other language
        self._opened: set[str] = set()  # rows that were asked for, and are still empty
        self._faults: dict[str, str] = {}
        self._fields = {
            "title": self._field("title", tr("The step’s title"), size=16, bold=True),
            "text": self._field("text", tr("Two or three sentences about what the picture shows"), size=14),
            "try": self._field("try", tr("Something for the audience to try")),
            "answer": self._field("answer", tr("Why that is the answer")),
        }
        self._last_typed = self._fields["text"]
        self._formula = self._field(
            "formula", tr("LaTeX, such as {latex}", latex=r"J = \frac{w^T S_b w}{w^T S_w w}"),
            self._write_formula, takes_lines=True,
        )  # fmt: skip
        self._choices = [
            self._field(f"choice_{n}", tr("Choice {number}", number=n), self._write_choices)
            for n in range(1, MAX_CHOICES + 1)
        ]
        self._ticks = [self._tick(index) for index in range(MAX_CHOICES)]
        self._fields["title"].entered.connect(self._fields["text"].setFocus)
        for field, following in pairwise([*self._choices, self._fields["answer"]]):
            field.entered.connect(following.setFocus)
        self._pause = QTimer(self, singleShot=True, interval=KEY_PAUSE_MS)
        self._pause.timeout.connect(self._show_faults)
        self._number = label(name="step_number")
        self._moments = Panel(session, "step_moments", across=True, spacing=4)
        self._moments_shown: object = None
        self._grid, self._rows = QGridLayout(), dict[str, list[QWidget]]()
        self._grid.setSpacing(self.theme.px(4))
        self._grid.setColumnStretch(1, 1)
        self._row("try", tr("Try"), self._fields["try"], ("try",))
        self._row("formula", tr("Formula"), self._formula, ("formula",))
        self._row("number", tr("Large number"), self._number, ("number",))
        self._row("question", tr("Choices"), self._choice_grid(), _QUESTION_KEYS)
        self._row("question", tr("Answer"), self._fields["answer"], ())
        self._row("play", tr("Clicker"), self._moments, ("play",))
        self._fault = paragraph(tone="alert", name="step_fault")
        self.add(self._fields["title"], self._fields["text"])
        self.box.addLayout(self._grid)
        self.add(self._fault)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _field(
        self, key: str, hint: str, write: Callable[[], object] | None = None, **look: int
    ) -> TextField:
        field = TextField(self.theme, hint, write or partial(self._write_words, key), **look)  # type: ignore[arg-type]
        return named(field, f"step_{key}", hint)

    def _tick(self, index: int) -> QWidget:
        tip = tr("Choice {number} is right", number=index + 1)
        tick = button(f"step_correct_{index + 1}", "✓", tip, partial(self._write_choices, index))
        tick.setAccessibleName(tip)
        tick.setCheckable(True)
        tick.setStyleSheet(f"QPushButton:!checked {{ color: {self.theme.colors.track}; }}")
        return tick

    def _choice_grid(self) -> QWidget:
        grid = QGridLayout(whole := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(self.theme.px(4))
        for index, (tick, field) in enumerate(zip(self._ticks, self._choices, strict=True)):
            grid.addWidget(row(tick, field, spacing=2, stretch=field), *divmod(index, 2))
        return whole

    def _row(self, name: str, title: str, content: QWidget, keys: tuple[str, ...]) -> None:
        widgets = [label(title, "small", "muted"), content]
        if keys:
            spoken = tr("Remove: {part}", part=title)
            widgets.append(button(f"remove_{name}", "✕", spoken, partial(self._remove, name, keys), "link"))
            widgets[-1].setAccessibleName(spoken)
            widgets[-1].setStyleSheet("text-decoration: none")
        line = self._grid.rowCount()
        for column, widget in enumerate(widgets):
            self._grid.addWidget(widget, line, column)
        self._rows.setdefault(name, []).extend(widgets)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, TextField) and new in (*self._fields.values(), *self._choices):
            self._last_typed = new

    # Showing

    def key(self, snapshot: Snapshot) -> object:
        return self.session.state.lesson

    def refresh(self, snapshot: Snapshot) -> None:
        if (place := self.session.state.own_lesson) is None or not authoring.is_editing(self.session):
            return
        index = drafts.entry_index(place)
        self._entry = entry = drafts.document_of(place)["step"][index]
        if self._shown != (place.text, index):  # by Undo, or at another step
            self._shown, self._opened, self._faults = (place.text, index), set(), {}
            self._fill(entry)
            if not entry.keys() & {"title", "text"}:
                self._fields["title"].setFocus()
        self._number.setText(f"{{{entry.get('number', '')}}}")
        self._show_moments(place)
        self._show_rows()

    def _fill(self, entry: Entry) -> None:
        for key, field in self._fields.items():
            field.show_text(words_of(entry.get(key)))
        lines = entry.get("formula", [])
        self._formula.show_text("\n".join(lines) if isinstance(lines, list) else lines)
        self._choices_before = [*entry.get("choices", []), *[None] * MAX_CHOICES]
        for field, choice in zip(self._choices, self._choices_before, strict=False):
            field.show_text(words_of(choice))
        self._mark_right(entry.get("correct", 1) - 1)

    def _mark_right(self, index: int) -> None:
        self._right = index
        for each, tick in enumerate(self._ticks):
            tick.setProperty("checked", each == index)

    def _has(self, name: str) -> bool:
        keys = _QUESTION_KEYS if name == "question" else (name,)
        return name in self._opened or not self._entry.keys().isdisjoint(keys)

    def _show_rows(self) -> None:
        for name, widgets in self._rows.items():
            is_shown = self._has(name) or (name == "play" and self._moments.box.count() > 2)
            for widget in widgets:
                if not is_shown:
                    release_focus(widget)
                widget.setVisible(is_shown)
        self._rows["play"][-1].setVisible(self._has("play"))
        # Half-typed braces are no fault yet, and the picture below must not jump at each.
        self._pause.start() if self._faults else self._show_faults()

    def _show_faults(self) -> None:
        self._fault.setText(tr("Not in the lesson yet: {reason}", reason=" ".join(self._faults.values())))
        self._fault.setVisible(bool(self._faults))

    def _show_moments(self, place: LessonPlace) -> None:
        """A button for each click within the step. Update changes the one that is shown."""
        first, last = drafts.at_entry(place, drafts.entry_index(place)), drafts.last_moment(place)
        moments = {(first.step, 0): tr("Start")} | (
            {(last.step, 0): tr("Answer")} if last.step > first.step else {}
        )
        for played, play in enumerate(drafts.plays_of(self._entry), 1):
            moments[last.step, played] = "▶ " + (tr("Sweep") if play == SWEEP else str(played))
        if self._moments_shown == (shown := (moments, place.step, place.played)):
            return
        self._moments_shown = shown
        self._moments.clear()
        for number, ((step, played), text) in enumerate(moments.items()):
            go = partial(authoring.go_to, self.session, partial(replace, step=step, played=played))
            made = button(f"moment_{number}", text, tr("Shows the picture after this click."), go)
            made.setCheckable(True)
            made.setAutoExclusive(True)
            made.setChecked((step, played) == shown[1:])
            self._moments.add(made)
        self._moments.box.addStretch(1)

    # Writing

    def change(self, name: str, change: Callable[[LessonPlace], LessonPlace], typing: bool = True) -> None:
        """Keys that follow each other quickly undo as one."""
        session = self.session
        if (place := session.state.own_lesson) is None:
            return
        self._faults.pop(name, None)
        try:
            place = change(place)
        except DataError as error:
            self._faults[name] = error.reason if isinstance(error, Fault) else str(error)
        else:
            self._shown = (place.text, drafts.entry_index(place))
            session.set(("typing", name) if typing else None, lesson=place)
            session.end_gesture_soon()
        self._show_rows()

    def write(self, keys: Entry, typing: bool = False) -> None:
        self.change(next(iter(keys)), partial(drafts.with_keys, keys=keys), typing)

    def _write_words(self, key: str) -> None:
        self._opened.add("question" if key == "answer" else key)
        self.write({key: drafts.with_words(self._entry.get(key), self._fields[key].text())}, typing=True)

    def _write_formula(self) -> None:
        self._opened.add("formula")
        self.write({"formula": re.findall(r"\S.*", self._formula.text()) or None}, typing=True)

    def _write_choices(self, right: int | None = None) -> None:
        self._opened.add("question")
        self._mark_right(self._right if right is None else right)
        typed = {
            index: drafts.with_words(self._choices_before[index], field.text())
            for index, field in enumerate(self._choices)
            if field.text().strip()
        }
        if len(typed) == 1 or (typed and self._right not in typed):
            self._faults["choices"] = tr("Write two choices or more, and tick the right one.")
            self._show_rows()
        else:
            correct = list(typed).index(self._right) + 1 if typed else None
            self.write({"choices": list(typed.values()) or None, "correct": correct}, typing=right is None)

    def _remove(self, name: str, keys: tuple[str, ...]) -> None:
        """Of several experiments, the one that is shown goes, or else the last."""
        change: Entry = dict.fromkeys(keys)
        if name == "play" and (place := self.session.state.lesson) is not None:
            change["play"] = drafts.plays_of(self._entry)
            del change["play"][place.played - 1]
        self._shown = None
        authoring.go_to(self.session, partial(drafts.with_keys, keys=change))
        self.outdate()
        self.session.refresh()

    # The menus

    def list_values(self, menu: QMenu) -> None:
        def insert(name: str) -> None:
            field = self._last_typed if self._last_typed.isVisible() else self._fields["text"]
            field.setFocus()
            field.insertPlainText(f"{{{name}}}")

        if (step := lessons.step_at(self.session.state.lesson)) is not None:
            list_values(menu, step, self.session.settled, insert)

    def list_additions(self, menu: QMenu) -> None:
        def open_row(name: str, field: QWidget) -> None:
            self._opened.add(name)
            self._show_rows()
            field.setFocus()

        session, sweeps = self.session, {"play": [*drafts.plays_of(self._entry), SWEEP]}
        for name, text, field in (
            ("question", tr("A question"), self._choices[0]),
            ("formula", tr("A formula"), self._formula),
            ("try", tr("Something to try"), self._fields["try"]),
        ):
            add_item(menu, f"add_{name}", text, partial(open_row, name, field))
        if (step := lessons.step_at(session.state.lesson)) is not None:
            numbers = menu.addMenu(tr("A large number"))
            list_values(numbers, step, session.settled, lambda name: self.write({"number": name}))
        menu.addSeparator()
        text = tr("An experiment that glides to this view")
        add_item(menu, "add_experiment", text, partial(authoring.add_experiment, session))
        add_item(menu, "add_sweep", tr("An experiment that sweeps the line"), partial(self.write, sweeps))
