"""How well a direction or a plane separates the classes."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.fit.components import Components, signed
from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.scatter import ClassStats, fisher, ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.progress import checkpoint

MOST_ITERATIONS = 100


@dataclass(frozen=True)
class Criterion:
    """The true, unregularized results of one unit direction."""

    between: float
    within: float
    j: float
    variance_share: float
    textbook: float | None  # (m₀ − m₁)² / (s₀² + s₁²), for two classes


def criterion(fit: Fit, w: Floats) -> Criterion:
    B = ratio(w, float(np.linalg.norm(w)))[:, None]
    line = fit.space.stats.on(B)
    between, within = float(line.between_diagonal[0]), float(line.within_diagonal[0])
    share = min(1.0, float(ratio(between + within, float(fit.space.stats.total_diagonal.sum()))))
    textbook = _textbook(fit, B, line) if line.n_present == 2 else None
    return Criterion(between, within, fisher(between, within), share, textbook)


def _textbook(fit: Fit, B: Floats, line: ClassStats) -> float:
    small, large = np.argsort(line.counts, kind="stable")[-2:]
    within = float(line.within_diagonal[0])
    own = within / 2  # how classes of one size share the scatter makes no difference
    if line.counts[small] < line.counts[large]:
        own = np.clip(fit.sample.smallest_class.mapped(fit.from_file(B)).diagonal()[0], 0.0, within)
    variances = own / line.counts[small] + (within - own) / line.counts[large]
    return fisher(float(line.offsets[small, 0] - line.offsets[large, 0]) ** 2, float(variances))


@dataclass(frozen=True, eq=False)
class TraceRatio:
    """The orthonormal W with the largest tr(WᵀSbW) / tr(WᵀSwW); Sw is regularized as in the fit."""

    basis: Floats  # (d, 2)
    ratio: float
    eigenvector_ratio: float  # that of the plane of LD1 and LD2


def trace_ratio(fit: Fit) -> TraceRatio | None:
    """Take the top two eigenvectors of Sb − ρ Sw, set ρ to their ratio, and repeat; ρ only rises."""
    if fit.lda is None or len(fit.lda.eigenvalues) < 2 or not fit.lda.eigenvalues.any():
        return None
    stats, span = fit.space.stats, _search_space(fit, fit.lda)
    between, within = stats.between_on(span), stats.within_on(span)
    mode, amount = fit.regularization.mode, fit.regularization.amount
    if mode == "ridge":
        within = within + amount * np.eye(len(within))
    elif mode == "shrinkage":
        target = fit.lda_space.stats.target
        added = (span.T * target) @ span if fit.reduction is None else np.diag(target)
        within = (1 - amount) * within + amount * added

    def score(W: Floats) -> float:
        return fisher(float(np.sum(W * (between @ W))), float(np.sum(W * (within @ W))))

    plane = np.linalg.qr(span.T @ fit.lda.leading(2).T).Q
    start = best = score(plane)
    for _ in range(MOST_ITERATIONS if np.isfinite(best) else 0):
        checkpoint()
        candidate = np.linalg.eigh(between - best * within).eigenvectors[:, :-3:-1]
        if not best * (1 + 1e-14) < (found := score(candidate)) < np.inf:
            break
        plane, best = candidate, found
    return TraceRatio(signed((span @ plane).T, np.sqrt(stats.target)).T, best, start)


def _search_space(fit: Fit, lda: Components) -> Floats:
    """An orthonormal basis of the directions in which the data vary. Any other would win by adding
    nothing to either trace."""
    if fit.reduction is not None:
        return fit.reduction
    if fit.regularization.mode == "none":
        return np.linalg.qr(fit.whitening.matrix()).Q
    varying, rank = fit.space.stats.total_diagonal > 0, fit.space.spectrum.rank
    if rank == np.count_nonzero(varying):
        return np.equal.outer(np.arange(len(varying)), np.flatnonzero(varying)).astype(np.float64)
    span = fit.space.pca.leading(rank).T
    if fit.regularization.mode != "shrinkage":
        return span
    # Shrinkage turns the discriminants out of the span of the rows.
    axes, lengths, _ = np.linalg.svd(np.hstack([span, lda.leading(2).T]), full_matrices=False)
    return axes[:, lengths > 1e-8]
