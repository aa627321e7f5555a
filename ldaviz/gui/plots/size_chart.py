"""J and test accuracy against the number of training rows."""

import numpy as np

from ldaviz.gui.plots.canvas.chart import Chart, Curves, Series
from ldaviz.gui.runtime.context import ViewContext
from ldaviz.gui.runtime.view import PENDING
from ldaviz.model.changes import edits
from ldaviz.model.derive.snapshot import Snapshot
from ldaviz.model.state import BuiltIn
from ldaviz.model.training_size import DRAWS, SIZES, SizeCurve, size_curves
from ldaviz.text.i18n import tr

TICKS = (2, 3, 6, 9, 15, 40, 80)


class SizeChart(Chart):
    def __init__(self, context: ViewContext, of_j: bool = False) -> None:
        if of_j:
            tip = tr("J along LD1: the median of {count} samples. Click a size to use it.", count=DRAWS)
        else:
            tip = tr("The mean of {count} samples. Click a size to use it.", count=DRAWS)
        super().__init__(context, "j_by_size" if of_j else "accuracy_by_size", tip, self._use)
        self._of_j = of_j

    def _use(self, size: float) -> None:
        self.session.change(edits.with_values(self.session.state, {"per_class": size}))

    def curves(self, snapshot: Snapshot) -> Curves | str:
        state, colors = snapshot.state, self.theme.colors
        if not isinstance(state.source, BuiltIn) or not snapshot.source.test:
            return tr("This chart needs generated data with a test set, such as the glyphs.")
        plain, own = size_curves(state)
        if not self.ready(plain, SizeCurve.j_and_accuracy):
            return PENDING
        which = 0 if self._of_j else 1
        series = [Series(tr("No remedy"), plain.j_and_accuracy[which], colors.ink)]
        if own is not plain:
            ready = self.ready(own, SizeCurve.j_and_accuracy)
            values = own.j_and_accuracy[which] if ready else np.full(len(SIZES), np.nan)
            series.append(Series(tr("With the remedy"), values, colors.lda))
        size = dict(state.source.values)["per_class"]
        return Curves(
            np.array(SIZES, float),
            series,
            tr("Training rows per class (typical of {count} samples)", count=DRAWS),
            np.log,
            TICKS,
            current=size if size <= SIZES[-1] and "line" not in self.left_out else None,
            logarithmic=self._of_j,
            # Sw is made of n − C independent offsets, and needs one for each feature.
            zone=(
                1 + len(snapshot.dataset.features) / len(snapshot.dataset.classes),
                tr("Sw has no inverse"),
            ),
        )
