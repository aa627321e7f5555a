"""The command line and the API on files, each as a whole process."""

import subprocess
import sys
import tempfile
from functools import partial
from statistics import median

import pandas as pd
import pyreadstat

from tests.benchmarks.timing import classes, heading, interleaved, limit_line, line, ms, seconds_of, write_csv

SHAPES = ((2000, 12), (100_000, 20), (1_000_000, 20), (200, 10_000))
ONCE_BEYOND = 1.0  # seconds; a quicker command is run three times
CLI = "import sys; from ldaviz.cli import main; sys.exit(main())"
READ = "import pandas; pandas.read_csv('table.csv')"
API = """
import sys, ldaviz
data = ldaviz.load(sys.argv[1])
result = ldaviz.analyze(data)
result.cross_validation.accuracy, result.predict(data.X), result.typicality(data.X)
"""
COMMANDS = {
    "`ldaviz report`": (CLI, "report", "table.csv"),
    "`ldaviz report --json`": (CLI, "report", "table.csv", "--json"),
    "`ldaviz report --scores`": (CLI, "report", "table.csv", "--scores", "scores.csv"),
    "`ldaviz render` to PNG": (CLI, "render", "table.csv", "-o", "figure.png"),
    "API: load, cross-validate, predict and typicality": (API, "table.csv"),
}
REPORTS = {
    "SPSS, 70,000 × 45": ("long.sav",),
    "10,000 subjects, 70,000 × 45": ("subjects.csv", "--group", "subject"),
    "The same, in logarithms": ("subjects.csv", "--group", "subject", "--set", "transform=log"),
    "The same, with forward selection": ("subjects.csv", "--group", "subject", "--set", "subset=forward"),
    "A column for each sample, 150 × 22,000": ("transposed.csv",),
}


def process(arguments, folder):
    subprocess.run([sys.executable, "-c", *arguments], cwd=folder, capture_output=True, check=True)


def cell(arguments, folder):
    times = [seconds_of(call := partial(process, arguments, folder))]
    if times[0] < ONCE_BEYOND:
        times += [seconds_of(call), seconds_of(call)]
    return f"{median(times):.1f} s"


def write_other_files(folder):
    X, y = classes(70_000, 45)
    frame = pd.DataFrame(X.round(4) + 20).add_prefix("f").assign(kind=y).sort_values("kind")
    labels = {"kind": {0: "red", 1: "green", 2: "blue"}}
    pyreadstat.write_sav(frame, f"{folder}/long.sav", variable_value_labels=labels)
    frame["subject"] = [f"S{row // 7}" for row in range(len(frame))]
    frame.to_csv(f"{folder}/subjects.csv", index=False, float_format="%.4f")
    X, y = classes(150, 22_000)
    frame = pd.DataFrame(X.round(4)).add_prefix("gene")
    frame.insert(0, "class", [labels["kind"][label] for label in y])
    frame.T.add_prefix("S").to_csv(f"{folder}/transposed.csv")


def run():
    results = {name: [] for name in COMMANDS}
    with tempfile.TemporaryDirectory() as folder:
        write_csv(f"{folder}/table.csv", 100_000, 20)
        calls = {"own": COMMANDS["`ldaviz report`"], "peer": (READ,)}
        own, peer = interleaved(
            {name: partial(process, each, folder) for name, each in calls.items()}, 3
        ).values()
        heading("Whole process", "ldaviz", "Importing pandas and reading", "Ratio", "Target")
        limit_line("`ldaviz report`, 100,000 × 20", ms(own), ms(peer), own / peer, 2)
        for shape in SHAPES:
            write_csv(f"{folder}/table.csv", *shape)
            for name, arguments in COMMANDS.items():
                results[name].append(cell(arguments, folder))
        heading("Whole process", *(f"{n:,} × {d:,}" for n, d in SHAPES))
        for name, cells in results.items():
            line(name, *cells)
        write_other_files(folder)
        heading("`ldaviz report` of other tables", "Whole process")
        for name, arguments in REPORTS.items():
            line(name, cell((CLI, "report", *arguments), folder))
