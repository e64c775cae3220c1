"""Raudys' section 3.7.4: how the Parzen classifier's need for rows grows, and its error falls."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="parzen_growth",
    title="The sample size of the Parzen classifier",
    question="Does the Parzen classifier's need for rows grow exponentially with the features?",
    source=RAUDYS,
    symbols=("N", "n", "δ", "κ", "τ", "λ"),
    block_size=100,
    steps=(
        Step("fit", "trials", "compute:trials", settings=("delta", "dims", "sizes", "lambdas")),
        Step("tables", "excess", "summary:excess", needs=("trials",)),
        Step("tables", "rates", "summary:rates", needs=("excess",)),
        Step("tables", "needed", "summary:needed", settings=("kappa",), needs=("excess",)),
        Step("tables", "growth", "summary:growth", needs=("needed",)),
        Step("figures", "curves", "plot:curves", needs=("excess", "needed")),
    ),
)
