"""On noise, the shuffle test rejects about 5 % of the time, and the interval covers the true score.

For closer rates, run this file with Python and a number of draws."""

import sys

import numpy as np
import pytest

from ldaviz.core.fit.method import Method, Subset
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.results.analysis import Analysis

# The subjects of each class, the rows of a subject, and the features
KINDS = {
    "independent": ((30, 30, 30), 1, 4),
    "replicated": ((12, 12), 3, 6),
    "copied": ((12, 12), 3, 12),
    "repeated measures": ((6, 6), 6, 4),
    "unbalanced": ((135, 15), 1, 4),
    "wide": ((15, 15), 1, 200),
    "selected": ((15, 15), 1, 60),
}


def noise(kind, seed):
    sizes, repeats, d = KINDS[kind]
    random, subjects = np.random.default_rng(seed), np.arange(sum(sizes)).repeat(repeats)
    X, y = random.normal(size=(sum(sizes), d))[subjects], np.arange(len(sizes)).repeat(sizes)[subjects]
    groups = None
    if kind in ("replicated", "repeated measures"):
        X, groups = X + 0.3 * random.normal(size=X.shape), subjects
    if kind == "repeated measures":
        y = np.arange(len(y)) % 2
    rows = Rows(X, y, np.arange(len(y)) + 1, groups=groups)
    dataset = Dataset(kind, rows, tuple(map(str, range(d))), tuple("abc"[: len(sizes)]))
    return Analysis(dataset, Method(subset=Subset.parse("best:5" if kind == "selected" else "all")))


def rates(kind, draws):
    """How often the test rejects, and the interval covers. Any classifier truly scores the baseline here."""
    found = []
    for seed in range(draws):
        result = noise(kind, seed)
        score, test = result.score(result.cross_validation), result.shuffle_test
        found.append((test.p_value <= 0.05, score.interval[0] <= score.baseline <= score.interval[1]))
    return np.mean(found, axis=0)


@pytest.mark.parametrize("kind", KINDS)
def test_noise_is_seldom_taken_for_a_finding(kind):
    rejected, covered = rates(kind, 30)
    assert rejected <= 0.15 and covered >= 0.85


if __name__ == "__main__":
    for name in sys.argv[2:] or KINDS:
        print("{}: rejected {:.1%}, covered {:.1%}".format(name, *rates(name, int(sys.argv[1]))))
