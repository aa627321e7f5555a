"""Formulas that give the same answers as refitting plain LDA or QDA without each row."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ldaviz.core.fit.classifiers import log_priors
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.method import Method
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.blocks import centered, spans
from ldaviz.core.support.progress import part

# A row whose removal leaves less than this share of the spread in some direction changes the rank.
LEAST_REMAINDER = 1e-7
REFIT_BUDGET = 5e10  # rows refitted one by one, times the multiplications that each takes

Record = Callable[[slice, Floats | None], None]  # takes rows, and their log posteriors (C, m) if any


def _linear_left_out(fit: Fit, priors: Floats, record: Record) -> bool:
    """Where Sw = I, leaving out a row with residual u turns Sw into I − a u uᵀ, with a = nc / (nc − 1),
    and the Sherman-Morrison formula inverts that."""
    sample, stats = fit.sample, fit.sample.stats
    W, means = fit.from_file(fit.whitening.matrix()), fit.whitening.offsets
    apart = np.array([((means - mean) ** 2).sum(axis=1) for mean in means])
    growth = stats.counts / np.maximum(stats.counts - 1, 1)
    logs = log_priors(priors, stats.counts)[:, None]
    pivotal = []
    for span in spans(sample.n, 2 * max(sample.d, sample.n_classes), least=256):
        y = sample.y[span]
        own = y * len(y) + np.arange(len(y))
        u = W.T @ centered(sample.take(span), stats.mean)
        u -= means.T.take(y, axis=1)
        length, a = np.einsum("ij,ij->j", u, u), growth.take(y)
        remainder = 1 - a * length
        pivotal.append(span.start + np.flatnonzero(remainder < LEAST_REMAINDER))
        gain = a / np.maximum(remainder, LEAST_REMAINDER)
        # With v the row less a class's mean, the distance is v·v + gain (u·v)².
        along = means @ u
        along = np.subtract(along.take(own) + length, along, out=along)
        distances = (gain * along + 2) * along - length + apart.take(y, axis=1)
        distances.ravel()[own] = a * gain * length
        distances *= -(stats.freedom - 1) / 2
        distances += logs
        record(span, distances)
    rows = np.concatenate(pivotal)
    if len(rows) * (sample.d * min(sample.n, sample.d) ** 2 + 1e7) > REFIT_BUDGET:
        return False
    for row in rows:
        refit, one = Fit(sample.without_row(row), fit.method), slice(row, row + 1)
        record(one, refit.linear(priors).log_posteriors(sample.take(one)).T if refit.lda else None)
    return True


def _quadratic_left_out(fit: Fit, priors: Floats, record: Record) -> bool:
    """Only the row's own class changes, again by rank one. False if a class is or would become singular."""
    sample, rank = fit.sample, fit.whitening.rank
    with part(0, 10):
        if sample.counts[sample.counts > 0].min() < rank + 2 or fit.singular_classes:
            return False
    classifier = fit.classifier(priors)
    for span in classifier.spans(sample.n):
        columns, y = classifier.place(sample.take(span)), sample.y[span]
        scores = classifier.scores(columns)
        for c in np.flatnonzero(np.bincount(y)).tolist():
            shape, n, own = fit.shapes[c], sample.counts[c], np.flatnonzero(y == c)
            leverage = shape.distances(columns[:, own] - classifier.means[c][:, None]) * n / (n - 1) ** 2
            if leverage.max() > 1 - LEAST_REMAINDER:
                return False
            distances = (n - 2) * n / (n - 1) * leverage / (1 - leverage)
            volume = shape.log_determinant + np.log1p(-leverage) + rank * np.log((n - 1) / (n - 2))
            scores[c, own] = classifier.log_priors[c] - (distances + volume) / 2
        record(span, scores)
    return True


# Any other classifier, and any other setting away from its default, has no formula.
FORMULAS = {"lda": _linear_left_out, "qda": _quadratic_left_out}
FORMULA_SETTINGS = ("standardize", "regularization", "priors", "classifier", "transform")


def leave_one_out(fit: Fit, priors: Floats, record: Record) -> bool:
    """Record every row's answer, or return False if no formula holds for this fit."""
    plain = replace(Method(), **{name: getattr(fit.method, name) for name in FORMULA_SETTINGS})
    if fit.method != plain or fit.regularization.mode != "auto" or fit.sample.groups is not None:
        return False
    return fit.method.classifier in FORMULAS and FORMULAS[fit.method.classifier](fit, priors, record)
