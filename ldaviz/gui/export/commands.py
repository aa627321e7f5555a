"""The Export menu: figures, scores, tables, the report and Python, each a task that can be cancelled."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage

from ldaviz import lessons
from ldaviz.core.support.arrays import Floats
from ldaviz.export.homework import write_script
from ldaviz.export.scores import write_scores
from ldaviz.export.snippet import as_python
from ldaviz.export.table_book import write_tables
from ldaviz.gui.documents.manager import Documents
from ldaviz.gui.export.exporter import Exporter, Request
from ldaviz.gui.export.figure_dialog import FigureDialog
from ldaviz.gui.export.handout import write_handout
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.plots.space_plot import SpacePlot
from ldaviz.gui.runtime.window_thread import WindowThread
from ldaviz.lessons.table_files import write_toml
from ldaviz.model.derive.snapshot import new_row_notices
from ldaviz.text.i18n import tr

T = TypeVar("T")
Write = Callable[[Exporter, Path, list[Path]], object]


class Exports(QObject):
    def __init__(self, documents: Documents) -> None:
        super().__init__(documents)
        self._documents, self._session = documents, documents.session
        self._window_thread = WindowThread()
        self._figure_suffix = ".png"  # the last one saved
        self._session.scheduler.ticked.connect(self._window_thread.serve)

    def _zoomed_view(self) -> Floats | None:
        window, is_flat = self._documents.window, self._session.settled.wall is None
        scatter = window.findChild(ScatterPlot, "scatter") if is_flat else window.findChild(SpacePlot)
        return scatter.view.goal if scatter is not None and scatter.zoomed else None

    def _run(self, title: str, work: Callable[[Exporter], T], done: Callable[[T], object]) -> None:
        exporter = Exporter(self._session.settled, self._window_thread, self._zoomed_view())

        def work_and_close() -> T:
            try:
                return work(exporter)
            finally:
                self._window_thread.post(exporter.close)

        self._session.scheduler.run_export(title, work_and_close, done)

    def _export(self, title: str, ending: str, suffix: str, write: Write, name: str = "") -> None:
        """The suggested name is `name`, or that of the data, and then `ending`."""
        documents, source = self._documents, self._session.settled.source

        def chosen(path: Path) -> None:
            protected = [*documents.places.inputs, *filter(None, [self._session.store.document.path])]
            self._run(
                tr("Saving {name}", name=path.name),
                lambda exporter: write(exporter, path, protected),
                partial(confirm, path),
            )

        def confirm(path: Path, beside: object) -> None:
            """A writer returns the other files that it wrote, if any."""
            names = ", ".join(each.name for each in (path, *(beside if isinstance(beside, list) else ())))
            self._session.messages.confirm(tr("Saved {name}.", name=names))

        source = replace(source, title=name, origin=None) if name else source
        documents.places.ask_new_path(title, source, ending, suffix, chosen)

    def choose_figure(self) -> None:
        window, view = self._documents.window, self._zoomed_view()
        FigureDialog(
            window, self._session, view, self._figure_suffix, self.save_figure, self.copy_figure
        ).open()

    def save_figure(self, request: Request) -> None:
        self._figure_suffix = request.suffix
        self._export(
            tr("Export a figure"),
            request.animation or request.figure or "",
            request.suffix,
            lambda exporter, path, protected: exporter.save(request, path, protected),
        )

    def copy_figure(self, request: Request | None = None) -> None:
        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._session.messages.confirm(tr("The figure is on the clipboard."))

        self._run(tr("Drawing the figure"), partial(Exporter.image, request=request or Request()), copy)

    def scores(self) -> None:
        def write(exporter: Exporter, path: Path, protected: list[Path]) -> None:
            write_scores(exporter.snapshot.analysis, path, exporter.snapshot.new_rows, protected)

        self._export(tr("Export the scores"), "scores", ".csv", write)

    def tables(self) -> None:
        def write(exporter: Exporter, path: Path, protected: list[Path]) -> None:
            now = exporter.snapshot
            write_tables(
                now.analysis, path, (), now.new_rows, new_row_notices(now.state, now.source), protected
            )

        self._export(tr("Export the tables"), "tables", ".xlsx", write)

    def homework(self) -> None:
        def write(exporter: Exporter, path: Path, protected: list[Path]) -> None:
            write_script(exporter.snapshot.analysis, path, protected)

        self._export(tr("Export a NumPy script"), "lda", ".py", write)

    def report(self) -> None:
        self._export(tr("Export a report"), "report", ".html", Exporter.save_report)

    def handout(self) -> None:
        if (place := self._session.state.lesson) is not None:
            self._export(
                tr("Export a handout"),
                "handout",
                ".pdf",
                lambda _, path, protected: write_handout(place, path, protected, self._window_thread),
                str(lessons.lesson_at(place).title),
            )

    def lesson_text(self) -> None:
        if (place := self._session.state.lesson) is not None:
            self._export(
                tr("Export the lesson"),
                "",
                lessons.SUFFIX,
                lambda _, path, protected: write_toml(place, path, protected),
                str(lessons.lesson_at(place).title),
            )

    def python(self) -> None:
        def copy(code: str) -> None:
            QGuiApplication.clipboard().setText(code)
            self._session.messages.confirm(tr("The Python code is on the clipboard."))

        snapshot, document = self._session.settled, self._session.store.document
        saved = document.path if document.saved.source == snapshot.state.source else None
        self._session.scheduler.run_export(
            tr("Writing the Python code"), partial(as_python, snapshot.state, snapshot.source, saved), copy
        )
