"""The fitted numbers. benchmarks/calibrate.py refits them, and docs/method.md explains them."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

RESOURCES = ("forecast/calibration.json",)
FILE = Path(__file__).with_name("calibration.json")


class Calibration(NamedTuple):
    """The same for every classifier, every loss and any number of classes."""

    # the gain
    gap: float
    gap_if_wide: float
    # the band
    gain_doubt: float
    selection_doubt: float


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads(FILE.read_text())["numbers"])
