"""Raudys' favourable and unfavourable data: models D and E, and Examples 3, 6, 8 and 10."""

from smalln.studies.declaration import RAUDYS, Step, Study

STUDY = Study(
    name="favourable_data",
    title="Easy and hard data",
    question="Can two problems with the same Bayes error need very different sample sizes?",
    source=RAUDYS,
    symbols=("δ", "δ*", "n*"),
    covers=(
        "Figure 3.2",
        "Figure 3.3",
        "Figure 3.6",
        "Example 3",
        "Example 6",
        "Example 8",
        "Example 10",
    ),
    block_size=500,
    steps=(
        Step("theory", "models", "compute:models"),
        Step("theory", "drawings", "drawings:drawings"),
        Step("fit", "trials", "compute:trials", settings=("sizes", "bimodal_sizes")),
        Step("tables", "errors", "compute:errors", needs=("trials",)),
        Step("figures", "figure3_2", "plot:ellipses", needs=("drawings",)),
        Step("figures", "curves", "plot:curves", needs=("errors",)),
        Step("figures", "figure3_3", "plot:bimodal", needs=("drawings", "errors")),
        Step("figures", "figure3_6", "plot:segments", needs=("drawings",)),
    ),
)
