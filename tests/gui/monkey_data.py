"""The data that the monkey opens."""

import numpy as np


def awkward_data():
    normal = np.random.default_rng(0).standard_normal
    y = np.arange(60) % 3
    X = normal((60, 4)) + y[:, None]
    return [
        (normal((60, 40)), y),
        (normal((12, 300)), y[:12]),
        (X[:, 0], y),
        (X * [1e-9, 1e9, 1, 1], y),
        (X[:, :2] * 1e-40, y),
        (X[:, :2] * [1e160, 1], y),
        (X[:, :2] + 1e12, y),
        (np.column_stack([X[:, 0], np.ones(60)]), y),
        (np.column_stack([y, X[:, :2], X[:, 0]]), y),
        (np.column_stack([X[:, 0], 2 * X[:, 0]]), y),
        (np.column_stack([y, y % 2]), y),
        (X[:4, :2], [0, 0, 1, 2]),
        (np.where(normal(X.shape) > 1.3, np.nan, X), y),
        (
            X,
            [
                None if row % 7 == 0 else f"<b>{c}</b> & a long name, {'very ' * 12}long"
                for row, c in enumerate(y)
            ],
        ),
        (normal((300, 5)) + (np.arange(300) % 30)[:, None], np.arange(300) % 30),
    ]


def write_tables(folder):
    """Tables with gaps, groups, a split, categories, several labels, an outlier and a leak."""
    normal = np.random.default_rng(1).standard_normal
    i = np.arange(72)
    patient, site = i // 3, np.array(["north", "south", "east"])[i // 2 % 3]
    ill = patient % 2
    diagnosis = np.array(["well", "ill"])[ill]
    measured = {name: (normal(72) + ill + 5).round(3) for name in "uvw"}
    tables = {
        "table": {
            "id": i,
            "u": i % 5,
            "v": np.where(i % 9, i * i % 7, None),
            "w": i % 3 + i % 2,
            "kind": np.array(["a", "b"])[i % 2],
            "site": site,
            "subject": i % 7,
        },
        "study": {
            "patient": [f"P{each}" for each in patient],
            "split": np.where(patient < 18, "train", "test"),
            "site": site,
            "smoker": np.where(i % 5, "no", "yes"),
            **measured,
            "diagnosis": np.where(i % 17 == 5, None, diagnosis),
        },
        "faulty": {
            **measured,
            "u": np.where(i == 7, 900, measured["u"]),
            "v": np.where(i % 20 == 3, -999, measured["v"]),
            "income": (1e4 * np.exp(normal(72))).round(),
            "leak": 10.5 * ill,
            "class": diagnosis,
        },
        "wide": {**{f"gene {j}": np.exp(normal(72) + (j < 3) * ill) for j in range(90)}, "class": site},
        "new": {name: values[:9] for name, values in measured.items()},
    }
    for name, columns in tables.items():
        rows = [columns, *zip(*columns.values(), strict=True)]
        lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
        (folder / f"{name}.csv").write_text("\n".join(lines))
    return [folder / f"{name}.csv" for name in tables if name != "new"]
