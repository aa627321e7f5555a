"""The Gaussian classifier, with one covariance for all classes (LDA) or one each (QDA)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.fit.symmetric import RANK_TOLERANCE, Scatter
from ldaviz.core.fit.whitening import Spectrum
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import centered, mapped, spans
from ldaviz.core.support.reprs import showing

FARTHEST = 1e100


@dataclass(frozen=True, eq=False)
class Shape:
    """One class's covariance: `variances` along `axes` (k, q), and `rest` in every other direction."""

    axes: Floats
    variances: Floats
    rest: float
    rank: int  # of the class's own scatter

    @staticmethod
    def of(scatter: Scatter, count: int, keep: float = 1.0, add: float = 0.0) -> "Shape":
        """keep × covariance + add × I, in units where the pooled covariance is about I. A class that this
        leaves singular borrows from I, with the weight of one row a dimension."""
        k = scatter.data.shape[1]
        eigen = scatter.eigen()
        rank = int(np.count_nonzero(eigen.values > RANK_TOLERANCE * eigen.largest))
        if rank < k and (add == 0 or rank == 0):
            add = k / (k + max(count - 1, 0))
            keep = 1 - add
        return Shape(eigen.axes(), keep * eigen.values / max(count - 1, 1) + add, add, rank)

    @property
    def log_determinant(self) -> float:
        k, q = self.axes.shape
        return float(np.log(self.variances).sum() + ((k - q) * np.log(self.rest) if q < k else 0.0))

    def distances(self, columns: Floats) -> Floats:
        """Squared Mahalanobis lengths of the columns (k, m)."""
        along = (self.axes.T @ columns) ** 2
        distances: Floats = (1 / self.variances) @ along
        if len(along) < len(columns):
            distances += (np.einsum("ij,ij->j", columns, columns) - along.sum(axis=0)) / self.rest
        return distances


@dataclass(frozen=True, eq=False)
class Gaussian:
    """Rows are centered and sent through `transform`; there the classes lie at `means`, each with its
    shape or, without `shapes`, all with covariance I."""

    center: Floats  # (d,)
    transform: Floats  # (d, k), or the diagonal (d,)
    means: Floats  # (C, k)
    log_priors: Floats  # (C,)
    shapes: Sequence[Shape] | None = None

    __repr__ = showing("center", "transform", "means")

    @staticmethod
    def from_moments(
        means: Floats, scatters: Floats, counts: Ints, priors: Floats, quadratic: bool
    ) -> "Gaussian":
        """From each class's mean (C, k) and scatter about it (C, k, k). A class without rows never wins."""
        present = counts > 0
        scatters = np.where(present[:, None, None], scatters, 0.0)
        origin = means[np.argmax(present)] if present.any() else np.zeros(means.shape[1])
        shifts = np.where(present[:, None], means - origin, 0.0)
        stats = ClassStats.around(origin, shifts, counts, Scatter(scatters.sum(axis=0)))
        spectrum = Spectrum.of(stats)
        W = spectrum.whitening(add=0.0 if spectrum.is_plain else 1e-6).matrix()
        W *= np.sqrt(max(stats.freedom, 1))
        shapes = [Shape.of(Scatter(S).mapped(W), n) for S, n in zip(scatters, counts, strict=True)]
        return Gaussian(
            stats.mean, W, stats.offsets @ W, log_priors(priors, counts), shapes if quadratic else None
        )

    def place(self, block: Floats) -> Floats:
        """Rows (m, d) as columns (k, m) of the classifier's space. A row beyond FARTHEST is drawn in along
        its ray, which keeps its posteriors and lets it be squared."""
        with np.errstate(over="ignore", invalid="ignore"):
            columns = mapped(centered(block, self.center), self.transform)
            if np.einsum("ij,ij->", columns, columns) < FARTHEST**2:
                return columns
        far = ~(np.abs(columns).max(axis=0) <= FARTHEST)
        rays = mapped(_by_largest(centered(block[far] / 2, self.center / 2)), self.transform)
        columns[:, far] = FARTHEST * _by_largest(rays)
        return columns

    def scores(self, columns: Floats) -> Floats:
        """Log posteriors (C, m) of placed rows, up to a constant a row."""
        if self.shapes is None:
            scores = self.means @ columns
            scores += (self.log_priors - (self.means**2).sum(axis=1) / 2)[:, None]
            return scores
        scores = np.empty((len(self.means), columns.shape[1]))
        for c, shape in enumerate(self.shapes):
            distances = shape.distances(columns - self.means[c][:, None])
            scores[c] = self.log_priors[c] - (distances + shape.log_determinant) / 2
        return scores

    def spans(self, n: int) -> Iterator[slice]:
        """Blocks of a size that suits this classifier."""
        return spans(n, max(len(self.center), len(self.means)), least=256)

    def log_posteriors(self, points: Floats) -> Floats:
        """(m, C), up to a constant a row."""
        result = np.empty((len(self.means), len(points)))
        for span in self.spans(len(points)):
            result[:, span] = self.scores(self.place(points[span]))
        return result.T

    def posteriors(self, points: Floats) -> Floats:
        """(m, C); each row adds up to 1."""
        odds = self.log_posteriors(points)
        odds -= odds.max(axis=1, keepdims=True)
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def labels(self, points: Floats) -> Ints:
        """Each row's most probable class."""
        labels = np.empty(len(points), dtype=np.intp)
        for span in self.spans(len(points)):
            labels[span] = _first_best(self.scores(self.place(points[span])))
        return labels

    def classify(self, points: Floats) -> tuple[Ints, Floats]:
        """Each row's most probable class, and its posterior."""
        labels, posterior = np.empty(len(points), dtype=np.intp), np.empty(len(points))
        for span in self.spans(len(points)):
            labels[span], posterior[span] = winners(self.scores(self.place(points[span])))
        return labels, posterior


def _by_largest(columns: Floats) -> Floats:
    return ratio(columns, np.abs(columns).max(axis=0))


def log_priors(priors: Floats, counts: Ints) -> Floats:
    """−∞ for a class that has no rows or no weight; equal priors if that would leave no class."""
    weights = np.where(counts > 0, priors, 0.0)
    if not weights.any():
        weights = np.where(counts > 0, 1.0, float(not counts.any()))
    logs: Floats = np.log(weights, out=np.full(len(weights), -np.inf), where=weights > 0)
    return logs


def _first_best(scores: Floats) -> Ints:
    """argmax over the classes (C, m), but several times quicker. It leaves each best score at 0."""
    scores -= scores.max(axis=0)
    countdown = np.arange(len(scores), 0, -1, dtype=np.int16)[:, None]
    labels: Ints = len(scores) - ((scores == 0) * countdown).max(axis=0, initial=1).astype(np.intp)
    return labels


def winners(scores: Floats) -> tuple[Ints, Floats]:
    """From log posteriors (C, m), which it overwrites: the best class and its posterior."""
    labels = _first_best(scores)
    np.maximum(scores, -50.0, out=scores)  # exp is slow where it underflows
    return labels, 1 / np.exp(scores, out=scores).sum(axis=0)
