"""Nedel'ko's Table 1 and Figure 3: the bias of the best linear rule, and of Fisher's."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="linear",
    title="Linear classifiers",
    question="Does the worst-case curve also give the bias of the best linear classifier?",
    source=NEDELKO,
    symbols=("S", "N", "d", "C", "M′"),
    covers=("Table 1", "Figure 3"),
    block_size=100,
    steps=(
        Step("data", "points", "compute:points", settings=("cells",)),
        Step("fit", "errors", "compute:errors", settings=("cells",), needs=("points",)),
        Step("tables", "bias", "summary:bias", needs=("errors",)),
        Step("figures", "figure3", "plot:best_rule", needs=("bias", "multinomial/curve")),
        Step("tables", "readings", "comparison:readings", needs=("bias",)),
        Step("figures", "fisher", "plot:fisher", needs=("readings",)),
    ),
)
