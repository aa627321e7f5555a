"""Controls for the settings of the fit that need more than the default control."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ldaviz.core.fit.method import Regularization, Subset
from ldaviz.gui.panels.setting_controls import about_setting, setting_control
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.runtime.view import Panel
from ldaviz.gui.widgets.bound import About, Check, Choice, Number, Options, Range
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr

MOST_PRIOR_BOXES = 30
BEST_AT_FIRST, MOST_CHOSEN = 20, 2000


def regularization(session: Session) -> QWidget:
    def options(snapshot: Snapshot) -> tuple[Options, str]:
        used, automatic = snapshot.analysis.regularization_used, tr("Auto")
        if snapshot.state.method.regularization.mode == "auto":
            shrinks = used.mode == "shrinkage"
            automatic = (
                tr("Auto: shrinkage {amount:.2g}", amount=used.amount) if shrinks else tr("Auto: none needed")
            )
        texts = (automatic, tr("None (pseudo-inverse)"), tr("Shrinkage"), tr("Ridge"))
        modes = ("auto", "none", "shrinkage", "ridge")
        return list(zip(texts, modes, strict=True)), session.state.method.regularization.mode

    def choose(mode: Any) -> None:
        session.set(regularization=Regularization(mode, {"shrinkage": 0.2, "ridge": 0.001}.get(mode, 0.0)))

    def amount(mode: Any, text: str, tip: str, span: Range) -> Number:
        return Number(
            session,
            About(mode, text, tip, lambda snapshot: session.state.method.regularization.mode == mode),
            span,
            lambda snapshot: (snapshot if session.gliding else session).state.method.regularization.amount,
            lambda value, gesture: session.set(gesture, regularization=Regularization(mode, value)),
        )

    panel = Panel(session)
    shrinkage_tip = tr(
        "Blends the within-class scatter with its own diagonal: 0 is plain LDA, 1 ignores correlations."
    )
    ridge_tip = tr("Adds this number to the diagonal of the within-class scatter.")
    panel.add(
        Choice(session, about_setting(SETTINGS["regularization"]), options, choose),
        amount("shrinkage", tr("Amount γ"), shrinkage_tip, Range(0, 1, 3)),
        amount("ridge", tr("Amount α"), ridge_tip, Range(1e-4, 1e4, 4, logarithmic=True)),
    )
    return panel


def transform(session: Session) -> QWidget:
    return setting_control(
        session,
        "transform",
        lambda word: session.change(edits.with_features_changed(session.state, transform=word)),
    )


def subset(session: Session) -> QWidget:
    """The rule and, if it has one, its count."""

    def options(snapshot: Snapshot) -> tuple[Options, str]:
        rules = {"all": tr("All"), "forward": tr("Forward selection"), "best": tr("The best by F")}
        return [(text, rule) for rule, text in rules.items()], session.state.method.subset.rule

    def choose(rule: Any, count: int | None = None, gesture: Hashable = None) -> None:
        if rule == "best" and count is None:
            count = max(1, min(BEST_AT_FIRST, len(session.settled.analysis.offered.features) // 2))
        session.change(edits.with_features_changed(session.state, subset=Subset(rule, count)), gesture)

    about, panel = about_setting(SETTINGS["subset"]), Panel(session, across=True)
    count = Number(
        session,
        About("subset_count", tr("How many"), about.tip, lambda _: bool(session.state.method.subset.count)),
        Range(1, MOST_CHOSEN),
        lambda _: session.state.method.subset.count or 1,
        lambda value, gesture: choose(session.state.method.subset.rule, int(value), gesture),
        slider=False,
    )
    panel.add(Choice(session, about, options, choose), stretch=1)
    count.caption.setMinimumWidth(session.theme.text_width(count.about.text))
    panel.box.addWidget(count, 0, Qt.AlignmentFlag.AlignBottom)
    return panel


class PcaFirst(Panel):
    """A check box and, while it is on, the number of components."""

    def applies(self, snapshot: Snapshot) -> bool:
        return len(snapshot.dataset.features) > 2 or self.session.state.method.pca_components is not None

    def key(self, snapshot: Snapshot) -> int:
        return max(2, len(snapshot.analysis.pca.eigenvalues))

    def refresh(self, snapshot: Snapshot) -> None:
        session, most = self.session, self.key(snapshot)
        self.clear()

        def is_on(snapshot: Snapshot) -> bool:
            return session.state.method.pca_components is not None

        about, count = about_setting(SETTINGS["pca_components"]), min(10, max(2, most // 2))
        self.add(
            Check(session, about, is_on, lambda on: session.set(pca_components=count if on else None)),
            Number(
                session,
                About("pca_components", tr("Components"), about.tip, is_on),
                Range(1, most),
                lambda snapshot: session.state.method.pca_components or 1,
                lambda value, gesture: session.set(gesture, pca_components=int(value)),
            ),
        )


class Priors(Panel):
    """A list and, for one's own weights, a number for each class."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        about = about_setting(SETTINGS["priors"])
        self._weights = Panel(session, spacing=4)
        self.add(Choice(session, about, self._options, self._choose), self._weights)

    def _options(self, snapshot: Snapshot) -> tuple[Options, str]:
        priors = self.session.state.method.priors
        options = [(tr(label), word) for word, label in SETTINGS["priors"].options.items()]
        if len(snapshot.source.classes) <= MOST_PRIOR_BOXES or not isinstance(priors, str):
            options.append((tr("My own weights"), "own"))
        return options, priors if isinstance(priors, str) else "own"

    def _choose(self, kind: str) -> None:
        snapshot = self.session.settled
        if kind != "own":
            self.session.set(priors=kind)
        elif not self.session.lagging:
            now = dict(zip(snapshot.class_ids, snapshot.analysis.priors.tolist(), strict=True))
            count = len(snapshot.source.classes)
            self.session.set(priors=tuple(max(0.001, round(now.get(c, 1 / count), 3)) for c in range(count)))

    def key(self, snapshot: Snapshot) -> object:
        return isinstance(snapshot.state.method.priors, str) or (snapshot.dataset.classes, snapshot.class_ids)

    def refresh(self, snapshot: Snapshot) -> None:
        self._weights.clear()
        if not isinstance(snapshot.state.method.priors, str):
            for c in snapshot.class_ids:
                self._weights.add(self._weight(c, snapshot.source_names[c]))

    def _weight(self, index: int, name: str) -> Number:
        session = self.session

        def read(snapshot: Snapshot) -> float:
            priors = session.state.method.priors
            return 1.0 if isinstance(priors, str) or index >= len(priors) else priors[index]

        def write(value: float, gesture: Hashable) -> None:
            if not isinstance(priors := session.state.method.priors, str) and index < len(priors):
                session.set(gesture, priors=(*priors[:index], value, *priors[index + 1 :]))

        tip = tr("This class’s weight. The weights need not add up to 1.")
        about = About(f"prior_{index + 1}", name, tip)
        return Number(session, about, Range(0.001, 1, 3), read, write, slider=False)
