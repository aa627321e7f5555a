"""Which side panels a window has room for."""

from typing import Literal

from ldaviz.gui.appearance.theme import CONTROLS_WIDTH, SIDE_WIDTH

Side = Literal["controls", "results"]
WIDTHS: dict[Side, int] = {"controls": CONTROLS_WIDTH, "results": SIDE_WIDTH}
SHORT = 660  # in a lower window, the plots stand side by side and the lines around them are brief
NARROW = 860  # a narrower one has no room for the whole top bar
LEAST_PAGE, LEAST_SHORT_PAGE = 490, 740  # widths


class Folding:
    """The controls fold away first, then the results. The user can bring either back."""

    def __init__(self) -> None:
        self.is_short = self.is_narrow = False
        self._width = 0
        self._fitting: tuple[Side, ...] = tuple(WIDTHS)
        self._chosen: tuple[Side, ...] | None = None

    def fit(self, width: int, height: int) -> bool:
        """Returns whether the new size changes anything."""
        before = self._fitting, self.is_short, self.is_narrow
        self._width, self.is_short, self.is_narrow = width, height < SHORT, width < NARROW
        spare = width - (LEAST_SHORT_PAGE if self.is_short else LEAST_PAGE)
        self._fitting = tuple(WIDTHS)
        while self._fitting and sum(WIDTHS[side] for side in self._fitting) > spare:
            self._fitting = self._fitting[1:]
        if self._fitting != before[0]:
            self._chosen = None
        return before != (self._fitting, self.is_short, self.is_narrow)

    @property
    def is_tight(self) -> bool:
        return len(self._fitting) < len(WIDTHS)

    @property
    def open_sides(self) -> tuple[Side, ...]:
        return self._fitting if self._chosen is None or not self.is_tight else self._chosen

    def toggle(self, side: Side) -> None:
        """A side that opens takes the other's place."""
        self._chosen = () if side in self.open_sides else (side,)

    def suggest(self, side: Side | None) -> None:
        """Open this side if the page can bear it; otherwise, and for None, those that fit."""
        self._chosen = (side,) if side and self._width - WIDTHS[side] >= LEAST_PAGE else None
