"""Numbers such as −999 that stand for a missing value."""

from collections.abc import Sequence

import numpy as np

from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.progress import checkpoint
from ldaviz.text.i18n import later_n
from ldaviz.text.notices import Notice, name_list

_NINES = [99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999]
CODES = np.array([-9, *(-code for code in _NINES), *_NINES])
FAR = 2  # times the range of the other values
FEWEST_OTHERS = 5


def without_codes(
    matrix: Floats, columns: Sequence[int], names: Sequence[str], usual: Floats | None = None
) -> tuple[Floats, tuple[Notice, ...]]:
    """The matrix with gaps for the codes in these columns. It is copied only if there are any.

    `usual` has rows known to be sound, with the same columns. Without it, each column is judged by itself.
    """
    found = {}
    for j in _ending_in_a_code(matrix, columns):
        checkpoint()
        column = matrix[:, j]
        others = column[np.isfinite(column) & ~np.isin(column, CODES)] if usual is None else usual[:, j]
        if codes := _far_outside(column, others):
            found[j] = codes
    if not found:
        return matrix, ()
    matrix, count = matrix.copy(order="K"), 0
    for j, codes in found.items():
        is_code = np.isin(matrix[:, j], codes)
        matrix[is_code, j] = np.nan
        count += int(np.count_nonzero(is_code))
    every = sorted({code for codes in found.values() for code in codes})
    text = later_n(
        "{codes} lies far from the other values in {names}, so its {n:,} cell counts as missing.",
        "{codes} lies far from the other values in {names}, so its {n:,} cells count as missing.",
        count,
        codes=" / ".join(f"{code:.9g}".replace("-", "−") for code in every),
        names=name_list([names[j] for j in found], 3),
    )
    return matrix, (Notice("cell-missing-code", text),)


def _ending_in_a_code(matrix: Floats, columns: Sequence[int]) -> list[int]:
    n, d = matrix.shape
    if matrix.flags.c_contiguous and (count := min(2048 // max(d, 1), n // 256)) > 1:
        # numpy is slow across short rows, so several are first taken as one.
        joined = matrix[: n - n % count].reshape(-1, count * d)
        matrix = np.vstack([_ends(joined).reshape(-1, d), matrix[n - n % count :]])
    found = np.flatnonzero((CODES[:, None, None] == _ends(matrix)).any(axis=(0, 1))).tolist()
    return sorted(set(found).intersection(columns)) if found else []


def _ends(matrix: Floats) -> Floats:
    return np.array([np.fmin.reduce(matrix), np.fmax.reduce(matrix)])


def _far_outside(column: Floats, others: Floats) -> list[float]:
    """The codes that are far from the other values, or negative where no other value is."""
    if len(others) < FEWEST_OTHERS or (low := others.min()) == (high := others.max()):
        return []
    reach = FAR * (high - low)
    below = CODES[CODES < 0] if low >= 0 else CODES[(low - reach > CODES) & (CODES != -9)]
    above = CODES[max(0, high + reach) < CODES]
    counts = {code: np.count_nonzero(column == code) for code in [*below.tolist(), *above.tolist()]}
    # One 99 is as likely to be a large count.
    return [code for code, count in counts.items() if count >= (2 if code == 99 else 1)]
