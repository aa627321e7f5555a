"""J of your direction, and how it compares with PCA's and LDA's."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ldaviz import lessons
from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.runtime.guard import guarded
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import PENDING, Panel, is_small
from ldaviz.gui.widgets.basic import RIGHT, Tone, live, paragraph
from ldaviz.gui.widgets.number_grid import Grid
from ldaviz.model.derive.direction import Direction
from ldaviz.model.derive.held_out_projection import HeldOutProjection
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr
from ldaviz.text.numbers import MISSING, degrees, number, percent, significant, three_digits

HIDDEN = "?"
QUICK_NEIGHBOR_CELLS = 12_000


@guarded
class Bar(QWidget):
    def __init__(self, theme: Theme, color: str, height: int) -> None:
        super().__init__()
        self._theme, self._color, self.share = theme, color, 0.0
        self.setFixedHeight(theme.px(height))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_share(self, share: float) -> None:
        if share != self.share:
            self.share = share
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._theme.colors.track))
            painter.fillRect(QRectF(0, 0, self.width() * self.share, self.height()), QColor(self._color))


def j_tip() -> str:
    return tr(
        "Fisher’s criterion: the scatter between the class means, divided by the scatter within the classes."
    )


def _leads_with_two_class(snapshot: Snapshot) -> bool:
    """A lesson that draws the two-class J large must not have another beside it."""
    place = snapshot.state.lesson
    if place is None or lessons.step_at(place) is None or snapshot.direction.criterion.textbook is None:
        return False
    return any(step.number == "j_two_class" for step in lessons.lesson_at(place).steps)


def j_in_words(snapshot: Snapshot) -> str:
    found = snapshot.direction.criterion
    j = found.textbook if _leads_with_two_class(snapshot) else found.j
    return f"J = {MISSING if snapshot.analysis.lda is None else number(j)}"


def _share_in_words(share: float, projection: Projection) -> str:
    text = percent(math.floor(share * 100 + 1e-6) / 100, 0)
    if projection.best_j > 1.001 * projection.lda_j:  # regularized or held out, LD1 need not be the best
        return tr("{share} of the best in this plane", share=text)
    return tr("{share} of the best", share=text)


class Separation(Panel):
    follows_every_frame = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, "separation", spacing=3)
        theme = self.theme
        self._j = live(theme, "fisher_j", "giant", "ink", j_tip())
        self._j.setIndent(2)  # the hook of J reaches left of its box
        if session.presenting:  # the one large number
            self._j.setStyleSheet(f"font-size: {theme.px(40)}px")
            self._j.setFixedHeight(theme.px(54))
        self._j.setAccessibleName(tr("Fisher’s J of your direction"))
        self._parts = live(theme, "fisher_parts", "small", "muted", j_tip())
        tip = tr(
            "For two classes, textbooks divide the squared gap between the means by the sum of the "
            "two variances."
        )
        self._textbook = live(theme, "textbook_j", "small", "muted", tip)
        self._bar = Bar(theme, theme.colors.ink, 8)
        self._share = live(
            theme, "share_of_best", "small", "muted", tr("Your J as a share of the largest that LDA finds.")
        )
        self._share.setAlignment(RIGHT)
        self._closeness = paragraph("", "strong", "lda", "closeness")
        if session.presenting:  # a slide's column is narrower than the side panel
            for line in (self._j, self._parts, self._textbook, self._share):
                line.setFixedWidth(theme.px(240))
        self.add(self._j, self._parts, self._textbook)
        self.box.addSpacing(theme.px(3))
        self.add(self._bar, self._share, self._closeness)
        self.box.setAlignment(self._share, RIGHT)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction, snapshot.state.answer, snapshot.state.lesson

    def refresh(self, snapshot: Snapshot) -> None:
        for row, widget in (
            ("j", self._j),
            ("parts", self._parts),
            ("share", self._bar),
            ("share", self._share),
        ):
            widget.setHidden(not self.has_row("separation", row))
        with three_digits(self.session.presenting):
            self._write(snapshot)

    def _write(self, snapshot: Snapshot) -> None:
        direction, answer = snapshot.direction, snapshot.state.answer
        found = direction.criterion
        self._j.setText(j_in_words(snapshot))
        self._parts.setText(
            tr(
                "between {between} ÷ within {within}",
                between=significant(found.between),
                within=significant(found.within),
            )
        )
        self._textbook.setHidden(found.textbook is None or not self.has_row("separation", "two_class"))
        self._textbook.setText(
            tr("That ratio, as used below: {j}", j=number(found.j))
            if _leads_with_two_class(snapshot)
            else tr("Two-class form: {j}", j=number(found.textbook))
        )
        share = direction.share_of_best
        self._bar.set_share(0.0 if share is None or answer == "hidden" else share)
        if answer == "hidden":
            self._share.setText(tr("How high can it go?"))
        else:
            self._share.setText("" if share is None else _share_in_words(share, direction.projection))
        off = direction.degrees_from_best
        self._closeness.setHidden(answer != "revealed" or off is None)
        if answer == "revealed":
            self._closeness.setText(tr("You are {angle} from the best direction.", angle=degrees(off)))


class Comparison(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "comparison", spacing=6)
        self._grid = grid = Grid(self.theme, "comparison_table", tr("Your direction against PCA and LDA"))
        grid.title(1, tr("Fisher J"), j_tip())
        grid.title(
            2, tr("Variance"), tr("The share of the data’s total variance that lies along the direction.")
        )
        tip = tr("How often a point’s nearest neighbor along the direction is of its own class.")
        grid.title(3, tr("1-NN accuracy"), tip)
        grid.grid.setColumnStretch(0, 1)
        columns: list[tuple[str, str, Tone, str]] = [
            ("yours", tr("Yours"), "ink", tr("The direction that you drag.")),
            ("pca", "PCA", "pca", tr("PC1: the direction of most variance. It ignores the classes.")),
            ("lda", "LDA", "lda", tr("LD1: the direction that separates the classes best.")),
        ]
        self._cells = {}
        for column, (name, text, tone, tip) in enumerate(columns, 1):
            grid.heading(column, text, tip, tone)
            self._cells[name] = [
                grid.cell(line, column, " 0.0004" if session.presenting else "100.0 %", f"{measure}_{name}")
                for line, measure in enumerate(("j", "variance", "neighbor"), 1)
            ]
        self._neighbors = paragraph(name="neighbor_all")
        self._angle = paragraph("", "body", "ink", "angle_between")
        self.add(grid, self._neighbors, self._angle)
        self._described: object = None

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction, snapshot.state.answer, snapshot.state.lesson

    def _fill(self, name: str, j: str, variance: str, neighbors: str) -> None:
        for cell, text in zip(self._cells[name], (j, variance, neighbors), strict=True):
            cell.setText(text)

    def refresh(self, snapshot: Snapshot) -> None:
        with three_digits(self.session.presenting):
            self._write(snapshot)

    def _write(self, snapshot: Snapshot) -> None:
        analysis, direction, hidden = snapshot.analysis, snapshot.direction, snapshot.state.answer == "hidden"
        found, has_lda = direction.criterion, analysis.lda is not None
        quick = is_small(snapshot) or snapshot.dataset.X.size <= QUICK_NEIGHBOR_CELLS
        own = (
            percent(direction.neighbor_accuracy)
            if self.ready(direction, Direction.neighbor_accuracy, quick)
            else PENDING
        )
        self._fill("yours", number(found.j) if has_lda else MISSING, percent(found.variance_share), own)
        ready = self.ready(analysis, Analysis.nearest_neighbor, is_small(snapshot))
        described = (analysis, hidden, ready, snapshot.state.lesson, snapshot.plain.is_held_out)
        if self._described != described:
            self._described = described
            self._describe(analysis, hidden, ready)
            if isinstance(snapshot.plain, HeldOutProjection):
                self._describe_held_out(snapshot.plain, hidden)

    def _describe_held_out(self, projection: HeldOutProjection, hidden: bool) -> None:
        self._neighbors.setText(tr("J and 1-NN are of the held-out positions."))
        if not hidden:
            ld1 = Direction(projection.on_ld1, 0.0)
            found = ld1.criterion
            self._fill("lda", number(found.j), percent(found.variance_share), percent(ld1.neighbor_accuracy))

    def _describe(self, analysis: Analysis, hidden: bool, ready: bool) -> None:
        for line, row in enumerate(("j", "variance", "neighbors"), 1):
            self._grid.set_shown(self.has_row("comparison", row), row=line)
        self._neighbors.setHidden(not self.has_row("comparison", "all_features"))
        neighbors = analysis.nearest_neighbor if ready else None
        for name, components, accuracy in (
            ("pca", analysis.pca if analysis.n_samples > 1 else None, neighbors.pc1 if neighbors else None),
            ("lda", analysis.lda if analysis.has_separation else None, neighbors.ld1 if neighbors else None),
        ):
            if components is None or (hidden and name == "lda"):
                self._fill(name, *[MISSING if components is None else HIDDEN] * 3)
            else:
                found = analysis.criterion(components.leading(1)[0])
                j = number(found.j) if analysis.lda else MISSING
                self._fill(name, j, percent(found.variance_share), percent(accuracy) if ready else PENDING)
        everything = PENDING if neighbors is None else percent(neighbors.all_features)
        if neighbors is not None and neighbors.estimated:
            everything = tr("about {share} (sampled)", share=everything)
        if analysis.dataset.test:
            self._neighbors.setText(
                tr("1-NN is of the test set; with all features it is {share}.", share=everything)
            )
        else:
            self._neighbors.setText(
                tr("1-NN describes the picture only; with all features it is {share}.", share=everything)
            )
        has_angle = analysis.angle_degrees is not None and len(analysis.features) > 1
        self._angle.setHidden(hidden or not has_angle or not self.has_row("comparison", "angle"))
        self._angle.setText(tr("PCA and LDA are {angle} apart.", angle=degrees(analysis.angle_degrees)))
