"""The conclusion in plain words, with which the window and the reports begin."""

from dataclasses import dataclass

import numpy as np

from ldaviz.core.support.progress import part
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.core.validation.measures import Score
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import language, tr
from ldaviz.text.notices import name_list
from ldaviz.text.numbers import MISSING, percent

CHANCE = 0.05  # a larger p-value could be chance
MOST_NAMED_CLASSES = 3  # of more, the worst and the best are named


@dataclass(frozen=True)
class Headline:
    lead: str
    details: str = ""
    share: str = ""  # the number in `lead` that matters most


def measure_in_words(score: Score | None) -> str:
    """Empty for plain accuracy."""
    return {
        "balanced": tr("The classes differ in size, so each counts equally here."),
        "weighted": tr("Each class counts as much as its prior here."),
    }.get(score.kind if score else "", "")


def score_in_words(analysis: Analysis, result: Predictions | None) -> str:
    """A result in the measure of the headline, so that the two can be compared."""
    score = analysis.score(result) if result else None
    return percent(score.value) if score else MISSING


def in_brief(analysis: Analysis) -> str:
    """The headline's share, for the status line."""
    score = analysis.score(analysis.cross_validation)
    share = percent(score.value if score else None)
    return {
        "accuracy": tr("cross-validated accuracy {share}", share=share),
        "balanced": tr("cross-validated {share} in the average class", share=share),
        "weighted": tr("cross-validated {share}, weighted by the priors", share=share),
    }[score.kind if score else "accuracy"]


def headline(analysis: Analysis) -> Headline:
    """Costly: it needs cross-validation and the shuffle test."""
    if analysis.lda is None:
        return Headline(str(analysis.no_lda))
    with part(0, 3):
        result = analysis.cross_validation
    if (score := analysis.score(result)) is None or np.count_nonzero(result.counts) < 2:
        return Headline(tr("There are too few rows to tell how well new cases would be placed."))
    details = [_by_class(analysis, result)]
    with part(1, 3):
        if known := analysis.known_groups:
            details.append(tr("For known subjects it is {share}.", share=score_in_words(analysis, known)))
        if analysis.test:
            details.append(
                tr("On the test set it is {share}.", share=score_in_words(analysis, analysis.test))
            )
    with part(2, 3):
        details.append(_chance(analysis, score))
    gap = "" if language() == "zh" else " "
    return Headline(_lead(analysis, score), gap.join(details), percent(score.value))


def _lead(analysis: Analysis, score: Score) -> str:
    cases = tr("new cases")
    if analysis.known_groups:
        group = analysis.dataset.group
        cases = tr("cases from new subjects ({group})", group=name_list([group])) if group else cases
    parts = {
        "label": name_list([analysis.label]),
        "share": percent(score.value),
        "cases": cases,
        "low": f"{100 * score.interval[0]:.0f}",
        "high": percent(score.interval[1], 0),
        "baseline": percent(score.baseline, 0),
    }
    if np.ptp(score.interval) < 0.03 or 0.995 <= score.interval[1] < 1:  # whole numbers would hide its ends
        parts |= {"low": f"{100 * score.interval[0]:.1f}", "high": percent(score.interval[1])}
    if score.kind == "balanced":
        return tr(
            "In the average class, {label} is predicted correctly for {share} of {cases} (95 % interval "
            "{low}–{high}); guessing gets {baseline}.",
            **parts,
        )
    if score.kind == "weighted":
        return tr(
            "With classes as common as the priors say, {label} is predicted correctly for {share} of {cases} "
            "(95 % interval {low}–{high}); guessing gets {baseline}.",
            **parts,
        )
    return tr(
        "{label} is predicted correctly for {share} of {cases} (95 % interval {low}–{high}); guessing gets "
        "{baseline}.",
        **parts,
    )


def _by_class(analysis: Analysis, result: Predictions) -> str:
    def found(c: int) -> str:
        recall = float(result.recall[c])
        share = percent(recall, 1 if 0 < min(recall, 1 - recall) < 0.01 else 0)
        return tr("{share} of {name}", share=share, name=name_list([analysis.dataset.classes[c]]))

    worst_first = sorted(np.flatnonzero(result.counts).tolist(), key=lambda c: result.recall[c])
    worst, best = worst_first[0], worst_first[-1]
    if result.recall[worst] == result.recall[best]:
        return tr("Every class fares the same.")
    if len(worst_first) > MOST_NAMED_CLASSES:
        return tr("It finds from {worst} to {best}.", worst=found(worst), best=found(best))
    if len(worst_first) == 2:
        return tr("It finds {worst} and {best}.", worst=found(worst), best=found(best))
    return tr(
        "It finds {worst}, {middle} and {best}.",
        worst=found(worst),
        middle=found(worst_first[1]),
        best=found(best),
    )


def _chance(analysis: Analysis, score: Score) -> str:
    if (test := analysis.shuffle_test) is None:
        return tr("There are too few cases to rule out chance.")
    unbeaten = test.p_value <= 1 / (len(test.shuffled) + 1)
    p = f"p {'≤' if unbeaten else '='} {test.p_value:.{3 if test.p_value < 0.1 else 2}f}"
    if test.p_value > CHANCE:
        return tr("This could be chance ({p}).", p=p)
    if score.interval[0] <= score.baseline:
        return tr("The classes seem to differ ({p}), but these predictions may not beat guessing.", p=p)
    return tr("This is unlikely to be chance ({p}).", p=p)
