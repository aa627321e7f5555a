"""Maps W (d, r) that turn the within-class scatter, regularized or not, into the identity."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.fit.symmetric import RANK_TOLERANCE, ROUNDING, Eigen, Scatter
from ldaviz.core.support.arrays import Floats, Ints

ALIKE_UNITS = 100  # spreads within this factor need no QR decomposition for a projection to keep its digits


@dataclass(frozen=True, eq=False)
class Whitening:
    offsets: Floats  # (C, r), the class means after W
    times: Callable[[Floats], Floats]  # V (r, k) -> W @ V; wide data never needs W itself

    @property
    def rank(self) -> int:
        return int(self.offsets.shape[1])

    def matrix(self) -> Floats:
        return self.times(np.eye(self.rank))


class Spectrum:
    """The axes of the data once each feature is divided by the root of `diagonal`: first those along which
    `scatter` has spread, then those along which only the class means differ. Together they span St."""

    def __init__(
        self, stats: ClassStats, scatter: Scatter, diagonal: Floats, known: Eigen | None = None
    ) -> None:
        self.unit = ratio(1.0, np.sqrt(diagonal))
        scaled = scatter.mapped(self.unit)
        spread = replace(known, factor=scaled.data if scaled.factored else None) if known else scaled.eigen()
        self.floor = RANK_TOLERANCE * (spread.largest or 1.0)
        self.spread = spread.above(self.floor)
        offsets = stats.offsets * self.unit
        self.offsets = self.spread.coordinates(offsets)
        self.values = self.spread.values
        self.flat = Eigen(np.zeros(0), np.zeros((len(diagonal), 0)))
        if len(self.values) < np.count_nonzero(diagonal):
            outside = offsets - self.spread.combine(self.offsets.T).T
            noise = 100 * self.floor + ROUNDING * float(stats.between_diagonal @ self.unit**2)
            self.flat = Scatter(np.sqrt(stats.counts)[:, None] * outside, True).eigen().above(noise)
            self.offsets = np.hstack([self.offsets, self.flat.coordinates(outside)])
            self.values = np.concatenate([self.values, np.zeros(len(self.flat.values))])

    @staticmethod
    def of(stats: ClassStats, known: Eigen | None = None) -> "Spectrum":
        """That of the within-class correlations, in which no tolerance depends on units. `known` is the
        `spread` of an earlier one of the same rows."""
        return Spectrum(stats, stats.scatter, stats.target, known)

    @property
    def rank(self) -> int:
        """The rank of St."""
        return len(self.values)

    @property
    def is_plain(self) -> bool:
        """Whether rank Sw = rank St, so that LDA is defined without regularization."""
        return not len(self.flat.values)

    def coordinates(self, rows: Floats) -> Floats:
        """(m, rank), of centered rows."""
        return np.hstack([axes.coordinates(rows * self.unit) for axes in (self.spread, self.flat)])

    def weights(self, keep: float, add: float) -> Floats:
        """(rank,), those of the axes that whiten keep × scatter + add × diagonal."""
        return np.asarray(1 / np.sqrt(np.maximum(keep * self.values + add, self.floor)))

    def whitening(self, keep: float = 1.0, add: float = 0.0) -> Whitening:
        """For keep × scatter + add × diagonal."""
        weights, split = self.weights(keep, add), len(self.spread.values)

        def times(V: Floats) -> Floats:
            V = weights[:, None] * V
            product = self.spread.combine(V[:split])
            if not self.is_plain:
                product += self.flat.combine(V[split:])
            product *= self.unit[:, None]
            return product

        return Whitening(self.offsets * weights, times)

    def pseudo_inverse(self, stats: ClassStats) -> Whitening:
        """W Wᵀ is the Moore-Penrose inverse of Sw: whatever has no spread within classes is discarded."""
        spread, unit = self.spread, self.unit[:, None]
        span, roots = np.sqrt(stats.target)[:, None] * spread.axes(), np.sqrt(spread.values)
        if self.unit.max() > ALIKE_UNITS * self.unit.min(where=self.unit > 0, initial=np.inf):
            span = np.linalg.qr(span).Q
        products = span.T @ span

        def inside(V: Floats) -> Floats:
            """The columns' projections on the range of Sw."""
            return np.asarray(span @ np.linalg.solve(products, span.T @ V))

        offsets = spread.coordinates((unit * inside(stats.offsets.T)).T) / roots
        return Whitening(offsets, lambda V: inside(unit * spread.combine(V / roots[:, None])))


def ridge_whitening(stats: ClassStats, amount: float) -> Whitening:
    """For Sw + amount × I."""
    identity = (stats.total_diagonal > 0).astype(np.float64)
    if stats.scatter.factored:
        return Spectrum(stats, stats.scatter, identity).whitening(add=amount)
    # Rescaling after the ridge is added keeps the digits of features in small units.
    ridged = Scatter(stats.within() + np.diag(amount * identity))
    return Spectrum(stats, ridged, ridged.diagonal()).whitening()


def dependent_features(stats: ClassStats) -> Ints:
    """The features that are linear combinations of earlier ones. None are named when there are so few
    rows that some must be."""
    varying = np.flatnonzero(stats.total_diagonal > 0)
    if len(varying) >= stats.n:
        return varying[:0]
    chosen = stats.select(varying)
    correlations = chosen.total_scatter().mapped(1 / np.sqrt(chosen.total_diagonal))
    eigen = Scatter(correlations.matrix()).eigen()
    relations = eigen.vectors[:, eigen.values <= RANK_TOLERANCE * eigen.largest]
    # Eliminating from the last feature backward blames the latest member of each relation.
    found: list[int] = []
    used = np.zeros((relations.shape[1], relations.shape[1]))
    for j in reversed(range(len(varying))):
        if len(found) == len(used):
            break
        rest = relations[j] - (used[: len(found)] @ relations[j]) @ used[: len(found)]
        if (length := np.linalg.norm(rest)) > 1e-4:
            used[len(found)] = rest / length
            found.append(j)
    return varying[found[::-1]]
