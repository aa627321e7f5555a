"""Features from which the label can be read off, as when the label was made by cutting one of them."""

import math

import numpy as np

from ldaviz.core.fit.sample import Sample
from ldaviz.core.support.arrays import Floats, Ints, Mask

MOST_LEAKS = 3  # if more features part the classes, these are simply far apart
MOST_ON_A_CUT = 0.02  # the share of rows that rounding may put exactly on a cut
CHANCE = 0.001
TRIAL_ROWS = 200


def leaking_features(sample: Sample) -> Ints:
    """The features in which no two classes overlap, where there are too many rows for that to be chance."""
    counts = sample.counts[sample.counts > 0].tolist()
    log_ways = math.lgamma(sample.n + 1) - sum(math.lgamma(count + 1) for count in counts)
    if len(counts) < 2 or log_ways < math.lgamma(len(counts) + 1) + math.log(sample.d / CHANCE):
        return np.zeros(0, np.intp)
    trial = slice(None, None, 1 + sample.n // TRIAL_ROWS)
    candidates = np.flatnonzero(_parted(sample.take(trial), sample.y[trial]))
    if len(candidates):
        candidates = candidates[_parted(sample.take(slice(None))[:, candidates], sample.y)]
    return candidates if len(candidates) <= MOST_LEAKS else candidates[:0]


def _parted(X: Floats, y: Ints) -> Mask:
    """Which columns' classes have ranges that at most touch, in few rows."""
    members = [X[y == c] for c in np.flatnonzero(np.bincount(y))]
    lows = np.sort([rows.min(axis=0) for rows in members], axis=0)[1:]
    highs = np.sort([rows.max(axis=0) for rows in members], axis=0)[:-1]
    parted = np.all(highs <= lows, axis=0)
    for j in np.flatnonzero(parted & np.any(highs == lows, axis=0)):
        parted[j] = np.isin(X[:, j], highs[highs[:, j] == lows[:, j], j]).sum() <= MOST_ON_A_CUT * len(y) + 2
    return np.asarray(parted)
