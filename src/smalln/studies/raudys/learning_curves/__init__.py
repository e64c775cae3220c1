"""Raudys' Table 3.1 and Example 2: the Euclidean, Fisher and quadratic rules on spherical data."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="learning_curves",
    title="The Euclidean, Fisher and quadratic classifiers",
    question="How large a sample does each of the three classical classifiers need?",
    source=RAUDYS,
    symbols=("δ", "κ"),
    covers=("Table 3.1", "Example 2"),
    block_size=500_000,
    steps=(
        Step("fit", "errors", "compute:errors", settings=("deltas", "dim", "sizes")),
        Step("tables", "kappa", "summary:kappa", needs=("errors",)),
        Step("theory", "example2", "summary:example2"),
        Step("figures", "curves", "plot:curves", needs=("kappa",)),
    ),
)
