"""The bottom line: the size of the data, work in progress, and a hint."""

from PySide6.QtWidgets import QProgressBar

from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, is_small
from ldaviz.gui.widgets.basic import RIGHT, button, elided, named
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import PAGES
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import in_brief
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr, trn

LEAST_HINT = 160  # a width, kept for the title of a task


def hint(snapshot: Snapshot) -> str:
    state = snapshot.state
    if state.page != "explore":
        return tr(text) if (text := PAGES[state.page].hint) else ""
    if snapshot.wall is not None and state.tool == "turn":
        return tr("Drag to turn the cloud, or use the arrow keys")
    if state.tool == "turn" and state.feature_arrows and len(snapshot.dataset.features) > 2:
        return tr("Drag a handle to turn its feature into the plane")
    return {
        "turn": tr("One feature leaves no direction to choose")
        if snapshot.projection.is_line
        else tr("Drag the line, or use ← →"),
        "select": tr("Drag a box around points to select them"),
        "move": tr("Drag a point, a class’s mean, or a grip on its ellipse"),
        "paint": tr("Drag to paint points"),
        "erase": tr("Drag over points to erase them"),
    }[state.tool]


class Status(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "status", across=True)
        px = self.theme.px
        self.box.setContentsMargins(px(14), 0, px(14), 0)
        self.setFixedHeight(px(26))
        self._size = elided("", "small", "muted", name="data_size")
        self._hint = elided("", "small", "muted", name="hint")
        self._hint.setAlignment(RIGHT)
        self._bar = named(QProgressBar(textVisible=False), "progress", tr("Progress"))
        self._bar.setFixedWidth(px(140))
        self._cancel = button("cancel", tr("Cancel"), "", session.scheduler.cancel_shown_job, "link")
        self.add(self._size, self._hint, self._bar, self._cancel)
        self._bar.hide()
        self._cancel.hide()
        session.scheduler.ticked.connect(self._show_progress)

    def key(self, snapshot: Snapshot) -> object:
        return snapshot.analysis, hint(snapshot)

    def refresh(self, snapshot: Snapshot) -> None:
        dataset, analysis = snapshot.dataset, snapshot.analysis
        parts = [
            trn("{n:,} point", "{n:,} points", len(dataset.rows)),
            trn("{n:,} feature", "{n:,} features", len(dataset.features)),
            trn("{n:,} class", "{n:,} classes", len(dataset.classes)),
        ]
        if (transform := analysis.method.transform) != "none":  # its control is on one page only
            parts.insert(2, tr(SETTINGS["transform"].options[transform]))
        if analysis.lda is not None and self.ready(analysis, Analysis.cross_validation, is_small(snapshot)):
            parts.append(in_brief(analysis))
        self._size.setText(size := " · ".join(parts))
        for place, text in enumerate((size, hint(snapshot))):
            self.box.setStretch(place, max(self.theme.text_width(text, 12), self.theme.px(LEAST_HINT)))
        self._show_progress()

    def _show_progress(self) -> None:
        job = self.session.scheduler.shown_job
        self._bar.setVisible(job is not None)
        self._cancel.setVisible(job is not None and not job.essential)
        self._hint.setText(hint(self.session.snapshot) if job is None else job.title)
        if job is not None:
            self._bar.setValue(round(100 * job.progress.shown()))
