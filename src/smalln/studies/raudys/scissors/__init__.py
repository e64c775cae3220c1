"""Raudys' Figure 3.4, the pseudo-Fisher rule's peak, and peaking in the number of features."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="scissors",
    title="Scissors and peaking",
    question="When does a simple classifier beat a better but more complex one?",
    source=RAUDYS,
    symbols=("δ", "δ*", "n*", "γ"),
    covers=("Figure 3.4",),
    block_size=50_000,
    steps=(
        Step("fit", "trials", "compute:trials", settings=("sizes", "peaking_sizes", "features")),
        Step("tables", "errors", "summary:errors", needs=("trials",)),
        Step("theory", "landmarks", "summary:landmarks"),
        Step("theory", "gamma", "summary:gamma"),
        Step("figures", "figure3_4", "plot:scissors", needs=("errors",)),
        Step("figures", "peaking", "plot:peaking", needs=("errors",)),
    ),
)
