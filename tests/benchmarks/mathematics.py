"""The API against scikit-learn."""

import warnings
from functools import partial
from itertools import islice

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import NearestNeighbors

import ldaviz
from ldaviz.core.validation.neighbors import line_accuracy
from tests.benchmarks.timing import classes, heading, interleaved, speed_line

FITS = {(150, 4): 2, (60_000, 784): 2, (100_000, 50): 4, (1_000_000, 20): 4, (200, 10_000): 5}
REFITS = 100  # of the peer's leave-one-out are timed, and all cost the same


def own_fit(X, y):
    result = ldaviz.analyze(X, y)
    return result.lda.eigenvalues, result.pca.eigenvalues


def peer_fit(solver, X, y):
    return LinearDiscriminantAnalysis(solver=solver).fit(X, y), PCA().fit(X)


def peer_neighbors(values, y):
    nearest = NearestNeighbors(n_neighbors=1).fit(values[:, None]).kneighbors(return_distance=False)
    return np.mean(y[nearest[:, 0]] == y)


def run():
    warnings.simplefilter("ignore")
    heading("Work", "ldaviz", "scikit-learn", "Ratio", "Target")
    for (n, d), target in FITS.items():
        X, y = classes(n, d, 10 if d == 784 else 3)
        # "lsqr" gives no eigenvalues. Only "svd" takes wide data, and on long tables it is the slower.
        solvers = ["svd"] if n < d else ["svd", "eigen"] if n < 1000 else ["eigen"]
        peers = {solver: partial(peer_fit, solver, X, y) for solver in solvers}
        times = interleaved({"ldaviz": partial(own_fit, X, y), **peers}, rounds=3 if n * d > 3e7 else 5)
        speed_line(f"Both sets of eigenvalues, {n:,} × {d:,}", times.pop("ldaviz"), times, target)
    X, y = classes(2000, 20)
    folds = list(islice(LeaveOneOut().split(X), REFITS))
    times = interleaved(
        {
            "ldaviz": lambda: ldaviz.analyze(X, y).cross_validation.accuracy,
            "lsqr": lambda: cross_val_score(LinearDiscriminantAnalysis(solver="lsqr"), X, y, cv=folds),
        }
    )
    peer = {"lsqr": times["lsqr"] * len(X) / REFITS}
    speed_line("Fit and leave-one-out, 2,000 × 20", times["ldaviz"], peer, 1000)
    X, y = classes(100_000, 1)
    times = interleaved(
        {"ldaviz": partial(line_accuracy, X[:, 0], y), "k-d tree": partial(peer_neighbors, X[:, 0], y)}
    )
    speed_line("1-NN on a line, 100,000", times.pop("ldaviz"), times, 20)
