"""The two side panels: controls on the left, results on the right."""

from collections.abc import Collection
from functools import partial
from itertools import chain

from PySide6.QtWidgets import QWidget

from ldaviz import lessons
from ldaviz.gui.appearance.theme import CONTROLS_WIDTH, SIDE_WIDTH
from ldaviz.gui.panels.controls import CONTROLS
from ldaviz.gui.panels.data_controls import DataControls
from ldaviz.gui.panels.rows import MarkedRows
from ldaviz.gui.plots.canvas.plot import Plot
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When, build_view
from ldaviz.gui.widgets.basic import Scrolled, label, row, rule, surface
from ldaviz.gui.widgets.bound import About
from ldaviz.gui.widgets.section import Lazy, Section
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import GROUPS, PAGES, SECTIONS, SectionEntry
from ldaviz.model.state import CONTROLLED
from ldaviz.text.i18n import mark, tr

IDEAS = {
    mark("The direction"): ("aside", "between_within", "legs"),
    mark("The labels"): ("colorless", "shuffled"),
    mark("The cut"): ("pooled", "bells", "posterior", "logistic", "prior"),
}

WIDEST_SIDE = 800

PINNED = "separation"  # the group that stays in view when a section opens


def side(content: Panel, width: int, *below: QWidget, above: QWidget | None = None) -> QWidget:
    """A scrolling column of a fixed width. What is above and below it stays in view."""
    content.box.addStretch(1)
    column = Panel(content.session, spacing=0)
    if above is not None:
        column.add(above)
    column.add(Scrolled(content), stretch=1)
    column.add(*below)
    column.setFixedWidth(content.theme.px(width))
    return surface(column, "panel")


def padded(panel: Panel, top: int = 12, bottom: int = 10) -> Panel:
    px = panel.theme.px
    panel.box.setContentsMargins(px(14), px(top), px(12), px(bottom))
    return panel


def controls_side(session: Session) -> QWidget:
    content = padded(Panel(session, spacing=6))

    def group(title: str, pages: Collection[str], *names: str) -> None:
        panel = When(session, lambda snapshot: snapshot.state.page in pages)
        panel.box.setSpacing(session.theme.px(5))
        panel.box.addSpacing(session.theme.px(7 if title else 1))
        panel.add(*([label(title, "heading")] if title else []), *(CONTROLS[name](session) for name in names))
        content.add(panel)

    content.add(label(tr("Data"), "heading"), DataControls(session))
    group(tr("Model"), PAGES, *dict.fromkeys(["standardize", "pca_first", *_in_group("model")]))
    group(tr("Show"), [name for name, page in PAGES.items() if page.has_switches], *_in_group("show"))
    group("", ("explore",), "whiten")
    idea = About(
        "idea",
        tr("See the idea"),
        tr("Draws what LDA does: shadows on a line, between and within, what PCA sees, and the bells."),
        lambda snapshot: snapshot.state.page == "explore",
    )
    whole = Panel(session, spacing=0)
    whole.add(
        content,
        Section(session, idea, _idea_controls, ("collapse", "sweep", "reveal", *chain(*IDEAS.values()))),
    )
    unfolded = When(session, lambda _: "controls" in session.layout.folding.open_sides, across=True)
    unfolded.box.setSpacing(0)
    unfolded.add(side(whole, CONTROLS_WIDTH), rule(upright=True))
    return unfolded


def _in_group(group: str) -> list[str]:
    return [name for name, setting in CONTROLLED.items() if setting.group == group]


def _any_applies(names: Collection[str], snapshot: Snapshot) -> bool:
    return any(CONTROLLED[name].applies(snapshot) for name in names if name in CONTROLLED)


def _idea_controls(session: Session) -> QWidget:
    panel = Panel(session)
    panel.add(CONTROLS["collapse"](session), row(CONTROLS["sweep"](session), CONTROLS["reveal"](session)))
    for title, names in IDEAS.items():
        group = When(session, partial(_any_applies, names))
        group.box.setSpacing(session.theme.px(5))
        group.box.addSpacing(session.theme.px(4))
        group.add(label(tr(title), "small", "muted"), *(CONTROLS[name](session) for name in names))
        panel.add(group)
    return panel


def readout(name: str, session: Session) -> QWidget:
    """A plot in a side panel is kept small."""
    widget = build_view(name, session)
    if isinstance(widget, Plot):
        widget.in_panel = True
        widget.setMinimumHeight(session.theme.px(150))
        widget.setMaximumHeight(session.theme.px(250))
    return widget


class Current(Panel):
    """Grays out while its results are those of an earlier state."""

    def key(self, snapshot: Snapshot) -> object:
        return self.session.lagging

    def refresh(self, snapshot: Snapshot) -> None:
        self.setEnabled(not self.session.lagging)


def _belongs(name: str, entry: SectionEntry, snapshot: Snapshot) -> bool:
    step = lessons.step_at(snapshot.state.lesson)
    needed = step is not None and not {name, *entry.holds}.isdisjoint(step.needs)
    return (needed or name in PAGES[snapshot.state.page].side) and entry.shown_if(snapshot)


def _group(name: str, session: Session) -> QWidget:
    group = padded(Current(session, spacing=6), bottom=4)
    if name == PINNED:  # its heading and J stand above the scrolling part
        group.add(*(readout(each, session) for each in GROUPS[name].holds))
        return padded(group, top=2, bottom=4)
    if title := GROUPS[name].title:
        group.add(label(tr(title), "heading"))
    group.add(*(readout(each, session) for each in (name, *GROUPS[name].holds)))
    return group


def _pinned(session: Session) -> QWidget:
    top = padded(Current(session, spacing=6), bottom=4)
    top.add(label(tr(GROUPS[PINNED].title), "heading"), readout(PINNED, session))
    return top


def has_results(snapshot: Snapshot) -> bool:
    return any(_belongs(name, entry, snapshot) for name, entry in (GROUPS | SECTIONS).items())


def results_side(session: Session) -> QWidget:
    """What belongs to the page at hand. If nothing does, the page gets the room."""
    whole = When(session, lambda now: has_results(now) and "results" in session.layout.folding.open_sides)
    content = Panel(session, spacing=0)
    for name, entry in GROUPS.items():
        content.add(Lazy(session, partial(_belongs, name, entry), partial(_group, name)))
    content.box.addSpacing(session.theme.px(6))
    for name, entry in SECTIONS.items():
        about = About(name, tr(entry.title), tr(entry.tip), partial(_belongs, name, entry))
        content.add(Section(session, about, partial(readout, name), (name, *entry.holds)))
    pinned = Lazy(session, partial(_belongs, PINNED, GROUPS[PINNED]), _pinned)
    column = side(content, SIDE_WIDTH, marked_rows(session), above=pinned)
    column.setMaximumWidth(WIDEST_SIDE)
    whole.setMinimumWidth(column.minimumWidth())
    whole.add(column)
    return whole


def marked_rows(session: Session) -> QWidget:
    """Under the results and outside their scrolling, so that the list appears without moving anything."""

    def applies(snapshot: Snapshot) -> bool:
        state = snapshot.state
        return state.selection is not None or (state.mistakes and snapshot.analysis.lda is not None)

    return surface(padded(Lazy(session, applies, MarkedRows), 8), "raised")
