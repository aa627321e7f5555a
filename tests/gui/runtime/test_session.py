"""Work in the background: nothing stale is shown as current, and closing stops it."""

import threading

import numpy as np
import pytest

from ldaviz.core.fit.method import Subset
from ldaviz.core.support.progress import checkpoint
from ldaviz.data.in_memory import dataset_from
from ldaviz.gui.runtime import session as module
from ldaviz.gui.runtime.view import PENDING, is_small
from ldaviz.model.changes import edits
from ldaviz.model.results.analysis import Analysis


@pytest.fixture
def gate(monkeypatch):
    """Every new frame goes to the worker, and waits there until the gate is set."""
    opened, derive = threading.Event(), module.derive

    def held(state, previous=None):
        while threading.current_thread() is not threading.main_thread() and not opened.wait(0.005):
            checkpoint()
        return derive(state, previous)

    monkeypatch.setattr(module, "derive", held)
    monkeypatch.setattr(module, "cost", lambda state, previous: 1.0)
    return opened


def test_only_the_latest_waiting_frame_is_computed_and_lagging_results_are_marked(app, gate):
    ui = app()
    shown = []
    ui.session.refreshed.connect(lambda: shown.append(dict(ui.snapshot.state.source.values)["sx"]))
    for sx in (1, 2, 0.4):
        ui["param_sx"].setValue(sx)
    assert not ui.window.is_idle() and ui["param_sx"].value() == 0.4
    ui.qtbot.waitUntil(lambda: not ui["fisher_j"].isEnabled())
    gate.set()
    ui.wait()
    assert list(dict.fromkeys(shown)) == [3, 1, 0.4]
    assert ui.text("j_pca") == "5.5085" and ui["fisher_j"].isEnabled()


def test_nothing_from_before_a_load_is_shown(app, gate):
    ui = app()
    shown = []
    ui.session.refreshed.connect(lambda: shown.append(ui.snapshot.state.source))
    ui["param_sx"].setValue(1)
    ui.session.load(edits.start("iris"))
    gate.set()
    ui.wait()
    assert set(shown) == {edits.start("bands").source, edits.start("iris").source}


def test_a_costly_result_is_never_shown_stale(app):
    ui = app("digits")
    ui.click("page_classification")
    before = ui.text("accuracy_held_out")
    ui.session.set(pca_components=2)
    assert ui.text("accuracy_held_out") == PENDING or ui.session.lagging
    ui.wait()
    assert before == "95.5 %" and 50 < float(ui.text("accuracy_held_out")[:-2]) < 70


def test_hidden_results_are_not_computed(app):
    analysis = app("digits").snapshot.analysis
    costly = (Analysis.shuffle_test, Analysis.classifier_comparison, Analysis.tests, Analysis.held_out_scores)
    assert not any(result.is_ready(analysis) for result in costly)


def test_a_failed_frame_keeps_the_picture_and_the_state(app, monkeypatch):
    ui = app()
    monkeypatch.setattr(module, "derive", lambda state, previous: 1 / 0)
    ui.set("param_sx", 1)
    assert ui["param_sx"].value() == 3 and ui.text("j_pca") == "0.0004"
    assert "ZeroDivisionError" in ui.session.messages.current.details and ui.shows("message")


def test_closing_while_busy_stops_the_worker(app, gate):
    ui = app()
    ui["param_sx"].setValue(1)
    assert ui.window.close() and not ui.session.scheduler.busy


@pytest.fixture
def stuck():
    """Stands for a library call that has no checkpoints, and lasts until the test ends."""
    ended = threading.Event()
    yield lambda *_: ended.wait(30)
    ended.set()


def test_esc_gives_up_a_fit_that_cannot_be_interrupted(app, stuck, monkeypatch):
    ui = app()
    monkeypatch.setattr(module, "derive", stuck)
    monkeypatch.setattr(module, "cost", lambda state, previous: 1.0)
    ui["param_sx"].setValue(1)
    ui.qtbot.waitUntil(lambda: ui.shows("progress") and ui["progress"].value() > 0)
    ui.window.back()
    ui.wait()
    assert ui["param_sx"].value() == 3 and not ui.shows("progress")
    ui["param_sx"].setValue(1)
    assert ui.window.close() and not ui.session.scheduler.busy


def test_a_cancelled_result_waits_for_the_next_change(app, stuck, monkeypatch):
    ui = app("iris")
    with monkeypatch.context() as patch:
        patch.setattr(Analysis.dimension_curve, "compute", stuck)
        ui.session.set(page="trust")
        ui.qtbot.waitUntil(
            lambda: ui.shows("cancel") and Analysis.shuffle_test.is_ready(ui.snapshot.analysis)
        )
        ui.click("cancel")
    assert ui.window.is_idle() and not Analysis.dimension_curve.is_ready(ui.snapshot.analysis)
    ui.session.set(angle=10.0)
    ui.wait()
    assert Analysis.dimension_curve.is_ready(ui.snapshot.analysis)


def test_a_few_features_chosen_from_many_are_not_validated_within_a_frame():
    dataset = dataset_from(np.random.default_rng(0).normal(size=(30, 200)), np.arange(30) % 2)
    assert not is_small(module.derive(edits.start(dataset).updated(subset=Subset("best", 3))))
