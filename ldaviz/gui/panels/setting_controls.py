"""The control that a setting's declaration gives."""

from collections.abc import Callable, Hashable
from typing import Any

from ldaviz.core.support.declaration import Setting
from ldaviz.gui.runtime.session import Session
from ldaviz.gui.widgets.bound import About, Check, Choice, Control, Number, Range
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import SETTINGS
from ldaviz.text.i18n import tr


def about_setting(setting: Setting, name: str = "") -> About:
    """`name` is the control's object name, if not the declared one."""

    def why_not(snapshot: Snapshot) -> str | None:
        reason = snapshot.analysis.no_lda if setting.needs_lda else None
        return None if reason is None else str(reason)

    return About(
        name or setting.control or setting.key, tr(setting.label), tr(setting.tip), setting.applies, why_not
    )


def control_for(
    session: Session, setting: Setting, read: Callable[[], Any], write: Callable[..., object], name: str = ""
) -> Control:
    """A check box, a list or a number. `write` takes the value and, from a number, the gesture."""
    about = about_setting(setting, name)
    if setting.kind == "flag":
        return Check(session, about, lambda _: bool(read()), write)
    if setting.kind == "choice":
        options = [(tr(label), word) for word, label in setting.options.items()]
        return Choice(session, about, lambda _: (options, read()), write)
    low = 0 if setting.default is None else setting.low
    span = Range(low, setting.high, setting.decimals, setting.logarithmic)
    return Number(session, about, span, lambda _: read() or 0, write, slider=setting.kind != "seed")


def setting_control(session: Session, key: str, write: Callable[..., object] | None = None) -> Control:
    """The default control of one of SETTINGS. Give `write` if a change must do more than set it."""

    def set_value(value: object, gesture: Hashable = None) -> None:
        session.set(gesture, **{key: SETTINGS[key].checked(value)})

    return control_for(session, SETTINGS[key], lambda: session.state.value_of(key), write or set_value)
