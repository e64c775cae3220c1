"""Raudys' Example 12 and Figure 3.10, on a stand-in: six small networks, joined by a rule."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="combined_experts",
    title="Combining six experts",
    question="How many rows does it take to learn to combine the decisions of six classifiers?",
    source=RAUDYS,
    covers=("Figure 3.10", "Example 12"),
    block_size=2000,
    steps=(
        Step(
            "tables", "cells", "networks:cells", settings=("seed", "expert_rows", "validation_rows")
        ),
        Step("fit", "trials", "compute:trials", settings=("sizes",), needs=("cells",)),
        Step("tables", "errors", "compute:errors", needs=("trials", "cells")),
        Step("theory", "book", "compute:book"),
        Step("figures", "figure3_10", "plot:probabilities", needs=("cells",)),
    ),
)
