"""Everything a user can change, as one frozen value. Undo, lessons and workspaces all share it."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ldaviz.core.fit.method import Method
from ldaviz.data.dataset import Dataset, Rows

PlaneKind = Literal["auto", "lda", "pca", "both", "features", "trace", "free"]
Page = Literal["explore", "compare", "features", "trust"]
Tool = Literal["turn", "select", "move", "paint", "erase"]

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


@dataclass(frozen=True)
class Plane:
    """Which two axes the scatter plot shows."""

    kind: PlaneKind = "auto"
    features: tuple[int, int] = (0, 1)  # for "features": indices among the features in use
    axes: Frozen | None = None  # for "free": (d, 2), applied to rows in file units


@dataclass(frozen=True)
class LessonPlace:
    """A step of a lesson. A lecturer's own lesson travels as its text, so a workspace can hold it."""

    name: str
    step: int = 0  # from 0
    text: str | None = None


@dataclass(frozen=True)
class State:
    # Data
    source: BuiltIn | Dataset
    hidden_features: frozenset[int] = frozenset()  # indices into the source's features
    hidden_classes: frozenset[int] = frozenset()
    # If forward selection chose the features: those that were hidden from it. Validation then repeats it.
    hidden_from_selection: frozenset[int] | None = None
    new_rows: Rows | None = None  # from a second file, to classify; with all of the source's features
    # Model
    method: Method = Method()  # its prior weights cover the hidden classes too
    # Geometry
    plane: Plane = Plane()
    angle: float = 30.0  # degrees from the plane's x axis, before whitening
    whiten: float = 0.0  # 0 to 1
    collapse: float = 0.0  # 0 to 1
    # The axes last on screen, in file units. Eigenvectors take the signs nearest them.
    orientation: Frozen | None = field(default=None, compare=False)
    # What is shown
    page: Page = "explore"
    shadows: bool = True
    ellipses: bool = True
    regions: bool = False
    feature_arrows: bool = False
    pinned_feature: int | None = None  # gets an arrow however weak it is; among the features in use
    held_out: bool = False
    mistakes: bool = False
    answer: Literal["shown", "hidden", "revealed"] = "shown"  # "revealed" also says how close you came
    selection: Frozen | None = None  # sorted indices into the fitted rows
    tool: Tool = "turn"
    paint_class: int = 0
    lesson: LessonPlace | None = None

    def updated(self, **values: Any) -> "State":
        """A copy with other values for these fields, which may be the State's own or its Method's."""
        of_method = {each.name: values.pop(each.name) for each in fields(Method) if each.name in values}
        state = replace(self, **values)
        return replace(state, method=replace(state.method, **of_method)) if of_method else state

    @property
    def is_drawing(self) -> bool:
        return isinstance(self.source, Dataset) and self.source.key == DRAWING
