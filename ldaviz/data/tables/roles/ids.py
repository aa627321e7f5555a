"""Whole numbers that name, count or date rows, told from measurements by their values alone."""

from collections.abc import Iterable

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints


def counts_rows(values: Floats, is_first: bool, is_last: bool) -> bool:
    """1 to n; in an outer column also shuffled (further in, those are ranks); in the first also with gaps."""
    n = len(values)
    if n < 10 or np.abs(values).max() > 2**53:
        return False
    steps = np.diff(values)
    low, high = values.min(), values.max()
    if low in (0, 1) and high - low == n - 1:
        may_be_shuffled = (is_first or is_last) and n >= 12
        return bool((steps == 1).all()) or (
            may_be_shuffled and np.bincount(values.astype(np.intp)).max() == 1
        )
    are_years = low >= 1700 and high <= 2050
    are_ages_or_sizes = low > 5 and high < 250 and n < 100 and low % 50 != 1
    return is_first and n >= 20 and not (are_years or are_ages_or_sizes) and bool(np.mean(steps == 1) >= 0.8)


def starts_with_serial_numbers(rows: Floats, words: Iterable[Ints]) -> bool:
    """Whether the first column of these adjacent rows shows a pattern that measuring does not make.

    Being large, distinct or sorted is not enough: so are areas, prices and populations.
    `words` are the codes of the columns of text, in the same rows.
    """
    filled = np.isfinite(rows[:, 0])
    values = rows[filled, 0]
    n = len(values)
    if n < 30 or values.min() < 1 or np.median(values) < 100_000 or len(np.unique(values)) < 0.85 * n:
        return False
    others = np.column_stack([rows[:, 1:], *words])[filled]
    return _share_a_prefix(values) or _are_sorted_as_text(values) or _come_in_batches(values, others)


def _share_a_prefix(values: Floats) -> bool:
    """Account numbers: eight digits or more, of which the first hardly vary."""
    return bool(values.min() >= 10**7 and np.ptp(values) < 0.05 * values.min())


def _are_sorted_as_text(values: Floats) -> bool:
    """84300903 before 843786."""
    texts = np.array([f"{value:.0f}" for value in values])
    falls = np.count_nonzero(np.diff(values) < 0)
    return bool(falls >= 5 and 4 * np.count_nonzero(texts[1:] < texts[:-1]) <= falls)


def _come_in_batches(values: Floats, others: Floats) -> bool:
    """Numbers handed out over time mostly rise, but often fall back."""
    steps = np.diff(values)
    falls = steps < 0
    if np.count_nonzero(falls) < max(12, len(values) / 50) or np.mean(steps > 0) < 0.8:
        return False
    # So does a measurement that is sorted within groups, but it falls just where another column changes.
    changes = np.abs(np.diff(others, axis=0)) > 0
    return not ((changes[falls].mean(axis=0) > 0.5) & (changes[~falls].mean(axis=0) < 0.1)).any()


def are_day_numbers(column: Floats) -> bool:
    """A spreadsheet's dates of 1995 to 2036 as plain numbers: within five years, and in order."""
    if not 35_000 <= column[0] <= 50_000:
        return False
    steps = np.diff(column[np.isfinite(column)])
    return bool(len(steps) >= 9 and (steps >= 0).all() and steps.sum() <= 5 * 365)
