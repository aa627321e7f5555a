"""Stray spellings of a class's name."""

import re
import unicodedata

import numpy as np

from ldaviz.data.dataset import MAX_CLASSES, UNKNOWN
from ldaviz.data.tables.labels import Labels
from ldaviz.text.i18n import later_n
from ldaviz.text.notices import Notice, name_list

_GENOTYPE = re.compile(r"(?:([a-z])[/|]?\1 ?)+")
_JOINT = re.compile(r"(?<=[^\W\d_])[-_ ]+(?=[^\W_])")


def plain_spelling(name: str) -> str:
    return _JOINT.sub(" ", unicodedata.normalize("NFKC", name).casefold().removesuffix("."))


def join_spellings(labels: Labels) -> tuple[Labels, tuple[Notice, ...]]:
    """“Setosa” joins “setosa”, but “Aa” stays apart from “AA”, and “a” from an equally common “A”."""
    if labels.values.dtype != object or len(labels.values) > 10 * MAX_CLASSES:
        return labels, ()
    names = labels.names
    groups: dict[str, list[int]] = {}
    for code, name in enumerate(names):
        groups.setdefault(plain_spelling(name), []).append(code)
    if len(groups) == len(names):
        return labels, ()
    counts = labels.counts
    joined = {}
    for key, codes in groups.items():
        main, *others = sorted(codes, key=lambda code: (-counts[code], names[code]))
        is_word = (len(key) > 2 or key == "no") and len(groups) > 1
        for code in others:
            usual_cases = all(_has_usual_case(names[c]) for c in (main, code))
            if not _GENOTYPE.fullmatch(key) and (
                5 * counts[code] <= counts[main] or (is_word and usual_cases)
            ):
                joined[code] = main
    if not joined:
        return labels, ()
    renumbered = np.append(np.arange(len(names)), UNKNOWN)
    renumbered[list(joined)] = list(joined.values())
    text = later_n(
        "The spelling {strays} is read as {names}.",
        "The spellings {strays} are read as {names}.",
        len(joined),
        strays=name_list([names[code] for code in joined]),
        names=name_list(list(dict.fromkeys(names[code] for code in joined.values()))),
    )
    return Labels(renumbered[labels.codes], labels.values), (Notice("label-spelling", text),)


def _has_usual_case(name: str) -> bool:
    return name in (name.lower(), name.upper(), name.title(), name.capitalize())
