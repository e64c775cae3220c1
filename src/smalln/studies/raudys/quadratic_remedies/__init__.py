"""Raudys' section 3.5.3: which classifiers escape the quadratic one's bias at unequal sizes."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import RAUDYS, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if settings["n1"] < settings["dim"] + 3:
        return f"n1 is {settings['n1']}, but the unbiased estimates need dim + 3 rows a class"
    return None


STUDY = Study(
    name="quadratic_remedies",
    title="Remedies for unequal class sizes",
    question="What protects against the harm that one very large class does?",
    source=RAUDYS,
    symbols=("δ", "N₁, N₂"),
    block_size=25,
    check=_check,
    steps=(
        Step("fit", "trials", "compute:trials", settings=("delta", "dim", "n1", "ratios")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("figures", "remedies", "plot:remedies", needs=("errors",)),
    ),
)
