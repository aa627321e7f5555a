"""Every result that one method gives on one data set, each computed once, when first asked for."""

from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np

from ldaviz.core.fit.method import Method
from ldaviz.core.fit.sample import Sample
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part
from ldaviz.core.validation.bootstrap import LoadingIntervals, loading_intervals
from ldaviz.core.validation.leaks import leaking_features
from ldaviz.core.validation.neighbors import affordable_queries, nearest_accuracy
from ldaviz.core.validation.selection import ForwardSelection, false_discovery_rates, shares_of_folds
from ldaviz.core.validation.significance import Significance, f_p_values, f_statistics
from ldaviz.core.validation.typicality import UNTYPICAL, Outlier, Typicality, typicality
from ldaviz.data.dataset import UNKNOWN, Dataset
from ldaviz.model.results import fit_notices as words
from ldaviz.model.results.fit_results import DEFAULT_METHOD, FitResults
from ldaviz.model.results.held_out_results import HeldOutResults
from ldaviz.model.results.table_notices import leak_notices, outlier_notices, rare_class_notices
from ldaviz.text.i18n import Text, later
from ldaviz.text.notices import Notice

if TYPE_CHECKING:
    from pandas import DataFrame

# Costly results that are taken over when only the priors change.
FREE_OF_PRIORS = (
    "_typicality",
    "held_out_scores",
    "loading_intervals",
    "nearest_neighbor",
    "shuffle_test",
)


@dataclass(frozen=True)
class NearestNeighbor:
    """1-NN accuracy in three views of the data."""

    all_features: float | None
    pc1: float | None
    ld1: float | None
    estimated: bool  # `all_features` comes from a seeded sample of the rows
    on_test_set: bool


@dataclass(frozen=True, eq=False)
class Assignment:
    """What becomes of new rows. Each array is (m,)."""

    predicted: Ints  # the most probable class
    posterior: Floats  # of that class
    typicality: Floats  # NaN if too few rows were fitted to tell

    @property
    def assigned(self) -> Ints:
        """The predicted class, or UNKNOWN for a row that is untypical of every class."""
        return np.where(self.typicality < UNTYPICAL, UNKNOWN, self.predicted)


class Analysis(HeldOutResults):
    """LDA and PCA of a data set. To the fit and its held-out results, this adds the tests, typicality,
    the nearest neighbors and the notices."""

    def __init__(
        self, dataset: Dataset, method: Method = DEFAULT_METHOD, like: FitResults | None = None
    ) -> None:
        super().__init__(dataset, method, like)
        if like and like.given is dataset and replace(like.method, priors=method.priors) == method:
            known, sample = vars(like), self._offered_fit.sample
            # Whether copies of rows are held out together does depend on the priors.
            if Sample.clusters.is_ready(sample) and sample.clusters is sample.groups:
                vars(self).update({name: known[name] for name in FREE_OF_PRIORS if name in known})

    def table(self, name: str) -> "DataFrame":
        """A table of the report, whole and at full precision, indexed by its first column of names.

        Its `attrs["notes"]` say how to read it. Raises DataError, which lists the names, for an unknown one.
        """
        from ldaviz.model.results.tables.data_frames import data_frame

        return data_frame(self, name)

    def _repr_html_(self) -> str:
        from ldaviz.model.results.summary import summary_html

        return summary_html(self)

    def figure(self, **options: object) -> Any:
        """The figure for a paper. It shows itself in a notebook, and has `save(path)` and `caption`.

        The options are `size`, `x_axis`, `y_axis` and its other settings, such as `biplot=True`.
        """
        return resolve_name("ldaviz.gui.shell.paper_figure:PaperFigure")(self, options)  # loads Qt late

    # Features and tests

    @lazy
    def f_statistics(self) -> Floats:
        """(d,); infinite for a feature that separates perfectly."""
        return f_statistics(self._tested_fit.sample.independent.stats)

    @lazy
    def f_p_values(self) -> Floats:
        return f_p_values(self._tested_fit.sample.independent.stats)

    @lazy
    def tests(self) -> Significance:
        return Significance(self._tested_fit)

    @lazy
    def loading_intervals(self) -> LoadingIntervals | Text:
        """By the bootstrap; or why there are none."""
        return self.no_lda or loading_intervals(self._tested_fit)

    @lazy
    def forward_selection(self) -> ForwardSelection:
        return ForwardSelection(self._grouped_fit, self.priors)

    @lazy
    def false_discovery_rates(self) -> Floats:
        """(d,), of the features' F values, allowing for all features that were offered."""
        rates = false_discovery_rates(f_p_values(self._grouped_fit.sample.independent.stats))
        return rates if self.chosen is None else rates[self.chosen]

    @lazy
    def shares_of_folds(self) -> Floats | None:
        """(d,), how often the folds chose each feature of a subset too."""
        return None if self.chosen is None else shares_of_folds(self._grouped_fit)[self.chosen]

    @lazy
    def leaking_features(self) -> Ints:
        """Those from which the label can be read off, though they vary within the classes."""
        found = leaking_features(self._sample)
        return np.asarray(found[self._sample.stats.within_diagonal[found] > 0])

    # Typicality

    @lazy
    def _typicality(self) -> Typicality | None:
        return typicality(self._tested_fit.sample) if self.lda else None

    @lazy
    def outliers(self) -> tuple[Outlier, ...]:
        """The fitted rows that are grossly untypical of their own class, the worst first."""
        return self._typicality.outliers if self._typicality else ()

    @lazy
    def held_out_typicality(self) -> Floats:
        """(n,), of each fitted row in its own class, by a fit that has not seen it."""
        return self._typicality.held_out() if self._typicality else np.full(self.n_samples, np.nan)

    def typicality(self, X: object) -> Floats:
        """(n,): the share of a class's members that lie farther from its center than each row of X (n, d)
        does, in the class that suits the row best. Below 0.001, a row belongs to none of the classes."""
        return self.assignment(self._new_rows(X)).typicality

    def assignment(self, X: Floats) -> Assignment:
        """Of finite rows with the features in use."""
        known = self._typicality
        shares = known.in_each_class(X).max(axis=1) if known else np.full(len(X), np.nan)
        return Assignment(*self.classifier.classify(X), shares)

    # Nearest neighbors

    def neighbor_accuracy(self, B: Floats, most: int | None = None) -> float | None:
        """1-NN accuracy in the projection B (d, k): of the test set if there is one, else leave-one-out.
        With `most`, a sample of so many rows is scored."""
        rows, test = self.dataset.rows, self.dataset.test
        with part(0, 10):
            points = self.project(rows.X, B)
            held_out = (self.project(test.X, B), test.y) if test else None
        with part(1 / 9, 10 / 9):
            return nearest_accuracy(points, rows.y, held_out, most)

    @lazy
    def nearest_neighbor(self) -> NearestNeighbor:
        varying = (self.stats.total_diagonal > 0).astype(np.float64)
        most = affordable_queries(self.n_samples, len(varying))
        with part(0, 10):
            pc1 = self.neighbor_accuracy(self.pca.leading(1).T)
        with part(1, 10):
            ld1 = self.neighbor_accuracy(self.lda.leading(1).T) if self.lda and self.has_separation else None
        with part(2 / 8, 10 / 8):
            everything = self.neighbor_accuracy(varying, most)
        scored = self.dataset.test or self.dataset.rows
        return NearestNeighbor(everything, pc1, ld1, len(scored) > most, bool(self.dataset.test))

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
        """Those that need held-out results."""
        if self.lda is None:
            return ()
        held_out = self.cross_validation
        is_own_table = self.dataset.key is None  # in other data there is nothing to put right
        by_size = is_own_table and self.method.priors == "proportional"
        return (
            *(leak_notices(self.dataset, self.leaking_features) if is_own_table else ()),
            *(outlier_notices(self.dataset, self.outliers) if is_own_table else ()),
            *words.overfit_notices(self.training, self.test or held_out, self.class_weights is not None),
            *(rare_class_notices(self.dataset, self.priors, held_out.recall) if by_size else ()),
            *words.copy_notices(self._as_grouped, held_out if self._with_copies_together else None),
            *words.validation_notices(self.dataset, held_out),
            *(words.singular_notices(self.dataset, self._fit) if self.curved else ()),
        )

    @lazy
    def notices(self) -> tuple[Notice, ...]:
        return self.fit_notices + self.trust_notices
