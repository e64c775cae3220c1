"""Nedel'ko's Tables 2 and 3 and Figure 4: the capacity and bias of the best decision tree."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="trees",
    title="Decision trees",
    question="Does the worst-case curve also give the bias of the best decision tree?",
    source=NEDELKO,
    symbols=("S", "N", "d", "L", "C", "H", "M′", "d′"),
    covers=("Table 2", "Table 3", "Figure 4"),
    block_size=100,
    steps=(
        Step("data", "points", "compute:points", settings=("cells",)),
        Step("fit", "searches", "compute:searches", settings=("cells",), needs=("points",)),
        Step("tables", "bias", "summary:bias", needs=("searches",)),
        Step("figures", "figure4", "plot:best_tree", needs=("bias", "multinomial/curve")),
    ),
)
