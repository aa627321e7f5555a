"""The controls of the paper figure. They change the State, so Undo and the workspace follow."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.setting_controls import about_setting
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel, When
from ldaviz.gui.widgets.basic import label, row, rule
from ldaviz.gui.widgets.bound import About, Applies, Check, Choice, Control, Number, Options, Range
from ldaviz.model.derive.axes import axis_counts, family_and_index
from ldaviz.model.derive.paper_content import has_biplot, paper_axes
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import SETTINGS, Plane
from ldaviz.text.i18n import tr

MOST_AXES = 200  # of a family, in a list; the window's plane can choose the rest


def paper_control(session: Session, key: str, applies: Applies | None = None) -> Control:
    """A setting's control, compact, and named apart from any that the window has for it."""
    setting = SETTINGS[key]
    about = replace(about_setting(setting, f"figure_{key}"), applies=applies or setting.applies)

    def read(_: Snapshot) -> Any:
        return session.state.value_of(key)

    def write(value: object, gesture: Hashable = None) -> None:
        session.set(gesture, **{key: setting.checked(value)})

    def options(snapshot: Snapshot) -> tuple[Options, str]:
        words = {word: tr(label) for word, label in setting.options.items()}
        words.setdefault(read(snapshot), read(snapshot))  # such as rows listed on the command line
        return [(text, word) for word, text in words.items()], read(snapshot)

    if setting.kind == "flag":
        return Check(session, about, read, write)
    if setting.kind == "choice":
        return Choice(session, about, options, write)
    return Number(
        session, about, Range(setting.low, setting.high, setting.decimals), read, write, slider=False
    )


def _has_two_axes(snapshot: Snapshot) -> bool:
    return paper_axes(snapshot)[1] != "auto"


def _axis_row(session: Session, axis: int, text: str) -> QWidget:
    def read(snapshot: Snapshot) -> tuple[Options, str]:
        names = paper_axes(snapshot)
        counts = axis_counts(snapshot.analysis)
        options = [
            (f"{family}{i + 1}",) * 2
            for family in ("LD", "PC")
            for i in range(min(counts[family], MOST_AXES))
        ]
        options += [(name, f"F{j + 1}") for j, name in enumerate(snapshot.dataset.features[:MOST_AXES])]
        options += [(name, name) for name in names if name not in ("auto", *dict(options).values())]
        if axis == 1 and counts[family_and_index(names[0])[0]] == 1:
            options = [(tr("Distributions"), "auto"), *options]
        return options, names[axis]

    def write(chosen: str) -> None:
        shown = paper_axes(session.settled)
        names = [
            shown[axis] if each == chosen else each for each in shown
        ]  # the other axis's choice swaps them
        names[axis] = chosen
        session.set(plane=Plane("pair", x_axis=names[0], y_axis=names[1]))

    letter = "xy"[axis]
    choice = Choice(session, About(f"figure_{letter}_axis", text, text), read, write, labelled=False)
    caption = label(text)
    caption.setFixedWidth(session.theme.px(52))
    mirror = paper_control(session, f"mirror_{letter}", _has_two_axes if axis else None)
    return row(caption, choice, mirror, stretch=choice)


def paper_controls(session: Session, is_shown: Applies) -> Panel:
    panel = When(session, is_shown)
    panel.add(
        paper_control(session, "type_size"),
        rule(),
        _axis_row(session, 0, tr("Across")),
        _axis_row(session, 1, tr("Up")),
        paper_control(session, "outlines", _has_two_axes),
        paper_control(session, "point_labels"),
        paper_control(session, "center_labels"),
        paper_control(session, "biplot", lambda snapshot: has_biplot(paper_axes(snapshot))),
        paper_control(session, "grayscale"),
        paper_control(session, "fitted"),
    )
    return panel
