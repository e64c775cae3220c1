"""Raudys' Example 1, Figure 3.1, and equations 3.11 and 3.12: Fisher's error from set to set."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import RAUDYS, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if 2 * min(settings["sizes"]) < settings["dim"] + 2:
        return f"sizes holds {min(settings['sizes'])}, but Fisher's rule needs dim / 2 + 1 a class"
    return None


STUDY = Study(
    name="error_spread",
    title="The luck of the training set",
    question="How much does the true error vary from one training set to another?",
    source=RAUDYS,
    symbols=("δ",),
    covers=("Figure 3.1", "Example 1"),
    block_size=100_000,
    check=_check,
    steps=(
        Step("fit", "errors", "compute:errors", settings=("delta", "dim", "sizes")),
        Step("tables", "moments", "summary:moments", needs=("errors",)),
        Step("tables", "histogram", "summary:histogram", needs=("errors",)),
        Step("figures", "figure3_1", "plot:histograms", needs=("histogram", "moments")),
    ),
)
