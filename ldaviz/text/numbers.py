"""Numbers with sensible digits."""

import math

MISSING = "–"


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
    else:
        whole = len(str(int(float(f"{size:.{digits}g}"))))
        text = f"{value + 0.0:.{max(0, digits - whole)}f}"
    return text.replace("-", "−")


def significant(value: float, digits: int = 4) -> str:
    """With all of its digits however small it is, for numbers that the reader will divide."""
    if not 0 < abs(value) < 1:
        return number(value, digits)
    if abs(value) >= 0.01:
        return f"{value:#.{digits}g}".replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 2}e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def whole(count: int) -> str:
    return f"{count:,}"


def percent(share: float | None, decimals: int = 1) -> str:
    if share is None or math.isnan(share):
        return MISSING
    return f"{100 * share + 0.0:.{decimals}f} %"


def degrees(angle: float | None, decimals: int = 1) -> str:
    if angle is None or math.isnan(angle):
        return MISSING
    return f"{round(angle, decimals) + 0.0:.{decimals}f}°".replace("-", "−")


def p_value(p: float | None) -> str:
    if p is None or math.isnan(p):
        return MISSING
    return "< 0.0001" if p < 1e-4 else f"{p:.4f}"
