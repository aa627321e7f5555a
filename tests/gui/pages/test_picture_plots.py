"""Rows drawn as the pictures they are."""

from itertools import combinations

import numpy as np
import pytest

from ldaviz import lessons
from ldaviz.model.changes.settings import with_settings


def slide(app, name, step, **settings):
    window = app(name, size=(1024, 768))
    window.session.load(with_settings(lessons.open_lesson(name, step), settings))
    window.window.show_slides(True)
    window.wait()
    return window


def test_each_picture_is_tied_to_its_own_point_and_covers_none(app):
    window = slide(app, "pixels", 2)
    plot, snapshot = window["picture_cloud"], window.snapshot
    pictures, pixels = plot.pictures(), plot.scale.pixels(snapshot.projection.points)
    assert sorted(snapshot.dataset.y[row] for row, _, _ in pictures) == [0, 0, 1, 1, 2, 2]
    for row, point, square in pictures:
        assert point.toTuple() == pytest.approx(
            pixels[:, snapshot.projection.order.place_of(np.array([row]))[0]]
        )
        assert not any(square.contains(x, y) for x, y in pixels.T)
    assert not any(a.intersects(b) for (*_, a), (*_, b) in combinations(pictures, 2))


@pytest.mark.parametrize("shuffled", [0, 1])
def test_a_row_of_samples_holds_one_label_and_so_mixed_shapes_once_shuffled(app, shuffled):
    rows = slide(app, "small-samples", 8, flip=0, shuffled=shuffled)["pictures"].tiles
    assert [len({tile.values.tobytes() for tile in row}) > 1 for row in rows] == [bool(shuffled)] * 3


def test_a_step_chooses_the_rows_of_the_gallery(app):
    rows = slide(app, "pixels", 6)["pictures"].tiles
    assert [[tile.name for tile in row] for row in rows] == [["Zero", "Eight", "Six"], ["PC1", "LD1"]]


@pytest.mark.parametrize(("dataset", "count"), [("digits", 6), ("iris", 0)])
def test_an_own_lesson_can_ask_for_pictures_of_any_data(app, tmp_path, dataset, count):
    path = tmp_path / "mine.toml"
    path.write_text(
        f'title = "Mine"\ndataset = "{dataset}"\n[[step]]\ntitle = "One"\ntext = "Look."\n'
        'plots = ["picture_cloud", "pictures"]\nrows.pictures = ["samples", "first"]\n'
    )
    window = app(path)
    assert not window.window.grab().isNull() and len(window["picture_cloud"].pictures()) == count
