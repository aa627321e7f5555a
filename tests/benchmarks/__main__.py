"""ldaviz and its peers, interleaved in one run:  python -m tests.benchmarks [PART ...]

Needs the `dev` extra and a display of at least 1280 × 800 (xvfb-run will do). Run it on a quiet machine.
"""

import compileall
import sys
import time
from importlib import import_module
from pathlib import Path

import ldaviz

PARTS = ("frames", "mathematics", "verdict", "startup", "features", "stopping", "commands")

if set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Choose from: {', '.join(PARTS)}")
compileall.compile_dir(Path(ldaviz.__file__).parent, quiet=1)  # as an install does
for part in sys.argv[1:] or PARTS:
    start = time.perf_counter()
    import_module(f"tests.benchmarks.{part}").run()
    print(f"\n({part}: {time.perf_counter() - start:.0f} s)", flush=True)
