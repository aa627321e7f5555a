"""Bootstrap intervals of the loadings: how much they would vary from one sample to the next."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.groups import SEED, rarest_classes, shuffled_by_class
from ldaviz.core.fit.loadings import Loadings
from ldaviz.core.fit.method import Regularization
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.progress import part
from ldaviz.core.support.reprs import showing
from ldaviz.text.i18n import Text, later

KINDS = ("raw", "standardized", "structure")
MOST_AXES = 3
TAIL = 0.025
FEWEST_RESAMPLES, MOST_RESAMPLES = 100, 1000
USUAL_WORK, MOST_WORK = 1.5e10, 1.5e11  # multiplications, with overheads counted as their equivalent
FEWEST_UNITS = 5  # rows or groups, in each of two classes
BLOCKS, LONG = 200, 5000  # a table with more rows than this is resampled in so many random blocks


@dataclass(frozen=True, eq=False)
class LoadingIntervals:
    bounds: dict[str, Floats]  # for each of KINDS, the 95 % percentile intervals (2, k, d) of the first axes
    resamples: int
    n_groups: int | None  # None if rows were resampled

    __repr__ = showing("resamples", "n_groups")


def loading_intervals(fit: Fit) -> LoadingIntervals | Text:
    """The intervals, or why there are none. Each resample keeps the fit's features and its amount of
    regularization, and has its axes matched to the fit's in order and sign."""
    sample, used = fit.sample, fit.regularization
    assert fit.lda is not None
    if np.sort(sample.independent.counts)[-2] < FEWEST_UNITS:
        return later("There are too few rows or groups for bootstrap intervals.")
    in_blocks = sample.n > max(LONG, BLOCKS * sample.d)
    work = _work(BLOCKS * sample.n_classes if in_blocks else sample.n, sample.d)
    if FEWEST_RESAMPLES * work > MOST_WORK:
        return later("The table is too large for bootstrap intervals.")
    count = int(np.clip(USUAL_WORK / work // 100 * 100, FEWEST_RESAMPLES, MOST_RESAMPLES))
    with part(0, 10):
        resample = _in_blocks(sample) if in_blocks else _in_units(sample)
    method = replace(fit.method, regularization=used if used.amount else Regularization("none"))
    match, random, tails = _matcher(fit), np.random.default_rng(SEED), _Tails(count)
    # Single precision halves the memory, but a raw coefficient can lie beyond its range. So scale them.
    powers = np.frexp(np.abs(match(Loadings(fit))).max(axis=1, keepdims=True))[1]
    for index in range(count):
        with part(count / 9 + index, count * 10 / 9):
            refit = Fit(resample(random), method)
            if refit.lda and len(refit.lda.eigenvalues) == len(fit.lda.eigenvalues):
                tails.add(np.ldexp(match(Loadings(refit)), -powers).astype(np.float32))
    if tails.count < count / 2:
        return later("There are too few rows or groups for bootstrap intervals.")
    bounds = dict(zip(KINDS, np.ldexp(tails.bounds().astype(float), powers).swapaxes(0, 1), strict=True))
    return LoadingIntervals(
        bounds, tails.count, None if sample.groups is None else int(sample.groups.max()) + 1
    )


class _Tails:
    """Both TAIL quantiles of up to `most` arrays, keeping only the values that may decide them."""

    def __init__(self, most: int) -> None:
        self.count, self._size = 0, int(TAIL * most) + 2
        self._kept: list[Floats] = []

    def add(self, values: Floats) -> None:
        self.count += 1
        self._kept.append(values)
        if len(self._kept) == 4 * self._size:
            self._drop_the_middle()

    def _drop_the_middle(self) -> None:
        ordered = np.array(self._kept)
        self._kept.clear()
        ordered.sort(axis=0)
        self._kept += [values.copy() for values in (*ordered[: self._size], *ordered[-self._size :])]

    def bounds(self) -> Floats:
        self._drop_the_middle()
        whole, share = divmod(TAIL * (self.count - 1), 1)
        ends = (self._kept[int(whole) :], self._kept[::-1][int(whole) :])
        return np.array([outer + share * (inner - outer) for outer, inner, *_ in ends])


def _work(n: int, d: int) -> float:
    rank = min(n, d)
    return 1e7 + n * d * (rank + 150) + 10 * rank**3


Resampler = Callable[[np.random.Generator], Sample]


def _units(sample: Sample) -> tuple[Ints, Ints]:
    """Each row's unit, which is its group or itself, and each unit's class."""
    if sample.groups is None:
        return np.arange(sample.n), sample.y
    return sample.groups, rarest_classes(sample.groups, sample.y)


def _draws(strata: Ints) -> Callable[[np.random.Generator], Ints]:
    """Draws as many from each stratum as it has, with replacement."""
    order, sizes = np.argsort(strata, kind="stable"), np.bincount(strata)
    starts = np.cumsum(sizes) - sizes
    return lambda random: order[starts[strata] + random.integers(sizes[strata])]


def _in_units(sample: Sample) -> Resampler:
    units, strata = _units(sample)
    draw, rows = _draws(strata), np.arange(sample.n)

    def resample(random: np.random.Generator) -> Sample:
        chosen = np.repeat(rows, np.bincount(draw(random), minlength=len(strata))[units])
        return Sample.of(sample.take(chosen), sample.y[chosen], sample.n_classes)

    return resample


def _in_blocks(sample: Sample) -> Resampler:
    """Random blocks of units vary as the units do, and one pass over the rows gives their statistics."""
    units, strata = _units(sample)
    if len(strata) > BLOCKS:
        units, strata = (np.argsort(shuffled_by_class(strata)) % BLOCKS)[units], np.zeros(BLOCKS, np.intp)
    order = np.argsort(units.astype(np.int16), kind="stable")
    blocks = []
    for index, rows in enumerate(np.split(order, np.cumsum(np.bincount(units))[:-1])):
        with part(index, len(strata)):
            blocks.append(Sample.of(sample.take(rows), sample.y[rows], sample.n_classes).stats)
    draw = _draws(strata)

    def resample(random: np.random.Generator) -> Sample:
        stats = ClassStats.merged([blocks[index] for index in draw(random)])
        return Sample(sample.take, sample.d, sample.y, sample.n_classes, known=stats)

    return resample


def _matcher(fit: Fit) -> Callable[[Loadings], Floats]:
    """Pairs a refit's axes with those of the fit whose scores they resemble most: (kinds, k, d)."""
    from scipy.optimize import linear_sum_assignment

    axes = Loadings(fit).raw
    assert axes is not None
    covariances = fit.sample.stats.total_scatter().times(axes.T)
    covariances = ratio(covariances, np.sqrt(np.abs(np.einsum("kd,dk->k", axes, covariances))))

    def match(loadings: Loadings) -> Floats:
        assert loadings.raw is not None
        likeness = covariances.T @ loadings.raw.T
        likeness = ratio(likeness, np.linalg.norm(likeness, axis=0))
        own, order = (each[:MOST_AXES] for each in linear_sum_assignment(likeness**2, maximize=True))
        signs = np.where(likeness[own, order] < 0, -1.0, 1.0)[:, None]
        return np.array([signs * getattr(loadings, kind)[order] for kind in KINDS])

    return match
