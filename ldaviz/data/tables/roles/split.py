"""The column that marks rows as training or test rows."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from ldaviz.core.support.arrays import Mask
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables.labels import Labels
from ldaviz.data.tables.parse.table import Table
from ldaviz.data.tables.roles.profile import profiles_of
from ldaviz.text.i18n import later_n, tr
from ldaviz.text.notices import DataError, Notice

_TRAINING = r"train(?:ing)?|calibration|discovery|derivation|development|learn(?:ing)?|训练集?"
_TEST = r"test(?:ing)?|val(?:id|idation)?|dev|hold[-_ ]?out|prediction|replication|external|测试集?|验证集?"
_YES, _NO = {"1", "true", "t", "yes", "y"}, {"0", "false", "f", "no", "n"}


def find_split(table: Table, columns: Iterable[int]) -> int | None:
    """The first column of words such as train and test, or of yes and no under a name such as is_train."""
    profiles = profiles_of(table)
    for j in columns:
        if not 2 <= profiles[j].distinct <= 6:
            continue
        name = table.columns[j]
        if j in table.grid.words and _by_words(table.grid.labels(j)) is not None:
            return j
        if _is_flag(name, _TRAINING) or _is_flag(name, r"test(?:ing)?|validation|hold[-_ ]?out"):
            if _by_flag(name, table.grid.labels(j)) is not None:
                return j
        elif re.fullmatch(r"(?i)train(ing)?|hold[-_ ]?out|validation", name):  # a train may be a vehicle
            test = _by_flag(name, table.grid.labels(j))
            if test is not None and test.mean() < 0.5:
                return j
    return None


def held_out_rows(table: Table, j: int) -> Mask:
    """Which rows this column holds out. Of two values that say nothing, the rarer marks them."""
    name, values = table.columns[j], table.grid.labels(j)
    for marked in (_by_words(values), _by_flag(name, values)):
        if marked is not None:
            return marked
    counts = values.counts
    if len(counts) != 2 or counts[0] == counts[1]:
        message = tr(
            "“{name}” does not tell training rows from test rows. Write train or test in each row.", name=name
        )
        raise DataError(message)
    return np.asarray(values.codes == counts.argmin())


def split_notices(dataset: Dataset, name: str | None) -> Iterator[Notice]:
    if name is not None and dataset.test:
        text = later_n(
            "“{name}” sets {n:,} row aside as the test set.",
            "“{name}” sets {n:,} rows aside as the test set.",
            len(dataset.test),
            name=name,
        )
        yield Notice("column-split", text)


def _is_flag(name: str, words: str) -> bool:
    """is_train, inTraining, test set, train flag."""
    return bool(
        re.fullmatch(rf"(?i)(is|in)[\W_]?({words})([\W_]?set)?|({words})[\W_]?(set|flag|split)", name)
    )


def _matching(values: Labels, words: str) -> list[int]:
    return [c for c, name in enumerate(values.names) if re.fullmatch(rf"(?i)(?:{words})(?:[\W_]?set)?", name)]


def _by_words(values: Labels) -> Mask | None:
    training, test = _matching(values, _TRAINING), _matching(values, _TEST)
    is_split = training and test and len(training) + len(test) == len(values.values)
    return np.isin(values.codes, test) if is_split else None


def _by_flag(name: str, values: Labels) -> Mask | None:
    answers = [answer.casefold() for answer in values.names]
    if not (_YES | _NO).issuperset(answers) or _YES.isdisjoint(answers) or _NO.isdisjoint(answers):
        return None
    says_training, says_test = (bool(re.search(f"(?i){words}", name)) for words in (_TRAINING, _TEST))
    if says_training == says_test:
        return None
    marks = _YES if says_test else _NO
    return np.isin(values.codes, [c for c, answer in enumerate(answers) if answer in marks])
