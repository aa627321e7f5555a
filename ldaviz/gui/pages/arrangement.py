"""A picture with its companions: below it if the cloud is flat, and beside it if the cloud is round."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ldaviz import lessons
from ldaviz.gui.plots.board import Board
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.plots.histogram import Histogram
from ldaviz.gui.plots.plane_picture import PlanePicture
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.basic import Scrolled
from ldaviz.gui.widgets.tables import Table

ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
GAP = 16
COLUMN, TABLE_COLUMN, WIDEST_READOUT = 240, 270, 340  # the width that a readout needs, and can use
LEAST_PLOT, LEAST_CONTROL = QSize(200, 120), 200
SQUEEZED_PLOT = 100  # the height below which a column of plots scrolls
LEAST_ROW = 210  # the height of a row of plots with their titles, legends and axes
MOST_FOR_COMPANIONS = 0.33  # of the width or the height, unless they need more
MOST_FOR_BELLS = 0.42  # of the width
MOST_LINES_BELOW = 2  # of a formula
LEAST_OF_SLIDE = 0.51
PLOT_ASPECT = 1.3  # of what is not one cloud in a plane
INERTIA = 1.1  # the picture must grow by this factor for the companions to change sides


@dataclass(frozen=True)
class Plan:
    is_below: bool
    thickness: int  # of the companions' row or column
    controls_across: bool = False


@guarded
class Arrangement(QWidget):
    """It looks at the cloud's shape when the data, the plane or the step change, but not under the hand."""

    def __init__(self, session: Session, subject: QWidget, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.plan: Plan | None = None
        self.subject = subject
        self._session, self._px = session, session.theme.px
        self._companions = Panel(session, spacing=GAP)
        self._controls = Panel(session)
        self._companions.add(self._controls)
        self._jumps = session.jumps
        self._plots: Sequence[QWidget] = ()
        self._readouts: Sequence[QWidget] = ()
        self._inputs: Sequence[QWidget] = ()
        self._area = Scrolled(self._companions)
        self._aspect = PLOT_ASPECT
        self._seen: tuple[object, ...] | None = None
        for widget in (subject, self._area):
            widget.setParent(self)
        self._companions.installEventFilter(self)
        session.refreshed.connect(self._look)

    def accompany(self, views: Sequence[tuple[QWidget, int]], controls: Sequence[QWidget] = ()) -> None:
        """`views` are plots with their shares of the room, and readouts with a share of 0."""
        panel = self._companions
        panel.clear()
        self._plots, self._inputs = [view for view, share in views if share], controls
        self._readouts = [view for view, share in views if not share]
        self._controls = Panel(self._session, spacing=10)
        self._controls.add(*controls)
        self._area.setHidden(not views and not controls)
        panel.box.addStretch(1)
        for view, share in [*views, (self._controls, 0)]:
            if not share:
                view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
            panel.add(view, stretch=100 * share)
        panel.box.addStretch(1)
        self._controls.setHidden(not controls)
        self.plan = self._seen = None

    def _look(self) -> None:
        session = self._session
        state = session.settled.state
        seen = (session.settled.plain, state.page, state.lesson and state.lesson.step, self._has_bells)
        is_busy = session.in_gesture or (session.gliding and self._seen is not None)
        if seen == self._seen or is_busy or (self.plan is not None and state.tool != "turn"):
            return
        if self._seen and self._seen[1:] == seen[1:] and state.lesson and state.lesson.played:
            return  # an experiment changes the picture, and leaves it in its place
        if self._jumps != session.jumps:  # other data, or another step, owe nothing to the last plan
            self._jumps, self.plan = session.jumps, None
        self._seen, scatter = seen, self.subject.findChild(PlanePicture, "scatter")
        if scatter is not None and scatter.isVisibleTo(self):
            width, height = np.ptp(scatter.view.goal, axis=0)
            self._aspect = float(width / height)
        else:
            plots = sum(plot.isVisibleTo(self) for plot in self.subject.findChildren(Plot))
            self._aspect = PLOT_ASPECT * max(plots, 1)
        self._arrange()

    def _width_of(self, readout: QWidget) -> int:
        tables = [table.natural_width for table in readout.findChildren(Table) if table.isVisibleTo(self)]
        return min(max([self._px(COLUMN), *tables]), self._px(WIDEST_READOUT))

    @property
    def _has_bells(self) -> bool:
        """They matter as much as the cloud and need height, so they stand beside it whatever its shape."""
        state = self._session.settled.state
        return (state.bells or state.posterior) and any(isinstance(each, Histogram) for each in self._plots)

    @property
    def _has_derivation(self) -> bool:
        """Its lines would be tiny in a row below."""
        step = lessons.step_at(self._session.settled.state.lesson)
        return self._session.presenting and step is not None and len(step.formula) > MOST_LINES_BELOW

    def _height_of(self, widget: QWidget) -> int:
        wrapped = widget.heightForWidth(self._px(COLUMN))
        return max(wrapped if wrapped > 0 else widget.sizeHint().height(), widget.minimumHeight())

    def _plans(self) -> list[Plan]:
        """Those in which the companions need no scrolling, unless they would crush the picture."""
        px, width, height, gap = self._px, self.width(), self.height(), self._px(GAP)
        plots, readouts, inputs = (
            [each for each in group if each.isVisibleTo(self)]
            for group in (self._plots, self._readouts, self._inputs)
        )
        heights = [self._height_of(each) for each in readouts] + [px(LEAST_PLOT.height())] * len(plots)
        controls = [self._height_of(each) for each in inputs]
        stacked = sum(controls) + px(10) * (len(controls) - 1)
        row = (
            sum(self._width_of(each) + gap for each in readouts)
            + len(plots) * (px(LEAST_PLOT.width()) + gap)
            - gap
        )
        # What the companions could use beyond their needs leaves a slide's picture half of the screen.
        kept = (
            LEAST_OF_SLIDE * self.window().width() * self.window().height() if self._session.presenting else 0
        )
        most = MOST_FOR_BELLS if self._has_bells else MOST_FOR_COMPANIONS
        widest = min(most * width, width - kept / max(height, 1)) - gap
        tallest = min(MOST_FOR_COMPANIONS * height, height - kept / max(width, 1)) - gap
        plans = []
        for across, tall, columns in (
            (True, max(controls, default=0), len(controls)),
            (False, stacked, bool(controls)),
        ):
            # Plots can be squeezed; a column beside so narrow a picture would leave it nothing.
            squeezes = not (readouts or inputs) and width < 2 * px(COLUMN)
            if squeezes or row + columns * (px(LEAST_CONTROL) + gap) <= width:
                spare = min(height - width / self._aspect, tallest) if plots else 0
                least = min(0.26 * height, tallest) if plots else 0
                plans.append(Plan(True, round(max(*heights, tall, spare, least, 0)), across))
        if not plans or sum(heights) + gap * len(heights) + max(stacked, -gap) <= height:
            wanted = max(map(self._width_of, readouts), default=0)
            if (self._has_bells or self._has_derivation) and widest >= px(COLUMN):
                return [Plan(False, round(widest))]
            has_board = any(isinstance(each, Board) for each in plots)  # its numbers must be read
            spare = widest if has_board else min(width - height * self._aspect, widest)
            plans.append(
                Plan(False, round(max(px(COLUMN), spare, min(wanted, max(widest, px(TABLE_COLUMN))))))
            )
        elif not (readouts or inputs) and height - plans[0].thickness - gap < px(LEAST_ROW):
            plans.append(Plan(False, px(COLUMN)))
        return plans

    def _subject_place(self, plan: Plan) -> QRect:
        taken = 0 if self._area.isHidden() else plan.thickness + self._px(GAP)
        return (
            self.rect().adjusted(0, 0, 0, -taken) if plan.is_below else self.rect().adjusted(0, 0, -taken, 0)
        )

    @property
    def _margins(self) -> tuple[float, float]:
        """The width and the height that the subject spends on bars, legend and axes."""
        scatter = self.subject.findChild(PlanePicture, "scatter")
        if scatter is None or not scatter.isVisible():
            return 0, 0
        area, above = scatter.scale.area, scatter.mapTo(self.subject, QPoint()).y()
        return scatter.width() - area.width(), above + scatter.height() - area.height()

    def _merit(self, plan: Plan) -> tuple[float, int]:
        """How tall the cloud would be drawn, and then how much room it would have."""
        width, height = self._subject_place(plan).size().toTuple()
        # At first the explorer prefers them below, where a histogram is at its widest.
        usual = None if self._session.presenting else True
        stays = plan.is_below == (usual if self.plan is None else self.plan.is_below)
        across, down = self._margins
        drawn = min(height - down, (width - across) / self._aspect)
        return drawn * (INERTIA if stays else 1), width * height

    def _arrange(self) -> None:
        if not self.isVisible():
            return
        plan = self.plan = max(self._plans(), key=self._merit)
        self._companions.box.setDirection(ACROSS if plan.is_below else DOWN)
        self._controls.box.setDirection(ACROSS if plan.controls_across else DOWN)
        px, width, height = self._px, self.width(), self.height()
        for widget in self._readouts:
            widget.setFixedWidth(
                self._width_of(widget)
                if plan.is_below
                else min(plan.thickness, max(px(TABLE_COLUMN), self._width_of(widget)))
            )
            self._companions.box.setAlignment(widget, Qt.AlignmentFlag.AlignCenter)
        for widget in self._inputs:  # in a row, a slider has no width of its own
            widget.setMinimumWidth(px(LEAST_CONTROL) if plan.is_below else 0)
        for widget in self._plots:
            tallness = 1.3 if self._has_bells or isinstance(widget, Board) else 0.85
            widget.setMinimumHeight(px(LEAST_PLOT.height() if plan.is_below else SQUEEZED_PLOT))
            widget.setMaximumHeight(plan.thickness if plan.is_below else round(tallness * plan.thickness))
        self.subject.setGeometry(self._subject_place(plan))
        if plan.is_below:
            self._area.setGeometry(0, height - plan.thickness, width, plan.thickness)
        else:
            self._area.setGeometry(width - plan.thickness, 0, plan.thickness, height)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 160)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.plan = None
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A table or a paragraph knows its height only once it is filled."""
        if event.type() == QEvent.Type.LayoutRequest and not self._session.in_gesture:
            self._arrange()
        return False
