"""While something moves, the plots draw a sample and the panels skip frames. At rest all is exact."""

import pytest
from PySide6.QtCore import QPointF

from ldaviz.gui.plots.canvas.ink import Labels
from ldaviz.model.changes import edits
from ldaviz.model.state import Plane
from ldaviz.text.numbers import number


def pictures(driver, *names):
    return [driver[name].viewport().grab().toImage() for name in names]


@pytest.mark.parametrize(
    ("name", "scene", "change"),
    [
        ("scatter", {"plane": Plane("pca")}, {"whiten": 0.6}),
        ("space", {"plane": Plane("space")}, {"wall_tilt": 30.0}),
    ],
)
def test_a_sample_moves_and_at_rest_the_picture_is_that_of_every_point(app, monkeypatch, name, scene, change):
    driver, seen = app("iris"), {}
    monkeypatch.setattr(Labels, "draw", lambda *_: None)  # they keep clear of the sample, so as not to jump
    for most in (3000, 10**6):
        monkeypatch.setattr("ldaviz.model.derive.point_cloud.MOVING_POINTS", most)
        driver.session.scheduler.postpone_results(60)
        driver.session.load(edits.start("rods", {"per_class": 8000, "seed": 1}).updated(**scene))
        driver.session.set("slide", wall="free", **change)
        moving = pictures(driver, name, "histogram")
        driver.session.end_gesture()
        driver.qtbot.waitUntil(lambda: not driver.session.easing)
        seen[most] = moving, pictures(driver, name, "histogram")
        driver.session.load(edits.start("iris"))
    (sample, after_sample), (whole, after_whole) = seen.values()
    assert sample[0] != whole[0] and sample[1] != whole[1]
    assert after_sample == after_whole


def test_turning_the_direction_leaves_every_point_of_the_cloud_in_place(app, monkeypatch):
    monkeypatch.setattr("ldaviz.model.derive.point_cloud.MOVING_POINTS", 1000)
    driver = app("iris")
    driver.session.load(edits.start("bands", {"per_class": 1000}))
    driver.wait()
    plot = driver["scatter"]
    driver.drag("scatter", plot.handle(), plot.handle() + QPointF(40, 0), release=False)
    assert driver["histogram"].direction.is_sampled and not plot.is_sampled


def test_j_follows_every_frame_and_the_panels_catch_up_with_a_hand_that_holds_still(app, monkeypatch):
    driver = app("bands")
    monkeypatch.setattr("ldaviz.gui.runtime.context.PANEL_SECONDS", 60)  # however slow the machine
    for angle in (10.0, 80.0):
        driver.session.set("turn", angle=angle)
    j = number(driver.snapshot.direction.criterion.j)
    assert driver.text("fisher_j") == f"J = {j}" and driver.text("j_yours") != j
    driver.wait()
    assert driver.session.in_gesture and driver.text("j_yours") == j
