"""Raudys' section 3.7.5: the best number of neighbours against the sample size."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import RAUDYS, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if min(settings["k"]) >= 2 * min(settings["sizes"]):
        return f"k needs a value below {2 * min(settings['sizes'])}, the smallest sample's rows"
    return None


STUDY = Study(
    name="number_of_neighbours",
    title="The number of neighbours",
    question="Should the k of k nearest neighbours grow with the sample size?",
    source=RAUDYS,
    symbols=("δ", "k"),
    block_size=500,
    check=_check,
    steps=(
        Step("fit", "trials", "compute:trials", settings=("delta", "dim", "sizes", "k")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("tables", "best", "compute:best", needs=("errors",)),
        Step("figures", "curves", "plot:curves", needs=("errors", "best")),
    ),
)
