"""Choosing the plane that the scatter plot shows."""

from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import Frozen, Plane, PlaneKind
from ldaviz.text.i18n import tr

MAX_SPREAD = 1e12  # the cloud is float32, and must survive being squared
MAX_SPREAD_RATIO = 8  # beyond it, equal scales would flatten the cloud to a line


@dataclass(frozen=True, eq=False)
class Axes:
    kind: PlaneKind
    basis: Floats  # (d, 2) in model space; a point's coordinates are (x − mean) @ basis
    titles: tuple[str, str]
    origin: tuple[float, float] = (0.0, 0.0)  # what the tick labels read at the mean
    rescaled: bool = False  # each axis is in its own standard deviations
    features: tuple[int, int] = (0, 1)  # those of a plane of two features


def plane_titles() -> dict[PlaneKind, str]:
    return {
        "lda": "LD1 × LD2",
        "pca": "PC1 × PC2",
        "both": tr("Through LD1 and PC1"),
        "features": tr("Two features"),
        "trace": tr("Best trace ratio"),
        "free": tr("Turned by hand"),
    }


def offered_planes(analysis: Analysis) -> list[PlaneKind]:
    """The planes that exist for this fit, the default first."""
    if len(analysis.features) <= 2:
        return ["features"]
    if analysis.lda is None or not analysis.has_separation:
        return ["pca", "features"] if len(analysis.pca.eigenvalues) >= 2 else ["features"]
    if len(analysis.lda.eigenvalues) < 2:
        return ["both", "pca", "features"]
    return ["lda", "pca", "both", "features", "trace"]


def total_scatter(analysis: Analysis, basis: Floats) -> Floats:
    return analysis.stats.within_on(basis) + analysis.stats.between_on(basis)


def chosen_axes(analysis: Analysis, plane: Plane, orientation: Frozen | None = None) -> Axes:
    """The axes of `plane` or, where this fit has no such plane, of the default one."""
    d = len(analysis.features)
    if plane.kind == "free" and plane.axes is not None and len(plane.axes.array) == d > 2:
        return Axes("free", plane.axes.array * analysis.scale[:, None], ("", ""))
    offered = offered_planes(analysis)
    kind = plane.kind if plane.kind in offered else offered[0]
    if kind == "features":
        pair = plane.features if d > 2 and max(plane.features) < d else (0, 1)
        return _readable(analysis, _feature_axes(analysis, pair))
    return method_axes(analysis, kind, orientation)


def method_axes(analysis: Analysis, kind: PlaneKind, orientation: Frozen | None = None) -> Axes:
    """A plane made of eigenvectors. An axis that does not exist is zero."""
    components = np.zeros((len(analysis.features), 2))
    leading = analysis.pca.leading(2).T
    components[:, : leading.shape[1]] = leading
    axes = Axes("pca", components, ("PC1", "PC2"))
    if (lda := analysis.lda) is not None and kind != "pca":
        if kind == "both":
            axes = _through_both(lda.directions[0], components)
        elif kind == "trace" and (best := analysis.trace_ratio) is not None:
            axes = Axes("trace", best.basis, (tr("First trace-ratio axis"), tr("Second trace-ratio axis")))
        elif len(lda.eigenvalues) >= 2:
            axes = Axes("lda", lda.coefficients[:2].T, ("LD1", "LD2"))
        else:
            axes = _beside_discriminant(analysis, lda.coefficients[0], components)
    return _readable(analysis, _oriented(analysis, axes, orientation))


def _feature_axes(analysis: Analysis, pair: tuple[int, int]) -> Axes:
    names = analysis.features
    basis = np.zeros((len(names), 2))
    titles, origin = ["", ""], [0.0, 0.0]
    for axis, feature in enumerate(pair[: len(names)]):
        basis[feature, axis] = 1.0
        titles[axis] = names[feature]
        if analysis.method.standardize:
            titles[axis] = tr("{axis} (standardized)", axis=names[feature])
        else:
            origin[axis] = float(analysis.stats.mean[feature])
    return Axes("features", basis, (titles[0], titles[1]), (origin[0], origin[1]), features=pair)


def _through_both(discriminant: Floats, components: Floats) -> Axes:
    first = components[:, 0]
    across = discriminant - first * (first @ discriminant)
    if (length := np.linalg.norm(across)) < 1e-9:
        return Axes("both", components, ("PC1", "PC2"))
    return Axes("both", np.column_stack([first, across / length]), ("PC1", tr("Toward LD1")))


def _beside_discriminant(analysis: Analysis, discriminant: Floats, components: Floats) -> Axes:
    """Two classes have one discriminant; the second axis shows the spread that it leaves."""
    scatter = total_scatter(analysis, np.column_stack([discriminant, components]))
    slopes = scatter[0, 1:] / (scatter[0, 0] or 1.0)
    left = np.diag(scatter)[1:] - slopes * scatter[0, 1:]
    best = int(left.argmax())
    second = np.zeros_like(discriminant)
    if left[best] > 1e-10 * scatter[1, 1]:
        second = (components[:, best] - slopes[best] * discriminant) * np.sqrt(
            analysis.n_samples / left[best]
        )
    return Axes("lda", np.column_stack([discriminant, second]), ("LD1", tr("Spread besides LD1")))


def _oriented(analysis: Analysis, axes: Axes, orientation: Frozen | None) -> Axes:
    if orientation is None or orientation.array.shape != axes.basis.shape:
        return axes
    both = np.hstack([axes.basis, orientation.array * analysis.scale[:, None]])
    agreement = np.diag(total_scatter(analysis, both), 2)
    # Loadings and exports keep their own signs, so a mirrored eigenvector says that it is one.
    x, y = (
        f"−{t}" if a < 0 and t in ("LD1", "LD2", "PC1", "PC2") else t
        for t, a in zip(axes.titles, agreement, strict=True)
    )
    return replace(axes, basis=axes.basis * np.where(agreement < 0, -1.0, 1.0), titles=(x, y))


def _readable(analysis: Analysis, axes: Axes) -> Axes:
    """Draw in standardized units where the features' own differ so much that nothing could be seen."""
    spreads = np.sqrt(
        np.maximum(np.diag(total_scatter(analysis, axes.basis)), 0) / max(analysis.n_samples - 1, 1)
    )
    comparable = analysis.dataset.same_units or axes.kind == "lda"
    flat = not comparable and 0 < spreads.min() < spreads.max() / MAX_SPREAD_RATIO
    if not flat and (not spreads.any() or 1 / MAX_SPREAD < spreads.max() < MAX_SPREAD):
        return axes
    spreads[spreads == 0] = 1.0
    x, y = axes.titles
    if not (analysis.method.standardize and axes.kind == "features"):
        x, y = tr("{axis} (standardized)", axis=x), tr("{axis} (standardized)", axis=y)
    return replace(axes, basis=axes.basis / spreads, titles=(x, y), origin=(0.0, 0.0), rescaled=True)
