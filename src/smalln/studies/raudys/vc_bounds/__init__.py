"""Raudys' Example 7, the VC bounds beside true errors, and structural risk minimisation."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="vc_bounds",
    title="Bounds that hold for any data",
    question="How tight are the error bounds that assume nothing about the data?",
    source=RAUDYS,
    symbols=("n*",),
    covers=("Example 7",),
    block_size=500,
    steps=(
        Step("theory", "bounds", "curves:bounds", settings=("dim", "eta", "totals")),
        Step("fit", "trials", "compute:trials", settings=("eta", "sizes", "features")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("figures", "curves", "plot:curves", needs=("bounds",)),
    ),
)
