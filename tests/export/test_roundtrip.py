"""Any state that edits can reach survives save and open, and undo and redo."""

from dataclasses import replace
from typing import get_args

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ldaviz.core.fit.method import Regularization, Subset
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import UNKNOWN, Rows
from ldaviz.export import workspace
from ldaviz.model.changes import drawing, edits, motion
from ldaviz.model.derive.axes import offered_planes
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.registry import (
    PAGES,
)
from ldaviz.model.state import BuiltIn, LessonPlace, Plane, State, Tool
from ldaviz.model.store import Store

shares = st.floats(0, 1)
points = st.tuples(st.integers(-50, 50), st.integers(-50, 50)).map(lambda pair: np.array(pair) / 10)
PLAIN = {
    **dict.fromkeys(
        ("standardize", "shadows", "ellipses", "regions", "feature_arrows", "held_out", "mistakes"),
        st.booleans(),
    ),
    "regularization": st.sampled_from(["auto", "none", "shrinkage:0.3", "ridge:2"]).map(Regularization.parse),
    "pca_components": st.none() | st.integers(1, 5),
    "classifier": st.sampled_from(["lda", "qda"]),
    "angle": st.floats(-180, 180),
    "whiten": shares,
    "collapse": shares,
    "page": st.sampled_from(list(PAGES)),
    "tool": st.sampled_from(get_args(Tool)),
    "answer": st.sampled_from(["shown", "hidden", "revealed"]),
    "lesson": st.none()
    | st.builds(LessonPlace, st.text(max_size=3), st.integers(0, 5), st.none() | st.text()),
}


def index(items):
    return st.integers(0, len(items) - 1)


def some(items):
    return st.frozensets(index(items), max_size=len(items) - 1)


def some_rows(draw, snapshot):
    n = len(snapshot.dataset.rows)
    return np.arange(draw(st.integers(0, n)), n, draw(st.integers(1, 5)))


def set_field(draw, snapshot):
    name = draw(st.sampled_from(sorted(PLAIN)))
    return snapshot.state.updated(**{name: draw(PLAIN[name])})


def set_parameter(draw, snapshot):
    source = snapshot.state.source
    if not isinstance(source, BuiltIn) or not source.values:
        return snapshot.state
    each = draw(st.sampled_from(catalog.CATALOG[source.name].parameters))
    if each.kind == "float":
        value = round(draw(st.floats(each.low, each.high)), each.decimals)
    else:
        value = draw(st.integers(each.low, min(each.high, 8)))
    return edits.with_values(snapshot.state, {each.key: value})


def hide_features(draw, snapshot):
    features = snapshot.source.features
    all_but_two = frozenset(range(2, len(features)))  # which opens the drawing tools
    return edits.with_hidden_features(snapshot.state, draw(some(features) | st.just(all_but_two)))


def accept_proposal(draw, snapshot):
    subset = draw(st.sampled_from(["forward", "forward:2", "best:1", "best:3"]))
    return edits.with_features_changed(snapshot.state, subset=Subset.parse(subset))


def hide_classes(draw, snapshot):
    return edits.with_hidden_classes(snapshot.state, draw(some(snapshot.source.classes)))


def set_priors(draw, snapshot):
    weights = st.tuples(*[st.integers(0, 9).map(lambda tenths: tenths / 10)] * len(snapshot.source.classes))
    return snapshot.state.updated(priors=draw(st.just("equal") | weights))


def set_plane(draw, snapshot):
    pair = st.tuples(*[index(snapshot.dataset.features)] * 2)
    kind = draw(st.sampled_from(offered_planes(snapshot.analysis)))
    return replace(snapshot.state, plane=Plane(kind, draw(pair)))


def select(draw, snapshot):
    return edits.with_selection(snapshot.state, some_rows(draw, snapshot))


def add_new_rows(draw, snapshot):
    X = np.random.default_rng(0).normal(size=(3, len(snapshot.source.features)))
    return replace(snapshot.state, new_rows=Rows.numbered(X, np.array([UNKNOWN, 0, UNKNOWN])))


def turn(draw, snapshot):
    return motion.turned(snapshot, draw(st.sampled_from(get_args(motion.Target))))


def tour(draw, snapshot):
    if len(snapshot.dataset.features) <= 2:
        return snapshot.state
    return motion.toured(snapshot, draw(index(snapshot.dataset.features)), draw(points) / 5)


def edit_points(draw, snapshot):
    if drawing.why_not_editable(snapshot):
        return snapshot.state
    label = draw(index(snapshot.dataset.classes))
    match draw(st.sampled_from(["paint", "move", "erase", "reshape", "new class"])):
        case "paint":
            return drawing.painted(snapshot, label, np.array(draw(st.lists(points, min_size=1, max_size=5))))
        case "move":
            return drawing.moved(snapshot, some_rows(draw, snapshot), draw(points))
        case "erase":
            return drawing.erased(snapshot, some_rows(draw, snapshot))
        case "reshape":
            return drawing.reshaped(snapshot, label, draw(points), draw(points))
    return drawing.with_new_class(snapshot)


EDITS = [
    *[set_field, edit_points] * 3,
    accept_proposal,
    *(set_parameter, hide_features, hide_classes, set_priors, set_plane, select, add_new_rows, turn, tour),
]


def figures(snapshot):
    """Signed, so that a mirrored picture differs."""
    analysis = snapshot.analysis
    return {
        "points": snapshot.projection.points,
        "direction": snapshot.direction.vector,
        "lda": analysis.lda.eigenvalues if analysis.lda else np.zeros(0),
        "pca": analysis.pca.eigenvalues,
        "posteriors": analysis.posteriors(snapshot.dataset.X),
        "new rows": snapshot.projection.place(snapshot.new_rows) if snapshot.new_rows else np.zeros(0),
    }


def assert_same_picture(found, wanted):
    for (name, a), b in zip(figures(found).items(), figures(wanted).values(), strict=True):
        np.testing.assert_allclose(a, b, rtol=1e-6, atol=1e-6 * np.abs(b).max(initial=0), err_msg=name)
    assert [each.message for each in found.analysis.fit_notices] == [
        each.message for each in wanted.analysis.fit_notices
    ]


@settings(
    max_examples=60, deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_reachable_states_survive(full_state, contents, tmp_path, data):
    draw, path = data.draw, tmp_path / "work.ldaviz"
    table = State(replace(full_state.source, key=None, same_units=False))
    names = ("bands", "two-clusters", "crossed", "blobs", "glyphs", "iris", "penguins")
    starts = [drawing.empty_canvas(), table, *map(edits.start, names)]
    store = Store(starts[draw(index(starts))])
    history = [derive(store.state)]

    for edit in draw(st.lists(st.sampled_from(EDITS), min_size=3, max_size=12)):
        shown = history[-1]
        for _ in range(draw(st.integers(1, 2))):  # one gesture
            # The window hands on the axes it shows, and derives from the last snapshot.
            if store.change(replace(edit(draw, shown), orientation=shown.orientation), "gesture"):
                shown = derive(store.state, shown)
        store.end_gesture()
        if store.state != history[-1].state:
            history.append(shown)
        else:
            history[-1] = shown  # a gesture that ends where it began is no step, but may mirror an axis

        workspace.save(store.state, path)
        opened = workspace.load(path)
        assert contents(opened) == contents(store.state)
        assert_same_picture(derive(opened), shown)
        assert_same_picture(derive(opened, history[0]), shown)

    for step, expected in ((store.undo, history[-2::-1]), (store.redo, history[1:])):
        for wanted in expected:
            step()
            shown = derive(store.state, shown)
            assert store.state == wanted.state
            assert_same_picture(shown, wanted)
        assert not (store.can_undo if step == store.undo else store.can_redo)
