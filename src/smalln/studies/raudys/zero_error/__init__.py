"""Raudys' Table 3.3 and the effect of a margin, with equation 3.33 checked by experiment."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="zero_error",
    title="Classifiers with no training error",
    question="How wrong is a linear classifier that makes no training error?",
    source=RAUDYS,
    symbols=("δ", "κ"),
    covers=("Table 3.3",),
    block_size=500,
    steps=(
        Step("theory", "kappa", "summary:kappa", settings=("deltas", "dim", "sizes")),
        Step("fit", "trials", "compute:trials", settings=("dim", "trained_sizes", "margins")),
        Step("tables", "errors", "summary:errors", needs=("trials",)),
        Step("tables", "compared", "comparison:compared", needs=("kappa",)),
        Step("figures", "priors", "plot:priors", needs=("compared",)),
    ),
)
