"""Frames of the real, whole window at 1280 × 800, through the event loop."""

import math
import time
from itertools import count
from statistics import median

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import ldaviz
from ldaviz.model.changes import edits
from ldaviz.model.derive.point_cloud import MOVING_POINTS
from ldaviz.model.state import Plane
from tests.benchmarks.peers import Matplotlib, Pyqtgraph
from tests.benchmarks.timing import heading, line, ms
from tests.gui.driver import send_mouse

TARGETS = {300: (1, None), 10_000: (2, 2), 100_000: (12, 10), 1_000_000: (100, 80)}  # a drag, and the rest
KINDS = ("drag", "slider", "whitening", "rotation", "orbit", "wall")
NAMES = {"orbit": "3-D, turning the cloud", "wall": "3-D, tilting the wall"}
TURN_SECONDS = 0.2
MOST_FOR_PYQTGRAPH = 100_000  # points; with more its frames take seconds, far longer than matplotlib's
MOST_GROWTH = 1.5  # from a million rows to ten
GLIDE_SECONDS = 1e6  # so that the benchmark, and not the clock, says how far a glide is


class Painted(QObject):
    """Runs the event loop until a widget has been painted."""

    def __init__(self, widget):
        super().__init__()
        self.seen = False
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.seen |= event.type() == QEvent.Type.Paint
        return False

    def after(self, act, until=lambda: True):
        self.seen = False
        act()
        while not until():
            QApplication.processEvents()
            self.seen = self.seen and until()
        while not self.seen:
            QApplication.processEvents()


def settle(window):
    while not window.is_idle():
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()


def shown(widget):
    widget.resize(1280, 800)
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    return widget


def scene(kind, n, as_table=False):
    """The sliders of built-in data end at a million points, so more must be a table."""
    name, classes = {"rotation": ("blobs", 10), "orbit": ("rods", 3), "wall": ("rods", 3)}.get(
        kind, ("bands", 3)
    )
    values = {"per_class": min(n, 10**6) // classes} | ({"classes": classes} if name == "blobs" else {})
    state = edits.start(name, values)
    if as_table:
        one = ldaviz.load(name, **values)
        X = np.tile(one.X, (n // 10**6, 1))
        X += np.random.default_rng(0).normal(0, 0.05, X.shape)
        state = edits.start(ldaviz.analyze(X, np.tile(one.y, n // 10**6)).dataset)
    return state.updated(plane=Plane("space")) if name == "rods" else state


def open_scene(window, state):
    """The costly results, such as 1-NN, wait for a pause in the hand's movement. Here none comes."""
    session = window.session
    session.scheduler.postpone_results(3600)
    session.load(state)
    while session.lagging or session.easing:
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()


def own_frames(window, kind):
    """A call that makes the next frame of this kind."""
    session, plot = window.session, window.findChild(QWidget, "space" if kind in NAMES else "scatter")
    painted, steps = Painted(plot.viewport()), count()
    if kind == "rotation":
        session.set(plane=Plane("pca"), glide=GLIDE_SECONDS)
        while session.lagging:
            QApplication.processEvents()
        session.animator._clock.stop()

        def act():
            session.animator._since = time.monotonic() - GLIDE_SECONDS * (next(steps) % 40 + 1) / 42
            session.animator._advance()
    elif kind in ("slider", "whitening"):
        slider = window.findChild(QWidget, "param_sx_slider" if kind == "slider" else "whiten_slider")
        slider.setSliderDown(True)

        def act():
            slider.setValue(300 + next(steps) % 20 * 10)
    else:
        if kind == "drag":
            start, center, reach = plot.handle(), plot.scale.point(0, 0), 150
        else:
            start = center = plot.grip() if kind == "wall" else plot.area.topLeft() + QPointF(60, 60)
            reach = 40
        send_mouse(plot.viewport(), QEvent.Type.MouseButtonPress, start)

        def act():
            angle = 0.05 * next(steps)
            at = center + reach * QPointF(math.cos(angle), math.sin(angle))
            send_mouse(plot.viewport(), QEvent.Type.MouseMove, at)

    def move():
        act()
        session.scheduler.postpone_results(3600)  # a peer's turn is no pause

    return lambda: painted.after(move, lambda: not session.lagging)


def let_go(window):
    for name in ("scatter", "space"):
        if plot := window.findChild(QWidget, name):
            plot.release()
    for name in ("param_sx_slider", "whiten_slider"):
        if slider := window.findChild(QWidget, name):
            slider.setSliderDown(False)
    window.session.begin_gesture()


def peer_frames(peer, moving):
    painted, steps = Painted(peer.viewport() if isinstance(peer, Pyqtgraph) else peer), count()

    def act():
        step = next(steps)
        peer.frame(3 * step, np.diag([1 - step % 20 / 50, 1]) if moving else None)

    return lambda: painted.after(act)


def mean_frames(contenders, rounds):
    """Seconds a frame for each (widget, frame): the median over the turns of each turn's mean.

    A mean counts the frames in which the side panels follow, which a median would drop.
    """
    turns = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (widget, frame) in contenders.items():
            widget.raise_()
            QApplication.processEvents()
            frame()  # the first after coming to the front is slow
            start, frames = time.perf_counter(), 0
            while (seconds := time.perf_counter() - start) < TURN_SECONDS:
                frame()
                frames += 1
            turns[name].append(seconds / frames)
    return {name: median(each) for name, each in turns.items()}


def against_peers(window, n, drag_target, move_target):
    dataset = ldaviz.load("bands", per_class=n // 3)
    clouds = [np.ascontiguousarray(dataset.X[dataset.y == c].T) for c in range(3)]
    peers = {"matplotlib": shown(Matplotlib(clouds))}
    if n <= MOST_FOR_PYQTGRAPH:
        peers["pyqtgraph"] = shown(Pyqtgraph(clouds))
    if n > MOVING_POINTS:
        peers["sample"] = shown(Matplotlib([cloud[:, : MOVING_POINTS // 3].copy() for cloud in clouds]))
    for kind in KINDS if move_target else ("drag",):
        open_scene(window, scene(kind, n))
        others = {name: (peer, peer_frames(peer, kind != "drag")) for name, peer in peers.items()}
        times = mean_frames({"ldaviz": (window, own_frames(window, kind)), **others}, 3 if n > 1e4 else 5)
        let_go(window)
        own, sample, best = times.pop("ldaviz"), times.pop("sample", None), min(times, key=times.get)
        ratio, target = times[best] / own, drag_target if kind == "drag" else move_target
        line(
            f"{NAMES.get(kind, kind.capitalize())}, {n:,} points",
            ms(own),
            f"{ms(times[best])} ({best})",
            f"{ratio:.{0 if ratio > 20 else 1}f}×",
            f"{target}×" + ("" if ratio >= target else ", missed"),
            f"{sample / own:.1f}×" if sample else "",
        )
    for peer in peers.values():
        peer.close()
        peer.deleteLater()


def stall_on_letting_go(window):
    """The longest that the window does not respond, until it has drawn every point."""
    times = [time.perf_counter()]
    let_go(window)
    while len(times) < 4 or window.session.easing:
        QApplication.processEvents()
        times.append(time.perf_counter())
    QApplication.processEvents()
    return max(np.diff([*times, time.perf_counter()]))


def at_ten_million(*windows):
    heading("Frame", "1,000,000 rows", "10,000,000 rows", "Ratio", "Target", "Letting go")
    for kind in (kind for kind in KINDS if kind != "slider"):
        for window, n in zip(windows, (10**6, 10**7), strict=True):
            open_scene(window, scene(kind, n, as_table=True))
        small, large = mean_frames({each: (each, own_frames(each, kind)) for each in windows}, 5).values()
        stalls = [ms(stall_on_letting_go(window)) for window in windows]
        verdict = f"at most {MOST_GROWTH}×" + ("" if large <= MOST_GROWTH * small else ", missed")
        name = NAMES.get(kind, kind.capitalize())
        line(name, ms(small), ms(large), f"{large / small:.2f}×", verdict, " and ".join(stalls))


def run():
    heading("Frame", "ldaviz", "Faster peer", "Ratio", "Target", "If matplotlib drew a sample too")
    window = shown(ldaviz.create_window())
    for n, targets in TARGETS.items():
        against_peers(window, n, *targets)
    at_ten_million(window, other := shown(ldaviz.create_window()))
    for each in (window, other):
        each.session.close()
        each.deleteLater()
