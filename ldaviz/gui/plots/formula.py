"""A typeset formula with a live number: a lesson step's own, or else that of J."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from ldaviz import lessons
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.plots.canvas.ink import Align, draw_text, pen
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.lessons.typeset import Line, Typesetting, typesetting
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import significant

FISHER = r"J = \frac{\between{w^\mathrm{T} S_b \, w}}{\within{w^\mathrm{T} S_w \, w}}"
TWO_CLASS = r"\frac{\between{(m_0 - m_1)^2}}{\within{s_0^2 + s_1^2}}"
WORKED_EM, WORKED_LINE, WORKED_SIZE = 17, 58, 14  # of J's formula with its numbers filled in
LARGEST_EM, LINE_GAP = 30, 0.45  # the gap is in ems
NUMBER_SIZE, NUMBER_LINE = 46, 62
MOST_ZOOM = 1.5  # of both, where the formula has a slide's side to itself


@dataclass(frozen=True)
class Worked:
    """The numbers that follow a fraction: "= above / below = result"."""

    above: str
    below: str
    result: str


@lru_cache(maxsize=64)
def _renderer(line: Line, theme: Theme) -> QSvgRenderer:
    return QSvgRenderer(line.colored(theme.concept_color))


def draw_line(painter: QPainter, theme: Theme, line: Line, baseline: QPointF, em: float) -> None:
    top, height = baseline.y() - line.ascent * em, (line.ascent + line.descent) * em
    painter.save()
    _renderer(line, theme).render(painter, QRectF(baseline.x(), top, line.width * em, height))
    painter.restore()


class Formula(Plot):
    def __init__(self, context: ViewContext) -> None:
        self._tip = tr(
            "w is your direction, of length 1. Sb is the scatter between the classes, and Sw that "
            "within them."
        )
        super().__init__(context, "formula", self._tip)
        self.lines: tuple[Line, ...] = ()  # empty until they are typeset
        self.number = ""  # drawn large, under the lines
        self.worked: list[Worked] = []  # for each line, or for none

    def key(self, snapshot: Snapshot) -> object:
        return snapshot

    def refresh(self, snapshot: Snapshot) -> None:
        step = lessons.step_at(snapshot.state.lesson)
        sources, name = (step.formula, step.number) if step else ((), "")
        self.worked = []
        if not sources and not name:
            if self.context.presenting:  # "separation" already shows J
                sources, name = (FISHER,), "" if step and "separation" in step.readouts else "j"
            else:
                self.worked = self._worked(snapshot)
                sources = (FISHER, TWO_CLASS)[: len(self.worked)]
        job = typesetting(sources)
        self.lines = job.lines if self.ready(job, Typesetting.lines, not sources) else ()
        self.number = self.live_value(snapshot, name) if name else ""
        self.setToolTip(self._tip if FISHER in sources else "")
        self.setAccessibleDescription(" ".join([*sources, self.number]))
        super().refresh(snapshot)
        if self.in_panel:
            self.setFixedHeight(self.natural_height(self.theme.px(270)))

    @staticmethod
    def _worked(snapshot: Snapshot) -> list[Worked]:
        found = snapshot.direction.criterion
        lines = [(found.between, found.within, found.j)]
        if found.textbook is not None and (parts := snapshot.direction.textbook_parts):
            lines.append((*parts, found.textbook))
        return [Worked(*map(significant, line)) for line in lines]

    def natural_height(self, width: float) -> int:
        if self.worked:
            return self.theme.px(WORKED_LINE * len(self.worked) + 4)
        return round(self._em(width) * self._size[1]) + self._number_height + 2

    @property
    def _number_height(self) -> int:
        return self.theme.px(NUMBER_LINE) if self.number else 0

    @property
    def _indents(self) -> list[float]:
        """In ems. The lines of a derivation meet at their "=", and others are centered."""
        if any(line.continues for line in self.lines):
            return [max(each.left_side for each in self.lines) - line.left_side for line in self.lines]
        return [(max(each.width for each in self.lines) - line.width) / 2 for line in self.lines]

    @property
    def _size(self) -> tuple[float, float]:
        """Of the lines, in ems."""
        width = max((x + line.width for x, line in zip(self._indents, self.lines, strict=True)), default=1)
        return width, sum(line.ascent + line.descent + LINE_GAP for line in self.lines)

    def _em(self, width: float) -> float:
        return min(self.theme.px(LARGEST_EM), (width - 4) / self._size[0])

    def still_key(self) -> object:
        return self.lines, bool(self.number), len(self.worked)

    @property
    def _worked_zoom(self) -> float:
        """Sized for the widest numbers, so that the type holds still under a drag."""
        px, numbers = self.theme.px, self.theme.text_width(" = 0.8888 = 0.8888 ", WORKED_SIZE)
        widest = px(WORKED_EM) * max(line.width for line in self.lines) + numbers
        return float(min((self.width() - 12) / widest, self.height() / px(WORKED_LINE * len(self.lines))))

    def _block(self) -> tuple[float, float, float]:
        """The em, the number's zoom, and the top of the lines, that center them with the number."""
        (width, height), number = self._size, self._number_height
        zoom = min(MOST_ZOOM, self.height() / max(self.natural_height(self.width()), 1))
        em = max(1.0, min(zoom * self._em(self.width()), (self.width() - 4) / width))
        return em, zoom, (self.height() - zoom * number - em * height) / 2

    def draw_still(self, painter: QPainter) -> None:
        if self.worked:
            return
        em, _, y = self._block()
        left = (self.width() - em * self._size[0]) / 2
        for indent, line in zip(self._indents, self.lines, strict=True):
            y += em * (LINE_GAP / 2 + line.ascent)
            draw_line(painter, self.theme, line, QPointF(left + em * indent, y), em)
            y += em * (line.descent + LINE_GAP / 2)

    def draw_live(self, painter: QPainter) -> None:
        theme = self.theme
        if self.worked and self.lines:
            painter.save()
            painter.translate(6, 0)
            painter.scale(zoom := self._worked_zoom, zoom)
            for index, (line, worked) in enumerate(zip(self.lines, self.worked, strict=True)):
                self._draw_worked(
                    painter, line, worked, self.height() / zoom * (index + 0.5) / len(self.lines)
                )
            painter.restore()
        elif self.number:
            em, zoom, top = self._block()
            box = QRectF(0, top + em * self._size[1], self.width(), zoom * self._number_height)
            size = NUMBER_SIZE * min(
                zoom, 0.95 * self.width() / theme.text_width(self.number, NUMBER_SIZE, True)
            )
            draw_text(painter, theme, box, self.number, theme.colors.ink, Align.AlignHCenter, size, True)

    def _draw_worked(self, painter: QPainter, line: Line, worked: Worked, axis: float) -> None:
        theme, colors, em = self.theme, self.theme.colors, self.theme.px(WORKED_EM)

        def write(text: str, color: str, x: float, y: float, width: float) -> None:
            draw_text(
                painter, theme, QRectF(x, y - em, width, 2 * em), text, color, Align.AlignHCenter, WORKED_SIZE
            )

        draw_line(painter, theme, line, QPointF(0, axis + 0.26 * em), em)
        x, width = line.width * em, theme.text_width(" = ", WORKED_SIZE)
        write("=", colors.ink, x, axis, width)
        x, width = (
            x + width,
            max(theme.text_width(text, WORKED_SIZE) for text in (worked.above, worked.below)),
        )
        write(worked.above, colors.between, x, axis - 0.7 * em, width)
        write(worked.below, colors.within, x, axis + 0.7 * em, width)
        painter.setPen(pen(colors.ink, theme.scale))
        painter.drawLine(QPointF(x, axis), QPointF(x + width, axis))
        result = f"= {worked.result}"
        write(result, colors.ink, x + width, axis, theme.text_width(result, WORKED_SIZE) + theme.px(6))
