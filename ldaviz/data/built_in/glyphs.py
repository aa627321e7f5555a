"""Noisy 5 × 5 pictures of three shapes, with a test set."""

import numpy as np

from ldaviz.core.support.arrays import Floats, Mask
from ldaviz.data.built_in.draws import draw, in_class_order
from ldaviz.data.built_in.pixels import pixel_names
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.text.i18n import mark, tr

SIDE = 5
PIXELS = SIDE * SIDE
_TEST_PER_CLASS = 40

_DISTINCT = {
    mark("Plus"): "..#.. ..#.. ##### ..#.. ..#..",
    mark("X"): "#...# .#.#. ..#.. .#.#. #...#",
    mark("Frame"): "##### #...# #...# #...# #####",
}
_LOOKALIKE = {
    mark("Zero"): ".###. #...# #...# #...# .###.",
    mark("Eight"): ".###. #...# .###. #...# .###.",
    mark("Six"): ".###. #.... ####. #...# .###.",
}


def glyphs(per_class: int, flip: float, lookalike: int, ink: int, ink_unit: float, seed: int) -> Dataset:
    """`per_class` training pictures of each shape, in which every pixel flips with probability `flip`."""
    shapes = _LOOKALIKE if lookalike else _DISTINCT
    clean = np.array([[dot == "#" for dot in rows.replace(" ", "")] for rows in shapes.values()])
    # The test pictures come first in each stream, so the training size cannot change them.
    noise = draw(_picture_noise, seed, len(shapes), PIXELS + 1, _TEST_PER_CLASS + per_class)
    unit = ink_unit if ink else None
    return Dataset(
        "",
        _pictures(clean, noise[..., _TEST_PER_CLASS:], flip, unit),
        pixel_names(SIDE, SIDE) + ((tr("ink"),) if ink else ()),
        tuple(tr(name) for name in shapes),
        label=tr("shape"),
        test=_pictures(clean, noise[..., :_TEST_PER_CLASS], flip, unit),
        image_shape=(SIDE, SIDE),
        same_units=not ink,
    )


def _picture_noise(seed: int, classes: int, features: int, per_class: int) -> Floats:
    """Uniform numbers that decide the flips, and in the last feature normal ones for the ink."""
    noise = np.empty((classes, features, per_class))
    for c in range(classes):
        noise[c, :-1] = np.random.default_rng([seed, c, 0]).random((per_class, features - 1)).T
        noise[c, -1] = np.random.default_rng([seed, c, 1]).standard_normal(per_class)
    return noise


def _pictures(clean: Mask, noise: Floats, flip: float, ink_unit: float | None) -> Rows:
    classes, _, count = noise.shape
    lit = clean[..., None] ^ (noise[:, :PIXELS] < flip)
    columns = np.empty((PIXELS + (ink_unit is not None), classes, count))
    columns[:PIXELS] = lit.transpose(1, 0, 2)
    if ink_unit is not None:
        columns[PIXELS] = ink_unit * lit.sum(axis=1) + ink_unit * noise[:, PIXELS]
    return in_class_order(columns.reshape(len(columns), -1).T, [count] * classes)
