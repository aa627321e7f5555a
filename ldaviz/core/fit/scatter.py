"""Class statistics: counts, means and scatter. Once they are known, nothing here depends on n."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from ldaviz.core.fit.symmetric import ROUNDING, Scatter
from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.reprs import showing

EPSILON = float(np.finfo(np.float64).eps)
LARGEST_SCATTER = 1e280  # this and its inverse leave room for the sums and quotients that follow


@overload
def fisher(between: float, within: float) -> float: ...
@overload
def fisher(between: Floats, within: Floats) -> Floats: ...
def fisher(between: float | Floats, within: float | Floats) -> float | Floats:
    """J = between / within: infinite where within vanishes beside between, and 0 for 0 / 0."""
    top, bottom = np.asarray(between, dtype=np.float64), np.asarray(within, dtype=np.float64)
    j = np.where(top > 0, np.inf, np.zeros_like(bottom))
    np.divide(top, bottom, out=j, where=(top > 0) & (bottom > ROUNDING * top))
    return j if j.ndim else float(j)


def ratio(top: Floats | float, bottom: Floats | Ints | float) -> Floats:
    """top / bottom, and 0 where bottom is 0."""
    quotient: Floats = top / np.where(bottom > 0, bottom, np.inf)
    return quotient


@dataclass(frozen=True, eq=False)
class ClassStats:
    counts: Ints  # (C,)
    mean: Floats  # (d,)
    offsets: Floats  # (C, d), each class's mean less the mean of all; 0 for a class without rows
    scatter: Scatter  # within classes
    extreme: Mask | None = None  # (d,), columns taken as constant because they cannot be squared

    __repr__ = showing("counts", "mean", "offsets")

    @staticmethod
    def around(origin: Floats, shifts: Floats, counts: Ints, scatter: Scatter) -> "ClassStats":
        """From class means given as `origin + shifts`. Spread that is only rounding error becomes exactly
        zero, and so does that of a column whose squares overflow or vanish."""
        n = max(int(counts.sum()), 1)
        shift = counts @ shifts / n
        offsets = (shifts - shift) * (counts > 0)[:, None]
        within, reach = scatter.diagonal(), np.abs(offsets).max(axis=0, initial=0.0)
        size = within + n * reach**2
        extreme = ~(size < LARGEST_SCATTER) | ((size < 1 / LARGEST_SCATTER) & ((within > 0) | (reach > 0)))
        mean = np.where(extreme, 0.0, origin + shift)
        spread, grain = np.sqrt(np.abs(within) / n), 2 * EPSILON * (np.abs(mean) + reach)
        offsets[:, extreme | (reach <= grain + 1e-12 * spread)] = 0.0
        flat = extreme | (within < 1 / LARGEST_SCATTER) | (spread <= grain)
        return ClassStats(counts, mean, offsets, scatter.zeroed(flat & (within != 0)), extreme)

    @staticmethod
    def merged(parts: Sequence["ClassStats"]) -> "ClassStats":
        """The statistics of several tall sets of rows together."""
        origin = parts[0].mean
        sizes = np.array([part.counts for part in parts])
        shifts = np.array([part.mean - origin + part.offsets for part in parts])
        counts = sizes.sum(axis=0)
        together = ratio(np.einsum("pc,pcd->cd", sizes, shifts), counts[:, None])
        apart = (np.sqrt(sizes)[:, :, None] * (shifts - together)).reshape(-1, len(origin))
        within = sum((part.within() for part in parts), apart.T @ apart)
        return ClassStats.around(origin, together, counts, Scatter(within))

    def without_row(self, x: Floats, label: int) -> "ClassStats":
        """The statistics of tall data less one row, of a class that has others."""
        counts, shifts = self.counts.copy(), self.offsets.copy()
        counts[label] -= 1
        residual = x - self.mean - shifts[label]
        shifts[label] -= residual / counts[label]
        within = self.within() - np.outer(residual, residual) * (self.counts[label] / counts[label])
        emptied = within.diagonal() <= 1e-9 * self.within_diagonal
        shifts[:, emptied & (np.ptp(shifts[counts > 0], axis=0) <= 1e-9 * np.abs(residual))] = 0.0
        return ClassStats.around(self.mean, shifts, counts, Scatter(within).zeroed(emptied))

    @lazy
    def n(self) -> int:
        return int(self.counts.sum())

    @lazy
    def n_present(self) -> int:
        """How many classes have rows."""
        return int(np.count_nonzero(self.counts))

    @property
    def freedom(self) -> int:
        """n − C, the divisor of the pooled covariance."""
        return self.n - self.n_present

    @lazy
    def means(self) -> Floats:
        return self.mean + self.offsets

    @lazy
    def between_factor(self) -> Floats:
        """M (C, d) with Sb = MᵀM."""
        return np.sqrt(self.counts)[:, None] * self.offsets

    @lazy
    def within_diagonal(self) -> Floats:
        return self.scatter.diagonal()

    @lazy
    def between_diagonal(self) -> Floats:
        return self.counts @ self.offsets**2

    @lazy
    def total_diagonal(self) -> Floats:
        return self.within_diagonal + self.between_diagonal

    @lazy
    def deviations(self) -> Floats:
        """Each feature's standard deviation over all rows."""
        return np.sqrt(self.total_diagonal / max(self.n - 1, 1))

    @lazy
    def target(self) -> Floats:
        """The diagonal that shrinkage pulls toward: that of Sw or, where it is zero, St over n."""
        within = self.within_diagonal
        return np.where(within > 0, within, self.total_diagonal / max(self.n, 1))

    def within(self) -> Floats:
        return self.scatter.matrix()

    def between(self) -> Floats:
        return self.between_factor.T @ self.between_factor

    def total_scatter(self) -> Scatter:
        return self.scatter.plus(self.between_factor)

    def within_on(self, B: Floats) -> Floats:
        """BᵀSwB."""
        return self._scatter_on(B).matrix()

    def between_on(self, B: Floats) -> Floats:
        """BᵀSbB."""
        factor = np.sqrt(self.counts)[:, None] * self._offsets_on(B)
        between: Floats = factor.T @ factor
        return between

    def on(self, B: Floats) -> "ClassStats":
        """The statistics of the centered rows times B."""
        return ClassStats(self.counts, np.zeros(B.shape[1]), self._offsets_on(B), self._scatter_on(B))

    def divided(self, scale: Floats) -> "ClassStats":
        return ClassStats(
            self.counts, self.mean / scale, self.offsets / scale, self.scatter.mapped(1 / scale)
        )

    def select(self, columns: Ints) -> "ClassStats":
        return ClassStats(
            self.counts, self.mean[columns], self.offsets[:, columns], self.scatter.select(columns)
        )

    # Along a direction in which the features cancel, what is left is rounding error: make it zero.

    def _scatter_on(self, B: Floats) -> Scatter:
        scatter = self.scatter.mapped(B)
        uncancelled = (np.sqrt(self.within_diagonal) @ np.abs(B)) ** 2
        return scatter.zeroed(scatter.diagonal() <= ROUNDING * uncancelled)

    def _offsets_on(self, B: Floats) -> Floats:
        offsets = self.offsets @ B
        offsets[:, np.abs(offsets).max(axis=0, initial=0.0) <= 1e-12 * (self.deviations @ np.abs(B))] = 0.0
        return offsets
