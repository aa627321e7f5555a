import io
import json
import tracemalloc
import zipfile
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ldaviz.core.support.progress import Cancelled, Progress, watched
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.data.tables import open_table
from ldaviz.export import workspace
from ldaviz.model.changes import drawing
from ldaviz.model.changes.edits import start, with_values
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import SETTINGS, Frozen, State
from ldaviz.text.i18n import set_language
from ldaviz.text.notices import DataError

fuzz = settings(deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.ldaviz"


def reopened(state, path):
    workspace.save(state, path)
    return workspace.load(path)


def test_many_ids_from_a_file_survive(path, tmp_path):
    lines = [f"样本-{i},{'' if i == 1 else i % 97 / 7},{i % 13 / 3},{'ab'[i % 2]}" for i in range(5000)]
    (table := tmp_path / "many.csv").write_text("\n".join(["id,x,z,kind", *lines]), "utf-8")
    rows = derive(reopened(start(open_table(table)), path)).analysis.dataset.rows
    assert [rows.name(i) for i in range(len(rows))] == [f"样本-{i}" for i in range(5000) if i != 1]


def unpacked(state, path):
    workspace.save(state, path)
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return members | {"workspace.json": json.loads(members["workspace.json"])}


def packed(members, path, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in members.items():
            if isinstance(content, np.ndarray):
                np.save(buffer := io.BytesIO(), content)
                content = buffer.getvalue()
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


def put(members, place, value):
    """Set a member, or a dotted place in the state, or a setting."""
    if place in members:
        members[place] = value
        return
    node, (*parents, last) = members["workspace.json"]["state"], place.split(".")
    if place in SETTINGS:
        parents = ["settings"]
    for key in parents:
        node = node[int(key) if isinstance(node, list) else key]
    node[last] = value


def test_every_field_survives(full_state, path, contents):
    for value in (full_state, full_state.source):
        for field in fields(value):
            if field.name not in ("origin", "paper", *SETTINGS):  # test_every_setting.py has the settings
                default = field.default_factory() if callable(field.default_factory) else field.default
                given_value = contents(getattr(value, field.name))
                assert given_value != contents(default), f"change `{field.name}` in full_state"
    opened = reopened(full_state, path)
    assert contents(opened) == contents(full_state)
    assert opened.source.notices[0].message == "1,200 rows: {x} 0.2"


@pytest.mark.parametrize("name", catalog.CATALOG)
def test_built_in_data_is_stored_and_not_made_again(name, path, contents):
    opened = reopened(start(name), path)
    assert opened == start(name)
    assert derive(opened).source is opened.source.stored
    assert contents(opened) == contents(start(name))


def test_a_slider_works_on_opened_data(path):
    assert len(derive(with_values(reopened(start("bands"), path), {"per_class": 5})).source.rows) == 15


def test_a_workspace_opens_in_another_language(path, contents):
    set_language("zh")
    saved = contents(start("penguins"))
    workspace.save(start("penguins"), path)
    set_language("en")
    assert contents(workspace.load(path)) == saved


def test_an_empty_canvas_survives(path, contents):
    assert contents(reopened(canvas := drawing.empty_canvas(), path)) == contents(canvas)


@pytest.mark.parametrize(
    "ids",
    [
        np.array([7, 8, 2**60]),
        np.array([0.5, np.nan, 2.0]),
        np.array(["007", "a\nb\0c", "\udc80 \u2028"], object),
        np.array(["a", np.int64(5), np.nan], object),
        np.array(["a", "花", ""]),
        np.array(["a", "花", ""], np.dtypes.StringDType()),
        np.array(["2024-01-01", "2024-01-02", "NaT"], "datetime64[D]"),
        np.arange(4500).astype(str),
    ],
)
def test_rows_keep_their_names(ids, path):
    n = len(ids)
    rows = Rows(np.zeros((n, 1)), np.arange(n) % 2, np.arange(n) + 1, ids)
    opened = reopened(State(Dataset("caf\udce9", rows, ("x",), ("a", "b"))), path).source
    assert [opened.rows.name(i) for i in range(n)] == [rows.name(i) for i in range(n)]
    assert opened.title == "caf\udce9"


def test_other_programs_can_read_and_repack_it(full_state, path, contents):
    members = unpacked(full_state, path)
    with np.load(path, allow_pickle=False) as arrays:
        name = members["workspace.json"]["state"]["source"]["rows"]["X"]
        assert np.array_equal(arrays[name], full_state.source.X)
    members[name] = full_state.source.X.astype(">f8", order="F")
    members["notes/readme.txt"] = b"ignored"
    assert contents(workspace.load(packed(members, path, zipfile.ZIP_DEFLATED))) == contents(full_state)


def test_missing_fields_take_defaults_and_unknown_ones_are_ignored(full_state, path):
    members = unpacked(full_state, path)
    document = members["workspace.json"]
    document["state"] = {"source": document["state"]["source"], "sparkle": True, "settings": {"shine": 1}}
    opened = workspace.load(packed(members, path))
    assert opened == State(opened.source)


def test_a_stale_setting_does_not_cost_the_work(full_state, path, contents):
    opened = reopened(replace(full_state, selection=Frozen([99]), paint_class=7), path)
    assert contents(opened) == contents(replace(full_state, selection=None, paint_class=0))


def large_state(order):
    X = np.asarray(np.random.default_rng(0).normal(size=(100_000, 80)), order=order)
    rows = Rows.numbered(X, np.arange(len(X)) % 2)
    return State(Dataset("large", rows, tuple(map(str, range(80))), ("a", "b")))


@pytest.mark.parametrize("order", "CF")
def test_the_table_is_never_copied_whole(order, path):
    state = large_state(order)
    tracemalloc.start()
    workspace.save(state, path)
    saving = tracemalloc.get_traced_memory()[1]
    X = workspace.load(path).source.X
    loading = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert saving < 0.6 * X.nbytes and loading < 1.1 * X.nbytes
    assert X.strides == state.source.X.strides


def test_saving_and_opening_can_be_cancelled(full_state, path):
    workspace.save(start("iris"), path)
    for work in (lambda: workspace.save(full_state, path), lambda: workspace.load(path)):
        with pytest.raises(Cancelled), watched(Progress(cancelled=True)):
            work()
    assert (workspace.load(path), list(path.parent.iterdir())) == (start("iris"), [path])


def test_a_source_is_not_overwritten(path):
    path.write_text("x,y")
    with pytest.raises(DataError, match="came from"):
        workspace.save(start("iris"), path, [path])


def test_each_kind_of_bad_file_has_its_message(full_state, path):
    def refused(words, bad=path):
        with pytest.raises(DataError, match=words):
            workspace.load(bad)

    refused("no such file")
    refused("cannot be opened", path.parent)
    members = unpacked(full_state, path)
    whole = path.read_bytes()
    for length in (0, 2, len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:length])
        refused("not copied in full")
    at = whole.index(full_state.source.X.tobytes())
    path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    refused(r"damaged, at “source\.rows\.X\.npy”")
    path.write_text("a,b\n1,2\n")
    refused("not an ldaviz workspace")
    refused("not an ldaviz workspace", packed({"mimetype": b"spreadsheet"}, path))
    refused("damaged", packed(members | {"workspace.json": b"[" * 100_000}, path))
    refused("damaged", packed(members, path, zipfile.ZIP_BZIP2))
    refused("too large", packed(members | {"workspace.json": b" " * 33_000_000}, path, zipfile.ZIP_DEFLATED))
    members["workspace.json"] |= {"version": workspace.VERSION + 1, "state": "something new"}
    refused("newer ldaviz", packed(members, path))


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ((10**7 + 1, 1), "too large.*10,000,000 rows"),
        ((2, 50_001), "too large.*50,000 features"),
        ((10**7, 21), "too large.*200,000,000 cells"),
        ((10**7, 20), "damaged"),
    ],
)
def test_sizes_are_judged_by_the_header(full_state, path, shape, words):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": shape})
    members = unpacked(full_state, path) | {"source.rows.X.npy": header.getvalue()}
    with pytest.raises(DataError, match=words):
        workspace.load(packed(members, path))


@pytest.mark.parametrize(
    ("place", "value", "blamed"),
    [
        ("source.rows.X.npy", np.full((18, 4), np.nan), "source.rows"),
        ("source.rows.X.npy", np.zeros((18, 3)), "source.rows"),
        ("source.rows.X.npy", np.zeros((18, 4), object), "source.rows.X.npy"),
        ("source.rows.y.npy", np.arange(18), "source.rows"),
        ("source.rows.y.npy", np.zeros(18), "source.rows.y"),
        ("source.rows.ids.jsonl", b'["a"]', "source.rows"),
        ("source.rows.ids.jsonl", b"[[1]]", "source.rows.ids.jsonl"),
        ("source.unknown.y.npy", np.array([0, 1]), "source.unknown"),
        ("source.test.X", "source.rows.X.npy", "source.rows.X.npy"),
        ("source.features", [], "source.features"),
        ("source.key", "nothing", "source.key"),
        ("source.image_shape", [5, 5], "source.image_shape"),
        *(
            ("source.notices.0.text.message", template, "source.notices")
            for template in ("{", "{0}", "{gone}", "{n.__class__}", "{n:999999999}", "{names:,}", "{n!r}")
        ),
        ("selection.npy", np.array([13]), "selection"),
        ("selection.npy", np.array([3, 1]), "selection"),
        ("selection.npy", np.array([1.0]), "selection"),
        ("plane.axes.npy", np.zeros((3, 3)), "plane"),
        ("plane.axes.npy", np.eye(3, 2) * 1e30, "plane"),
        ("orientation.npy", np.full((3, 2), np.inf), "orientation"),
        ("new_rows.X.npy", np.zeros((2, 3)), "new_rows"),
        ("hidden_features", [0, 1, 2, 3], "hidden_features"),
        ("hidden_features", [4], "hidden_features"),
        ("hidden_classes", [0, 1, 2], "hidden_classes"),
        ("left_out", [0], "left_out"),
        ("priors", [1, 1], "priors"),
        ("priors", [1, 1, -1], "priors"),
        ("regularization", "shrinkage:1.5", "regularization"),
        ("pca_components", 0, "pca_components"),
        ("pca_components", True, "pca_components"),
        ("angle", float("nan"), "angle"),
        ("angle", 10**400, "angle"),
        ("whiten", 2, "whiten"),
        ("page", "other", "page"),
        ("pinned_feature", -1, "pinned_feature"),
        ("paint_class", 2, "paint_class"),
        ("lesson.step", -1, "lesson"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_the_views_rely_on_is_checked(full_state, path, place, value, blamed):
    put(members := unpacked(full_state, path), place, value)
    with pytest.raises(DataError, match=f"damaged, at “{blamed}”"):
        workspace.load(packed(members, path))


@pytest.mark.parametrize("change", [{"features": 5}, {"classes": 2}, {"seed": -1}, {"other": 1}])
def test_parameters_must_suit_the_stored_rows(path, change):
    members = unpacked(state := start("blobs"), path)
    put(members, "source.values", list((dict(state.source.values) | change).items()))
    with pytest.raises(DataError, match="damaged, at “source”"):
        workspace.load(packed(members, path))


@np.errstate(over="ignore", invalid="ignore")  # a damaged number may be finite, yet too large to square
def opens_or_is_refused(path):
    try:
        state = workspace.load(path)
    except DataError:
        return
    snapshot = derive(state)
    assert snapshot.direction.histogram[1].sum() == len(snapshot.dataset.rows)
    assert all(isinstance(notice.message, str) for notice in snapshot.analysis.notices)
    if state.selection is not None:
        assert len(snapshot.dataset.rows.take(state.selection.array)) == len(state.selection.array)


@fuzz
@given(data=st.data())
def test_any_bytes_open_or_are_refused(full_state, path, data):
    """Those of one member get a fresh checksum, and so reach the parsers."""
    members = unpacked(full_state, path)
    name = data.draw(st.none() | st.sampled_from(sorted(members)))
    members["workspace.json"] = json.dumps(members["workspace.json"]).encode()
    content = bytearray(
        members[name] if name else packed(members, path, data.draw(st.sampled_from([0, 8]))).read_bytes()
    )
    for _ in range(data.draw(st.integers(1, 3))):
        at, new = data.draw(st.integers(0, len(content) - 1)), data.draw(st.binary(min_size=1, max_size=4))
        content[at : at + data.draw(st.just(len(new)) | st.integers(0, 9))] = new
    if name:
        packed(members | {name: bytes(content)}, path)
    else:
        path.write_bytes(content)
    opens_or_is_refused(path)


def slots(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from slots(child)


@fuzz
@given(data=st.data())
def test_any_json_opens_or_is_refused(full_state, path, data):
    members = unpacked(data.draw(st.sampled_from([full_state, start("glyphs", {"per_class": 3})])), path)
    words = st.sampled_from(
        [*members, "lda", "pca", "both", "trace", "features", "ridge", "none", "equal", "iris"]
    )
    numbers = st.integers(-2, 5) | st.integers() | st.floats() | st.floats(0, 1)
    leaves = st.none() | st.booleans() | words | numbers | st.text(max_size=4)
    anything = leaves | st.lists(leaves, max_size=3) | st.dictionaries(words, leaves, max_size=2)
    for _ in range(data.draw(st.integers(1, 2))):
        places = list(slots(members["workspace.json"]))
        node, key = places[data.draw(st.integers(0, len(places) - 1))]
        alike = {str: words, int: numbers, float: numbers}.get(type(node[key]), anything)
        if data.draw(st.integers(0, 4)):
            node[key] = data.draw(alike if data.draw(st.booleans()) else anything)
        else:
            del node[key]
    opens_or_is_refused(packed(members, path))
