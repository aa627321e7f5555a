"""A whole lesson as a PDF: a page for each step as it is presented, and then the answers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMarginsF, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter, QRegion
from PySide6.QtWidgets import QAbstractButton, QApplication, QGridLayout, QWidget

from ldaviz import lessons
from ldaviz.core.support.lazy import LazyResult
from ldaviz.core.support.progress import part
from ldaviz.export.files import replacing
from ldaviz.gui.appearance.style import apply_theme
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.pages.step_plots import Explore
from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.presentation.lesson_card import LessonCard
from ldaviz.gui.presentation.slide import Slide
from ldaviz.gui.presentation.step_guide import LAYOUT_ROUNDS
from ldaviz.gui.runtime.preferences import PanelLayout, Preferences
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.window_thread import WindowThread
from ldaviz.gui.widgets.basic import label, row
from ldaviz.lessons.drafts import first_steps
from ldaviz.model.derive.snapshot import Snapshot, derive
from ldaviz.model.state import LessonPlace
from ldaviz.text.i18n import tr

DPI = 96
THEME, HALF_THEME = Theme(dark=False, scale=1.1), Theme(dark=False, scale=0.8)
CORNER, SLIDE = QPoint(56, 52), QSize(1010, 668)  # on A4, lying on its side
FOOTER = QRectF(CORNER.x(), CORNER.y() + SLIDE.height() + 8, SLIDE.width(), 24)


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
        book = _Book(str(lesson.title))
        try:
            for index, (step, caption) in enumerate(pages):
                with part(index, len(pages)):
                    thread.call(partial(book.lay_out, _pictures(replace(place, step=step, played=0))))
                    while awaited := thread.call(book.awaited):
                        for result in awaited:
                            result.compute()
                    thread.call(partial(book.print, caption))
            temporary.write_bytes(thread.call(book.finished))
        except BaseException:
            thread.post(book.finished) if window_thread else book.finished()
            raise


def _pictures(place: LessonPlace) -> list[Snapshot]:
    """The step's start and, if its experiments change the picture, their end."""
    plays, first = lessons.lesson_at(place).steps[place.step].plays, derive(lessons.state_at(place))
    last = lessons.state_at(replace(place, played=len(plays)))
    if replace(last, lesson=place) == first.state and lessons.zoom_at(last) == lessons.zoom_at(first.state):
        return [first]
    return [first, derive(replace(last, orientation=last.orientation or first.orientation), first)]


def _open(widget: QWidget, session: Session, size: QSize) -> None:
    """As a window that no screen shows. It takes the session along when it is deleted."""
    session.setParent(widget)
    apply_theme(widget, session.theme)
    widget.setFixedSize(size)
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    widget.show()
    session.refresh()
    _settle()


def _settle() -> None:
    for _ in range(LAYOUT_ROUNDS):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _session(snapshot: Snapshot, theme: Theme) -> Session:
    session = Session(snapshot, theme, PanelLayout(Preferences()))
    session.close()  # the caller computes what the views wait for
    session.presenting, session.easing_seconds = True, 0.0
    return session


def _hide_controls(piece: QWidget, has_choices: bool) -> None:
    for page in piece.findChildren(Explore):
        for bar in page.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if not isinstance(bar, Plot) and not bar.findChildren(Plot):
                bar.hide()
    for each in piece.findChildren(QAbstractButton):
        if not (has_choices and each.objectName().startswith("choice_")):
            each.hide()
    _settle()


def _draw(piece: QWidget, painter: QPainter, corner: QPoint) -> None:
    plots = [plot for plot in piece.findChildren(Plot) if plot.isVisible()]
    for plot in plots:
        plot.viewport().hide()  # on screen it keeps a layer of pixels
    piece.render(painter, corner, QRegion(), QWidget.RenderFlag.DrawChildren)
    for plot in plots:
        painter.save()
        painter.translate(plot.mapTo(piece, QPoint()) + corner)
        painter.setClipRect(plot.rect())
        plot.draw_figure(painter)
        painter.restore()


class _Book:
    """Its methods are for the window's thread."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._pieces: list[tuple[QWidget, Session, QPoint]] = []  # of the page: the words, then each picture
        self._output: tuple[QBuffer, QPdfWriter, QPainter] | None = None

    def lay_out(self, pictures: list[Snapshot]) -> None:
        """The words have the live values of the first picture."""
        self._discard_page()
        words, session, is_pair = QWidget(), _session(pictures[0], THEME), len(pictures) > 1
        grid, rooms = QGridLayout(words), [QWidget() for _ in pictures]
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(THEME.px(32))
        grid.setRowStretch(2, 1)
        grid.addWidget(LessonCard(session), 0, 0, 1, len(pictures))
        for column, room in enumerate(rooms):
            grid.addWidget(room, 2, column)
            grid.setColumnStretch(column, 1)
            if is_pair:
                grid.addWidget(label(tr("After") if column else tr("Before"), "strong", "muted"), 1, column)
        self._pieces.append((words, session, CORNER))
        _open(words, session, SLIDE)
        for snapshot, room in zip(pictures, rooms, strict=True):
            slide = Slide(session := _session(snapshot, HALF_THEME if is_pair else THEME), only_picture=True)
            slide.box.setContentsMargins(0, 0, 0, 0)
            self._pieces.append((picture := row(slide), session, CORNER + room.pos()))
            _open(picture, session, room.size())

    def awaited(self) -> list[LazyResult]:
        for _, session, _ in self._pieces:
            session.refresh()
        return [result for _, session, _ in self._pieces for result in session.awaited_results()]

    def print(self, caption: str) -> None:
        painter = self._new_sheet()
        for piece, session, corner in self._pieces:
            step = lessons.step_at(session.state.lesson)
            _hide_controls(piece, has_choices=bool(step and step.choices))
            _draw(piece, painter, corner)
        draw_text(painter, THEME, FOOTER.adjusted(0, 0, -200, 0), self._title, THEME.colors.muted)
        draw_text(painter, THEME, FOOTER, caption, THEME.colors.muted, Align.AlignRight)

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
        while self._pieces:
            (piece := self._pieces.pop()[0]).hide()
            piece.deleteLater()

    def finished(self) -> bytes:
        self._discard_page()
        if self._output is None:
            return b""
        (buffer, _, painter), self._output = self._output, None
        painter.end()
        return bytes(buffer.data().data())
