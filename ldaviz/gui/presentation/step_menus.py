"""The editor's lists: of live values, and of what a slide can show."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from ldaviz.core.support.declaration import Setting
from ldaviz.data.built_in import catalog
from ldaviz.gui.pages.step_plots import WHOLE_PAGE
from ldaviz.gui.widgets.basic import as_caption
from ldaviz.lessons import live_values
from ldaviz.lessons.drafts import Entry
from ldaviz.lessons.lesson import Step
from ldaviz.lessons.value_titles import VALUE_TITLES
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import GROUPS, SECTIONS, VIEWS
from ldaviz.model.state import CONTROLLED
from ldaviz.text.i18n import mark, tr

_READOUTS = {
    "separation": GROUPS["separation"].title,
    "comparison": mark("Yours, LDA and PCA compared"),
    "eigenvalues": GROUPS["eigenvalues"].title,
    "accuracy": GROUPS["accuracy"].title,
    "confusion": VIEWS["confusion"].title,
    **{name: SECTIONS[name].title for name in ("formula", "matrices", "tests")},
}
_BUTTONS = {"sweep": mark("Sweep"), "reveal": mark("Hide or reveal the answer")}
_MARKS = {
    "line": mark("Your direction"),
    "lda": mark("LDA’s arrow"),
    "pca": mark("PCA’s arrow"),
    "means": mark("Class centers"),
}


def add_item(
    menu: QMenu, name: str, text: str, run: Callable[[], object], checked: bool | None = None, aside: str = ""
) -> None:
    action = menu.addAction(as_caption(text) + (f"\t{as_caption(aside)}" if aside else ""))
    action.setObjectName(name)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())


def _parameters(step: Step) -> tuple[Setting, ...]:
    return tuple(catalog.CATALOG[step.dataset].parameters) if isinstance(step.dataset, str) else ()


def list_values(menu: QMenu, step: Step, snapshot: Snapshot, choose: Callable[[str], object]) -> None:
    """Each with its present value, unless that has yet to be computed."""
    for group, titles in VALUE_TITLES.items():
        inner = menu.addMenu(tr(group))
        if "rows" in titles:
            titles = {each.key: each.label for each in _parameters(step)} | titles
        for name, title in titles.items():
            costly = live_values.value_named(name).costly
            now = live_values.shown(name, snapshot) if costly is None or costly(snapshot).is_ready() else "…"
            add_item(inner, f"value_{name}", tr(title), partial(choose, name), aside=now[:30])


def list_panels(menu: QMenu, step: Step, snapshot: Snapshot, write: Callable[[Entry], object]) -> None:
    def switches(menu: QMenu, key: str, present: tuple[str, ...], titles: Mapping[str, str]) -> None:
        for name, title in titles.items():
            others = [each for each in present if each != name]
            toggled = others if name in present else [*others, name]
            is_on = (name in present) != (key == "hide")
            add_item(menu, f"{key}_{name}", tr(title), partial(write, {key: toggled}), is_on)

    if snapshot.state.page == "explore":
        present = step.plots or WHOLE_PAGE
        plots = {
            name: view.title
            for name, view in VIEWS.items()
            if view.role in ("plot", "chart") and (name in present or _suits(name, snapshot))
        }
        switches(menu, "plots", present, {name: plots.pop(name) for name in WHOLE_PAGE if name in plots})
        switches(menu.addMenu(tr("More plots")), "plots", present, plots)
        menu.addSeparator()
    switches(menu.addMenu(tr("Numbers")), "readouts", step.readouts, _READOUTS)
    controls = {each.key: each.label for each in _parameters(step)} | _BUTTONS
    controls |= {name: each.label for name, each in CONTROLLED.items() if each.applies(snapshot)}
    switches(menu.addMenu(tr("Controls")), "controls", step.controls, controls)
    marks = menu.addMenu(tr("Marks"))
    switches(marks, "hide", step.hide, _MARKS)
    switches(marks, "show", step.show, {"ticks": mark("Numbers along the axes")})


def _suits(name: str, snapshot: Snapshot) -> bool:
    if name.endswith("_by_size"):
        return snapshot.source.key == "glyphs"
    return snapshot.wall is not None if name == "wall_shadow" else VIEWS[name].exported_if(snapshot)
