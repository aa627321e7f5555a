"""What a report says. Each function gives one section, or None where it does not apply."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from ldaviz.core.fit.components import Components
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.core.validation.selection import F_TO_ENTER, MOST_STEPS
from ldaviz.data.dataset import Rows
from ldaviz.export.report.parts import Section, Table
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr, trn
from ldaviz.text.notices import Notice
from ldaviz.text.numbers import MISSING, degrees, number, p_value, percent

# Costly parts, given only on request. "qda", the comparison and Box's M, comes unasked if it is quick.
EXTRAS = ("selection", "shuffle", "curves", "qda")
MOST_EIGENVALUES = 10
MOST_AXES = 3
MOST_ROWS = 30
MOST_CONFUSED_CLASSES = 12


def report_sections(
    analysis: Analysis,
    extras: Collection[str] = (),
    new_rows: Rows | None = None,
    more: Sequence[Notice] = (),
) -> list[Section]:
    with_qda = wants_qda(analysis, extras)
    notices = [notice.message for notice in (*analysis.notices, *more)]
    sections = (
        data_section(analysis),
        Section("notices", tr("Notices"), notices) if notices else None,
        lda_section(analysis),
        pca_section(analysis),
        directions_section(analysis),
        accuracy_section(analysis, with_qda),
        features_section(analysis),
        tests_section(analysis, with_qda),
        selection_section(analysis) if "selection" in extras else None,
        shuffle_section(analysis) if "shuffle" in extras else None,
        curves_section(analysis) if "curves" in extras else None,
        predictions_section(analysis, analysis.dataset.unknown, "predictions", tr("Rows without a label")),
        predictions_section(analysis, new_rows, "new-rows", tr("New rows")),
    )
    return [section for section in sections if section]


def wants_qda(analysis: Analysis, extras: Collection[str]) -> bool:
    return analysis.lda is not None and ("qda" in extras or analysis.qda_is_quick)


def _first(shown: int, count: int) -> list[str]:
    return [tr("The first {shown:,} of {count:,} are listed.", shown=shown, count=count)] * (count > shown)


def data_section(analysis: Analysis) -> Section:
    dataset, method, used = analysis.dataset, analysis.method, analysis.regularization_used
    size = tr(
        "Rows: {rows:,}. Features: {features:,}. Label: “{label}”.",
        rows=analysis.n_samples,
        features=len(dataset.features),
        label=dataset.label,
    )
    sentences = [size, *filter(None, [dataset.credit])]
    if method.standardize:
        sentences.append(tr("Each feature is divided by its standard deviation."))
    if (count := method.pca_components) is not None:
        sentences.append(
            trn(
                "LDA sees only the first principal component.",
                "LDA sees only the first {n:,} principal components.",
                max(1, min(count, analysis.pca.rank)),
            )
        )
    if used.mode == "shrinkage":
        sentences.append(tr("LDA uses shrinkage of {amount}.", amount=number(used.amount, 4)))
    elif used.mode == "ridge":
        sentences.append(tr("LDA uses a ridge of {amount}.", amount=number(used.amount, 4)))
    for key, (label, value) in method.described().items():
        if key in method.changed() and key not in ("standardize", "pca_components", "regularization"):
            sentences.append(tr("{setting}: {value}.", setting=label, value=value))
    classes = zip(analysis.classes.items(), analysis.priors, strict=True)
    rows = [(name, f"{count:,}", percent(prior)) for (name, count), prior in classes]
    return Section("data", dataset.title, sentences, [Table((tr("Class"), tr("Rows"), tr("Prior")), rows)])


def _eigenvalue_table(components: Components, prefix: str, value: str, share: str) -> Table:
    figures = zip(components.eigenvalues, components.explained_ratio, components.cumulative, strict=True)
    rows = [
        (f"{prefix}{k + 1}", number(eigenvalue), percent(part, 2), percent(so_far, 2))
        for k, (eigenvalue, part, so_far) in zip(range(MOST_EIGENVALUES), figures, strict=False)
    ]
    caption = "".join(_first(len(rows), len(components.eigenvalues)))
    return Table((tr("Axis"), value, share, tr("Cumulative")), rows, caption)


def lda_section(analysis: Analysis) -> Section | None:
    if analysis.lda is None:
        return None
    classes = analysis.stats.n_present
    bound = trn(
        "With {classes} classes, LDA finds at most one direction.",
        "With {classes} classes, LDA finds at most {n} directions.",
        classes - 1,
        classes=classes,
    )
    table = _eigenvalue_table(analysis.lda, "LD", tr("Eigenvalue"), tr("Share of separation"))
    return Section("lda", tr("Linear discriminants"), [bound], [table])


def pca_section(analysis: Analysis) -> Section:
    table = _eigenvalue_table(analysis.pca, "PC", tr("Variance"), tr("Share of variance"))
    return Section("pca", tr("Principal components"), tables=[table])


def directions_section(analysis: Analysis) -> Section:
    neighbors, sentences = analysis.nearest_neighbor, []
    if analysis.angle_degrees is not None:
        sentences.append(
            tr("The angle between LD1 and PC1 is {angle}.", angle=degrees(analysis.angle_degrees))
        )
    if neighbors.on_test_set:
        sentences.append(tr("1-NN is the share of test rows whose nearest training row is of their class."))
    else:
        sentences.append(
            tr(
                "1-NN is the share of rows whose nearest neighbor is of their class. It describes the "
                "picture, and is no estimate for new data."
            )
        )
    if neighbors.estimated:
        sentences.append(tr("For all features it is estimated from a random sample of the rows."))
    if plane := analysis.trace_ratio:
        sentences.append(
            tr(
                "The plane of LD1 and LD2 has a trace ratio of {own}; the best plane reaches {best}.",
                own=number(plane.eigenvector_ratio),
                best=number(plane.ratio),
            )
        )
    rows = []
    lda = analysis.lda if analysis.has_separation else None
    for name, components, accuracy in (("LD1", lda, neighbors.ld1), ("PC1", analysis.pca, neighbors.pc1)):
        if components:
            found = analysis.criterion(components.leading(1)[0])
            rows.append((name, number(found.j), percent(found.variance_share), percent(accuracy)))
    rows.append((tr("All features"), MISSING, MISSING, percent(neighbors.all_features)))
    table = Table((tr("Direction"), tr("Fisher’s J"), tr("Share of variance"), tr("1-NN")), rows)
    return Section("directions", tr("LDA against PCA"), sentences, [table])


def _accuracy_row(classifier: str, result: Predictions) -> tuple[str, ...]:
    name = {
        "leave-one-out": tr("{classifier}, leave-one-out", classifier=classifier),
        "10-fold": tr("{classifier}, 10-fold cross-validation", classifier=classifier),
        "training": tr("{classifier}, on the rows it was fitted to", classifier=classifier),
        "test": tr("{classifier}, on the test set", classifier=classifier),
    }[result.method]
    return name, percent(result.accuracy), f"{result.correct:,} / {result.total:,}"


def _accuracy_table(rows: Sequence[Sequence[str]]) -> Table:
    return Table((tr("Classifier"), tr("Accuracy"), tr("Correct")), rows)


def confusion_table(classes: Sequence[str], result: Predictions) -> Table:
    """With many classes, only each one's most frequent mistake."""
    confusion = result.confusion
    shares = [percent(row[c] / row.sum() if row.any() else None) for c, row in enumerate(confusion)]
    if len(classes) <= MOST_CONFUSED_CLASSES:
        rows = [(name, *(f"{n:,}" for n in confusion[c]), shares[c]) for c, name in enumerate(classes)]
        caption = tr("Held-out rows by true class (down) and predicted class (across):")
        return Table((tr("Class"), *classes, tr("Correct")), rows, caption)
    mistakes = confusion - np.diag(confusion.diagonal())
    rivals = [classes[int(row.argmax())] if row.any() else MISSING for row in mistakes]
    header = (tr("Class"), tr("Most often taken for"), tr("Correct"))
    return Table(header, list(zip(classes, rivals, shares, strict=True)), tr("Held-out rows by class:"), 2)


def accuracy_section(analysis: Analysis, with_qda: bool = True) -> Section | None:
    if analysis.lda is None:
        return None
    name, sentences = analysis.method.classifier.upper(), []
    results = (analysis.cross_validation, analysis.test, analysis.training)
    rows = [_accuracy_row(name, result) for result in results if result]
    if with_qda:
        both = analysis.classifier_comparison
        rows.append(_accuracy_row("QDA", both.qda) if name == "LDA" else _accuracy_row("LDA", both.lda))
        sentences = [notice.message for notice in both.notices if notice not in analysis.notices]
    largest = f"{max(analysis.classes.values()):,} / {analysis.n_samples:,}"
    rows.append((tr("Always the largest class"), percent(analysis.baseline_accuracy), largest))
    tables = [_accuracy_table(rows), confusion_table(analysis.dataset.classes, analysis.cross_validation)]
    return Section("accuracy", tr("Accuracy"), sentences, tables)


def _loading_table(analysis: Analysis, order: Ints, prefix: str, loadings: Floats, caption: str) -> Table:
    shown = loadings[:MOST_AXES]
    rows = [(analysis.features[j], *map(number, shown[:, j])) for j in order.tolist()]
    return Table((tr("Feature"), *(f"{prefix}{k + 1}" for k in range(len(shown)))), rows, caption)


def features_section(analysis: Analysis) -> Section:
    loadings, f = analysis.loadings, analysis.f_statistics
    order = np.argsort(-f, kind="stable")[:MOST_ROWS]
    sentences = [tr("Features are ranked by F, which measures how well each separates the classes alone.")]
    rows = [(analysis.features[j], number(f[j]), p_value(analysis.f_p_values[j])) for j in order.tolist()]
    tables = [Table((tr("Feature"), "F", "p"), rows)]
    kinds = (
        (loadings.raw, tr("Raw coefficients: the change in the score for one unit of the feature.")),
        (
            loadings.standardized,
            tr("Standardized coefficients: the change in the score for one within-class standard deviation."),
        ),
        (loadings.structure, tr("Structure coefficients: the within-class correlation with the score.")),
    )
    tables += [_loading_table(analysis, order, "LD", rows, text) for rows, text in kinds if rows is not None]
    caption = tr("PCA loadings: the feature’s weight in a component of unit length.")
    tables.append(_loading_table(analysis, order, "PC", analysis.pca.leading(MOST_AXES), caption))
    return Section("features", tr("Features"), sentences + _first(len(order), len(f)), tables)


def tests_section(analysis: Analysis, with_box_m: bool = True) -> Section | None:
    if analysis.lda is None:
        return None
    tests, sentences, tables = analysis.tests, [], []
    if tests.wilks and tests.canonical_correlations is not None:
        sentences.append(tr("These tests assume normal classes and take no account of regularization."))
        rows = [
            (f"LD{row.first}", *map(number, (r, row.statistic, row.chi2)), f"{row.df:,}", p_value(row.p))
            for row, r in zip(tests.wilks[:MOST_EIGENVALUES], tests.canonical_correlations, strict=False)
        ]
        header = (tr("Axis"), tr("Canonical correlation"), tr("Wilks’ Λ"), "χ²", tr("df"), "p")
        caption = tr(
            "A small p says that the class means differ along this axis and the later ones together."
        )
        tables.append(Table(header, rows, caption))
    if with_box_m and (box := tests.box_m):
        row = (number(box.statistic), number(box.chi2), f"{box.df:,}", p_value(box.p))
        caption = tr("A small p says that the classes’ covariances differ, or that they are not normal.")
        tables.append(Table((tr("Box’s M"), "χ²", tr("df"), "p"), [row], caption, 0))
    sentences += [str(reason) for reason in (tests.no_wilks, with_box_m and tests.no_box_m) if reason]
    return Section("tests", tr("Tests"), sentences, tables)


def selection_section(analysis: Analysis) -> Section | None:
    if analysis.lda is None:
        return None
    selection = analysis.forward_selection
    rule = tr(
        "Up to {most} features enter one at a time, for as long as the best has an F of at least {f}. The "
        "selection is repeated inside each fold of the cross-validation.",
        most=MOST_STEPS,
        f=F_TO_ENTER,
    )
    rows = [(analysis.features[step.feature], number(step.f), number(step.wilks)) for step in selection.steps]
    steps = [Table((tr("Feature"), tr("F to enter"), tr("Wilks’ Λ")), rows)] if rows else []
    accuracy = _accuracy_table(
        [_accuracy_row(analysis.method.classifier.upper(), selection.cross_validation)]
    )
    sentences = [rule] if rows else [rule, tr("No feature qualifies.")]
    return Section("selection", tr("Forward selection"), sentences, [*steps, accuracy])


def shuffle_section(analysis: Analysis) -> Section | None:
    if (test := analysis.shuffle_test) is None:
        return None
    sentence = tr(
        "Held-out accuracy is {observed} with the real labels. With {count} shuffles of them it averages "
        "{mean} and reaches {best} at most, so p = {p}.",
        observed=percent(test.observed),
        count=len(test.shuffled),
        mean=percent(float(test.shuffled.mean())),
        best=percent(float(test.shuffled.max())),
        p=p_value(test.p_value),
    )
    return Section("shuffle", tr("Shuffled labels"), [sentence])


def _curve_rows(settings: Iterable[float], *curves: Floats) -> list[tuple[str, ...]]:
    return [(f"{x:g}", *map(percent, shares)) for x, *shares in zip(settings, *curves, strict=True)]


def curves_section(analysis: Analysis) -> Section | None:
    kept, shrunk = analysis.dimension_curve, analysis.shrinkage_curve
    if kept is None or shrunk is None:
        return None
    tables = [
        Table(
            (tr("Dimensions"), "LDA", "PCA"),
            _curve_rows(kept.dimensions.tolist(), kept.lda, kept.pca),
            tr("10-fold accuracy of the linear classifier on the first axes of each method:"),
            0,
        ),
        Table(
            (tr("Shrinkage"), tr("Accuracy")),
            _curve_rows(shrunk.amounts, shrunk.accuracy),
            tr("10-fold accuracy at each amount of shrinkage:"),
            0,
        ),
    ]
    return Section("curves", tr("Dimensions and shrinkage"), tables=tables)


def predictions_section(analysis: Analysis, unknown: Rows | None, key: str, title: str) -> Section | None:
    if not unknown or analysis.lda is None:
        return None
    labels, posteriors = analysis.classifier.classify(unknown.X[:MOST_ROWS])
    rows = [
        (unknown.name(index), analysis.dataset.classes[label], percent(posteriors[index]))
        for index, label in enumerate(labels.tolist())
    ]
    table = Table((tr("Row"), tr("Predicted class"), tr("Posterior")), rows, names=2)
    return Section(key, title, _first(len(rows), len(unknown)), [table])
