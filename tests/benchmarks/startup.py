"""Whole processes: the first painted plot, the picture of a large CSV, and peak memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.benchmarks.timing import heading, limit_line, ms, write_csv

ROWS, COLUMNS = 1_000_000, 20

MINIMAL = """
import os, time, PySide6.QtWidgets, pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print(time.time(), flush=True)
        os._exit(0)
app = pg.mkQApp()
plot = Plot()
plot.plot([1, 3, 2], symbol="o")
plot.resize(1280, 800)
plot.show()
app.exec()
"""
OWN = """
import os, time
from ldaviz import cli
from ldaviz.gui.plots.scatter_plot import ScatterPlot
draw = ScatterPlot.draw_live
def draw_and_leave(self, painter):
    draw(self, painter)
    print(time.time(), flush=True)
    os._exit(0)
ScatterPlot.draw_live = draw_and_leave
cli.main([])
"""
READ = """
import json, sys, time, numpy
start = time.perf_counter()
import pandas
imported = time.perf_counter()
pandas.read_csv(sys.argv[1])
print(json.dumps([time.perf_counter() - imported, time.perf_counter() - start]))
"""
WINDOW = """
import json, sys, time, ldaviz
from pathlib import Path
from PySide6.QtWidgets import QApplication
def memory(name):
    return next(int(line.split()[1]) * 1024 for line in open("/proc/self/status") if line.startswith(name))
def wait(condition):
    while not condition():
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()
def open_table():
    window.documents.open_path(Path(sys.argv[1]))
    wait(lambda: window.session.snapshot.analysis.n_samples != 300)
window = ldaviz.create_window()
window.resize(1280, 800)
window.show()
wait(window.is_idle)
"""
OPEN = f"""{WINDOW}
idle, start = memory("VmRSS"), time.perf_counter()
import pandas
imported = time.perf_counter()
open_table()
end = time.perf_counter()
wait(window.is_idle)
print(json.dumps([end - imported, end - start, memory("VmHWM") - idle]))
"""
VISIT = f"""{WINDOW}
from ldaviz.model.registry import PAGES
open_table()
for page in PAGES:
    window.session.set(page=page)
    wait(window.is_idle)
print(memory("VmHWM"))
"""


def output_of(script, folder, *arguments):
    settings = {**os.environ, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    command = [sys.executable, "-c", script, *arguments]
    return json.loads(subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True).stdout)


def run():
    heading("Work", "ldaviz", "Yardstick", "Ratio", "Target")
    with tempfile.TemporaryDirectory() as folder:
        starts = [[-time.time() + output_of(script, folder) for script in (OWN, MINIMAL)] for _ in range(7)]
        own, minimal = map(median, zip(*starts, strict=True))
        limit_line(
            "Start to first painted plot",
            ms(own),
            f"{ms(minimal)} (a minimal pyqtgraph window)",
            own / minimal,
            1.5,
        )
        path = f"{folder}/large.csv"
        write_csv(path, ROWS, COLUMNS)
        runs = [[*output_of(OPEN, folder, path), *output_of(READ, folder, path)] for _ in range(3)]
        own, own_cold, memory, bare, bare_cold = map(median, zip(*runs, strict=True))
        work = "1,000,000 × 20 CSV, open to picture"
        limit_line(work, ms(own), f"{ms(bare)} (`pandas.read_csv`)", own / bare, 2)
        limit_line("The same, both importing pandas", ms(own_cold), ms(bare_cold), own_cold / bare_cold, 2)
        table = ROWS * COLUMNS * 8
        limit_line(
            "Its peak memory above idle",
            f"{memory / 1e6:.0f} MB",
            f"{table / 1e6:.0f} MB (the float64 table)",
            memory / table,
            3,
        )
        write_csv(path, 60, 50_000)
        peak = output_of(VISIT, folder, path)
        limit_line(
            "Peak memory, 60 × 50,000 CSV, every page", f"{peak / 1e6:.0f} MB", "500 MB", peak / 500e6, 1
        )
