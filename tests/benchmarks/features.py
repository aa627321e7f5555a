"""Every feature through the window: the time until it is idle, and the longest that it did not respond."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPointF, Qt, QTimer
from PySide6.QtWidgets import QWidget

import ldaviz
from ldaviz.core.fit.method import Subset
from ldaviz.data.in_memory import dataset_from, with_groups
from ldaviz.gui.export.exporter import Request
from ldaviz.model.changes import edits
from ldaviz.model.state import Plane
from tests.benchmarks.frames import settle, shown
from tests.benchmarks.timing import classes, heading, line
from tests.gui.driver import send_mouse

INPUTS = {
    "2,000 × 12": (2000, 12, 4),
    "100,000 × 20": (100_000, 20, 3),
    "1,000,000 × 20": (1_000_000, 20, 3),
    "20,000 × 30, 100 classes": (20_000, 30, 100),
    "200 × 10,000": (200, 10_000, 3),
}


def measured(window, act):
    """Seconds until idle, and the longest gap between two turns of the event loop."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer), []
    idle_turns = 0

    def tick():
        nonlocal idle_turns
        ticks.append(time.perf_counter())
        if len(ticks) == 1:
            act()
        elif (idle_turns := idle_turns + window.is_idle()) >= 3:  # by then it has been painted
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(after - before for before, after in pairwise(ticks))


def features(window, shape, folder):
    X, y = classes(*shape)
    X += 20  # for the logarithms
    dataset = dataset_from(X, y)
    subjects = with_groups(dataset, np.arange(len(y)) // 5)
    session, documents, exports = window.session, window.documents, window.exports
    documents.places.ask_new_path = lambda title, source, ending, suffix, then, *_: then(
        folder / f"out{suffix}"
    )
    scatter = window.findChild(QWidget, "scatter")

    def gesture(start, end, modifiers=Qt.KeyboardModifier.NoModifier):
        send_mouse(scatter.viewport(), QEvent.Type.MouseButtonPress, start, modifiers)
        send_mouse(scatter.viewport(), QEvent.Type.MouseMove, end, modifiers)
        send_mouse(scatter.viewport(), QEvent.Type.MouseButtonRelease, end, modifiers, down=False)

    def section(name):
        session.layout.open_sections = {name}
        session.refresh()

    def figure(suffix, name="explorer", size=(900, 700)):
        return lambda: exports.save_figure(Request(suffix, name, size))

    return {
        "Load": lambda: session.load(edits.start(dataset)),
        "Drag": lambda: gesture(scatter.handle(), QPointF(100, 100)),
        "Hover": lambda: send_mouse(scatter.viewport(), QEvent.Type.MouseMove, QPointF(300, 250), down=False),
        "Zoom": lambda: scatter.zoom(1.5),
        "Brush": lambda: gesture(QPointF(70, 120), QPointF(420, 380), Qt.KeyboardModifier.ShiftModifier),
        "Show mistakes": lambda: session.set(selection=None, mistakes=True),
        "Decision regions": lambda: session.set(mistakes=False, regions=True),
        "Feature arrows": lambda: session.set(regions=False, feature_arrows=True),
        "Held-out points": lambda: session.set(feature_arrows=False, held_out=True),
        "Two features": lambda: session.set(held_out=False, plane=Plane("features")),
        "Trace-ratio plane": lambda: session.set(plane=Plane("trace")),
        "Standardize": lambda: session.set(plane=Plane(), standardize=True),
        "Three dimensions": lambda: session.set(plane=Plane("space")),
        "Scatter matrices": lambda: (session.set(plane=Plane()), section("matrices")),
        "Classification": lambda: session.set(page="classification"),
        "Equal priors": lambda: session.set(priors="equal"),
        "Statistical tests": lambda: (session.set(page="explore", priors="proportional"), section("tests")),
        "LDA beside PCA": lambda: (section(""), session.set(page="compare")),
        "Features": lambda: session.set(page="features"),
        "Forward selection": lambda: session.set(subset=Subset("forward")),
        "Is it real?": lambda: session.set(page="trust", subset=Subset()),
        "Leave a feature out": lambda: (
            session.set(page="explore"),
            session.set(hidden_features=frozenset({0})),
        ),
        "Logarithms": lambda: session.set(transform="log"),
        "Subjects": lambda: session.load(edits.start(subjects)),
        "PNG": figure(".png"),
        "SVG": figure(".svg"),
        "PDF": figure(".pdf"),
        "Figure for a paper": figure(".pdf", "paper", None),
        "GIF": figure(".gif"),
        "Scores": exports.scores,
        "Workbook of tables": exports.tables,
        "HTML report": exports.report,
        "Save": documents.saving.save,
        "Open": lambda: documents.open_path(folder / "out.ldaviz"),
    }


def run():
    results = {}
    for shape in INPUTS.values():
        window = shown(ldaviz.create_window())
        settle(window)
        with tempfile.TemporaryDirectory() as folder:
            for name, act in features(window, shape, Path(folder)).items():
                seconds, stall = measured(window, act)
                results.setdefault(name, []).append(f"{seconds:.2f} s ({1000 * stall:.0f})")
                assert not (window.session.messages.current and window.session.messages.current.is_error), (
                    window.session.messages.current
                )
        window.close()
        window.deleteLater()
    heading("Until idle (longest stall, ms)", *INPUTS)
    for name, cells in results.items():
        line(name, *cells)
