"""Beyond the book: each approximate formula's error against simulation."""

from smalln.studies.declaration import RAUDYS, Step, Study

_GRID = ("deltas", "dims", "rows_per_feature")

STUDY = Study(
    name="formula_accuracy",
    title="Where to trust each formula",
    question="How accurate are the book's formulas in small problems?",
    source=RAUDYS,
    symbols=("δ", "λ"),
    block_size=100,
    steps=(
        Step("fit", "trials", "compute:trials", settings=_GRID),
        Step("tables", "gaps", "summary:gaps", needs=("trials",)),
        Step("figures", "means", "plot:means", needs=("gaps",)),
        Step("figures", "fisher", "plot:fisher", needs=("gaps",)),
        Step("figures", "others", "plot:others", needs=("gaps",)),
    ),
)
