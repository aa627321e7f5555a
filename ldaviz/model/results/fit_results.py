"""The results of the fit itself: its axes, its classifier, and its answers for new rows."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.fit.classifiers import Gaussian
from ldaviz.core.fit.components import Components
from ldaviz.core.fit.criterion import Criterion, TraceRatio, criterion, trace_ratio
from ldaviz.core.fit.equations import Equations, centroids, classification_functions, discriminant_equations
from ldaviz.core.fit.fitting import CLASSIFIERS, Fit
from ldaviz.core.fit.loadings import Loadings
from ldaviz.core.fit.method import Method, Regularization, Subset
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.blocks import project
from ldaviz.core.support.lazy import lazy
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows
from ldaviz.data.in_memory import feature_matrix
from ldaviz.data.preparation import indicators_in, prepared, prepared_rows
from ldaviz.model.results import fit_notices as words
from ldaviz.text.i18n import Text, tr
from ldaviz.text.notices import DataError, name_list

DEFAULT_METHOD = Method()


class FitResults:
    """Directions, means and scatter are in model space: the features as given or, if the method
    standardizes, divided by `scale`. Rows passed in are always in the file's units.

    `given` is the data set as it was passed, `offered` is that after the method's transform, and `dataset`
    has those of the offered features that the method's subset keeps.

    `like` is an earlier result. If it has the same data set, its passes over the rows are not repeated.
    """

    def __init__(
        self, dataset: Dataset, method: Method = DEFAULT_METHOD, like: "FitResults | None" = None
    ) -> None:
        self.given: Dataset = dataset
        self.method: Method = method
        if like is not None and (like.given is not dataset or like.method.transform != method.transform):
            like = None
        self.offered: Dataset = like.offered if like else prepared(dataset, method.transform)
        self.indicators = indicators_in(dataset, method.transform)
        self.dataset = self.offered
        self.n_samples = len(dataset.rows)
        self.label = dataset.label
        self.curved = CLASSIFIERS[method.classifier].curved
        sample = like._offered_fit.sample if like else self._sample_of(self.offered.rows)
        self._offered_fit: Fit = Fit(sample, method)  # what validation repeats
        self._fit, self.chosen = self._offered_fit, self._offered_fit.chosen
        if self.chosen is not None:
            others = np.delete(np.arange(sample.d), self.chosen).tolist()
            self.dataset = self.offered.without(others, same_rows=True)
            self._fit = Fit(self._sample_of(self.dataset.rows), replace(method, subset=Subset()))
        self._sample = self._fit.sample

    def _sample_of(self, rows: Rows) -> Sample:
        return Sample.of(rows.X, rows.y, len(self.dataset.classes), rows.group_codes)

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the data and the method, from which every result follows again."""
        return type(self), (replace(self.given, origin=None), self.method)

    def __repr__(self) -> str:
        rows, features, classes = self.n_samples, len(self.dataset.features), len(self.dataset.classes)
        return f"<Analysis of {rows} rows, {features} features, {classes} classes>"

    @lazy
    def features(self) -> list[str]:
        return list(self.dataset.features)

    @lazy
    def classes(self) -> dict[str, int]:
        return dict(zip(self.dataset.classes, self._sample.counts.tolist(), strict=True))

    # The fit

    @lazy
    def stats(self) -> ClassStats:
        return self._fit.space.stats

    @property
    def file_mean(self) -> Floats:
        """The mean of the rows, in the file's units."""
        return self._sample.stats.mean

    @property
    def class_means(self) -> Floats:
        """(C, d), in the file's units; NaN for a class without rows."""
        return np.where(self._sample.counts[:, None] > 0, self._sample.stats.means, np.nan)

    @property
    def class_deviations(self) -> Floats:
        """(C, d), standard deviations in the file's units; NaN for a class with fewer than two rows."""
        return self._sample.class_deviations

    @lazy
    def scale(self) -> Floats:
        return self._fit.scale

    @lazy
    def pca(self) -> Components:
        return self._fit.space.pca

    @lazy
    def lda(self) -> Components | None:
        return self._fit.lda

    @lazy
    def no_lda(self) -> Text | None:
        return words.why_no_lda(self._fit)

    @lazy
    def has_separation(self) -> bool:
        return self.lda is not None and bool(self.lda.eigenvalues.any())

    @lazy
    def regularization_used(self) -> Regularization:
        """What was applied: the mode is `auto` for plain LDA, and `none` only for a pseudo-inverse."""
        return self._fit.regularization

    @lazy
    def angle_degrees(self) -> float | None:
        """Between LD1 and PC1, from 0 to 90."""
        if self.lda is None or not self.has_separation:
            return None
        ld1, pc1 = self.lda.leading(1)[0], self.pca.leading(1)[0]
        along = ld1 @ pc1
        return float(np.degrees(np.arctan2(np.linalg.norm(ld1 - along * pc1), abs(along))))

    def project(self, X: Floats, B: Floats) -> Floats:
        """The rows, centered and in model space, times B (d, k)."""
        return project(X, self.file_mean, self._fit.from_file(B))

    def criterion(self, w: Floats) -> Criterion:
        """The true, unregularized results of a direction, of whatever length it is given."""
        return criterion(self._fit, w)

    @lazy
    def trace_ratio(self) -> TraceRatio | None:
        return trace_ratio(self._fit)

    @lazy
    def loadings(self) -> Loadings:
        return Loadings(self._fit)

    @lazy
    def equations(self) -> Equations | None:
        """Those that give the LD scores from the features in use."""
        return discriminant_equations(self._fit)

    @lazy
    def centroids(self) -> Floats | None:
        """(C, k), each class's mean LD scores."""
        return centroids(self._fit)

    # The classifier

    @lazy
    def _given_priors(self) -> Floats | None:
        """The weights that the method asks for, or None if they do not cover the classes."""
        counts, priors = self._sample.counts, self.method.priors
        if isinstance(priors, str):
            return (counts if priors == "proportional" else counts > 0).astype(np.float64)
        weights = np.where(counts > 0, priors if len(priors) == len(counts) else np.nan, 0.0)
        return weights if np.all(weights >= 0) and 0 < weights.sum() < np.inf else None

    @lazy
    def priors(self) -> Floats:
        """(C,), adding up to 1; 0 for a class without rows."""
        weights = self._sample.counts.astype(np.float64) if self._given_priors is None else self._given_priors
        return ratio(weights, float(weights.sum()))

    @lazy
    def classifier(self) -> Gaussian:
        return self._fit.classifier(self.priors)

    @lazy
    def classification_functions(self) -> Equations | None:
        """One a class; the largest names the prediction. None for QDA."""
        return None if self.curved else classification_functions(self._fit, self.priors)

    def posteriors(self, X: Floats) -> Floats:
        """(n, C), for finite rows. Without LDA they are the priors."""
        return self.classifier.posteriors(X)

    # New rows: an array, or a data frame whose columns are matched by name

    def transform(self, X: object) -> Floats:
        """LD scores (n, k): centered, with a pooled within-class variance of 1."""
        return self.project(self._new_rows(X), self._required_lda().coefficients.T)

    def predict_proba(self, X: object) -> Floats:
        """Posteriors (n, C), in the order of `classes`."""
        return self.posteriors(self._new_rows(X))

    def predict(self, X: object) -> NDArray[Any]:
        """Each row's most probable class, as the labels were given."""
        values = self.dataset.class_values
        labels = self.classifier.labels(self._new_rows(X))
        return (np.array(self.dataset.classes) if values is None else values)[labels]

    def _required_lda(self) -> Components:
        if self.lda is None:
            raise DataError(str(self.no_lda))
        return self.lda

    def _new_rows(self, X: object) -> Floats:
        """A row with a gap is refused: to drop it would shift every later answer."""
        self._required_lda()
        rows = feature_matrix(X, self.given.features, self.given.categories)
        if not (finite := np.isfinite(rows)).all():
            row, column = np.unravel_index(np.argmin(finite), rows.shape)
            raise DataError(
                tr(
                    "Row {row:,} has a missing or infinite value in {name}. Fill it in or leave the row out.",
                    row=int(row) + 1,
                    name=name_list([self.given.features[column]]),
                )
            )
        return self.in_use(Rows.numbered(rows, np.full(len(rows), UNKNOWN))).X

    def in_use(self, rows: Rows) -> Rows:
        """Rows without gaps that have the given features, prepared and cut as the fitted ones are."""
        rows = prepared_rows(rows, self.given.features, self.method.transform, self.indicators)
        return rows if self.chosen is None else replace(rows, X=rows.X[:, self.chosen])
