"""Everything a user can change, as one frozen value. Undo, lessons and workspaces all share it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ldaviz.core.fit.method import Method
from ldaviz.core.support.declaration import declared, setting, values_of
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model.class_styles import Styles
from ldaviz.model.paper_settings import Paper
from ldaviz.model.registry import (
    PAGES,
    has_lda,
    has_many_features,
    has_plane,
    has_two_classes,
    is_flat_plane,
    is_in_space,
)
from ldaviz.text.i18n import mark

PlaneKind = Literal["auto", "lda", "pca", "both", "features", "pair", "trace", "space", "free"]
Answer = Literal["shown", "hidden", "revealed"]  # "revealed" also says how close you came
Tool = Literal["turn", "select", "move", "paint", "erase"]
EDIT_TOOLS = ("move", "paint", "erase")

EVEN_THRESHOLD = 0.5
DRAWING = "drawing"  # the `Dataset.key` of drawn or edited points


class Frozen:
    """A read-only array that compares by value, so that a State can hold it."""

    def __init__(self, values: ArrayLike) -> None:
        self.array: NDArray[Any] = np.array(values)
        self.array.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Frozen) and np.array_equal(self.array, other.array))

    def __hash__(self) -> int:
        return hash(self.array.shape)


@dataclass(frozen=True)
class BuiltIn:
    """A data set of the catalog, by name and parameter values."""

    name: str
    values: tuple[tuple[str, float], ...] = ()
    # A workspace brings its own rows: another NumPy may draw other numbers from the same seed.
    stored: Dataset | None = field(default=None, compare=False)


def _axis_name(value: object) -> str | None:
    name = str(value).strip().upper()
    return name if re.fullmatch("(LD|PC|F)[1-9][0-9]{0,5}", name) else None


def _axis() -> str:
    """A discriminant, a principal component or a feature in use, by its number: LD3, PC2 or F4."""
    return setting("auto", options=dict.fromkeys(("auto", "LD1", "LD2", "PC1", "F1"), ""), parse=_axis_name)


@dataclass(frozen=True)
class Plane:
    """Which axes the scatter plot shows."""

    kind: PlaneKind = "auto"
    features: tuple[int, int] = (0, 1)  # for "features": indices among the features in use
    axes: Frozen | None = None  # for "free": (d, 2), applied to rows in file units
    x_axis: str = _axis()  # a named axis makes any plane but "space" a "pair"
    y_axis: str = _axis()
    z_axis: str = _axis()

    @property
    def names(self) -> tuple[str, ...]:
        return self.x_axis, self.y_axis, self.z_axis


@dataclass(frozen=True)
class LessonTable:
    """Data that travel with a lesson. Its text names them by `dataset` and `label`."""

    name: str
    dataset: Dataset
    label: str = ""
    new_rows: Rows | None = None


@dataclass(frozen=True)
class LessonPlace:
    """A step of a lesson. One's own lesson travels as its text and its tables, so a workspace can hold it."""

    name: str
    step: int = 0  # from 0
    text: str | None = None
    played: int = 0  # how many of the step's experiments
    tables: tuple[LessonTable, ...] = ()


def _in_3d(snapshot: Any) -> bool:
    return bool(snapshot.state.page == "explore" and is_in_space(snapshot))


@dataclass(frozen=True)
class State:
    """The data, the method and the view. A field made with `setting` can be set by its name."""

    # Data
    source: BuiltIn | Dataset
    hidden_features: frozenset[int] = frozenset()  # indices into the source's features
    hidden_classes: frozenset[int] = frozenset()
    left_out: Frozen | None = None  # the sorted numbers of rows that the user keeps out of the fit
    new_rows: Rows | None = None  # from a second file, to classify; with all of the source's features
    # Model
    method: Method = Method()  # its prior weights cover the hidden classes too
    # Geometry
    plane: Plane = Plane()
    angle: float = setting(30.0, low=-360, high=360)  # degrees from the plane's x axis, before whitening
    whiten: float = setting(
        0.0,
        mark("Whiten"),
        mark("Stretches space until the classes are round. Your direction follows, so J stays what it was."),
        applies=is_flat_plane,
    )
    collapse: float = setting(
        0.0,
        mark("Collapse"),
        mark(
            "Slides every point onto your direction, or in 3-D onto the wall, which is what projecting means."
        ),
    )
    azimuth: float = setting(25.0, low=-180, high=180)  # in space: the eye's way round the third axis
    elevation: float = setting(22.0, low=-90, high=90)  # and its height above the floor
    wall: str = setting(
        "free",
        mark("Wall"),
        mark("The plane that takes the cloud’s shadow. Drag its corner to tilt it."),
        options={
            "free": mark("Your wall"),
            "lda": mark("The best wall"),
            "pca": mark("PCA’s wall"),
            "none": mark("No wall"),
        },
        group="show",
        applies=_in_3d,
    )
    wall_tilt: float = setting(
        0.0, low=-180, high=180
    )  # of a free wall: from the floor, about the first axis
    wall_roll: float = setting(0.0, low=-90, high=90)  # and about the second
    # The axes last on screen, in file units. Eigenvectors take the signs nearest them.
    orientation: Frozen | None = field(default=None, compare=False)
    # What is shown
    page: str = setting("explore", options=dict.fromkeys(PAGES, ""))
    shadows: bool = setting(
        True,
        mark("Shadows on the line"),
        mark("Where each point lands when it drops straight onto your direction."),
        group="show",
        applies=lambda snapshot: snapshot.state.page == "explore",
    )
    ellipses: bool = setting(
        True,
        mark("Class ellipses"),
        mark("Each class’s shape, two standard deviations out from its mean."),
        group="show",
        applies=has_plane,
    )
    regions: bool = setting(
        False,
        mark("Decision regions"),
        mark("Which class the classifier chooses at each place in the plot and in the histogram."),
        group="show",
        needs_lda=True,
    )
    mistakes: bool = setting(
        False,
        mark("Show mistakes"),
        mark("Picks out the rows that the classifier gets wrong when it has not seen them."),
        group="show",
        needs_lda=True,
    )
    held_out: bool = setting(
        False,
        mark("Held-out points"),
        mark("Draws, hollow, where rows land when the fit has not seen them. Real classes stay together."),
        group="show",
        applies=lambda now: (
            bool(now.dataset.test)
            or (has_many_features(now) and now.analysis.has_separation and not now.plain.is_held_out)
        ),
    )
    feature_arrows: bool = setting(
        False,
        mark("Feature handles"),
        mark(
            "A handle for each of the strongest features. Drag it to turn the feature into or out of the "
            "plane. For loadings, export a biplot."
        ),
        group="show",
        applies=lambda now: has_many_features(now) and not _in_3d(now),
    )
    span: bool = setting(
        True,
        mark("Span of the centers"),
        mark("Two class centers span a line, three a plane, and four a solid."),
        group="show",
        applies=_in_3d,
    )
    # The ideas, drawn
    aside: float = setting(
        0.0,
        mark("Line aside"),
        mark("Moves your line clear of the points, and stands their histogram on it."),
        applies=is_flat_plane,
    )
    between_within: bool = setting(
        False,
        mark("Between and within"),
        mark("Marks on your line how far apart the class centers are, and how wide each class is."),
        applies=lambda now: has_lda(now) and not is_in_space(now),
    )
    legs: bool = setting(
        False,
        mark("A point’s two legs"),
        mark("From a point to its class’s center, and on to the mean. Click a point to see its own."),
        applies=is_flat_plane,
    )
    grid: bool = setting(False)  # shows the grid that whitening deforms before it does
    within_spokes: float = setting(0.0)  # how far they have grown, from each class's center to its points
    between_spokes: float = setting(0.0)  # and from the mean to the centers
    wrong_neighbors: bool = setting(False)  # rings the points whose nearest one is of another class
    colorless: float = setting(
        0.0,
        mark("Hide classes"),
        mark("Shows the points as PCA sees them."),
        applies=lambda now: now.state.colorless > 0 or not is_in_space(now),
    )
    shuffled: float = setting(
        0.0,
        mark("Shuffle labels"),
        mark("This share of the rows trade labels, and everything is fitted again. PCA does not notice."),
    )
    pooled: float = setting(
        0.0,
        mark("Pool ellipses"),
        mark("Gives every ellipse the classes’ average shape, as LDA assumes."),
        applies=lambda now: is_flat_plane(now) and now.state.ellipses,
    )
    bells: bool = setting(
        False,
        mark("Bells"),
        mark("Each class’s Gaussian on the histogram, times its prior. The cut is where two bells cross."),
        applies=has_lda,
    )
    posterior: bool = setting(
        False,
        mark("Posterior"),
        mark("Shades the plot by how sure the classifier is, and draws that as a curve under the histogram."),
        applies=has_lda,
    )
    logistic: bool = setting(
        False,
        mark("Logistic regression"),
        mark("Its boundary in this plane, to compare with LDA’s. It assumes no bells, and takes no priors."),
        applies=has_two_classes,
    )
    fitted: bool = setting(
        False,
        mark("Fitted positions"),
        mark("Draws each row where the fit that has seen it puts it. For these data, that flatters."),
        group="show",
        applies=lambda now: now.analysis.picture_flatters,
    )
    threshold: float = setting(EVEN_THRESHOLD, low=0.0001, high=0.9999, decimals=4)  # a posterior, on trial
    positive: int | None = setting(None, low=1, high=2)  # the class that it is of, among two in use
    ld_angle: bool = setting(False)  # LD1 and LD2 as arrows, with the angle between them
    pinned_feature: int | None = None  # gets a handle however weak it is; among the features in use
    answer: Answer = setting("shown", options=dict.fromkeys(get_args(Answer), ""))
    selection: Frozen | None = None  # sorted indices into the fitted rows
    tool: Tool = setting("turn", options=dict.fromkeys(get_args(Tool), ""))
    paint_class: int = 0
    lesson: LessonPlace | None = None
    class_styles: Styles = ()  # the names, order and colors that the user gave the classes
    paper: Paper = field(default_factory=Paper)

    def updated(self, **values: Any) -> "State":
        """A copy with these values, each named by a setting's key or a field of the State."""
        state = replace(self, **{key: value for key, value in values.items() if key not in _HOLDER})
        for key in values.keys() & _HOLDER:
            part = replace(getattr(state, _HOLDER[key]), **{key: values[key]})
            state = replace(state, **{_HOLDER[key]: part})
        return state

    def value_of(self, key: str) -> Any:
        return getattr(getattr(self, _HOLDER[key]) if key in _HOLDER else self, key)

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each of SETTINGS, in the form that JSON can hold."""
        return values_of(self.method) | values_of(self.plane) | values_of(self) | values_of(self.paper)

    @property
    def own_lesson(self) -> LessonPlace | None:
        return self.lesson if self.lesson is not None and self.lesson.text is not None else None

    @property
    def is_drawing(self) -> bool:
        return isinstance(self.source, Dataset) and self.source.key == DRAWING


_IN_WINDOW = declared(Method) | declared(Plane) | declared(State)
SETTINGS = _IN_WINDOW | declared(Paper)
# The settings that have a control in the window, by the control's name in lessons.
CONTROLLED = {each.control or key: each for key, each in _IN_WINDOW.items() if each.label}
_HOLDER = {
    key: name
    for name, holder in (("method", Method), ("plane", Plane), ("paper", Paper))
    for key in declared(holder)
}
