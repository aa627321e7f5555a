"""The settings of the paper figure."""

import re
from dataclasses import dataclass

from ldaviz.core.support.declaration import setting
from ldaviz.text.i18n import mark

MILLIMETERS = {"mm": 1.0, "cm": 10.0, "in": 25.4}  # in each unit
SHORTEST, LONGEST = 30, 500  # a side, in millimeters
_SIDE = r"(\d{1,3}(?:\.\d{1,4})?)"


@dataclass(frozen=True)
class PrintSize:
    width: float
    height: float
    unit: str = "mm"

    @staticmethod
    def read(text: object) -> "PrintSize | None":
        """From "85x70mm" or "3.5x2.8in". None for other text, and for a side that is too short or long."""
        found = re.fullmatch(f"{_SIDE}[x×]{_SIDE}(mm|cm|in)", "".join(str(text).lower().split()))
        size = PrintSize(float(found[1]), float(found[2]), found[3]) if found else None
        return size if size and all(SHORTEST <= side <= LONGEST for side in size.millimeters) else None

    def __str__(self) -> str:
        return f"{self.width:g}x{self.height:g}{self.unit}"

    @property
    def millimeters(self) -> tuple[float, float]:
        return self.width * MILLIMETERS[self.unit], self.height * MILLIMETERS[self.unit]

    def pixels(self, dpi: float) -> tuple[int, int]:
        width, height = (round(side * dpi / MILLIMETERS["in"]) for side in self.millimeters)
        return width, height


def _size_text(value: object) -> str | None:
    return str(size) if (size := PrintSize.read(value)) else None


def _listed_rows(value: object) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(r"rows:.+", value) else None


@dataclass(frozen=True)
class Paper:
    figure_size: str = setting(
        "85x70mm",
        mark("Size"),
        mark("A journal’s column is about 85 mm wide, and its page about 175 mm."),
        options=dict.fromkeys(("85x70mm", "175x120mm", "3.5x3in"), ""),
        parse=_size_text,
    )
    dpi: int = setting(600, mark("Dots per inch"), mark("Of a PNG picture."), low=72, high=2400)
    type_size: float = setting(
        8.0,
        mark("Type size in points"),
        mark("As it is printed. Markers and lines grow with it."),
        low=5,
        high=24,
        decimals=1,
    )
    mirror_x: bool = setting(
        False, mark("Mirror"), mark("The numbers run the other way, and still match the tables.")
    )
    mirror_y: bool = setting(
        False, mark("Mirror"), mark("The numbers run the other way, and still match the tables.")
    )
    outlines: str = setting(
        "points",
        mark("Outlines"),
        mark("Where 95 % of a class lie, where its mean lies with 95 % confidence, or how far it reaches."),
        options={
            "points": mark("95 % ellipses of the points"),
            "means": mark("95 % ellipses of the means"),
            "hulls": mark("Convex hulls"),
            "none": mark("None"),
        },
    )
    center_labels: bool = setting(
        False, mark("Names at the centers"), mark("Names each class where it lies, in place of a legend.")
    )
    point_labels: str = setting(
        "none",
        mark("Labels on points"),
        mark("Each with its row’s id or number. Shift-drag in the scatter plot selects points."),
        options={
            "none": mark("None"),
            "selected": mark("The selected points"),
            "outliers": mark("The outliers"),
            "mistakes": mark("The held-out mistakes"),
            "all": mark("All points"),
        },
        parse=_listed_rows,
    )
    biplot: bool = setting(
        False,
        mark("Biplot"),
        mark("An arrow for each feature. The top and right axes read as the table of loadings does."),
    )
    grayscale: bool = setting(
        False, mark("Grayscale"), mark("Tells the classes apart by their shapes, grays and dashes.")
    )

    @property
    def size(self) -> PrintSize:
        size = PrintSize.read(self.figure_size)
        assert size is not None
        return size
