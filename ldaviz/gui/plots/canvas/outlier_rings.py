"""Rings around the rows that lie far outside their own class."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.gui.plots.canvas.ink import Labels, draw_dot, pen
from ldaviz.gui.runtime.view import View, is_small
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr

MOST_RINGED, MOST_NAMED = 200, 3
RADIUS = 8


def outlying_rows(view: View, snapshot: Snapshot) -> Ints:
    """The worst first; none until they are known. Built-in data have them only beside logistic regression."""
    is_own = snapshot.dataset.key is None
    known = (is_own or snapshot.state.logistic) and view.ready(
        snapshot.analysis, Analysis.outliers, not is_own and is_small(snapshot)
    )
    return np.array([each.row for each in snapshot.analysis.outliers[:MOST_RINGED]] if known else [], np.intp)


def ring_outliers(painter: QPainter, labels: Labels, pixels: Floats, names: Sequence[object]) -> None:
    theme, color = labels.theme, labels.theme.colors.alert
    for place, name in enumerate(names):
        at = QPointF(*pixels[:, place])
        draw_dot(painter, at, theme.px(RADIUS), None, pen(color, 1.5 * theme.scale))
        if place < MOST_NAMED and labels.area.contains(at):
            labels.place(tr("Outlier: {row}", row=name), at, 0.8, color, theme.px(RADIUS + 2), 11, False)
