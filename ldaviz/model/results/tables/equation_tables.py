"""Tables from which a reader can redo the fit by hand: means, deviations, centroids and equations."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ldaviz.core.fit.equations import Equations
from ldaviz.core.support.arrays import Floats
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.fit_tables import PRINTED_AXES, PRINTED_FEATURES, axis_names
from ldaviz.model.results.tables.result_table import Column, DeclaredTable, ResultTable
from ldaviz.text.i18n import mark, tr
from ldaviz.text.numbers import number, significant

_digits = partial(significant, digits=5)


def _by_feature(names: Sequence[str], titles: Sequence[str], rows: Floats) -> ResultTable:
    """Each of the rows becomes a column."""
    columns = [Column(title, row, _digits) for title, row in zip(titles, rows, strict=True)]
    return ResultTable([Column(tr("Feature"), names), *columns])


def _notes_on_means(analysis: Analysis) -> list[str]:
    grouped = analysis.dataset.rows.groups is not None
    return [tr("Means and deviations are those of the rows, whatever their groups.")] if grouped else []


@DeclaredTable(
    "means",
    mark("Class means"),
    mark("The average of each feature in each class."),
    section="means",
    needs_lda=False,
    notes=_notes_on_means,
)
def class_means(analysis: Analysis) -> ResultTable:
    return _by_feature(analysis.features, analysis.dataset.classes, analysis.class_means)


@DeclaredTable(
    "deviations",
    mark("Standard deviations"),
    mark("The standard deviation of each feature in each class, and pooled over the classes."),
    section="means",
    needs_lda=False,
    notes=_notes_on_means,
)
def deviations(analysis: Analysis) -> ResultTable:
    stats = analysis.stats
    pooled = np.sqrt(stats.within_diagonal / (stats.freedom or np.nan)) * analysis.scale
    titles = [*analysis.dataset.classes, tr("Pooled")]
    return _by_feature(analysis.features, titles, np.vstack([analysis.class_deviations, pooled]))


@DeclaredTable("centroids", mark("Centroids"), mark("Centroids: each class’s mean score."), section="lda")
def centroids(analysis: Analysis) -> ResultTable | None:
    if (points := analysis.centroids) is None:
        return None
    titles = axis_names("LD", points.shape[1])
    columns = [Column(title, axis, number) for title, axis in zip(titles, points.T, strict=True)]
    return ResultTable(
        [Column(tr("Class"), analysis.dataset.classes), *columns],
        printed_rows=PRINTED_FEATURES,
        printed_columns=PRINTED_AXES,
    )


def _with_constants(analysis: Analysis, titles: Sequence[str], equations: Equations) -> ResultTable:
    return _by_feature([*analysis.features, tr("(Constant)")], titles, np.column_stack(equations))


def _notes_on_equations(analysis: Analysis) -> list[str]:
    notes = []
    if analysis.method.standardize:
        notes.append(tr("The equations take the features in their own units, not standardized."))
    if analysis.method.transform == "size":
        notes.append(tr("Size is the mean of all of a row’s logarithms."))
    if analysis.regularization_used.mode != "auto":
        notes.append(tr("The equations include the regularization."))
    return notes


@DeclaredTable(
    "equations",
    mark("Discriminant equations"),
    mark("Discriminant equations: a score is the constant plus each feature times its raw coefficient."),
    section="equations",
    notes=_notes_on_equations,
)
def equations(analysis: Analysis) -> ResultTable | None:
    found = analysis.equations
    return found and _with_constants(analysis, axis_names("LD", len(found.constants)), found)


def _notes_on_functions(analysis: Analysis) -> list[str]:
    if analysis.curved:
        return [tr("QDA has no linear classification functions.")]
    return _notes_on_equations(analysis)


@DeclaredTable(
    "classification_functions",
    mark("Classification functions"),
    mark(
        "Classification functions: a row goes to the class with the largest. The constants hold the priors."
    ),
    section="equations",
    notes=_notes_on_functions,
)
def classification_functions(analysis: Analysis) -> ResultTable | None:
    found = analysis.classification_functions
    return found and _with_constants(analysis, analysis.dataset.classes, found)
