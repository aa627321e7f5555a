"""The declaration of a setting: of the fit, of the view, or a generator's parameter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar

from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

T = TypeVar("T")

_FLAG_WORDS = {"true": 1, "on": 1, "yes": 1, "false": 0, "off": 0, "no": 0}


@dataclass(frozen=True, eq=False)
class Setting:
    """What `--set`, lessons, the API, controls, workspaces and reports know about one setting."""

    key: str
    label: str  # marked; a setting without a label gets no control
    tip: str  # marked
    default: Any  # None for a whole number that can be turned off, which `--set` writes as 0
    low: float = 0
    high: float = 1
    kind: Literal["int", "float", "flag", "seed", "choice"] = "choice"
    decimals: int = 0
    logarithmic: bool = False
    options: Mapping[str, str] = field(default_factory=dict)  # a choice's words, with their marked labels
    # Reads a choice's other values, or returns None. Their `str` or JSON form must read back.
    parse: Callable[[Any], Any] = lambda value: None
    short_label: str = ""  # marked; for reports, if not the label
    control: str = ""  # its control's name, if not the key
    group: str = ""  # the group of the left panel that holds its control, if any: "model" or "show"
    applies: Callable[[Any], bool] = lambda snapshot: True  # otherwise its control is absent
    needs_lda: bool = False  # its control is disabled when the data have no LDA

    def checked(self, value: object) -> Any:
        """`value`, which may be text, as the setting holds it. Raises DataError if it is not allowed."""
        if self.kind == "choice":
            found = value if isinstance(value, str) and value in self.options else self.parse(value)
            if found is None:
                raise self._refusal(value)
            return found
        text = str(value).strip().lower().replace("−", "-")
        if self.default is None and (value is None or text == "0"):
            return None
        try:
            number = float(_FLAG_WORDS.get(text, text) if self.kind == "flag" else text)
        except ValueError:
            raise self._refusal(value) from None
        if not self.low <= number <= self.high or not (self.kind == "float" or number.is_integer()):
            raise self._refusal(value)
        if isinstance(self.default, bool):
            return bool(number)
        return number if self.kind == "float" else int(number)

    def exact(self, value: object) -> Any:
        """As `checked`, for Python and JSON, where text does not stand for a number nor 0 for None."""
        found = self.checked(value)
        if self.kind != "choice" and found != value:
            raise self._refusal(repr(value))
        return found

    def _refusal(self, value: object) -> DataError:
        if self.kind == "choice":
            message = mark("“{key}” must be one of {words}, not “{value}”.")
        elif self.kind == "flag":
            message = mark("“{key}” must be on or off (1 or 0), not “{value}”.")
        elif self.kind == "float":
            message = mark("“{key}” must be a number from {low} to {high}, not “{value}”.")
        else:
            message = mark("“{key}” must be a whole number from {low} to {high}, not “{value}”.")
        allowed = {"low": f"{self.low:.10g}", "high": f"{self.high:.10g}", "words": ", ".join(self.options)}
        return DataError(tr(message, key=self.key, value=value, **allowed))


def setting(default: T, label: str = "", tip: str = "", **details: Any) -> T:
    """Declare a dataclass field as a setting, with the field's name as its key.

    The kind follows from the default's type. `details` are the other fields of `Setting`.
    """
    kinds: dict[type, Any] = {bool: "flag", float: "float", int: "int", type(None): "int"}
    details = {
        "kind": kinds.get(type(default), "choice"),
        "decimals": 2 if type(default) is float else 0,
    } | details
    return field(default=default, metadata={"setting": Setting("", label, tip, default, **details)})


@cache
def declared(holder: type) -> dict[str, Setting]:
    """The settings among a dataclass's own fields, by key."""
    found = (each for each in fields(holder) if "setting" in each.metadata)
    return {each.name: replace(each.metadata["setting"], key=each.name) for each in found}


def values_of(holder: Any) -> dict[str, Any]:
    """A dataclass's own settings by key, in the form that JSON can hold and `Setting.exact` reads."""
    return {key: _plain(getattr(holder, key)) for key in declared(holder.__class__)}


def _plain(value: Any) -> Any:
    if hasattr(value, "item"):  # a NumPy scalar
        return value.item()
    return value if isinstance(value, str | int | float | tuple | None) else str(value)
