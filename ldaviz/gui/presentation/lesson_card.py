"""A lesson's step in words, with its live values and its question."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout

from ldaviz import lessons
from ldaviz.gui.presentation import authoring
from ldaviz.gui.presentation.clicker import go
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import button, elided, label
from ldaviz.gui.widgets.prose import Paragraph, Prose, Span, height_of
from ldaviz.lessons.lesson import MAX_CHOICES, Step, Words, fields, runs
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import LessonPlace
from ldaviz.text.i18n import tr

MOST_OF_WINDOW = 0.36
WIDE_VALUE = "88.88 %"
CHOICE_MARGINS = (9, 5)
NO_BREAK = "\N{NO-BREAK SPACE}"

Fill = Callable[[str], str]


def _unbroken(words: Words) -> str:
    """An equation stays on one line."""
    return re.sub(" ([=+−]) ", rf"{NO_BREAK}\1{NO_BREAK}", str(words))


class LessonBar(Panel):
    """Which lesson and step this is, and the way on and back."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "lesson_bar", across=True, spacing=4)
        self._title = elided("", "small", "muted", name="lesson_title")
        self._count = label("", "small", "muted", name="lesson_progress")
        self._back = button(
            "previous_step", tr("‹ Back"), tr("Previous step (PageUp)"), partial(go, session, -1)
        )
        self._next = button("next_step", tr("Next ›"), tr("Next step (PageDown)"), partial(go, session, 1))
        leave = button("leave_lesson", "✕", tr("Leave the lesson"), partial(authoring.leave, session))
        leave.setAccessibleName(tr("Leave the lesson"))
        self.add(self._title, stretch=1)
        self._edit = button(
            "edit_lesson", tr("Edit"), tr("Edit this lesson"), partial(authoring.edit, session)
        )
        self.add(self._count, self._back, self._next, self._edit, leave)
        px = self.theme.px
        self.setStyleSheet(f"QPushButton {{ padding: {px(1)}px {px(7)}px; font-size: {px(12)}px; }}")

    def applies(self, snapshot: Snapshot) -> bool:
        return snapshot.state.lesson is not None

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.state.lesson

    def refresh(self, snapshot: Snapshot) -> None:
        place = snapshot.state.lesson
        readable = lessons.step_at(place) is not None
        for widget in (self._count, self._back, self._next):
            widget.setVisible(readable)
        self._edit.setVisible(snapshot.state.own_lesson is not None and authoring.can_edit(self.session))
        if place is None or not readable:
            self._title.setText("")
            return
        lesson, onward = lessons.lesson_at(place), lessons.neighbor(place, 1)
        number = f"{lessons.names().index(place.name) + 1}. " if place.text is None else ""
        self._title.setText(f"{number}{lesson.title}")
        self._count.setText(f"{place.step + 1} / {len(lesson.steps)} ")
        self._back.setEnabled(lessons.neighbor(place, -1) is not None)
        self._next.setEnabled(onward is not None)
        if onward is not None and onward.played:
            self._next.setText(tr("Play ▶"))
        else:
            self._next.setText(
                tr("Next lesson ›") if onward is not None and not onward.step else tr("Next ›")
            )


@guarded
class LessonCard(Panel):
    """Its height is that of the step with wide numbers, so that the picture holds still as they change."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "lesson_card", spacing=6)
        px = self.theme.px
        if not session.presenting:
            self.box.setContentsMargins(px(14), px(7), px(14), px(8))
        self._size, self._title_size = self._type_sizes
        self._prose = Prose(self.theme, "lesson_text")
        self._row = Panel(session, "choices", across=True)
        self._choices = []
        for index in range(MAX_CHOICES):
            choice = button(f"choice_{index + 1}", "", "", partial(self._choose, index))
            choice.setCheckable(True)
            choice.setShortcut(str(index + 1))
            choice.setStyleSheet("padding: 0")
            words, inside = Prose(self.theme, centered=True), QHBoxLayout(choice)
            inside.setContentsMargins(*(px(margin) for margin in CHOICE_MARGINS * 2))
            inside.addWidget(words)
            self._row.add(choice, stretch=1)
            self._choices.append((choice, words))
        self.add(self._prose, stretch=1)
        self.add(self._row)
        self._place: LessonPlace | None = None
        self._picked: tuple[Step, int] | None = None  # the step that answers, and the user's choice

    @property
    def _type_sizes(self) -> tuple[int, int]:
        """Of the text and of the title."""
        if self.session.presenting:
            return 15, 23
        return (13, 14) if self.session.layout.folding.is_short else (14, 16)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot, self._picked, self._type_sizes

    def refresh(self, snapshot: Snapshot) -> None:
        place = snapshot.state.lesson
        if place is None:
            return
        if place != self._place or self._type_sizes != (self._size, self._title_size):
            self._place, (self._size, self._title_size) = place, self._type_sizes
            self._fit()
        if (step := lessons.step_at(place)) is None:
            self._prose.set_paragraphs(self._complaint(place))
            return
        beside = fields(str(step.text))

        def fill(name: str) -> str:
            return self.live_value(snapshot, name, beside).replace(" ", NO_BREAK)

        self._prose.set_paragraphs(self._paragraphs(step, fill))
        for index, paragraph in enumerate(self._options(step, fill)):
            choice, words = self._choices[index]
            choice.setChecked(index == step.correct)
            choice.setAccessibleName(paragraph.text)
            words.set_paragraphs([paragraph])

    def _spans(self, template: str, fill: Fill, bold: bool = False) -> list[Span]:
        """Live values and colored words are bold."""
        return [
            (text, True, self.theme.concept_color(concept)) if concept else (text, bold or is_live)
            for text, is_live, concept in runs(template, fill)
        ]

    def _complaint(self, place: LessonPlace) -> list[Paragraph]:
        title = Paragraph([(tr("This lesson cannot be shown"), True)], self._size, self.theme.colors.alert)
        reason = Paragraph([(lessons.fault_at(place) or "", False)], self._size, self.theme.colors.ink)
        return [title, reason]

    def _paragraphs(self, step: Step, fill: Fill) -> list[Paragraph]:
        colors = self.theme.colors
        paragraphs = [
            Paragraph(self._spans(str(step.title), fill, bold=True), self._title_size, colors.ink),
            Paragraph(self._spans(_unbroken(step.text), fill), self._size, colors.ink),
        ]
        paragraphs = [each for each in paragraphs if each.text]
        if (task := str(step.task)) and not (self.session.presenting and "try" in step.hide):
            spans = [(tr("Try:") + " ", True), *self._spans(task, fill)]
            paragraphs.append(Paragraph(spans, 13 if self.session.presenting else self._size, colors.muted))
        return paragraphs

    def _options(self, step: Step, fill: Fill) -> list[Paragraph]:
        colors = self.theme.colors
        if step.asks and not step.choices:
            return [Paragraph([(tr("Show the answer"), True)], self._size - 1, colors.ink)]

        def option(index: int, words: Words) -> Paragraph:
            mark, color = chr(ord("①") + index), colors.ink if step.asks else colors.muted
            if index == step.correct:
                mark, color = "✓", colors.paper
            elif self._picked == (step, index):
                mark, color = "✗", colors.alert
            return Paragraph([(f"{mark}  ", True), *self._spans(str(words), fill)], self._size - 1, color)

        return [option(index, words) for index, words in enumerate(step.choices)]

    def _choose(self, index: int) -> None:
        session, step = self.session, lessons.step_at(self._place)
        self._choices[index][0].setChecked(step is not None and index == step.correct)
        if step is not None and step.asks and self._place is not None and self._place == session.state.lesson:
            self._picked = (lessons.lesson_at(self._place).steps[self._place.step + 1], index)
            go(session, 1)

    def _row_height(self, step: Step, width: int) -> int:
        px, options = self.theme.px, self._options(step, lambda name: WIDE_VALUE)
        if not options:
            return 0
        each = (width + self._row.box.spacing()) // len(options) - self._row.box.spacing()
        tallest = max(
            height_of(self.theme, [option], each - 2 * px(CHOICE_MARGINS[0]) - 4) for option in options
        )
        return tallest + 2 * px(CHOICE_MARGINS[1])

    def _fit(self) -> None:
        if (place := self._place) is None:
            return
        margins, step = self.box.contentsMargins(), lessons.step_at(place)
        width = self.width() - margins.left() - margins.right()
        if step is None:
            needed, count = height_of(self.theme, self._complaint(place), width), 0
        else:
            needed = height_of(self.theme, self._paragraphs(step, lambda name: WIDE_VALUE), width)
            needed += row + self.box.spacing() if (row := self._row_height(step, width)) else 0
            count = len(self._options(step, str))
        most = round(self.window().height() * MOST_OF_WINDOW)
        self.setFixedHeight(min(needed + margins.top() + margins.bottom(), most))
        self.box.invalidate()  # Qt drops a resize that happens within the first one
        self._row.setVisible(count > 0)
        for index, (choice, _) in enumerate(self._choices):
            choice.setVisible(index < count)
            if step is not None and index < count:
                choice.setFixedHeight(min(self._row_height(step, width), most // 3))
                choice.setFocusPolicy(Qt.FocusPolicy.TabFocus if step.asks else Qt.FocusPolicy.NoFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()
