"""Labelled rows, and whatever takes a pass over them but no choice of method."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.components import Components, principal_components
from ldaviz.core.fit.groups import FOLDS, copied_rows, deal_folds, renumbered, replicate_runs
from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.fit.symmetric import Eigen, Scatter, is_wide
from ldaviz.core.fit.whitening import Spectrum
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import centered, class_sums, less_class_rows, project, spans, sum_of_squares
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part

MOST_KEPT = 40_000_000  # numbers in the eigenvectors of all folds
MOST_STORED = 4_000_000


@dataclass
class Solved:
    """What is costly to find in a space, and small enough to keep for a fold whose rows are let go."""

    spread: Eigen | None = None  # of the spectrum, without its factor
    shrinkage: float | None = None  # the amount that `auto` chooses


class Space:
    """Class statistics in some units, with their decompositions, which every method can share."""

    def __init__(self, stats: ClassStats, solved: Solved | None = None) -> None:
        self.stats = stats
        self.solved = solved or Solved()

    @lazy
    def pca(self) -> Components:
        return principal_components(self.stats)

    @lazy
    def spectrum(self) -> Spectrum:
        spectrum = Spectrum.of(self.stats, self.solved.spread)
        self.solved.spread = replace(spectrum.spread, factor=None)
        return spectrum


class Sample:
    """Rows are read on demand, so a fold, some columns or a projection of a table copy none of it.
    Rows that share a number in `groups`, counted from 0 without gaps, are always held out together.
    `known` spares the pass that finds the statistics."""

    def __init__(
        self,
        take: Callable[[slice | Ints], Floats],
        d: int,
        y: Ints,
        n_classes: int,
        groups: Ints | None = None,
        known: ClassStats | None = None,
    ) -> None:
        self.take = take
        self.y = y
        self.n, self.d, self.n_classes = len(y), d, n_classes
        self.groups = groups if groups is not None and groups.any() else None  # one group cannot be held out
        self._known = known
        self._solved = Solved(), Solved()  # as given, and standardized

    @staticmethod
    def of(X: Floats, y: Ints, n_classes: int, groups: Ints | None = None) -> "Sample":
        def take(which: slice | Ints) -> Floats:
            if isinstance(which, slice) or not X.flags.c_contiguous:
                return X[which]
            return X.take(which, axis=0)  # several times quicker than indexing, for short rows

        return Sample(take, X.shape[1], y, n_classes, groups)

    def grouped(self, groups: Ints | None) -> "Sample":
        """The same rows in other groups, or in none."""
        return Sample(self.take, self.d, self.y, self.n_classes, groups, self.stats)

    def subset(self, rows: Ints, known: ClassStats | None = None) -> "Sample":
        take, groups = self.take, None if self.groups is None else renumbered(self.groups[rows])
        return Sample(lambda which: take(rows[which]), self.d, self.y[rows], self.n_classes, groups, known)

    def select(self, columns: Ints) -> "Sample":
        take = self.take
        return self._with_features(lambda which: take(which)[:, columns], self.stats.select(columns))

    def on(self, B: Floats) -> "Sample":
        """The centered rows times B."""
        take, mean = self.take, self.stats.mean
        return self._with_features(lambda which: project(take(which), mean, B), self.stats.on(B))

    def stored(self) -> "Sample":
        """The same with its rows read once and kept, unless they are many."""
        if self.n * self.d > MOST_STORED:
            return self
        return self._with_features(Sample.of(self.take(slice(None)), self.y, self.n_classes).take, self.stats)

    def _with_features(self, take: Callable[[slice | Ints], Floats], stats: ClassStats) -> "Sample":
        return Sample(take, len(stats.mean), self.y, self.n_classes, self.groups, stats)

    def without_rows(self, rows: Ints) -> "Sample":
        """The other rows, each in the fold that it was in."""
        kept = np.ones(self.n, dtype=bool)
        kept[rows] = False
        rest, places = self.subset(np.flatnonzero(kept)), np.cumsum(kept) - 1
        vars(rest)["folds"] = [places[fold[kept[fold]]] for fold in self.folds]
        return rest

    def without_row(self, index: int) -> "Sample":
        others = np.delete(np.arange(self.n), index)
        if self.stats.scatter.factored:
            return self.subset(others)
        with np.errstate(over="ignore", invalid="ignore"):
            known = self.stats.without_row(self.take(np.array([index]))[0], self.y[index])
        return self.subset(others, known)

    @lazy
    def counts(self) -> Ints:
        if self._sorted:
            return np.diff(np.searchsorted(self.y, np.arange(self.n_classes + 1)))
        return np.bincount(self.y, minlength=self.n_classes)

    @lazy
    def _sorted(self) -> bool:
        """Long runs of one class, as generators make them under a slider, need no look-up by row."""
        return self.n > 2000 * self.n_classes and bool(np.all(self.y[1:] >= self.y[:-1]))

    @lazy
    def stats(self) -> ClassStats:
        """In the units of the file."""
        if self._known:
            return self._known
        # The decomposition that follows takes longer than this pass, unless the table is long.
        passes = 1 + 10 * min(self.n, self.d) / max(self.n, self.d, 1)
        with part(0, passes), np.errstate(over="ignore", invalid="ignore"):
            anchors = self._anchors()
            if is_wide(self.n, self.d):
                shifts, scatter = self._wide_moments(anchors)
            else:
                shifts, scatter = self._tall_moments(anchors)
                if np.any(self.counts @ shifts**2 > 100 * scatter.diagonal()):  # an anchor was an outlier
                    anchors += shifts
                    shifts, scatter = self._tall_moments(anchors)
            origin = self.take(slice(1))[0] if self.n else np.zeros(self.d)
            return ClassStats.around(origin, anchors - origin + shifts, self.counts, scatter)

    def _anchors(self) -> Floats:
        """A row of each class. Measured from it, rows are small enough to square in a single pass."""
        step = 1 + self.n // 4096
        found = np.full(self.n_classes, -1)
        found[self.y[::step]] = np.arange(0, self.n, step)
        if np.any(self.counts[found < 0]):
            found[self.y] = np.arange(self.n)
        return self.take(np.maximum(found, 0)) if self.n else np.zeros((self.n_classes, self.d))

    def _tall_moments(self, anchors: Floats) -> tuple[Floats, Scatter]:
        sums, squares = np.zeros_like(anchors), np.zeros((self.d, self.d))
        for span in spans(self.n, self.d + min(self.n_classes, 16), least=min(4 * self.d, 4096)):
            if self._sorted and (label := self.y[span.start]) == self.y[span.stop - 1]:
                block = centered(self.take(span), anchors[label]).T
                sums[label] += block.sum(axis=0)
            else:
                block = less_class_rows(self.take(span), self.y[span], anchors)
                sums += class_sums(block, self.y[span], self.n_classes)
            squares += sum_of_squares(block)
        shifts = ratio(sums, self.counts[:, None])
        excess = np.sqrt(self.counts)[:, None] * shifts
        return shifts, Scatter(squares - excess.T @ excess)

    def _wide_moments(self, anchors: Floats) -> tuple[Floats, Scatter]:
        residuals = np.empty((self.n, self.d))
        for span in spans(self.n, self.d, least=4):
            np.subtract(self.take(span), anchors[self.y[span]], out=residuals[span])
        shifts = ratio(class_sums(residuals, self.y, self.n_classes), self.counts[:, None])
        for span in spans(self.n, self.d, least=4):
            residuals[span] -= shifts[self.y[span]]
        return shifts, Scatter(residuals, True)

    @lazy
    def as_given(self) -> Space:
        return Space(self.stats, self._solved[0])

    @lazy
    def deviations(self) -> Floats:
        """The divisors that standardize; 1 for a constant feature."""
        return np.where(self.stats.deviations > 0, self.stats.deviations, 1.0)

    @lazy
    def standardized(self) -> Space:
        return Space(self.stats.divided(self.deviations), self._solved[1])

    def _scatter_of(self, members: Ints) -> Scatter:
        alone = Sample(lambda which: self.take(members[which]), self.d, np.zeros_like(members), 1)
        return alone.stats.scatter.zeroed(self.stats.within_diagonal == 0)

    @lazy
    def class_scatters(self) -> list[Scatter]:
        """Each class's scatter about its own mean."""
        order = np.argsort(self.y.astype(np.int16), kind="stable")
        scatters = []
        for label, members in enumerate(np.split(order, np.cumsum(self.counts)[:-1])):
            with part(label, self.n_classes):
                scatters.append(self._scatter_of(members))
        return scatters

    @lazy
    def class_deviations(self) -> Floats:
        """(C, d), over each class's rows less one; NaN for a class with fewer than two."""
        squares, means = np.zeros((self.n_classes, self.d)), self.stats.means
        with np.errstate(over="ignore", invalid="ignore"):
            for span in spans(self.n, self.d + self.n_classes):
                residuals = less_class_rows(self.take(span), self.y[span], means)
                squares += class_sums(residuals**2, self.y[span], self.n_classes)
        squares[:, self.stats.within_diagonal == 0] = 0.0
        return np.sqrt(squares / np.where(self.counts > 1, self.counts - 1, np.nan)[:, None])

    @lazy
    def smallest_class(self) -> Scatter:
        """The scatter of the smallest class that has rows."""
        label = np.argmin(np.where(self.counts > 0, self.counts, self.n + 1))
        return self._scatter_of(np.flatnonzero(self.y == label))

    @lazy
    def clusters(self) -> Ints | None:
        """The groups or, if none are given, a number that rows share if they are copies of each other."""
        if self.groups is not None:
            return self.groups
        copies = copied_rows(self.take, self.d, self.y)
        return replicate_runs(self.take, self.d, self.y) if copies is None else copies

    @lazy
    def independent(self) -> "Sample":
        """Rows for the tests that assume independence: with groups, the mean of each group and class."""
        if self.groups is None:
            return self
        cells, of_row = np.unique(self.groups * self.n_classes + self.y, return_inverse=True)
        means, sums = self.stats.means, np.zeros((len(cells), self.d))
        with np.errstate(over="ignore", invalid="ignore"):
            for span in spans(self.n, self.d):
                np.add.at(sums, of_row[span], less_class_rows(self.take(span), self.y[span], means))
            y = cells % self.n_classes
            return Sample.of(means[y] + sums / np.bincount(of_row)[:, None], y, self.n_classes)

    @lazy
    def folds(self) -> list[Ints]:
        """The rows that each fold holds out."""
        return deal_folds(self.y, self.groups)

    @lazy
    def _fold_stats(self) -> list[ClassStats]:
        return [self.subset(fold).stats for fold in self.folds]

    @lazy
    def _folds_solved(self) -> list[tuple[Solved, Solved]]:
        """Of as many folds as there is room for."""
        return [(Solved(), Solved()) for _ in self.folds[: MOST_KEPT // max(min(self.n, self.d), 1) ** 2]]

    def training(self, fold: int) -> "Sample":
        """The rows outside a fold. For a long table, one pass serves all folds. A fold is decomposed once,
        however many results ask for it."""
        outside = np.ones(self.n, dtype=bool)
        outside[self.folds[fold]] = False
        known = None
        if self.n > max(5000, 2 * FOLDS * self.d):
            with np.errstate(over="ignore", invalid="ignore"):
                known = ClassStats.merged(self._fold_stats[:fold] + self._fold_stats[fold + 1 :])
        training = self.subset(np.flatnonzero(outside), known)
        if fold < len(self._folds_solved):
            training._solved = self._folds_solved[fold]
        return training
