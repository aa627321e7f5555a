"""Numbers with sensible digits."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MISSING = "–"

_brief = ContextVar("brief", default=False)


@contextmanager
def three_digits(wanted: bool = True) -> Iterator[None]:
    """Within this, numbers have the three digits that a room can take in. Whole parts keep all of theirs."""
    token = _brief.set(wanted)
    try:
        yield
    finally:
        _brief.reset(token)


def _decimals(value: float, digits: int) -> int:
    """How many it takes to show so many digits."""
    return max(0, digits - 1 - int(f"{value:.{digits - 1}e}".split("e")[1])) if value else digits - 1


def number(value: float | None, digits: int = 5) -> str:
    """About `digits` digits wide: 5.5160, 32.272, 0.0004, 4.7e−5. A tiny value never reads as zero."""
    if value is None or math.isnan(value):
        return MISSING
    size = abs(value)
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif size >= 10 ** (digits + 1) or 0 < size < 10 ** (1 - digits):
        mantissa, exponent = f"{value:.{2 if size > 1 else 1}e}".split("e")
        text = f"{mantissa}e{int(exponent)}"
    elif _brief.get():
        text = f"{value + 0.0:.{min(_decimals(value, 3), max(4, digits - 1))}f}"
    else:
        whole = len(str(int(float(f"{size:.{digits}g}"))))
        text = f"{value + 0.0:.{max(0, digits - whole)}f}"
    return text.replace("-", "−")


def significant(value: float, digits: int = 4) -> str:
    """With all of its digits however small it is, for numbers that the reader will divide."""
    if not 0 < abs(value) < 1:
        return number(value, digits)
    digits = 3 if _brief.get() else digits
    if abs(value) >= 0.01:
        return f"{value:#.{digits}g}".replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 2}e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def parts_and_sum(first: float, second: float) -> tuple[str, str, str]:
    """Two scatters and their sum, with the same decimals, so that they add up as written."""
    total = first + second
    if not 1e-3 <= total < 1e9:
        return significant(first), significant(second), significant(total)
    decimals = _decimals(total, 3 if _brief.get() else 4)
    a, b = round(first, decimals), round(second, decimals)
    return f"{a:.{decimals}f}", f"{b:.{decimals}f}", f"{a + b:.{decimals}f}"


def whole(count: int) -> str:
    return f"{count:,}"


def percent(share: float | None, decimals: int = 1) -> str:
    if share is None or math.isnan(share):
        return MISSING
    # Nearly all must not read as all, nor a little as none.
    if _brief.get() and (0.001 <= share <= 0.999 or share in (0, 1)):
        decimals = min(decimals, 0 if share == 1 else 1)
    return f"{100 * share + 0.0:.{decimals}f} %"


def degrees(angle: float | None, decimals: int = 1) -> str:
    if angle is None or math.isnan(angle):
        return MISSING
    return f"{round(angle, decimals) + 0.0:.{decimals}f}°".replace("-", "−")


def p_value(p: float | None) -> str:
    if p is None or math.isnan(p):
        return MISSING
    return "< 0.0001" if p < 1e-4 else f"{p:.4f}"
