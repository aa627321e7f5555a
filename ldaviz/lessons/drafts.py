"""Writing a lesson. Each change gives a new text, which is checked as any lesson's file is.

An *entry* is one [[step]] of the text. That of a question makes two steps: it asks, and it answers.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ldaviz.data.built_in import catalog
from ldaviz.lessons import scenes
from ldaviz.lessons.from_toml import STEP_KEYS
from ldaviz.lessons.lesson import Step
from ldaviz.lessons.library import SUFFIX, lesson_at, text_at
from ldaviz.lessons.scenes import Source
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import BuiltIn, LessonPlace, LessonTable, State
from ldaviz.text.i18n import language, tr
from ldaviz.text.notices import DataError

Entry = dict[str, Any]
_DATA_KEYS = ("dataset", "label")


def as_text(document: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(document)


def document_of(place: LessonPlace) -> dict[str, Any]:
    return tomllib.loads(text_at(place))


def first_steps(place: LessonPlace) -> list[int]:
    """The step at which each entry begins."""
    steps = lesson_at(place).steps
    return [index for index in range(len(steps)) if not (index and steps[index - 1].asks)]


def entry_index(place: LessonPlace) -> int:
    return sum(first <= place.step for first in first_steps(place)) - 1


def at_entry(place: LessonPlace, index: int) -> LessonPlace:
    return replace(place, step=first_steps(place)[index], played=0)


def copy_of(place: LessonPlace) -> LessonPlace:
    """A built-in lesson as one's own."""
    return place if place.text is not None else replace(place, name=place.name + SUFFIX, text=text_at(place))


def with_words(given: object, text: str) -> object:
    """A text of the lesson with these words in the present language, or None if it is then empty."""
    versions = dict(given) if isinstance(given, dict) else {"en": given} if given else {}
    versions = {code: words for code, words in (versions | {language(): text.strip()}).items() if words}
    return None if not text.strip() else versions["en"] if list(versions) == ["en"] else versions


class _Draft:
    """A lesson taken apart. Each entry names its own data and whole scene, so that it can go anywhere."""

    def __init__(self, place: LessonPlace) -> None:
        self.place, document = place, document_of(place)
        self.title, self.entries, self.tables = document["title"], document["step"], list(place.tables)
        steps, self.index = lesson_at(place).steps, entry_index(place)
        self._firsts: list[Step] = [steps[first] for first in first_steps(place)]
        for index, entry in enumerate(self.entries):
            if not entry.get("keep"):
                self.detach(index)

    def detach(self, *indices: int) -> None:
        """These entries no longer carry on from the one before."""
        for index in (index for index in indices if index < len(self._firsts)):
            entry, step = self.entries[index], self._firsts[index]
            for key in ("keep", *_DATA_KEYS):
                entry.pop(key, None)
            entry |= _data_keys(step.dataset) | {"set": dict(step.settings)}

    def finished(self, index: int) -> LessonPlace:
        return _written(self.place.name, self.title, self.entries, self.tables, index)


def _written(
    name: str, title: object, entries: Sequence[Entry], tables: Iterable[LessonTable], index: int
) -> LessonPlace:
    """The place at one entry's start. Raises DataError if the lesson has a fault."""
    named = [(entry.get("dataset"), entry.get("label", "")) for entry in entries]
    top = {key: entries[0][key] for key in _DATA_KEYS if key in entries[0]}
    steps = [
        {
            key: entry[key]
            for key in STEP_KEYS
            if entry.get(key) not in (None, {}, []) and not (key in _DATA_KEYS and data == named[0])
        }
        for entry, data in zip(entries, named, strict=True)
    ]
    used = tuple(table for table in tables if (table.name, table.label) in named)
    return at_entry(LessonPlace(name, 0, as_text({"title": title, **top, "step": steps}), tables=used), index)


def _data_keys(source: Source) -> Entry:
    if isinstance(source, str):
        return {"dataset": source}
    return {"dataset": source.name} | ({"label": source.label} if source.label else {})


def _source(state: State, tables: list[LessonTable]) -> Source:
    """A table that is new to the lesson joins `tables`, under a name of its own."""
    if isinstance(state.source, BuiltIn) and state.new_rows is None:
        return state.source.name
    if isinstance(state.source, BuiltIn):
        raise DataError(tr("A step cannot hold new rows for a built-in data set. Remove them first."))
    if found := next((table for table in tables if scenes.is_on(state, table)), None):
        return found
    title, taken = _printable(state.source.title), {*catalog.CATALOG, *(table.name for table in tables)}
    names = (f"{title} ({number})" if number > 1 else title for number in count(1))
    tables.append(
        LessonTable(next(n for n in names if n not in taken), state.source, new_rows=state.new_rows)
    )
    return tables[-1]


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:100] or "data"


def _scene(snapshot: Snapshot, zoom: Sequence[float], tables: list[LessonTable]) -> Entry:
    source = _source(snapshot.state, tables)
    return _data_keys(source) | {"set": scenes.scene_of(snapshot, zoom, source, {})}


def with_step(snapshot: Snapshot, zoom: Sequence[float], panels: Entry) -> LessonPlace:
    """The picture as a step after the present one, or as the first of a new lesson."""
    if (place := snapshot.state.lesson) is None or place.text is None:
        tables: list[LessonTable] = []
        entry, title = _scene(snapshot, zoom, tables) | panels, with_words(None, tr("My lesson"))
        return _written("lesson" + SUFFIX, title, [entry], tables, 0)
    draft = _Draft(place)
    draft.detach(draft.index + 1)
    draft.entries.insert(draft.index + 1, _scene(snapshot, zoom, draft.tables) | panels)
    return draft.finished(draft.index + 1)


def with_title(place: LessonPlace, text: str) -> LessonPlace:
    draft = _Draft(place)
    draft.title = with_words(draft.title, text) or draft.title
    return replace(draft.finished(draft.index), step=place.step, played=place.played)


def with_keys(place: LessonPlace, keys: Entry) -> LessonPlace:
    """Set keys of the present entry; None removes one. The place stays, as far as the entry still has it."""
    draft = _Draft(place)
    if "play" in keys or "answer_set" in keys:
        draft.detach(draft.index + 1)
    draft.entries[draft.index] |= keys
    return _nearest(draft.finished(draft.index), place)


def _nearest(first: LessonPlace, old: LessonPlace) -> LessonPlace:
    steps = lesson_at(first).steps
    step = old.step if steps[first.step].asks else first.step
    return replace(first, step=step, played=min(old.played, len(steps[step].plays)))


def plays_of(entry: Entry) -> list[Any]:
    plays = entry.get("play", [])
    return list(plays) if isinstance(plays, list) else [plays]


def updated(snapshot: Snapshot, zoom: Sequence[float]) -> LessonPlace:
    """The picture in place of the one that the lesson has here: at a step's start, or after a click."""
    place = snapshot.state.lesson
    assert place is not None
    draft, steps = _Draft(place), lesson_at(place).steps
    draft.detach(draft.index, draft.index + 1)
    entry, step, first = draft.entries[draft.index], steps[place.step], first_steps(place)[draft.index]
    if not scenes.is_on(snapshot.state, step.dataset):  # what was set for the old data cannot stay
        outdated = dict.fromkeys(("label", "play", "answer_set", "controls"))
        entry |= outdated | _scene(snapshot, zoom, draft.tables)
        draft.entries[draft.index] = {key: value for key, value in entry.items() if value is not None}
    elif place.played:
        entry["play"] = plays_of(entry)
        before = step.settings_after(place.played - 1)
        entry["play"][place.played - 1] = scenes.scene_of(snapshot, zoom, step.dataset, before)
    elif place.step > first:
        entry["answer_set"] = scenes.scene_of(snapshot, zoom, step.dataset, steps[first].settings)
    else:
        entry["set"] = scenes.scene_of(snapshot, zoom, step.dataset, {})
    return _nearest(draft.finished(draft.index), place)


def last_moment(place: LessonPlace) -> LessonPlace:
    """Where the entry ends: after its answer and its experiments."""
    steps = lesson_at(place).steps
    step = place.step + steps[place.step].asks
    return replace(place, step=step, played=len(steps[step].plays))


def with_experiment(snapshot: Snapshot, zoom: Sequence[float]) -> LessonPlace:
    """One more experiment, which glides from where the entry ends to this picture."""
    assert snapshot.state.lesson is not None
    place = last_moment(snapshot.state.lesson)
    step = lesson_at(place).steps[place.step]
    if not scenes.is_on(snapshot.state, step.dataset):
        raise DataError(tr("An experiment stays on its step’s data. Add this view as a step instead."))
    play = scenes.scene_of(snapshot, zoom, step.dataset, step.settings_after(place.played))
    if not play.keys() - {"signs"}:
        raise DataError(tr("First change the view to where the experiment should end."))
    plays = plays_of(document_of(place)["step"][entry_index(place)])
    return last_moment(with_keys(place, {"play": [*plays, play]}))


def moved_to(place: LessonPlace, index: int) -> LessonPlace:
    draft = _Draft(place)
    draft.detach(draft.index, draft.index + 1, index, index + 1)
    draft.entries.insert(index, draft.entries.pop(draft.index))
    return draft.finished(index)


def duplicated(place: LessonPlace) -> LessonPlace:
    draft = _Draft(place)
    draft.detach(draft.index)
    draft.entries.insert(draft.index, draft.entries[draft.index])
    return draft.finished(draft.index + 1)


def without_step(place: LessonPlace) -> LessonPlace:
    draft = _Draft(place)
    draft.detach(draft.index + 1)
    del draft.entries[draft.index]
    return draft.finished(min(draft.index, len(draft.entries) - 1))
