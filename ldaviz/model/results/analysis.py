"""Every figure that one method gives on one data set, each computed once, when first asked for."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.fit.classifiers import Gaussian
from ldaviz.core.fit.components import Components
from ldaviz.core.fit.criterion import Criterion, TraceRatio, criterion, trace_ratio
from ldaviz.core.fit.fitting import CLASSIFIERS, Fit
from ldaviz.core.fit.loadings import Loadings
from ldaviz.core.fit.method import Method, Regularization
from ldaviz.core.fit.sample import Sample
from ldaviz.core.fit.scatter import ClassStats, ratio
from ldaviz.core.support.arrays import Floats
from ldaviz.core.support.blocks import project
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part
from ldaviz.core.validation.cross_validation import Predictions, cross_validate
from ldaviz.core.validation.holdout import (
    DimensionCurve,
    ShrinkageCurve,
    ShuffleTest,
    dimension_curve,
    held_out_scores,
    shrinkage_curve,
    shuffle_test,
    validation_cost,
)
from ldaviz.core.validation.neighbors import affordable_queries, nearest_accuracy
from ldaviz.core.validation.selection import ForwardSelection
from ldaviz.core.validation.significance import Significance, f_p_values, f_statistics
from ldaviz.data.dataset import Dataset
from ldaviz.data.in_memory import feature_matrix
from ldaviz.model.results import fit_notices as words
from ldaviz.text.i18n import Text, later, tr
from ldaviz.text.notices import DataError, Notice, name_list

DEFAULT_METHOD = Method()
QUICK = 1e11  # multiplications


@dataclass(frozen=True)
class Comparison:
    """Both classifiers, cross-validated."""

    lda: Predictions
    qda: Predictions
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class NearestNeighbor:
    """1-NN accuracy in three views of the data."""

    all_features: float | None
    pc1: float | None
    ld1: float | None
    estimated: bool  # `all_features` comes from a seeded sample of the rows
    on_test_set: bool


class Analysis:
    """LDA and PCA of a data set. Directions, means and scatter are in model space: the features as given
    or, if the method standardizes, divided by `scale`. Rows passed in are always in the file's units.

    `like` is an earlier analysis. If it has the same data set, its passes over the rows are not repeated.
    """

    def __init__(
        self, dataset: Dataset, method: Method = DEFAULT_METHOD, like: "Analysis | None" = None
    ) -> None:
        self.dataset = dataset
        self.method = method
        self.n_samples = len(dataset.rows)
        self.label = dataset.label
        self.curved = CLASSIFIERS[method.classifier].curved
        shared = like._sample if like is not None and like.dataset is dataset else None
        self._sample: Sample = shared or Sample.of(dataset.X, dataset.y, len(dataset.classes))
        self._fit = Fit(self._sample, method)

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
        """The true, unregularized figures of a direction, of whatever length it is given."""
        return criterion(self._fit, w)

    @lazy
    def trace_ratio(self) -> TraceRatio | None:
        return trace_ratio(self._fit)

    # Features and tests

    @lazy
    def loadings(self) -> Loadings:
        return Loadings(self._fit)

    @lazy
    def f_statistics(self) -> Floats:
        """(d,); infinite for a feature that separates perfectly."""
        return f_statistics(self._sample.stats)

    @lazy
    def f_p_values(self) -> Floats:
        return f_p_values(self._sample.stats)

    @lazy
    def tests(self) -> Significance:
        return Significance(self._fit)

    @lazy
    def forward_selection(self) -> ForwardSelection:
        return ForwardSelection(self._fit, self.priors)

    # Nearest neighbors

    def neighbor_accuracy(self, B: Floats) -> float | None:
        """1-NN accuracy in the projection B (d, k): of the test set if there is one, else leave-one-out."""
        return self._neighbors(B)

    def _neighbors(self, transform: Floats, most: int | None = None) -> float | None:
        rows, test = self.dataset.rows, self.dataset.test
        with part(0, 10):
            points = self.project(rows.X, transform)
            held_out = (self.project(test.X, transform), test.y) if test else None
        with part(1 / 9, 10 / 9):
            return nearest_accuracy(points, rows.y, held_out, most)

    @lazy
    def nearest_neighbor(self) -> NearestNeighbor:
        varying = (self.stats.total_diagonal > 0).astype(np.float64)
        most = affordable_queries(self.n_samples, len(varying))
        with part(0, 10):
            pc1 = self._neighbors(self.pca.leading(1).T)
        with part(1, 10):
            ld1 = self._neighbors(self.lda.leading(1).T) if self.lda and self.has_separation else None
        with part(2 / 8, 10 / 8):
            everything = self._neighbors(varying, most)
        scored = self.dataset.test or self.dataset.rows
        return NearestNeighbor(everything, pc1, ld1, len(scored) > most, bool(self.dataset.test))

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

    def posteriors(self, X: Floats) -> Floats:
        """(n, C), for finite rows. Without LDA they are the priors."""
        return self.classifier.posteriors(X)

    @lazy
    def cross_validation(self) -> Predictions:
        return cross_validate(self._fit, self.priors)

    @lazy
    def training(self) -> Predictions:
        """The fitted rows, classified by the model that has seen them."""
        rows = self.dataset.rows
        return Predictions("training", rows.y, len(self.dataset.classes), *self.classifier.classify(rows.X))

    @lazy
    def test(self) -> Predictions | None:
        """The test set, classified."""
        if not (rows := self.dataset.test) or self.lda is None:
            return None
        return Predictions("test", rows.y, len(self.dataset.classes), *self.classifier.classify(rows.X))

    @property
    def training_accuracy(self) -> float | None:
        return self.training.accuracy if self.lda else None

    @property
    def test_accuracy(self) -> float | None:
        return self.test.accuracy if self.test else None

    @property
    def baseline_accuracy(self) -> float | None:
        """That of always answering with the largest class."""
        return int(self._sample.counts.max()) / self.n_samples if self.n_samples else None

    @lazy
    def classifier_comparison(self) -> Comparison:
        lda, qda = self._with_classifier("lda"), self._with_classifier("qda")
        with part(0, 2):
            straight = lda.cross_validation
        with part(1, 2):
            return Comparison(
                straight, qda.cross_validation, tuple(words.singular_notices(self.dataset, qda._fit))
            )

    def _with_classifier(self, name: Literal["lda", "qda"]) -> "Analysis":
        method = replace(self.method, classifier=name)
        return self if method == self.method else self._with_method(method)

    def _with_method(self, method: Method) -> "Analysis":
        return Analysis(self.dataset, method, self)

    @property
    def qda_is_quick(self) -> bool:
        """Whether comparing the classifiers takes no more than a few seconds."""
        return self.curved or validation_cost(self._sample, quadratic=True, folded=True) < QUICK

    # Is it real? Each is None without LDA.

    @lazy
    def held_out_scores(self) -> Floats | None:
        """(n, k): each row's LD scores when it is left out of the fit, on the axes of the full fit."""
        return held_out_scores(self._fit)

    @lazy
    def shuffle_test(self) -> ShuffleTest | None:
        with part(0, 20):
            real = self.cross_validation
        return shuffle_test(self._fit, self.priors, real)

    @lazy
    def dimension_curve(self) -> DimensionCurve | None:
        return dimension_curve(self._fit, self.priors)

    @lazy
    def shrinkage_curve(self) -> ShrinkageCurve | None:
        return shrinkage_curve(self._fit, self.priors)

    # Notices

    @lazy
    def fit_notices(self) -> tuple[Notice, ...]:
        """The data set's, and those known from the fit alone."""
        notices = (*self.dataset.notices, *words.fit_notices(self.dataset, self._fit))
        if self._given_priors is None and self.lda:
            text = later("The priors do not give every class a weight, so the class proportions are used.")
            notices += (Notice("priors-ignored", text),)
        return notices

    @lazy
    def trust_notices(self) -> tuple[Notice, ...]:
        """Those that need held-out figures."""
        if self.lda is None:
            return ()
        held_out = self.cross_validation
        return (
            *words.overfit_notices(self.training, self.test or held_out),
            *words.validation_notices(self.dataset, held_out),
            *(words.singular_notices(self.dataset, self._fit) if self.curved else ()),
        )

    @lazy
    def notices(self) -> tuple[Notice, ...]:
        return self.fit_notices + self.trust_notices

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
        rows = feature_matrix(X, self.dataset.features)
        if not (finite := np.isfinite(rows)).all():
            row, column = np.unravel_index(np.argmin(finite), rows.shape)
            raise DataError(
                tr(
                    "Row {row:,} has a missing or infinite value in {name}. Fill it in or leave the row out.",
                    row=int(row) + 1,
                    name=name_list([self.dataset.features[column]]),
                )
            )
        return rows
