"""Raudys' Figure 3.5 and Example 4: the regularised rule against lambda."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="regularisation",
    title="Regularisation",
    question="How much does it help to shrink the covariance matrix?",
    source=RAUDYS,
    symbols=("δ", "λ", "κ"),
    covers=("Figure 3.5", "Example 4"),
    block_size=10_000,
    steps=(
        Step("fit", "trials", "compute:trials", settings=("sizes", "lambdas")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("tables", "runs", "compute:runs", settings=("seed", "sizes", "lambdas")),
        Step("theory", "example4", "compute:example4"),
        Step("figures", "figure3_5", "plot:against_lambda", needs=("errors", "runs")),
    ),
)
