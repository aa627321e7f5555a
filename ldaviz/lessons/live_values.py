"""The live values that a lesson's prose can name."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from ldaviz.core.fit.components import Components
from ldaviz.core.fit.criterion import Criterion
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import LazyCall, LazyResult, lazy
from ldaviz.model.derive.direction import Direction
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import BuiltIn
from ldaviz.text.numbers import MISSING, degrees, number, parts_and_sum, percent, significant, whole

HIDDEN = "?"
MOST_COEFFICIENTS = 6
SUMMED = ("between", "within", "total")


@dataclass(frozen=True)
class Value:
    read: Callable[[Snapshot], Any]  # None where the scene has no such value
    write: Callable[[Any], str]
    costly: Callable[[Snapshot], LazyResult] | None = None  # what must be computed before `read` is quick
    secret: bool = False  # it gives away the answer, while that is hidden


def _share(value: float) -> str:
    """More digits near the ends, so that nearly all does not read as all."""
    return percent(value, 2 if 1e-12 < min(value, 1 - value) < 0.01 else 1)


def _vector(values: Floats) -> str:
    parts = [f"{round(value, 2) + 0.0:.2f}".replace("-", "−") for value in values[:MOST_COEFFICIENTS]]
    return f"({', '.join(parts)}{', …' if len(values) > MOST_COEFFICIENTS else ''})"


def _lda(now: Snapshot) -> Components | None:
    return now.analysis.lda


def _pca(now: Snapshot) -> Components | None:
    return now.analysis.pca if now.analysis.n_samples > 1 else None


FitOf = Callable[[Snapshot], Components | None]


def _nth(fit_of: FitOf, values: Callable[[Components], Floats], k: int, now: Snapshot) -> float | None:
    found = fit_of(now)
    return None if found is None or k >= len(found.eigenvalues) else float(values(found)[k])


def _eigenvalue(fit_of: FitOf, k: int) -> Callable[[Snapshot], float | None]:
    return partial(_nth, fit_of, lambda found: found.eigenvalues, k)


def _ratio(fit_of: FitOf, k: int) -> Callable[[Snapshot], float | None]:
    return partial(_nth, fit_of, lambda found: found.explained_ratio, k)


def _axis(fit_of: FitOf, k: int, now: Snapshot) -> Floats | None:
    found = fit_of(now)
    if found is None or k >= len(found.eigenvalues) or not found.eigenvalues[k]:
        return None
    axis: Floats = found.leading(k + 1)[k]
    return axis


def _along(fit_of: FitOf, measure: Callable[[Criterion], float]) -> Callable[[Snapshot], float | None]:
    return lambda now: None if (w := _axis(fit_of, 0, now)) is None else measure(now.analysis.criterion(w))


def _j_of_centers(now: Snapshot) -> float | None:
    angle = now.plain.centers_angle
    return None if angle is None else Direction(now.plain, angle).criterion.j


def _centers_to_best(now: Snapshot) -> float | None:
    """As drawn, so that whitening closes it."""
    projection = now.projection
    if projection.centers_angle is None:
        return None
    return abs((projection.centers_angle - projection.extreme_angles[1] + 90) % 180 - 90)


def _ld1_to_ld2(now: Snapshot) -> float | None:
    first, second = _axis(_lda, 0, now), _axis(_lda, 1, now)
    return None if first is None or second is None else _angle(first, second)


def _angle(a: Floats, b: Floats) -> float:
    return math.degrees(math.acos(min(1.0, abs(float(a @ b)))))


def _plane_ratio(now: Snapshot, best: bool) -> float | None:
    found = now.analysis.trace_ratio
    return None if found is None else found.ratio if best else found.eigenvector_ratio


def _shown_plane_ratio(now: Snapshot) -> float | None:
    kind = now.projection.axes.kind
    return _plane_ratio(now, kind == "trace") if kind in ("lda", "trace") else None


def _ranked_feature(now: Snapshot, place: int) -> str:
    return now.analysis.features[int(now.analysis.f_statistics.argsort(kind="stable")[place])]


def _heaviest_in_pc1(now: Snapshot) -> str | None:
    w = _axis(_pca, 0, now)
    return None if w is None else now.analysis.features[int((w**2).argmax())]


def _top_weight_in_pc1(now: Snapshot) -> float | None:
    w = _axis(_pca, 0, now)
    return None if w is None else float((w**2).max())


def _neighbors_in_pca_plane(analysis: Analysis) -> float | None:
    return analysis.neighbor_accuracy(analysis.pca.leading(2).T) if analysis.n_samples > 1 else None


_plane_neighbors = lru_cache(maxsize=1)(partial(LazyCall, _neighbors_in_pca_plane))


def _of_analysis(member: lazy[Any]) -> Callable[[Snapshot], LazyResult]:
    return lambda now: LazyResult(now.analysis, member)


def _accuracy(member: lazy[Any], read: Callable[[Analysis], float | None]) -> Value:
    return Value(lambda now: read(now.analysis) if now.analysis.lda else None, percent, _of_analysis(member))


def _neighbors(read: Callable[[Analysis], float | None], secret: bool = False) -> Value:
    return Value(lambda now: read(now.analysis), percent, _of_analysis(Analysis.nearest_neighbor), secret)


VALUES: dict[str, Value] = {
    # The data
    "rows": Value(lambda now: now.analysis.n_samples, whole),
    "features": Value(lambda now: len(now.dataset.features), whole),
    "classes": Value(lambda now: now.analysis.stats.n_present, whole),
    "freedom": Value(lambda now: now.analysis.n_samples - now.analysis.stats.n_present, whole),
    "best_feature": Value(partial(_ranked_feature, place=-1), str),
    "worst_feature": Value(partial(_ranked_feature, place=0), str),
    # Your direction
    "angle": Value(lambda now: now.direction.angle, degrees),
    "j": Value(lambda now: now.direction.criterion.j if now.analysis.lda else None, number),
    "j_two_class": Value(lambda now: now.direction.criterion.textbook, number),
    "between": Value(lambda now: now.direction.criterion.between, significant),
    "within": Value(lambda now: now.direction.criterion.within, significant),
    "total": Value(lambda now: now.direction.criterion.between + now.direction.criterion.within, significant),
    "variance_share": Value(lambda now: now.direction.criterion.variance_share, _share),
    "neighbors": Value(
        lambda now: now.direction.neighbor_accuracy,
        percent,
        lambda now: LazyResult(now.direction, Direction.neighbor_accuracy),
    ),
    "share_of_best": Value(lambda now: now.direction.share_of_best, _share, secret=True),
    "angle_to_best": Value(lambda now: now.direction.degrees_from_best, degrees, secret=True),
    # The class centers
    "j_centers": Value(_j_of_centers, number),
    "centers_to_best": Value(_centers_to_best, degrees, secret=True),
    # LDA
    "discriminants": Value(lambda now: len(now.analysis.lda.eigenvalues) if now.analysis.lda else 0, whole),
    "lambda1": Value(_eigenvalue(_lda, 0), number, secret=True),
    "lambda2": Value(_eigenvalue(_lda, 1), number, secret=True),
    "ld1_share": Value(_ratio(_lda, 0), _share, secret=True),
    "ld2_share": Value(_ratio(_lda, 1), _share, secret=True),
    "ld1": Value(partial(_axis, _lda, 0), _vector, secret=True),
    "j_ld1": Value(_along(_lda, lambda found: found.j), number, secret=True),
    "ld1_variance_share": Value(_along(_lda, lambda found: found.variance_share), _share, secret=True),
    "ld1_to_ld2": Value(_ld1_to_ld2, degrees),
    "ld1_to_pc1": Value(lambda now: now.analysis.angle_degrees, degrees, secret=True),
    "trace_ratio": Value(_shown_plane_ratio, number, _of_analysis(Analysis.trace_ratio)),
    "trace_ratio_ld": Value(partial(_plane_ratio, best=False), number, _of_analysis(Analysis.trace_ratio)),
    "trace_ratio_best": Value(partial(_plane_ratio, best=True), number, _of_analysis(Analysis.trace_ratio)),
    "regularization_amount": Value(lambda now: now.analysis.regularization_used.amount, "{:.4g}".format),
    # The wall, in 3-D
    "wall_j": Value(lambda now: now.wall and now.wall.separation, number),
    "wall_share": Value(lambda now: now.wall and now.wall.share_of_best, _share, secret=True),
    # PCA
    "pc1_share": Value(_ratio(_pca, 0), _share),
    "pc2_share": Value(_ratio(_pca, 1), _share),
    "pc3_share": Value(_ratio(_pca, 2), _share),
    "two_pcs_share": Value(partial(_nth, _pca, lambda found: found.cumulative, 1), _share),
    "pc1": Value(partial(_axis, _pca, 0), _vector),
    "j_pc1": Value(_along(_pca, lambda found: found.j), number),
    "pc1_top_feature": Value(_heaviest_in_pc1, str),
    "pc1_top_weight": Value(_top_weight_in_pc1, _share),
    "pca_components": Value(lambda now: now.state.method.pca_components or len(now.dataset.features), whole),
    # Accuracy
    "neighbors_all": _neighbors(lambda fit: fit.nearest_neighbor.all_features),
    "neighbors_pc1": _neighbors(lambda fit: fit.nearest_neighbor.pc1),
    "neighbors_ld1": _neighbors(lambda fit: fit.nearest_neighbor.ld1, secret=True),
    "neighbors_two_pcs": Value(
        lambda now: _plane_neighbors(now.analysis).result,
        percent,
        lambda now: LazyResult(_plane_neighbors(now.analysis), LazyCall.result),
    ),
    "accuracy": _accuracy(Analysis.cross_validation, lambda fit: fit.cross_validation.accuracy),
    "training_accuracy": _accuracy(Analysis.training, lambda fit: fit.training_accuracy),
    "test_accuracy": _accuracy(Analysis.test, lambda fit: fit.test_accuracy),
    "lda_accuracy": _accuracy(
        Analysis.classifier_comparison, lambda fit: fit.classifier_comparison.lda.accuracy
    ),
    "qda_accuracy": _accuracy(
        Analysis.classifier_comparison, lambda fit: fit.classifier_comparison.qda.accuracy
    ),
    "guessing": Value(lambda now: now.analysis.baseline_accuracy, percent),
}


def _parameter(key: str, now: Snapshot) -> float | None:
    source = now.state.source
    return dict(source.values).get(key) if isinstance(source, BuiltIn) else None


def value_named(name: str) -> Value:
    """One of VALUES, or else a parameter of the generator."""
    return VALUES.get(name) or Value(partial(_parameter, name), "{:,.10g}".format)


def shown(name: str, now: Snapshot, beside: Collection[str] = ()) -> str:
    """`beside` names the values in the same text. A total is written so that it is the sum of its parts."""
    if name in SUMMED and "total" in beside:
        criterion = now.direction.criterion
        return parts_and_sum(criterion.between, criterion.within)[SUMMED.index(name)]
    value = value_named(name)
    if value.secret and now.state.answer == "hidden":
        return HIDDEN
    return MISSING if (found := value.read(now)) is None else value.write(found)
