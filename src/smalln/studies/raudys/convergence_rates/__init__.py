"""Raudys' Tables 3.4 and 3.5, and the universal learning curves of section 3.1.5."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import RAUDYS, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if 2 * (least := min(settings["fisher_sizes"])) < settings["dim"] + 2:
        return f"fisher_sizes holds {least}, but Fisher's rule needs dim / 2 + 1 rows a class"
    return None


STUDY = Study(
    name="convergence_rates",
    title="How fast the error falls",
    question="How fast does the error approach its limit as the sample grows?",
    source=RAUDYS,
    symbols=("N", "δ", "κ", "τ"),
    covers=("Table 3.4", "Table 3.5"),
    block_size=500,
    check=_check,
    steps=(
        Step("theory", "tau", "summary:tau", settings=("dim", "zero_error_sizes", "fisher_sizes")),
        Step("fit", "trials", "compute:trials", settings=("totals",)),
        Step("tables", "laws", "summary:laws", needs=("trials",)),
        Step("figures", "curves", "plot:curves", needs=("tau", "laws")),
    ),
)
