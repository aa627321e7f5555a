"""What each feature contributes to the axes."""

from collections.abc import Callable

import numpy as np

from ldaviz.core.fit.fitting import Fit
from ldaviz.core.fit.scatter import ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.reprs import showing


class Loadings:
    """Each is (k, d), a row an axis. Those of LDA are None when there is no LDA."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._stats = fit.space.stats

    __repr__ = showing("raw", "standardized", "structure")

    def _from_coefficients(self, change: Callable[[Floats], Floats]) -> Floats | None:
        return change(self._fit.lda.coefficients) if self._fit.lda else None

    @lazy
    def raw(self) -> Floats | None:
        """The change in the score for one unit of the feature, in the file's units."""
        return self._from_coefficients(lambda rows: rows / self._fit.scale)

    @lazy
    def standardized(self) -> Floats | None:
        """The change in the score for one within-class standard deviation of the feature."""
        return self._from_coefficients(lambda rows: rows * np.sqrt(self._stats.target / self._stats.freedom))

    @lazy
    def structure(self) -> Floats | None:
        """The within-class correlation of the feature with the score; 0 where either has no spread."""
        return self._from_coefficients(self._correlations)

    @property
    def pca(self) -> Floats:
        """The feature's weight in the unit-length principal component."""
        return self._fit.space.pca.directions

    def _correlations(self, rows: Floats) -> Floats:
        stats = self._stats
        spreads = np.outer(np.sqrt(stats.on(rows.T).within_diagonal), np.sqrt(stats.within_diagonal))
        return np.clip(ratio(stats.scatter.times(rows.T).T, spreads), -1.0, 1.0)
