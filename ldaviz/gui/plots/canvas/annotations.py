"""What is drawn over the cloud: ellipses, means and arrows."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.appearance.theme import Theme, faded
from ldaviz.gui.plots.canvas.cloud import MAX_MARKERS, marker_path
from ldaviz.gui.plots.canvas.ink import NO_BRUSH, Labels, Scale, draw_curve, draw_dot, pen
from ldaviz.model.derive.bells import ellipse_axes, total_ellipse
from ldaviz.model.derive.projection import Projection

MAX_FEATURE_ARROWS = 6
_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])


def draw_ellipses(
    painter: QPainter,
    theme: Theme,
    scale: Scale,
    projection: Projection,
    ids: list[int],
    linear_map: Floats,
    pooled: float,
) -> None:
    painter.setBrush(NO_BRUSH)
    axes = ellipse_axes(projection, pooled)
    many, is_density = len(ids) > 10, projection.counts.sum() > MAX_MARKERS
    for c in np.flatnonzero(projection.counts > 2):
        # Over a density image a class's own color would be lost.
        color = QColor(theme.colors.paper) if is_density else theme.class_color(ids[c])
        outline = scale.pixels(linear_map @ (axes[c] @ _CIRCLE + projection.means[c, :, None]))
        draw_curve(painter, outline, faded(color, 0.6 if many else 1), theme.scale * (1 if many else 1.5))


def draw_total_ellipse(
    painter: QPainter, theme: Theme, scale: Scale, projection: Projection, linear_map: Floats
) -> None:
    outline = scale.pixels(linear_map @ total_ellipse(projection) @ _CIRCLE)
    draw_curve(painter, outline, theme.colors.pca, 1.5 * theme.scale)


def draw_means(
    painter: QPainter, theme: Theme, scale: Scale, projection: Projection, ids: list[int], linear_map: Floats
) -> None:
    size = theme.px(14 if len(ids) <= 10 else 9)
    for c in np.flatnonzero(projection.counts):
        draw_center(painter, theme, ids[c], scale.point(*linear_map @ projection.means[c]), size)


def draw_center(painter: QPainter, theme: Theme, class_id: int, at: QPointF, size: float) -> None:
    path = marker_path(class_id, at, size)
    painter.strokePath(path, pen(theme.colors.paper, 4.5 * theme.scale))
    painter.setPen(pen(theme.colors.ink, 1.4 * theme.scale))
    painter.setBrush(theme.class_color(class_id))
    painter.drawPath(path)


def mean_boxes(theme: Theme, scale: Scale, projection: Projection, linear_map: Floats) -> list[QRectF]:
    """What no label should cover. Of very many means, some must be."""
    half, means = theme.px(9), projection.means[projection.counts > 0][:12]
    return [
        QRectF(x - half, y - half, 2 * half, 2 * half)
        for x, y in scale.pixels(linear_map @ means.T).T.tolist()
    ]


def room_from(center: QPointF, along: Floats, area: QRectF) -> float:
    """How far one can go from `center` along a unit vector (y up) before leaving the area."""
    x, y = float(along[0]), -float(along[1])
    to_side = ((area.right() if x > 0 else area.left()) - center.x()) / x if x else math.inf
    to_end = ((area.bottom() if y > 0 else area.top()) - center.y()) / y if y else math.inf
    return min(to_side, to_end)


def step(start: QPointF, along: Floats, length: float) -> QPointF:
    return start + QPointF(along[0] * length, -along[1] * length)


def strongest_features(projection: Projection, pinned: int | None) -> list[int]:
    lengths = np.linalg.norm(projection.feature_arrows, axis=1)
    chosen = [j for j in np.argsort(-lengths, kind="stable")[:MAX_FEATURE_ARROWS].tolist() if j != pinned]
    return chosen if pinned is None or pinned >= len(lengths) else [pinned, *chosen]


def draw_feature_arrows(
    painter: QPainter,
    labels: Labels,
    center: QPointF,
    radius: float,
    projection: Projection,
    features: list[int],
    grips: bool,
) -> None:
    theme, colors = labels.theme, labels.theme.colors
    draw_dot(painter, center, radius, None, pen(colors.track, 1, dashed=True))
    tips = [step(center, projection.feature_arrows[j], radius) for j in features]
    for tip in tips:
        # A knob on a dashed stalk, since an arrow would pass for a biplot's.
        painter.setPen(pen(colors.muted, theme.scale, dashed=True))
        painter.drawLine(center, tip)
        knob = theme.px(6 if grips else 3)
        draw_dot(painter, tip, knob, faded(colors.paper, 0.6), pen(colors.ink, 1.4 * theme.scale))
        labels.taken.append(QRectF(tip.x() - 4, tip.y() - 4, 8, 8))
    for j, tip in zip(features, tips, strict=True):
        x, y = projection.feature_arrows[j]
        labels.place(
            projection.analysis.features[j], tip, math.atan2(y, x), colors.ink, theme.px(7), 12, False
        )
