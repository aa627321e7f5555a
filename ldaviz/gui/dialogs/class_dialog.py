"""Renaming, reordering and recoloring the classes. Each change shows at once, and is a step of Undo."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QLineEdit, QPushButton, QWidget

from ldaviz.gui.dialogs.dialog import Dialog, as_title
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, discard
from ldaviz.gui.widgets.basic import Scrolled, button, named, paragraph, row
from ldaviz.model.changes import edits
from ldaviz.model.class_styles import ClassStyle, Styles, completed, shown_names
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr

MOST_ROWS_IN_VIEW, ROW_HEIGHT = 10, 34


class ClassRows(Panel):
    """A row for each place in the order. The classes move through the rows, and the focus follows."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, spacing=6)
        self.problem = paragraph(tone="alert", name="class_problem")
        self._source, self._opened_on = session.settled.source, session.settled.state.source
        self._rows: list[tuple[QPushButton, QLineEdit, QPushButton, QPushButton]] = []
        for place in range(len(self._source.classes)):
            color = button(f"class_color_{place}", "", "", partial(self._ask_color, place))
            name = named(QLineEdit(maxLength=200), f"class_name_{place}", "")
            name.editingFinished.connect(partial(self._rename, place))
            name.returnPressed.connect(partial(self.begin_typing, place + 1))
            up = button(f"class_up_{place}", "↑", "", partial(self._move, place, -1))
            down = button(f"class_down_{place}", "↓", "", partial(self._move, place, 1))
            up.setEnabled(place > 0)
            down.setEnabled(place < len(self._source.classes) - 1)
            self._rows.append((color, name, up, down))
            self.add(row(color, name, up, down, stretch=name, spacing=4))
        self.box.addStretch(1)

    @property
    def _styles(self) -> Styles:
        return completed(self.session.state.class_styles, len(self._rows))

    @property
    def _is_current(self) -> bool:
        """Other data can finish loading while the dialog is open."""
        return self.session.state.source == self._opened_on

    def key(self, snapshot: Snapshot) -> object:
        return self.session.state.class_styles, self._is_current

    def refresh(self, snapshot: Snapshot) -> None:
        self.setEnabled(self._is_current)
        for style, (color, name, up, down) in zip(
            self._styles, self._rows if self._is_current else (), strict=False
        ):
            own = self._source.classes[style.index]
            (swatch := QPixmap(32, 32)).fill(self._color(style))
            color.setIcon(QIcon(swatch))
            if name.text() != (style.name or own):  # or it would lose its selection
                name.setText(style.name or own)
            name.setPlaceholderText(own)
            for widget, text in (
                (color, tr("Color of {name}", name=own)),
                (name, tr("Name of {name}", name=own)),
                (up, tr("Move {name} up", name=own)),
                (down, tr("Move {name} down", name=own)),
            ):
                named(widget, widget.objectName(), text, text)

    def _color(self, style: ClassStyle) -> QColor:
        return QColor(style.color or replace(self.theme, class_colors=()).class_color(style.index))

    def restyle(self, styles: Styles) -> None:
        self.problem.setText("")
        self.outdate()
        if self._is_current:
            self.session.change(edits.with_class_styles(self.session.state, self.session.settled, styles))

    def _changed(self, place: int, style: ClassStyle) -> Styles:
        return (*self._styles[:place], style, *self._styles[place + 1 :])

    def begin_typing(self, place: int) -> None:
        if place < len(self._rows):
            self._rows[place][1].setFocus()
            self._rows[place][1].selectAll()

    def commit(self) -> None:
        """Take a name that is still being typed. The buttons take no focus, so Qt would not."""
        for place, (_, name, _, _) in enumerate(self._rows):
            if name.isModified():
                self._rename(place)

    def _rename(self, place: int) -> None:
        style, typed = self._styles[place], " ".join(self._rows[place][1].text().split())
        if not self._is_current or self._rows[place][1].text() == (style.name or self._own(style)):
            return
        styles = self._changed(place, replace(style, name="" if typed == self._own(style) else typed))
        if len(set(names := shown_names(styles, self._source.classes))) == len(names):
            self.restyle(styles)
        else:
            self.restyle(self._styles)
            self.problem.setText(tr("Two classes cannot share the name “{name}”.", name=names[style.index]))

    def _own(self, style: ClassStyle) -> str:
        return self._source.classes[style.index]

    def _move(self, place: int, step: int) -> None:
        self.commit()
        styles = list(self._styles)
        styles.insert(place + step, styles.pop(place))
        self.restyle(tuple(styles))
        if self._rows[place][2 if step < 0 else 3].hasFocus():
            arrow = self._rows[place + step][2 if step < 0 else 3]
            (arrow if arrow.isEnabled() else self._rows[place + step][1]).setFocus()

    def _ask_color(self, place: int) -> None:
        def recolor(color: QColor) -> None:
            self.restyle(self._changed(place, replace(self._styles[place], color=color.name())))

        self.commit()
        for index, safe in enumerate(self.theme.colors.classes):  # the color-blind safe ones are at hand
            QColorDialog.setCustomColor(index, QColor(safe))
        title = self._rows[place][0].accessibleName()
        dialog = named(QColorDialog(self._color(self._styles[place]), self), "class_color_dialog", title)
        dialog.setWindowTitle(as_title(title))
        dialog.colorSelected.connect(recolor)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class ClassDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "class_dialog", tr("Classes"))
        px, self._rows = session.theme.px, ClassRows(session)
        tip = tr("Brings back the names, order and colors that the classes came with.")
        reset = button("reset_classes", tr("As in the data"), tip, partial(self._rows.restyle, ()))
        close = button("close_classes", tr("Close"), "", self._close, "primary")
        about = tr(
            "They apply to the whole window and to every export. New rows keep the names of your table."
        )
        self.box.addWidget(Scrolled(self._rows), 1)
        self.box.addWidget(self._rows.problem)
        self.box.addWidget(paragraph(about))
        self.box.addWidget(row(reset, None, close))
        count = min(len(session.settled.source.classes), MOST_ROWS_IN_VIEW)
        self.resize(px(320), px(150 + ROW_HEIGHT * count))
        frame = parent.geometry()  # at the side, so that the plot shows each change
        self.move(frame.right() - self.width() - px(8), frame.center().y() - self.height() // 2)
        self.finished.connect(lambda: discard(self))
        session.refresh()
        self._rows.begin_typing(0)

    def _close(self) -> None:
        self._rows.problem.setText("")
        self._rows.commit()
        if not self._rows.problem.text():
            self.accept()
