"""For picture data: rows, directions and class means, drawn as the pictures they are."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz import lessons
from ldaviz.core.support.arrays import Floats
from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.gui.plots.canvas.picture import as_picture, draw_cells, draw_row_picture
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_pictures
from ldaviz.text.i18n import tr

COLUMNS, ROW = 5, 68
MOST_SAMPLES = 12  # of a class
GAP = 0.18  # between two tiles, as a share of their side


class Tile(NamedTuple):
    name: str  # a row of the data has none
    values: Floats
    color: QColor | str
    is_yours: bool = False


class Gallery(Plot):
    """A lesson's step chooses its rows."""

    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "Each pixel’s weight in a direction times its spread: blue pixels count against it. "
            "Below, the class means."
        )
        super().__init__(context, "pictures", tip)
        self.tiles: list[list[Tile]] = []

    def applies(self, snapshot: Snapshot) -> bool:
        return has_pictures(snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction, self._wanted(snapshot)

    @staticmethod
    def _wanted(snapshot: Snapshot) -> tuple[str, ...]:
        return lessons.rows_at(snapshot.state.lesson, "pictures")

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        self.tiles = [row for name in self._wanted(snapshot) for row in self._rows(name) if row]
        if self.in_panel:
            self.setFixedHeight(self.theme.px(ROW * len(self.tiles) + 6))

    def _direction(self, name: str, weights: Floats, color: str) -> Tile:
        # A pixel that hardly ever varies can have a huge weight and yet no effect.
        return Tile(name, weights * self.snapshot.analysis.stats.deviations, color)

    def _axes(self, method: str, count: int) -> list[Tile]:
        analysis, colors = self.snapshot.analysis, self.theme.colors
        prefix, fit, color = (
            ("PC", analysis.pca, colors.ink) if method == "pca" else ("LD", analysis.lda, colors.lda)
        )
        if fit is None or (method == "lda" and self.snapshot.state.answer == "hidden"):
            return []
        return [self._direction(f"{prefix}{k}", w, color) for k, w in enumerate(fit.leading(count), 1)]

    def _rows(self, name: str) -> list[list[Tile]]:
        snapshot, theme = self.snapshot, self.theme
        analysis, dataset = snapshot.analysis, snapshot.dataset
        if name == "lda":
            yours = self._direction(tr("Yours"), snapshot.direction.vector, theme.colors.ink)
            return [[yours._replace(is_yours=True), *self._axes("lda", COLUMNS - 1)]]
        if name == "pca":
            return [self._axes("pca", COLUMNS)]
        if name == "first":  # signs are arbitrary, so both count against the first class, to be compared
            pair, offset = self._axes("pca", 1) + self._axes("lda", 1), analysis.stats.offsets[0]
            return [
                [tile._replace(values=-tile.values) if tile.values @ offset > 0 else tile for tile in pair]
            ]
        colors = [theme.class_color(i) for i in snapshot.class_ids]
        if name == "samples":
            # The first rows of a table are often all alike, whatever their labels.
            rows = np.random.default_rng(1).permutation(len(dataset.y))
            return [
                [Tile("", dataset.X[row], color) for row in rows[dataset.y[rows] == c][:MOST_SAMPLES]]
                for c, color in enumerate(colors)
            ]
        means = list(map(Tile, dataset.classes, analysis.stats.means * analysis.scale, colors))
        return [means[i : i + COLUMNS] for i in range(0, len(means), COLUMNS)]

    def still_key(self) -> object:
        return self.snapshot.analysis, self.snapshot.state.answer, self._wanted(self.snapshot)

    def _placed(self) -> list[tuple[Tile, QRectF]]:
        """Squares as large as fit. A panel's rows begin at the left, and a slide's are centered."""
        px, fitting = self.theme.px, round(len(self.tiles) * self.width() / max(self.height(), 1))
        rows = [
            row if row[0].name else row[: COLUMNS if self.in_panel else max(fitting, 1)] for row in self.tiles
        ]
        columns = max(map(len, rows), default=0)
        if not columns:
            return []
        is_centered = self.context.presenting or not self.in_panel
        columns = columns if is_centered else COLUMNS
        caption = px(self._type_size + 3) if any(tile.name for row in rows for tile in row) else 0
        pitch = max(min((self.width() - 2) / columns, (self.height() - 2) / len(rows) - caption), 1)
        side, top = pitch / (1 + GAP), (self.height() - len(rows) * (pitch + caption)) / 2
        placed = []
        for index, row in enumerate(rows):
            left = (self.width() - pitch * (len(row) if is_centered else columns)) / 2
            for column, tile in enumerate(row):
                x, y = left + column * pitch, top + index * (pitch + caption)
                placed.append((tile, QRectF(x + GAP * side / 2, y + GAP * side / 2, side, side)))
        return placed

    @property
    def _type_size(self) -> int:
        return 15 if self.context.presenting and not self.in_panel else 11

    def _draw_picture(self, painter: QPainter, tile: Tile, square: QRectF) -> None:
        draw = draw_cells if tile.name else draw_row_picture
        draw(painter, self.theme, square, as_picture(self.snapshot, tile.values), tile.color)

    def draw_still(self, painter: QPainter) -> None:
        theme, size = self.theme, self._type_size
        for tile, square in self._placed():
            self._draw_picture(painter, tile, square)
            margin = GAP * square.width() / 2
            box = QRectF(square.left(), square.bottom() + 1, square.width(), theme.px(size + 5))
            color = QColor(tile.color).name() if self.context.presenting else theme.colors.muted
            box = box.adjusted(-margin, 0, margin, 0)
            draw_text(
                painter, theme, box, tile.name, color, Align.AlignHCenter, size, self.context.presenting
            )

    def draw_live(self, painter: QPainter) -> None:
        for tile, square in self._placed():
            if tile.is_yours:
                self._draw_picture(painter, tile, square)
