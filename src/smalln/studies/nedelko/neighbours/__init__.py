"""Nedel'ko's formula for nearest neighbours, checked by simulation."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import NEDELKO, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if max(settings["k"]) > settings["N"]:
        return f"k holds {max(settings['k'])}, but N gives only {settings['N']} rows to vote"
    return None


STUDY = Study(
    name="neighbours",
    title="Nearest neighbours",
    question="How optimistic is the training error of k nearest neighbours?",
    source=NEDELKO,
    symbols=("S", "M′", "k"),
    covers=("Figure 2",),
    block_size=5000,
    check=_check,
    steps=(
        Step("fit", "errors", "compute:errors", settings=("d", "N", "k")),
        Step("tables", "bias", "compute:bias", needs=("errors",)),
        Step("figures", "figure2", "plot:against_curve", needs=("bias", "multinomial/curve")),
    ),
)
