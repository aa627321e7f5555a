"""What each lesson says, checked on the scene that its step sets."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from ldaviz import lessons
from ldaviz.lessons.lesson import fields
from ldaviz.lessons.live_values import VALUES, shown
from ldaviz.model.changes import drawing, edits
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.training_size import SIZES, size_curves


class Scene:
    """A step, with each live value as an attribute."""

    def __init__(self, name, step, **settings):
        self.snapshot = derive(with_settings(lessons.open_lesson(name, step), settings))
        self.analysis = self.snapshot.analysis

    def __getattr__(self, name):
        return VALUES[name].read(self.snapshot)


def lesson(name):
    return lessons.lesson_at(lessons.open_lesson(name).lesson)


def right_choice(name):
    last = lesson(name).steps[-1]
    return last.choices[last.correct].versions["en"]


@pytest.mark.parametrize("name", lessons.names())
def test_both_languages_are_there_and_quote_the_same_values(name):
    steps = lesson(name).steps
    texts = [lesson(name).title, *(words for s in steps for words in (s.title, s.text, *s.choices))]
    for words in texts + [step.task for step in steps[:-2]]:
        english, chinese = words.versions["en"], words.versions["zh"]
        assert sorted(fields(english)) == sorted(fields(chinese))
        assert re.search("[一-鿿]", chinese) or chinese in ("LDA", "QDA")


@pytest.mark.parametrize("name", lessons.names())
def test_a_lesson_ends_with_a_question_and_writes_out_no_result(name):
    *_, question, answer = steps = lesson(name).steps
    assert question.asks and answer.correct is not None
    for step in steps:
        for text in step.text.versions.values():
            assert not re.search(r"\d\.\d|\d ?[%°]", text)


def test_best_angle():
    name = "best-angle"
    assert Scene(name, 1).j < 0.1
    assert shown("j_ld1", Scene(name, 2).snapshot) == "?"
    found = Scene(name, 3)
    assert (found.j_ld1, found.angle_to_best) == approx((120, 33))
    assert found.j == approx(found.between / found.within)
    assert found.analysis.criterion(-2 * found.snapshot.direction.vector).j == approx(found.j)
    centers, best = Scene(name, 4), Scene(name, 4, turn_to="lda")
    assert (centers.j, centers.j_centers, centers.j_two_class) == approx((37, 37, 74))
    assert centers.centers_to_best == approx(10)
    assert best.between < centers.between and best.within < centers.within / 3
    assert Scene(name, 5).centers_to_best == approx(0, abs=1e-6)
    assert [Scene(name, 5, whiten=t).j for t in (0, 0.5, 1)] == approx([120] * 3)
    cut = Scene(name, 6)
    assert 0.95 < cut.accuracy < 1 and len(cut.snapshot.direction.cuts[0]) == 1
    assert right_choice(name) == "Round classes"
    assert Scene(name, 8).centers_to_best < 0.05
    assert [Scene(name, 7, sep=8).centers_to_best, Scene(name, 7, per_class=5000).centers_to_best] == approx(
        [10, 10]
    )


def test_pca_vs_lda():
    name = "pca-vs-lda"
    first = Scene(name, 1)
    assert first.j == approx(first.j_pc1) == approx(0.00044, abs=1e-5) and first.pc1_share > 0.88
    assert Scene(name, 2, sep=3).within == approx(Scene(name, 2).within)
    assert (Scene(name, 3).ld1_to_pc1, Scene(name, 3).j) == approx((89.549, 5.5160), abs=1e-3)
    plain, wide = Scene(name, 4), Scene(name, 4, sx=6)
    assert (plain.neighbors_all, plain.neighbors_pc1, plain.neighbors_ld1) == approx(
        (0.83, 1 / 3, 0.8567), abs=1e-4
    )
    assert wide.neighbors_all < plain.neighbors_all and wide.neighbors_ld1 == plain.neighbors_ld1
    assert (Scene(name, 5).ld1_to_pc1, Scene(name, 5).j_ld1) == approx((2.27, plain.j_ld1), abs=5e-3)
    assert (Scene(name, 6).j_ld1, Scene(name, 6).neighbors_ld1) == approx((0.8828, 0.57), abs=1e-4)
    assert Scene(name, 7).lambda1 == approx(5.5159, abs=1e-4)
    heavy = Scene(name, 7, regularization="ridge:56.5")
    assert heavy.lambda1 == approx(heavy.j_ld1 / 2, rel=0.01)
    data = plain.snapshot.dataset
    labels = np.random.default_rng(0).permutation(data.y)
    shuffled = derive(edits.start(replace(data, rows=replace(data.rows, y=labels)))).analysis
    assert shuffled.pca.directions[0] == approx(plain.pc1)
    assert abs(shuffled.lda.directions[0] @ plain.ld1) < 0.9999
    assert right_choice(name) == "Only LDA’s"


def test_five_steps():
    name = "five-steps"
    assert (Scene(name, 1).best_feature, Scene(name, 1).worst_feature) == ("petal length", "sepal width")
    assert Scene(name, 2).analysis.stats.means[0] == approx([5.006, 3.418, 1.464, 0.244])
    assert (Scene(name, 3).between, Scene(name, 3).within) == approx((63.2121, 38.9562), abs=1e-4)
    assert Scene(name, 3, angle=90).within == approx(17.035)
    solved = Scene(name, 4)
    assert (solved.j, solved.lambda1, solved.lambda2) == approx((32.2719577997, 32.2719577997, 0.27756686384))
    assert np.abs(solved.ld1) == approx([0.2049, 0.3871, 0.5465, 0.7138], abs=1e-4)
    assert (Scene(name, 5).j, Scene(name, 5).ld1_share) == approx((solved.lambda2, 0.9915), abs=1e-4)
    assert Scene(name, 6).neighbors == Scene(name, 6).neighbors_ld1 > 0.95
    assert 10 < Scene(name, 7).j_pc1 < solved.lambda1
    before, after = Scene(name, 8), Scene(name, 9)
    assert after.lambda1 == approx(before.lambda1) and after.pc1_share < before.pc1_share - 0.15
    assert right_choice(name) == "It stays the same"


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


def test_units():
    name = "units"
    even, raw, freed = (Scene(name, step) for step in (1, 2, 3))
    assert even.pc1_top_weight < 0.1 and even.neighbors_two_pcs == 1
    assert raw.pc1_top_feature == "ink" and min(raw.pc1_share, raw.pc1_top_weight) > 0.999
    assert raw.neighbors_two_pcs < 0.8
    assert freed.pc1_share < 0.35 and freed.pc1_top_weight < 0.1 and freed.neighbors_two_pcs == 1
    assert (Scene(name, 4).lambda1, Scene(name, 4).test_accuracy) == approx(
        (freed.lambda1, freed.test_accuracy)
    )
    assert Scene(name, 6, flip=0).analysis.stats.means[:, :25].sum(axis=1) == approx([9, 9, 16])
    plus, cross, frame = Scene(name, 6).analysis.stats.means[:, 25]
    assert frame - max(plus, cross) > 5 * abs(plus - cross) and right_choice(name) == "It picks out one shape"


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


@pytest.mark.parametrize(
    "state",
    [
        drawing.empty_canvas(),
        edits.start("crossed"),
        edits.start("glyphs", {"flip": 0, "per_class": 2}),
        edits.with_hidden_features(edits.start("iris"), frozenset({0, 1, 2})),
        edits.with_hidden_classes(edits.start("iris"), frozenset({0, 1})),
    ],
    ids=["no rows", "equal means", "no scatter", "one feature", "one class"],
)
def test_every_value_can_be_shown_whatever_the_user_does_to_the_scene(state):
    snapshot = derive(state)
    for name in (*VALUES, "sx"):
        assert not re.search(r"^$|nan|None", shown(name, snapshot))
