"""Raudys' Table 3.2, and its experiment again on data that ship with scikit-learn."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="real_data",
    title="The theory on real data",
    question="Does the theory for spherical Gaussian classes predict what happens on real data?",
    source=RAUDYS,
    symbols=("δ", "κ"),
    covers=("Table 3.2",),
    block_size=2000,
    steps=(
        Step("theory", "table3_2", "book:table3_2"),
        Step("fit", "errors", "compute:errors", settings=("sizes", "features")),
        Step("tables", "kappa", "compute:kappa", needs=("errors",)),
        Step("figures", "kappas", "plot:against_theory", needs=("kappa",)),
    ),
)
