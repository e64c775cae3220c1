"""Raudys' section 3.5.2: parameters that the classes share cost less than those that differ."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="common_parameters",
    title="Common and differing parameters",
    question="Does every estimated parameter cost the same?",
    source=RAUDYS,
    symbols=("δ", "κ"),
    block_size=500,
    steps=(
        Step("fit", "errors", "compute:errors", settings=("delta", "dims", "rows_per_feature")),
        Step("tables", "kappa", "summary:kappa", needs=("errors",)),
        Step("figures", "costs", "plot:costs", needs=("kappa",)),
    ),
)
