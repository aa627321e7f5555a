"""Tables of the fit: classes, axes, features and scatter."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ldaviz.core.fit.components import Components
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.bootstrap import LoadingIntervals
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import Column, DeclaredTable, ResultTable
from ldaviz.text.i18n import mark, tr
from ldaviz.text.numbers import number, p_value, percent, whole

PRINTED_AXES, PRINTED_FEATURES, PRINTED_LOADINGS = 10, 30, 3
MOST_COMPONENTS = 10  # in the PCA loadings; each is costly for wide data
MOST_SCATTER_FEATURES = 64


@DeclaredTable("classes", mark("Classes"), section="data", needs_lda=False)
def classes(analysis: Analysis) -> ResultTable:
    return ResultTable(
        [
            Column(tr("Class"), analysis.dataset.classes),
            Column(tr("Rows"), list(analysis.classes.values()), whole),
            Column(tr("Prior"), analysis.priors, percent),
        ]
    )


def axis_names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{k + 1}" for k in range(count)]


def _eigenvalues(axes: Components, prefix: str, titles: Sequence[str], tips: Sequence[str]) -> ResultTable:
    share, total_tip = partial(percent, decimals=2), tr("This share and those above it, added up.")
    columns = [
        Column(tr("Axis"), axis_names(prefix, len(axes.eigenvalues))),
        Column(titles[0], axes.eigenvalues, number, tips[0], "λ"),
        Column(titles[1], axes.explained_ratio, share, tips[1], tr("Share")),
        Column(tr("Cumulative"), axes.cumulative, share, total_tip, tr("Sum")),
    ]
    return ResultTable(columns, printed_rows=PRINTED_AXES)


@DeclaredTable("eigenvalues", mark("Linear discriminants"), section="lda")
def eigenvalues(analysis: Analysis) -> ResultTable | None:
    tips = tr("J along this discriminant, with any regularization included."), tr("Its share of separation.")
    titles = tr("Eigenvalue"), tr("Share of separation")
    return _eigenvalues(analysis.lda, "LD", titles, tips) if analysis.lda else None


@DeclaredTable("pca_eigenvalues", mark("Principal components"), section="pca", needs_lda=False)
def pca_eigenvalues(analysis: Analysis) -> ResultTable:
    tips = tr("The variance along this principal component."), tr("Its share of variance.")
    return _eigenvalues(analysis.pca, "PC", (tr("Variance"), tr("Share of variance")), tips)


@DeclaredTable("directions", mark("LDA against PCA"), section="directions", needs_lda=False)
def directions(analysis: Analysis) -> ResultTable:
    neighbors, lda = analysis.nearest_neighbor, analysis.lda if analysis.has_separation else None
    rows = []
    for name, axes, accuracy in (("LD1", lda, neighbors.ld1), ("PC1", analysis.pca, neighbors.pc1)):
        if axes:
            found = analysis.criterion(axes.leading(1)[0])
            rows.append((name, found.j, found.variance_share, accuracy))
    return ResultTable.of_rows(
        {
            tr("Direction"): str,
            tr("Fisher’s J"): number,
            tr("Share of variance"): percent,
            tr("1-NN"): percent,
        },
        [*rows, (tr("All features"), None, None, neighbors.all_features)],
    )


def _by_f(analysis: Analysis) -> Ints:
    return np.argsort(-analysis.f_statistics, kind="stable")


def by_feature(analysis: Analysis, *columns: Column) -> ResultTable:
    """A row a feature. A report lists those with the largest F."""
    names = Column(tr("Feature"), analysis.features)
    return ResultTable([names, *columns], printed_rows=PRINTED_FEATURES, ranking=partial(_by_f, analysis))


def notes_on_rows(analysis: Analysis) -> list[str]:
    """What every test, and every F, must be read with."""
    notes = []
    if analysis.lda and analysis.tests.n_means:
        notes.append(
            tr(
                "The tests and the F values use the {count:,} means of each group and class, since the rows "
                "of a group are not independent.",
                count=analysis.tests.n_means,
            )
        )
    if analysis.chosen is not None:
        notes.append(tr("The features were chosen on these rows, so the p values are too small."))
    return notes


@DeclaredTable("features", mark("Features"), section="features", needs_lda=False, notes=notes_on_rows)
def features(analysis: Analysis) -> ResultTable:
    f, p = Column("F", analysis.f_statistics, number), Column("p", analysis.f_p_values, p_value)
    return by_feature(analysis, f, p, *choice_columns(analysis))


def choice_columns(analysis: Analysis) -> list[Column]:
    """How far to trust that each feature was picked, by a subset's rule or by the eye among very many."""
    columns = []
    if analysis.chosen is not None or len(analysis.features) > analysis.n_samples:
        tip = tr(
            "The false-discovery rate: the expected share of noise among the features with so large an F."
        )
        columns.append(Column(tr("False discoveries"), analysis.false_discovery_rates, p_value, tip, "FDR"))
    if (shares := analysis.shares_of_folds) is not None:
        tip = tr("The share of the folds that chose this feature too.")
        columns.append(Column(tr("Chosen"), shares, partial(percent, decimals=0), tip))
    return columns


def _loadings(analysis: Analysis, kind: str) -> ResultTable:
    axes = analysis.pca.leading(MOST_COMPONENTS) if kind == "pca" else getattr(analysis.loadings, kind)
    titles = axis_names("PC" if kind == "pca" else "LD", len(axes))
    columns = [Column(title, axis, number) for title, axis in zip(titles, axes, strict=True)]
    return replace(by_feature(analysis, *columns), printed_columns=1 + PRINTED_LOADINGS)


DeclaredTable(
    "raw_loadings",
    mark("Raw coefficients"),
    mark("Raw coefficients: the change in the score for one unit of the feature."),
    section="features",
)(partial(_loadings, kind="raw"))
DeclaredTable(
    "loadings",
    mark("Standardized coefficients"),
    mark("Standardized coefficients: the change in the score for one within-class standard deviation."),
    section="features",
)(partial(_loadings, kind="standardized"))
DeclaredTable(
    "structure_loadings",
    mark("Structure coefficients"),
    mark("Structure coefficients: the within-class correlation with the score."),
    section="features",
)(partial(_loadings, kind="structure"))
DeclaredTable(
    "pca_loadings",
    mark("PCA loadings"),
    mark("PCA loadings: the feature’s weight in a component of unit length."),
    section="features",
    needs_lda=False,
)(partial(_loadings, kind="pca"))


def intervals_in_words(analysis: Analysis) -> str:
    found = analysis.loading_intervals
    if not isinstance(found, LoadingIntervals):
        return str(found)
    if found.n_groups is None:
        return tr("95 % intervals from {count:,} bootstrap samples of the rows.", count=found.resamples)
    return tr(
        "95 % intervals from {count:,} bootstrap samples of the {groups:,} groups.",
        count=found.resamples,
        groups=found.n_groups,
    )


@DeclaredTable(
    "loading_intervals",
    mark("Intervals of the standardized coefficients"),
    section="intervals",
    notes=lambda analysis: [intervals_in_words(analysis)],
)
def loading_intervals(analysis: Analysis) -> ResultTable | None:
    found, axes = analysis.loading_intervals, analysis.loadings.standardized
    if not isinstance(found, LoadingIntervals) or axes is None:
        return None
    columns = []
    for name, axis, low, high in zip(
        axis_names("LD", len(axes)), axes, *found.bounds["standardized"], strict=False
    ):
        titles = name, tr("{axis} low", axis=name), tr("{axis} high", axis=name)
        columns += [
            Column(title, values, number) for title, values in zip(titles, (axis, low, high), strict=True)
        ]
    return by_feature(analysis, *columns)


def _matrix(rows: Sequence[str], columns: Sequence[str], values: Floats) -> ResultTable:
    format = partial(number, digits=6 if len(columns) <= 2 else 4)
    return ResultTable(
        [Column("", rows), *(Column(name, values[:, j], format) for j, name in enumerate(columns))]
    )


def means(analysis: Analysis, features_across: bool = False) -> ResultTable:
    """To go with the scatter matrices: in standard deviations from the overall mean, if standardized."""
    stats, classes = analysis.stats, analysis.dataset.classes
    values = np.where(stats.counts[:, None] > 0, stats.means, np.nan)
    if analysis.method.standardize:
        values = values - stats.mean
    if features_across:
        return _matrix(classes, analysis.features, values)
    return _matrix(analysis.features, classes, values.T)


def scatter_matrices(analysis: Analysis) -> tuple[list[str], list[Floats]]:
    """Feature names, and Sw, Sb and St. Of a wide table, only the features with the largest F."""
    d = len(analysis.features)
    chosen = np.sort(_by_f(analysis)[:MOST_SCATTER_FEATURES]) if d > MOST_SCATTER_FEATURES else np.arange(d)
    picker = np.equal.outer(np.arange(d), chosen).astype(float)
    within, between = analysis.stats.within_on(picker), analysis.stats.between_on(picker)
    spreads = np.sqrt(np.maximum(np.diag(within + between), 0))
    rounding = 1e-13 * np.outer(spreads, spreads)
    matrices = [np.where(np.abs(each) < rounding, 0.0, each) for each in (within, between, within + between)]
    return [analysis.features[j] for j in chosen], matrices


def scatter(analysis: Analysis, name: str) -> ResultTable:
    names, matrices = scatter_matrices(analysis)
    return _matrix(names, names, matrices[list(SCATTERS).index(name)])


SCATTERS = {
    "within": (mark("Sw, within the classes"), mark("How the rows scatter around their own class’s mean.")),
    "between": (
        mark("Sb, between the classes"),
        mark("How the class means scatter around the overall mean."),
    ),
    "total": (
        mark("St = Sw + Sb, in total"),
        mark("How all rows scatter around the overall mean. PCA sees only this."),
    ),
}


def _notes_on_scatter(analysis: Analysis) -> list[str]:
    notes = [tr("Each feature is divided by its standard deviation.")] if analysis.method.standardize else []
    if len(analysis.features) > MOST_SCATTER_FEATURES:
        notes.append(
            tr("Only the {count} features with the largest F are listed.", count=MOST_SCATTER_FEATURES)
        )
    return notes


for _name, _texts in SCATTERS.items():
    DeclaredTable(_name, *_texts, needs_lda=False, notes=_notes_on_scatter)(partial(scatter, name=_name))
