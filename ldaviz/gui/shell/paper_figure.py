"""The paper figure of a result, for scripts and notebooks."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from ldaviz.core.support.declaration import declared
from ldaviz.export.files import replacing, sources_of
from ldaviz.gui import preflight
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.axes import chosen_axes
from ldaviz.model.derive.paper_content import PaperContent
from ldaviz.model.derive.projection import Projection
from ldaviz.model.derive.snapshot import snapshot_of
from ldaviz.model.paper_settings import Paper
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.state import State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

OPTIONS = ("x_axis", "y_axis", "fitted", *declared(Paper))
SUFFIXES = (".png", ".svg", ".pdf")


class PaperFigure:
    """Shows itself in a notebook. `caption` says in words what it shows."""

    def __init__(self, analysis: Analysis, options: Mapping[str, object]) -> None:
        options = {"figure_size" if key == "size" else key: value for key, value in options.items()}
        if unknown := [key for key in options if key not in OPTIONS]:
            raise TypeError(f"figure() got an unexpected keyword argument {unknown[0]!r}")
        if isinstance(rows := options.get("point_labels"), Iterable) and not isinstance(rows, str):
            options["point_labels"] = f"rows:{names}" if (names := ",".join(map(str, rows))) else "none"
        state = with_settings(State(analysis.given, method=analysis.method), options)
        plain = Projection.of(analysis, chosen_axes(analysis, state.plane))
        self._content = PaperContent(snapshot_of(state, analysis.given, None, plain, None))
        self._content.check()

    def __repr__(self) -> str:
        return (
            f"<Figure of {self._content.titles[0]} and {self._content.titles[1]}, {self._content.paper.size}>"
        )

    @property
    def caption(self) -> str:
        return self._content.caption

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as PNG, SVG or PDF, by the path's suffix."""
        if (suffix := Path(path).suffix.lower()) not in SUFFIXES:
            raise DataError(
                tr("The output’s name must end in one of {suffixes}.", suffixes=", ".join(SUFFIXES))
            )
        with replacing(Path(path), sources_of(self._content.snapshot.state)) as temporary:
            temporary.write_bytes(self._encoded(suffix))

    def _repr_svg_(self) -> str:
        return self._encoded(".svg").decode()

    def _encoded(self, suffix: str) -> bytes:
        _prepare_qt()
        from ldaviz.gui.shell.render import encoded_figure

        return encoded_figure(self._content.snapshot, "paper", suffix)


def _prepare_qt() -> None:
    """Qt starts once in a process. Where there is a display it starts on it, so that `show` still works."""
    widgets = sys.modules.get("PySide6.QtWidgets")
    if widgets is None or widgets.QApplication.instance() is None:
        try:
            preflight.check(needs_display=True)
        except DataError:
            preflight.draw_without_display()
