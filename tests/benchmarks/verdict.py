"""The shuffle test, and all the results of "Is it real?", against scikit-learn."""

import warnings
from functools import partial
from statistics import median

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import ldaviz
from ldaviz.core.fit.groups import FOLDS
from ldaviz.core.validation.shuffle import SHUFFLES
from tests.benchmarks.timing import classes, heading, interleaved, limit_line, ms, seconds_of, speed_line

SHUFFLE_TARGETS = {(150, 4): 100, (2000, 20): 100, (100_000, 20): 100, (80, 3000): 500, (200, 10_000): 500}
PAGE_RUNS = {(200, 10_000): 3, (2000, 2000): 1}
RESULTS = (
    "held_out_scores",
    "cross_validation",
    "outliers",
    "shuffle_test",
    "dimension_curve",
    "shrinkage_curve",
)


def peer_fit(X, y):
    return LinearDiscriminantAnalysis(solver="svd" if len(X) <= X.shape[1] else "lsqr").fit(X, y)


def peer_fold(X, y):
    held_out = len(X) // FOLDS
    return peer_fit(X[held_out:], y[held_out:]).predict(X[:held_out])


def shuffle_test(X, y):
    return ldaviz.analyze(X, y).shuffle_test


def page(analysis):
    return [getattr(analysis, name) for name in RESULTS]


def run():
    warnings.simplefilter("ignore")
    heading("Fit and shuffle test", "ldaviz", "scikit-learn", "Ratio", "Target")
    for (n, d), target in SHUFFLE_TARGETS.items():
        X, y = classes(n, d)
        times = interleaved(
            {"ldaviz": partial(shuffle_test, X, y), "fold": partial(peer_fold, X, y)}, rounds=3
        )
        refits = FOLDS * (SHUFFLES + 1)
        speed_line(
            f"{n:,} × {d:,}", times["ldaviz"], {f"{refits:,} × one fold": refits * times["fold"]}, target
        )
    heading("All of “Is it real?”", "ldaviz", "One scikit-learn fit", "Ratio", "Target")
    page(ldaviz.analyze("iris"))  # for the imports
    for (n, d), runs in PAGE_RUNS.items():
        X, y = classes(n, d)
        own = median(seconds_of(partial(page, ldaviz.analyze(X, y))) for _ in range(runs))
        peer = median(seconds_of(partial(peer_fit, X, y)) for _ in range(3))
        limit_line(f"{n:,} × {d:,}", ms(own), ms(peer), own / peer, 5)
