"""The main plot: the rows in a plane, and the direction that the user drags through them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats
from ldaviz.gui.plots import point_tools
from ldaviz.gui.plots.canvas import annotations
from ldaviz.gui.plots.canvas.angle_mark import discriminant_pair, draw_angle
from ldaviz.gui.plots.canvas.annotations import room_from, step
from ldaviz.gui.plots.canvas.between_within import draw_between_within
from ldaviz.gui.plots.canvas.ink import Labels, Scale, distance, draw_arrow, draw_dot, pen, translucent
from ldaviz.gui.plots.canvas.line_histogram import draw_line_histogram
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.canvas.shadows import draw_shadows
from ldaviz.gui.plots.canvas.whitening_grid import draw_grid
from ldaviz.gui.plots.plane_plot import PlanePlot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.guard import guarded
from ldaviz.model.changes import motion
from ldaviz.model.derive.baseline import Baseline
from ldaviz.model.derive.projection import Arrow
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_two_classes
from ldaviz.model.state import EDIT_TOOLS
from ldaviz.text.i18n import tr

Key, Cursor = Qt.Key, Qt.CursorShape
ARROW_KEYS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
ARROW_WIDTH = 3
FLAT_COSINE = 0.9995
MIN_COSINE = 0.25  # an arrow that leaves the plane more steeply than this is not drawn


@guarded
class ScatterPlot(PlanePlot):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "scatter")
        self.setAccessibleDescription(tr("Drag the line, or press the arrow keys, to turn your direction."))
        self.pointer: QPointF | None = None  # moved by the mouse or, for the tools, by the arrow keys
        self._fitted_for: object = None
        self._jumps = context.jumps
        self._shown = context.snapshot.plain
        self._document = context.document
        self._arrow_sides: dict[str, Floats] = {}
        self._sides_for: object = None
        self._arrows: list[tuple[Floats, QPointF, str]] = []
        self._grip_lit = False
        self.baseline = Baseline(context.snapshot.direction, 0.0)

    def refresh(self, snapshot: Snapshot) -> None:
        context, state, plain = self.context, snapshot.state, snapshot.plain
        changed, self._shown = plain is not self._shown, plain
        self.show_projection(snapshot, snapshot.projection)
        aside = 0.0 if plain.is_line or not plain.counts.any() else state.aside
        direction = snapshot.direction.sampled if context.moving else snapshot.direction
        self.baseline = Baseline(direction, aside, state.collapse)
        axes = plain.axes
        subject = (
            axes.kind,
            axes.titles,
            state.method.standardize,
            state.hidden_classes,
            len(self.hollow_points()),
        )
        if self._sides_for != (sides_for := (subject, state.answer == "revealed")):
            if changed or state.answer == "revealed":
                self._arrow_sides = {}
            self._sides_for = sides_for
        if changed and self._jumps != context.jumps:
            self._arrow_sides = {}
        # Undoing a stroke must not move the canvas under the brush.
        in_place = state.tool in EDIT_TOOLS and self._document is context.document
        jumped = changed and self._jumps != context.jumps and not in_place
        self._jumps, self._document = context.jumps, context.document
        held = context.in_gesture or self.drag is not None
        if jumped or self._fitted_for is None or (not held and subject != self._fitted_for):
            self.fit(glide=context.gliding)
            self._fitted_for = subject
        elif held and not context.is_interactive:  # an animation's rehearsal makes room for all its frames
            self.fit(grow=True)
        elif held and self._loses_line():
            self.fit(glide=True, grow=True)
        elif held:
            self.view.stop()
        elif not self.zoomed and state.tool not in EDIT_TOOLS:
            self.fit(glide=True)

    def extent(self) -> list[Floats]:
        found, state = super().extent(), self.snapshot.state
        is_marked = (state.shadows or state.aside or state.between_within) and "line" not in self.left_out
        if (state.collapse or is_marked) and self.projection.bounds.any():
            found.append(self.baseline.corners(state.between_within))
        return found

    def _loses_line(self) -> bool:
        """A line that is aside circles the cloud as it turns, and the view must give way to keep it."""
        if not self.baseline.aside or self.zoomed or "line" in self.left_out:
            return False
        corners = self.baseline.corners(self.snapshot.state.between_within).T
        return bool(np.any(corners < self.scale.low) or np.any(corners > self.scale.high))

    @property
    def linear_map(self) -> Floats:
        return self.snapshot.direction.collapsed(self.snapshot.state.collapse)

    def still_key(self) -> object:
        state = self.snapshot.state
        return super().still_key(), state.ld_angle, state.grid, state.whiten

    def draw_ground(self, painter: QPainter, scale: Scale) -> None:
        super().draw_ground(painter, scale)
        snapshot = self.snapshot
        if (snapshot.state.grid or snapshot.state.whiten) and not self.projection.is_line:
            with translucent(painter, 1 if snapshot.state.grid else min(1, 8 * snapshot.state.whiten)):
                draw_grid(painter, self.theme, scale, snapshot.whitener, snapshot.plain.radius)

    def deformation(self) -> str:
        plain = self.snapshot.plain
        if self.projection is plain:
            return ""
        (across, both), (_, up) = plain.within.tolist()
        if abs(across - up) + abs(both) < 1e-6 * across:
            return tr("Already white: on average, the classes are round")
        if self.snapshot.state.whiten < 1:
            return tr("Partly whitened")
        return tr("Whitened: on average, the classes are round")

    def _method_arrows(self) -> dict[str, Arrow]:
        hidden = self.snapshot.state.answer == "hidden" or self.snapshot.state.ld_angle  # which draws LD1
        arrows = {"PCA": self.projection.pca_arrow, "LDA": None if hidden else self.projection.lda_arrow}
        return {
            name: arrow
            for name, arrow in arrows.items()
            if arrow
            and arrow.cosine >= MIN_COSINE
            and not self.projection.is_line
            and name.lower() not in self.left_out
        }

    def footnotes(self, scale: Scale) -> list[str]:
        notes = super().footnotes(scale)
        if any(arrow.cosine < FLAT_COSINE for arrow in self._method_arrows().values()):
            notes.append(tr("A dashed arrow points out of this plane"))
        return notes

    def draw_arrows(self, painter: QPainter, labels: Labels, scale: Scale, grips: bool = False) -> None:
        colors, state = self.theme.colors, self.snapshot.state
        self._arrows = []
        for name, arrow in self._method_arrows().items():
            self._draw_method(
                painter, labels, scale, name, arrow, colors.lda if name == "LDA" else colors.pca
            )
        if state.ld_angle and (pair := discriminant_pair(self.snapshot.analysis, self.projection.axes.basis)):
            reach = 0.42 * min(np.subtract(scale.high, scale.low))
            draw_angle(painter, labels, lambda points: scale.pixels(reach * points), *pair)
        super().draw_arrows(painter, labels, scale, not self.exporting)
        if state.tool == "move" and not self.exporting:
            for _, grip in point_tools.ellipse_grips(self.snapshot):
                draw_dot(painter, scale.point(*grip), self.theme.px(5), colors.paper, pen(colors.ink, 1.4))

    def _draw_method(
        self, painter: QPainter, labels: Labels, scale: Scale, name: str, arrow: Arrow, color: str
    ) -> None:
        # An eigenvector has no sign of its own, so on the same axes the arrow keeps the side that it was on.
        side = self._arrow_sides.get(name, np.zeros(2))
        if abs(arrow.vector @ side) < MIN_COSINE:  # it is new, or has jumped across
            side = planes.unit(motion.RIGHTWARD)
        if name == "LDA" and self.snapshot.state.between_spokes and has_two_classes(self.snapshot):
            side = np.diff(self.projection.means[self.projection.counts > 0], axis=0)[0]  # as m₁ − m₀ does
        along = self._arrow_sides[name] = arrow.vector if arrow.vector @ side >= 0 else -arrow.vector
        center, area = scale.point(0, 0), scale.area
        if area.contains(center):
            handle, grip = self._handle_along(along), self.theme.px(14)
            length = max(distance(center, handle) - 2 * grip, 2 * grip) * (0.9 if name == "LDA" else 1)
            if "line" not in self.left_out:  # the user will turn the line to here
                labels.taken.append(QRectF(handle.x() - grip, handle.y() - grip, 2 * grip, 2 * grip))
            tip = step(center, along, length * arrow.cosine)
            if not (tilted := arrow.cosine < FLAT_COSINE):
                self._arrows.append((along, tip, color))
            draw_arrow(painter, center, tip, color, ARROW_WIDTH * self.theme.scale, dashed=tilted)
            labels.place(name, tip, math.atan2(along[1], along[0]) + 0.8, color, self.theme.px(8))

    def handle(self) -> QPointF:
        """Where the direction's handle is, in pixels."""
        return self._line_end(1, self._handle_along(self.snapshot.direction.unit))

    def _handle_along(self, along: Floats) -> QPointF:
        """Of a line through the mean."""
        scale = self.scale
        center, area, margin = scale.point(0, 0), scale.area, self.theme.px(16)
        beyond = self.projection.radius * scale.affine[0, 0] + margin
        room = room_from(center, along, area.adjusted(margin, margin, -margin, -margin))
        return step(center, along, min(room, beyond) if area.contains(center) else room)

    def _line_end(self, which: int, through_mean: QPointF) -> QPointF:
        """On the way from where it is while the line goes through the mean to where it is once aside."""
        if not (aside := self.baseline.aside):
            return through_mean
        start = float(self.scale.data(through_mean) @ self.snapshot.direction.unit)
        return self.scale.point(
            *self.baseline.places(start + aside * (self.baseline.ends[which] - start))[:, 0]
        )

    def draw_live(self, painter: QPainter) -> None:
        theme, scale, snapshot = self.theme, self.scale, self.snapshot
        state, colors = snapshot.state, theme.colors
        painter.save()
        painter.setClipRect(scale.area)
        if self.projection.counts.any() and "line" not in self.left_out:
            self._draw_line(painter, scale)
        if self.pointer is not None and state.tool != "turn" and not self.exporting:
            radius = theme.px(point_tools.BRUSH if state.tool in ("paint", "erase") else 3)
            draw_dot(painter, self.pointer, radius, None, pen(colors.ink, 1, dashed=radius > 9))
        painter.restore()
        super().draw_live(painter)

    def _draw_line(self, painter: QPainter, scale: Scale) -> None:
        """Your direction, with all that stands on it."""
        theme, state, baseline, ids = self.theme, self.snapshot.state, self.baseline, self.snapshot.class_ids
        unit, center, area = baseline.direction.unit, scale.point(0, 0), scale.area
        if state.shadows:
            shown = ids if state.colorless < 0.5 else [-1] * len(ids)
            draw_shadows(painter, theme, scale, baseline, shown, state.collapse)
        if baseline.aside:
            draw_line_histogram(painter, theme, scale, baseline, ids, state.colorless)
        reach = distance(center, area.center()) + distance(area.center(), area.topLeft())
        painter.setPen(pen(theme.colors.ink, theme.scale * (2.2 - 1.2 * state.collapse)))
        painter.drawLine(
            self._line_end(0, step(center, unit, -reach)), self._line_end(1, step(center, unit, reach))
        )
        for along, tip, color in self._arrows:
            if abs(along @ unit) > 0.999 and not baseline.offset:  # the line must not hide what it has found
                draw_arrow(painter, center, tip, color, ARROW_WIDTH * theme.scale)
        words = []
        if state.between_within and state.colorless < 0.5:
            words = draw_between_within(painter, theme, scale, baseline, ids, state.collapse)
        if not self.projection.is_line:
            self._draw_handle(painter, words)

    def _draw_handle(self, painter: QPainter, words: list[QRectF]) -> None:
        theme, colors, at = self.theme, self.theme.colors, self.handle()
        radius = theme.px(14 if self._grip_lit else 12)
        if not self.exporting:
            draw_dot(painter, at, radius, colors.paper, pen(colors.ink, 2.4 * theme.scale))
            draw_dot(painter, at, radius * 0.45, colors.ink)
        if "label" in self.left_out or self.baseline.aside:  # it would cover what stands on the line
            return
        labels = self.labels.further(QRectF(at.x() - 8, at.y() - 8, 16, 16), *words)
        side = math.radians(self.snapshot.direction.angle - 90)
        labels.place(tr("Your direction"), at, side, colors.ink, theme.px(19)).draw(painter)

    @property
    def _can_turn(self) -> bool:
        return not self.projection.is_line and "line" not in self.left_out

    def _on_handle(self, position: QPointF) -> bool:
        return self._can_turn and distance(position, self.handle()) <= self.theme.px(22)

    def _on_line(self, position: QPointF) -> bool:
        away = position - self.scale.point(*self.baseline.places(0.0)[:, 0])
        x, y = self.snapshot.direction.unit
        near = abs(away.x() * y + away.y() * x) <= self.theme.px(12)
        return near and self._can_turn and self.snapshot.state.tool == "turn"

    def _feature_at(self, position: QPointF) -> int | None:
        if not self.shows_feature_arrows:
            return None
        center, radius = self.arrow_circle(self.scale)
        features = annotations.strongest_features(self.projection, self.snapshot.state.pinned_feature)
        away, feature = min(
            (distance(position, step(center, self.projection.feature_arrows[j], radius)), j) for j in features
        )
        return feature if away <= self.theme.px(12) else None

    def hover(self, position: QPointF | None) -> None:
        tool, self.pointer = self.snapshot.state.tool, position
        on_handle = position is not None and self._on_handle(position)
        lit = on_handle or (position is not None and self._on_line(position))
        on_grip = on_handle or (position is not None and self._feature_at(position) is not None)
        super().hover(None if on_grip or tool in ("paint", "erase") else position)
        idle = Cursor.ArrowCursor if tool in ("turn", "move") else Cursor.CrossCursor
        self.viewport().setCursor(Cursor.OpenHandCursor if lit or on_grip else idle)
        if lit != self._grip_lit or tool != "turn":
            self._grip_lit = lit
            self.redraw()

    def move_to(self, position: QPointF) -> None:
        self.pointer = position
        super().move_to(position)
        if self.snapshot.state.tool != "turn":
            self.redraw()

    def grab_at(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> Drag | None:
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            return super().grab_at(position, modifiers)
        if self._on_handle(position):
            return self._turn(position)
        if (feature := self._feature_at(position)) is not None:
            center, radius = self.arrow_circle(self.scale)
            return Drag(
                lambda to: self._tour(feature, np.array([to.x() - center.x(), center.y() - to.y()]) / radius)
            )
        if self._on_line(position):
            return self._turn(position)
        return point_tools.grab(self, position) or super().grab_at(position, modifiers)

    def _turn(self, start: QPointF) -> Drag:
        scale, direction = self.scale, self.snapshot.direction  # as they were, should the view give way
        held_at = self.baseline.places(scale.data(start) @ direction.unit)[:, 0]
        lead = direction.angle - planes.angle_of(held_at)  # 180° at the far end, which must not flip over

        def move(position: QPointF) -> None:
            if distance(position, scale.point(0, 0)) > 3:
                drawn = planes.angle_of(scale.data(position)) + lead
                self.session.set("turn", angle=self.snapshot.plain_angle(drawn))

        return Drag(move)

    def _tour(self, feature: int, tip: Floats) -> None:
        if not self.session.lagging:
            self.session.edit(lambda snapshot: motion.toured(snapshot, feature, tip), "tour")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        state, key, modifiers = self.snapshot.state, Key(event.key()), event.modifiers()
        move = ARROW_KEYS.get(key)
        if state.tool != "turn" and (move or key == Key.Key_Space):
            self._steer_pointer(move, modifiers)
        elif move and modifiers & Qt.KeyboardModifier.AltModifier and self.shows_feature_arrows:
            feature = annotations.strongest_features(self.projection, state.pinned_feature)[0]
            self._tour(feature, self.projection.feature_arrows[feature] + 0.04 * np.array(move))
            self.session.end_gesture_soon()
        else:
            event.ignore()

    def _steer_pointer(self, move: tuple[int, int] | None, modifiers: Qt.KeyboardModifier) -> None:
        """The tools from the keyboard: the arrows move a pointer, and Space presses and releases."""
        at = self.scale.area.center() if self.pointer is None else self.pointer
        if move:
            self.move_to(
                step(at, np.array(move, float), 30 if modifiers & Qt.KeyboardModifier.ShiftModifier else 6)
            )
        elif self.drag is None:
            self.pointer = at
            self.press(at, Qt.KeyboardModifier.NoModifier)
        else:
            self.release()
