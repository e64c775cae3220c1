"""A run's total work and longest chain of jobs, from Snakemake's benchmark files.

python benchmarks/work.py FOLDER [--config precision=publication]
"""

import argparse
import heapq
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pandas as pd

from smalln.pipeline.home import HOME


def graph(options):
    """The benchmark files of the jobs that each job needs, by its own, from a dry run."""
    command = [sys.executable, "-m", "snakemake", "-s", HOME / "Snakefile", "-n", "-F", *options]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    jobs = re.findall(r"(?m)^ +input: (.*)\n +output: (.*)\n(?: .*\n)*? +benchmark: (.*)", text)
    makers = {path: job for _, outputs, job in jobs for path in outputs.split(", ")}
    return {job: {makers[p] for p in inputs.split(", ") if p in makers} for inputs, _, job in jobs}


def makespan(needs, seconds, cores):
    """Each job starts, on the first core to fall free, when its inputs are ready."""
    ends, free = {}, [0.0] * cores
    while len(ends) < len(needs):
        ready, job = min(
            (max((ends[n] for n in earlier), default=0), job)
            for job, earlier in needs.items()
            if job not in ends and all(n in ends for n in earlier)
        )
        ends[job] = max(ready, heapq.heappop(free)) + seconds[job]
        heapq.heappush(free, ends[job])
    return max(ends.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of a finished run")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="that Snakemake was given")
    given = parser.parse_args()
    with chdir(given.folder):
        needs = graph(given.options)
        table = pd.concat({job: pd.read_csv(job, sep="\t") for job in needs}).droplevel(1)
    table["rule"] = [Path(job).parts[2].removesuffix(".tsv") for job in needs]
    summary = table.groupby("rule").agg(
        jobs=("s", "size"), seconds=("s", "sum"), longest=("s", "max"), most_mb=("max_rss", "max")
    )
    print(summary.round().to_string())
    seconds = table["s"].to_dict()
    total, chain = sum(seconds.values()), makespan(needs, seconds, len(needs))
    print(f"\n{len(needs)} jobs, {total:,.0f} s in all; the longest chain takes {chain:.0f} s.")
    for cores in (2, 16, 256):
        time = makespan(needs, seconds, cores)
        print(f"On {cores} cores: {time:,.0f} s, a speed-up of {total / time:.1f}.")


if __name__ == "__main__":
    main()
