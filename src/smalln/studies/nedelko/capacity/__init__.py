"""Nedel'ko's effective capacity, for everyday classifiers beside the exhaustive searches."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="capacity",
    title="Effective capacity",
    question="How much noise can an everyday classifier fit?",
    source=NEDELKO,
    symbols=("S", "N", "d", "H", "M′", "d′"),
    block_size=500,
    steps=(
        Step("fit", "errors", "compute:errors", settings=("cells", "leaves")),
        Step("tables", "capacity", "summary:capacity", needs=("errors",)),
        Step("figures", "classifiers", "plot:classifiers", needs=("capacity",)),
    ),
)
