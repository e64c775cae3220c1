"""Snakemake itself, on two small studies and a table whose every name is awkward."""

import re
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import psutil
import yaml
from samples import ROOT

AWKWARD_NAME = "<script>alert('$x^2$ {x}')</script>"
AWKWARD_FILE = "=SUM(A1) it's {a} <img src=x> $x^2$.csv"
AWKWARD_CLASSES = ["<b>ill</b> $x^2$", "=SUM(A1)"]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "-s", str(ROOT / "Snakefile")]


def small_config():
    return {
        "precision": "quick",
        "run": ["linear", "neighbours"],
        "datasets": [
            {"path": AWKWARD_FILE, "name": "mine", "label": "outcome", "leaves": [1, 3]}
            | {"classifiers": ["regularised", "fisher", "knn", "tree"]}
        ],
        "studies": {
            "linear": {
                "cells": [{"d": 2, "N": 10}, {"d": 2, "N": 7}],
                "replicates": {"quick": 101},
            },
            "neighbours": {"k": [1, 3], "replicates": {"quick": 20}},
        },
    }


def prepare(folder, config):
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 3)).round(2), columns=["a", "=SUM(A1)", AWKWARD_NAME])
    table["outcome"] = np.where(table["a"] + rng.normal(size=60) > 0.5, *AWKWARD_CLASSES)
    table.to_csv(folder / AWKWARD_FILE, index=False)
    return folder


def output_of(command, folder, fails=False, timeout=400, **options):
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=timeout, **options
    )
    output = result.stdout + result.stderr
    assert (result.returncode != 0) == fails, output
    return output


def wait_until(condition, timeout=120):
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"The condition was still false after {timeout} s."
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def snakemake(folder, *arguments, cores=2, fails=False):
    return output_of([*SNAKEMAKE, "--cores", str(cores), *arguments], folder, fails)


def planned(folder, *arguments):
    """The files that a run would make; of a figure, only the PNG."""
    return set(re.findall(r"(?m)^ +output: ([^\s,]+)", snakemake(folder, "--dry-run", *arguments)))


def contents(folder):
    files = [*(folder / "results").rglob("*"), *(folder / "reports").rglob("*")]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files if path.is_file()}


def differing(folder, other):
    """The files that are not the same bytes in both."""
    ours, theirs = contents(folder), contents(other)
    return sorted(name for name in {*ours, *theirs} if ours.get(name) != theirs.get(name))
