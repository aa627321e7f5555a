"""The bar that chooses the plot's axes."""

from functools import lru_cache

from PySide6.QtWidgets import QWidget

from ldaviz.gui.panels.view_controls import feature_options
from ldaviz.gui.runtime.session import GLIDE_SECONDS, Session
from ldaviz.gui.runtime.view import When
from ldaviz.gui.widgets.basic import label
from ldaviz.gui.widgets.bound import About, Choice, Options
from ldaviz.model.derive.axes import axis_counts, offered_planes, plane_titles
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.registry import has_many_features
from ldaviz.model.state import Plane, PlaneKind
from ldaviz.text.i18n import tr

MOST_COMPONENTS = 50  # in a list


def _show(session: Session, plane: Plane) -> None:
    session.set(glide=GLIDE_SECONDS * 1.5, plane=plane)


def _plane_choice(session: Session) -> Choice:
    def planes(snapshot: Snapshot) -> tuple[Options, PlaneKind]:
        shown, titles = session.settled.plain.axes.kind, plane_titles()
        kinds = offered_planes(snapshot.analysis)
        return [(titles[kind], kind) for kind in (kinds if shown in kinds else [*kinds, shown])], shown

    def choose(kind: PlaneKind) -> None:
        if kind != "free":
            _show(session, Plane(kind, session.state.plane.features))

    tip = tr("Which two axes of the many the plot shows. Your direction turns within them.")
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
        return session.settled.plain.axes.kind == "pair"

    def read(snapshot: Snapshot) -> tuple[Options, str]:
        counts, features = axis_counts(snapshot.analysis), snapshot.dataset.features
        options = _axis_options(counts["LD"], min(counts["PC"], MOST_COMPONENTS), features, tr("Automatic"))
        return options, session.settled.plain.axes.names[axis] if applies(snapshot) else "auto"

    def write(chosen: str) -> None:
        shown = session.settled.plain.axes.names
        names = [
            shown[axis] if each == chosen else each for each in shown
        ]  # another axis's choice swaps them
        names[axis] = chosen
        _show(session, Plane("pair", x_axis=names[0], y_axis=names[1]))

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
    ]
    choices[0].setMaximumWidth(session.theme.px(190))
    bar.add(label(tr("Plane"), "small", "muted"))
    bar.add(*choices, stretch=50)
    bar.box.addStretch(1)
    return bar
