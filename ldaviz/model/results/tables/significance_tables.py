"""Tables of the classical tests, each with the notes on what it assumes or why it is withheld."""

from dataclasses import astuple, replace

import numpy as np

from ldaviz.core.fit.equations import squared_distances
from ldaviz.core.validation.follow_up import holm
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.fit_tables import PRINTED_AXES, axis_names, by_feature, notes_on_rows
from ldaviz.model.results.tables.result_table import Column, DeclaredTable, Format, ResultTable
from ldaviz.text.i18n import mark, tr
from ldaviz.text.numbers import number, p_value, whole

PRINTED_PAIRS = 15


def _notes_on_wilks(analysis: Analysis) -> list[str]:
    assumed = tr("These tests assume normal classes and take no account of regularization.")
    return [str(analysis.tests.no_wilks or assumed), *notes_on_rows(analysis)]


def _notes_on_box_m(analysis: Analysis) -> list[str]:
    return [str(why)] if (why := analysis.tests.no_box_m) else _notes_on_wilks(analysis)


@DeclaredTable(
    "wilks",
    mark("Wilks’ Λ"),
    mark("A small p says that the class means differ along this axis and the later ones together."),
    section="tests",
    panel="tests",
    notes=_notes_on_wilks,
)
def wilks(analysis: Analysis) -> ResultTable | None:
    tests, correlations = analysis.tests.wilks, analysis.tests.canonical_correlations
    if not tests or correlations is None:
        return None
    columns = [
        Column(tr("Axis"), axis_names("LD", len(tests))),
        Column(tr("Canonical correlation"), correlations, number, short=tr("Canonical r")),
        Column(tr("Wilks’ Λ"), [test.statistic for test in tests], number),
        Column("χ²", [test.chi2 for test in tests], number),
        Column(tr("df"), [test.df for test in tests], whole),
        Column("p", [test.p for test in tests], p_value),
    ]
    return ResultTable(columns, printed_rows=PRINTED_AXES)


@DeclaredTable(
    "box_m",
    mark("Box’s M"),
    mark("A small p says that the classes’ covariances differ, or that they are not normal."),
    section="tests",
    panel="tests",
    notes=_notes_on_box_m,
)
def box_m(analysis: Analysis) -> ResultTable | None:
    formats: dict[str, Format] = {tr("Box’s M"): number, "χ²": number, tr("df"): whole, "p": p_value}
    box = analysis.tests.box_m
    return ResultTable.of_rows(formats, [astuple(box)], names=0) if box else None


def _notes_on_distances(analysis: Analysis) -> list[str]:
    notes = []
    if analysis.regularization_used.mode != "auto":
        notes.append(tr("D² includes the regularization."))
    if analysis.tests.pairs is None:
        return [*notes, _without_plain_lda(analysis)]
    return [*_notes_on_wilks(analysis), *notes]


def _without_plain_lda(analysis: Analysis) -> str:
    if count := analysis.tests.n_means:
        return tr(
            "F to remove and the tests of pairs are left out: plain LDA cannot be fitted to the {count:,} "
            "group means.",
            count=count,
        )
    return tr("F to remove and the tests of pairs are left out: plain LDA cannot be fitted to these data.")


@DeclaredTable(
    "distances",
    mark("Mahalanobis distances"),
    mark("Squared Mahalanobis distances between the classes, closest first. Holm’s p allows for all pairs."),
    section="tests",
    notes=_notes_on_distances,
)
def distances(analysis: Analysis) -> ResultTable | None:
    if (points := analysis.centroids) is None:
        return None
    squares, name = squared_distances(points), analysis.dataset.classes.__getitem__
    known = np.argsort(squares, kind="stable")[: np.count_nonzero(~np.isnan(squares))]
    first, second = np.triu_indices(len(points), 1)
    columns = [
        Column(tr("Class"), first[known], name),
        Column(tr("Other class"), second[known], name),
        Column("D²", squares[known], number),
    ]
    if tests := analysis.tests.pairs:
        p = tests.p[known]
        columns += [
            Column("F", tests.f[known], number),
            *_freedoms(tests.df, len(p)),
            Column("p", p, p_value),
            Column(tr("Holm’s p"), holm(p), p_value),
        ]
    return ResultTable(columns, 2, printed_rows=PRINTED_PAIRS)


def _freedoms(df: tuple[int, int], count: int) -> list[Column]:
    return [Column(f"{tr('df')}{k}", np.full(count, each), whole) for k, each in enumerate(df, 1)]


def _notes_on_removal(analysis: Analysis) -> list[str]:
    if analysis.method.pca_components is not None:
        return [tr("F to remove is left out: LDA sees principal components, not the features.")]
    if (tests := analysis.tests.removal) is None:
        return [_without_plain_lda(analysis)]
    notes = _notes_on_wilks(analysis)
    if np.isnan(tests.f).any():
        notes.append(tr("A feature that is constant, or that the others give exactly, has no F to remove."))
    return notes


@DeclaredTable(
    "f_to_remove",
    mark("F to remove"),
    mark(
        "F to remove tests what a feature adds to all the others. Tolerance is the share of its within-class "
        "variance that they do not explain."
    ),
    section="tests",
    notes=_notes_on_removal,
)
def f_to_remove(analysis: Analysis) -> ResultTable | None:
    if (tests := analysis.tests.removal) is None or np.isnan(tests.f).all():
        return None
    table = by_feature(
        analysis,
        Column(tr("F to remove"), tests.f, number),
        *_freedoms(tests.df, len(tests.f)),
        Column("p", tests.p, p_value),
        Column(tr("Tolerance"), tests.tolerance, number),
        Column(tr("Wilks’ Λ without it"), tests.wilks, number),
    )
    return replace(table, ranking=lambda: np.argsort(-tests.f, kind="stable"))
