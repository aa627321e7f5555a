"""Timing several contenders in turns, so that a busy moment costs them all alike."""

import time
from statistics import median

import numpy as np


def seconds_of(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def interleaved(contenders, rounds=5, seconds=0.25, most=30):
    """Each contender's median seconds a call. In each round it is called for about `seconds`."""
    times = {name: [] for name in contenders}
    for call in contenders.values():
        call()
    for _ in range(rounds):
        for name, call in contenders.items():
            time.sleep(0.15)  # BLAS threads spin on after a call, and would slow the next contender
            turn_ends = time.perf_counter() + seconds
            for _ in range(most):
                times[name].append(seconds_of(call))
                if time.perf_counter() > turn_ends:
                    break
    return {name: median(each) for name, each in times.items()}


def ms(seconds):
    return f"{1000 * seconds:,.{0 if seconds >= 0.1 else 1 if seconds >= 0.002 else 2}f} ms"


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def line(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def speed_line(work, own, peers, target):
    name = min(peers, key=peers.get)
    ratio = peers[name] / own
    verdict = f"{target:,}×" + ("" if ratio >= target else ", missed")
    line(work, ms(own), f"{ms(peers[name])} ({name})", f"{ratio:,.{0 if ratio > 20 else 1}f}×", verdict)


def limit_line(work, own, other, ratio, limit):
    line(work, own, other, f"{ratio:.2f}×", f"at most {limit}×" + ("" if ratio <= limit else ", missed"))


def classes(n, d, count=3, seed=0):
    """Rows in random order, with class means a little apart."""
    random = np.random.default_rng(seed)
    y = random.integers(0, count, n)
    X = random.standard_normal((n, d))
    X += random.standard_normal((count, d))[y]
    return X, y


def data_frame(n, d):
    import polars

    X, y = classes(n, d)
    frame = polars.DataFrame(X, schema=[f"f{j}" for j in range(d)], orient="row")
    return frame.with_columns(kind=polars.Series(np.array(["red", "green", "blue"])[y]))


def write_csv(path, n, d):
    data_frame(n, d).write_csv(path, float_precision=5)
