"""State -> Snapshot, in stages: data set, fit, plane, direction. Unchanged stages are reused."""

from dataclasses import dataclass, replace

import numpy as np

from ldaviz.core.fit.groups import FOLDS
from ldaviz.core.fit.method import Method
from ldaviz.core.geometry import planes
from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.lazy import lazy
from ldaviz.core.support.progress import part
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows, gap_notice
from ldaviz.model.class_styles import shown_names, shown_order, styled
from ldaviz.model.derive.axes import chosen_axes, space_axes
from ldaviz.model.derive.direction import Direction
from ldaviz.model.derive.held_out_projection import HeldOutProjection
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.shuffled import with_shuffled_labels
from ldaviz.model.derive.space import Space, Wall
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.held_out_results import may_flatter
from ldaviz.model.state import Frozen, State
from ldaviz.text.i18n import language, later
from ldaviz.text.notices import Notice, name_list

CHECKED_PICTURE_SECONDS = 0.1  # at least, for a fit in each fold


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that the views show of one State."""

    state: State
    language: str  # built-in data sets and axes have translated names
    source: Dataset  # with the hidden features and classes
    new_rows: Rows | None  # with the features in use
    plain: Projection  # before whitening
    whitener: Floats  # 2 × 2, from `plain` to `projection`
    direction: Direction

    @property
    def projection(self) -> Projection:
        return self.direction.projection

    @property
    def wall(self) -> Wall | None:
        """The projection, if it is the shadow of a cloud in three dimensions."""
        return self.plain if isinstance(self.plain, Wall) else None

    @property
    def analysis(self) -> Analysis:
        return self.plain.analysis

    @property
    def dataset(self) -> Dataset:
        """The features and classes in use."""
        return self.plain.analysis.dataset

    @lazy
    def class_ids(self) -> list[int]:
        """Each class's index in the source, so that it keeps its color when another is left out."""
        return shown_order(self.state.class_styles, len(self.source.classes), self.state.hidden_classes)

    @lazy
    def source_names(self) -> tuple[str, ...]:
        """Each of the source's classes as the user has named it."""
        return shown_names(self.state.class_styles, self.source.classes)

    @lazy
    def feature_ids(self) -> list[int]:
        """Each feature's index in the source. Squares and products, which come last, have none."""
        ids = [j for j in range(len(self.source.features)) if j not in self.state.hidden_features]
        chosen = self.analysis.chosen
        return ids if chosen is None else [ids[j] for j in chosen if j < len(ids)]

    @lazy
    def mistakes(self) -> Ints:
        """The rows that cross-validation assigns to another class."""
        predicted = self.analysis.cross_validation.predicted
        return np.flatnonzero((predicted != self.dataset.y) & (predicted >= 0))

    @lazy
    def orientation(self) -> Frozen:
        axes = self.plain.axes if self.wall is None else self.wall.space.axes
        return Frozen(axes.basis / self.analysis.scale[:, None])

    def plain_angle(self, drawn: float) -> float:
        """The `State.angle` that puts the line at this angle on screen."""
        if self.projection is self.plain:
            return planes.wrapped(drawn)
        return planes.angle_of(self.whitener @ planes.unit(drawn))


def source_of(state: State) -> Dataset:
    if isinstance(state.source, Dataset):
        return state.source
    return state.source.stored or catalog.load(state.source.name, **dict(state.source.values))


def method_of(state: State) -> Method:
    """The state's method, with prior weights for the classes in use alone."""
    if isinstance(priors := state.method.priors, str):
        return state.method
    order = shown_order(state.class_styles, len(priors), state.hidden_classes)
    return replace(state.method, priors=tuple(priors[c] for c in order))


def dataset_of(state: State, source: Dataset) -> Dataset:
    """What the method is given. New rows that have labels are the test set, in place of any other."""
    dataset = styled(source, state.class_styles, state.hidden_features, state.hidden_classes)
    if state.left_out is not None:
        dataset = dataset.without_rows(state.left_out.array)
    if state.shuffled:
        dataset = with_shuffled_labels(dataset, state.shuffled)
    if (new := _complete_new_rows(state, source)) and new.has_labels:
        labelled = new.take(new.y != UNKNOWN)
        return replace(dataset, test=dataset.test.appended(labelled) if dataset.test else labelled)
    return dataset


def analysis_of(state: State, source: Dataset | None = None, like: Analysis | None = None) -> Analysis:
    """The fit alone. `like` is an earlier analysis of the same features and classes."""
    dataset = like.given if like else dataset_of(state, source or source_of(state))
    return Analysis(dataset, method_of(state), like)


def _stages_kept(state: State, previous: Snapshot | None) -> int:
    """How many of source, data in use, fit and plane are as in `previous`."""
    if previous is None or previous.language != language() or previous.state.source != state.source:
        return 0
    old = previous.state
    if getattr(state.source, "stored", None) is not getattr(old.source, "stored", None):
        return 0
    if (old.hidden_features, old.hidden_classes) != (state.hidden_features, state.hidden_classes):
        return 1
    if (old.left_out, old.shuffled, old.class_styles) != (state.left_out, state.shuffled, state.class_styles):
        return 1
    new_rows = (old.new_rows, state.new_rows)
    if old.new_rows is not state.new_rows and any(rows and rows.has_labels for rows in new_rows):
        return 1
    if previous.analysis.method != method_of(state):
        return 2
    if (old.plane, old.fitted) != (state.plane, state.fitted):
        return 3
    # Undo, and opening a workspace, can bring the same plane with other signs.
    signs_hold = state.orientation in (old.orientation, previous.orientation)
    return 4 if signs_hold else 3


def cost(state: State, previous: Snapshot | None) -> float:
    """Roughly the seconds that `derive` will take, to decide whether it may run in the window's thread."""
    kept = _stages_kept(state, previous)
    if kept == 4:
        return 0.0
    if kept < 3 and isinstance(state.source, Dataset) and may_flatter(state.source):
        return CHECKED_PICTURE_SECONDS
    if previous is not None and kept:
        n, d = previous.source.X.shape
    elif isinstance(state.source, Dataset):
        n, d = state.source.X.shape
    else:
        d = int(dict(state.source.values).get("features", 2))
        n = catalog.CATALOG[state.source.name].cells(dict(state.source.values)) // d
    d -= len(state.hidden_features)
    small: int = min(n, d)
    solves = 40 if state.plane.kind == "trace" else 2 if kept < 3 else 0
    per_product = 1e-9 if d > n else 1e-10 if kept < 2 else 0.0
    return float(n * d * (1e-8 + small * per_product) + 1e-9 * solves * small**3)


def derive(state: State, previous: Snapshot | None = None) -> Snapshot:
    kept = _stages_kept(state, previous)
    source = previous.source if previous and kept else source_of(state)
    plain = previous.plain if previous and kept == 4 else _projection(state, source, previous, kept)
    if isinstance(plain, Wall):
        plain = plain.at(plain.space.normal_of(state))
    if previous and kept >= 3 and previous.state.new_rows is state.new_rows:
        return snapshot_of(state, source, previous.new_rows, plain, previous)
    return snapshot_of(state, source, new_rows_of(state, source, plain.analysis), plain, previous)


def _in_use(state: State, source: Dataset, rows: Rows) -> Dataset:
    dataset = Dataset("", rows, source.features, source.classes)
    return styled(dataset, state.class_styles, state.hidden_features, state.hidden_classes)


def new_rows_of(state: State, source: Dataset, analysis: Analysis) -> Rows | None:
    """The rows that can be classified, with the features in use."""
    return analysis.in_use(rows) if (rows := _complete_new_rows(state, source)) else None


def _complete_new_rows(state: State, source: Dataset) -> Rows | None:
    if not state.new_rows:
        return None
    rows = _in_use(state, source, state.new_rows).rows
    return (rows if rows.complete.all() else rows.take(rows.complete)) or None


def new_row_notices(state: State, source: Dataset) -> tuple[Notice, ...]:
    if not (rows := state.new_rows):
        return ()
    incomplete = _in_use(state, source, rows.take(~rows.complete))
    if not (gappy := incomplete.rows.take(~incomplete.rows.complete)):
        return ()
    if len(gappy) == len(rows) and (absent := np.flatnonzero(np.isnan(gappy.X).all(axis=0))).size:
        text = later(  # as when a feature came into use after they were read
            "The new rows have no values for {names}. If their file has them, open it again.",
            names=name_list([incomplete.features[j] for j in absent], 3),
        )
        return (Notice("new-rows-missing", text),)
    cause = gap_notice(gappy, incomplete.features, len(rows)).text
    return (Notice("new-rows-missing", later("New rows: {cause}", cause=cause)),)


def _projection(state: State, source: Dataset, previous: Snapshot | None, kept: int) -> Projection:
    if previous and kept == 3:
        analysis = previous.analysis
    else:
        analysis = analysis_of(state, source, previous.analysis if previous and kept == 2 else None)
    # The fit belongs in this thread, not in the first view that asks. Each fold takes about as long again.
    parts = 2 + FOLDS if may_flatter(analysis.offered) else 2
    with part(0, parts):
        analysis.fit_notices  # noqa: B018
    with part(1, parts):
        analysis.pca  # noqa: B018
    with part(2 / FOLDS, 1 + 2 / FOLDS):
        analysis.picture_flatters  # noqa: B018
    order = previous.plain.order if previous else None
    if state.plane.kind == "space" and len(analysis.features) > 2:
        space = Space.of(analysis, space_axes(analysis, state.plane, state.orientation), order)
        return Wall(space, space.normal_of(state))
    fitted = Projection.of(analysis, chosen_axes(analysis, state.plane, state.orientation), order)
    return fitted if state.fitted else HeldOutProjection.instead_of(fitted)


def snapshot_of(
    state: State, source: Dataset, new_rows: Rows | None, plain: Projection, previous: Snapshot | None
) -> Snapshot:
    """The last stages: whitening, then the direction, which turns with it so that J does not change."""
    if previous and previous.plain is plain and previous.state.whiten == state.whiten:
        projection, whitener = previous.projection, previous.whitener
    else:
        projection, whitener = plain.whitened(state.whiten)
    if previous and previous.projection is projection and previous.state.angle == state.angle:
        direction = previous.direction
    elif projection is plain:
        direction = Direction(projection, state.angle)
    else:
        direction = Direction(
            projection, planes.angle_of(planes.power(whitener, -1) @ planes.unit(state.angle))
        )
    return Snapshot(state, language(), source, new_rows, plain, whitener, direction)
