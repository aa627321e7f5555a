"""A seeded monkey that works the real window at random, and checks what it shows.

The tests run it briefly. For a long run:  python -m tests.gui.monkey STEPS [SEED]
"""

import ctypes
import gc
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter, deque
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, qInstallMessageHandler
from PySide6.QtWidgets import (
    QApplication,
    QMessageBox,
)

import ldaviz
from ldaviz.data.built_in import catalog
from ldaviz.data.in_memory import dataset_from
from ldaviz.model.changes import edits
from ldaviz.model.state import BuiltIn
from tests.gui.monkey_actions import WEIGHTS, Actions
from tests.gui.monkey_checks import Checks
from tests.gui.monkey_data import awkward_data, write_tables
from tests.gui.monkey_tasks import Tasks

LARGE_CELLS = 150_000  # the monkey works such data while it is busy, and moves on before it is done


class Monkey(Actions, Tasks, Checks):
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), Path(folder)
        self.log, self.problems = deque(maxlen=50), []
        self.awkward = [dataset_from(X, y) for X, y in awkward_data()]
        self.held = self.next_path = None
        self.checks = 0
        self.tried = Counter()
        self.tables = write_tables(self.folder)
        self.open_window()

    def open_window(self):
        self.window = window = ldaviz.create_window()
        self.session = window.session
        window.session.animator.glide_speed = 30
        window.session.easing_seconds = 0.004
        window.documents.places.ask_path, window.documents.places.ask_new_path = (
            self.ask_path,
            self.ask_new_path,
        )
        window.show()

    def ask_path(self, title, kind, suffixes, then):
        path, self.next_path = self.next_path, None
        then(path or self.random.choice(sorted(self.folder.glob("[!.]*"))))

    def ask_new_path(self, title, source, ending, suffix, then):
        if suffix != ".gif":  # it takes seconds
            then(self.folder / f"out{suffix}")

    def close_window(self):
        self.held = None
        deadline = time.monotonic() + 10
        while self.window.isVisible() and time.monotonic() < deadline:
            self.window.close()  # again if need be: under a modal dialog, unsaved work keeps it open
            self.answer_dialogs(QMessageBox.StandardButton.Discard)
            self.pump()
        assert not self.window.isVisible(), "the window did not close"
        assert not any(thread.name == "ldaviz worker" for thread in threading.enumerate())
        self.window.deleteLater()

    def pump(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def reopen(self):
        self.close_window()
        self.open_window()

    def is_large(self):
        source = self.session.state.source
        if not isinstance(source, BuiltIn):
            return False
        return catalog.CATALOG[source.name].cells(dict(source.values)) > LARGE_CELLS

    def step(self):
        [name] = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        self.log.append(name)
        getattr(self, name)()
        self.answer_dialogs()
        self.pump()
        if self.is_large():
            if self.random.random() < 0.4:
                self.session.change(edits.with_values(self.session.state, {"per_class": 30}))
        elif self.random.random() < 0.75:  # otherwise the next step finds the window busy
            self.check()
        message = self.session.messages.current
        assert not (message and message.details), message.details
        assert not self.problems

    def wait(self, meanwhile=lambda: None):
        """Whether the window came to rest. Large data are not waited for."""
        self.session.set_sweeping(False) if self.session.animator.sweeping else None
        deadline = time.monotonic() + 120
        while not self.window.is_idle():
            assert time.monotonic() < deadline, "the window never became idle"
            time.sleep(0.002)
            meanwhile()
            self.pump()
            if self.is_large():
                return False
        self.pump()
        return not self.is_large()

    def run(self, steps, report=None):
        for step in range(steps):
            try:
                self.step()
            except BaseException as error:
                error.add_note(
                    f"Step {step}, after:\n"
                    + "\n".join(self.log)
                    + f"\n{self.session.snapshot.analysis}"
                    + f"\n{replace(self.session.state, source=None, lesson=None)}"
                )
                self.session.close()
                raise
            if report and (step + 1) % 2500 == 0:
                report(step + 1)
        self.close_window()


def main(steps, seed=0):
    import traceback
    import warnings

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.filterwarnings("error", category=RuntimeWarning, module="ldaviz")
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(seed, folder)
        sys.excepthook = lambda *error: monkey.problems.append("".join(traceback.format_exception(*error)))
        qInstallMessageHandler(
            lambda kind, context, text: (
                monkey.problems.append(text) if "plugin does not support" not in text else None
            )
        )

        def report(step):
            gc.collect()
            ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would look like a leak
            megabytes = (
                int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
            )
            widgets, objects = len(QApplication.allWidgets()), len(gc.get_objects())
            print(
                f"{step} steps, {monkey.checks} checks, {megabytes:.0f} MB, "
                f"{widgets} widgets, {objects} objects"
            )

        try:
            monkey.run(steps, report)
        finally:
            sys.excepthook = sys.__excepthook__
            print("Tried:", *sorted(filter(None, monkey.tried)), sep=" | ")
            print(*monkey.problems, sep="\n", end="")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
