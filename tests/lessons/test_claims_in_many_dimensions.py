"""What the lessons on many dimensions and on LDA's limits say, checked on their scenes."""

import numpy as np
from pytest import approx

from ldaviz import lessons
from ldaviz.model.training_size import SIZES, size_curves
from tests.lessons.scene import Scene, right_choice


def test_how_many():
    name = "how-many"
    split = Scene(name, 1)
    along = split.snapshot.dataset.X @ split.snapshot.direction.vector
    assert split.total == approx(((along - along.mean()) ** 2).sum())
    assert [Scene(name, 2, **more).discriminants for more in ({}, {"features": 30}, {"classes": 4})] == [
        2,
        2,
        3,
    ]
    rising = [Scene(name, 3, off_line=amount).lambda2 for amount in (0.2, 0.6, 1)]
    assert Scene(name, 3).lambda2 == 0 < rising[0] < rising[1] < rising[2] == approx(Scene(name, 4).lambda2)
    oblique, white = Scene(name, 5), Scene(name, 5, whiten=1)
    assert oblique.j == approx(oblique.lambda2)
    assert oblique.angle_to_best == approx(oblique.ld1_to_ld2) and oblique.ld1_to_ld2 < 70
    assert white.snapshot.direction.unit @ white.snapshot.projection.lda_arrow.vector == approx(0, abs=1e-9)
    assert Scene(name, 6).trace_ratio_best > 1.1 * Scene(name, 6).trace_ratio_ld
    assert Scene(name, 8).analysis.lda.rank == 3 and right_choice(name) == "Three"


def test_pixels():
    name = "pixels"
    clean = Scene(name, 2)
    assert (clean.rows, clean.features) == (120, 25) and clean.pc3_share < 0.05 < 0.25 < clean.pc2_share
    shapes = np.linalg.svd(clean.analysis.stats.offsets)[2][:2]
    in_the_shapes = np.linalg.norm(clean.analysis.pca.leading(3) @ shapes.T, axis=1)
    assert in_the_shapes[:2].min() > 0.99 and in_the_shapes[2] < 0.1
    assert Scene(name, 3).two_pcs_share == approx(0.58, abs=0.01) and Scene(name, 3).neighbors_two_pcs == 1
    noisy = Scene(name, 4)
    assert noisy.two_pcs_share < 0.35 and noisy.neighbors_two_pcs > noisy.neighbors_all
    alike = Scene(name, 5)
    assert alike.two_pcs_share < clean.two_pcs_share and alike.j_ld1 > 1.5 * alike.j_pc1
    assert Scene(name, 7).two_pcs_share > 0.95 and Scene(name, 7, flip=0).two_pcs_share == approx(1)
    assert right_choice(name) == "The random flips"


def test_small_samples():
    name, peak = "small-samples", SIZES.index(9)
    many, few = Scene(name, 1), Scene(name, 3)
    assert few.j_ld1 > 10 * many.j_ld1 and few.training_accuracy == 1
    assert few.test_accuracy < 0.8 < 0.95 < many.test_accuracy
    assert Scene(name, 4).freedom == few.features - 1
    plain, own = size_curves(lessons.open_lesson(name, 4))
    j, accuracy = plain.j_and_accuracy
    assert own is plain and j.argmax() == peak
    assert accuracy[peak] < min(accuracy[peak - 1], accuracy[peak + 1])
    for step in (5, 6):
        assert Scene(name, step).test_accuracy > 0.95
        assert size_curves(lessons.open_lesson(name, step))[1].j_and_accuracy[1][peak] > accuracy[peak] + 0.2
    assert Scene(name, 8).j_ld1 < 7 and Scene(name, 8).test_accuracy < 0.8
    assert right_choice(name) == "It collapses"


def test_when_lda_fails():
    name = "when-lda-fails"
    assert Scene(name, 1).lambda1 == 0 and Scene(name, 1).snapshot.projection.lda_arrow is None
    assert Scene(name, 2).qda_accuracy > 0.85 and Scene(name, 2).guessing == 0.5
    assert 0.7 < Scene(name, 3).lda_accuracy < Scene(name, 3).qda_accuracy - 0.1
    assert Scene(name, 5).lda_accuracy > Scene(name, 5).qda_accuracy + 0.1 and right_choice(name) == "LDA"
