"""What is remembered between runs."""

import json
from typing import TypeVar

from PySide6.QtCore import QSettings

from ldaviz.gui.runtime.folding import Folding

T = TypeVar("T", bool, int, str)
MOST_RECENT = 8


class Preferences:
    """Unless `persistent`, nothing is read or stored: a window that a test makes leaves no trace.

    Values are stored as JSON, since an INI file forgets their types. A damaged one gives way to the default.
    """

    def __init__(self, persistent: bool = False) -> None:
        self.persistent = persistent
        self._unstored: dict[str, object] = {}
        self._settings = (
            QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "ldaviz", "ldaviz")
            if persistent
            else None
        )

    def _value(self, key: str) -> object:
        if self._settings is None:
            return self._unstored.get(key)
        try:
            return json.loads(str(self._settings.value(key)))
        except ValueError:
            return None

    def get(self, key: str, default: T) -> T:
        value = self._value(key)
        return value if isinstance(value, type(default)) else default

    def texts(self, key: str, *default: str) -> list[str]:
        value = self._value(key)
        return [each for each in (value if isinstance(value, list) else default) if isinstance(each, str)]

    def set(self, key: str, value: object) -> None:
        if self._settings is None:
            self._unstored[key] = value
        else:
            self._settings.setValue(key, json.dumps(value))
            self._settings.sync()

    @property
    def recent(self) -> list[str]:
        return self.texts("recent")

    def add_recent(self, path: str, key: str = "recent") -> None:
        self.set(key, list(dict.fromkeys([path, *self.texts(key)]))[:MOST_RECENT])

    def remove_recent(self, path: str) -> None:
        for key in ("recent", "lessons"):
            self.set(key, [other for other in self.texts(key) if other != path])


class PanelLayout:
    """How the user has arranged the side panels. It outlasts a rebuilt window and, once saved, the run."""

    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.open_sections = set(preferences.texts("sections", "pictures"))
        self.side_width = preferences.get("side_width", 0)
        self.drawer_is_open = False  # while presenting; it is not saved
        self.folding = Folding()  # nor is this
        self.loading_kind = "loadings"  # nor this, the table that the Features page shows

    def save(self) -> None:
        self._preferences.set("sections", sorted(self.open_sections))
        self._preferences.set("side_width", self.side_width)
