"""The choices that define a fit."""

import math
from dataclasses import dataclass
from typing import Literal

from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

Priors = Literal["proportional", "equal"] | tuple[float, ...]


@dataclass(frozen=True)
class Regularization:
    mode: Literal["auto", "none", "shrinkage", "ridge"] = "auto"
    amount: float = 0.0

    @staticmethod
    def parse(text: str) -> "Regularization":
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
class Method:
    standardize: bool = False
    regularization: Regularization = Regularization()
    pca_components: int | None = None  # LDA sees only this many principal components
    priors: Priors = "proportional"  # or a weight for each class
    classifier: Literal["lda", "qda"] = "lda"
