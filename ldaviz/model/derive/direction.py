"""The user's direction in a projection, and what follows from it. This is all that a drag computes."""

import math

import numpy as np

from ldaviz.core.fit.classifiers import Gaussian
from ldaviz.core.geometry import planes, raster
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.model.derive.projection import Projection

MIN_BINS, MAX_BINS = 16, 200


class Direction:
    def __init__(self, projection: Projection, angle: float) -> None:
        self.projection = projection
        self.is_sampled = False
        self.angle = 0.0 if projection.is_line else angle  # as drawn, so after whitening
        self.unit = planes.unit(self.angle)
        vector = projection.axes.basis @ self.unit
        self.vector = vector / (np.linalg.norm(vector) or 1.0)  # unit, in model space
        self.criterion = projection.criterion(self.unit)
        self.means = projection.means @ self.unit

    @lazy
    def sampled(self) -> "Direction":
        """The same direction, with the histogram of the cloud's sample, unless the exact one is at hand."""
        if self.projection.thinning is None or Direction.histogram.is_ready(self):
            return self
        estimate = Direction(self.projection, self.angle)
        estimate.is_sampled = True
        return estimate

    @lazy
    def histogram(self) -> tuple[Floats, Ints]:
        """Bin edges, and counts (C, bins). The bins' width follows the classes' spread, so that a tight
        class keeps its shape and the bars keep their height while the direction turns."""
        projection = self.projection
        n, classes = projection.analysis.n_samples, max(1, projection.analysis.stats.n_present)
        spread = math.sqrt(max(float(self.unit @ projection.within @ self.unit), 0.0) / max(n, 1))
        points, labels, weights = projection.drawn(self.is_sampled)
        reach = 1.001 * (projection.radius if self.is_sampled else projection.exact_radius)
        wanted = max(0.1, 1.7 / max(n / classes, 1) ** (1 / 3)) * spread
        width = min(max(wanted, 2 * reach / MAX_BINS), 2 * reach / MIN_BINS)
        half = math.ceil(reach / width)
        edges = np.arange(-half, half + 1) * width
        starts = np.searchsorted(labels, np.arange(len(projection.counts) + 1))
        return edges, raster.histogram(points, starts, self.unit, edges, weights)

    @lazy
    def span(self) -> tuple[float, float]:
        """Where along the direction the histogram's bars begin and end."""
        edges, counts = self.histogram
        used = np.flatnonzero(counts.any(axis=0))
        return (float(edges[used[0]]), float(edges[used[-1] + 1])) if len(used) else (edges[0], edges[-1])

    def histogram_of(self, rows: Ints) -> Ints:
        """The counts of some rows, in the same bins."""
        edges, order = self.histogram[0], self.projection.order
        places = np.sort(order.place_of(rows))
        starts = np.searchsorted(places, order.starts)
        return raster.histogram(self.projection.points_at(places), starts, self.unit, edges)

    @lazy
    def neighbor_accuracy(self) -> float | None:
        return self.projection.neighbor_accuracy(self.unit)

    @lazy
    def deviations(self) -> Floats:
        """(C,): each class's standard deviation along the line."""
        projection = self.projection
        scatters = np.maximum(projection.class_scatters @ self.unit @ self.unit, 0)
        return np.asarray(np.sqrt(scatters / np.maximum(projection.counts - 1, 1)))

    @lazy
    def classifier(self) -> Gaussian | None:
        """The chosen classifier, fitted to the shadows alone."""
        return self.projection.classifier(self.unit[:, None])

    @lazy
    def cuts(self) -> tuple[Floats, Ints]:
        """Where the classifier on this line changes its mind, and the class before, between and after."""
        if (classifier := self.classifier) is None:
            return np.zeros(0), np.zeros(0, np.intp)
        grid = np.linspace(-self.projection.radius, self.projection.radius, 1025)
        scores = classifier.log_posteriors(grid[:, None])
        winners = scores.argmax(axis=1)
        at = np.flatnonzero(winners[1:] != winners[:-1])
        before, after = (scores[i, winners[at]] - scores[i, winners[at + 1]] for i in (at, at + 1))
        cuts = grid[at] + (grid[1] - grid[0]) * before / (before - after)
        return cuts, np.append(winners[at], winners[-1])

    @property
    def textbook_parts(self) -> tuple[float, float] | None:
        """For two classes, (m₀ − m₁)² and s₀² + s₁²."""
        if not self.criterion.textbook:
            return None
        first, second = self.projection.counts[self.projection.counts > 0]
        gap = float(self.criterion.between * (first + second) / first / second)
        return gap, gap / self.criterion.textbook

    @property
    def share_of_best(self) -> float | None:
        best, j = self.projection.best_j, self.criterion.j
        return None if not best else 1.0 if j >= best * (1 - 1e-9) else j / best

    @property
    def degrees_from_best(self) -> float | None:
        """The angle to LD1, in the full feature space."""
        analysis = self.projection.analysis
        if analysis.lda is None or not analysis.has_separation:
            return None
        return math.degrees(math.acos(min(1.0, abs(float(self.vector @ analysis.lda.directions[0])))))

    def collapsed(self, amount: float) -> Floats:
        """The 2 × 2 map that slides points this share of the way along their drop lines."""
        return (1 - amount) * np.eye(2) + amount * np.outer(self.unit, self.unit)

    def rows_between(self, low: float, high: float) -> Ints:
        along = self.unit.astype(np.float32) @ self.projection.points
        return self.projection.order.rows_where((along >= low) & (along <= high))
