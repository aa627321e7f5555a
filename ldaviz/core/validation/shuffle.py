"""The shuffle test: could labels that mean nothing be predicted as well as the real ones?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.fitting import CLASSIFIERS, Fit
from ldaviz.core.fit.groups import SEED, batches_by_size, rarest_classes, renumbered
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import spans
from ldaviz.core.support.progress import part
from ldaviz.core.support.reprs import showing
from ldaviz.core.validation.measures import area_under_curve
from ldaviz.core.validation.stand_ins import BestFeatures, Ridge, normalize

SHUFFLES = 199  # with the real labels, a round denominator
# A long table is tested on a seeded sample of its rows.
ALWAYS_ROWS = 1000
MOST_TARGETS = 40_000  # rows × classes
MOST_VALUES = 5_000_000  # rows × features
MOST_GROUP_ROWS = 256


@dataclass(frozen=True, eq=False)
class ShuffleTest:
    observed: float  # the held-out AUC with the real labels
    shuffled: Floats  # and with each shuffle of them
    rows: int  # how many took part

    __repr__ = showing("p_value", "observed", "shuffled", "rows")

    @property
    def p_value(self) -> float:
        """The share of labelings, the real one among them, that do at least as well."""
        return (1 + int(np.sum(self.shuffled >= self.observed - 1e-12))) / (1 + len(self.shuffled))


def shuffle_test(fit: Fit) -> ShuffleTest | None:
    """Score the real labels and SHUFFLES seeded shuffles of them by one rule: the best held-out AUC among
    the stand-ins that suit the method. None unless two classes have two groups each."""
    selects = fit.method.subset.rule != "all"
    sample, random = fit.sample, np.random.default_rng(SEED + 1)
    groups = np.arange(sample.n) if sample.clusters is None else sample.clusters
    if fit.method.pca_components and not selects:
        pca = fit.space.pca
        sample = sample.on(fit.from_file(pca.leading(pca.kept(fit.method.pca_components)).T))
    rows = _scorable(_affordable(sample, groups, random), sample.y, groups)
    if not len(rows):
        return None
    rows = rows[np.concatenate([batch.ravel() for batch in batches_by_size(groups[rows])])]
    y, groups = renumbered(sample.y[rows]), renumbered(groups[rows])
    with part(0, 3):
        Z = sample.take(rows)
        Z -= sample.stats.mean
        Z *= ratio(1.0, sample.stats.deviations)  # also zeroes the features that cannot be squared
        ridge = Ridge(normalize(Z), groups)
        stand_ins: list[Callable[[Floats], Iterator[Floats]]] = [ridge]
        if CLASSIFIERS[fit.method.classifier].curved:
            stand_ins.append(ridge.quadratic())
        if selects:
            stand_ins.append(BestFeatures(Z, groups))
    labelings, scores = np.vstack([y, _shuffles(y, groups, random)]), np.empty(1 + SHUFFLES)
    classes = np.arange(y.max() + 1 if y.max() > 1 else 1)  # of two classes, one tells all
    with part(1 / 2, 3 / 2):
        for span in spans(
            len(labelings), len(classes) * len(y), least=1 + min(Z.shape) // (4 * len(classes))
        ):
            members = labelings[span, None] == classes[:, None]
            targets = (members - members.mean(axis=2, keepdims=True)).reshape(-1, len(y))
            found = (values.reshape(members.shape) for each in stand_ins for values in each(targets))
            scores[span] = np.max([area_under_curve(each, members).mean(axis=1) for each in found], axis=0)
    return ShuffleTest(float(scores[0]), scores[1:], len(rows))


def _affordable(sample: Sample, groups: Ints, random: np.random.Generator) -> Ints:
    """All rows or, of a long table, about as many as the limits allow. Large groups are thinned first, and
    then whole groups are dropped from large classes, so that a rare class keeps its rows."""
    y, n_classes = sample.y, sample.stats.n_present
    most = max(ALWAYS_ROWS, min(MOST_TARGETS // n_classes, MOST_VALUES // sample.d))
    rows = np.arange(sample.n)
    if groups.max() + 1 < sample.n:
        cells, cell, sizes = np.unique(groups * sample.n_classes + y, return_inverse=True, return_counts=True)
        quotas = MOST_GROUP_ROWS / np.bincount(cells // sample.n_classes)[groups]
        if sample.n > most:
            quotas = np.minimum(quotas, max(most / len(cells), 4))
        rows = rows[random.random(sample.n) * sizes[cell] < quotas]
    if len(rows) > most:
        strata = rarest_classes(groups, y)
        sizes = np.bincount(strata[groups[rows]], minlength=sample.n_classes)
        rows = rows[(random.random(len(strata)) * sizes[strata] < most / n_classes)[groups[rows]]]
    return rows


def _scorable(rows: Ints, y: Ints, groups: Ints) -> Ints:
    """Those of the rows whose class has another group to learn from; none unless two classes do."""
    width = y.max() + 1
    enough = np.bincount(np.unique(groups[rows] * width + y[rows]) % width, minlength=width) > 1
    return rows[enough[y[rows]]] if np.count_nonzero(enough) > 1 else rows[:0]


def _shuffles(y: Ints, groups: Ints, random: np.random.Generator) -> Ints:
    """(SHUFFLES, n). Groups that lie within one class swap their labels; any other shuffles its own."""
    labels = np.empty(groups.max() + 1, dtype=np.intp)
    labels[groups] = y
    mixed = np.bincount(groups, y != labels[groups]) > 0
    swapped = random.permuted(np.tile(labels[~mixed], (SHUFFLES, 1)), axis=1)
    shuffles = np.empty((SHUFFLES, len(y)), dtype=np.intp)
    shuffles[:, ~mixed[groups]] = swapped[:, (np.cumsum(~mixed) - 1)[groups[~mixed[groups]]]]
    for batch in batches_by_size(groups):
        rows = batch[mixed[groups[batch[:, 0]]]]
        shuffles[:, rows] = random.permuted(np.tile(y[rows], (SHUFFLES, 1, 1)), axis=2)
    return shuffles
