"""Every command, in one table. The menus, the shortcuts and the list of keys are built from it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from ldaviz import lessons
from ldaviz.gui.dialogs.class_dialog import ClassDialog
from ldaviz.gui.pages.explore import turn_to
from ldaviz.gui.pages.pages import page_names
from ldaviz.gui.panels import data_controls, view_controls
from ldaviz.gui.presentation import authoring, clicker
from ldaviz.gui.shell.menus import Action, Item, Menus, Standard
from ldaviz.gui.shell.window import MainWindow
from ldaviz.gui.widgets.basic import Entries
from ldaviz.model.changes import drawing
from ldaviz.text.i18n import LANGUAGES, language, tr


def build_menus(window: MainWindow) -> Menus:
    titles = {
        "file": tr("&File"),
        "edit": tr("&Edit"),
        "view": tr("&View"),
        "direction": tr("&Direction"),
        "lessons": tr("&Lessons"),
        "help": tr("&Help"),
        "recent": tr("Open recent"),
        "export": tr("Export"),
        "screens": tr("Present on"),
        "language": "Language / 语言",
    }
    return Menus(window, titles, _table(window))


def _table(window: MainWindow) -> dict[str, list[Item]]:
    """`window.exports` loads much code, so nothing asks for it before an export is wanted."""
    session, documents = window.session, window.documents

    def in_lesson() -> bool:
        return session.state.lesson is not None

    def has_lesson() -> bool:
        return lessons.step_at(session.state.lesson) is not None

    def speaks(code: str) -> bool:
        return language() == code

    def recent() -> Entries:
        for path in map(Path, window.preferences.recent):
            yield f"{path.name}  ({path.parent.name})", partial(documents.open_path, path)

    def screens() -> Entries:
        for screen in QGuiApplication.screens():
            text = f"{screen.name()}  {screen.size().width()} × {screen.size().height()}"
            yield text, partial(window.present_on, screen.name())

    def switch(field: str, text: str, key: str) -> Action:
        def toggle() -> None:
            session.set(None, 0, **{field: not getattr(session.state, field)})

        return Action(field, text, toggle, (key,), checked=lambda: getattr(session.state, field))

    return {
        "file": [
            Action(
                "canvas",
                tr("New empty canvas"),
                lambda: documents.load(drawing.empty_canvas()),
                (Standard.New,),
            ),
            Action("open", tr("Open…"), documents.open, (Standard.Open,)),
            "recent",
            Action(
                "columns",
                tr("Columns…"),
                documents.show_columns,
                ("Ctrl+L",),
                lambda: session.settled.source.origin is not None,
            ),
            Action("predict", tr("Classify new rows…"), documents.predict),
            None,
            Action("save", tr("Save workspace"), documents.saving.save, (Standard.Save,)),
            Action(
                "save_as",
                tr("Save workspace as…"),
                partial(documents.saving.save, ask=True),
                ("Ctrl+Shift+S",),
            ),
            "export",
            None,
            Action("quit", tr("Quit"), window.close, ("Ctrl+Q", Standard.Close)),
        ],
        "export": [
            Action("figure", tr("Figure or animation…"), lambda: window.exports.choose_figure(), ("Ctrl+E",)),
            Action(
                "copy_figure", tr("Copy the figure"), lambda: window.exports.copy_figure(), ("Ctrl+Shift+C",)
            ),
            None,
            Action("scores", tr("Scores as CSV…"), lambda: window.exports.scores()),
            Action("tables", tr("Tables as a workbook…"), lambda: window.exports.tables()),
            Action("report", tr("Report as HTML…"), lambda: window.exports.report()),
            Action("homework", tr("NumPy script for homework…"), lambda: window.exports.homework()),
            Action("python", tr("Copy as Python"), lambda: window.exports.python()),
            None,
            Action("handout", tr("Lesson as a handout…"), lambda: window.exports.handout(), (), has_lesson),
            Action("toml", tr("Lesson as TOML…"), lambda: window.exports.lesson_text(), (), has_lesson),
        ],
        "edit": [
            Action("undo", tr("Undo"), session.undo, (Standard.Undo,), lambda: session.store.can_undo),
            Action(
                "redo", tr("Redo"), session.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), lambda: session.store.can_redo
            ),
            None,
            Action("paste", tr("Paste a table"), documents.paste, (Standard.Paste,)),
            Action("new_sample", tr("New sample"), partial(data_controls.draw_again, session), ("N",)),
            Action("edit_points", tr("Edit points"), partial(data_controls.toggle_editing, session), ("E",)),
            Action(
                "class_styles",
                tr("Names and colors of the classes…"),
                lambda: ClassDialog(window, session).open(),
            ),
            Action("back", tr("Leave the tool, selection or presentation"), window.back, ("Esc",)),
        ],
        "view": [
            *(
                Action(f"page_{page}", text, partial(session.set, page=page), (f"Ctrl+{number}",))
                for number, (page, text) in enumerate(page_names().items(), 1)
            ),
            None,
            switch("regions", tr("Decision regions"), "D"),
            Action("zoom_in", tr("Zoom in"), partial(window.zoom, 1.3), ("+", "=")),
            Action("zoom_out", tr("Zoom out"), partial(window.zoom, 1 / 1.3), ("-",)),
            Action("fit", tr("Fit all points"), partial(window.zoom, None), ("0",)),
            None,
            Action(
                "present",
                tr("Present"),
                window.toggle_presenting,
                ("F5",),
                checked=lambda: session.presenting,
            ),
            "screens",
            Action(
                "larger",
                tr("Larger type when presenting"),
                partial(window.resize_type, 1),
                ("Ctrl++", "Ctrl+="),
            ),
            Action(
                "smaller", tr("Smaller type when presenting"), partial(window.resize_type, -1), ("Ctrl+-",)
            ),
            Action(
                "blank", tr("Blank the screen"), window.toggle_blank, ("B", "."), lambda: session.presenting
            ),
            None,
            Action("dark", tr("Dark theme"), window.toggle_dark, ("T",), checked=lambda: session.theme.dark),
            "language",
        ],
        "language": [
            Action(
                f"language_{code}", name, partial(window.set_language, code), checked=partial(speaks, code)
            )
            for code, name in LANGUAGES.items()
        ],
        "direction": [
            Action("turn_lda", tr("Turn to LDA"), partial(turn_to, session, "lda"), ("L",)),
            Action("turn_pca", tr("Turn to PCA"), partial(turn_to, session, "pca"), ("P",)),
            Action(
                "turn_centers", tr("Turn to the class centers"), partial(turn_to, session, "centers"), ("M",)
            ),
            Action("turn_worst", tr("Turn to the worst"), partial(turn_to, session, "worst"), ("X",)),
            None,
            Action(
                "sweep",
                tr("Sweep"),
                lambda: session.set_sweeping(not session.animator.sweeping),
                ("S",),
                checked=lambda: session.animator.sweeping,
            ),
            Action("whiten", tr("Whiten"), partial(view_controls.play, session, "whiten"), ("W",)),
            Action("collapse", tr("Collapse"), partial(view_controls.play, session, "collapse"), ("C",)),
            Action(
                "reveal",
                tr("Hide or reveal the answer"),
                partial(view_controls.toggle_answer, session),
                ("R",),
            ),
        ],
        "lessons": [
            partial(clicker.lesson_entries, session),
            None,
            Action(
                "next_step",
                tr("Next step"),
                partial(clicker.go_on, session),
                ("PgDown",),
                lambda: in_lesson() or session.presenting,
            ),
            Action(
                "previous_step",
                tr("Previous step"),
                partial(clicker.go, session, -1),
                ("PgUp",),
                in_lesson,
            ),
            Action("leave_lesson", tr("Leave the lesson"), partial(authoring.leave, session), (), in_lesson),
            None,
            Action(
                "add_step",
                tr("Add this view as a step"),
                partial(authoring.add_step, session),
                ("Ctrl+T",),
                lambda: not session.presenting,
            ),
            Action(
                "edit_lesson",
                tr("Edit this lesson"),
                partial(authoring.edit, session),
                enabled=partial(authoring.can_edit, session),
            ),
        ],
        "help": [Action("keys", tr("Keys and version"), window.show_keys, ("?", "F1"))],
        "recent": [recent],
        "screens": [screens],
    }
