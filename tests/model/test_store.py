from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ldaviz
from ldaviz.data.dataset import Dataset, Rows
from ldaviz.model import store
from ldaviz.model.changes import edits
from ldaviz.model.state import BuiltIn, State
from ldaviz.model.store import Store

START = edits.start("bands")


def at(angle):
    return replace(START, angle=angle)


def test_one_gesture_is_one_step():
    history = Store(START)
    for angle in (10, 20, 30):
        history.change(at(angle), "drag")
    history.end_gesture()
    history.change(at(40), "drag")
    history.undo()
    assert history.state == at(30)
    history.undo()
    assert history.state == START and not history.can_undo
    history.redo()
    assert history.state == at(30)


def test_a_change_that_changes_nothing_is_no_step():
    history = Store(START)
    assert not history.change(replace(START))
    history.change(at(10), "drag")
    history.change(START, "drag")
    history.end_gesture()
    assert not history.can_undo


def test_a_change_ends_redo():
    history = Store(START)
    history.change(at(10))
    history.undo()
    history.change(at(20))
    assert not history.can_redo


def test_undoing_a_load_brings_back_the_earlier_file():
    history = Store(START)
    history.load(edits.start("iris"), Path("first.ldaviz"))
    history.load(edits.start("wine"), Path("second.ldaviz"))
    history.undo()
    assert history.document.path == Path("first.ldaviz")


def steps_back(history):
    steps = 0
    while history.can_undo:
        history.undo()
        steps += 1
    return steps


def megabyte():
    return Rows.numbered(np.zeros((1000, 123)), np.arange(1000) % 2)


SMALL = Dataset("", Rows.numbered(np.eye(4), np.arange(4) % 2), tuple("wxyz"), ("a", "b"))
HOLDERS = {
    "rows": lambda: State(replace(SMALL, rows=megabyte())),
    "a view of more rows": lambda: State(replace(SMALL, rows=replace(SMALL.rows, X=megabyte().X[:4, :4]))),
    "rows with gaps": lambda: State(replace(SMALL, incomplete=megabyte())),
    "new rows": lambda: State(SMALL, new_rows=megabyte()),
    "a workspace's rows": lambda: State(
        BuiltIn("bands", (("seed", np.random.rand()),), replace(SMALL, rows=megabyte()))
    ),
    "ids": lambda: State(
        replace(SMALL, rows=replace(SMALL.rows, ids=np.array([f"{i}" * 250_000 for i in range(4)], object)))
    ),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_the_history_counts_all_that_it_holds(monkeypatch, holder):
    monkeypatch.setattr(store, "MAX_BYTES", 2_500_000)
    history = Store(START)
    for _ in range(6):
        history.load(HOLDERS[holder]())
    assert steps_back(history) == 2


def test_the_history_counts_the_unused_columns_of_a_table(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "MAX_BYTES", 250_000)
    cells = np.column_stack([np.random.default_rng(0).normal(size=(200, 50)), np.arange(200) % 2])
    with (tmp_path / "t.csv").open("wb") as file:  # the same bytes on every system
        np.savetxt(file, cells, delimiter=",")
    history = Store(START)
    for _ in range(6):
        history.load(edits.start(ldaviz.load(tmp_path / "t.csv", label=51, features=[1, 2])))
    assert steps_back(history) == 2


def test_the_table_on_screen_costs_the_history_nothing_and_one_step_always_stays(monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 100_000)
    history = Store(HOLDERS["rows"]())
    history.load(HOLDERS["rows"]())
    assert history.can_undo
    for angle in range(5):
        history.change(replace(history.state, angle=angle))
    assert steps_back(history) == 5


def test_a_bookmark_brings_back_the_state_its_document_and_the_history():
    history = Store(START)
    history.change(at(10))
    history.change(at(20))
    history.undo()
    bookmark, document = history.bookmark(), history.document
    history.load(edits.start("iris"), Path("iris.ldaviz"))
    history.return_to(bookmark)
    assert history.state == at(10) and history.document is document
    history.redo()
    assert history.state == at(20) and steps_back(history) == 2
