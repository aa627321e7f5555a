"""The tabs at the edges of a small window, which fold the side panels away and bring them back."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from ldaviz import lessons
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.pages.step_plots import WHOLE_PAGE
from ldaviz.gui.plots.canvas.ink import pen
from ldaviz.gui.runtime.folding import Side
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import named, rule
from ldaviz.gui.widgets.bound import About
from ldaviz.model.derive.snapshot import Snapshot

TAB_WIDTH, CAPTION_TOP = 26, 34


@guarded
class UprightButton(QAbstractButton):
    """An arrow above a caption that runs downwards."""

    def __init__(self, theme: Theme, text: str) -> None:
        super().__init__()
        self._theme, self.points_right = theme, True
        self.setText(text)
        self.setFixedWidth(TAB_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, text, tip = self._theme.colors, self.text(), 2.5 if self.points_right else -2.5
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_lit = self.underMouse() or self.hasFocus()
            painter.fillRect(self.rect(), QColor(colors.rule if is_lit else colors.panel))
            painter.setPen(pen(colors.ink, 1.6))
            painter.drawPolyline(
                [QPointF(TAB_WIDTH / 2 + x, y) for x, y in ((-tip, 14), (tip, 19), (-tip, 24))]
            )
            painter.setFont(self._theme.font(bold=True))
            if text.isascii():
                painter.rotate(90)
                place = QRectF(CAPTION_TOP, -TAB_WIDTH, self.height(), TAB_WIDTH)
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
            else:  # Chinese characters stay upright
                place = QRectF(0, CAPTION_TOP, TAB_WIDTH, self.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignHCenter, "\n".join(text))


class SideTab(Panel):
    def __init__(self, session: Session, side: Side, about: About) -> None:
        super().__init__(session, across=True, spacing=0)
        self._side, self._about, self._folding = side, about, session.layout.folding
        self._button = named(UprightButton(self.theme, about.text), about.name, about.text, about.tip)
        self._button.clicked.connect(self._toggle)
        parts = [self._button, rule(upright=True)]
        self.add(*(parts if side == "controls" else reversed(parts)))

    def applies(self, snapshot: Snapshot) -> bool:
        return self._folding.is_tight and self._about.applies(snapshot)

    def key(self, snapshot: Snapshot) -> bool:
        return self._side in self._folding.open_sides

    def refresh(self, snapshot: Snapshot) -> None:
        self._button.points_right = self.key(snapshot) == (self._side == "results")
        self._button.update()

    def _toggle(self) -> None:
        self._folding.toggle(self._side)
        self.session.refresh()


class StepSides(Panel):
    """Brings back the side that a lesson's step needs. It must be built before the sides."""

    def key(self, snapshot: Snapshot) -> object:
        return lessons.step_at(snapshot.state.lesson), self.session.layout.folding.is_tight

    def refresh(self, snapshot: Snapshot) -> None:
        step, folding = lessons.step_at(snapshot.state.lesson), self.session.layout.folding
        if step is not None and step.controls:
            folding.suggest("controls")
        elif step is not None and set(step.readouts) - {"separation", *WHOLE_PAGE}:  # those are in view
            folding.suggest("results")
        else:
            folding.suggest(None)
