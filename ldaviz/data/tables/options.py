"""The user's overrides of what is detected and guessed."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from numbers import Integral

from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError, name_list

BLANKS = " "  # as a separator: any run of spaces and tabs
NONE = "none"  # in place of a column: there is no such column
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "space": BLANKS}


@dataclass(frozen=True)
class Format:
    """How a file is written. None means detect."""

    sheet: str | None = None  # a name, or a position from 1
    header: int | None = None  # the row of column names, from 1; 0 if there is none
    separator: str | None = None  # a character, or a name in SEPARATORS
    decimal: str | None = None
    encoding: str | None = None
    transpose: bool | None = None  # whether the samples are in columns; `header` then counts columns

    def checked(self) -> "Format":
        """The same format with characters in place of their names."""
        for option in ("separator", "decimal", "encoding"):
            if not isinstance(getattr(self, option), str | None):
                raise DataError(tr("The option “{option}” must be text.", option=option))
        separator, decimal, header = self.separator, self.decimal, self.header
        if separator is not None:
            separator = {**SEPARATORS, "\\t": "\t"}.get(separator.lower(), separator)
            if len(separator) != 1 or not separator.isascii() or separator in "\"'\\\r\n\0\x1a":
                raise DataError(tr("The separator must be one character, or tab, space, comma or semicolon."))
        if decimal is not None:
            decimal = {"point": ".", "dot": ".", "period": ".", "comma": ","}.get(decimal.lower(), decimal)
            if decimal not in (".", ","):
                raise DataError(tr("The decimal mark must be a point or a comma."))
        if header is not None and (
            isinstance(header, bool) or not isinstance(header, Integral) or header < 0
        ):
            raise DataError(tr("The header row counts from 1, and 0 means that there is none."))
        if self.transpose not in (None, True, False):
            raise DataError(tr("The option “transpose” must be True, False or None."))
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, ValueError):
                raise DataError(tr("There is no encoding “{name}”.", name=self.encoding)) from None
        return replace(self, separator=separator, decimal=decimal)

    def allow_only(self, options: Collection[str], source: str) -> None:
        """Refuse any other option, which would have no effect on this kind of source."""
        for option, value in asdict(self).items():
            if value is not None and option not in options:
                raise DataError(
                    tr("The option “{option}” does not apply to {source}.", option=option, source=source)
                )


@dataclass(frozen=True)
class Choices:
    """Which columns and classes to use. A column is a name, or a position from 1 as text."""

    label: str | None = None
    features: tuple[str, ...] | None = None  # exactly these
    drop: tuple[str, ...] = ()
    drop_classes: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # features besides the guessed ones
    ids: tuple[str, ...] = ()
    group: str | None = None  # a column, or NONE; None means detect
    split: str | None = None  # the same
    keep_codes: bool = False  # numbers such as −999 are no gaps


DETECT = Format()
GUESS = Choices()


class Finder:
    """Finds what the user typed among names: exactly, or else whatever its case and spacing."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.exact = {name: j for j, name in enumerate(names)}
        self.loose: dict[str, list[int]] = {}

    def named(self, name: str) -> int | None:
        if name in self.exact:
            return self.exact[name]
        if not self.loose:
            for j, known in enumerate(self.names):
                self.loose.setdefault(_loose(known), []).append(j)
        found = self.loose.get(_loose(name), [])
        return found[0] if len(found) == 1 else None

    def position(self, text: str, refusal: str, by_number: bool = True) -> int:
        """The index of a name, or of a position from 1. `refusal` is a marked message of the `name` that
        was not found, and the `names` that there are."""
        if (found := self.named(text)) is not None:
            return found
        if by_number and text.strip().isdecimal() and 1 <= float(text) <= len(self.names):
            return int(float(text)) - 1
        raise DataError(tr(refusal, name=text, names=name_list(self.names, 12)))


def _loose(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").split())
