"""Tables of the classifier: its accuracy, its mistakes, and its prediction for each row."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.core.validation.measures import recalls
from ldaviz.data.dataset import UNKNOWN, Rows
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import Column, DeclaredTable, Format, ResultTable
from ldaviz.text.i18n import mark, tr
from ldaviz.text.numbers import MISSING, number, percent, whole

PRINTED_ROWS = 30


def _scheme(classifier: str, result: Predictions) -> str:
    if result.n_groups and result.method == "leave-one-out":
        return tr("{classifier}, one group left out", classifier=classifier)
    if result.n_groups and result.method == "10-fold":
        return tr("{classifier}, 10 folds of whole groups", classifier=classifier)
    return {
        "leave-one-out": tr("{classifier}, leave-one-out", classifier=classifier),
        "10-fold": tr("{classifier}, 10-fold cross-validation", classifier=classifier),
        "training": tr("{classifier}, on the rows it was fitted to", classifier=classifier),
        "test": tr("{classifier}, on the test set", classifier=classifier),
    }[result.method]


def _accuracy_row(classifier: str, result: Predictions, name: str = "") -> Sequence[Any]:
    interval = None if result.method == "training" else result.interval
    return (
        name or _scheme(classifier, result),
        result.accuracy,
        f"{result.correct:,} / {result.total:,}",
        f"{100 * interval[0]:.1f}–{percent(interval[1])}" if interval else MISSING,
        result.balanced_accuracy,
        result.auc,
    )


def _accuracies(*rows: Sequence[Any]) -> ResultTable:
    formats: dict[str, Format] = {
        tr("Classifier"): str,
        tr("Accuracy"): percent,
        tr("Correct"): str,
        tr("95 % interval"): str,
        tr("Balanced"): percent,
        "AUC": percent,
    }
    return ResultTable.of_rows(formats, rows)


@DeclaredTable("accuracy", mark("Accuracy"), section="accuracy")
def accuracy(analysis: Analysis, both_classifiers: bool = True) -> ResultTable:
    name, results = (
        analysis.method.classifier.upper(),
        (analysis.cross_validation, analysis.test, analysis.training),
    )
    rows = [_accuracy_row(name, result) for result in results if result]
    if known := analysis.known_groups:
        rows.insert(
            1, _accuracy_row(name, known, tr("{classifier}, new rows of known groups", classifier=name))
        )
    if both_classifiers:
        both = analysis.classifier_comparison
        rows.append(_accuracy_row("QDA", both.qda) if name == "LDA" else _accuracy_row("LDA", both.lda))
    largest = f"{max(analysis.classes.values()):,} / {analysis.n_samples:,}"
    chance = (MISSING, 1 / max(analysis.stats.n_present, 1), 0.5)
    return _accuracies(*rows, (tr("Always the largest class"), analysis.baseline_accuracy, largest, *chance))


def _class_column(title: str, classes: Sequence[str], labels: Ints) -> Column:
    """A label of -1 stands for no class."""
    return Column(title, labels, [*classes, MISSING].__getitem__)


def _recall(counts: Ints) -> Column:
    return Column(tr("Correct"), recalls(counts), percent)


def confusion_of(classes: Sequence[str], counts: Ints) -> ResultTable:
    predicted = [Column(name, counts[:, c], whole) for c, name in enumerate(classes)]
    return ResultTable([Column(tr("Class"), classes), *predicted, _recall(counts)])


@DeclaredTable(
    "confusion",
    mark("Confusion matrix"),
    mark("Held-out rows by true class (down) and predicted class (across):"),
    section="accuracy",
)
def confusion(analysis: Analysis) -> ResultTable:
    return confusion_of(analysis.dataset.classes, analysis.cross_validation.confusion)


@DeclaredTable("by_class", mark("Results by class"), mark("Held-out rows of each class:"), section="accuracy")
def by_class(analysis: Analysis) -> ResultTable:
    result = analysis.cross_validation
    recall = Column(tr("Recall"), result.recall, percent, tr("The share of the class’s rows that are found."))
    tip = tr("The share of the rows assigned to the class that belong to it.")
    measures = [
        recall,
        Column(tr("Precision"), result.precision, percent, tip),
        Column("AUC", result.class_auc, percent),
    ]
    return ResultTable([Column(tr("Class"), analysis.dataset.classes), *measures], printed_rows=PRINTED_ROWS)


@DeclaredTable(
    "test_confusion",
    mark("Confusion matrix of the test set"),
    mark("Test rows by true class (down) and predicted class (across):"),
    section="accuracy",
)
def confusion_of_test_set(analysis: Analysis) -> ResultTable | None:
    return confusion_of(analysis.dataset.classes, analysis.test.confusion) if analysis.test else None


def commonest_mistakes(analysis: Analysis) -> ResultTable:
    """What a report prints in place of a large confusion matrix."""
    classes, counts = analysis.dataset.classes, analysis.cross_validation.confusion
    mistakes = counts - np.diag(counts.diagonal())
    rivals = np.where(mistakes.any(axis=1), mistakes.argmax(axis=1), -1)
    rival = _class_column(tr("Most often taken for"), classes, rivals)
    columns = [Column(tr("Class"), classes), rival, _recall(counts)]
    return ResultTable(columns, 2, tr("Held-out rows by class:"))


@DeclaredTable("selection", mark("Forward selection"), section="selection")
def selection(analysis: Analysis) -> ResultTable | None:
    rows = [
        (analysis.offered.features[step.feature], step.f, step.wilks)
        for step in analysis.forward_selection.steps
    ]
    formats: dict[str, Format] = {tr("Feature"): str, tr("F to enter"): number, tr("Wilks’ Λ"): number}
    return ResultTable.of_rows(formats, rows) if rows else None


@DeclaredTable("selection_accuracy", mark("Accuracy with forward selection"), section="selection")
def selection_accuracy(analysis: Analysis) -> ResultTable:
    result = analysis.forward_selection.cross_validation
    return _accuracies(_accuracy_row(analysis.method.classifier.upper(), result))


@DeclaredTable(
    "dimension_curve",
    mark("Dimensions"),
    mark("Held-out accuracy of the linear classifier on the first axes of each method:"),
    section="curves",
)
def dimension_curve(analysis: Analysis) -> ResultTable | None:
    if (curve := analysis.dimension_curve) is None:
        return None
    lda, pca = Column("LDA", curve.lda, percent), Column("PCA", curve.pca, percent)
    return ResultTable([Column(tr("Dimensions"), curve.dimensions), lda, pca], names=0)


@DeclaredTable(
    "shrinkage_curve",
    mark("Shrinkage"),
    mark("Held-out accuracy at each amount of shrinkage:"),
    section="curves",
)
def shrinkage_curve(analysis: Analysis) -> ResultTable | None:
    if (curve := analysis.shrinkage_curve) is None:
        return None
    amounts = Column(tr("Shrinkage"), curve.amounts, "{:g}".format)
    return ResultTable([amounts, Column(tr("Accuracy"), curve.accuracy, percent)], names=0)


def _row_columns(rows: Rows, which: Ints | slice) -> list[Column]:
    """What says which row it is. Every table of rows begins with these."""
    names = rows.numbers if rows.ids is None else rows.ids
    return [Column(tr("Row"), names[which], tip=tr("The row’s id, or its number in the file."))]


def _predicted_columns(
    classes: Sequence[str], labels: Ints, posteriors: Floats, decimals: int
) -> list[Column]:
    tip = tr("The posterior: how sure the classifier is of the class it predicts.")
    return [
        replace(_class_column(tr("Predicted class"), classes, labels), short=tr("Predicted")),
        Column(tr("Posterior"), posteriors, partial(percent, decimals=decimals), tip, "P"),
    ]


@DeclaredTable("predictions", mark("Rows without a label"), section="predictions")
def predictions(analysis: Analysis, rows: Rows | None = None) -> ResultTable | None:
    """Of the given rows, or else of the data set's rows without a label."""
    if not (rows := rows or analysis.dataset.unknown):
        return None
    classes, found = analysis.dataset.classes, analysis.assignment(rows.X)
    strangers = found.assigned == UNKNOWN
    predicted, posterior = _predicted_columns(
        [*classes, tr("None of these")],
        np.where(strangers, len(classes), found.predicted),
        np.where(strangers, np.nan, found.posterior),  # it would pass for certainty
        1,
    )
    names = [*_row_columns(rows, slice(None)), predicted]
    if strangers.any():
        names.append(
            _class_column(tr("Nearest class"), classes, np.where(strangers, found.predicted, UNKNOWN))
        )
    columns = [*names, posterior, _typicality_column(found.typicality)]
    return ResultTable(columns, len(names), printed_rows=PRINTED_ROWS)


def _typicality_column(shares: Floats) -> Column:
    tip = tr("The share of the class’s own members that lie farther from its center than this row.")
    return Column(tr("Typicality"), shares, lambda share: "< 0.1 %" if share < 0.001 else percent(share), tip)


@DeclaredTable(
    "outliers", mark("Outliers"), mark("Rows that lie far outside their own class:"), section="data"
)
def outliers(analysis: Analysis) -> ResultTable | None:
    if not analysis.outliers:
        return None
    dataset = analysis.dataset
    which, features = np.array([(each.row, each.feature) for each in analysis.outliers]).T
    names = [
        *_row_columns(dataset.rows, which),
        _class_column(tr("Class"), dataset.classes, dataset.y[which]),
        Column(tr("Farthest in"), [dataset.features[j] for j in features]),
    ]
    value = Column(tr("Value"), dataset.X[which, features], number)
    columns = [*names, value, _typicality_column(analysis.held_out_typicality[which])]
    return ResultTable(columns, len(names), printed_rows=PRINTED_ROWS)


@DeclaredTable(
    "left_out", mark("Rows left out"), mark("Rows left out by hand:"), section="data", needs_lda=False
)
def left_out(analysis: Analysis) -> ResultTable | None:
    if not (rows := analysis.dataset.left_out):
        return None
    columns = [*_row_columns(rows, slice(None)), _class_column(tr("Class"), analysis.dataset.classes, rows.y)]
    return ResultTable(columns, len(columns), printed_rows=1000)


def held_out_rows(analysis: Analysis, which: Ints, result: Predictions | None) -> ResultTable:
    """Some fitted rows, with what cross-validation made of them if `result` is given."""
    rows, classes = analysis.dataset.rows, analysis.dataset.classes
    labels = result.predicted[which] if result else np.full(len(which), -1)
    posteriors = np.where(labels < 0, np.nan, result.posterior[which] if result else 0)
    predicted, posterior = _predicted_columns(classes, labels, posteriors, 0)
    predicted = replace(predicted, tip=tr("By a fit that has not seen the row."))
    names = [*_row_columns(rows, which), _class_column(tr("Class"), classes, rows.y[which]), predicted]
    return ResultTable([*names, posterior], len(names))
