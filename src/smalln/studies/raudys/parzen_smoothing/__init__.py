"""Raudys' Figures 3.8 and 3.9, and box against Gaussian windows (section 3.7.4)."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="parzen_smoothing",
    title="The width and shape of the window",
    question="How do the width and the shape of a Parzen window affect the error?",
    source=RAUDYS,
    symbols=("δ", "λ"),
    covers=("Figure 3.8", "Figure 3.9", "Example 11"),
    block_size=100,
    steps=(
        Step("tables", "drawings", "drawings:drawings", settings=("seed",)),
        Step("fit", "trials", "compute:trials", settings=("sizes", "lambdas", "spherical_dims")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("fit", "sets", "single_sets:sets", settings=("sizes", "lambdas")),
        Step("tables", "first_sets", "single_sets:first_sets", needs=("sets",)),
        Step("tables", "minima", "single_sets:minima", needs=("sets",)),
        Step("figures", "figure3_8", "plot:boundaries", needs=("drawings",)),
        Step("figures", "figure3_9", "plot:curved", needs=("drawings", "first_sets")),
        Step("figures", "windows", "plot:windows", needs=("errors",)),
    ),
)
