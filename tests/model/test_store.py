from dataclasses import replace
from pathlib import Path

from ldaviz.data.built_in import catalog
from ldaviz.model import store
from ldaviz.model.changes import edits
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


def test_old_tables_are_let_go(monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 2.5 * catalog.load("iris").X.nbytes)
    history = Store(START)
    for _ in range(6):
        history.load(edits.start(replace(catalog.load("iris"))))
    steps = 0
    while history.can_undo:
        history.undo()
        steps += 1
    assert steps == 2
