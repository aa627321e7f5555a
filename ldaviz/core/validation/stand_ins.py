"""Classifiers that cross-validate hundreds of labelings at once, by matrix products.

All that they prepare depends on the rows alone. They take `targets` (t, n), each row the centered indicator
of one class under one labeling, and give held-out values (t, n) that are high for that class's members."""

from collections.abc import Iterator

import numpy as np

from ldaviz.core.fit.groups import SEED, batches_by_size
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.fit.symmetric import RANK_TOLERANCE, Scatter
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.progress import checkpoint

PENALTIES = (1e-6, 1e-4, 1e-2, 0.3, 10.0)  # times the mean eigenvalue
AMPLE_GROUPS = 10  # a dimension; with so many, only the first penalty is tried
CROSSED_COMPONENTS = 12
FEATURE_COUNTS = (1, 4, 16)
SELECTION_FOLDS = 5
MOST_WEIGHTS = 1_000_000  # targets × features, held at once


def normalize(columns: Floats) -> Floats:
    """Center the columns and give them unit length, in place."""
    columns -= columns.mean(axis=0)
    columns *= ratio(1.0, np.sqrt(np.einsum("ij,ij->j", columns, columns)))
    return columns


class Ridge:
    """Ridge regression on class indicators, which for two classes ranks rows as shrunk LDA does. Each
    group is left out in turn, and each target takes the penalty with the least held-out error."""

    def __init__(self, Z: Floats, groups: Ints) -> None:
        """`Z` is normalized, and its rows are ordered by the size of their group and then by group."""
        self._Z, self._groups = Z, groups
        scatter = Scatter.of(Z)
        eigen = scatter.eigen()
        eigen = eigen.above(RANK_TOLERANCE * eigen.largest)
        self._axes = eigen.coordinates(Z) / np.sqrt(eigen.values)  # (n, r), orthonormal
        self._batches = [
            (slice(rows[0, 0], rows[-1, -1] + 1), rows.shape) for rows in batches_by_size(groups)
        ]
        rank = len(eigen.values)
        penalties = PENALTIES[:1] if groups.max() >= AMPLE_GROUPS * rank else PENALTIES
        typical = eigen.values.sum() / max(rank, 1)
        self._shares = [eigen.values / (eigen.values + penalty * typical) for penalty in penalties]
        self._inverses = [list(self._block_inverses(shares)) for shares in self._shares]

    def _block_inverses(self, shares: Floats) -> Iterator[Floats]:
        """(I − H)⁻¹ for each group's block H of the hat matrix. It turns residuals into held-out errors."""
        for rows, shape in self._batches:
            checkpoint()
            axes = self._axes[rows].reshape(*shape, len(shares))
            hat = (axes * shares) @ axes.mT + 1 / len(self._axes)
            yield np.asarray(np.linalg.inv(np.eye(shape[1]) - hat), dtype=np.float64)

    def quadratic(self) -> "Ridge":
        """The same on the features, their squares, and the products of their first principal components."""
        first = self._axes[:, :CROSSED_COMPONENTS]
        left, right = np.triu_indices(first.shape[1])
        columns = np.hstack([self._Z, self._Z**2, first[:, left] * first[:, right]])
        return Ridge(normalize(columns), self._groups)

    def __call__(self, targets: Floats) -> Iterator[Floats]:
        along, n = targets @ self._axes, len(self._axes)
        best, least = targets, np.full(len(targets), np.inf)
        for shares, inverses in zip(self._shares, self._inverses, strict=True):
            errors = (along * shares) @ self._axes.T
            np.subtract(targets, errors, out=errors)
            for (rows, shape), inverse in zip(self._batches, inverses, strict=True):
                if shape[1] == 1:
                    errors[:, rows] *= inverse.ravel()
                else:
                    blocks = errors[:, rows].reshape(-1, *shape).swapaxes(0, 1)
                    errors[:, rows] = (blocks @ inverse).swapaxes(0, 1).reshape(len(targets), -1)
            squares = np.vecdot(errors, errors)
            if not (better := squares < least).all():
                errors[~better] = best[~better]
            best, least = errors, np.minimum(least, squares)
        values = np.subtract(targets, best, out=best)
        # Take out the intercept: it is low just where members are held out, so it would rank them last.
        for rows, shape in self._batches:
            sums = np.einsum("tgm->tg", targets[:, rows].reshape(-1, *shape))
            values[:, rows] += np.repeat(sums / (n - shape[1]), shape[1], axis=1)
        yield values


class BestFeatures:
    """The sum of the features that correlate most with the target, chosen anew in each fold. It finds the
    few features among thousands that ridge regression would drown. There is a result for each count."""

    def __init__(self, Z: Floats, groups: Ints) -> None:
        self._Z = Z
        fold_of_row = np.random.default_rng(SEED).permutation(groups.max() + 1)[groups] % SELECTION_FOLDS
        self._folds = [np.flatnonzero(fold_of_row == fold) for fold in np.unique(fold_of_row)]

    def __call__(self, targets: Floats) -> Iterator[Floats]:
        step = 1 + MOST_WEIGHTS // self._Z.shape[1]
        blocks = [self._values(targets[start : start + step]) for start in range(0, len(targets), step)]
        yield from np.concatenate(blocks, axis=1)

    def _values(self, targets: Floats) -> Floats:
        """(counts, t, n)."""
        n, d = self._Z.shape
        counts = np.unique(np.minimum(FEATURE_COUNTS, d))
        values, of_all_rows = np.empty((len(counts), *targets.shape)), targets @ self._Z
        for rows in self._folds:
            checkpoint()
            own, held_out = targets[:, rows], self._Z[rows]
            # Everything sums to zero, so the training rows' sums are the held-out ones, negated.
            weights = of_all_rows - (own + own.sum(axis=1, keepdims=True) / (n - len(rows))) @ held_out
            held_out += held_out.sum(axis=0) / (n - len(rows))
            best = np.argpartition(np.abs(weights), d - counts[-1], axis=1)[:, d - counts[-1] :]
            weights = np.take_along_axis(weights, best, axis=1)
            order = np.argsort(-np.abs(weights), axis=1)
            weights = np.take_along_axis(weights, order, 1)
            columns = np.ascontiguousarray(held_out.T)[np.take_along_axis(best, order, 1)]
            for index, count in enumerate(counts):
                values[index][:, rows] = np.einsum("tk,tkm->tm", weights[:, :count], columns[:, :count])
        return values
