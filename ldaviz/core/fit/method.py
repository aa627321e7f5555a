"""The settings of a fit."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ldaviz.core.support.declaration import declared, setting, values_of
from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

Priors = Literal["proportional", "equal"] | tuple[float, ...]
Transform = Literal["none", "log", "size", "squares"]


@dataclass(frozen=True)
class Regularization:
    """What is added to the within-class scatter to make it invertible."""

    mode: Literal["auto", "none", "shrinkage", "ridge"] = "auto"
    amount: float = 0.0

    @staticmethod
    def parse(text: object) -> "Regularization":
        """Read `auto`, `none`, `shrinkage:G` or `ridge:A`."""
        mode, colon, rest = str(text).partition(":")
        try:
            amount = float(rest)
        except ValueError:
            amount = math.nan
        if mode == "auto" and not colon:
            return Regularization()
        if mode == "none" and not colon:
            return Regularization("none")
        if mode == "shrinkage" and 0 <= amount <= 1:
            return Regularization("shrinkage", amount)
        if mode == "ridge" and 0 <= amount < math.inf:
            return Regularization("ridge", amount)
        raise DataError(
            tr(
                "Regularization must be auto, none, shrinkage:G with G from 0 to 1, or ridge:A with "
                "A at least 0, not “{text}”.",
                text=text,
            )
        )

    def __str__(self) -> str:
        return self.mode if self.mode in ("auto", "none") else f"{self.mode}:{self.amount!r}"


@dataclass(frozen=True)
class Subset:
    """Which of the features a fit uses. Each fold of a validation chooses them anew."""

    rule: Literal["all", "forward", "best"] = "all"
    count: int | None = None  # without one, forward selection stops by itself

    @staticmethod
    def parse(text: object) -> "Subset":
        """Read `all`, `forward`, `forward:K` or `best:K`."""
        if not re.fullmatch(r"all|forward|(forward|best):[1-9][0-9]{0,4}", str(text)):
            raise DataError(
                tr("The subset must be all, forward, forward:K or best:K, not “{text}”.", text=text)
            )
        rule: Any
        rule, _, count = str(text).partition(":")
        return Subset(rule, int(count) if count else None)

    def __str__(self) -> str:
        return f"{self.rule}:{self.count}" if self.count else self.rule


def _weights(value: object) -> tuple[float, ...] | None:
    if isinstance(value, list | tuple) and all(isinstance(w, int | float) and 0 <= w < 1e300 for w in value):
        return tuple(map(float, value))
    return None


@dataclass(frozen=True)
class Method:
    """Every field is a setting, and so a keyword of `analyze`."""

    standardize: bool = setting(
        False,
        mark("Standardize features"),
        mark(
            "Divides each feature by its standard deviation. This turns PCA, and changes no LDA eigenvalue."
        ),
        short_label=mark("Standardize"),
        group="model",
    )
    regularization: Regularization = setting(
        Regularization(),
        mark("Regularization"),
        mark(
            "Steadies LDA when there are few rows for the features. Auto then shrinks by the amount that "
            "does best on held-out rows."
        ),
        parse=Regularization.parse,
        group="model",
    )
    pca_components: int | None = setting(
        None,
        mark("PCA before LDA"),
        mark("LDA sees only the leading principal components, which tames it when rows are few."),
        low=1,
        high=50_000,  # the most features of a table
        control="pca_first",
        group="model",
    )
    priors: Priors = setting(
        "proportional",
        mark("Priors"),
        mark(
            "How likely each class is before its features are seen. Priors move the boundaries, not the axes."
        ),
        options={"proportional": mark("As the class sizes"), "equal": mark("Equal")},
        parse=_weights,  # one for each class
    )
    classifier: Literal["lda", "qda"] = setting(
        "lda",
        mark("Classifier"),
        mark(
            "LDA gives all classes one shape, so its boundaries are straight. QDA gives each class its own."
        ),
        options={"lda": mark("LDA (straight cuts)"), "qda": mark("QDA (curved cuts)")},
    )
    transform: Transform = setting(
        "none",
        mark("Prepare"),
        mark(
            "Logarithms suit amounts that vary by a share. Removing size leaves each row’s shape. Squares "
            "and products let the cuts curve."
        ),
        options={
            "none": mark("As they are"),
            "log": mark("Logarithms"),
            "size": mark("Size removed"),
            "squares": mark("Squares and products"),
        },
    )
    subset: Subset = setting(
        Subset(),
        mark("Features used"),
        mark(
            "Forward selection adds the feature that helps most, until none helps more than chance would. "
            "The best are those with the largest F. Either way, each fold chooses anew."
        ),
        parse=Subset.parse,
    )

    def changed(self) -> dict[str, object]:
        """The settings that are not at their defaults, by key."""
        return {key: value for key, value in values_of(self).items() if value != values_of(Method())[key]}

    def described(self) -> dict[str, tuple[str, str]]:
        """Each setting's label and value in the reader's language, by key."""
        return {
            key: (tr(each.short_label or each.label), _in_words(getattr(self, key), each.options))
            for key, each in declared(Method).items()
        }


def _in_words(value: object, options: Mapping[str, str]) -> str:
    if isinstance(value, bool | None):
        return tr("Yes") if value else tr("No")
    if isinstance(value, tuple):
        return tr("Set for each class")
    return tr(options[value]) if isinstance(value, str) and value in options else str(value)
