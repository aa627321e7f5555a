"""For picture data: your direction, the axes of both methods and the class means, as pictures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ldaviz.core.support.arrays import Floats
from ldaviz.gui.plots.canvas.ink import Align, draw_text
from ldaviz.gui.plots.canvas.picture import as_picture, draw_cells
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import (
    has_pictures,
)
from ldaviz.text.i18n import tr

COLUMNS, ROW = 5, 68
Tile = tuple[str, Floats, QColor | str]


class Gallery(Plot):
    def __init__(self, context: ViewContext) -> None:
        tip = tr(
            "Each pixel’s weight in a direction times its spread: blue pixels count against it. "
            "Below, the class means."
        )
        super().__init__(context, "pictures", tip)

    def applies(self, snapshot: Snapshot) -> bool:
        return has_pictures(snapshot)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.direction

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        if self.in_panel:
            self.setFixedHeight(self.theme.px(ROW * len(self._rows()) + 6))

    def _rows(self) -> list[list[Tile]]:
        snapshot, theme = self.snapshot, self.theme
        analysis, colors = snapshot.analysis, theme.colors
        first: list[Tile] = [(tr("Yours"), snapshot.direction.vector, colors.ink)]
        if analysis.lda is not None and snapshot.state.answer != "hidden":
            first += [(f"LD{k}", w, colors.lda) for k, w in enumerate(analysis.lda.leading(COLUMNS - 1), 1)]
        second: list[Tile] = [
            (f"PC{k}", w, colors.ink) for k, w in enumerate(analysis.pca.leading(COLUMNS), 1)
        ]
        # A pixel that hardly ever varies can have a huge weight and yet no effect.
        first, second = (
            [(text, w * analysis.stats.deviations, color) for text, w, color in row]
            for row in (first, second)
        )
        classes = zip(
            snapshot.dataset.classes, analysis.stats.means * analysis.scale, snapshot.class_ids, strict=True
        )
        means: list[Tile] = [(name, mean, theme.class_color(i)) for name, mean, i in classes]
        return [first, second, *(means[i : i + COLUMNS] for i in range(0, len(means), COLUMNS))]

    def still_key(self) -> object:
        return self.snapshot.analysis, self.snapshot.state.answer

    def _draw_tile(self, painter: QPainter, tile: Tile, row: int, column: int, rows: int) -> None:
        theme, (text, values, color) = self.theme, tile
        width, height = (self.width() - 4) / COLUMNS, (self.height() - theme.px(6)) / rows
        side = min(width - theme.px(6), height - theme.px(20))
        left, top = 2 + column * width, theme.px(6) + row * height
        square = QRectF(left + (width - side) / 2, top, side, side)
        draw_cells(painter, theme, square, as_picture(self.snapshot, values), color)
        if text:
            box = QRectF(left, top + side + 1, width, theme.px(16))
            draw_text(painter, theme, box, text, theme.colors.muted, Align.AlignHCenter, 11)

    def draw_still(self, painter: QPainter) -> None:
        rows = self._rows()
        for row, tiles in enumerate(rows):
            for column, tile in enumerate(tiles):
                self._draw_tile(painter, tile, row, column, len(rows))

    def draw_live(self, painter: QPainter) -> None:
        rows = self._rows()
        _, yours, color = rows[0][0]
        self._draw_tile(painter, ("", yours, color), 0, 0, len(rows))
