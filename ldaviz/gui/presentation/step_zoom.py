"""The zoom of the main plot, which a step can hold though no State does."""

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.gui.plots.scatter_plot import ScatterPlot
from ldaviz.gui.plots.space_plot import SpacePlot
from ldaviz.gui.runtime.session import Session


def _main_plot(session: Session) -> ScatterPlot | SpacePlot | None:
    plots = (view for view in session.views if isinstance(view, ScatterPlot | SpacePlot))
    return next((plot for plot in plots if not plot.discarded and plot.isVisibleTo(plot.window())), None)


def present_zoom(session: Session) -> list[float]:
    """Left, bottom, right and top; empty if all points are in sight."""
    plot = _main_plot(session)
    return [float(each) for each in plot.view.goal.flat] if plot is not None and plot.zoomed else []


class StepZoom(QObject):
    """Zooms once the picture has arrived at a step or an experiment's end."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._has_zoomed = session, False
        self._seen: object = None
        session.refreshed.connect(self._follow)

    def _follow(self) -> None:
        session = self._session
        if session.jumps == self._seen or session.gliding or session.lagging:
            return
        if (plot := _main_plot(session)) is None:
            return
        self._seen, zoom = session.jumps, lessons.zoom_at(session.state)
        if zoom:
            plot.zoomed = True
            plot.view.glide_to(np.reshape(zoom, (2, 2)).astype(float))
        elif plot.zoomed and (self._has_zoomed or session.editing):
            plot.fit(glide=True)
        self._has_zoomed = bool(zoom)
