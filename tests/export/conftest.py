from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from ldaviz.core.fit.method import Method, Regularization
from ldaviz.data.dataset import UNKNOWN, Dataset, Rows
from ldaviz.model.class_styles import ClassStyle
from ldaviz.model.derive.snapshot import source_of
from ldaviz.model.state import BuiltIn, Frozen, LessonPlace, Plane, State
from ldaviz.text.i18n import later, later_n
from ldaviz.text.notices import Notice


def _contents(value):
    if isinstance(value, State) and isinstance(value.source, BuiltIn):
        value = replace(value, source=replace(value.source, stored=source_of(value)))
    if isinstance(value, Frozen):
        value = value.array
    if isinstance(value, np.ndarray):
        return value.shape, [each if each == each else "gap" for each in value.ravel().tolist()]
    if is_dataclass(value):
        return {
            each.name: _contents(getattr(value, each.name)) for each in fields(value) if each.name != "origin"
        }
    return tuple(map(_contents, value)) if isinstance(value, tuple) else value


@pytest.fixture(scope="session")
def contents():
    """Turns a State into plain values, since `==` compares data sets by identity and skips some fields."""
    return _contents


@pytest.fixture(scope="session")
def full_state():
    """No field of this State or of its Dataset has its default, but for `origin`."""
    rng = np.random.default_rng(0)

    def rows(y, first):
        y = np.array(y)
        numbers = first + np.arange(len(y))
        ids = np.array([f"样本 {number}" for number in numbers], object)
        return Rows(rng.normal(size=(len(y), 4)) + y[:, None], y, numbers, ids, numbers // 2)

    text = later_n(
        "{n:,} row: {names}", "{n:,} rows: {names}", 1200, names=later("{a} {b:.1f}", a="{x}", b=0.25)
    )
    dataset = Dataset(
        "<b>花</b>",
        rows([0, 1, 2] * 6, 3),
        ("a", "=b", "长度", "<i>d</i>"),
        ("=1+1", "山鸢尾", 'a "b", <c>'),
        label="种类",
        unknown=rows([UNKNOWN] * 2, 1),
        test=rows([0, 1, 2], 1),
        left_out=rows([1], 40),
        notices=(Notice("rows-summary", text),),
        key="drawing",
        credit="CC0",
        image_shape=(2, 2),
        same_units=True,
        group="受试者",
        label_candidates=("种类", "a"),
        categories={"": ("a", "b")},
        class_values=np.array([10, 20, 30]),
        incomplete=Rows(
            np.array([[1, np.nan, 3, 4]]), np.array([1]), np.array([30]), np.array(["z"], object)
        ),
    )
    return State(
        dataset,
        hidden_features=frozenset({1}),
        hidden_classes=frozenset({2}),
        class_styles=(ClassStyle(1, "<新>", "#123456"), ClassStyle(0)),
        left_out=Frozen([99]),
        new_rows=rows([UNKNOWN, 1], 1),
        method=Method(True, Regularization("shrinkage", 0.1 + 0.2), 2, (0.2, 0.3, 0.5), "qda"),
        plane=Plane("free", (2, 0), Frozen(rng.normal(size=(3, 2)))),
        angle=-12.345678901234567,
        whiten=0.25,
        collapse=0.5,
        orientation=Frozen(rng.normal(size=(3, 2))),
        page="trust",
        shadows=False,
        ellipses=False,
        regions=True,
        feature_arrows=True,
        pinned_feature=2,
        held_out=True,
        mistakes=True,
        answer="revealed",
        selection=Frozen([0, 5, 11]),
        tool="select",
        paint_class=1,
        lesson=LessonPlace("mine", 2, "# 课\n"),
    )
