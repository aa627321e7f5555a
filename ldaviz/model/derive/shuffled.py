"""A data set whose rows have traded their labels."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ldaviz.core.support.arrays import Ints
from ldaviz.data.dataset import Dataset
from ldaviz.text.i18n import later
from ldaviz.text.notices import Notice

SHUFFLED = "labels-shuffled"  # the code of the notice


@lru_cache(maxsize=1)
def _random_order(count: int) -> Ints:
    return np.random.default_rng(0).permutation(count)


def with_shuffled_labels(dataset: Dataset, share: float) -> Dataset:
    """This share of the fitted rows, in a random order, each take the label of the next.

    The classes keep their sizes, and one more row changes at most two labels, so the share can be played.
    """
    count = len(dataset.rows)
    chosen = _random_order(count)[: round(share * count)]
    if len(chosen) < 2:
        return dataset
    y = dataset.y.copy()
    y[chosen] = np.roll(y[chosen], -1)
    text = later(
        "The labels of {count:,} of {total:,} rows are shuffled, so these are not the results of your data.",
        count=len(chosen),
        total=count,
    )
    notices = (Notice(SHUFFLED, text), *dataset.notices)
    return replace(dataset, rows=replace(dataset.rows, y=y), notices=notices)
