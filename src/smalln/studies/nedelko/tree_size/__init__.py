"""Structural risk minimisation on real data: ways to choose a tree's number of leaves."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="tree_size",
    title="Choosing the size of a tree",
    question="Can an estimate of the bias replace cross-validation in choosing a tree?",
    source=NEDELKO,
    symbols=("N", "H", "VC"),
    block_size=20,
    steps=(
        Step("fit", "trees", "compute:trees", settings=("sizes", "features", "leaves")),
        Step("tables", "choices", "summary:choices", needs=("trees",)),
        Step("tables", "overall", "summary:overall", needs=("choices",)),
        Step("figures", "excess", "plot:excess", needs=("choices",)),
    ),
)
