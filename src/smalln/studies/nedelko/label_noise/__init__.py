"""The bias of the best rules when the labels carry a signal."""

from smalln.studies.declaration import NEDELKO, Step, Study

STUDY = Study(
    name="label_noise",
    title="Signal and label noise",
    question="Does the curve still hold when the labels carry a signal?",
    source=NEDELKO,
    symbols=("S", "N", "d", "L", "M′", "F", "VC"),
    block_size=50,
    steps=(
        Step("fit", "searches", "compute:searches", settings=("linear", "trees", "noises")),
        Step("tables", "bias", "summary:bias", needs=("searches",)),
        Step("figures", "curves", "plot:curves", needs=("bias",)),
    ),
    check=lambda settings: (
        "`d` must be at least 2, for the corner"
        if any(cell["d"] < 2 for cell in settings["linear"] + settings["trees"])
        else None
    ),
)
