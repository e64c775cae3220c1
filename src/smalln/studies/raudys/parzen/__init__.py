"""Raudys' Table 3.6, under three readings of its kernel."""

from smalln.studies.declaration import RAUDYS, Step, Study

_SETTINGS = ("deltas", "dims", "rows_per_feature", "lambdas")

STUDY = Study(
    name="parzen",
    title="Parzen windows on spherical data",
    question="How far above the Bayes error is the Parzen classifier in small samples?",
    source=RAUDYS,
    symbols=("δ", "κ", "λ"),
    covers=("Table 3.6",),
    block_size=500,
    steps=(
        Step("fit", "errors", "compute:errors", settings=_SETTINGS),
        Step("tables", "kappa", "summary:kappa", needs=("errors",)),
        Step("tables", "gaps", "comparison:gaps", needs=("kappa",)),
        Step("figures", "kernels", "plot:kernels", needs=("gaps",)),
    ),
)
