"""Standard random draws, kept between calls so that a slider only has to reshape them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import spans
from ldaviz.core.support.progress import checkpoint, part
from ldaviz.data.dataset import Rows

# (seed, classes, features, points a class) -> an array of the last three as its shape
Sampler = Callable[[int, int, int, int], Floats]


@lru_cache(maxsize=1)
def draw(sampler: Sampler, seed: int, classes: int, features: int, per_class: int) -> Floats:
    """The sampler's numbers, read-only because threads and successive data sets share them."""
    numbers = sampler(seed, classes, features, per_class)
    numbers.setflags(write=False)
    return numbers


def separate_normals(seed: int, classes: int, features: int, per_class: int) -> Floats:
    """A stream for each class and feature, so that more of anything leaves the rest as it was."""
    numbers = np.empty((classes, features, per_class))
    for c in range(classes):
        checkpoint(c / classes)
        for j in range(features):
            np.random.default_rng([seed, c, j]).standard_normal(out=numbers[c, j])
    return numbers


def matched_normals(seed: int, classes: int, features: int, per_class: int) -> Floats:
    """Normals whose sample mean is 0 and whose covariance (over n) is the identity, in each class."""
    numbers = separate_normals(seed, classes, features, per_class)
    for block in numbers:
        block -= block.mean(axis=1, keepdims=True)
        variances, axes = np.linalg.eigh(block @ block.T / per_class)
        # Of all the maps that whiten, the symmetric one moves the points least.
        block[:] = (axes / np.sqrt(variances)) @ axes.T @ block
    return numbers


@lru_cache(maxsize=2)
def _labels_and_numbers(sizes: tuple[int, ...]) -> tuple[Ints, Ints]:
    labels = np.repeat(np.arange(len(sizes)), sizes)
    numbers = np.arange(1, len(labels) + 1)
    labels.setflags(write=False)
    numbers.setflags(write=False)
    return labels, numbers


def in_class_order(X: Floats, sizes: Sequence[int]) -> Rows:
    """Rows of which the first `sizes[0]` are class 0, and so on."""
    return Rows(X, *_labels_and_numbers(tuple(sizes)))


def reshaped(blocks: Sequence[Floats], maps: Sequence[Floats], shifts: Sequence[Floats]) -> Rows:
    """Class c is `maps[c] @ blocks[c] + shifts[c]`, where a block is (features, points)."""
    sizes = [block.shape[1] for block in blocks]
    columns = np.empty((len(blocks[0]), sum(sizes)))
    targets = np.split(columns, np.cumsum(sizes)[:-1], axis=1)
    for c, target in enumerate(targets):
        with part(c, len(targets)):
            for span in spans(sizes[c], len(columns)):
                np.matmul(maps[c], blocks[c][:, span], out=target[:, span])
                target[:, span] += shifts[c][:, None]
    return in_class_order(columns.T, sizes)
