"""How soon the window stops a fit of 3,000 × 3,000, whose decompositions take seconds each."""

import threading
import time

from PySide6.QtWidgets import QApplication, QProgressBar

import ldaviz
from ldaviz.data.in_memory import dataset_from
from ldaviz.model.changes import edits
from tests.benchmarks.frames import settle, shown
from tests.benchmarks.timing import classes, heading, line, ms

WORKING_SECONDS, LIMIT = 2.0, 0.2
STOPS = {
    "Esc": lambda window: window.back(),
    "Other data": lambda window: window.session.load(edits.start("iris")),
    "Closing": lambda window: window.close(),
}


def run():
    heading("A fit of 3,000 × 3,000", "Stopped in", "Its bar", "Target")
    dataset = dataset_from(*classes(3000, 3000))
    for name, stop in STOPS.items():
        window = shown(ldaviz.create_window())
        settle(window)
        session, bar, values = window.session, window.findChild(QProgressBar, "progress"), []
        session.load(edits.start(dataset))
        until = time.perf_counter() + WORKING_SECONDS
        while time.perf_counter() < until:
            QApplication.processEvents()
            values += [bar.value()] if bar.isVisible() else []
            time.sleep(0.002)
        start = time.perf_counter()
        stop(window)
        while session.lagging or session.scheduler.frames.busy:
            QApplication.processEvents()
        seconds = time.perf_counter() - start
        course = (
            f"{'rose' if values == sorted(values) else 'rose and fell'} from {values[0]} to {values[-1]} %"
        )
        line(name, ms(seconds), course, f"at most {ms(LIMIT)}" + ("" if seconds <= LIMIT else ", missed"))
        window.close()
        window.deleteLater()
        for thread in threading.enumerate():
            if thread.name == "ldaviz worker":
                thread.join()
