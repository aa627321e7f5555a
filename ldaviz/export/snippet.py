"""A few lines of Python that repeat the window's analysis through the API."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables import Reading, Role, assign_roles, open_table
from ldaviz.data.tables.options import NONE
from ldaviz.data.tables.roles.missing_codes import without_codes
from ldaviz.export.workspace import load
from ldaviz.model.derive.snapshot import dataset_of, method_of, source_of
from ldaviz.model.state import BuiltIn, State
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

MOST_INLINE_CELLS = 5000
LINE_WIDTH = 100
MOST_NAMES = 8  # in a comment

_RESULTS = """\
print(result.lda.eigenvalues, result.lda.explained_ratio)
print(result.pca.eigenvalues, result.pca.explained_ratio)
print(result.cross_validation.accuracy)
"""


def as_python(state: State, source: Dataset, workspace: Path | None = None) -> str:
    """`workspace` is the document's file, if it has one. A file is used only if it still holds the data."""
    if state.shuffled:
        note = tr("The labels are shuffled in the window. This code uses the real ones.")
        return f"# {note}\n" + as_python(replace(state, shuffled=0.0), source, workspace)
    # The catalog and a table have their own names and order of the classes, and a workspace has the user's.
    in_use = dataset_of(plain := replace(state, class_styles=()), source)
    if loading := _built_in(plain, source) or _table(source, in_use):
        state = plain
    else:
        loading = _workspace(workspace, in_use := dataset_of(state, source))
    if loading and in_use.left_out:
        loading.append(f"data = data.without_rows({_wrapped(in_use.left_out.numbers.tolist())})")
    arguments = [
        *(["data"] if loading else _inline_arguments(in_use)),
        *_method(state, in_use, is_inline=not loading),
    ]
    lines = [*(loading or _inline(in_use)), _call("result = ldaviz.analyze", arguments)]
    return "\n".join(["import ldaviz", "", *lines, _RESULTS])


def _call(start: str, arguments: Sequence[str]) -> str:
    line = f"{start}({', '.join(arguments)})"
    return (
        line if len(line) <= LINE_WIDTH else "".join([start, "(\n", *(f"    {a},\n" for a in arguments), ")"])
    )


def _load(name: str, options: dict[str, object]) -> str:
    given = (f"{key}={value!r}" for key, value in options.items() if value is not None)
    return _call("data = ldaviz.load", [repr(name), *given])


def _without(dataset: Dataset, features: Collection[int], classes: Collection[int]) -> Iterator[str]:
    """By position, since built-in names follow the language."""
    for key, names, hidden in (
        ("features", dataset.features, features),
        ("classes", dataset.classes, classes),
    ):
        if positions := sorted(map(int, hidden)):
            comment = _listed([names[k] for k in positions])
            yield f"data = data.without({key}={positions})  # {comment}"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:MOST_NAMES])) + (", …" if len(names) > MOST_NAMES else "")


def _have_same_rows(a: Dataset, b: Dataset) -> bool:
    pairs: list[tuple[Any, Any]] = [(a.y, b.y), (a.X, b.X), (a.rows.group_codes, b.rows.group_codes)]
    return a is b or all(np.array_equal(*pair) for pair in pairs)


def _narrowed(loading: str, loaded: Dataset, in_use: Dataset) -> list[str] | None:
    """The lines that get from `loaded` to the data in use, if any can."""
    features, classes = set(in_use.features), set(in_use.classes)
    hidden_features = {j for j, name in enumerate(loaded.features) if name not in features}
    hidden_classes = {c for c, name in enumerate(loaded.classes) if name not in classes}
    narrowed = loaded.without(hidden_features, hidden_classes)
    if in_use.left_out:
        narrowed = narrowed.without_rows(in_use.left_out.numbers)
    if narrowed.classes == in_use.classes and _have_same_rows(narrowed, in_use):
        return [loading, *_without(loaded, hidden_features, hidden_classes)]
    return None


def _built_in(state: State, source: Dataset) -> list[str] | None:
    if not isinstance(state.source, BuiltIn):
        return None
    name, values = state.source.name, dict(state.source.values)
    if state.source.stored and not _have_same_rows(source, catalog.load(name, **values)):
        return None
    defaults = catalog.checked(name, {})
    loading = _load(name, {key: value for key, value in values.items() if value != defaults[key]})
    return [loading, *_without(source, state.hidden_features, state.hidden_classes)]


def _table(source: Dataset, in_use: Dataset) -> list[str] | None:
    reading = source.origin
    if not isinstance(reading, Reading) or reading.table.path is None:
        return None
    table, wanted = reading.table, reading.having(Role.FEATURE)
    choices = replace(reading.choices, label=source.label, features=None, drop=(), keep=(), ids=())
    choices = replace(choices, group=source.group or choices.group)
    if assign_roles(table, choices).having(Role.SPLIT) != reading.having(Role.SPLIT):  # it was dropped
        choices = replace(choices, split=NONE)
    guessed = assign_roles(table, choices).having(Role.FEATURE)
    choices = replace(choices, drop=tuple(table.columns[j] for j in sorted(set(guessed).difference(wanted))))
    if assign_roles(table, choices).having(Role.FEATURE) != wanted:
        choices = replace(choices, features=tuple(table.columns[j] for j in wanted), drop=())
    given = {
        key: list(value) if isinstance(value, tuple) else value for key, value in asdict(choices).items()
    }
    options = {key: value for key, value in given.items() if value} | asdict(table.format)
    path = reading.table.path.absolute()
    with suppress(DataError):  # the file is read as the code will read it, since it may have changed
        return _narrowed(_load(str(path), options), open_table(path, table.format, choices), in_use)
    return None


def _workspace(path: Path | None, in_use: Dataset) -> list[str] | None:
    if path is not None:
        with suppress(DataError):  # it may have been moved since
            saved = load(path)
            loaded = dataset_of(saved, source_of(saved))
            return _narrowed(_load(str(path.absolute()), {}), loaded, in_use)
    return None


def _inline(dataset: Dataset) -> list[str]:
    if dataset.X.size > MOST_INLINE_CELLS:
        raise DataError(
            tr("There is too much data to write into the code. Save a workspace first, then copy again.")
        )
    groups = dataset.rows.group_codes
    return [
        f"# {_listed(dataset.features)}",
        f"X = {_wrapped(dataset.X.tolist())}",
        f"classes = {list(dataset.classes)!r}",
        f"y = [classes[c] for c in {_wrapped(dataset.y.tolist())}]",
        *([] if groups is None else [f"groups = {_wrapped(groups.tolist())}"]),
    ]


def _inline_arguments(dataset: Dataset) -> Iterator[str]:
    yield "X, y"
    if dataset.rows.groups is not None:
        yield "groups=groups"
    if dataset.rows and without_codes(dataset.X, range(len(dataset.features)), dataset.features)[1]:
        yield "keep_codes=True"


def _wrapped(numbers: list[object]) -> str:
    """Lines break between the items, or inside a row that is too long for one."""
    text = ", ".join(repr(item).replace(" ", "\0" if len(repr(item)) < 90 else " ") for item in numbers)
    lines = textwrap.wrap(text, LINE_WIDTH - 4, break_on_hyphens=False)
    return "".join(["[\n", *(f"    {line}\n" for line in lines), "]"]).replace("\0", " ")


def _method(state: State, in_use: Dataset, is_inline: bool) -> Iterator[str]:
    for key, value in method_of(state).changed().items():
        if key != "priors" or not isinstance(value, tuple):
            yield f"{key}={value!r}"
        elif is_inline:  # the API knows nothing of a drawing's empty class
            named = {in_use.classes[c]: float(value[c]) for c in np.unique(in_use.y)}
            yield f"priors={named!r}"
        else:
            yield f"priors=dict(zip(data.classes, {list(map(float, value))}))"
