import numpy as np
import pytest

from ldaviz.model.changes import drawing, edits
from ldaviz.model.derive.snapshot import derive


def test_an_edit_leaves_the_source_alone():
    snapshot = derive(edits.start("bands"))
    before = snapshot.dataset.X.copy()
    edited = derive(drawing.moved(snapshot, np.array([3]), np.array([1.0, 2.0])))
    assert edited.state.is_drawing and np.array_equal(snapshot.dataset.X, before)
    assert (edited.dataset.X - before).sum(axis=0) == pytest.approx([1, 2])


@pytest.mark.parametrize("fields", [{}, {"standardize": True}, {"whiten": 0.7}])
def test_positions_convert_to_file_units(fields):
    snapshot = derive(edits.start("bands").updated(**fields))
    assert drawing.to_file_units(snapshot, snapshot.projection.points.T) == pytest.approx(
        snapshot.dataset.X, abs=1e-5
    )


def test_reshaping_turns_and_stretches_one_class_about_its_mean():
    snapshot = derive(edits.start("bands"))
    mean, (short, long) = snapshot.projection.means[0], snapshot.projection.ellipses[0].T
    projection = derive(drawing.reshaped(snapshot, 0, mean + long, mean + np.array([0, 3.0]))).projection
    assert projection.means == pytest.approx(snapshot.projection.means)
    assert np.abs(projection.ellipses[0]) == pytest.approx(np.diag([np.linalg.norm(short), 3]), abs=1e-4)
    assert projection.ellipses[1] == pytest.approx(snapshot.projection.ellipses[1], abs=1e-5)


def test_a_canvas_gains_lda_with_its_second_class_and_loses_it_again():
    snapshot, random = derive(drawing.empty_canvas()), np.random.default_rng(0)
    snapshot = derive(drawing.painted(snapshot, 0, random.normal(0, 1, (9, 2))))
    assert snapshot.analysis.lda is None and snapshot.projection.pca_arrow is not None
    snapshot = derive(
        drawing.painted(derive(drawing.with_new_class(snapshot)), 2, random.normal(4, 1, (9, 2)))
    )
    assert snapshot.analysis.classes == {"Class A": 9, "Class B": 0, "Class C": 9}
    assert snapshot.direction.criterion.j > 1
    snapshot = derive(drawing.erased(snapshot, np.arange(9)))
    assert snapshot.analysis.lda is None and snapshot.dataset.rows.numbers.tolist() == list(range(10, 19))
