"""Raudys' sections 3.3.4, 3.6.5 and 3.7.3: only the dimensions that vary count."""

from collections.abc import Mapping
from typing import Any

from smalln.studies.declaration import RAUDYS, Step, Study


def _check(settings: Mapping[str, Any]) -> str | None:
    if max(settings["intrinsic_dims"]) > settings["dim"]:
        return f"intrinsic_dims holds {max(settings['intrinsic_dims'])}, which is more than dim"
    return None


STUDY = Study(
    name="intrinsic_dimension",
    title="Intrinsic dimensionality",
    question="Do features that hardly vary cost anything?",
    source=RAUDYS,
    symbols=("δ", "r"),
    block_size=500,
    check=_check,
    steps=(
        Step(
            "fit",
            "trials",
            "compute:trials",
            settings=("delta", "dim", "intrinsic_dims", "n_per_class"),
        ),
        Step("tables", "errors", "summary:errors", needs=("trials",)),
        Step("figures", "dimensions", "plot:dimensions", needs=("errors",)),
    ),
)
