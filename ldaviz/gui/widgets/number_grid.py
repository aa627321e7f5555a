"""A few live numbers in rows and columns, which can be copied as a table."""

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from ldaviz.gui.appearance.theme import Theme
from ldaviz.gui.widgets.basic import RIGHT, Elided, Tone, Type, elided, label, named
from ldaviz.gui.widgets.tables import copy_rows, make_copyable


class Grid(QWidget):
    """Numbers have a fixed size, so new ones cost no layout."""

    def __init__(self, theme: Theme, name: str, spoken: str) -> None:
        super().__init__()
        named(self, name, spoken)
        self.theme = theme
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setHorizontalSpacing(theme.px(4))
        self.grid.setVerticalSpacing(theme.px(3))
        self._cells: dict[tuple[int, int], QLabel] = {}
        make_copyable(self, lambda: copy_rows(self.rows()))

    def title(self, row: int, text: str, tip: str = "", tone: Tone = "muted", type: Type = "small") -> Elided:
        cell = self._cells[row, 0] = elided(text, type, tone, tip)
        self.grid.addWidget(cell, row, 0)
        return cell

    def cell(
        self,
        row: int,
        column: int,
        widest: str,
        name: str = "",
        tip: str = "",
        tone: Tone = "ink",
        type: Type = "small",
    ) -> QLabel:
        cell = self._cells[row, column] = label("", type, tone, tip, name)
        cell.setAlignment(RIGHT)
        cell.setFixedSize(self.theme.text_width(widest, 12, type == "strong"), self.theme.px(18))
        self.grid.addWidget(cell, row, column, RIGHT)
        return cell

    def heading(
        self, column: int, text: str, tip: str = "", tone: Tone = "ink", type: Type = "strong"
    ) -> None:
        self.cell(0, column, text, tip=tip, tone=tone, type=type).setText(text)

    def set_shown(self, shown: bool, row: int | None = None, column: int | None = None) -> None:
        """Show or hide a whole row or column."""
        for place, cell in self._cells.items():
            if place[0] == row or place[1] == column:
                cell.setHidden(not shown)

    def rows(self) -> list[list[str]]:
        texts = {
            place: cell.full_text if isinstance(cell, Elided) else cell.text()
            for place, cell in self._cells.items()
            if not cell.isHidden()
        }
        rows, columns = (sorted({place[axis] for place in texts}) for axis in (0, 1))
        return [[texts.get((row, column), "") for column in columns] for row in rows]
