"""What LDA computes on its way, for a lesson to put on the board: small matrices, and rows of bars."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr

MOST_FEATURES = 64
ROUNDING = 1e-13  # of the largest entry
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Working:
    symbol: str  # in LaTeX; it may be empty
    caption: str
    values: Floats  # a matrix, or one value for each bar
    concepts: tuple[str, ...]  # whose colors the columns or the bars take; one stands for all
    columns: Sequence[str] = ()  # their names
    rows: Sequence[str] = ()


def _cleaned(values: Floats) -> Floats:
    return np.where(np.abs(values) < ROUNDING * np.abs(values).max(initial=0), 0.0, values)


def _lambdas(count: int) -> tuple[str, ...]:
    return tuple(f"λ{k + 1}".translate(_SUBSCRIPTS) for k in range(count))


def _sb(analysis: Analysis) -> Floats:
    return analysis.stats.between_on(np.eye(len(analysis.features)))


def _means(analysis: Analysis) -> Working:
    stats, classes = analysis.stats, analysis.dataset.classes
    present = np.flatnonzero(stats.counts)
    values = stats.means[present] - (stats.mean if analysis.method.standardize else 0)
    concepts = tuple(f"class{c % 10 + 1}" for c in present)
    return Working(
        "m_c", tr("class means"), values.T, concepts, tuple(classes[c] for c in present), analysis.features
    )


def _within(analysis: Analysis) -> Working:
    identity, used = np.eye(len(analysis.features)), analysis.regularization_used
    values = _cleaned(analysis.stats.within_on(identity))
    if used.mode == "ridge":
        return Working(r"\within{S_w} + \alpha I", "", values + used.amount * identity, ("within",))
    return Working(r"\within{S_w}", tr("within"), values, ("within",))


def _between(analysis: Analysis) -> Working:
    return Working(r"\between{S_b}", tr("between"), _cleaned(_sb(analysis)), ("between",))


def _product(analysis: Analysis) -> Working | None:
    """On the columns of Sb, W Wᵀ / (n − C) acts as the inverse of Sw, however that is regularized."""
    if analysis.lda is None:
        return None
    W = analysis.lda.coefficients.T
    values = W @ W.T @ _sb(analysis) / max(analysis.stats.freedom, 1)
    return Working(r"\within{S_w^{-1}} \between{S_b}", "", _cleaned(values), ("lda",))


def _weights(analysis: Analysis) -> Working | None:
    if analysis.lda is None:
        return None
    W = analysis.lda.coefficients.T
    names = tuple(f"LD{k + 1}" for k in range(W.shape[1]))
    return Working(r"\lda{W}", tr("weights"), W, ("lda",), names, analysis.features)


def _traces(analysis: Analysis) -> Working:
    values = np.array([analysis.stats.within_diagonal.sum(), analysis.stats.between_diagonal.sum()])
    return Working("", tr("Traces"), values, ("within", "between"), ("tr Sw", "tr Sb"))


def _between_eigenvalues(analysis: Analysis) -> Working:
    values = _cleaned(np.linalg.eigvalsh(_sb(analysis))[::-1].astype(float))
    names = tuple(str(k + 1) for k in range(len(values)))
    return Working(r"\between{S_b}", tr("eigenvalues"), values, ("between",), names)


def _eigenvalues(analysis: Analysis) -> Working | None:
    """One for each feature. Sb has rank C − 1 at most, so the rest are zero."""
    if analysis.lda is None:
        return None
    found, d = analysis.lda.eigenvalues, len(analysis.features)
    symbol, values = r"\within{S_w^{-1}} \between{S_b}", np.pad(found, (0, d - len(found)))
    return Working(symbol, tr("eigenvalues"), values, ("lda",), _lambdas(d))


def _spreads(analysis: Analysis) -> Working:
    return Working("", tr("Each feature’s spread"), analysis.stats.deviations, ("pca",), analysis.features)


WORKINGS: dict[str, Callable[[Analysis], Working | None]] = {
    "means": _means,
    "within": _within,
    "between": _between,
    "product": _product,
    "weights": _weights,
    "traces": _traces,
    "between_eigenvalues": _between_eigenvalues,
    "eigenvalues": _eigenvalues,
    "spreads": _spreads,
}
SECRET = ("product", "weights", "eigenvalues")  # these give away a hidden answer


def workings(analysis: Analysis, names: tuple[str, ...]) -> list[Working]:
    """Those of the names that these data have."""
    if len(analysis.features) > MOST_FEATURES or not analysis.n_samples:
        return []
    return [found for name in names if (found := WORKINGS[name](analysis)) is not None]
