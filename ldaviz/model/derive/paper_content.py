"""What the paper figure shows, in the units of its axes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.model.derive.axes import (
    MAX_SPREAD,
    axis_counts,
    chosen_axes,
    family_and_index,
    named_axes,
    total_scatter,
)
from ldaviz.model.derive.held_out_projection import HeldOutProjection, flatters
from ldaviz.model.derive.outlines import density, outline
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.results.methods import preparation_in_words
from ldaviz.model.state import Plane
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError
from ldaviz.text.numbers import percent

MOST_ARROWS, MOST_LABELS = 10, 100
LEAST_LINES = 10  # of type, in the figure's shorter side


def paper_axes(snapshot: Snapshot) -> tuple[str, str]:
    """The names of its axes: those of the window's plane if they have names, and otherwise LDA's.

    The second is "auto" if the first is the only one of its family. Its distributions are then shown.
    """
    plane, counts = snapshot.state.plane, axis_counts(snapshot.analysis)
    names = plane.names[:2]
    if names == ("auto", "auto") and plane.kind == "pca":
        names = ("PC1", "PC2")
    elif names == ("auto", "auto") and plane.kind == "features":
        names = tuple(f"F{j + 1}" for j in plane.features)
    if counts["F"] == 1:
        return "LD1" if counts["LD"] and names[0] != "F1" else "F1", "auto"
    x, y = named_axes(snapshot.analysis, names).names
    return (y, x) if x == "auto" else (x, y)


def has_biplot(names: tuple[str, str]) -> bool:
    """Whether one table of loadings has both axes."""
    return {family_and_index(name)[0] for name in names} in ({"LD"}, {"PC"})


@dataclass(frozen=True, eq=False)
class Biplot:
    title: str  # of its scale
    names: list[str]
    tips: Floats  # (2, m): loadings, as in their table but for the sign of a mirrored axis


class PaperContent:
    """The signs of the axes are those of the tables, whatever they are in the window."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.analysis, self.paper = snapshot, snapshot.analysis, snapshot.state.paper
        self.names = paper_axes(snapshot)
        self.is_distribution = self.names[1] == "auto"

    @lazy
    def is_complete(self) -> bool:
        """Computes all that is costly."""
        _ = self.curves, self.biplot, self.labelled_rows
        return True

    @lazy
    def projection(self) -> Projection:
        axes = named_axes(self.analysis, self.names)
        spreads = np.sqrt(np.abs(np.diag(total_scatter(self.analysis, axes.basis))))
        if any(spread and not 1 / MAX_SPREAD < spread < MAX_SPREAD for spread in spreads):
            axes = chosen_axes(self.analysis, Plane("pair", (0, 1), None, *self.names))  # which rescales them
        axes = axes.flipped([self.paper.mirror_x, self.paper.mirror_y])
        fitted = Projection.of(self.analysis, axes, self.snapshot.plain.order)
        return fitted if self.snapshot.state.fitted else HeldOutProjection.instead_of(fitted)

    @property
    def has_one_scale(self) -> bool:
        return has_biplot(self.names) or (
            self.analysis.dataset.same_units and all(name.startswith("F") for name in self.names)
        )

    @property
    def titles(self) -> tuple[str, str]:
        return self._title(0), tr("Density") if self.is_distribution else self._title(1)

    def _title(self, axis: int) -> str:
        (family, index), title = family_and_index(self.names[axis]), self.projection.axes.titles[axis]
        components = {"LD": self.analysis.lda, "PC": self.analysis.pca}.get(family)
        if components is None or len(components.eigenvalues) < 2:
            return title
        return f"{title} ({percent(float(components.explained_ratio[index]))})"

    @lazy
    def curves(self) -> dict[int, Floats]:
        """(2, m) for each class that has one: its outline, or its density."""
        projection, groups, found = self.projection, self.analysis.dataset.rows.group_codes, {}
        for c, (start, stop) in enumerate(pairwise(projection.order.starts.tolist())):
            points = projection.points[:, start:stop].astype(float)
            own = None if groups is None else groups[projection.order.row_of(np.arange(start, stop))]
            curve = density(points[0]) if self.is_distribution else outline(self.paper.outlines, points, own)
            if curve is not None:
                found[c] = curve
        return found

    @lazy
    def biplot(self) -> Biplot | None:
        if not (self.paper.biplot and has_biplot(self.names)):
            return None
        indices = [family_and_index(name)[1] for name in self.names]
        if self.names[0].startswith("LD"):
            title, table = tr("Structure coefficient"), self.analysis.loadings.structure
        else:
            title, table = tr("PCA loading"), self.analysis.pca.leading(max(indices) + 1)
        assert table is not None
        tips = table[indices] * np.where([[self.paper.mirror_x], [self.paper.mirror_y]], -1, 1)
        longest = np.argsort(-np.linalg.norm(tips, axis=0), kind="stable")[:MOST_ARROWS]
        return Biplot(title, [self.analysis.features[j] for j in longest], tips[:, longest])

    @lazy
    def labelled_rows(self) -> Ints:
        """All that were asked for; the first MOST_LABELS are drawn."""
        snapshot, kind, rows = self.snapshot, self.paper.point_labels, self.analysis.dataset.rows
        if kind.startswith("rows:"):
            wanted = [name.strip() for name in kind.removeprefix("rows:").split(",")]
            return np.flatnonzero(np.isin(rows.filled("ids").astype(str), wanted))
        if kind == "selected" and snapshot.state.selection is not None:
            return snapshot.state.selection.array
        if kind == "outliers":
            return np.array([outlier.row for outlier in self.analysis.outliers], np.intp)
        if kind == "mistakes" and self.analysis.lda is not None:
            return snapshot.mistakes
        return np.arange(len(rows) if kind == "all" else 0)

    def check(self) -> None:
        """Raise DataError if the type leaves no room, or a row to label is not among the fitted ones."""
        if min(self.paper.size.pixels(72)) < LEAST_LINES * self.paper.type_size:
            raise DataError(tr("The type is too large for a figure of this size."))
        if (kind := self.paper.point_labels).startswith("rows:"):
            found = {self.analysis.dataset.rows.name(row) for row in self.labelled_rows.tolist()}
            for name in map(str.strip, kind.removeprefix("rows:").split(",")):
                if name not in found:
                    raise DataError(tr("The figure has no row “{name}” to label.", name=name))

    @property
    def notes(self) -> list[str]:
        """What the figure must say itself, since it may be seen without its caption."""
        notes = [tr("The labels are shuffled")] if self.snapshot.state.shuffled else []
        if self.projection.is_held_out:
            notes.append(tr("Held-out (cross-validated) positions"))
        elif flatters(self.projection):
            notes.append(tr("Fitted positions, which overstate the separation"))
        return notes

    @property
    def caption(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        analysis, (x, y) = self.analysis, self.projection.axes.titles
        counted = {"n": analysis.n_samples, "label": analysis.label, "x": x}
        if self.is_distribution:
            yield tr("{x} of {n:,} rows by {label}: kernel densities, and the rows below them.", **counted)
        else:
            yield tr("{x} and {y} of {n:,} rows, by {label}.", y=y, **counted)
        yield from preparation_in_words(analysis)
        if analysis.dataset.test or analysis.dataset.unknown:
            yield tr("Test rows and rows without a label are not drawn.")
        if any(name.startswith("LD") for name in self.names) and axis_counts(analysis)["LD"] > 1:
            yield tr("A discriminant’s percentage is its share of the sum of the eigenvalues.")
        if any(name.startswith("PC") for name in self.names):
            yield tr("A component’s percentage is its share of the variance.")
        if self.projection.is_held_out:
            yield tr("Each row is placed by a fit that has not seen it.")
        elif flatters(self.projection):
            yield tr("The rows were used in the fit, and new rows would be less well separated.")
        yield tr("Large markers are the class means.")
        if not self.is_distribution and self.curves:
            yield {
                "points": tr("An ellipse holds 95 % of a Gaussian with its class’s mean and covariance."),
                "means": tr("Ellipses are 95 % confidence regions of the means."),
                "hulls": tr("Outlines are convex hulls."),
            }[self.paper.outlines]
        if self.biplot:
            yield (
                tr("Arrows, on the top and right axes, are within-class correlations with the scores.")
                if self.names[0].startswith("LD")
                else tr("Arrows, on the top and right axes, are the features’ weights in the components.")
            )
            if (count := len(analysis.features)) > MOST_ARROWS:
                yield tr("The {shown} longest of {count:,} are drawn.", shown=MOST_ARROWS, count=count)
        if (count := len(self.labelled_rows)) > MOST_LABELS:
            yield tr("The first {shown} of {count:,} labels are drawn.", shown=MOST_LABELS, count=count)
