"""Frames of the real, whole window at 1280 × 800, through the event loop."""

import math
import time
from dataclasses import replace
from itertools import count

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import ldaviz
from ldaviz.model.changes import edits, motion
from ldaviz.model.derive.snapshot import derive
from ldaviz.model.state import Plane
from tests.benchmarks.peers import Matplotlib, Pyqtgraph
from tests.benchmarks.timing import heading, interleaved, speed_line
from tests.gui.driver import send_mouse

TARGETS = {300: (1, None), 10_000: (2, 2), 100_000: (8, 10), 1_000_000: (50, 30)}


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


def own_frames(window, kind):
    """A call that makes the next frame of this kind."""
    session, scatter = window.session, window.findChild(QWidget, "scatter")
    painted, steps = Painted(scatter.viewport()), count()
    if kind == "drag":
        send_mouse(scatter.viewport(), QEvent.Type.MouseButtonPress, scatter.handle())

        def act():
            angle = 0.05 * next(steps)
            at = scatter.scale.point(0, 0) + 150 * QPointF(math.cos(angle), math.sin(angle))
            send_mouse(scatter.viewport(), QEvent.Type.MouseMove, at)
    elif kind == "rotation":
        start = session.settled
        end = derive(replace(start.state, plane=Plane("pca"), orientation=start.orientation), start)

        def act():  # what the glide's timer does
            session.snapshot = motion.blend(start, end, (next(steps) % 40 + 1) / 42)
            session.scheduler.postpone_results()
            session.refresh()
    else:
        slider = window.findChild(QWidget, "param_sx_slider" if kind == "slider" else "whiten_slider")
        slider.setSliderDown(True)

        def act():
            slider.setValue(300 + next(steps) % 20 * 10)

    return lambda: painted.after(act, lambda: not session.lagging)


def peer_frames(peer, moving):
    painted, steps = Painted(peer.viewport() if isinstance(peer, Pyqtgraph) else peer), count()

    def act():
        step = next(steps)
        peer.frame(3 * step, np.diag([1 - step % 20 / 50, 1]) if moving else None)

    return lambda: painted.after(act)


def on_top(widget, call, window):
    def frame():
        if window.property("front") != id(widget):  # that frame is slow, and the median drops it
            window.setProperty("front", id(widget))
            widget.raise_()
        window.session.scheduler.postpone_results(60)  # they wait for a pause, and a peer's turn is not one
        call()

    return frame


def run():
    heading("Frame", "ldaviz", "Faster peer", "Ratio", "Target")
    window = shown(ldaviz.create_window())
    for n, (drag_target, move_target) in TARGETS.items():
        bands = edits.start("bands", {"per_class": n // 3})
        blobs = edits.start("blobs", {"per_class": n // 10, "classes": 10})
        dataset = ldaviz.load("bands", per_class=n // 3)
        clouds = [np.ascontiguousarray(dataset.X[dataset.y == c].T) for c in range(3)]
        peers = {"pyqtgraph": shown(Pyqtgraph(clouds)), "matplotlib": shown(Matplotlib(clouds))}
        for kind in ("drag", "slider", "whitening", "rotation") if move_target else ("drag",):
            window.session.load(blobs if kind == "rotation" else bands)
            settle(window)
            own = own_frames(window, kind)
            calls = {name: peer_frames(peer, kind != "drag") for name, peer in peers.items()}
            contenders = {name: on_top(peers[name], call, window) for name, call in calls.items()}
            times = interleaved(
                {"ldaviz": on_top(window, own, window), **contenders}, rounds=3 if n > 1e5 else 5, seconds=0.5
            )
            speed_line(
                f"{kind.capitalize()}, {n:,} points",
                times.pop("ldaviz"),
                times,
                drag_target if kind == "drag" else move_target,
            )
            window.findChild(QWidget, "scatter").release()
            window.session.scheduler.postpone_results(0)
        for peer in peers.values():
            peer.close()
            peer.deleteLater()
    window.close()
