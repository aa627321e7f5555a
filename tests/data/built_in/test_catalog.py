import itertools

import numpy as np
import pytest

from ldaviz.data.built_in.catalog import CATALOG, checked, load
from ldaviz.text.notices import DataError

GENERATED = [name for name, entry in CATALOG.items() if entry.parameters]


@pytest.mark.parametrize("name", CATALOG)
def test_an_entry_describes_what_it_loads(name):
    entry, data = CATALOG[name], load(name)
    assert (data.key, data.title) == (name, entry.title)
    assert entry.cells({}) == data.X.size
    assert len(set(data.features)) == data.X.shape[1]
    assert np.unique(data.y).tolist() == list(range(len(data.classes)))
    assert bool(data.credit) == (name not in GENERATED)


@pytest.mark.parametrize("name", GENERATED)
def test_controls_can_show_the_labels_defaults_and_limits(name):
    for parameter in CATALOG[name].parameters:
        assert len(parameter.label) <= 20
        for value in (parameter.low, parameter.default, parameter.high):
            assert round(value, parameter.decimals) == value


@pytest.mark.parametrize("name", GENERATED)
def test_every_corner_of_the_sliders_gives_data(name):
    entry = CATALOG[name]
    ends = {p.key: (p.low, 7 if p.key == "per_class" else p.high) for p in entry.parameters}
    del ends["seed"]
    for corner in itertools.product(*ends.values()):
        values = dict(zip(ends, corner, strict=True))
        data = load(name, **values)
        assert np.isfinite(data.X).all()
        assert np.bincount(data.y).min() >= 2
        assert entry.cells(values) == data.X.size


@pytest.mark.parametrize("name", GENERATED)
def test_no_setting_exceeds_a_million_points(name):
    entry = CATALOG[name]
    most = {p.key: p.high for p in entry.parameters if p.key in ("per_class", "classes")}
    assert entry.cells(most) / len(load(name).features) <= 1_000_000


def test_values_come_back_complete_ordered_and_typed():
    values = checked("glyphs", {"seed": np.int64(5), "ink": " On ", "per_class": "1e2", "lookalike": True})
    assert (
        repr(values)
        == "{'per_class': 100, 'flip': 0.12, 'lookalike': 1, 'ink': 1, 'ink_unit': 40.0, 'seed': 5}"
    )
    assert checked("blobs", {"correlation": "−0.5"})["correlation"] == -0.5
    assert checked("glyphs", {"ink": "false"})["ink"] == 0


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("bands", {"sep": 99}, "“sep” must be a number from 0 to 5, not “99”"),
        ("bands", {"sep": "nan"}, "from 0 to 5"),
        ("bands", {"sep": "wide"}, "not “wide”"),
        ("bands", {"sep": None}, "from 0 to 5"),
        ("bands", {"per_class": 2.5}, "whole number from 2 to 333333"),
        ("bands", {"per_class": 10**400}, "whole number from 2 to 333333"),
        ("bands", {"seed": -1}, "from 0 to 99999999"),
        ("bands", {"name": 1}, "no parameter “name”. Choose from: per_class, sep, sx, sy, seed"),
        ("glyphs", {"ink": 2}, "on or off"),
        ("iris", {"seed": 1}, "has no parameters"),
        ("irs", {}, "Choose from: bands, two-clusters"),
    ],
)
def test_a_refusal_says_what_is_allowed(name, values, message):
    with pytest.raises(DataError, match=message):
        load(name, **values)
