"""Nedel'ko's experiment on random labels, at sizes that the paper could not reach."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="larger_samples",
    title="Larger samples",
    question="Does the curve still hold in samples that are larger than the paper's?",
    source=NEDELKO,
    symbols=("S", "N", "d", "L", "H", "M′"),
    block_size=10,
    steps=(
        Step("fit", "searches", "compute:searches", settings=("linear", "trees")),
        Step("tables", "bias", "summary:bias", needs=("searches",)),
        Step("figures", "ratios", "plot:ratios", needs=("bias",)),
    ),
)
