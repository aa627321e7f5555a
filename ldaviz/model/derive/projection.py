"""The data as seen in one plane: all that a drag leaves unchanged."""

from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.classifiers import Gaussian
from ldaviz.core.fit.criterion import Criterion
from ldaviz.core.fit.scatter import fisher
from ldaviz.core.geometry import planes, raster
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.model.derive.point_cloud import Cloud

MAX_ASPECT = 12  # of the box around the points, so that a cloud on one line still has room


@dataclass(frozen=True)
class Arrow:
    """A direction of the full space, as the plane shows it."""

    vector: Floats  # unit, in the plane's coordinates
    cosine: float  # 1 when it lies in the plane


class Projection(Cloud):
    """The cloud in a plane."""

    is_held_out = False

    def mapped(self, matrix: Floats) -> "Projection":
        """The same plane under a symmetric 2 × 2 deformation."""
        axes = replace(self.axes, basis=self.axes.basis @ matrix)
        return Projection(self.analysis, axes, self.order, [(matrix, self)])

    def whitened(self, amount: float) -> tuple["Projection", Floats]:
        """Deform by Sw^(−amount/2), scaled to stay in the same box. Returns the projection and the matrix."""
        if amount == 0 or self.is_line or not self.within.any():
            return self, np.eye(2)
        matrix = planes.power(self.within / np.trace(self.within), -amount / 2, floor=1e-6)
        projection = self.mapped(matrix)
        overflow = np.divide(projection.bounds, self.box, out=np.zeros((2, 2)), where=self.box != 0).max()
        matrix = matrix / (overflow or 1.0)
        return self.mapped(matrix), matrix

    @lazy
    def bounds(self) -> Floats:
        """The lowest and the highest coordinates, as rows."""
        points = self.framed_points
        return np.array([points.min(axis=1, initial=0), points.max(axis=1, initial=0)], float)

    def count_outside(self, low: Floats, high: Floats, moving: bool = False) -> int:
        trusts_bounds = moving or self.thinning is None
        if trusts_bounds and np.all(low <= self.bounds[0]) and np.all(self.bounds[1] <= high):
            return 0
        points, _, weights = self.drawn(moving)
        outside = ~raster.inside(points, low, high)
        return int(np.count_nonzero(outside) if weights is None else round(float(weights[outside].sum())))

    @lazy
    def box(self) -> Floats:
        return box_around(self.bounds.T)

    @lazy
    def radius(self) -> float:
        return (
            float(np.abs(self.bounds[:, 0]).max()) if self.is_line else raster.radius(self.framed_points)
        ) or 1.0

    @lazy
    def exact_radius(self) -> float:
        """`radius`, which may be that of the sample, made to hold every point."""
        is_exact = self.framed_points is self.points
        return self.radius if is_exact else max(self.radius, raster.radius(self.points))

    @lazy
    def ellipses(self) -> Floats:
        """(C, 2, 2): each class's two half-axes as columns, two standard deviations long."""
        return planes.half_axes(self.class_scatters / np.maximum(self.counts - 1, 1)[:, None, None])

    @lazy
    def lda_arrow(self) -> Arrow | None:
        lda = self.analysis.lda
        return self._arrow(lda.directions) if lda is not None and self.analysis.has_separation else None

    @lazy
    def pca_arrow(self) -> Arrow | None:
        return self._arrow(self.analysis.pca.leading(1)) if self.analysis.n_samples > 1 else None

    def _arrow(self, directions: Floats) -> Arrow | None:
        return Arrow(*planes.seen_in(self.axes.basis, directions[0])) if len(directions) else None

    @lazy
    def feature_arrows(self) -> Floats:
        """(d, 2): how far each standardized feature lies in the plane; 1 is all the way."""
        return planes.orthonormal(self.axes.basis * self.feature_spreads)[0]

    @lazy
    def feature_spreads(self) -> Floats:
        deviations = self.analysis.stats.deviations
        return np.where(deviations > 0, deviations, 1.0)[:, None]

    def j(self, directions: Floats) -> Floats:
        """Fisher's criterion of the (m, 2) directions."""
        between, within = (
            np.einsum("ij,jk,ik->i", directions, s, directions) for s in (self.between, self.within)
        )
        return np.asarray(fisher(np.maximum(between, 0), np.maximum(within, 0)))

    @lazy
    def extreme_angles(self) -> tuple[float, float]:
        """The angles of the worst and of the best direction in the plane."""
        worst, best = planes.extreme_directions(self.between, self.within)
        return planes.angle_of(worst), planes.angle_of(best)

    def criterion(self, unit: Floats) -> Criterion:
        """The results of a direction of the plane."""
        return self.analysis.criterion(self.axes.basis @ unit)

    def neighbor_accuracy(self, unit: Floats) -> float | None:
        vector = self.axes.basis @ unit
        return self.analysis.neighbor_accuracy(vector[:, None] / (np.linalg.norm(vector) or 1.0))

    @lazy
    def lda_j(self) -> float:
        lda = self.analysis.lda
        return self.analysis.criterion(lda.leading(1)[0]).j if lda else 0.0

    @lazy
    def best_j(self) -> float:
        """LD1's J. Regularization trades some away, so a direction in the plane may have more."""
        analysis = self.analysis
        if analysis.lda is None or not analysis.has_separation:
            return 0.0
        in_plane = self.j(planes.unit(self.extreme_angles[1])[None])[0]
        return max(self.lda_j, float(in_plane))

    @lazy
    def centers_angle(self) -> float | None:
        """The line that fits the class centers best; None where they coincide."""
        if np.trace(self.between) <= 1e-20 * np.trace(self.within):
            return None
        return planes.angle_of(np.linalg.eigh(self.between)[1][:, 1])

    @lazy
    def curve(self) -> tuple[Floats, Floats]:
        """J against the angle, from 0° to 180°, with extra samples where a peak is narrow."""
        even = np.linspace(0, np.pi, 181)
        crowded = planes.power(self.within, -0.5) @ [np.cos(even), np.sin(even)]
        angles = np.sort(
            np.concatenate(
                [even, np.arctan2(crowded[1], crowded[0]) % np.pi, np.radians(self.extreme_angles) % np.pi]
            )
        )
        return np.degrees(angles), self.j(np.column_stack([np.cos(angles), np.sin(angles)]))

    @lazy
    def curve_top(self) -> float:
        values = self.curve[1]
        return float(values[np.isfinite(values)].max(initial=0)) or 1.0

    def classifier(self, basis: Floats) -> Gaussian | None:
        """The chosen classifier, fitted to just these (2, k) directions of the plane."""
        if self.analysis.lda is None:
            return None
        scatters = basis.T @ self.class_scatters @ basis
        return Gaussian.from_moments(
            self.means @ basis, scatters, self.counts, self.analysis.priors, self.analysis.curved
        )


def box_around(points: Floats) -> Floats:
    """The lowest and the highest coordinates, as rows, of a view that shows these (2, m) points."""
    low, high = points.min(axis=1), points.max(axis=1)
    half = np.maximum((high - low) / 2, (high - low).max() / 2 / MAX_ASPECT or 5.0)
    return np.array([(low + high) / 2 - half, (low + high) / 2 + half])
