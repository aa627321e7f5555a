"""Tab follows the layout. Qt's own order is that of creation, and much of the window is built late."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    children = (each for each in widget.children() if isinstance(each, QWidget) and not each.isWindow())
    layout = widget.layout()
    for child in sorted(children, key=layout.indexOf) if layout else children:
        if not child.isHidden():
            yield from _stops(child)


def arrange_tab_order(content: QWidget) -> None:
    for before, after in pairwise(_stops(content)):
        QWidget.setTabOrder(before, after)
