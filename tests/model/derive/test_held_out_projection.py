import numpy as np
import pytest

import ldaviz
from ldaviz.model.changes.edits import start
from ldaviz.model.derive.snapshot import derive


def own_table(n, d, classes, shift=0.0):
    y = np.arange(n) % classes
    X = np.random.default_rng(0).standard_normal((n, d))
    X[:, 0] += shift * y
    return ldaviz.analyze(X, y).dataset


@pytest.mark.parametrize(("d", "classes"), [(2, 2), (2, 3), (5, 2), (5, 3)])
def test_an_own_table_opens_on_ld1_as_fitted(d, classes):
    snapshot = derive(start(own_table(120, d, classes, shift=2)))
    assert (
        snapshot.direction.degrees_from_best == pytest.approx(0, abs=1e-4) and not snapshot.plain.is_held_out
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_wide_noise_is_drawn_and_measured_held_out(classes):
    state = start(own_table(42, 300, classes))
    shown = derive(state)
    along, y = shown.projection.points[0].astype(float), shown.projection.order.labels
    within = sum(np.var(along[y == c]) * np.sum(y == c) for c in range(classes))
    j = shown.direction.criterion.j
    assert shown.plain.is_held_out and j == pytest.approx(np.var(along) * 42 / within - 1, rel=1e-3)
    assert j < 0.3 and shown.plain.lda_j == pytest.approx(j, rel=1e-3)
    assert derive(state.updated(whiten=1.0), shown).direction.criterion.j == pytest.approx(j, rel=1e-3)
    assert derive(state.updated(fitted=True), shown).direction.criterion.j > 3


def test_built_in_data_keep_their_flattering_picture():
    assert not derive(start("glyphs", {"per_class": 9})).plain.is_held_out
