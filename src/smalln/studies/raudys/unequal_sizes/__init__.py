"""Raudys' Example 5 and the corrections 3.9, 3.23 and 3.24 for unequal class sizes."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="unequal_sizes",
    title="Unequal class sizes",
    question="Can more rows of one class make a classifier worse?",
    source=RAUDYS,
    symbols=("δ", "N₁, N₂", "Σ"),
    covers=("Example 5",),
    block_size=500_000,
    steps=(
        Step(
            "fit",
            "trials",
            "compute:trials",
            settings=("delta", "dim", "n1", "linear_n1", "ratios"),
        ),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("figures", "corrections", "plot:corrections", needs=("errors",)),
    ),
)
