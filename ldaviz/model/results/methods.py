"""The Methods paragraph: what was done, written from the settings that were really used."""

from collections.abc import Iterator, Sequence

import numpy as np

from ldaviz.data.dataset import Dataset
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import language, tr, trn
from ldaviz.text.notices import name_list
from ldaviz.text.numbers import percent
from ldaviz.text.version import VERSION

MOST_NAMES = 12
# What these say of the table cannot be told from the data set that was made of it.
READING_NOTICES = (
    "rows-summary",
    "cell-missing-code",
    "label-spelling",
    "classes-left-out",
    "labels-shuffled",
)


def methods_paragraph(analysis: Analysis) -> str:
    """Of an analysis that has LDA. Costly: it needs cross-validation."""
    sentences = (
        *_data(analysis),
        *_left_out(analysis.given),
        *_features(analysis),
        *_fit(analysis),
        *_validation(analysis),
        tr("The analysis was made with ldaviz {version}.", version=VERSION),
    )
    return ("" if language() == "zh" else " ").join(sentences)


def _listed(items: Sequence[str]) -> str:
    shown, more = ", ".join(items[:MOST_NAMES]), len(items) - MOST_NAMES
    return tr("{names} and {more:,} more", names=shown, more=more) if more > 0 else shown


def _data(analysis: Analysis) -> Iterator[str]:
    features = analysis.given.features
    yield trn(
        "Linear discriminant analysis (LDA) was used to tell the {count} classes of {label} apart "
        "({classes}; {rows:,} rows in all) by one feature, {features}.",
        "Linear discriminant analysis (LDA) was used to tell the {count} classes of {label} apart "
        "({classes}; {rows:,} rows in all) by {n:,} features: {features}.",
        len(features),
        count=analysis.stats.n_present,
        label=name_list([analysis.label]),
        classes=_listed([f"“{name}” n = {count:,}" for name, count in analysis.classes.items() if count]),
        rows=analysis.n_samples,
        features=name_list(features, MOST_NAMES),
    )
    if categories := [
        name for name in analysis.given.categories if any(each.startswith(name) for each in features)
    ]:
        yield tr(
            "Columns of categories ({names}) entered as an indicator for each category but the first.",
            names=name_list(categories, MOST_NAMES),
        )


def _left_out(dataset: Dataset) -> Iterator[str]:
    yield from (notice.message for notice in dataset.notices if notice.code in READING_NOTICES)
    if rows := dataset.incomplete:
        gaps = np.flatnonzero(~np.isfinite(rows.X).all(axis=0))
        yield trn(
            "{n:,} row was left out for a missing value in {names}.",
            "{n:,} rows were left out for missing values in {names}.",
            len(rows),
            names=name_list([dataset.features[j] for j in gaps], MOST_NAMES),
        )
    if rows := dataset.unknown:
        yield trn(
            "{n:,} row had no label, and was not fitted.",
            "{n:,} rows had no label, and were not fitted.",
            len(rows),
        )
    if rows := dataset.left_out:
        yield trn(
            "{n:,} row was left out by hand ({names}).",
            "{n:,} rows were left out by hand ({names}).",
            len(rows),
            names=_listed([rows.name(index) for index in range(len(rows))]),
        )


def preparation_in_words(analysis: Analysis) -> Iterator[str]:
    method = analysis.method
    if method.transform != "none":
        yield {
            "log": tr("The features were replaced by their natural logarithms."),
            "size": tr("Size was removed: each row’s natural logarithms were centered on their own mean."),
            "squares": tr("The squares and pairwise products of the features were added."),
        }[method.transform]
    if analysis.indicators:
        yield tr(
            "Features of only 0 and 1 ({names}) were left as they are.",
            names=name_list(analysis.indicators, MOST_NAMES),
        )


def _features(analysis: Analysis) -> Iterator[str]:
    method = analysis.method
    yield from preparation_in_words(analysis)
    if analysis.chosen is not None:
        kept = {"count": len(analysis.features), "names": name_list(analysis.features, MOST_NAMES)}
        if method.subset.rule == "best":
            yield tr("The features with the largest one-way F were kept, {count:,} in all: {names}.", **kept)
        elif method.subset.count:
            yield tr("Forward selection by Wilks’ Λ was run until it had {count:,}: {names}.", **kept)
        else:
            yield tr(
                "Forward selection by Wilks’ Λ, entering at p ≤ 0.05 with Bonferroni’s correction for the "
                "candidates, kept {count:,}: {names}.",
                **kept,
            )
    if method.standardize:
        yield tr("Each feature was divided by its standard deviation.")
    if method.pca_components is not None:
        yield trn(
            "LDA was fitted to the first principal component.",
            "LDA was fitted to the first {n:,} principal components.",
            analysis.pca.kept(method.pca_components),
        )


def _fit(analysis: Analysis) -> Iterator[str]:
    used = analysis.regularization_used
    amount = f"{used.amount:.4g}"
    if used.mode == "shrinkage" and analysis.method.regularization.mode == "auto":
        yield tr(
            "The pooled within-class covariance was shrunk toward its diagonal by γ = {amount}, an amount "
            "chosen by held-out accuracy.",
            amount=amount,
        )
    else:
        yield {
            "auto": tr("The pooled within-class covariance was not regularized."),
            "none": tr("The pooled within-class covariance was singular, and its pseudo-inverse was used."),
            "shrinkage": tr(
                "The pooled within-class covariance was shrunk toward its diagonal by γ = {amount}.",
                amount=amount,
            ),
            "ridge": tr("A ridge of {amount} was added to the within-class sums of squares.", amount=amount),
        }[used.mode]
    if analysis.curved:
        yield tr("Rows were classified by quadratic discriminant analysis (QDA).")
    priors, counts = analysis.priors, analysis.stats.counts
    if analysis.method.priors == "equal":
        yield tr("The prior probabilities were equal.")
    elif np.allclose(priors, counts / counts.sum(), rtol=1e-12, atol=0):
        yield tr("The prior probabilities were the class proportions.")
    else:
        shares = [f"“{name}” {percent(prior)}" for name, prior in zip(analysis.classes, priors, strict=True)]
        yield tr("The prior probabilities were set to: {priors}.", priors=_listed(shares))


def _validation(analysis: Analysis) -> Iterator[str]:
    result, method, group = analysis.cross_validation, analysis.method, analysis.dataset.group
    if not result.total:
        yield tr("There were too few rows for cross-validation.")
        return
    singly = result.method == "leave-one-out"
    if not result.n_groups:
        yield (
            tr("Accuracy was estimated by leave-one-out cross-validation.")
            if singly
            else tr("Accuracy was estimated by stratified 10-fold cross-validation.")
        )
    else:
        if analysis.dataset.rows.groups is None:
            yield tr("Rows that were identical, or adjacent and nearly so, were treated as one group.")
        elif group:
            yield tr(
                "Rows that share a value of {group} were treated as one group.", group=name_list([group])
            )
        yield (
            tr(
                "Accuracy was estimated by leaving out each of the {count:,} groups in turn.",
                count=result.n_groups,
            )
            if singly
            else tr(
                "Accuracy was estimated by 10-fold cross-validation that kept each of the {count:,} groups "
                "whole.",
                count=result.n_groups,
            )
        )
        yield tr("The significance tests used the mean of each group and class.")
    is_chosen = analysis.regularization_used.mode == "shrinkage" and method.regularization.mode == "auto"
    if is_chosen or analysis.chosen is not None or method.pca_components is not None:
        yield tr("Whatever was chosen from the data was chosen anew within each fold.")
    if result.unscored:
        yield trn("{n:,} row could not be scored.", "{n:,} rows could not be scored.", result.unscored)
    yield tr("Intervals of accuracy are Wilson’s, at 95 %.")
    if rows := analysis.dataset.test:
        yield trn(
            "A further {n:,} row served as a test set.",
            "A further {n:,} rows served as a test set.",
            len(rows),
        )
