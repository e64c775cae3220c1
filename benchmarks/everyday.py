"""The times of everyday calls, beside those of an earlier release. See docs/performance.md.

python benchmarks/everyday.py OTHER_PYTHON CSV_FILE ...

OTHER_PYTHON is the interpreter of an environment with that release. Each call is in a new process.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

TIMED = """
import json, time, pandas, pathlib, smalln, smalln.tables.read as reading
assess, plan = smalln.assess, smalln.plan
cpu, wall = time.process_time(), time.perf_counter()
{call}
print(json.dumps(dict(cpu=time.process_time() - cpu, wall=time.perf_counter() - wall)))
"""
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
PLAN = "plan(auc=0.85, prevalence=0.2, predictors=10{})"
REPEATS = 3
Timer = Callable[[], float]


def call_of(python: str, call: str, clock: str = "cpu") -> Timer:
    command = [python, "-c", TIMED.format(call=call)]
    return lambda: json.loads(subprocess.check_output(command, env=ONE_THREAD, timeout=300))[clock]


def command_of(python: str, *arguments: str) -> Timer:
    """By the clock, from the start of `smalln` to its end."""
    program = Path(python).with_name("smalln")

    def seconds() -> float:
        start = time.perf_counter()
        subprocess.run([program, *arguments], capture_output=True, check=True, timeout=300)
        return time.perf_counter() - start

    return seconds


def compare(work: str, ours: Timer, peer: str, theirs: Timer) -> None:
    """The two take turns, since a shared machine's speed drifts. Each figure is a median."""
    times = np.array([(ours(), theirs()) for _ in range(REPEATS)])
    our_time, their_time = np.median(times, axis=0)
    ratio = np.median(times[:, 1] / times[:, 0])
    print(f"| {work} | {our_time:.1f} | {peer} | {their_time:.1f} | {ratio:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other")
    parser.add_argument("tables", nargs="+", type=Path)
    options = parser.parse_args()
    ours, theirs = sys.executable, options.other
    print("| work | s | peer | s | ratio |\n|---|--:|---|--:|--:|")
    planning = call_of(ours, PLAN.format(", threads=1"))
    compare("`plan`", planning, "the release", call_of(theirs, PLAN.format(", threads=1")))
    for table in options.tables:
        is_wide = pd.read_csv(table, nrows=0).shape[1] > 1000
        for more in ["", *[", select='auto'"] * is_wide]:
            call = f"assess({str(table)!r}, threads=1{more})"
            work = f"`assess`, {table.stem}{more}"
            compare(work, call_of(ours, call), "the release", call_of(theirs, call))
        call = f"assess({str(table)!r}, threads=2)"
        actual, baseline = (call_of(python, call, "wall") for python in (ours, theirs))
        compare(f"`assess`, {table.stem}, on two cores", actual, "the release", baseline)
        actual, baseline = (command_of(python, "assess", str(table)) for python in (ours, theirs))
        compare(f"the whole command, {table.stem}, on two cores", actual, "the release", baseline)
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/wide.csv"
        rng = np.random.default_rng(0)
        frame = pd.DataFrame(rng.normal(size=(1000, 20_000)).round(4)).add_prefix("g")
        frame.assign(outcome=rng.integers(2, size=1000)).to_csv(path, index=False)
        reading = call_of(ours, f"reading.read_file(pathlib.Path({path!r}))")
        loading = call_of(ours, f"pandas.read_csv({path!r})")
        compare("reading 1,000 by 20,000", reading, "pandas", loading)


if __name__ == "__main__":
    main()
