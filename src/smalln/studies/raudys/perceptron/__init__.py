"""Raudys' Example 9 and Figure 3.7: the perceptron's error as its margin grows."""

from smalln.studies.declaration import RAUDYS, Step, Study

_SETTINGS = ("delta", "dim", "n_per_class", "initial_variances", "iterations")

STUDY = Study(
    name="perceptron",
    title="The perceptron's path",
    question="Does a wider margin lower the perceptron's error?",
    source=RAUDYS,
    symbols=("δ",),
    covers=("Figure 3.7", "Example 9"),
    block_size=500,
    steps=(
        Step("tables", "path", "compute:path", settings=("seed", *_SETTINGS)),
        Step("fit", "trials", "compute:trials", settings=_SETTINGS),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("fit", "ends", "compute:ends", settings=(*_SETTINGS, "other_dims")),
        Step("tables", "changes", "compute:changes", needs=("ends",)),
        Step("figures", "figure3_7", "plot:paths", needs=("path", "errors")),
    ),
)
