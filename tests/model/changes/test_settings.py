import pytest

from ldaviz import DataError
from ldaviz.model.changes import edits
from ldaviz.model.changes.settings import settings_of, with_settings
from ldaviz.model.state import Plane


def test_text_and_numbers_both_work_and_the_turn_comes_last():
    state = with_settings(
        edits.start("bands"), {"turn_to": "pca", "sx": "0.4", "regions": "on", "whiten": 0.5}
    )
    assert (dict(state.source.values)["sx"], state.regions, state.whiten) == (0.4, True, 0.5)
    assert state.angle == pytest.approx(90, abs=5)


def test_features_count_from_one():
    assert with_settings(edits.start("iris"), {"x_feature": 3, "y_feature": "4"}).plane == Plane(
        "features", (2, 3)
    )


@pytest.mark.parametrize(
    ("key", "value"), [("colour", 1), ("whiten", 2), ("plane", "round"), ("angle", "nan"), ("x_feature", 5)]
)
def test_a_bad_setting_is_named(key, value):
    with pytest.raises(DataError, match=key):
        with_settings(edits.start("iris"), {key: value})


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("two-clusters", {}),
        ("bands", {"sx": 0.4, "regions": True, "plane": "pca", "regularization": "ridge:2.0", "angle": -5}),
        ("iris", {"x_feature": 3, "y_feature": 1, "priors": (0.5, 0.25, 0.25)}),
    ],
)
def test_a_state_gives_back_its_settings(name, settings):
    assert settings_of(with_settings(edits.start(name), settings)) == settings
