import numpy as np
import pytest

from ldaviz import DataError
from ldaviz.model.changes import edits
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.snapshot import derive


def shown(name, **settings):
    return derive(with_settings(edits.start(name), settings))


def in_row_order(projection, points):
    return points[:, projection.order.place_of(np.arange(points.shape[1]))].T


def test_any_two_discriminants_show_their_scores_fitted_and_held_out():
    snapshot = shown("blobs", classes=5, x_axis="LD3", y_axis="ld1")
    plain, analysis = snapshot.plain, snapshot.analysis
    assert plain.axes.titles == ("LD3", "LD1")
    scores = analysis.transform(snapshot.dataset.X)
    assert in_row_order(plain, plain.points) == pytest.approx(scores[:, [2, 0]], abs=1e-4)
    held_out = analysis.held_out_scores[:, [2, 0]]
    assert in_row_order(plain, plain.held_out_points) == pytest.approx(held_out, abs=1e-4)


def test_only_the_discriminant_of_a_mixed_pair_moves_when_a_row_is_held_out():
    plain = shown("iris", x_axis="PC2", y_axis="LD1").plain
    moves = np.abs(plain.held_out_points - plain.points).max(axis=1)
    assert moves[0] < 1e-5 < moves[1]


@pytest.mark.parametrize(
    ("x", "names"), [("PC3", ("PC3", "PC1")), ("LD2", ("LD2", "LD1")), ("F1", ("F1", "F2"))]
)
def test_an_axis_that_is_not_named_is_the_first_free_one_of_the_family(x, names):
    assert shown("iris", x_axis=x).plain.axes.names == names


def test_an_axis_that_the_data_lack_is_refused():
    with pytest.raises(DataError, match=r"no axis LD3\. Choose from: LD1–LD2, PC1–PC4, F1–F4"):
        shown("iris", x_axis="LD3")
    with pytest.raises(DataError, match="PC1 can only be one"):
        shown("iris", x_axis="PC1", y_axis="PC1")


def test_a_lesson_turns_to_the_right_whatever_the_angle_before():
    assert shown("two-clusters", turn_to="centers").state.angle == pytest.approx(-37)
