"""The bar that chooses the plot's axes."""

from functools import lru_cache
from typing import Any

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.view_controls import feature_options
from ldaviz.gui.runtime.session import GLIDE_SECONDS, Session
from ldaviz.gui.runtime.view import When
from ldaviz.gui.widgets.basic import label
from ldaviz.gui.widgets.bound import About, Choice, Options
from ldaviz.model.derive.axes import axis_counts, family_and_index, offered_planes, plane_titles
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_many_features
from ldaviz.model.state import Plane
from ldaviz.text.i18n import tr

MOST_COMPONENTS = 50  # in a list


def _show(session: Session, plane: Plane) -> None:
    session.set(glide=GLIDE_SECONDS * 1.5, plane=plane)


def _plane_choice(session: Session) -> Choice:
    def planes(snapshot: Snapshot) -> tuple[Options, str]:
        axes, titles, counts = (
            session.settled.plain.axes,
            plane_titles(axis_counts(snapshot.analysis)["LD"]),
            axis_counts(snapshot.analysis),
        )
        spaces = {"LD": tr("3-D: discriminants"), "PC": tr("3-D: components"), "F": tr("3-D: features")}
        options: list[tuple[str, str]] = [(titles[kind], kind) for kind in offered_planes(snapshot.analysis)]
        options += [(title, family) for family, title in spaces.items() if counts[family]]
        shown = (
            family_and_index(axes.names[0])[0].replace("auto", "LD") if axes.kind == "space" else axes.kind
        )
        if axes.kind != "space" and shown not in dict(options).values():
            options.append((titles[axes.kind], shown))
        return options, shown

    def choose(kind: Any) -> None:
        if kind in ("LD", "PC", "F"):
            _show(session, Plane("space", x_axis=f"{kind}1"))
        elif kind != "free":
            _show(session, Plane(kind, session.state.plane.features))

    tip = tr("Which axes of the many the plot shows: two, or three as a cloud that you can turn.")
    return Choice(session, About("plane", tr("Plane"), tip), planes, choose, labelled=False)


def _feature_choice(session: Session, axis: int, name: str, text: str) -> Choice:
    def write(index: int) -> None:
        x, y = session.settled.plain.axes.features
        # Choosing the other axis's feature swaps the two.
        pair = (index, x if index == y else y) if axis == 0 else (y if index == x else x, index)
        _show(session, Plane("features", pair))

    return Choice(
        session,
        About(name, text, text, lambda _: session.settled.plain.axes.kind == "features"),
        lambda now: (feature_options(now.dataset.features), session.settled.plain.axes.features[axis]),
        write,
        labelled=False,
    )


@lru_cache(maxsize=1)
def _axis_options(discriminants: int, components: int, features: tuple[str, ...], rest: str) -> Options:
    names = [f"LD{i + 1}" for i in range(discriminants)] + [f"PC{i + 1}" for i in range(components)]
    options = [(name, name) for name in names] + [(name, f"F{j + 1}") for j, name in enumerate(features)]
    return [*options, (rest, "auto")]


def _axis_choice(session: Session, axis: int, name: str, text: str) -> Choice:
    def applies(_: Snapshot) -> bool:
        kind = session.settled.plain.axes.kind
        return kind == "space" or (kind == "pair" and axis < 2)

    def read(snapshot: Snapshot) -> tuple[Options, str]:
        counts, features = axis_counts(snapshot.analysis), snapshot.dataset.features
        options = _axis_options(counts["LD"], min(counts["PC"], MOST_COMPONENTS), features, tr("Automatic"))
        return options, session.settled.plain.axes.names[axis] if applies(snapshot) else "auto"

    def write(chosen: str) -> None:
        shown = session.settled.plain.axes.names
        # Choosing what another axis shows swaps the two.
        names = [
            shown[axis] if each == chosen else each for each in shown
        ]  # another axis's choice swaps them
        names[axis] = chosen
        _show(session, Plane(session.settled.plain.axes.kind, (0, 1), None, *names))

    return Choice(session, About(name, text, text, applies), read, write, labelled=False)


def plane_bar(session: Session) -> QWidget:
    bar = When(session, has_many_features, across=True)
    bar.box.setSpacing(session.theme.px(4))
    choices = [
        _plane_choice(session),
        _feature_choice(session, 0, "x_feature", tr("The horizontal feature")),
        _feature_choice(session, 1, "y_feature", tr("The vertical feature")),
        _axis_choice(session, 0, "x_axis", tr("The first axis")),
        _axis_choice(session, 1, "y_axis", tr("The second axis")),
        _axis_choice(session, 2, "z_axis", tr("The third axis")),
    ]
    for choice in choices:
        choice.combo.setMinimumContentsLength(2)
    bar.add(label(tr("Plane"), "small", "muted"))
    bar.add(*choices)
    bar.box.addStretch(1)
    return bar
