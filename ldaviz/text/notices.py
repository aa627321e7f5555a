"""What the program tells users about their data: notices, and the error for bad input."""

from collections.abc import Sequence
from dataclasses import dataclass

from ldaviz.text.i18n import Text, later


class DataError(ValueError):
    """Input that cannot be used. The message names the cause, in the user's language."""


@dataclass(frozen=True)
class Notice:
    """One plain sentence about the data or the fit. `code` is stable, for programs."""

    code: str
    text: Text

    def __repr__(self) -> str:
        return f"Notice({self.code!r}, {self.message!r})"

    @property
    def message(self) -> str:
        return str(self.text)


def name_list(names: Sequence[str], most: int = 4) -> str | Text:
    """A few names in quotes, and a count of the rest."""
    shown = ", ".join(f"“{name}”" for name in names[:most])
    if len(names) <= most:
        return shown
    return later("{names} and {more:,} more", names=shown, more=len(names) - most)
