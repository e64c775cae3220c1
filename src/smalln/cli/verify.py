"""`smalln verify`."""

import argparse
from pathlib import Path
from typing import Any


def declare(commands: Any) -> None:
    parser = commands.add_parser(
        "verify",
        help="compute an archive's numbers again, and compare",
        description="Compute an archive's numbers again, and say whether they came out the same.",
        epilog="Exit status: 0 if all did, 1 if some differ or were not computed, 2 for a fault.",
    )
    add = parser.add_argument
    add("archive", type=Path, help="as made by `snakemake archive`")
    add("--cores", default="all", metavar="N", help="by default all")
    add("--data", type=Path, default=Path(), metavar="FOLDER", help="holds tables that it lacks")
    add("--work", type=Path, metavar="FOLDER", help="keep the run there; it can then be resumed")
    add("--run-code", action="store_true", help="also run the author's own code, if you trust it")
    add("--tolerance", type=_tolerance, default=1e-6, metavar="T", help="relative; by default 1e-6")


def _tolerance(text: str) -> float:
    if not 0 <= float(text) < 1:
        raise argparse.ArgumentTypeError(f"must be from 0 to below 1, got {text}")
    return float(text)


def run(options: dict[str, Any]) -> int:
    from smalln.cli.recompute import verified

    return 0 if verified(**options) else 1
