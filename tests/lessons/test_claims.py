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
from ldaviz.model.derive.snapshot import derive
from tests.lessons.scene import Scene, lesson, right_choice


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
