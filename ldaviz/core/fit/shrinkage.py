"""The amount of shrinkage that `auto` applies, chosen by held-out accuracy."""

import numpy as np

from ldaviz.core.fit.groups import batches_by_size, renumbered, shuffled_by_class
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.fit.whitening import Spectrum
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import less_class_rows, spans

# Plain LDA needs n − C of at least ROWS_A_DIMENSION × rank, unless the rank is below FEW_DIMENSIONS.
ROWS_A_DIMENSION = 3
FEW_DIMENSIONS = 8
AMOUNTS = np.concatenate(
    [
        [1e-7, 3e-7, 1e-6, 3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03],
        [0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 1],
    ]
)
MODERATE = 0.5
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9
ENOUGH_ROWS = 1000


def has_rows_enough(freedom: int, rank: int) -> bool:
    """Whether plain LDA, where it is defined, can be trusted."""
    return rank < FEW_DIMENSIONS or freedom >= ROWS_A_DIMENSION * rank


def choose_shrinkage(sample: Sample, spectrum: Spectrum, groups: Ints | None) -> float:
    """Of the AMOUNTS whose score, smoothed over neighbors, is within half a standard error of the best, the
    one nearest to MODERATE. Few rows make the best score a matter of luck, and the extremes are risky."""
    groups = np.arange(sample.n) if groups is None else groups
    if (step := sample.n // max(ENOUGH_ROWS, ROWS_A_DIMENSION * spectrum.rank)) > 1:
        rows = shuffled_by_class(sample.y)[::step]
        sample, groups = sample.subset(rows), renumbered(groups[rows])
        spectrum = sample.as_given.spectrum
    scores = held_out_accuracy(sample, spectrum, groups)
    scores = np.convolve(np.pad(scores, len(SMOOTHING) // 2, mode="edge"), SMOOTHING, mode="valid")
    best = scores.max()
    error = np.sqrt(max(best * (1 - best), 0.0) / sample.n)
    good = AMOUNTS[scores >= best - error / 2 - 1e-9][::-1]
    return float(good[np.argmin(np.abs(good - MODERATE))])


def held_out_accuracy(sample: Sample, spectrum: Spectrum, groups: Ints) -> Floats:
    """For each of AMOUNTS, the accuracy of LDA with each group left out in turn. It equals that of refits,
    except that the diagonal which shrinkage pulls toward stays that of all rows. The priors are the class
    proportions whatever the method says, so that priors never move the axes."""
    residuals, y = _residuals(sample, spectrum), sample.y
    keep = 1 - AMOUNTS
    scales = 1 / np.sqrt(np.maximum(np.outer(keep, spectrum.values) + AMOUNTS[:, None], spectrum.floor))
    means = spectrum.offsets * scales[:, None]  # whitened at each amount, as the residuals will be
    mean_mean = means @ means.mT
    right = np.zeros((len(AMOUNTS), sample.n), dtype=bool)
    for batch in batches_by_size(groups):
        for span in spans(len(batch), batch.shape[1] * (spectrum.rank + sample.n_classes) * 4, least=1):
            rows = batch[span]
            whitened = residuals[rows] * scales[:, None, None]
            row_row = whitened @ whitened.mT
            row_mean = whitened.reshape(len(AMOUNTS), rows.size, spectrum.rank) @ means.mT
            row_mean = row_mean.reshape(len(AMOUNTS), *rows.shape, sample.n_classes)
            scores = _scores_without(y[rows], sample.counts, keep, row_row, row_mean, mean_mean)
            scores += np.log(np.maximum(sample.counts, 1)) / max(sample.stats.freedom - rows.shape[1], 1)
            right[:, rows] = scores.argmax(axis=-1) == y[rows]
    return np.asarray(right.mean(axis=1))


def _residuals(sample: Sample, spectrum: Spectrum) -> Floats:
    """(n, rank), each row less its class's mean, along the spectrum's axes."""
    rows, stats = spectrum.spread.factor, sample.stats
    if rows is None:
        unit = ratio(1.0, np.sqrt(stats.target))
        rows = less_class_rows(sample.take(slice(None)), sample.y, stats.means) * unit
    return np.pad(spectrum.spread.coordinates(rows), ((0, 0), (0, len(spectrum.flat.values))))


def _scores_without(
    y: Ints, counts: Ints, keep: Floats, row_row: Floats, row_mean: Floats, mean_mean: Floats
) -> Floats:
    """The scores (amounts, groups, m, C) of each group's m rows, when that group is left out.

    The last three arguments are inner products under the inverse of the shrunk scatter M, among the group's
    residuals U and the class means. Without the group the means fall by `shares`ᵀ U, and M by Uᵀ `lost`(U),
    which Woodbury's identity turns into a `gain` for every inner product."""
    members = (y[..., None] == np.arange(len(counts))).astype(np.float64)
    remaining = counts - members.sum(axis=1, keepdims=True)
    shares = ratio(members, remaining)

    def lost(products: Floats) -> Floats:
        return np.asarray(keep[:, None, None, None] * (products + shares @ (members.mT @ products)))

    with_rows = row_row + members @ row_mean.mT  # x · U, for each whole row x
    with_means = row_mean - row_row @ shares  # U · μ, for each remaining mean μ
    gain = np.linalg.solve(np.eye(y.shape[1]) - lost(row_row), lost(with_means))
    products = row_mean + mean_mean[:, y] + with_rows @ (gain - shares)
    changes = (with_means * gain - shares * (row_mean + with_means)).sum(axis=2, keepdims=True)
    lengths = mean_mean.diagonal(axis1=1, axis2=2)[:, None, None] + changes
    return np.where(remaining > 0, products - lengths / 2, -np.inf)
