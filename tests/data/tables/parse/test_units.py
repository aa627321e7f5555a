import numpy as np
import pandas as pd
import pytest

from ldaviz.data.in_memory import dataset_from
from ldaviz.data.tables import Format
from ldaviz.text.notices import DataError


@pytest.mark.parametrize("unit", [" mm", "g", " mg/dL", "°C", " 厘米"])
def test_unit_beside_every_number(unit, flowers, load):
    flowers.check(load(flowers.text(number=lambda x: f"{x}{unit}")))
    flowers.check(load(flowers.text(";", number=lambda x: f"{x}{unit}".replace(".", ","))))


def test_other_unit_is_not_converted(flowers, load, told):
    for row in flowers.rows:
        row[2] = f"{row[2]} g"
    flowers.rows[4][2], flowers.rows[5][2] = "2.1 kg", flowers.X[5, 2]
    dataset = load(flowers.text())
    np.testing.assert_array_equal(dataset.X, np.delete(flowers.X, 4, axis=0))
    assert "“2.1 kg” in row 5" in told(dataset)["cell-not-number"]


def test_unclear_mark_is_asked_about(flowers, load):
    text = flowers.add("load", [f"{1000 + i * i * 7:,} g" for i in range(30)], 1).text("\t")
    with pytest.raises(DataError, match="decimals or thousands"):
        load(text)
    assert load(text, Format(decimal=".")).X[1, 1] == 1007


def test_doses_are_classes(flowers, load):
    dataset = load(flowers.relabel([f"{5 * 2**c} mg" for c in flowers.y]).text())
    assert dataset.classes == ("5 mg", "10 mg", "20 mg")


def test_frame_is_read_alike_and_left_alone(flowers):
    frame = pd.DataFrame(flowers.rows, columns=flowers.header)
    frame["mass"] = [f"{x} g" for x in frame["mass"]]
    before = frame.copy()
    flowers.check(dataset_from(frame))
    pd.testing.assert_frame_equal(frame, before)


def test_units_without_a_header_cost_no_row(flowers, load):
    flowers.check(load(flowers.text(number=lambda x: f"{x} mm", header=False)), names=False)
