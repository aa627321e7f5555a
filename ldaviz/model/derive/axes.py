"""Choosing the plane that the scatter plot shows."""

from collections.abc import Sequence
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
    basis: Floats  # (d, k) in model space; a point's coordinates are (x − mean) @ basis
    titles: tuple[str, ...]
    origin: tuple[float, ...] = (0.0, 0.0)  # what the tick labels read at the mean
    rescaled: bool = False  # each axis is in its own standard deviations
    features: tuple[int, int] = (0, 1)  # those of a plane of two features
    names: tuple[str, ...] = ()  # of axes that were chosen one by one: LD3, PC2, F4, or "auto"
    mirrored: frozenset[int] = frozenset()  # the axes whose numbers fall to the right, or upward
    stretch: tuple[float, ...] = (1.0, 1.0, 1.0)  # in space: the length at which each axis's unit is drawn

    def flipped(self, flips: Sequence[bool]) -> "Axes":
        """The mirror image along some axes. Their titles and their numbers stay those of the tables."""
        signs = np.where(flips, -1.0, 1.0)
        mirrored = self.mirrored.symmetric_difference(np.flatnonzero(flips).tolist())
        return replace(self, basis=self.basis * signs, origin=tuple(self.origin * signs), mirrored=mirrored)


def plane_titles(discriminants: int = 2) -> dict[PlaneKind, str]:
    return {
        "lda": "LD1 × LD2" if discriminants > 1 else tr("LD1 × other spread"),
        "pca": "PC1 × PC2",
        "both": tr("Through LD1 and PC1"),
        "features": tr("Two features"),
        "pair": tr("Any two axes"),
        "trace": tr("Best trace ratio"),
        "free": tr("Turned by hand"),
    }


def offered_planes(analysis: Analysis) -> list[PlaneKind]:
    """The planes that exist for this fit, the default first."""
    if len(analysis.features) <= 2:
        return ["features"]
    if analysis.lda is None or not analysis.has_separation:
        return ["pca", "features", "pair"] if len(analysis.pca.eigenvalues) >= 2 else ["features"]
    if len(analysis.lda.eigenvalues) < 2:
        return (
            ["both", "lda", "pca", "features", "pair"]
            if analysis.dataset.key is None
            else ["both", "pca", "features", "pair"]
        )
    return ["lda", "pca", "both", "features", "pair", "trace"]


def total_scatter(analysis: Analysis, basis: Floats) -> Floats:
    return analysis.stats.within_on(basis) + analysis.stats.between_on(basis)


def chosen_axes(analysis: Analysis, plane: Plane, orientation: Frozen | None = None) -> Axes:
    """The axes of `plane` or, where this fit has no such plane, of the default one."""
    d = len(analysis.features)
    if d > 1 and (plane.kind == "pair" or set(plane.names[:2]) != {"auto"}):
        return _readable(analysis, _oriented(analysis, named_axes(analysis, plane.names[:2]), orientation))
    if plane.kind == "free" and plane.axes is not None and len(plane.axes.array) == d > 2:
        return Axes("free", plane.axes.array * analysis.scale[:, None], ("", ""))
    offered = offered_planes(analysis)
    kind = plane.kind if plane.kind in offered else offered[0]
    if kind == "features":
        pair = plane.features if d > 2 and max(plane.features) < d else (0, 1)
        return _readable(analysis, _feature_axes(analysis, pair))
    return method_axes(analysis, kind, orientation)


def space_axes(analysis: Analysis, plane: Plane, orientation: Frozen | None = None) -> Axes:
    """Three axes, to one scale where they share a unit. Otherwise each is drawn about as long as the rest."""
    axes = _oriented(analysis, named_axes(analysis, plane.names, "space"), orientation)
    spreads, families = _spreads(analysis, axes), [family_and_index(name)[0] for name in axes.names]
    has_one_unit = analysis.dataset.same_units or analysis.method.standardize
    # The spread that discriminants leave is scaled as they are.
    units = np.array(["LD" if each in ("LD", "auto") else "" for each in families])
    sizes = np.array([spreads[units == unit].max() for unit in units])
    if not has_one_unit:
        sizes = np.where(np.array(families) == "F", spreads, sizes)
    sizes[sizes == 0] = 1.0
    stretch = (sizes[0] if 1 / MAX_SPREAD < sizes[0] < MAX_SPREAD else 1.0) / sizes
    return replace(axes, basis=axes.basis * stretch, stretch=tuple(stretch), rescaled=len(set(sizes)) > 1)


def method_axes(analysis: Analysis, kind: PlaneKind, orientation: Frozen | None = None) -> Axes:
    """A plane made of eigenvectors. An axis that does not exist is zero."""
    components = np.zeros((len(analysis.features), 2))
    leading = analysis.pca.leading(2).T
    components[:, : leading.shape[1]] = leading
    axes = Axes("pca", components, ("PC1", "PC2"), names=("PC1", "PC2"))
    if (lda := analysis.lda) is not None and kind != "pca":
        if kind == "both":
            axes = _through_both(lda.directions[0], components)
        elif kind == "trace" and (best := analysis.trace_ratio) is not None:
            axes = Axes("trace", best.basis, (tr("First trace-ratio axis"), tr("Second trace-ratio axis")))
        elif len(lda.eigenvalues) >= 2:
            axes = Axes("lda", lda.coefficients[:2].T, ("LD1", "LD2"), names=("LD1", "LD2"))
        else:
            axes = named_axes(analysis, ("LD1", "auto"), "lda")
    return _readable(analysis, _oriented(analysis, axes, orientation))


def axis_counts(analysis: Analysis) -> dict[str, int]:
    """How many axes there are of each family."""
    discriminants = len(analysis.lda.eigenvalues) if analysis.lda and analysis.has_separation else 0
    return {"LD": discriminants, "PC": len(analysis.pca.eigenvalues), "F": len(analysis.features)}


def family_and_index(name: str) -> tuple[str, int]:
    """LD3 is ("LD", 2), and auto is ("auto", −1)."""
    family = name.rstrip("0123456789")
    return family, int(name[len(family) :] or 0) - 1


def named_axes(analysis: Analysis, names: Sequence[str], kind: PlaneKind = "pair") -> Axes:
    """Axes by name. For one that is "auto", repeated or missing from this fit comes the next of the same
    family as the others or, if there is none, the spread that the others leave."""
    counts = axis_counts(analysis)
    wanted = [family_and_index(name) for name in names]
    known = [each for each in dict.fromkeys(wanted) if 0 <= each[1] < counts.get(each[0], 0)]
    family = known[0][0] if known else "LD" if counts["LD"] else "PC"
    spare = ((family, index) for index in range(counts[family]) if (family, index) not in known)
    chosen = [
        each if each in known and wanted.index(each) == place else next(spare, ("auto", -1))
        for place, each in enumerate(wanted)
    ]
    basis, titles, origin = np.zeros((counts["F"], len(names))), [""] * len(names), [0.0] * len(names)
    for place, (family, index) in enumerate(chosen):
        if family == "F":
            feature = _feature_axes(analysis, (index, index))
            basis[index, place], titles[place], origin[place] = 1.0, feature.titles[0], feature.origin[0]
        elif family != "auto":
            lda = analysis.lda if family == "LD" else None
            basis[:, place] = (lda.coefficients if lda else analysis.pca.leading(index + 1))[index]
            titles[place] = f"{family}{index + 1}"
    others = ", ".join(filter(None, titles))
    for turn, place in enumerate(place for place, each in enumerate(chosen) if each[0] == "auto"):
        basis[:, place] = _spread_besides(analysis, basis)
        titles[place] = (
            tr("Further spread") if turn or "," in others else tr("Spread besides {axes}", axes=others)
        )
    found = tuple(family if index < 0 else f"{family}{index + 1}" for family, index in chosen)
    return Axes(kind, basis, tuple(titles), tuple(origin), names=found)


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


def _spread_besides(analysis: Analysis, axes: Floats) -> Floats:
    """What is left of a leading principal component once `axes` are regressed out, with a variance of 1."""
    k, components = axes.shape[1], analysis.pca.leading(axes.shape[1]).T
    scatter = total_scatter(analysis, np.hstack([axes, components]))
    slopes = np.linalg.lstsq(scatter[:k, :k], scatter[:k, k:], rcond=1e-12)[0]
    left = np.diag(scatter)[k:] - np.sum(slopes * scatter[:k, k:], axis=0)
    if left[best := int(left.argmax())] <= 1e-10 * scatter[k, k]:
        return np.zeros(len(axes))
    return np.asarray(
        (components[:, best] - axes @ slopes[:, best]) * np.sqrt(analysis.n_samples / left[best])
    )


def _oriented(analysis: Analysis, axes: Axes, orientation: Frozen | None) -> Axes:
    """An eigenvector's sign is arbitrary, so each stays on the side where it was. A feature has its own."""
    if orientation is None or len(orientation.array) != len(axes.basis):
        return axes
    k, before = axes.basis.shape[1], orientation.array * analysis.scale[:, None]
    both = total_scatter(analysis, np.hstack([axes.basis, before]))
    spreads = np.sqrt(np.abs(np.diag(both)))
    opposed = np.diag(both[:k, k:] < -1e-9 * np.outer(spreads[:k], spreads[k:]))  # beyond rounding error
    features = {place for place, name in enumerate(axes.names) if name.startswith("F")}
    return axes.flipped([i < len(opposed) and i not in features and opposed[i] for i in range(k)])


def _spreads(analysis: Analysis, axes: Axes) -> Floats:
    variances = np.diag(total_scatter(analysis, axes.basis)) / max(analysis.n_samples - 1, 1)
    return np.asarray(np.sqrt(np.maximum(variances, 0)))


def _readable(analysis: Analysis, axes: Axes) -> Axes:
    """Stretch the axes where their units differ so much that nothing could be seen.

    A method's own plane stays true to scale: if one feature flattens PCA's, that is what PCA found.
    """
    spreads = _spreads(analysis, axes)
    families = {family_and_index(name)[0] for name in axes.names} - {"auto"}
    is_mixed = "LD" in families and len(families) > 1  # scores share no unit with anything else
    comparable = not is_mixed and (analysis.dataset.same_units or families in ({"LD"}, {"PC"}))
    flat = is_mixed or (not comparable and 0 < spreads.min() < spreads.max() / MAX_SPREAD_RATIO)
    if not flat and (not spreads.any() or 1 / MAX_SPREAD < spreads.max() < MAX_SPREAD):
        return axes
    spreads[spreads == 0] = 1.0
    is_standardized = analysis.method.standardize and axes.kind == "features"
    in_deviations = tuple(tr("{axis} (in standard deviations)", axis=title) for title in axes.titles)
    titles = axes.titles if is_standardized else in_deviations
    return replace(axes, basis=axes.basis / spreads, titles=titles, origin=(0.0, 0.0), rescaled=True)
