"""The built-in data sets by name, with the parameters of those that are generated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import bundled, clouds, glyphs
from ldaviz.data.dataset import Dataset
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

__all__ = ["CATALOG", "Entry", "checked", "load"]

MAX_POINTS = 1_000_000
MAX_SEED = 99_999_999


@dataclass(frozen=True)
class Entry:
    name: str
    title: str  # marked
    summary: str  # marked
    parameters: tuple[Setting, ...]  # empty for a bundled set
    start_angle: float  # imperfect on purpose, so that the first drag improves on it
    build: Callable[..., Dataset] = field(repr=False)
    count_cells: Callable[[Mapping[str, Any]], int] = field(repr=False)

    def cells(self, values: Mapping[str, object]) -> int:
        """Rows × features that these values give, without generating them."""
        return self.count_cells(checked(self.name, values))


def checked(name: str, values: Mapping[str, object]) -> dict[str, float]:
    """Every parameter of a data set, in declared order: the given values, and defaults for the rest."""
    if name not in CATALOG:
        names = ", ".join(CATALOG)
        raise DataError(tr("There is no data set “{name}”. Choose from: {names}.", name=name, names=names))
    parameters = {parameter.key: parameter for parameter in CATALOG[name].parameters}
    for key in values:
        if not parameters:
            raise DataError(tr("“{name}” has no parameters, so “{key}” cannot be set.", name=name, key=key))
        if key not in parameters:
            keys = ", ".join(parameters)
            raise DataError(
                tr("“{name}” has no parameter “{key}”. Choose from: {keys}.", name=name, key=key, keys=keys)
            )
    return {key: each.checked(values.get(key, each.default)) for key, each in parameters.items()}


def load(name: str, /, **values: object) -> Dataset:
    """Generate or read a built-in data set, with its names in the current language."""
    settings = checked(name, values)
    entry = CATALOG[name]
    return replace(entry.build(**settings), key=name, title=tr(entry.title))


def _per_class(default: int, low: int, high: int) -> Setting:
    tip = mark("How many points each class has.")
    return Setting("per_class", mark("Points per class"), tip, default, low, high, "int", logarithmic=True)


def _seed(default: int) -> Setting:
    tip = mark("Picks the random draw; the same seed always gives the same points.")
    return Setting("seed", mark("Seed"), tip, default, 0, MAX_SEED, "seed")


def _real(
    key: str, label: str, tip: str, default: float, low: float, high: float, decimals: int = 2
) -> Setting:
    return Setting(key, label, tip, default, low, high, "float", decimals)


def _sep(default: float, high: float) -> Setting:
    tip = mark("The distance between the centers of neighboring classes.")
    return _real("sep", mark("Class distance"), tip, default, 0, high)


def _outlier(key: str, label: str) -> Setting:
    def applies(snapshot: Any) -> bool:
        return bool(snapshot.state.logistic or dict(getattr(snapshot.state.source, "values", ())).get(key))

    tip = mark("Moves one point of the second class by this much.")
    return replace(_real(key, label, tip, 0, -30, 30, 1), applies=applies)


def _flag(key: str, label: str, tip: str) -> Setting:
    return Setting(key, label, tip, 0, 0, 1, "flag")


def _bundled(
    name: str, title: str, summary: str, credit: str, cells: int, image_shape: tuple[int, int] | None = None
) -> Entry:
    return Entry(
        name, title, summary, (), 50, partial(bundled.read, name, credit, image_shape), lambda _: cells
    )


_BANDS = Entry(
    "bands",
    mark("Three bands"),
    mark("Three flat classes: PCA follows their length, and LDA cuts across them."),
    (
        _per_class(100, 2, MAX_POINTS // 3),
        _sep(1.2, 5),
        _real("sx", mark("Spread in x"), mark("Each class's standard deviation along x."), 3, 0.05, 6),
        _real("sy", mark("Spread in y"), mark("Each class's standard deviation along y."), 0.45, 0, 6),
        _seed(3),
    ),
    68,
    clouds.bands,
    lambda values: 3 * values["per_class"] * 2,
)

_TWO_CLUSTERS = Entry(
    "two-clusters",
    mark("Two clusters"),
    mark("Two slanted classes, for which the line through the centers is not the best direction."),
    (
        _per_class(80, 3, MAX_POINTS // 2),
        _sep(clouds.CLUSTER_DISTANCE, 8),
        _real(
            "length", mark("Length factor"), mark("Stretches both classes along their long axis."), 1, 0.1, 3
        ),
        _real(
            "width", mark("Width factor"), mark("Stretches both classes along their short axis."), 1, 0.2, 10
        ),
        _real("turn", mark("Turn (°)"), mark("Turns each class about its own center."), 0, -90, 90, 0),
        _outlier("outlier_x", mark("Outlier, across")),
        _outlier("outlier_y", mark("Outlier, up")),
        _seed(1),
    ),
    100,
    clouds.two_clusters,
    lambda values: 2 * values["per_class"] * 2,
)

_BLOBS = Entry(
    "blobs",
    mark("Blobs"),
    mark("Any number of classes in many features: LDA finds at most one direction fewer than the classes."),
    (
        _per_class(100, 2, MAX_POINTS // clouds.MAX_BLOBS),
        Setting(
            "classes",
            mark("Number of classes"),
            mark("How many classes there are."),
            3,
            2,
            clouds.MAX_BLOBS,
            "int",
        ),
        Setting(
            "features", mark("Number of features"), mark("How many features each point has."), 4, 2, 50, "int"
        ),
        _real("spread", mark("Spread"), mark("Each class's standard deviation in every feature."), 1, 0.1, 5),
        _real(
            "correlation",
            mark("Correlation"),
            mark("How strongly each feature goes with the next one within a class."),
            0.6,
            -0.95,
            0.95,
        ),
        _real(
            "imbalance",
            mark("Unequal sizes"),
            mark(
                "At 0 the classes are equally large; at 0.9 the last has a tenth of the first one's points."
            ),
            0,
            0,
            0.95,
        ),
        _real(
            "off_line",
            mark("Centers off the line"),
            mark("At 0 the class centers lie on one line; at 1 they are in general position."),
            1,
            0,
            1,
        ),
        _seed(1),
    ),
    50,
    clouds.blobs,
    lambda values: (
        sum(clouds.blob_sizes(values["per_class"], values["classes"], values["imbalance"]))
        * values["features"]
    ),
)

_CROSSED = Entry(
    "crossed",
    mark("Crossed classes"),
    mark("Two classes with one center and different shapes, which LDA cannot tell apart."),
    (
        _per_class(150, 3, MAX_POINTS // 2),
        _sep(0, 8),
        _real(
            "crossing", mark("Crossing angle (°)"), mark("The angle between the two classes."), 70, 0, 90, 0
        ),
        _real("length", mark("Length"), mark("Each class's standard deviation along its length."), 2, 0.1, 4),
        _real(
            "width", mark("Width"), mark("Each class's standard deviation across its length."), 0.3, 0.05, 4
        ),
        _real(
            "wider", mark("Second class wider"), mark("The second class is this many times as wide."), 1, 1, 5
        ),
        _seed(1),
    ),
    20,
    clouds.crossed,
    lambda values: 2 * values["per_class"] * 2,
)

_RODS = Entry(
    "rods",
    mark("Three rods"),
    mark("Three long classes in 3-D: their largest shadow merges two, and their smallest parts all three."),
    (
        _per_class(90, 4, MAX_POINTS // 3),
        _real(
            "length", mark("Length"), mark("Each class's standard deviation along its length."), 1.8, 0.1, 4
        ),
        _real(
            "width", mark("Width"), mark("Each class's standard deviation across its length."), 0.36, 0.05, 2
        ),
        _seed(1),
    ),
    20,
    clouds.rods,
    lambda values: 3 * values["per_class"] * 3,
)

_RINGS = Entry(
    "rings",
    mark("Rings"),
    mark("One class around another: no straight cut parts them, until squares lift them apart."),
    (
        _per_class(150, 3, MAX_POINTS // 2),
        _real("inner", mark("Inner radius"), mark("How far the inner ring is from the center."), 1.2, 0, 5),
        _real("outer", mark("Outer radius"), mark("How far the outer ring is from the center."), 3, 0.1, 5),
        _real(
            "width", mark("Width"), mark("Each ring's standard deviation across its width."), 0.22, 0.02, 2
        ),
        _seed(1),
    ),
    20,
    clouds.rings,
    lambda values: 2 * values["per_class"] * 2,
)

_GLYPHS = Entry(
    "glyphs",
    mark("Noisy glyphs"),
    mark("Noisy 5 × 5 pictures of three shapes, with a separate test set. Each pixel is a feature."),
    (
        replace(
            _per_class(40, 2, 10_000),
            label=mark("Pictures per class"),
            tip=mark("How many training pictures each class has; the test pictures stay the same."),
        ),
        _real("flip", mark("Pixel noise"), mark("The probability that a pixel is flipped."), 0.12, 0, 0.5),
        _flag("lookalike", mark("Look-alike shapes"), mark("Uses 0, 8 and 6, which differ in few pixels.")),
        _flag(
            "ink", mark("Ink feature"), mark("Adds a noisy count of the lit pixels, in much larger units.")
        ),
        replace(
            _real(
                "ink_unit", mark("Ink per pixel"), mark("What each lit pixel adds to the ink."), 40, 0.05, 100
            ),
            logarithmic=True,
            applies=lambda now: bool(dict(getattr(now.state.source, "values", ())).get("ink")),
        ),
        _seed(48),  # a draw whose figures are all typical
    ),
    50,
    glyphs.glyphs,
    lambda values: 3 * values["per_class"] * (glyphs.PIXELS + values["ink"]),
)

_BUNDLED = (
    _bundled(
        "iris",
        mark("Iris"),
        mark("Four measurements, in centimeters, of 150 flowers of three species."),
        mark("Measured by E. Anderson, published by R. A. Fisher (1936). CC BY 4.0."),
        150 * 4,
    ),
    _bundled(
        "iris-uci",
        mark("Iris (UCI copy)"),
        mark("The iris table as many tutorials use it, with slips in rows 35 and 38."),
        mark("R. A. Fisher (1936), UCI Machine Learning Repository. CC BY 4.0."),
        150 * 4,
    ),
    _bundled(
        "wine",
        mark("Wine"),
        mark("Thirteen chemical measurements, in very different units, of 178 wines from three cultivars."),
        mark("S. Aeberhard and M. Forina, UCI Machine Learning Repository. CC BY 4.0."),
        178 * 13,
    ),
    _bundled(
        "breast-cancer",
        mark("Breast cancer"),
        mark("Thirty measurements of the cell nuclei in 569 breast masses, benign or malignant."),
        mark("W. Wolberg, O. Mangasarian and W. N. Street, UCI Machine Learning Repository. CC BY 4.0."),
        569 * 30,
    ),
    _bundled(
        "digits",
        mark("Handwritten digits"),
        mark("1,797 pictures of handwritten digits, 8 × 8 pixels each."),
        mark("E. Alpaydin and C. Kaynak, UCI Machine Learning Repository. CC BY 4.0."),
        1797 * 64,
        image_shape=(8, 8),
    ),
    _bundled(
        "penguins",
        mark("Palmer penguins"),
        mark("The bills, flippers and body mass of 342 Antarctic penguins of three species."),
        mark("K. Gorman and Palmer Station LTER; prepared by A. Horst, A. Hill and K. Gorman. CC0."),
        342 * 4,
    ),
)

CATALOG = {
    entry.name: entry
    for entry in (_BANDS, _TWO_CLUSTERS, _BLOBS, _RODS, _CROSSED, _RINGS, _GLYPHS, *_BUNDLED)
}
