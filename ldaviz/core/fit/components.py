"""The axes that PCA and LDA find, with their eigenvalues."""

from collections.abc import Callable

import numpy as np

from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.fit.symmetric import ROUNDING
from ldaviz.core.fit.whitening import Whitening
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.reprs import showing


class Components:
    """Axes in order of their eigenvalues. Each has its largest standardized coefficient positive."""

    def __init__(self, eigenvalues: Floats, axes: Callable[[int], Floats], spreads: Floats) -> None:
        self.eigenvalues = eigenvalues
        self._axes = axes  # the first so many, as columns: costly for wide data, so found on demand
        self._spreads = spreads
        self._found: Floats = np.zeros((0, len(spreads)))

    __repr__ = showing("eigenvalues", "explained_ratio")

    @lazy
    def explained_ratio(self) -> Floats:
        return ratio(self.eigenvalues, float(self.eigenvalues.sum()))

    @lazy
    def cumulative(self) -> Floats:
        return np.minimum(np.cumsum(self.explained_ratio), 1.0)

    @property
    def rank(self) -> int:
        """How many eigenvalues are more than rounding error."""
        return int(np.count_nonzero(self.eigenvalues > ROUNDING * self.eigenvalues.max(initial=0.0)))

    @lazy
    def coefficients(self) -> Floats:
        """(k, d): centered rows times the transpose of these are the scores."""
        return self._signed(len(self.eigenvalues))

    @lazy
    def directions(self) -> Floats:
        """(k, d), rows of unit length."""
        return _unit_rows(self.coefficients)

    def kept(self, wanted: int) -> int:
        """How many of so many axes can be used: no more than the rank, and at least one."""
        return max(1, min(wanted, self.rank))

    def leading(self, count: int) -> Floats:
        """`directions[:count]`, without the cost of the others."""
        return _unit_rows(self._signed(min(count, len(self.eigenvalues))))

    def _signed(self, count: int) -> Floats:
        found = self._found
        if count > len(found):
            found = self._found = signed(self._axes(count).T, self._spreads)
        return found[:count]


def signed(rows: Floats, spreads: Floats) -> Floats:
    """The rows, each negated if need be so that its largest entry times `spreads` is positive."""
    sizes = np.abs(rows)
    sizes *= spreads
    # Of entries equal but for rounding the first decides, so that the order of the data cannot.
    deciding = np.argmax(sizes >= (1 - 1e-8) * sizes.max(axis=1, keepdims=True), axis=1)
    signs = np.where(rows[np.arange(len(rows)), deciding] < 0, -1.0, 1.0)
    np.multiply(rows, signs[:, None], out=sizes)
    sizes += 0.0  # no negative zeros
    return sizes


def _unit_rows(rows: Floats) -> Floats:
    return ratio(rows, np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None])


def principal_components(stats: ClassStats) -> Components:
    """The eigenvectors of St / (n − 1). Given two features there are at least two, to span a plane."""
    d = len(stats.mean)
    eigen = stats.total_scatter().eigen().first(max(stats.n - 1, 2))
    missing = max(0, min(d, 2) - len(eigen.values))

    def axes(count: int) -> Floats:
        if missing:
            return np.linalg.qr(np.hstack([eigen.axes(), np.eye(d, missing)])).Q[:, :count]
        return eigen.first(count).axes()

    variances = np.concatenate([eigen.values, np.zeros(missing)]) / max(stats.n - 1, 1)
    return Components(variances, axes, stats.deviations)


def discriminants(stats: ClassStats, whitening: Whitening, most: int) -> Components:
    """Solve Sb w = λ Sw w: after whitening, these are the principal axes of the class means."""
    _, singular, axes = np.linalg.svd(np.sqrt(stats.counts)[:, None] * whitening.offsets, full_matrices=False)
    singular = singular[: min(stats.n_present - 1, most)]
    eigenvalues = np.where(singular > 1e-12 * singular[0], singular**2, 0.0)
    return Components(
        eigenvalues,
        lambda count: whitening.times(axes[:count].T * np.sqrt(stats.freedom)),
        np.sqrt(stats.target),
    )
