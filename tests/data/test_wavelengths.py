import numpy as np
import pytest

from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.wavelengths import wavelengths

NOISE = np.random.default_rng(0).normal(size=(50, 30))
SMOOTH = NOISE[:, :1] + 0.1 * NOISE


def found(X, names):
    return wavelengths(Dataset("", Rows.numbered(X, np.arange(50) % 2), tuple(names), ("a", "b")))


@pytest.mark.parametrize(
    ("X", "pattern", "numbers", "unit"),
    [
        (NOISE, "{} nm", range(900, 960, 2), "nm"),
        (NOISE, "{} cm-1", range(4000, 3880, -4), "cm-1"),
        (NOISE, "{}", np.arange(400.5, 430), ""),
        (SMOOTH, "x_{:03}", range(1, 31), "x"),
    ],
)
def test_a_spectrum_is_recognized(X, pattern, numbers, unit):
    spectrum = found(X, map(pattern.format, numbers))
    assert (spectrum.values.tolist(), spectrum.unit) == (list(numbers), unit)


def test_other_numbered_features_are_no_spectrum():
    assert found(NOISE, (f"gene{j}" for j in range(1, 31))) is None
    assert found(NOISE, (str(1000 + j * j) for j in range(30))) is None
    assert found(SMOOTH, [*(f"{j} nm" for j in range(900, 929)), "age"]) is None
