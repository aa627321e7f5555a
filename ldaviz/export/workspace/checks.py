"""What `derive` and the views take for granted in a State, beyond the types of its fields."""

import re
from collections.abc import Iterator
from string import Formatter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldaviz.core.support.blocks import spans
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import MAX_CLASSES, MAX_FEATURES, UNKNOWN, Dataset, Rows
from ldaviz.export.workspace.archive import Damaged, Oversized
from ldaviz.model.class_styles import are_sound
from ldaviz.model.derive.snapshot import dataset_of, source_of
from ldaviz.model.state import DRAWING, SETTINGS, BuiltIn, Frozen, State
from ldaviz.text.i18n import Text, tr
from ldaviz.text.notices import DataError

MAX_NOTICE_LENGTH = 1_000_000
_SQUARABLE = 1e150
MAX_COORDINATE = 1e15  # the plot squares them in single precision
_FORMAT = re.compile(r",?(\.[0-9])?[dfg%]?")

# A field's name and whether it is sound. Each check may rely on the earlier ones.
Findings = Iterator[tuple[str, object]]


def _first_fault(findings: Findings) -> str | None:
    return next((name for name, is_sound in findings if not is_sound), None)


def check_source(state: State) -> None:
    """The data on screen, and those of the lesson."""
    source = state.source
    dataset, place = (source.stored, "source.stored") if isinstance(source, BuiltIn) else (source, "source")
    if dataset is None:
        raise Damaged(place)
    _check_dataset(dataset, place)
    if isinstance(source, BuiltIn) and not _is_from_catalog(source, dataset):
        raise Damaged("source")
    for index, table in enumerate(state.lesson.tables if state.lesson else ()):
        if table.dataset is not dataset:
            _check_dataset(table.dataset, f"lesson.tables.{index}.dataset")
        if first_misfit(State(table.dataset, new_rows=table.new_rows)):
            raise Damaged(f"lesson.tables.{index}.new_rows")


def _check_dataset(dataset: Dataset, place: str) -> None:
    if len(dataset.classes) > MAX_CLASSES:
        raise Oversized(tr("It has more than {limit:,} classes, which is the limit.", limit=MAX_CLASSES))
    if fault := _first_fault(_dataset(dataset)):
        raise Damaged(f"{place}.{fault}")


def checked_settings(stored: object) -> dict[str, Any]:
    """The stored settings as a State holds them. Unknown keys are ignored."""
    if not isinstance(stored, dict):
        raise Damaged("settings")
    if key := _first_fault(_settings(stored)):
        raise Damaged(key)
    return {key: SETTINGS[key].exact(value) for key, value in stored.items() if key in SETTINGS}


def first_misfit(state: State) -> str | None:
    """The name of a setting that is out of range, or of a field that does not suit the state's data."""
    return _first_fault(_settings(state.settings)) or _first_fault(_fields(state, source_of(state)))


def _settings(values: dict[str, Any]) -> Findings:
    for key, setting in SETTINGS.items():
        try:
            setting.exact(values.get(key, setting.default))
        except DataError:
            yield key, False


def _dataset(dataset: Dataset) -> Findings:
    d, n_classes = len(dataset.features), len(dataset.classes)
    yield "features", 0 < d <= MAX_FEATURES
    yield "classes", n_classes > 0
    yield "key", dataset.key in (None, DRAWING, *catalog.CATALOG)
    yield "rows", _are_sound(dataset.rows, d, 0, n_classes)
    yield "classes", dataset.key == DRAWING or np.bincount(dataset.y, minlength=n_classes).all()
    yield "unknown", _are_sound(dataset.unknown, d, UNKNOWN, 0)
    yield "left_out", _are_sound(dataset.left_out, d, 0, n_classes)
    yield "test", _are_sound(dataset.test, d, 0, n_classes)
    yield "incomplete", _are_sound(dataset.incomplete, d, UNKNOWN, n_classes, with_gaps=True)
    yield "class_values", dataset.class_values is None or dataset.class_values.shape == (n_classes,)
    height, width = dataset.image_shape or (1, 1)
    yield "image_shape", min(height, width) > 0 and height * width <= d
    yield "notices", all(_can_be_shown(notice.text) for notice in dataset.notices)


def _are_sound(rows: Rows | None, d: int, lowest: int, n_classes: int, with_gaps: bool = False) -> bool:
    if rows is None:
        return True
    n = rows.y.size
    columns = [array for name, array in rows.arrays.items() if name != "X"]
    if rows.X.shape != (n, d) or any(column.shape != (n,) for column in columns):
        return False
    is_finite = with_gaps or all(np.isfinite(rows.X[span]).all() for span in spans(n, d, least=1024))
    return is_finite and _within(rows.y, lowest, n_classes) and _within(rows.numbers, 1, 2**53)


def _within(values: NDArray[Any], low: int, stop: int) -> bool:
    return not values.size or bool(low <= values.min() and values.max() < stop)


def _is_from_catalog(source: BuiltIn, stored: Dataset) -> bool:
    """A slider makes the rows anew, and keeps the settings that count features and classes."""
    try:
        values = catalog.checked(source.name, dict(source.values))
    except DataError:
        return False
    sizes = {
        each.key: each.low for each in catalog.CATALOG[source.name].parameters if each.key == "per_class"
    }
    fresh = catalog.load(source.name, **(values | sizes))
    is_alike = len(fresh.features) == len(stored.features) and len(fresh.classes) == len(stored.classes)
    return is_alike and stored.key == source.name and values == dict(source.values)


def _can_be_shown(text: Text) -> bool:
    try:
        _length(text)
        str(text)
    except (ValueError, KeyError, TypeError):
        return False
    return True


def _length(text: Text) -> int:
    """About how long it will be, without filling it in. A field may only name a value and format a number."""
    lengths = {
        key: _length(each) if isinstance(each, Text) else len(str(each)) for key, each in text.values.items()
    }
    length = 0
    for template in (text.message, text.plural or ""):
        for literal, name, spec, conversion in Formatter().parse(template):
            length += len(literal)
            if name is not None:
                if conversion or not name.isidentifier() or not _FORMAT.fullmatch(spec or ""):
                    raise ValueError(name)
                length += 1 + lengths[name]
                if spec:  # both forms must work: languages differ in which they use
                    format(text.values[name], spec)
    if length > MAX_NOTICE_LENGTH:
        raise ValueError(length)
    return length


def _fields(state: State, source: Dataset) -> Findings:
    d, n_classes = len(source.features), len(source.classes)
    yield "hidden_features", state.hidden_features < frozenset(range(d))
    yield "hidden_classes", state.hidden_classes < frozenset(range(n_classes))
    yield "class_styles", are_sound(state.class_styles, source.classes)
    yield "left_out", state.left_out is None or _are_indices(state.left_out.array)
    yield "new_rows", _are_sound(state.new_rows, d, UNKNOWN, n_classes, with_gaps=True)
    yield "priors", isinstance(state.method.priors, str) or len(state.method.priors) == n_classes
    # A plane or orientation that was made for more features is sound: the default takes its place.
    yield "plane", min(state.plane.features) >= 0 and _are_axes(state.plane.axes)
    yield "plane", _is_to_scale(state, source)
    yield "orientation", _are_axes(state.orientation, most=3)
    yield "pinned_feature", 0 <= (state.pinned_feature or 0) < MAX_FEATURES
    yield "paint_class", 0 <= state.paint_class < n_classes - len(state.hidden_classes)
    yield "lesson", state.lesson is None or min(state.lesson.step, state.lesson.played) >= 0
    if state.selection is not None:
        rows = state.selection.array
        fitted = len(dataset_of(state, source).rows)
        yield "selection", _are_indices(rows)
        yield "selection", _within(rows, 0, fitted) and np.all(rows[1:] > rows[:-1])


def _are_indices(values: NDArray[Any]) -> bool:
    return values.ndim == 1 and values.dtype.kind == "i"


def _is_to_scale(state: State, source: Dataset) -> bool:
    """A plane that was turned by hand is drawn as it is, in units of about one standard deviation."""
    axes, used = state.plane.axes, sorted(set(range(len(source.features))) - state.hidden_features)
    if axes is None or len(axes.array) != len(used) or not len(source.X):
        return True
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(np.all(np.ptp(source.X, axis=0)[used] @ abs(axes.array) < MAX_COORDINATE))


def _are_axes(axes: Frozen | None, most: int = 2) -> bool:
    if axes is None:
        return True
    return (
        axes.array.dtype == np.float64
        and axes.array.shape[1:] in ((2,), (most,))
        and bool(np.all(abs(axes.array) < _SQUARABLE))
    )
