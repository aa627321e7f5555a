"""Which column is the label."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.data.tables.column_names import Hint
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.profile import Kind, profiles_of

_BY_NAME = {Hint.LABEL: 7.0, Hint.LIKELY_LABEL: 3.5, Hint.COVARIATE: -2.0, Hint.ID: -2.0, Hint.SUBJECT: -2.0}
_CONVINCING = 3.5
_FEW = 12


class Guess(NamedTuple):
    label: int | None
    rivals: tuple[int, ...] = ()  # columns that were nearly as likely, or that should have been the label


def guess_label(table: Table, excluded: Collection[int]) -> Guess:
    """Scores each column of text or of a few whole numbers by its name, its kind and its place."""
    profiles = profiles_of(table)
    free = [j for j in range(len(profiles)) if j not in excluded]
    aside = (Kind.ID, Kind.COUNTER, Kind.DATE, Kind.TEXT, Kind.EMPTY)
    inner = [j for j, profile in enumerate(profiles) if profile.kind not in aside] or [0]
    categories = sum(profiles[j].kind is Kind.CATEGORY for j in free)
    last = profiles[inner[-1]]
    # In a survey with a yes or no at its end, "work type" and "marital status" are only attributes.
    ends_in_outcome = categories > 2 and last.distinct == 2 and last.hint is not Hint.COVARIATE

    def score(j: int) -> float:
        profile = profiles[j]
        points = _BY_NAME.get(profile.hint, 0) + (2.5 if j == inner[-1] else 1.25 if j == inner[0] else 0)
        if ends_in_outcome and profile.hint is Hint.LIKELY_LABEL and j != inner[-1]:
            points -= 2.25
        if profile.kind is Kind.CATEGORY:
            points += 3 if categories == 1 else 2
        elif j in table.nominal or profile.kind is Kind.TRUTH:
            points += 2 if j in table.nominal else 0.5
        if j == inner[-1] and profile.distinct == 2 and categories > 1:  # a 0 or 1 after many attributes
            points += 1
        return points - 1.5 * (profile.distinct > _FEW)

    scores: dict[int, float] = {}
    possible = [j for j in free if _may_be_label(table, j, j in (inner[0], inner[-1]), profiles[j].distinct)]
    for j in sorted(possible, key=score, reverse=True)[:20]:
        if len(scores) > 3 or (scores and score(j) < max(scores.values()) - 2):
            break
        labels = table.grid.labels(j)
        counts = labels.counts
        if counts.max(initial=0) > 1 and _may_be_label(table, j, j in (inner[0], inner[-1]), len(counts)):
            is_sparse = 2 * counts.sum() < table.n_rows and profiles[j].hint is not Hint.LABEL
            is_grouped = np.count_nonzero(np.diff(labels.codes)) < len(counts)  # class after class
            is_coded = profiles[j].kind is Kind.NUMBER and not categories
            scores[j] = score(j) - 4 * is_sparse + 1.5 * (is_grouped and is_coded and counts.min() > 2)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    unfit = [j for j in free if profiles[j].hint is Hint.LABEL and j not in scores]
    if not ranked or (unfit and scores[ranked[0]] < _CONVINCING):
        worded = [j for j in free[-1:] if not profiles[j].numbers and profiles[j].kind is not Kind.DATE]
        return Guess(None, tuple(unfit or worded)[:1])
    best, *rivals = (j for j in ranked if scores[j] >= scores[ranked[0]] - 2)
    if rivals and scores[best] <= 0:  # nothing speaks for one over another
        return Guess(None)
    named = _in_words(table, best, free)
    return Guess(named, tuple(j for j in rivals if j != named))


def _in_words(table: Table, label: int, free: Collection[int]) -> int:
    """A column that spells out the label's numbers, or else the label."""
    profiles = profiles_of(table)
    count = profiles[label].distinct
    if profiles[label].kind is Kind.NUMBER:
        for j in free:
            if profiles[j].kind is Kind.CATEGORY and profiles[j].distinct == count:
                codes, words = table.grid.labels(label).codes, table.grid.labels(j).codes
                spelled = np.full(codes.max() + 2, UNKNOWN)
                spelled[codes] = words
                if spelled[UNKNOWN] == UNKNOWN not in spelled[:-1] and (spelled[codes] == words).all():
                    return j
    return label


def _may_be_label(table: Table, j: int, at_edge: bool, distinct: int) -> bool:
    profile = profiles_of(table)[j]
    if profile.kind in (Kind.CATEGORY, Kind.TRUTH):
        return True
    if profile.hint is Hint.LABEL or j in table.nominal:
        fits = profile.kind in (Kind.NUMBER, Kind.TEXT) and distinct <= MAX_CLASSES
        return fits and (profile.whole or profile.kind is Kind.TEXT or distinct <= _FEW)
    if profile.kind not in (Kind.NUMBER, Kind.ID) or not profile.whole or profile.hint is Hint.MEASURE:
        return False
    column = table.grid.numbers[:, j]
    if distinct <= min(_FEW, max(min(3, profile.numbers / 2), profile.numbers / 4)):
        is_code = distinct <= 3 or not (np.abs(column[:1000]) > 2 * _FEW).any()
        return is_code or profile.hint is Hint.LIKELY_LABEL or 15 * distinct <= profile.numbers
    if distinct > min(MAX_CLASSES, profile.numbers / 3) or not (at_edge or profile.hint is Hint.LIKELY_LABEL):
        return False
    # Many classes are numbered without gaps.
    return bool(np.fmin.reduce(column) in (0, 1) and np.fmax.reduce(column) <= distinct <= 50)
