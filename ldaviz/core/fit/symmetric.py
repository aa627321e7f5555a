"""Scatter matrices and their eigenvectors, for tall and for wide data alike."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints, Mask
from ldaviz.core.support.progress import checkpoint

# An eigenvalue this far below the largest counts as zero. It is applied to correlations, so it is
# free of units; a column computed from others and saved with six digits falls below it.
RANK_TOLERANCE = 1e-10
ROUNDING = 1e-14


def is_wide(n: int, d: int) -> bool:
    """Whether n rows describe their scatter more cheaply than a d × d matrix does."""
    return d > max(n, 32)


@dataclass(frozen=True, eq=False)
class Eigen:
    """Eigenvalues, largest first, and their unit axes V (d, q). For wide data V = factorᵀ @ vectors,
    which is applied without being formed."""

    values: Floats
    vectors: Floats
    factor: Floats | None = None

    def first(self, count: int) -> "Eigen":
        return Eigen(self.values[:count], self.vectors[:, :count], self.factor)

    def above(self, least: float) -> "Eigen":
        return self.first(int(np.count_nonzero(self.values > least)))

    @property
    def largest(self) -> float:
        return float(self.values[0]) if len(self.values) else 0.0

    def axes(self) -> Floats:
        return self.vectors if self.factor is None else (self.vectors.T @ self.factor).T

    def coordinates(self, rows: Floats) -> Floats:
        """rows @ V."""
        if rows is self.factor:
            return self.vectors * self.values
        return (rows if self.factor is None else rows @ self.factor.T) @ self.vectors

    def combine(self, weights: Floats) -> Floats:
        """V @ weights."""
        mixed = self.vectors @ weights
        return mixed if self.factor is None else (mixed.T @ self.factor).T


@dataclass(frozen=True, eq=False)
class Scatter:
    """A d × d sum of squares S: the matrix itself or, if `factored`, rows F with S = FᵀF."""

    data: Floats
    factored: bool = False

    @staticmethod
    def of(rows: Floats) -> "Scatter":
        return Scatter(rows, True) if is_wide(*rows.shape) else Scatter(rows.T @ rows)

    def matrix(self) -> Floats:
        return self.data.T @ self.data if self.factored else self.data

    def diagonal(self) -> Floats:
        diagonal: Floats = (
            np.einsum("ij,ij->j", self.data, self.data) if self.factored else self.data.diagonal()
        )
        return diagonal

    def column(self, index: int) -> Floats:
        return self.data[:, index] @ self.data if self.factored else self.data[:, index]

    def times(self, B: Floats) -> Floats:
        return self.data.T @ (self.data @ B) if self.factored else self.data @ B

    def mapped(self, transform: Floats) -> "Scatter":
        """The scatter of the rows after a (d, k) matrix, or the (d,) diagonal of one."""
        if transform.ndim == 1:
            scaled = self.data * transform
            return Scatter(scaled, True) if self.factored else Scatter(scaled * transform[:, None])
        if self.factored:
            return Scatter.of(self.data @ transform)
        product = transform.T @ self.data @ transform
        return Scatter((product + product.T) / 2)

    def select(self, columns: Ints) -> "Scatter":
        if self.factored:
            return Scatter.of(self.data[:, columns])
        return Scatter(self.data[np.ix_(columns, columns)])

    def zeroed(self, columns: Mask) -> "Scatter":
        if not columns.any():
            return self
        return Scatter(
            np.where(columns if self.factored else columns | columns[:, None], 0.0, self.data), self.factored
        )

    def plus(self, rows: Floats) -> "Scatter":
        """S + rowsᵀ rows."""
        if self.factored:
            return Scatter(np.concatenate([self.data, rows]), True)
        return Scatter(self.data + rows.T @ rows)

    def eigen(self) -> Eigen:
        """Every eigenvalue of a matrix; of a factor, those that are not zero, from its Gram matrix."""
        checkpoint()
        values, vectors = np.linalg.eigh(self.data @ self.data.T if self.factored else self.data)
        checkpoint()
        eigen = Eigen(np.maximum(values[::-1], 0.0), np.ascontiguousarray(vectors[:, ::-1]))
        if not self.factored:
            return eigen
        eigen = eigen.above(ROUNDING * eigen.largest)
        return Eigen(eigen.values, eigen.vectors / np.sqrt(eigen.values), self.data)
