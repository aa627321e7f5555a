"""Where files are: the last folder, the recent files, and the inputs that nothing may overwrite."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ldaviz import sources
from ldaviz.data.dataset import Dataset
from ldaviz.export.files import tables_behind
from ldaviz.gui.dialogs.file_questions import ask_to_open, ask_to_save
from ldaviz.gui.runtime.preferences import Preferences
from ldaviz.model.state import State


class Places:
    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        self.inputs: set[Path] = set()  # the tables and lessons that were read
        self._window, self._preferences = window, preferences

    def remember(self, path: Path, state: State | None = None) -> None:
        """A file was opened or saved. Without a state, it is a table."""
        path = path.absolute()
        if state is not None and state.own_lesson is not None:
            self._preferences.add_recent(str(path), "lessons")
        if not sources.is_workspace(path):
            self.inputs.add(path)
        self._preferences.add_recent(str(path))
        self._preferences.set("folder", str(path.parent))

    def own_files(self, kind: str) -> list[Path]:
        """The recent "lessons", or the other recent files: "tables"."""
        lessons = self._preferences.texts("lessons")
        others = [name for name in self._preferences.recent if name not in lessons]
        return list(map(Path, lessons if kind == "lessons" else others))

    def ask_path(
        self, title: str, kind: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
    ) -> None:
        ask_to_open(self._window, title, self._folder, kind, suffixes, then)

    def ask_new_path(
        self, title: str, source: Dataset, ending: str, suffix: str, then: Callable[[Path], object]
    ) -> None:
        """The suggested name is that of the data, followed by `ending`."""
        name = Path(source.title).stem if tables_behind(source) else source.title
        stem = "-".join(re.findall(r"\w+", f"{name[:60]} {ending}")) or "ldaviz"

        def chosen(path: Path) -> None:
            self._preferences.set("folder", str(path.parent))
            then(path)

        ask_to_save(self._window, title, self._folder / (stem + suffix), chosen)

    @property
    def _folder(self) -> Path:
        folder = self._preferences.get("folder", "")
        return Path(folder) if os.path.isdir(folder) else Path()  # noqa: PTH112 (Path.is_dir can raise)
