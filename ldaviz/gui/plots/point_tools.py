"""The gestures that edit points: moving, reshaping, painting and erasing."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.plots.canvas.ink import distance
from ldaviz.gui.plots.canvas.plot import Drag
from ldaviz.gui.plots.plane_plot import PlanePlot
from ldaviz.model.changes import drawing
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import State

BRUSH = 24  # the radius of painting and erasing, in pixels
PAINT_SPACING = 7


def ellipse_grips(snapshot: Snapshot) -> list[tuple[int, Floats]]:
    """The ends of each class's long and short axis."""
    projection = snapshot.projection
    return [
        (c, projection.means[c] + sign * axis)
        for c in (np.flatnonzero(projection.counts > 2).tolist() if snapshot.state.ellipses else [])
        for axis in projection.ellipses[c].T
        for sign in (1, -1)
    ]


def grab(plot: PlanePlot, position: QPointF) -> Drag | None:
    snapshot = plot.snapshot
    if plot.session.lagging or drawing.why_not_editable(snapshot):
        return None
    tool = snapshot.state.tool
    if tool == "move":
        return _grab_shape(plot, position)
    if tool not in ("paint", "erase"):
        return None
    stroke = _painter(plot) if tool == "paint" else lambda at: _erase(plot, at)
    stroke(position)
    return Drag(stroke)


def _apply(plot: PlanePlot, edit: Callable[[Snapshot], State]) -> None:
    if not drawing.why_not_editable(plot.session.settled):
        plot.session.edit(edit, "edit")


def _grab_shape(plot: PlanePlot, start: QPointF) -> Drag | None:
    """Each frame edits the data as it was at the press, so that errors never pile up."""
    held, scale, reach = plot.snapshot, plot.scale, plot.theme.px(11)
    projection = held.projection

    def mover(rows: Ints) -> Drag:
        def move(position: QPointF) -> None:
            before, after = drawing.to_file_units(held, np.array([scale.data(start), scale.data(position)]))
            _apply(plot, lambda _: drawing.moved(held, rows, after - before))

        return Drag(move)

    for c in np.flatnonzero(projection.counts).tolist():
        if distance(start, scale.point(*projection.means[c])) <= reach:
            return mover(np.flatnonzero(held.dataset.y == c))
    away, index = min(
        ((distance(start, scale.point(*grip)), i) for i, (_, grip) in enumerate(ellipse_grips(held))),
        default=(np.inf, 0),
    )
    if away <= reach:
        label, grip = ellipse_grips(held)[index]
        return Drag(lambda to: _apply(plot, lambda _: drawing.reshaped(held, label, grip, scale.data(to))))
    found = plot.point_near(start)
    return mover(np.array([found.index])) if found and found.rows is held.dataset.rows else None


def _painter(plot: PlanePlot) -> Callable[[QPointF], None]:
    # Where the brush lands is fixed at the press; the picture itself may shift as points are added.
    held, scale = plot.snapshot, plot.scale
    random = np.random.default_rng(held.analysis.n_samples)
    last: QPointF | None = None

    def stroke(position: QPointF) -> None:
        nonlocal last
        start = position if last is None else last
        count = 1 if last is None else min(int(distance(last, position) / PAINT_SPACING), 200)
        if count:
            centers = np.linspace(scale.data(position), scale.data(start), count, endpoint=False)
            spread = 0 if last is None else plot.theme.px(BRUSH) / 2 / scale.affine[0, 0]
            points = drawing.to_file_units(held, centers + spread * random.standard_normal((count, 2)))
            _apply(
                plot,
                lambda now: drawing.painted(now, min(now.state.paint_class, len(now.class_ids) - 1), points),
            )
            last = position

    return stroke


def _erase(plot: PlanePlot, position: QPointF) -> None:
    projection = plot.projection
    x, y = plot.scale.pixels(plot.linear_map @ projection.points)
    rows = projection.order.rows_where(np.hypot(x - position.x(), y - position.y()) <= plot.theme.px(BRUSH))
    if not plot.session.lagging:
        _apply(plot, lambda now: drawing.erased(now, rows))
