"""Recognizing a spectrum: features that are readings along one axis, such as wavelengths."""

import re
from typing import NamedTuple

import numpy as np

from ldaviz.core.fit.scatter import ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.data.dataset import Dataset

FEWEST_FEATURES = 20
SAMPLED_ROWS = 100
SMOOTH = 0.8  # the median correlation of neighbors
_NUMBERED = re.compile(r"(\D*)([0-9]{1,15}(?:[.,][0-9]+)?)(.*)")


class Wavelengths(NamedTuple):
    values: Floats  # (d,), rising or falling
    unit: str  # what the names have beside the number


def wavelengths(dataset: Dataset) -> Wavelengths | None:
    """If the names differ only in a number that rises or falls, and either it goes in even steps without
    merely counting the columns, or neighbors are much alike."""
    found = [match for name in dataset.features if (match := _NUMBERED.fullmatch(name))]
    if dataset.image_shape or len(found) < max(FEWEST_FEATURES, len(dataset.features)):
        return None
    if len({match.group(1, 3) for match in found}) > 1:
        return None
    values = np.array([float(match[2].replace(",", ".")) for match in found])
    steps = np.diff(values) * np.sign(values[-1] - values[0])
    if not (steps > 0).all():
        return None
    is_scale = values.min() >= 100 and np.quantile(steps, 0.9) < 1.5 * steps.min()
    if not is_scale and not _is_smooth(dataset.X[:: 1 + len(dataset.X) // SAMPLED_ROWS]):
        return None
    return Wavelengths(values, " ".join(filter(None, (part.strip(" _.") for part in found[0].group(1, 3)))))


def _is_smooth(X: Floats) -> bool:
    with np.errstate(all="ignore"):
        centered = X - X.mean(axis=0)
        lengths = np.sqrt(np.einsum("ij,ij->j", centered, centered))
        products = np.einsum("ij,ij->j", centered[:, 1:], centered[:, :-1])
        return bool(np.median(ratio(products, lengths[1:] * lengths[:-1])) > SMOOTH)
