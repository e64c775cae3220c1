"""The kernels beside the machine's limits: two threads, ten times the rows, and start-up."""

import multiprocessing
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from inputs import gauss, rand, smoothing, timed

import smalln

MANY_STEPS = 10**13


def call(name, rows, dim, threads=1):
    """The kernel, ready to run on its usual table of this size."""
    X, y = (gauss if name.endswith("errors") else rand)(rows, dim)
    arguments, options = {
        "best_linear": ((X, y), {"max_steps": MANY_STEPS}),
        "count_linear": ((X,), {"max_steps": MANY_STEPS}),
        "best_tree": ((X, y, 4), {"max_steps": MANY_STEPS}),
        "count_trees": ((X, 4), {"max_steps": MANY_STEPS}),
        "parzen_errors": ((X, y, smoothing(dim)), {}),
        "knn_errors": ((X, y, range(1, 52, 2)), {}),
    }[name]
    return partial(getattr(smalln, name), *arguments, threads=threads, **options)


def twice_at_once(work):
    with ThreadPoolExecutor(2) as pool:
        pool.submit(work), pool.submit(work)


def two_threads():
    """Beside the ratio stands the machine's own, for two one-thread calls that share nothing."""
    print("\n| kernel | rows x features | 1 thread, s | 2 threads, s | ratio | two calls' ratio |")
    print("|---|---|--:|--:|--:|--:|")
    for name, rows, dim in [
        ("best_linear", 2000, 4),
        ("count_linear", 600, 3),
        ("best_tree", 5000, 10),
        ("count_trees", 80, 4),
        ("parzen_errors", 40_000, 10),
        ("knn_errors", 40_000, 50),
    ]:
        works = [call(name, rows, dim, threads) for threads in (1, 2)]
        works.append(partial(twice_at_once, works[0]))
        # In turns, so that a busy spell of the machine does not fall on one of them.
        rounds = [[timed(w, [()], time.perf_counter, 0.1)[1] for w in works] for _ in range(7)]
        one, two, both = np.min(rounds, axis=0)
        cells = " | ".join(f"{value:.2f}" for value in (one, two, one / two, 2 * one / both))
        print(f"| {name} | {rows:,} x {dim} | {cells} |", flush=True)


def _megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def _footprint(name, rows, dim):
    call(name, 60, 1)()  # imports
    work = call(name, rows, dim)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far; Linux only
    before, seconds = _megabytes("VmRSS"), timed(work, [()], seconds=0.3)[1]
    return seconds, _megabytes("VmHWM") - before


def ten_times():
    print("\n| kernel | rows x features | s | MB | at ten times the rows, s | MB |")
    print("|---|---|--:|--:|--:|--:|")
    for name, rows, dim in [
        ("best_linear", 1000, 2),
        ("best_linear", 200, 3),
        ("best_linear", 100, 4),
        ("best_linear", 50, 5),
        ("count_linear", 50, 3),
        ("best_tree", 200, 5),
        ("count_trees", 10, 3),
        ("parzen_errors", 10_000, 50),
        ("knn_errors", 10_000, 50),
    ]:
        cells = []
        for size in (rows, 10 * rows):
            with multiprocessing.get_context("spawn").Pool(1) as fresh:
                cells.append("{:.3g} | {:.0f}".format(*fresh.apply(_footprint, (name, size, dim))))
        print(f"| {name} | {rows:,} x {dim} | {' | '.join(cells)} |", flush=True)


def shares(rows=20_000):
    """The time that the core's best rates need for the products and exponentials, over ours."""
    rng = np.random.default_rng(0)
    square, powers = rng.random((2000, 2000), np.float32), -rng.random(4096, np.float32)
    out, many = np.empty_like(powers), range(1000)
    flops = 2 * 2000**3 / timed(np.matmul, [(square, square)])[1]
    exps = len(powers) / timed(np.exp, [(powers, out) for _ in many])[1]
    print(f"\nIn float32: GEMM {flops / 1e9:.0f} GFLOP/s, NumPy's exp {exps / 1e9:.2f}e9 a second")
    print("\n| kernel | rows x features | share of GEMM | share of exp |\n|---|---|--:|--:|")
    for name, settings in [("knn_errors", 0), ("parzen_errors", 10)]:
        for dim in (10, 50):
            pairs = rows**2 / timed(call(name, rows, dim), [()])[1]
            of_exp = f"{settings * pairs / exps:.0%}" if settings else ""
            print(f"| {name} | {rows:,} x {dim} | {2 * dim * pairs / flops:.0%} | {of_exp} |")


def start_up():
    for title, command in [
        ("import smalln", [sys.executable, "-c", "import smalln"]),
        ("smalln --help", [Path(sys.executable).with_name("smalln"), "--help"]),
    ]:
        run = partial(subprocess.run, command, check=True, capture_output=True)
        print(f"\n{title}: {timed(run, [()], time.perf_counter)[1]:.3f} s")


def report():
    two_threads()
    ten_times()
    shares()
    start_up()
