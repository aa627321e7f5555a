"""Linear Discriminant Analysis beside PCA."""

from importlib import import_module
from typing import TYPE_CHECKING

from ldaviz.text.notices import DataError
from ldaviz.text.version import VERSION as __version__

if TYPE_CHECKING:
    from ldaviz.api import analyze, create_window, load, show
    from ldaviz.data.dataset import Dataset
    from ldaviz.model.results.analysis import Analysis

__all__ = ["Analysis", "DataError", "Dataset", "__version__", "analyze", "create_window", "load", "show"]


def __getattr__(name: str) -> object:
    """The API loads on first use, so that set-up and the display check run before NumPy is needed."""
    if name not in __all__:
        raise AttributeError(f"module 'ldaviz' has no attribute {name!r}")
    globals()[name] = getattr(import_module("ldaviz.api"), name)
    return globals()[name]
