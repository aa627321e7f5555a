"""A whole lesson as a PDF: a page for each step as it is presented, and then the answers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter, QRegion
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QVBoxLayout, QWidget

from ldaviz import lessons
from ldaviz.core.support.lazy import LazyResult
from ldaviz.core.support.progress import part
from ldaviz.export.files import replacing
from ldaviz.gui.appearance.style import apply_theme
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.presentation.slide import MARGINS, Slide
from ldaviz.gui.presentation.step_guide import LAYOUT_ROUNDS
from ldaviz.gui.runtime.preferences import PanelLayout, Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.window_thread import WindowThread
from ldaviz.lessons.drafts import first_steps
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.state import LessonPlace
from ldaviz.text.i18n import tr

DPI = 96
THEME = Theme(dark=False, scale=1.1)
CORNER, SLIDE = QPoint(40, 44), QSize(1042, 684)  # on A4, and within US Letter when it is fitted
FOOTER = QRectF(CORNER.x(), CORNER.y() + SLIDE.height(), SLIDE.width(), 24)


def write_handout(
    place: LessonPlace, path: Path, sources: Iterable[Path] = (), window_thread: WindowThread | None = None
) -> None:
    """Computes in the calling thread, and draws in the window's."""
    thread, lesson, firsts = window_thread or WindowThread(), lessons.lesson_at(place), first_steps(place)
    pages = [(step, tr("Step {n} of {count}", n=n, count=len(firsts))) for n, step in enumerate(firsts, 1)]
    pages += [
        (step + 1, tr("Answer to step {n}", n=n))
        for n, step in enumerate(firsts, 1)
        if lesson.steps[step].asks
    ]
    with replacing(path, sources) as temporary:
        book, snapshot = _Book(str(lesson.title)), None
        try:
            for index, (step, caption) in enumerate(pages):
                with part(index, len(pages)):
                    snapshot = derive(lessons.state_at(replace(place, step=step, played=0)), snapshot)
                    thread.call(partial(book.lay_out, snapshot))
                    while awaited := thread.call(book.awaited):
                        for result in awaited:
                            result.compute()
                    thread.call(partial(book.print, caption))
            temporary.write_bytes(thread.call(book.finished))
        except BaseException:
            thread.post(book.finished) if window_thread else book.finished()
            raise


class _Book:
    """Its methods are for the window's thread."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._page: tuple[QWidget, Session] | None = None
        self._output: tuple[QBuffer, QPdfWriter, QPainter] | None = None

    def lay_out(self, snapshot: Snapshot) -> None:
        self._discard_page()
        page, session = QWidget(), Session(snapshot, THEME, PanelLayout(Preferences()))
        session.close()  # the caller computes what the views wait for
        session.setParent(page)
        session.presenting, session.easing_seconds = True, 0.0
        self._page = page, session
        apply_theme(page, THEME)
        box = QVBoxLayout(page)
        box.setContentsMargins(0, 0, 0, 0)
        box.addWidget(Slide(session, with_controls=False))
        page.setFixedSize(SLIDE)
        page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        page.show()

    def awaited(self) -> list[LazyResult]:
        assert self._page is not None
        session = self._page[1]
        session.refresh()
        return session.awaited_results()

    def print(self, caption: str) -> None:
        assert self._page is not None
        (page, session), painter = self._page, self._new_sheet()
        step = lessons.step_at(session.state.lesson)
        for _ in range(LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        plots = [plot for plot in page.findChildren(Plot) if plot.isVisible()]
        for plot in plots:
            plot.viewport().hide()  # on screen it keeps a layer of pixels
        for control in (*page.findChildren(QAbstractButton), *page.findChildren(QAbstractSpinBox)):
            if not (step and step.choices and control.objectName().startswith("choice_")):
                control.hide()
        page.render(painter, CORNER, QRegion(), QWidget.RenderFlag.DrawChildren)
        for plot in plots:
            painter.save()
            painter.translate(plot.mapTo(page, QPoint()) + CORNER)
            painter.setClipRect(plot.rect())
            plot.draw_figure(painter)
            painter.restore()
        footer = FOOTER.adjusted(THEME.px(MARGINS[0]), 0, -THEME.px(MARGINS[2]), 0)
        draw_text(painter, THEME, footer.adjusted(0, 0, -200, 0), self._title, THEME.colors.muted)
        draw_text(painter, THEME, footer, caption, THEME.colors.muted, Align.AlignRight)

    def _new_sheet(self) -> QPainter:
        if self._output is not None:
            self._output[1].newPage()
            return self._output[2]
        (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
        writer, landscape = QPdfWriter(buffer), QPageLayout.Orientation.Landscape
        writer.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), landscape, QMarginsF()))
        writer.setResolution(DPI)
        writer.setTitle(self._title)
        writer.setCreator("ldaviz")
        self._output = buffer, writer, QPainter(writer)
        return self._output[2]

    def _discard_page(self) -> None:
        if self._page is not None:
            self._page[0].hide()
            self._page[0].deleteLater()
            self._page = None

    def finished(self) -> bytes:
        self._discard_page()
        if self._output is None:
            return b""
        (buffer, _, painter), self._output = self._output, None
        painter.end()
        return bytes(buffer.data().data())
